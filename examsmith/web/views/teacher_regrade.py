"""The teacher's pages for regrading, with a look first at who would gain and lose, and for the log of changes."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from examsmith.classroom.exams import blueprint_in, load_exam
from examsmith.classroom.marking import record_of
from examsmith.grading.amendments import Amendments
from examsmith.grading.bank_items import items_on
from examsmith.grading.log_wording import word_change
from examsmith.grading.sections import long_name, sections_of, typed_name
from examsmith.grading.sitting import as_sat
from examsmith.web import access
from examsmith.web.context import db, language, t
from examsmith.web.rendering import flashing, page
from examsmith.web.teacher_forms import exam_store, marker, on_bad_input_show, redirect_with_message, stored_exam
from examsmith.workflows import grading_runs
from examsmith.workflows.exam_store import Run
from generator.errors import InputError
from generator.text import Text

views = Blueprint("teacher_regrade", __name__, url_prefix="/teacher/exams/<int:exam_id>")

_LOG_LINES = 300


@views.get("/regrade")
@access.teacher
def form(exam_id: int, differences: grading_runs.Rows | None = None) -> str:
    exam = stored_exam(exam_id)
    record = record_of(db(), exam)
    whole = as_sat(load_exam(db(), exam), record) if record.results else None
    items = items_on(whole, {result.paper for result in record.results}) if whole else {}
    questions, sections = whole.questions() if whole else [], sections_of(blueprint_in(exam.blueprint))
    groups = {typed_name(group, questions): long_name(group, questions, sections) for group in record.groups}
    # A group that is no plain range cannot be named in a regrade.
    ranges = {typed: name for typed, name in groups.items() if "," not in typed}
    return page(
        "teacher/regrade",
        exam=exam,
        whole=whole,
        items=items,
        ranges=ranges,
        rules=record.rules,
        differences=differences,
    )


def _amendments() -> Amendments:
    """Read the one change that the form asks for."""
    names = ("question", "column", "student", "paper", "mark", "answer", "status")
    question, column, student, paper, mark, answer, status = (request.form.get(name, "").strip() for name in names)
    # The menu names a whole question as QUESTION, and the bank item that one paper has there as QUESTION@PAPER.
    target, _, on_paper = question.partition("@")
    choices = {
        "void": Amendments(void=[target], paper=on_paper or None),
        "full": Amendments(full=[target], paper=on_paper or None),
        "restore": Amendments(restore=[target], paper=on_paper or None),
        "marks": Amendments(marks={request.form.get("whole", target): mark}),
        "accept": Amendments(accept=[(column, answer)], paper=paper or None),
        "give": Amendments(give=[(student, column, mark)]),
        "ungive": Amendments(give=[(student, column, "auto")]),
        "sat": Amendments(sat={student: paper}),
        "status": Amendments(status={student: status}),
        "again": Amendments(again=True),
    }
    return choices.get(request.form.get("change", "")) or abort(400)


@views.post("/regrade")
@access.teacher
@on_bad_input_show(form)
def regrade(exam_id: int) -> ResponseReturnValue:
    """Show what a regrade would change or, once the teacher has confirmed it, carry it out."""
    store, amendments = exam_store(exam_id), _amendments()
    run = Run(marker(), request.form.get("why", "").strip(), dry_run=request.form.get("action") != "apply")
    # The regrade would refuse these too, but in the command line's words.
    if not record_of(db(), store.exam).results:
        raise InputError(Text("Nothing has been graded yet.", "还没有任何成绩。"))
    if not (run.dry_run or run.why):
        raise InputError(Text("Give a reason, for the log.", "请填写理由，以便记入日志。"))
    with flashing():
        differences = grading_runs.regrade(store, amendments, run)
    if run.dry_run:
        return form(exam_id, differences)
    changed = len(differences)
    message = t(f"Regraded: {changed} result(s) changed.", f"已重评，{changed} 名学生的成绩有变动。")
    return redirect_with_message(message, "teacher_marks.gradebook", exam_id=exam_id)


@views.get("/log")
@access.teacher
def log(exam_id: int) -> str:
    exam = stored_exam(exam_id)
    newest_first = record_of(db(), exam).log[::-1]
    changes = [word_change(change, language()) for change in newest_first[:_LOG_LINES]]
    return page("teacher/log", exam=exam, changes=changes, total=len(newest_first))
