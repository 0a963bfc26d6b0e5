"""The teacher's LMS page: registering platforms, and the marks that are on their way to them."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select

from examsmith.lti import keys, registering, tickets
from examsmith.store.tables import Link, Platform, Score
from examsmith.web import access
from examsmith.web.context import db, site, t
from examsmith.web.lti_pages import tool_addresses
from examsmith.web.rendering import page
from examsmith.web.teacher_forms import on_bad_input_show, redirect_with_message

views = Blueprint("teacher_lms", __name__, url_prefix="/teacher/lms")


@views.get("")
@access.teacher
def platforms(invitation: str | None = None) -> str:
    """Show the page, with the address at which an LMS can register itself if one has just been made."""
    counts = db().execute(select(Score.exam_id, Score.state, func.count()).group_by(Score.exam_id, Score.state))
    return page(
        "teacher/lms",
        counts={(exam_id, state): count for exam_id, state, count in counts},
        platforms=db().scalars(select(Platform).order_by(Platform.id)).all(),
        activities=db().scalars(select(Link).order_by(Link.exam_id.desc())).all(),
        tool=tool_addresses(),
        public_key=keys.public_key(db()),
        invitation=invitation,
        is_private=site().private,
    )


@views.post("/invite")
@access.teacher
def invite() -> str:
    return platforms(url_for("lti.register", invitation=tickets.issue(db(), "invitation", {}), _external=True))


@views.post("")
@access.teacher
@on_bad_input_show(platforms)
def add() -> ResponseReturnValue:
    registering.save_platform(db(), request.form)
    db().commit()
    return redirect_with_message(t("The LMS is registered.", "教学平台已登记。"), ".platforms")


@views.post("/<int:platform_id>")
@access.teacher
def change(platform_id: int) -> ResponseReturnValue:
    """Remove an LMS, or say whether its instructors may use the teacher's banks."""
    platform, action = db().get(Platform, platform_id) or abort(404), request.form.get("action")
    if action == "remove":
        db().delete(platform)
    else:
        platform.shares_banks = action == "share"
    db().commit()
    return redirect_with_message(t("Saved.", "已保存。"), ".platforms")
