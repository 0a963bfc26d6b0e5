"""Who gets in. Every view says so, and one that does not is refused when the app is made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from flask import Flask, abort, after_this_request, current_app, flash, g, redirect, request, session, url_for
from werkzeug import Response

from examsmith.classroom import accounts, guests, limits
from examsmith.store.tables import User
from examsmith.web.context import db, language, site
from generator.text import Text

Audience = Literal["anyone", "learner", "teacher"]
View = TypeVar("View", bound=Callable[..., object])

API = "/api/v1"
KILOBYTE = 1024
A_MINUTE = 240
"""The requests that one person may make; typing sends some of them."""
# Browsers keep a cookie no longer.
_GUEST_DAYS = 400
_NEW_BROWSER = Text(
    "This browser is new here. If this is your computer, open the link that “examsmith serve” showed when it started, "
    "and your progress will be back.",
    "这是此浏览器第一次访问。如果这是你的电脑，请打开 examsmith serve 启动时显示的链接，即可找回你的练习进度。",
)


@dataclass(frozen=True)
class Access:
    audience: Audience
    """A learner is whoever is signed in, or a guest of a server that has no class."""
    kilobytes: int = 256
    from_elsewhere: bool = False
    """Whether other systems post to it. It then has no CSRF check, and must take no cookie as proof of anything."""

    def __call__(self, view: View) -> View:
        setattr(view, "access", self)  # noqa: B010
        return view


anyone, learner, teacher = Access("anyone"), Access("learner"), Access("teacher", kilobytes=1200)
other_systems = Access("anyone", kilobytes=1200, from_elsewhere=True)
teacher_uploads = Access("teacher", kilobytes=50 * KILOBYTE)
teacher_uploads_exam = Access("teacher", kilobytes=500 * KILOBYTE)
"""A zipped exam folder holds all its PDFs."""


def sign_in(user: User) -> None:
    sign_out()
    session["visit"] = accounts.begin_visit(db(), user)


def sign_out() -> None:
    if "visit" in session:
        accounts.end_visit(db(), session["visit"])
    session.clear()


def takes_guests() -> bool:
    """Whether practice needs no account."""
    return site().private and not accounts.is_shared(db())


def guest_cookie(app: Flask) -> str:
    """Name the cookie that a guest is known by. Unlike a sign-in, it outlasts the browser's session."""
    return f"{app.config['SESSION_COOKIE_NAME']}-guest"


def remember_guest(token: str) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(guest_cookie(current_app), token, _GUEST_DAYS * 86400, httponly=True, samesite="Lax")
        return response


def _guest(access: Access) -> User | None:
    """Find this browser's account, and renew its cookie. One is made when she first asks for a learner's page."""
    token = request.cookies.get(guest_cookie(current_app), "")
    guest = guests.holder_of(db(), token)
    if guest is None and access.audience == "learner":
        if limits.count(db(), "new guests") > A_MINUTE:
            abort(429, retry_after=60)
        guest, token = guests.new_guest(db())
        if guests.owner_has_practised(db()):
            flash(_NEW_BROWSER[language()], "warning")
    if guest and access.audience == "learner":
        remember_guest(token)
    return guest


def _visitor(access: Access) -> User | None:
    user = accounts.visitor(db(), session["visit"]) if "visit" in session else None
    if user is None and takes_guests():
        return _guest(access)
    return user


def wants_json() -> bool:
    return request.path.startswith(API) or request.is_json or request.accept_mimetypes.best == "application/json"


def admit() -> Response | None:
    if request.endpoint in (None, "static"):
        return None
    access: Access = getattr(current_app.view_functions[request.endpoint], "access")  # noqa: B009
    request.max_content_length = request.max_form_memory_size = access.kilobytes * KILOBYTE
    user = g.user = _visitor(access)
    if access.audience == "anyone":
        return None
    if user is None or (access.audience == "teacher" and user.role == "solo"):
        if wants_json():
            abort(401)
        return redirect(
            url_for("accounts.sign_in", next=request.full_path.rstrip("?") if request.method == "GET" else None)
        )
    if access.audience == "teacher" and user.role != "teacher":
        abort(403)
    # By person, since a class shares one address.
    if site().requests.count(user.id) > A_MINUTE:
        abort(429, retry_after=60)
    return None


def check_declared(app: Flask) -> None:
    if silent := [
        name for name, view in app.view_functions.items() if name != "static" and not hasattr(view, "access")
    ]:
        raise TypeError(f"these views do not say who may use them: {silent}")
