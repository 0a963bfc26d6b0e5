"""Who gets in. Every view says so, and one that does not is refused when the app is made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from flask import Flask, abort, current_app, g, redirect, request, session, url_for
from werkzeug import Response

from examsmith.classroom import accounts, limits
from examsmith.store.tables import User
from examsmith.web.context import db, site

Audience = Literal["anyone", "learner", "teacher"]
View = TypeVar("View", bound=Callable[..., object])

API = "/api/v1"
KILOBYTE = 1024
A_MINUTE = 240
"""The requests that one person may make; typing sends some of them."""


@dataclass(frozen=True)
class Access:
    audience: Audience
    """A learner is whoever is signed in, or alone on her laptop."""
    kilobytes: int = 256
    from_elsewhere: bool = False
    """Whether other systems post to it. It then has no CSRF check, and must take no cookie as proof of anything."""

    def __call__(self, view: View) -> View:
        setattr(view, "access", self)  # noqa: B010
        return view


anyone, learner, teacher = Access("anyone"), Access("learner"), Access("teacher", kilobytes=1200)
other_systems = Access("anyone", kilobytes=1200, from_elsewhere=True)
teacher_uploads = Access("teacher", kilobytes=50 * KILOBYTE)


def sign_in(user: User) -> None:
    sign_out()
    session["visit"] = accounts.begin_visit(db(), user)


def sign_out() -> None:
    if "visit" in session:
        accounts.end_visit(db(), session["visit"])
    session.clear()


def _visitor() -> User | None:
    user = accounts.visitor(db(), session["visit"]) if "visit" in session else None
    return accounts.solo_user(db()) if not user and site().private and not accounts.is_shared(db()) else user


def wants_json() -> bool:
    return request.path.startswith(API) or request.is_json or request.accept_mimetypes.best == "application/json"


def admit() -> Response | None:
    if request.endpoint in (None, "static"):
        return None
    access: Access = getattr(current_app.view_functions[request.endpoint], "access")  # noqa: B009
    request.max_content_length = request.max_form_memory_size = access.kilobytes * KILOBYTE
    user = g.user = _visitor()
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
    if limits.count(db(), f"user {user.id}") > A_MINUTE:
        abort(429, retry_after=60)
    return None


def check_declared(app: Flask) -> None:
    if silent := [
        name for name, view in app.view_functions.items() if name != "static" and not hasattr(view, "access")
    ]:
        raise TypeError(f"these views do not say who may use them: {silent}")
