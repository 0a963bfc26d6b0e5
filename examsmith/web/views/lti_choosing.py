"""Deep linking. It uses no cookie, since it runs in the LMS's dialog: the form carries a ticket."""

import time

from flask import Blueprint, Response, request

from examsmith.classroom import composing
from examsmith.classroom.refusals import Refusal
from examsmith.exams.blueprint import sample_text
from examsmith.lti import activities, tickets
from examsmith.lti.claims import Claims
from examsmith.store.tables import Activity, Platform
from examsmith.web import access
from examsmith.web.context import db
from examsmith.web.lti_pages import framed, refused, said, terms, tool_addresses
from generator.banks import built_in_bank_names
from generator.errors import InputError

views = Blueprint("lti_choosing", __name__, url_prefix="/lti")
views.register_error_handler(InputError, refused)


def _menu(platform: Platform) -> list[composing.Group]:
    return [group for group in composing.menu(db()) if platform.shares_banks or not group.bank]


def picker(platform: Platform, ticket: str, cause: str = "") -> Response:
    offered = {"groups": _menu(platform), "samples": built_in_bank_names("blueprints")}
    return framed("choose", 400 if cause else 200, False, ticket=ticket, cause=cause, **offered)


def _activity(platform: Platform) -> Activity:
    form, chosen = request.form, terms()
    if chosen["deadline"] and chosen["deadline"] < time.time():
        raise Refusal("That deadline has passed already.", "这个截止时间已经过去了。")
    if form.get("source") == "sample" and form.get("sample") in built_in_bank_names("blueprints"):
        return activities.create_activity(db(), platform, sample_text(form["sample"]), form.get("title", ""), chosen)
    if form.get("source") == "blueprint":
        text = form.get("text", "").replace("\r\n", "\n")
        return activities.create_activity(db(), platform, text, form.get("title", ""), chosen)
    text = composing.blueprint_text(groups := _menu(platform), form)
    try:
        return activities.create_activity(db(), platform, text, form.get("title", ""), chosen)
    except InputError as error:
        raise composing.error_for_ticked_question(error, groups, form) from None


@views.post("/chosen")
@access.other_systems
def chosen() -> Response:
    from examsmith.lti import launching

    kept = tickets.peek(db(), "choice", ticket := request.form.get("ticket", ""))
    if not kept or not (platform := db().get(Platform, kept["platform"])):
        raise Refusal(
            "This page is too old. Close it, and select the content again.", "页面已过期，请关闭后重新选择内容。"
        )
    claims = Claims.model_validate(kept["claims"])
    try:
        activity = _activity(platform)
    except InputError as error:
        db().rollback()
        return picker(platform, ticket, said(error))
    tickets.take(db(), "choice", ticket)
    answer = launching.deep_link_response(db(), platform, claims, activity, tool_addresses().launch)
    return framed("chosen", posts_out=True, settings=claims.deep_linking, answer=answer)


@views.app_template_filter()
def named_by(values: list[str], names: dict[str, str]) -> list[tuple[str, str]]:
    return [(value, names.get(value, value)) for value in values]
