"""Decides who may use each view, and knows who is asking.

Every view is decorated with an `Access`, such as `@access.teacher`, and `admit` enforces it before each request. An
app with a view that has none does not start.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from flask import Flask, abort, after_this_request, current_app, flash, g, redirect, request, session, url_for
from werkzeug import Response

from examsmith.classroom import accounts, guests, limits, markers
from examsmith.practice.exams_ahead import is_sitting_an_exam
from examsmith.store.tables import User
from examsmith.web.context import db, language, me, site
from generator.text import Text

Audience = Literal["anyone", "learner", "marker", "teacher"]
View = TypeVar("View", bound=Callable[..., object])

API = "/api/v1"
MARKERS_HOME = "/marking/"
KILOBYTE = 1024
REQUESTS_A_MINUTE = 240
"""For one person. Typing sends some of them."""
MARKING_REQUESTS_A_MINUTE = 6000
"""For one person, apart from her other requests. Every picture of a box or a part is one of them."""
# Browsers keep no cookie for more than 400 days.
_GUEST_COOKIE_SECONDS = 400 * 24 * 3600
_ROLES_ADMITTED = {
    "learner": ("teacher", "student", "solo", "lms"),
    "marker": ("teacher", "marker"),
    "teacher": ("teacher",),
}
_SITTING_AN_EXAM = Text(
    "You are sitting an exam, so practice and solutions wait until you have handed in. Your paper is under “Exams”.",
    "你正在考试，交卷后才能练习或查看解答。试卷在“考试”页面。",
)
_NEW_BROWSER = Text(
    "This browser is new here. If this is your computer, open the link that “examsmith serve” showed when it started, "
    "and your progress will be back.",
    "这是此浏览器第一次访问。如果这是你的电脑，请打开 examsmith serve 启动时显示的链接，即可找回你的练习进度。",
)


@dataclass(frozen=True)
class Access:
    """A decorator that says who may use a view, and how large a request it takes."""

    audience: Audience
    """A learner is whoever is signed in, except a marker, or a guest of a server that has no class.

    What is open to markers is open to the teacher too. Such a view must ask `may_mark` before it shows a question.
    """
    kilobytes: int = 256
    from_elsewhere: bool = False
    """Whether other systems post to it. It then has no CSRF check, and must take no cookie as proof of anything."""

    def __call__(self, view: View) -> View:
        setattr(view, "access", self)  # noqa: B010
        return view


anyone = Access("anyone")
learner = Access("learner")
teacher = Access("teacher", kilobytes=1200)
marker = Access("marker")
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
    """Tell whether practice needs no account, as on a server that has no class and that only this machine can reach."""
    return site().private and not site().folder and not accounts.is_shared(db())


def guest_cookie(app: Flask) -> str:
    """Name the cookie that a guest is known by. Unlike a sign-in, it outlasts the browser's session."""
    return f"{app.config['SESSION_COOKIE_NAME']}-guest"


def remember_guest(token: str) -> None:
    """Have the response set the cookie by which this browser is known as a guest."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(guest_cookie(current_app), token, _GUEST_COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response


def _guest(access: Access) -> User | None:
    """Return this browser's guest account. A learner's page makes one if there is none, and renews its cookie."""
    token = request.cookies.get(guest_cookie(current_app), "")
    guest = guests.holder_of(db(), token)
    if access.audience != "learner":
        return guest
    if guest is None:
        if limits.count(db(), "new guests") > REQUESTS_A_MINUTE:
            abort(429, retry_after=60)
        guest, token = guests.new_guest(db())
        if guests.owner_has_practised(db()):
            flash(_NEW_BROWSER[language()], "warning")
    remember_guest(token)
    return guest


def wants_json() -> bool:
    """Tell whether the request comes from a program or a page's script, which cannot use a page as its answer."""
    return request.path.startswith(API) or request.is_json or request.accept_mimetypes.best == "application/json"


def admit() -> Response | None:
    """Find out who is asking, and stop the request unless the view's `Access` lets them in."""
    if request.endpoint in (None, "static"):
        return None
    access: Access = getattr(current_app.view_functions[request.endpoint], "access")  # noqa: B009
    request.max_content_length = request.max_form_memory_size = access.kilobytes * KILOBYTE
    user = accounts.visitor(db(), session["visit"]) if "visit" in session else None
    if user is None and takes_guests():
        user = _guest(access)
    g.user = user
    if access.audience == "anyone":
        return None
    if user is None or (access.audience != "learner" and user.role == "solo"):
        if wants_json():
            abort(401)
        come_back_to = request.full_path.rstrip("?") if request.method == "GET" else None
        return redirect(url_for("accounts.sign_in", next=come_back_to))
    if user.role == "marker" and request.endpoint == "home.index":
        return redirect(request.script_root + MARKERS_HOME)
    if user.role not in _ROLES_ADMITTED[access.audience]:
        abort(403)
    is_marking = request.path.startswith(MARKERS_HOME)
    # By person, since a class shares one address.
    if site().requests.count((user.id, is_marking)) > (MARKING_REQUESTS_A_MINUTE if is_marking else REQUESTS_A_MINUTE):
        abort(429, retry_after=60)
    if access.audience == "marker" and "exam_id" in (request.view_args or {}) and my_questions() == set():
        abort(403)
    return None


def my_questions() -> set[str] | None:
    """Return the questions that the user may mark in the exam of this address, or None if she may mark all."""
    if me().role == "teacher":
        return None
    if "my_questions" not in g:
        g.my_questions = markers.questions_of(db(), (request.view_args or {})["exam_id"], me())
    return set(g.my_questions)


def may_mark(question: str) -> bool:
    mine = my_questions()
    return mine is None or question in mine


def refuse_unless_mine(question: str) -> None:
    """Stop the request unless the user may mark this question."""
    if not may_mark(question):
        abort(403)


def refuse_during_an_exam() -> None:
    """Stop the request if the user is sitting an exam: a worked solution of the same kind would be an open book."""
    if is_sitting_an_exam(db(), me()):
        abort(403, _SITTING_AN_EXAM)


def check_declared(app: Flask) -> None:
    """Raise TypeError if any view has no `Access`."""
    undeclared = [name for name, view in app.view_functions.items() if name != "static" and not hasattr(view, "access")]
    if undeclared:
        raise TypeError(f"these views do not say who may use them: {undeclared}")
