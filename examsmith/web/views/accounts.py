"""Signing in and out, and choosing a language."""

import re

from flask import Blueprint, abort, current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from examsmith.classroom import accounts, guests, limits
from examsmith.tables.reading import tidy
from examsmith.web import access
from examsmith.web.context import db, site, t
from examsmith.web.rendering import page
from generator.text import Text

views = Blueprint("accounts", __name__)

FAILURES_A_MINUTE = 10
"""Failed sign-ins for one id."""
_FAILURES_FROM_AN_ADDRESS = 100 * FAILURES_A_MINUTE
"""A whole class may share one address."""
_LONGEST_LOGIN = 200
_YEAR = 365 * 24 * 3600
# Such as /exams/3, but not //example.com or /\example.com, which a browser takes for another site.
_OWN_PATH = re.compile(r"/(?![/\\])[^\x00-\x20\\]*")
_WRONG_KEY = Text(
    "This is not the link that the server showed when it started. Copy the whole of it.",
    "这不是服务器启动时显示的链接，请完整复制。",
)


def _next_page(default_path: str) -> str:
    """Return the address that the request's `next` names, if that is a page of ours, and else the default."""
    path = request.values.get("next", "")
    return request.script_root + (path if _OWN_PATH.fullmatch(path) else default_path)


@views.route("/sign-in", methods=["GET", "POST"])
@access.anyone
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return page("sign_in", login="", failed=False)
    login = tidy(request.form.get("login", "")[:_LONGEST_LOGIN])
    allowed_failures = {
        f"sign-in {request.remote_addr}": _FAILURES_FROM_AN_ADDRESS,
        f"sign-in as {login.casefold()}": FAILURES_A_MINUTE,
    }
    if any(limits.count_so_far(db(), counter) >= failures for counter, failures in allowed_failures.items()):
        abort(429, retry_after=60)
    if user := accounts.identify(db(), login, request.form.get("secret", "").strip()):
        access.sign_in(user)
        return redirect(_next_page("/teacher/" if user.role == "teacher" and not site().folder else "/"), 303)
    for counter in allowed_failures:
        limits.count(db(), counter)
    return page("sign_in", login=login, failed=True), 401


@views.get("/mine/<key>")
@access.anyone
def claim_browser(key: str) -> ResponseReturnValue:
    """Make this browser that of the computer's owner, and keep the practice that was done in it as a guest."""
    if access.takes_guests():
        if not guests.is_owner_key(db(), key):
            abort(404, _WRONG_KEY)
        guests.hand_to_owner(db(), request.cookies.get(access.guest_cookie(current_app), ""))
        access.remember_guest(key)
        flash(t("This browser now shares this computer's progress.", "此浏览器已改用本机的练习进度。"), "done")
    return redirect(request.script_root + "/")


@views.post("/sign-out")
@access.anyone
def sign_out() -> ResponseReturnValue:
    access.sign_out()
    return redirect(url_for(".sign_in"), 303)


@views.get("/language/<any(en, zh):code>")
@access.anyone
def choose_language(code: str) -> ResponseReturnValue:
    response = redirect(_next_page("/"))
    response.set_cookie("language", code, max_age=_YEAR, samesite="Lax")
    return response
