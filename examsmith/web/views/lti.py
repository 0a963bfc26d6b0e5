"""The addresses to which an LMS sends a browser.

`register` is used once for each LMS. After that, every visit goes through `login`, back to the LMS, then to
`launch`, and last to `enter`, which signs the student in. An instructor who is choosing content leaves at `launch`.
"""

from hmac import compare_digest
from secrets import token_hex
from time import time

from flask import Blueprint, Response, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response as Reply

from examsmith.classroom import limits
from examsmith.lti import activities, keys, registering, tickets
from examsmith.lti.claims import Claims, is_instructor, is_learner, origin
from examsmith.store.tables import Platform
from examsmith.web import access
from examsmith.web.context import db
from examsmith.web.lti_pages import framed_page, refusal_page, tool_addresses
from examsmith.web.views.lti_choosing import choice_page
from generator.errors import InputError
from generator.text import Text

views = Blueprint("lti", __name__, url_prefix="/lti")
views.register_error_handler(InputError, refusal_page)

LOGINS_A_MINUTE = 3000
"""From one address, which a whole class may share."""
_LOGIN_FIELDS = ("iss", "login_hint", "target_link_uri", "lti_message_hint", "client_id")
_COOKIE = "examsmith-lti"
_PROBE_SECONDS = 60
_INSTRUCTOR_SECONDS = 8 * 3600
_MOST_LINKS_TAUGHT = 10
"""How many launches an instructor's session remembers."""


def _cookie_name(secret: str) -> str:
    """Name the cookie that holds a login's secret. Each login has its own, so that two tabs can launch at once."""
    return f"{_COOKIE}-{secret[:8]}"


def _with_cookie(response: Reply, name: str, value: str, seconds: int) -> Reply:
    response.set_cookie(name, value, seconds, secure=request.is_secure, httponly=True, samesite="Lax")
    return response


@views.get("/keys")
@access.anyone
def key_set() -> ResponseReturnValue:
    return keys.key_set(db())


@views.route("/register/<invitation>", methods=["GET", "POST"])
@access.other_systems
def register(invitation: str) -> Response:
    """Ask the LMS's administrator to confirm, and then register the LMS."""
    configuration, token = (request.args.get(name, "") for name in ("openid_configuration", "registration_token"))
    if request.method == "POST":
        return framed_page(
            "register", platform=registering.register(db(), invitation, configuration, token, tool_addresses())
        )
    if tickets.peek(db(), "invitation", invitation) is None:
        raise InputError(registering.INVITATION_SPENT)
    return framed_page("register", platform=None, asker=origin(configuration))


@views.route("/login", methods=["GET", "POST"])
@access.other_systems
def login() -> ResponseReturnValue:
    """Begin a launch: give the browser a secret, and send it back to the LMS for a signed token."""
    from examsmith.lti import launching

    sent = {name: request.values[name] for name in _LOGIN_FIELDS if name in request.values}
    launching.platform_for(db(), sent)
    tool, hint = tool_addresses(), sent.get("lti_message_hint", "")
    is_choosing = sent.get("target_link_uri") == tool.choose or "ContentItemSelection" in hint
    # Moodle answers a login only once, so learn first whether this browser keeps our cookies. Choosing needs none.
    if not is_choosing:
        this_login = url_for(".login", **sent)  # type: ignore[arg-type]
        if "probed" not in request.args:
            return _with_cookie(redirect(f"{this_login}&probed=1", 303), _COOKIE, "1", _PROBE_SECONDS)
        if _COOKIE not in request.cookies:
            return framed_page("new_tab", again=this_login)
    if limits.count(db(), f"lti {request.remote_addr}") > LOGINS_A_MINUTE:
        raise InputError(Text("Too many requests. Wait a minute, and try again.", "请求过于频繁，请等一分钟再试。"))
    secret = token_hex(24)
    response = redirect(launching.login(db(), sent, tool.launch, secret), 303)
    if is_choosing:
        return response
    return _with_cookie(response, _cookie_name(secret), secret, tickets.LIFETIME_SECONDS["login"])


@views.post("/choose", endpoint="choose")
@views.post("/launch")
@access.other_systems
def launch() -> ResponseReturnValue:
    """Check the LMS's token, and go on to the choice of content or to the activity.

    It has two addresses, so that a login can tell by its target that content is to be chosen.
    """
    from examsmith.lti import launching

    platform, claims, secret = launching.launch(db(), request.form)
    data = {"platform": platform.id, "claims": claims.model_dump(by_alias=True)}
    if claims.message_type == "LtiDeepLinkingRequest" and is_instructor(claims.roles):
        return choice_page(platform, tickets.issue(db(), "choice", data))
    if claims.message_type != "LtiResourceLinkRequest" or not (is_instructor(claims.roles) or is_learner(claims.roles)):
        raise InputError(Text("Your role in this course does not allow this.", "你在本课程中的角色无权进行这项操作。"))
    # No Lax cookie comes with a post from another site, but one does with the GET that follows.
    return redirect(url_for(".enter", ticket=tickets.issue(db(), "entry", data | {"browser": secret})), 303)


@views.get("/enter")
@access.anyone
def enter() -> ResponseReturnValue:
    """End a launch in the browser that began it: a student goes to the exam, and an instructor to its overview."""
    ticket = tickets.take(db(), "entry", request.args.get("ticket", ""))
    secret = ticket.data["browser"] if ticket else ""
    is_same_browser = compare_digest(request.cookies.get(_cookie_name(secret), "").encode(), secret.encode())
    platform = db().get(Platform, ticket.data["platform"]) if ticket else None
    if not (ticket and is_same_browser and platform):
        raise InputError(
            Text(
                "This launch has been used, or began in another browser. Open the activity again from your course.",
                "这次启动请求已用过，或不是在这个浏览器中发起的。请回到课程页面，重新打开这个活动。",
            )
        )
    claims = Claims.model_validate(ticket.data["claims"])
    link = activities.link_for(db(), platform, claims)
    if is_instructor(claims.roles):
        # An instructor is not signed in, so that one who is also the server's teacher stays signed in as that.
        taught = [*session.get("teaches", []), [link.exam_id, time() + _INSTRUCTOR_SECONDS]]
        session["teaches"] = taught[-_MOST_LINKS_TAUGHT:]
        next_page = url_for("lti_course.state", exam_id=link.exam_id)
    else:
        user = activities.user_for(db(), platform, claims)
        # Signing in afresh would spoil the CSRF token of a paper that is open in another tab.
        if g.user is None or g.user.id != user.id:
            access.sign_in(user)
        seat = activities.begin_on_launch(db(), link.exam, user)
        next_page = url_for("exams.show", seat_id=seat.id) if seat else url_for("exams.index", only=link.exam_id)
    session["framed_by"] = claims.origins(platform.issuer)
    response = redirect(next_page, 303)
    response.delete_cookie(_cookie_name(secret))
    return response
