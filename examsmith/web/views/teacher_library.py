"""The teacher's page for the library: the banks, pictures and Word reference document that have been uploaded."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from examsmith.classroom import library
from examsmith.store.tables import Upload
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.rendering import download, flashing, page
from examsmith.web.teacher_forms import on_bad_input_show, redirect_with_message, uploaded_files
from generator.folders import PROBLEM_BANKS

views = Blueprint("teacher_library", __name__, url_prefix="/teacher/library")


def _chosen_upload() -> Upload:
    return db().get(Upload, request.values.get("name", "")) or abort(404)


@views.get("")
@access.teacher
def files() -> str:
    uploads = db().scalars(select(Upload).order_by(Upload.name))
    return page("teacher/library", uploads=[(upload, library.is_bank(upload.name)) for upload in uploads])


@views.post("")
@access.teacher_uploads
@on_bad_input_show(files)
def upload() -> ResponseReturnValue:
    sent = uploaded_files()
    with flashing():
        # Banks go last, since each is checked beside the pictures that it names.
        for name in sorted(sent, key=library.is_bank):
            library.add_upload(db(), name, sent[name].read_bytes())
    return redirect_with_message(t("Checked and saved.", "已检查并保存。"), ".files")


@views.get("/file")
@access.teacher
def file() -> ResponseReturnValue:
    chosen = _chosen_upload()
    return download(chosen.name, chosen.data)


@views.get("/example")
@access.teacher
def example() -> ResponseReturnValue:
    text = (PROBLEM_BANKS / "examples" / "bank.csv").read_text(encoding="utf-8-sig")
    return download("bank.csv", text.encode("utf-8-sig"))


@views.post("/practice")
@access.teacher
def offer() -> ResponseReturnValue:
    """Offer a bank for practice, or keep it for exams only."""
    bank = _chosen_upload()
    if not library.is_bank(bank.name):
        abort(400)
    bank.for_practice = request.form.get("offered") == "yes"
    db().commit()
    return redirect_with_message(t("Saved.", "已保存。"), ".files")


@views.post("/remove")
@access.teacher
@on_bad_input_show(files)
def remove() -> ResponseReturnValue:
    library.remove_upload(db(), _chosen_upload())
    return redirect_with_message(t("Removed.", "已删除。"), ".files")
