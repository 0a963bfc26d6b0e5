"""What a course's instructor sees of an activity that she has launched, and of no other."""

import time

from flask import Blueprint, abort, g, request, session
from flask.typing import ResponseReturnValue

from examsmith.lti import activities, outbox
from examsmith.store.tables import Link
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.lti_pages import link_state, terms
from examsmith.web.rendering import page
from examsmith.web.teacher_forms import on_bad_input_show, redirect_with_message
from generator.text import Text

views = Blueprint("lti_course", __name__, url_prefix="/lti/course/<int:exam_id>")

_LAUNCH_IT = Text("Open this activity from your course.", "请从课程页面打开这个活动。")


def _hers(exam_id: int) -> Link:
    is_hers = any(taught == exam_id and time.time() < until for taught, until in session.get("teaches", []))
    if not is_hers and not (g.user and g.user.role == "teacher"):
        abort(403, _LAUNCH_IT)
    return db().get(Link, exam_id) or abort(404)


@views.get("")
@access.anyone
def state(exam_id: int) -> str:
    return page("lti/course", **link_state(_hers(exam_id)))


@views.post("/terms")
@access.anyone
@on_bad_input_show(state)
def change_terms(exam_id: int) -> ResponseReturnValue:
    activities.set_terms(_hers(exam_id).exam, terms())
    db().commit()
    return redirect_with_message(t("Saved.", "已保存。"), ".state", exam_id=exam_id)


@views.post("/send")
@access.anyone
def send_again(exam_id: int) -> ResponseReturnValue:
    outbox.send_again(db(), _hers(exam_id), everything=request.form.get("which") == "all")
    db().commit()
    return redirect_with_message(t("They are being sent.", "正在重新发送。"), ".state", exam_id=exam_id)
