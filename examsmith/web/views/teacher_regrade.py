"""Regrading, with a look first at who would gain and lose; and the log of every change."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from examsmith.classroom.exams import load_exam
from examsmith.classroom.marking import marking, record_of
from examsmith.classroom.refusals import Refusal
from examsmith.grading.amendments import Amendments, amend
from examsmith.grading.bank_items import items_on
from examsmith.grading.editor import RecordEditor
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.rendering import flashing, page
from examsmith.web.teacher_forms import marker, on_bad_input_show, redirect_with_message, stored_exam
from examsmith.workflows.grading_runs import Rows, comparing

views = Blueprint("teacher_regrade", __name__, url_prefix="/teacher/exams/<int:exam_id>")

_LOG_LINES = 300


def _form(exam_id: int, differences: Rows | None = None) -> str:
    record = record_of(db(), exam := stored_exam(exam_id))
    whole = load_exam(db(), exam) if record.results else None
    items = items_on(whole, {result.paper for result in record.results}) if whole else {}
    return page("teacher/regrade", exam=exam, whole=whole, items=items, rules=record.rules, differences=differences)


def _amendments() -> Amendments:
    names = ("question", "column", "student", "paper", "mark", "answer", "status")
    question, column, student, paper, mark, answer, status = (request.form.get(one, "").strip() for one in names)
    # The list has each bank item by its text, and beside them "whichever she had".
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


def _regrade(editor: RecordEditor, amendments: Amendments, why: str) -> Rows:
    with comparing(editor, why) as differences:
        amend(editor, amendments, why)
    return differences


@views.get("/regrade")
@access.teacher
def form(exam_id: int) -> str:
    return _form(exam_id)


@views.post("/regrade")
@access.teacher
@on_bad_input_show(_form)
def regrade(exam_id: int) -> ResponseReturnValue:
    exam, amendments, why = stored_exam(exam_id), _amendments(), request.form.get("why", "").strip()
    if not (record := record_of(db(), exam)).results:
        raise Refusal("Nothing has been graded yet.", "还没有任何成绩。")
    if request.form.get("action") != "apply":
        with flashing():
            differences = _regrade(RecordEditor(load_exam(db(), exam), record, marker()), amendments, why)
        return _form(exam_id, differences)
    if not why:
        raise Refusal("Give a reason, for the log.", "请填写理由，以便记入日志。")
    with flashing(), marking(db(), exam, marker()) as editor:
        changed = len(_regrade(editor, amendments, why))
    said = t(f"Regraded: {changed} result(s) changed.", f"已重评，{changed} 名学生的成绩有变动。")
    return redirect_with_message(said, "teacher_marks.gradebook", exam_id=exam_id)


@views.get("/log")
@access.teacher
def log(exam_id: int) -> str:
    changes = record_of(db(), exam := stored_exam(exam_id)).log
    return page("teacher/log", exam=exam, changes=changes[::-1][:_LOG_LINES], total=len(changes))
