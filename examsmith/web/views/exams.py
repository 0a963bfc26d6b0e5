"""A student's exams: the list, the paper that she answers, and her marks."""

import hmac
import re
import time
from dataclasses import asdict
from functools import cache
from hashlib import sha512

from flask import Blueprint, abort, current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from pydantic import BaseModel, Field, ValidationError

from examsmith.classroom import answering, limits, offers, releasing
from examsmith.classroom.edits import Edit, Outcome, take_edits
from examsmith.classroom.exams import blueprint_in, paper_of, style_of
from examsmith.classroom.marking import result_of
from examsmith.classroom.merging_edits import Merger
from examsmith.exams.blueprint import sample_text
from examsmith.exams.exam import Problems
from examsmith.grading.results import STATUS_NAMES
from examsmith.practice.withholding import Withholding
from examsmith.store.tables import Json, StoredExam, StoredSeat
from examsmith.web import access
from examsmith.web.context import db, language, me
from examsmith.web.pausing import refuse_in_a_sitting
from examsmith.web.previews import preview
from examsmith.web.rendering import page
from examsmith.web.result_pages import marked_mock
from examsmith.web.typesetting import typeset
from generator import wording
from generator.folders import TEMPLATES
from generator.items import Item
from generator.text import Text
from graders.reading.parsing import MAX_LENGTH

views = Blueprint("exams", __name__, url_prefix="/exams")

_MOCKS_A_MINUTE = 6
_CLOSED = Text("This exam is not open to you now.", "这场考试目前不对你开放。")
_NO_MARKS = Text("You have no marks for this exam: {status}.", "你在这场考试中没有成绩：{status}。")
_TOO_LATE = Text("The exam is over, so this was not saved.", "考试已结束，这次修改没有保存。")


class _Sent(BaseModel, strict=True):
    """What a page sends. With nothing in it, it only asks how things stand."""

    edits: list[Edit] = Field(default=[], max_length=200)
    answers: dict[str, str] = {}
    """Whole answers, from a client that keeps no copy. They take the place of what is saved."""
    hand_in: bool = False
    arrived: bool = False
    """Whether the paper has just appeared on her screen."""


def _hers(seat_id: int) -> StoredSeat:
    seat = db().get(StoredSeat, seat_id)
    if seat is None or seat.user_id != me().id:
        abort(404)
    return seat


def _started(seat_id: int) -> StoredSeat:
    seat = _hers(seat_id)
    return seat if seat.started else abort(404)


def _standing(seat: StoredSeat) -> Json:
    """Return what a page needs to know of her sitting: her answers, her time, and whether marks await her."""
    end, state = answering.due(seat), answering.state_of(seat)
    is_visible = offers.is_offered(seat.exam, me(), [seat])
    return {
        # Until the paper has arrived, nothing is saved.
        "answers": {} if seat.delivery else answering.answers_of(db(), seat),
        "state": state,
        "due": end,
        "seconds_left": None if end is None else end - time.time(),
        "has_marks": state != "open" and is_visible and releasing.shows_results(db(), seat.exam),
    }


def _saving(seat: StoredSeat) -> Json:
    """Return the settings of static/saving.js. Only she is told the key to the copy that her browser keeps."""
    whose = f"local copy {seat.id} {seat.exam.created}"
    secret = hmac.new(current_app.config["SECRET_KEY"].encode(), whose.encode(), sha512).hexdigest()
    return {
        "page": url_for(".show", seat_id=seat.id),
        "url": url_for(".save", seat_id=seat.id),
        "token_url": url_for(".token", seat_id=seat.id),
        "name": secret[:16],
        "key": secret[-64:],
        "longest": MAX_LENGTH,
    }


@cache
def _imported_by(script: str) -> list[str]:
    """Return the script's name, and those of all the scripts that it needs."""
    source = (TEMPLATES / "web" / "static" / script).read_text(encoding="utf-8")
    names = re.findall(r'(?m)^import .*"\./(.+)";', source)
    return sorted({script, *(needed for name in names for needed in _imported_by(name))})


@views.get("")
@access.learner
def index() -> str:
    """An LMS's activity asks for `only` its own exam."""
    only = request.args.get("only", type=int)
    samples = {name: blueprint_in(sample_text(name)) for name in offers.SAMPLES if only is None}
    offered = [(exam, seats) for exam, seats in offers.offered_exams(db(), me()) if only in (None, exam.id)]
    return page(
        "exams",
        offered=offered,
        samples=samples,
        offers=offers,
        sitting_scripts=_imported_by("sitting.js"),
        answering=answering,
        saving_of=_saving,
        shows_results=cache(lambda exam: releasing.shows_results(db(), exam)),
    )


@views.post("/begin")
@access.learner
def begin() -> ResponseReturnValue:
    attempt, sample = request.form.get("attempt", 0, int), request.form.get("sample")
    if sample in offers.SAMPLES:
        exam: StoredExam | None = offers.sample_exam(db(), sample)
    else:
        exam = db().get(StoredExam, min(abs(request.form.get("exam", 0, int)), 10**9))
    if exam is None:
        abort(404)
    if exam.is_practice:
        refuse_in_a_sitting()
        if limits.count(db(), f"mock {me().id}") > _MOCKS_A_MINUTE:
            abort(429, retry_after=60)
        attempt = (
            offers.next_attempt(exam, [one for one in offers.seats_of_user(db(), me()) if one.exam_id == exam.id]) or 0
        )
    seat = offers.begin(db(), exam, me(), attempt) or abort(403, _CLOSED)
    # When a class starts together, a second request would wait behind everyone else's first.
    if "at_once" in request.form:
        return _paper(seat)
    return redirect(url_for(".show", seat_id=seat.id), 303)


def _asked_elsewhere(exam: StoredExam, problems: Problems) -> set[str]:
    """Return her bank questions that another exam, which is open now, could ask."""
    withholding = Withholding(db(), exams=[other for other in answering.open_exams(db()) if other is not exam])
    return {name for name, one in problems.items() if isinstance(one.given, Item) and withholding.may_ask(one.given)}


def _marked(seat: StoredSeat) -> str | None:
    """Return the page of her marks, if she may see it. She can never write in this paper again."""
    exam = seat.exam
    if not (answering.is_over(seat) and releasing.shows_results(db(), exam)):
        return None
    refuse_in_a_sitting()
    result, withheld = result_of(db(), seat), releasing.withheld_questions(db(), exam)
    if not result.questions:
        flash(_NO_MARKS.format(status=STATUS_NAMES[result.status])[language()], "warning")
        return None
    if not releasing.seal(db(), seat, withheld):
        return None
    if exam.is_practice:
        return marked_mock(seat, result, _saving(seat), _standing(seat))
    problems = paper_of(db(), exam.id, result.paper).posed()
    return page(
        "marked",
        seat=seat,
        style=style_of(db(), exam, language()),
        problems=problems,
        result=result,
        withheld=withheld | _asked_elsewhere(exam, problems),
        wording=wording,
        saving=_saving(seat),
        standing=_standing(seat),
    )


@views.get("/<int:seat_id>")
@access.learner
def show(seat_id: int) -> ResponseReturnValue:
    seat = _hers(seat_id)
    if not offers.is_offered(seat.exam, me(), [seat]):
        abort(404)
    # Her browser says when it holds text that more time could still save.
    if "unsaved" not in request.args and (marked := _marked(seat)):
        return marked
    if not seat.started:
        return redirect(url_for(".index"))
    return _paper(seat)


def _paper(seat: StoredSeat) -> str:
    questions = typeset(db(), seat.exam, paper_of(db(), seat.exam_id, seat.paper), language())
    answering.paper_sent(db(), seat)
    return page(
        "sitting",
        seat=seat,
        blueprint=blueprint_in(seat.exam.blueprint),
        questions=questions,
        saving=_saving(seat),
        standing=_standing(seat) | {"has_marks": False},
    )


def _take(seat: StoredSeat, sent: _Sent) -> list[Outcome]:
    questions = typeset(db(), seat.exam, paper_of(db(), seat.exam_id, seat.paper), language()).values()
    controls = {part["name"]: part["control"] for question in questions for part in question["parts"]}
    mergers = {name: Merger(control["widget"], control["settings"]) for name, control in controls.items()}
    if not mergers.keys() >= {*sent.answers, *(edit.part for edit in sent.edits)}:
        abort(400)
    if sent.answers:
        _take_whole(seat, sent.answers)
    return take_edits(db(), seat, sent.edits, mergers, sent.hand_in)


def _take_whole(seat: StoredSeat, answers: dict[str, str]) -> None:
    saved = answering.answers_of(db(), seat)
    changed = {part: text for part, text in answers.items() if text != saved.get(part, "")}
    fitting = {part: text for part, text in changed.items() if len(text) <= MAX_LENGTH}
    if fitting and not answering.save(db(), seat, fitting):
        abort(409, _TOO_LATE)
    if fitting != changed:
        abort(413)


@views.post("/<int:seat_id>/answers")
@access.learner
def save(seat_id: int) -> ResponseReturnValue:
    seat = _started(seat_id)
    try:
        sent = _Sent.model_validate(request.get_json())
    except ValidationError:
        abort(400)
    if sent.arrived:
        answering.paper_arrived(db(), seat)
    outcomes = _take(seat, sent) if sent.edits or sent.answers or sent.hand_in else []
    return _standing(seat) | {"outcomes": [asdict(outcome) for outcome in outcomes]}


@views.get("/<int:seat_id>/token")
@access.learner
def token(seat_id: int) -> ResponseReturnValue:
    """Give an open page its new CSRF token, once she has signed in again elsewhere."""
    _started(seat_id)
    return {"token": generate_csrf()}


@views.post("/<int:seat_id>/preview")
@access.learner
def read_as(seat_id: int) -> ResponseReturnValue:
    seat, sent = _started(seat_id), request.get_json()
    name, text = (sent.get(field) if isinstance(sent, dict) else None for field in ("name", "text"))
    paper = paper_of(db(), seat.exam_id, seat.paper)
    if not isinstance(text, str) or name not in [".".join(part) for part in paper.parts()]:
        abort(400)
    question, _, part = str(name).partition(".")
    return preview(paper.pose(question), part, text, language())
