"""What the LTI views share: this server's addresses, pages for an LMS's frame, and the form for an activity's terms."""

from flask import Response, make_response, request, url_for

from examsmith.lti.registering import Addresses
from examsmith.store.tables import Json
from examsmith.web.context import db
from examsmith.web.rendering import page
from examsmith.web.security_headers import POLICY
from examsmith.web.teacher_forms import deadline, minutes, whole_number
from generator.errors import InputError
from generator.text import Text

MOST_ATTEMPTS = 100


def tool_addresses() -> Addresses:
    """Return the addresses on this server that a platform must know."""
    return Addresses(*(url_for(f"lti.{name}", _external=True) for name in ("login", "launch", "choose", "key_set")))


def framed_page(name: str, status: int = 200, *, posts_to_lms: bool = False, **values: object) -> Response:
    """Render a page that any site may show in a frame. That is safe, as it neither reads nor writes the session."""
    response = make_response(page(f"lti/{name}", **values), status)
    policy = POLICY
    if posts_to_lms:
        # The rule also covers wherever the platform redirects the form to, so it can name no one host.
        policy = POLICY.replace("form-action 'self'", "form-action http: https:")
    response.headers["Content-Security-Policy"] = policy
    return response


def refusal_page(error: InputError) -> Response:
    """Undo the request's changes, and say why in a page that the LMS may frame."""
    db().rollback()
    return framed_page("refused", 400, cause=error.text)


def terms_in_form() -> Json:
    """Read an activity's attempts, deadline, minutes and release of solutions. An empty field sets no limit."""
    is_limited = request.form.get("attempts", "").strip()
    return {
        "attempts": whole_number("attempts", MOST_ATTEMPTS, Text("The attempts", "作答次数")) if is_limited else None,
        "deadline": deadline() if request.form.get("deadline") else None,
        "minutes": minutes(),
        "released": request.form.get("released") != "no",
    }
