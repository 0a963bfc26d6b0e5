"""Where an LMS sends the browser: registration, login and launch."""

from hmac import compare_digest
from secrets import token_hex
from time import time

from flask import Blueprint, Response, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response as Reply

from examsmith.classroom import limits, offers
from examsmith.classroom.exams import take_seat
from examsmith.classroom.refusals import Refusal
from examsmith.lti import activities, keys, registering, tickets
from examsmith.lti.claims import Claims, learns, origin, teaches
from examsmith.store.tables import Platform
from examsmith.web import access
from examsmith.web.context import db
from examsmith.web.lti_pages import framed, refused, tool_addresses
from examsmith.web.views.lti_choosing import picker
from generator.errors import InputError

views = Blueprint("lti", __name__, url_prefix="/lti")
views.register_error_handler(InputError, refused)

LOGINS_A_MINUTE = 3000
"""From one address, which a whole class may share."""
_LOGIN_FIELDS = ("iss", "login_hint", "target_link_uri", "lti_message_hint", "client_id")
_PROBE = "examsmith-lti"
_INSTRUCTOR_SECONDS = 8 * 3600


def _cookie_name(browser: str) -> str:
    """One for each login, so that two tabs can launch at once."""
    return f"{_PROBE}-{browser[:8]}"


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
    configuration, token = (request.args.get(name, "") for name in ("openid_configuration", "registration_token"))
    if request.method == "POST":
        return framed(
            "register", platform=registering.register(db(), invitation, configuration, token, tool_addresses())
        )
    if tickets.peek(db(), "invitation", invitation) is None:
        raise Refusal(*registering.SPENT)
    return framed("register", platform=None, asker=origin(configuration))


@views.route("/login", methods=["GET", "POST"])
@access.other_systems
def login() -> ResponseReturnValue:
    from examsmith.lti import launching

    sent, tool = {name: request.values[name] for name in _LOGIN_FIELDS if name in request.values}, tool_addresses()
    launching.platform_for(db(), sent)
    again = url_for(".login", **sent)  # type: ignore[arg-type]
    is_choosing = sent.get("target_link_uri") == tool.choose or "ContentItemSelection" in sent.get(
        "lti_message_hint", ""
    )
    # Moodle answers a login once, so learn first whether a cookie sticks here. Choosing needs none.
    if not is_choosing and "probed" not in request.args:
        return _with_cookie(redirect(f"{again}&probed=1", 303), _PROBE, "1", 60)
    if not is_choosing and _PROBE not in request.cookies:
        return framed("new_tab", again=again)
    if limits.count(db(), f"lti {request.remote_addr}") > LOGINS_A_MINUTE:
        raise Refusal("Too many requests. Wait a minute, and try again.", "请求过于频繁，请等一分钟再试。")
    browser = token_hex(24)
    response = redirect(launching.login(db(), sent, tool.launch, browser), 303)
    return response if is_choosing else _with_cookie(response, _cookie_name(browser), browser, tickets.SECONDS["login"])


def _launched() -> ResponseReturnValue:
    from examsmith.lti import launching

    platform, claims, browser = launching.launch(db(), request.form)
    kept = {"platform": platform.id, "claims": claims.model_dump(by_alias=True)}
    if claims.kind == "LtiDeepLinkingRequest" and teaches(claims.roles):
        return picker(platform, tickets.issue(db(), "choice", kept))
    if claims.kind != "LtiResourceLinkRequest" or not (teaches(claims.roles) or learns(claims.roles)):
        raise Refusal("Your role in this course does not allow this.", "你在本课程中的角色无权进行这项操作。")
    # No Lax cookie comes with a post from another site, but one does with the GET that follows.
    return redirect(url_for(".enter", ticket=tickets.issue(db(), "entry", kept | {"browser": browser})), 303)


@views.post("/launch")
@access.other_systems
def launch() -> ResponseReturnValue:
    return _launched()


@views.post("/choose")
@access.other_systems
def choose() -> ResponseReturnValue:
    """As a login's target, this address says that it is for deep linking."""
    return _launched()


@views.get("/enter")
@access.anyone
def enter() -> ResponseReturnValue:
    ticket = tickets.take(db(), "entry", request.args.get("ticket", ""))
    browser = ticket.data["browser"] if ticket else ""
    is_hers = compare_digest(request.cookies.get(_cookie_name(browser), "").encode(), browser.encode())
    if not (ticket and is_hers and (platform := db().get(Platform, ticket.data["platform"]))):
        raise Refusal(
            "This launch has been used, or began in another browser. Open the activity again from your course.",
            "这次启动请求已用过，或不是在这个浏览器中发起的。请回到课程页面，重新打开这个活动。",
        )
    claims = Claims.model_validate(ticket.data["claims"])
    link = activities.link_for(db(), platform, claims)
    if teaches(claims.roles):
        # She is not signed in, so the server's teacher stays signed in if it is she.
        taught = [*session.get("teaches", [])[-9:], [link.exam_id, time() + _INSTRUCTOR_SECONDS]]
        session["teaches"], onward = taught, url_for("lti_course.state", exam_id=link.exam_id)
    else:
        user = activities.user_for(db(), platform, claims)
        # Signing in afresh would spoil the CSRF token of a paper that is open in another tab.
        if g.user is None or g.user.id != user.id:
            access.sign_in(user)
        seat, exam = take_seat(db(), link.exam, user), link.exam
        # A clock starts only when she says so.
        begun = (seat.started or not exam.minutes) and offers.begin(db(), exam, user, 1)
        onward = url_for("exams.show", seat_id=seat.id) if begun else url_for("exams.index", only=exam.id)
    session["framed_by"] = claims.origins(platform.issuer)
    response = redirect(onward, 303)
    response.delete_cookie(_cookie_name(browser))
    return response
