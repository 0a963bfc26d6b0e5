"""The teacher's pages for an exam's marks: taking them in, the gradebook, one student's script, and the report."""

from flask import Blueprint, abort, flash, g, request
from flask.typing import ResponseReturnValue

from examsmith.classroom import exam_files, second_looks
from examsmith.classroom.answering import still_to_finish
from examsmith.classroom.exams import blueprint_in, load_exam, paper_of, seats_of, style_of
from examsmith.classroom.marking import is_waiting, record_of
from examsmith.grading.earlier_marks import check_is_current, marked_by_old_keys
from examsmith.grading.feedback_sheet import feedback_page
from examsmith.grading.results import Result
from examsmith.grading.sections import marked_columns, score_headings
from examsmith.grading.sitting import as_sat
from examsmith.grading.stamps import ForeignFileError
from examsmith.reports.analysis import analyse
from examsmith.reports.writing import FORMATS, report_files
from examsmith.store.tables import StoredExam
from examsmith.web import access
from examsmith.web.context import db, language, t
from examsmith.web.marking_context import pile_of
from examsmith.web.rendering import download, flashing, page
from examsmith.web.security_headers import standalone_response
from examsmith.web.teacher_forms import (
    catch_up_with_screen,
    exam_store,
    marker,
    on_bad_input_show,
    redirect_with_message,
    stored_exam,
    uploaded_files,
)
from examsmith.workflows import grading_runs
from examsmith.workflows.exam_store import Run
from generator.errors import InputError

views = Blueprint("teacher_marks", __name__, url_prefix="/teacher/exams/<int:exam_id>")


@views.get("/marks")
@access.teacher
def gradebook(exam_id: int) -> str:
    exam = stored_exam(exam_id)
    # Whatever keeps the marks from being collected must not shut the teacher out of this page.
    try:
        catch_up_with_screen(exam)
    except InputError as error:
        db().rollback()
        flash(error.text[language()], "error")
    seats, record = seats_of(db(), exam), record_of(db(), exam)
    has_old_keys = bool(record.results) and bool(
        marked_by_old_keys(as_sat(load_exam(db(), exam, seats), record), record.results)
    )
    blueprint = blueprint_in(exam.blueprint)
    columns = marked_columns(record.results, [slot.id for slot in blueprint.slots()])
    return page(
        "teacher/marks",
        exam=exam,
        record=record,
        has_old_keys=has_old_keys,
        headings=score_headings(columns, blueprint),
        seems_foreign="seems_foreign" in g,
        has_seats=bool(seats),
        open_requests=len(second_looks.open_requests(pile_of(exam_id))),
        waiting=sum(map(is_waiting, seats)),
    )


@views.post("/marks")
@access.teacher_uploads
@on_bad_input_show(gradebook)
def upload(exam_id: int) -> ResponseReturnValue:
    store = exam_store(exam_id)
    with flashing():
        try:
            grading_runs.grade(store, uploaded_files(), Run(marker()), anyway="anyway" in request.form)
        except ForeignFileError:
            # The page then offers to take the file anyway.
            g.seems_foreign = True
            raise
    return redirect_with_message(t("The gradebook is up to date.", "成绩册已更新。"), ".gradebook", exam_id=exam_id)


@views.post("/grade")
@access.teacher
@on_bad_input_show(gradebook)
def grade(exam_id: int) -> ResponseReturnValue:
    """Grade the scripts that students have finished in the browser."""
    with flashing():
        grading_runs.grade(exam_store(exam_id), {}, Run(marker()))
    return redirect_with_message(
        t("The finished scripts are graded.", "已交的答卷已评阅。"), ".gradebook", exam_id=exam_id
    )


@views.post("/release")
@access.teacher
def release(exam_id: int) -> ResponseReturnValue:
    exam = stored_exam(exam_id)
    exam.released = request.form.get("released") == "yes"
    db().commit()
    if not exam.released:
        message = t("The results are hidden.", "成绩已隐藏。")
    elif exam.purpose == "paper" and (unfinished := still_to_finish(db(), exam)):
        message = t(
            f"Students can still write ({unfinished}), so the results will appear when the last has finished.",
            f"还有 {unfinished} 名学生可以作答，成绩将在最后一人结束后显示。",
        )
    else:
        message = t("The results are released.", "成绩已公布。")
    return redirect_with_message(message, ".gradebook", exam_id=exam_id)


def _sitters(exam: StoredExam) -> dict[str, Result]:
    """Return the results of the students who sat the exam, by id."""
    catch_up_with_screen(exam)
    return {result.student: result for result in record_of(db(), exam).results if result.questions}


@views.get("/script")
@access.teacher
def script(exam_id: int) -> str:
    exam = stored_exam(exam_id)
    result = _sitters(exam).get(request.args.get("student", "")) or abort(404)
    sheet = feedback_page(style_of(db(), exam), paper_of(db(), exam_id, result.paper).posed(), result)
    return page("teacher/script", exam=exam, result=result, sheet=sheet)


@views.get("/feedback")
@access.teacher
@on_bad_input_show(gradebook)
def feedback(exam_id: int) -> ResponseReturnValue:
    store = exam_store(exam_id)
    sitters, student = _sitters(store.exam), request.args.get("student")
    if not sitters or student not in (None, *sitters):
        abort(404)
    with flashing():
        return download(*exam_files.feedback_sheets(store, student))


@views.get("/report")
@access.teacher
def report(exam_id: int) -> str:
    exam = stored_exam(exam_id)
    sitters = _sitters(exam).values()
    classes = sorted({result.group for result in sitters} - {""})
    return page("teacher/report", exam=exam, sitters=sitters, classes=classes)


@views.get("/report/file")
@access.teacher
@on_bad_input_show(report)
def report_file(exam_id: int) -> ResponseReturnValue:
    """Download the report or, with no format, show it."""
    store, suffix = exam_store(exam_id), request.args.get("format")
    if suffix not in (None, *FORMATS):
        abort(404)
    catch_up_with_screen(store.exam)
    record, group = record_of(db(), store.exam), request.args.get("group") or None
    exam = as_sat(load_exam(db(), store.exam), record)
    check_is_current(exam, record.results)
    analysed = analyse(store.read_style(exam, language()), exam, record.results, group)
    [(name, data)] = report_files(analysed, [suffix or "html"]).items()
    if suffix:
        return download(name, data)
    return standalone_response(data.decode())
