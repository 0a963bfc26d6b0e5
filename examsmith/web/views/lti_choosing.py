"""The form on which an LMS's instructor chooses an activity's problems. LTI calls this deep linking.

It runs in a dialog of the LMS, where cookies may be blocked, so the form carries a ticket in their place.
"""

import time

from flask import Blueprint, Response, request

from examsmith.classroom import composing
from examsmith.exams.blueprint import sample_text
from examsmith.lti import activities, tickets
from examsmith.lti.claims import Claims
from examsmith.store.tables import Activity, Platform
from examsmith.web import access
from examsmith.web.context import db, language
from examsmith.web.lti_pages import framed_page, refusal_page, terms_in_form, tool_addresses
from generator.banks import built_in_bank_names
from generator.errors import InputError
from generator.text import Text

views = Blueprint("lti_choosing", __name__, url_prefix="/lti")
views.register_error_handler(InputError, refusal_page)


def _menu(platform: Platform) -> list[composing.Group]:
    """List what this platform's instructors may choose from. The teacher's own banks are there only if shared."""
    return [group for group in composing.menu(db()) if platform.shares_banks or not group.bank]


def choice_page(platform: Platform, ticket: str, cause: str = "") -> Response:
    """Show the form, with the cause if what was sent has been refused."""
    groups, samples = _menu(platform), built_in_bank_names("blueprints")
    return framed_page("choose", 400 if cause else 200, ticket=ticket, cause=cause, groups=groups, samples=samples)


def _create_activity(platform: Platform) -> Activity:
    """Create the activity that the form describes: by a sample, a pasted blueprint, or ticked topics."""
    form, title, terms = request.form, request.form.get("title", ""), terms_in_form()
    if terms["deadline"] and terms["deadline"] < time.time():
        raise InputError(Text("That deadline has passed already.", "这个截止时间已经过去了。"))
    if form.get("source") == "sample" and form.get("sample") in built_in_bank_names("blueprints"):
        return activities.create_activity(db(), platform, sample_text(form["sample"]), title, terms)
    if form.get("source") == "blueprint":
        text = form.get("text", "").replace("\r\n", "\n")
        return activities.create_activity(db(), platform, text, title, terms)
    groups = _menu(platform)
    text = composing.blueprint_text(groups, form)
    try:
        return activities.create_activity(db(), platform, text, title, terms)
    except InputError as error:
        raise composing.error_for_ticked_question(error, groups, form) from None


@views.post("/chosen")
@access.other_systems
def chosen() -> Response:
    """Store the instructor's choice, and send the browser back to the LMS with it."""
    from examsmith.lti import launching

    ticket = request.form.get("ticket", "")
    launch = tickets.peek(db(), "choice", ticket)
    platform = db().get(Platform, launch["platform"]) if launch else None
    if not launch or not platform:
        raise InputError(
            Text("This page is too old. Close it, and select the content again.", "页面已过期，请关闭后重新选择内容。")
        )
    claims = Claims.model_validate(launch["claims"])
    try:
        activity = _create_activity(platform)
    except InputError as error:
        db().rollback()
        return choice_page(platform, ticket, error.text[language()])
    tickets.take(db(), "choice", ticket)
    answer = launching.deep_link_response(db(), platform, claims, activity, tool_addresses().launch)
    return framed_page("chosen", posts_to_lms=True, settings=claims.deep_linking, answer=answer)


@views.app_template_filter()
def named_by(values: list[str], names: dict[str, str]) -> list[tuple[str, str]]:
    """Pair each value with its label, for the options of a <select>."""
    return [(value, names.get(value, value)) for value in values]
