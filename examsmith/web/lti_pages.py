"""What the LTI views share."""

from flask import Response, make_response, request, url_for

from examsmith.classroom.refusals import Refusal
from examsmith.lti import roster
from examsmith.lti.registering import Addresses
from examsmith.store.tables import Json, Link
from examsmith.web.context import db, language
from examsmith.web.rendering import page
from examsmith.web.security_headers import POLICY
from examsmith.web.teacher_forms import deadline, minutes, whole_number
from generator.errors import InputError
from generator.text import Text

MOST_ATTEMPTS = 100


def tool_addresses() -> Addresses:
    return Addresses(*(url_for(f"lti.{name}", _external=True) for name in ("login", "launch", "choose", "key_set")))


def framed(name: str, status: int = 200, posts_out: bool = False, **values: object) -> Response:
    """A page that neither reads nor writes the session, so any site may frame it."""
    response = make_response(page(f"lti/{name}", **values), status)
    # The rule covers whatever the platform redirects the form to.
    policy = POLICY.replace("form-action 'self'", "form-action http: https:") if posts_out else POLICY
    response.headers["Content-Security-Policy"] = policy
    return response


def said(error: InputError) -> str:
    return error.text[language()] if isinstance(error, Refusal) else str(error)


def refused(error: InputError) -> Response:
    db().rollback()
    return framed("refused", 400, cause=said(error))


def terms() -> Json:
    """An empty field sets no limit."""
    is_limited = request.form.get("attempts", "").strip()
    return {
        "attempts": whole_number("attempts", MOST_ATTEMPTS, Text("The attempts", "作答次数")) if is_limited else None,
        "deadline": deadline() if request.form.get("deadline") else None,
        "minutes": minutes(),
        "released": request.form.get("released") != "no",
    }


def link_state(link: Link) -> dict[str, object]:
    try:
        members, gap = roster.learners(db(), link), ""
    except Refusal as error:
        members, gap = [], said(error)
    return {"link": link, "standings": roster.standings(db(), link, members), "gap": gap}
