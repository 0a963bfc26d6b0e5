"""The two addresses that only `examsmith mark` has: its front page, and the link that signs the teacher in."""

import hmac

from flask import Blueprint, abort, g, redirect, url_for
from sqlalchemy import select
from werkzeug import Response

from examsmith.classroom.accounts import TEACHER
from examsmith.store.database import insert
from examsmith.store.tables import User
from examsmith.web import access
from examsmith.web.context import db, site
from generator.text import Text

views = Blueprint("marking_folder", __name__)

_WRONG_KEY = Text(
    "This is not the link that “examsmith mark” showed when it last started. Copy the whole of it.",
    "这不是 examsmith mark 最近一次启动时显示的链接，请完整复制。",
)


@views.get("/")
@access.anyone
def front() -> Response:
    folder = site().folder or abort(404)
    # A marker may have no question yet, and her list says so.
    if g.user and g.user.role == "marker":
        return redirect(url_for("marking.exams"))
    return redirect(url_for("marking.overview", exam_id=folder.exam_id))


@views.get("/open/<key>")
@access.anyone
def open_as_teacher(key: str) -> Response:
    """Sign the teacher in. Her account has no password, so this is the only way in for her."""
    folder = site().folder or abort(404)
    if not hmac.compare_digest(key.encode(errors="replace"), folder.key.encode()):
        abort(404, _WRONG_KEY)
    db().execute(insert(db(), User).values(role="teacher", login=TEACHER).on_conflict_do_nothing())
    db().commit()
    access.sign_in(db().scalars(select(User).filter_by(role="teacher", login=TEACHER)).one())
    return redirect(url_for("marking.overview", exam_id=folder.exam_id))
