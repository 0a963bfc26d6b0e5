"""The files that were graded, and taking one back, with a look first at what would go."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from examsmith.classroom import importing
from examsmith.classroom.importing import Action
from examsmith.classroom.marking import record_of
from examsmith.grading.gradebook import import_rows
from examsmith.store.tables import ImportedFile
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.rendering import download, flashing, page
from examsmith.web.teacher_forms import marker, on_bad_input_show, redirect_with_message, stored_exam

views = Blueprint("teacher_imports", __name__, url_prefix="/teacher/exams/<int:exam_id>/imports")

_ACTION = "/<int:number>/<any(undo, redo, replace):action>"


def _list(exam_id: int, **_: object) -> str:
    record = record_of(db(), exam := stored_exam(exam_id))
    can_replace = {entry.number for entry in record.imports() if record.replaceable_by(entry)}
    return page("teacher/imports", exam=exam, imports=import_rows(record), can_replace=can_replace)


@views.get("")
@access.teacher
def imports(exam_id: int) -> str:
    return _list(exam_id)


@views.get("/file")
@access.teacher
def file(exam_id: int) -> ResponseReturnValue:
    kept = db().get(ImportedFile, (stored_exam(exam_id).id, request.args.get("name", ""))) or abort(404)
    return download(kept.name, kept.data)


@views.get(_ACTION)
@access.teacher
@on_bad_input_show(_list)
def try_out(exam_id: int, number: int, action: Action) -> str:
    exam = stored_exam(exam_id)
    effect = importing.try_out(db(), exam, action, number)
    row = import_rows(record_of(db(), exam))[number - 1]
    return page("teacher/import_effect", exam=exam, row=row, action=action, effect=effect)


@views.post(_ACTION)
@access.teacher
@on_bad_input_show(_list)
def carry_out(exam_id: int, number: int, action: Action) -> ResponseReturnValue:
    with flashing():
        changed = len(importing.carry_out(db(), stored_exam(exam_id), marker(), action, number).differences)
    said = t(f"Done: {changed} result(s) changed.", f"已完成，{changed} 名学生的成绩有变动。")
    return redirect_with_message(said, ".imports", exam_id=exam_id)
