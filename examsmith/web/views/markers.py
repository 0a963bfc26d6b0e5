"""The teacher's pages on her markers: their accounts and questions, and the sample that is marked twice."""

from itertools import islice

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from examsmith.classroom import accounts, markers
from examsmith.pile import progress, second_marking
from examsmith.store.tables import User
from examsmith.web import access
from examsmith.web.context import db, me, t
from examsmith.web.marking_cards import Cards
from examsmith.web.marking_context import PREFIX, marking_page, pile_of, store_of
from examsmith.web.teacher_forms import on_bad_input_show, redirect_with_message, whole_number
from examsmith.web.views.marking_questions import question_titles
from generator.text import Text

views = Blueprint("markers", __name__, url_prefix=PREFIX)

_LARGEST_SAMPLE = 10_000
_DIFFERENCES_A_PAGE = 20


def _marker(user_id: int) -> User:
    user = db().get(User, user_id)
    return user if user and user.role == "marker" else abort(404)


@views.get("/markers")
@access.teacher
def index(exam_id: int, issued: tuple[User, str] | None = None) -> str:
    """Show the markers. A code that has just been `issued` is shown this once."""
    pile = pile_of(exam_id)
    shown = {"markers": markers.markers(db()), "assigned": progress.assignments(pile), "issued": issued}
    return marking_page("markers", exam_id, titles=question_titles(pile), **shown)


@views.post("/markers")
@access.teacher
@on_bad_input_show(index)
def add(exam_id: int) -> ResponseReturnValue:
    pile_of(exam_id)
    return index(exam_id, markers.add_marker(db(), request.form.get("login", "")))


@views.post("/markers/<int:user_id>")
@access.teacher
@on_bad_input_show(lambda exam_id, user_id: index(exam_id))
def change(exam_id: int, user_id: int) -> ResponseReturnValue:
    pile, marker = pile_of(exam_id), _marker(user_id)
    if "new-code" in request.form:
        return index(exam_id, accounts.issue_codes(db(), [marker])[0])
    if "remove" in request.form:
        markers.remove_marker(db(), marker)
        return redirect_with_message(t("The account is removed.", "账号已删除。"), ".index", exam_id=exam_id)
    progress.assign(pile, marker.login, request.form.getlist("question"))
    return redirect_with_message(t("Her questions are saved.", "分工已保存。"), ".index", exam_id=exam_id)


@views.get("/second-marking")
@access.teacher
def sample(exam_id: int) -> str:
    pile = pile_of(exam_id)
    found = list(islice(second_marking.differences(pile), _DIFFERENCES_A_PAGE + 1))
    return marking_page(
        "second_marking",
        exam_id,
        rows=[row for row in progress.progress_of(pile, me().login) if row.marked],
        titles=question_titles(pile),
        differences=found[:_DIFFERENCES_A_PAGE],
        has_more=len(found) > _DIFFERENCES_A_PAGE,
        key_of=Cards(store_of(exam_id), pile, is_second=False).key,
    )


@views.post("/second-marking")
@access.teacher
@on_bad_input_show(sample)
def draw(exam_id: int) -> ResponseReturnValue:
    size = whole_number("size", _LARGEST_SAMPLE, Text("The size of the sample", "抽取的份数"))
    drawn = second_marking.draw_sample(pile_of(exam_id), request.form.get("question", ""), size)
    message = t(f"Scripts added to the sample: {drawn}.", f"已抽取 {drawn} 份答卷。")
    return redirect_with_message(message, ".sample", exam_id=exam_id)


@views.post("/second-marking/<int:part_id>")
@access.teacher
@on_bad_input_show(lambda exam_id, part_id: sample(exam_id))
def settle(exam_id: int, part_id: int) -> ResponseReturnValue:
    ticket, take_second = request.form.get("ticket", ""), request.form.get("take") == "second"
    second_marking.settle_difference(pile_of(exam_id), part_id, ticket, take_second, me().login)
    return redirect_with_message(t("Settled.", "已裁定。"), ".sample", exam_id=exam_id)
