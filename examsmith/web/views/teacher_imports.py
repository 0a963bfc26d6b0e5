"""The teacher's list of the files that were graded. One can be taken back, after a look at what would go."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from examsmith.classroom.marking import record_of
from examsmith.grading.gradebook import import_rows
from examsmith.store.tables import ImportedFile
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.rendering import download, flashing, page
from examsmith.web.teacher_forms import exam_store, marker, on_bad_input_show, redirect_with_message, stored_exam
from examsmith.workflows.exam_store import Run
from examsmith.workflows.grading_runs import ImportAction, change_import

views = Blueprint("teacher_imports", __name__, url_prefix="/teacher/exams/<int:exam_id>/imports")

_ACTION = "/<int:number>/<any(undo, redo, replace):action>"


@views.get("")
@access.teacher
def imports(exam_id: int, **_: object) -> str:
    """List the imports. When an action fails, this is shown again with that action's arguments."""
    exam = stored_exam(exam_id)
    record = record_of(db(), exam)
    can_replace = {entry.number for entry in record.imports() if record.replaceable_by(entry)}
    return page("teacher/imports", exam=exam, imports=import_rows(record), can_replace=can_replace)


@views.get("/file")
@access.teacher
def file(exam_id: int) -> ResponseReturnValue:
    kept = db().get(ImportedFile, (stored_exam(exam_id).id, request.args.get("name", ""))) or abort(404)
    return download(kept.name, kept.data)


@views.get(_ACTION)
@access.teacher
@on_bad_input_show(imports)
def try_out(exam_id: int, number: int, action: ImportAction) -> str:
    """Show what the action would do, and change nothing."""
    store = exam_store(exam_id)
    effect = change_import(store, action, number, Run(dry_run=True), warn=False)
    row = import_rows(record_of(db(), store.exam))[number - 1]
    return page("teacher/import_effect", exam=store.exam, row=row, action=action, effect=effect)


@views.post(_ACTION)
@access.teacher
@on_bad_input_show(imports)
def carry_out(exam_id: int, number: int, action: ImportAction) -> ResponseReturnValue:
    with flashing():
        # The teacher has just been shown what goes, so there is no warning of it.
        effect = change_import(exam_store(exam_id), action, number, Run(marker()), warn=False)
    changed = len(effect.differences)
    message = t(f"Done: {changed} result(s) changed.", f"已完成，{changed} 名学生的成绩有变动。")
    return redirect_with_message(message, ".imports", exam_id=exam_id)
