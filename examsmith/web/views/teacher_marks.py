"""An exam's marks: taking them in, the gradebook, one student's script, and the report."""

from flask import Blueprint, abort, g, request
from flask.typing import ResponseReturnValue

from examsmith.classroom import exam_files, importing
from examsmith.classroom.answering import still_to_finish
from examsmith.classroom.exams import blueprint_in, load_exam, paper_of, seats_of, style_of
from examsmith.classroom.marking import is_waiting, marking, record_of
from examsmith.grading.earlier_marks import check_is_current, marked_by_old_keys
from examsmith.grading.feedback_sheet import feedback_page
from examsmith.grading.import_notices import warn_of_gaps
from examsmith.grading.results import Result
from examsmith.grading.stamps import ForeignFileError
from examsmith.reports.analysis import analyse
from examsmith.reports.writing import FORMATS, report_files
from examsmith.store.tables import StoredExam
from examsmith.web import access
from examsmith.web.context import db, language, t
from examsmith.web.rendering import download, flashing, page
from examsmith.web.security_headers import standalone_response
from examsmith.web.teacher_forms import marker, on_bad_input_show, redirect_with_message, stored_exam, uploaded

views = Blueprint("teacher_marks", __name__, url_prefix="/teacher/exams/<int:exam_id>")


@views.get("/marks")
@access.teacher
def gradebook(exam_id: int) -> str:
    seats = seats_of(db(), exam := stored_exam(exam_id))
    record = record_of(db(), exam)
    return page(
        "teacher/marks",
        exam=exam,
        record=record,
        has_old_keys=bool(record.results and marked_by_old_keys(load_exam(db(), exam, seats), record.results)),
        slots=blueprint_in(exam.blueprint).slots(),
        seems_foreign="seems_foreign" in g,
        has_seats=bool(seats),
        waiting=sum(map(is_waiting, seats)),
    )


@views.post("/marks")
@access.teacher_uploads
@on_bad_input_show(gradebook)
def upload(exam_id: int) -> ResponseReturnValue:
    exam = stored_exam(exam_id)
    with flashing(), uploaded() as files:
        try:
            importing.take_files(db(), exam, marker(), files, anyway="anyway" in request.form)
        except ForeignFileError:
            g.seems_foreign = True
            raise
    return redirect_with_message(t("The gradebook is up to date.", "成绩册已更新。"), ".gradebook", exam_id=exam_id)


@views.post("/grade")
@access.teacher
@on_bad_input_show(gradebook)
def grade(exam_id: int) -> ResponseReturnValue:
    with flashing():
        with marking(db(), stored_exam(exam_id), marker()) as editor:
            pass
        warn_of_gaps(editor)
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
        said = t("The results are hidden.", "成绩已隐藏。")
    elif exam.purpose == "paper" and (unfinished := still_to_finish(db(), exam)):
        said = t(
            f"Students can still write ({unfinished}), so the results will appear when the last has finished.",
            f"还有 {unfinished} 名学生可以作答，成绩将在最后一人结束后显示。",
        )
    else:
        said = t("The results are released.", "成绩已公布。")
    return redirect_with_message(said, ".gradebook", exam_id=exam_id)


def _sitters(exam: StoredExam) -> dict[str, Result]:
    return {result.student: result for result in record_of(db(), exam).results if result.questions}


@views.get("/script")
@access.teacher
def script(exam_id: int) -> str:
    result = _sitters(exam := stored_exam(exam_id)).get(request.args.get("student", "")) or abort(404)
    sheet = feedback_page(style_of(db(), exam), paper_of(db(), exam_id, result.paper).posed(), result)
    return page("teacher/script", exam=exam, result=result, sheet=sheet)


@views.get("/feedback")
@access.teacher
@on_bad_input_show(gradebook)
def feedback(exam_id: int) -> ResponseReturnValue:
    sitters, student = _sitters(exam := stored_exam(exam_id)), request.args.get("student")
    if not sitters or student not in (None, *sitters):
        abort(404)
    with flashing():
        return download(*exam_files.feedback_sheets(db(), exam, student))


@views.get("/report")
@access.teacher
def report(exam_id: int) -> str:
    sitters = _sitters(exam := stored_exam(exam_id)).values()
    return page("teacher/report", exam=exam, sitters=sitters, classes=sorted({one.group for one in sitters} - {""}))


@views.get("/report/file")
@access.teacher
@on_bad_input_show(report)
def report_file(exam_id: int) -> ResponseReturnValue:
    """With no format, to be read here."""
    exam, suffix = stored_exam(exam_id), request.args.get("format")
    if suffix not in (None, *FORMATS):
        abort(404)
    style, group = exam_files.print_style(db(), exam, language()), request.args.get("group") or None
    whole, results = load_exam(db(), exam), record_of(db(), exam).results
    check_is_current(whole, results)
    analysed = analyse(style, whole, results, group)
    [(name, data)] = report_files(analysed, [suffix or "html"]).items()
    if suffix:
        return download(name, data)
    return standalone_response(data.decode())
