"""An LMS instructor's page for one activity: who has done it, which marks have been sent, and its terms.

An instructor has no account here. A launch notes in the session which activity may be seen, and for how long.
"""

import time

from flask import Blueprint, abort, g, request, session
from flask.typing import ResponseReturnValue

from examsmith.lti import activities, outbox, roster
from examsmith.store.tables import Link
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.lti_pages import terms_in_form
from examsmith.web.rendering import page
from examsmith.web.teacher_forms import on_bad_input_show, redirect_with_message
from generator.errors import InputError
from generator.text import Text

views = Blueprint("lti_course", __name__, url_prefix="/lti/course/<int:exam_id>")

_LAUNCH_IT = Text("Open this activity from your course.", "请从课程页面打开这个活动。")


def _link_taught(exam_id: int) -> Link:
    """Return the exam's link, if the user has lately launched it as an instructor, or is the server's teacher."""
    has_launched = any(taught == exam_id and time.time() < until for taught, until in session.get("teaches", []))
    if not has_launched and not (g.user and g.user.role == "teacher"):
        abort(403, _LAUNCH_IT)
    return db().get(Link, exam_id) or abort(404)


@views.get("")
@access.anyone
def state(exam_id: int) -> str:
    link = _link_taught(exam_id)
    try:
        members, roster_warning = roster.fetch_learners(db(), link), None
    except InputError as error:
        members, roster_warning = [], error.text
    return page("lti/course", link=link, standings=roster.standings(db(), link, members), roster_warning=roster_warning)


@views.post("/terms")
@access.anyone
@on_bad_input_show(state)
def change_terms(exam_id: int) -> ResponseReturnValue:
    activities.set_terms(_link_taught(exam_id).exam, terms_in_form())
    db().commit()
    return redirect_with_message(t("Saved.", "已保存。"), ".state", exam_id=exam_id)


@views.post("/send")
@access.anyone
def send_again(exam_id: int) -> ResponseReturnValue:
    outbox.send_again(db(), _link_taught(exam_id), everything=request.form.get("which") == "all")
    db().commit()
    return redirect_with_message(t("They are being sent.", "正在重新发送。"), ".state", exam_id=exam_id)
