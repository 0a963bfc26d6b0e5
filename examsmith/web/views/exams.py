"""A student's exams: the list, the paper that she answers, and her marks."""

import time

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from examsmith.classroom import answering, limits, offers
from examsmith.classroom.exams import blueprint_in, paper_of, style_of
from examsmith.classroom.marking import result_of
from examsmith.exams.blueprint import sample_text
from examsmith.grading.machine import of_question
from examsmith.grading.queue import digest
from examsmith.practice.exercises import adopt
from examsmith.practice.sessions import Session
from examsmith.store.tables import StoredExam, StoredSeat
from examsmith.web import access
from examsmith.web.context import db, language, me
from examsmith.web.controls import control
from examsmith.web.previews import preview
from examsmith.web.rendering import page
from generator import wording
from generator.text import Text
from graders.reading import MAX_LENGTH

views = Blueprint("exams", __name__, url_prefix="/exams")

_MOCKS_A_MINUTE = 6
_CLOSED = Text("This exam is not open to you now.", "这场考试目前不对你开放。")
_TOO_LATE = Text("The exam is over, so this was not saved.", "考试已结束，这次修改没有保存。")


def _hers(seat_id: int) -> StoredSeat:
    seat = db().get(StoredSeat, seat_id)
    if seat is None or seat.user_id != me().id or not offers.is_offered(seat.exam, me(), [seat]):
        abort(404)
    return seat


def _started(seat_id: int) -> StoredSeat:
    seat = _hers(seat_id)
    return seat if seat.started else abort(404)


def _state(answers: dict[str, str]) -> str:
    return digest(sorted(answers.items()))


def _remember(seat: StoredSeat) -> None:
    """A mock exam counts as practice."""
    answers, problems = answering.answers_of(db(), seat), paper_of(db(), seat.exam_id, seat.paper).posed()
    for slot in blueprint_in(seat.exam.blueprint).slots():
        if written := of_question(slot.id, problems[slot.id], answers):
            work = Session(db(), me(), adopt(db(), problems[slot.id], slot.question.level or "medium"))
            for part, text in written.items():
                work.answer(part, text)


@views.get("")
@access.learner
def index() -> str:
    """An LMS's activity asks for `only` its own exam."""
    only = request.args.get("only", type=int)
    samples = {name: blueprint_in(sample_text(name)) for name in offers.SAMPLES if only is None}
    offered = [(exam, seats) for exam, seats in offers.offers(db(), me()) if only in (None, exam.id)]
    return page("exams", offered=offered, samples=samples, offers=offers, answering=answering)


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
        if limits.count(db(), f"mock {me().id}") > _MOCKS_A_MINUTE:
            abort(429, retry_after=60)
        attempt = (
            offers.next_attempt(exam, [one for one in offers.her_seats(db(), me()) if one.exam_id == exam.id]) or 0
        )
    seat = offers.begin(db(), exam, me(), attempt) or abort(403, _CLOSED)
    return redirect(url_for(".show", seat_id=seat.id), 303)


@views.get("/<int:seat_id>")
@access.learner
def show(seat_id: int) -> ResponseReturnValue:
    seat = _hers(seat_id)
    exam, is_over = seat.exam, answering.is_over(seat)
    result = result_of(db(), seat) if is_over and (exam.released or exam.is_practice) else None
    if not (seat.started or (result and result.questions)):
        return redirect(url_for(".index"))
    end, answers = answering.due(seat), answering.answers_of(db(), seat)
    return page(
        "marked" if result else "sitting",
        seat=seat,
        style=style_of(db(), exam, language()),
        problems=paper_of(db(), exam.id, result.paper if result else seat.paper).posed(),
        answers=answers,
        state=_state(answers),
        result=result,
        is_over=is_over,
        due=end,
        seconds_left=end and end - time.time(),
        wording=wording,
        control=control,
    )


@views.post("/<int:seat_id>/answers")
@access.learner
def save(seat_id: int) -> ResponseReturnValue:
    seat, sent = _started(seat_id), request.get_json()
    answers = sent.get("answers") if isinstance(sent, dict) else None
    parts = {".".join(part) for part in paper_of(db(), seat.exam_id, seat.paper).parts()}
    if not isinstance(answers, dict) or not all(name in parts and isinstance(answers[name], str) for name in answers):
        abort(400)
    if any(len(text) > MAX_LENGTH for text in answers.values()):
        abort(413)
    # She must not hand in answers that another tab has changed behind this one.
    stored = answering.answers_of(db(), seat)
    is_stale = sent.get("state") not in (None, _state(stored))
    hand_in = sent.get("hand_in") is True and not is_stale
    if answering.save(db(), seat, answers, hand_in):
        if hand_in and seat.exam.is_practice:
            _remember(seat)
    # Handing in twice is a double click, and no fault.
    elif any(stored.get(name, "") != text for name, text in answers.items()):
        abort(409, _TOO_LATE)
    end, state = answering.due(seat), _state(answering.answers_of(db(), seat))
    return {"seconds_left": end and end - time.time(), "state": state, "reload": is_stale or answering.is_over(seat)}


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
