"""One practice problem: its page, and what the page's script asks for."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from flask import Blueprint, abort, redirect, request, url_for
from markupsafe import Markup
from werkzeug import Response

from examsmith.practice import choosing, exercises
from examsmith.practice.catalogue import LEVELS
from examsmith.practice.exercises import Task
from examsmith.practice.sessions import Session, State
from examsmith.practice.withholding import Withheld
from examsmith.web import access
from examsmith.web.context import db, language, me, site
from examsmith.web.controls import Control, control
from examsmith.web.errors import refusal
from examsmith.web.pausing import refuse_in_a_sitting
from examsmith.web.previews import checked_lines, preview
from examsmith.web.rendering import page, passage, phrase
from generator import wording
from generator.errors import InputError
from generator.text import Language
from generator.wording import Passage
from graders.logic.line_check import clauses_part
from graders.verdict import shown

views = Blueprint("problem", __name__, url_prefix="/p/<slug>")

Reply = dict[str, Any]
Field = TypeVar("Field")


@dataclass(frozen=True)
class _Sheet:
    """What is the same for every student."""

    statement: Markup
    asks: dict[str, Markup]
    controls: dict[str, Control]


@lru_cache(maxsize=256)
def _sheet(task: Task, reader: Language) -> _Sheet:
    problem = task.problem
    asks = {part: phrase(ask) for part, ask in wording.asks(problem, reader).items()}
    controls = {part: control(problem, part, reader) for part in problem.marks}
    return _Sheet(passage(wording.statement(problem, reader)), asks, controls)


@lru_cache(maxsize=64)
def _solution(task: Task, reader: Language) -> str:
    problem = task.problem
    keys = [
        (_sheet(task, reader).asks[part], answer.has_key(), passage(Passage(answer.markdown(reader), {})))
        for part, answer in problem.answers.items()
    ]
    return page("solution", keys=keys, working=passage(wording.solution(problem, reader)))


@lru_cache(maxsize=1024)
def _hint(markdown: str, reader: Language) -> Markup:
    return phrase(markdown)


@views.app_errorhandler(Withheld)
def _withheld(error: Withheld) -> Response:
    return refusal(error.text[language()], 403)


def _task(slug: str) -> Task:
    refuse_in_a_sitting()
    try:
        return exercises.exercise(db(), slug)
    except Withheld:
        raise
    except InputError:
        abort(404)


def _work(slug: str) -> Session:
    return Session(db(), me(), _task(slug))


def _field(name: str, kind: type[Field], default: Field | None = None) -> Field:
    sent = request.get_json(silent=True)
    value = sent.get(name, default) if isinstance(sent, dict) else None
    if not isinstance(value, kind):
        abort(400)
    return value


def _typed(name: str, default: str | None = None) -> str:
    """JSON may hold half of a surrogate pair, which no text does."""
    return _field(name, str, default).encode(errors="replace").decode()


def _part(task: Task, name: str) -> str:
    if (part := _field(name, str)) not in task.problem.marks:
        abort(400)
    return part


def _reply(state: State) -> Reply:
    reader = language()
    reply = state.verdict.data(reader)
    for name, part in state.parts.items():
        hints = [_hint(hint[reader], reader) for hint in part.hints]
        reply["parts"][name].update(
            answer=part.answer, tries=part.tries, done=part.done, hints=hints, hints_left=part.hints_left
        )
    return reply | {"counted": shown(state.counted.score), "solved": state.solved, "revealed": state.revealed}


@views.get("")
@access.learner
def show(slug: str) -> str:
    work = _work(slug)
    task, state = work.task, work.state
    address = (site().url or request.url_root).rstrip("/")
    return page(
        "problem",
        task=task,
        level=LEVELS.get(task.level, task.level),
        sheet=_sheet(task, language()),
        state=_reply(state),
        solution=Markup(_solution(task, language())) if state.revealed else "",
        link=address + url_for(".show", slug=slug).removeprefix(request.script_root),
    )


@views.post("/answer")
@access.learner
def answer(slug: str) -> Reply:
    work = _work(slug)
    return _reply(work.answer(_part(work.task, "part"), _typed("text")))


@views.post("/hint")
@access.learner
def hint(slug: str) -> Reply:
    work = _work(slug)
    return _reply(work.hint(_part(work.task, "part"), _field("seen", int)))


@views.post("/solution")
@access.learner
def reveal(slug: str) -> Reply:
    work = _work(slug)
    return _reply(work.reveal()) | {"solution": _solution(work.task, language())}


@views.post("/preview")
@access.learner
def read(slug: str) -> Reply:
    task = _task(slug)
    return preview(task.problem, _part(task, "name"), _typed("text"), language())


@views.post("/lines")
@access.learner
def lines(slug: str) -> Reply:
    task = _task(slug)
    own = {clauses_part(task.problem) or "": _typed("clauses", "")}
    return checked_lines(task.problem, _part(task, "name"), _typed("text"), own, language())


@views.post("/another")
@access.learner
def another(slug: str) -> Response:
    _work(slug).skip()
    return redirect(url_for(".show", slug=exercises.another(db(), me(), slug)), 303)


@views.post("/next")
@access.learner
def next_for_me(slug: str) -> Response:
    _work(slug).skip()
    return redirect(url_for(".show", slug=choosing.next_exercise(db(), me())), 303)
