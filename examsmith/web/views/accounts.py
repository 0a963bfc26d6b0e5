"""Signing in and out, and choosing a language."""

import re

from flask import Blueprint, abort, current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from examsmith.classroom import accounts, guests, limits
from examsmith.tables.reading import tidy
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.rendering import page
from generator.text import Text

views = Blueprint("accounts", __name__)

FAILURES_A_MINUTE = 10
"""For one id. A class shares one address, which may fail a hundred times as often."""
_WRONG_KEY = Text(
    "This is not the link that the server showed when it started. Copy the whole of it.",
    "这不是服务器启动时显示的链接，请完整复制。",
)


def _onward(default: str) -> str:
    """Only to a page of ours."""
    path = request.values.get("next", "")
    return request.script_root + path if re.fullmatch(r"/(?![/\\])[^\x00-\x20\\]*", path) else default


@views.route("/sign-in", methods=["GET", "POST"])
@access.anyone
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return page("sign_in", login="", failed=False)
    login = tidy(request.form.get("login", "")[:200])
    most = {
        f"sign-in {request.remote_addr}": 100 * FAILURES_A_MINUTE,
        f"sign-in as {login.casefold()}": FAILURES_A_MINUTE,
    }
    if any(limits.count_so_far(db(), name) >= failures for name, failures in most.items()):
        abort(429, retry_after=60)
    if user := accounts.identify(db(), login, request.form.get("secret", "").strip()):
        access.sign_in(user)
        return redirect(_onward(request.script_root + ("/teacher/" if user.role == "teacher" else "/")), 303)
    for name in most:
        limits.count(db(), name)
    return page("sign_in", login=login, failed=True), 401


@views.get("/mine/<key>")
@access.anyone
def claim_browser(key: str) -> ResponseReturnValue:
    """Make this browser the owner's, and keep what she has done in it as a guest."""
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
    response = redirect(_onward(request.script_root + "/"))
    response.set_cookie("language", code, max_age=365 * 86400, samesite="Lax")
    return response
