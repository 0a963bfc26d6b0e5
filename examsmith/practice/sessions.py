"""One student's work on one exercise. It is rebuilt from her steps, so any process can go on with it."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Any

from sqlalchemy import orm, select

from examsmith.practice.exercises import Task
from examsmith.practice.feedback import for_practice
from examsmith.practice.hints import hints_for
from examsmith.store.database import insert
from examsmith.store.tables import PracticeStep, User
from generator.errors import InputError, unknown
from generator.text import Text
from graders.marking import mark
from graders.reading.parsing import MAX_LENGTH
from graders.verdict import PartVerdict, Verdict

FIRST, HELPED, RETRY = TRIES = ("first", "helped", "retry")
"""The actions of answers that cost a try: the first with no hint, the first after a hint, and later ones."""
FREE = "free"
"""The action of an answer that is blank, cannot be judged, or comes after the solution."""
HINT, REVEAL, SKIP = "hint", "reveal", "skip"
MAX_STEPS = 400
_RACES = 20

_Values = dict[str, Any]


@dataclass(frozen=True)
class PartState:
    answer: str
    """Her latest, or empty."""
    verdict: PartVerdict
    """As `check` gives it (`blank` before she answers), but a `review` has feedback for her and not for a marker."""
    tries: int
    hints: tuple[Text, ...]
    """Those that she has asked for. Each is one line of Markdown with TeX math."""
    hints_left: bool
    done: bool
    """Whether it has full marks, or is answered and only a person could judge it."""


@dataclass(frozen=True)
class State:
    """Nothing in it holds the key. Show `wording.solution` only if `revealed`."""

    parts: Mapping[str, PartState]
    verdict: Verdict
    counted: Verdict
    """Of her answers before she saw the solution. These are her marks for the problem."""
    revealed: bool
    skipped: bool
    """Whether the last thing that she did was to skip it. She may still come back to it."""

    @property
    def solved(self) -> bool:
        return all(part.done for part in self.parts.values())

    @property
    def done(self) -> bool:
        return self.solved or self.revealed


@lru_cache(maxsize=512)
def _marked(task: Task, answers: tuple[tuple[str, str], ...]) -> Verdict:
    return for_practice(task.problem, dict(answers), mark(task.problem, dict(answers)))


class Session:
    """Each action is committed before it returns the new state. An unknown part raises InputError.

    Work that was done earlier, as in a mock exam, says `at` what time.
    """

    def __init__(self, db: orm.Session, user: User, task: Task, at: float | None = None) -> None:
        self.task, self._db, self._user, self._at = task, db, user.id, at
        self._steps = self._load()

    def _load(self) -> Sequence[tuple[str, str, str]]:
        hers = select(PracticeStep.action, PracticeStep.part, PracticeStep.answer).filter_by(
            user_id=self._user, slug=self.task.slug
        )
        return [(action, part, answer) for action, part, answer in self._db.execute(hers.order_by(PracticeStep.number))]

    def _count(self, actions: Sequence[str], part: str = "") -> int:
        return sum(action in actions and name == part for action, name, _ in self._steps)

    def _answers(self) -> dict[str, str]:
        return {part: answer for action, part, answer in self._steps if action in (*TRIES, FREE)}

    def _answers_before_the_solution(self) -> dict[str, str]:
        before = takewhile(lambda step: step[0] != REVEAL, self._steps)
        return {part: answer for action, part, answer in before if action in (*TRIES, FREE)}

    def _verdict(self, answers: Mapping[str, str]) -> Verdict:
        return _marked(self.task, tuple(sorted(answers.items())))

    def _weight(self, part: str) -> float:
        return float(self.task.problem.marks[part] / self.task.problem.total)

    @property
    def state(self) -> State:
        answers, parts = self._answers(), {}
        verdict = self._verdict(answers)
        for name, part in verdict.parts.items():
            asked = self._count([HINT], name)
            # Every part has a first hint, so none need be worked out until it is wanted.
            hints = hints_for(self.task, name) if asked else ()
            is_hers_to_judge = part.status == "review" and not self.task.problem.answers[name].has_key()
            done = part.status in ("correct", "carried") or is_hers_to_judge
            tries, left = self._count(TRIES, name), not asked or asked < len(hints)
            parts[name] = PartState(answers.get(name, ""), part, tries, hints[:asked], left, done)
        counted = self._verdict(self._answers_before_the_solution())
        skipped = bool(self._steps) and self._steps[-1][0] == SKIP
        return State(parts, verdict, counted, self._count([REVEAL]) > 0, skipped)

    def _take(self, step: Callable[[], _Values | None]) -> State:
        """`step` says what to store, if anything. It is asked again if another request stored a step first."""
        for _ in range(_RACES):
            if (values := step()) is None:
                return self.state
            place = {"user_id": self._user, "slug": self.task.slug, "number": len(self._steps)}
            new = (
                insert(self._db, PracticeStep)
                .values(**place, **values, at=self._at or time.time())
                .on_conflict_do_nothing()
            )
            stored = self._db.scalar(new.returning(PracticeStep.id))
            self._db.commit()
            if stored:
                self._steps = [*self._steps, (values["action"], values.get("part", ""), values.get("answer", ""))]
                return self.state
            self._steps = self._load()
        raise InputError("this problem is being worked in several places at once; try again")

    def _check(self, part: str) -> None:
        if part not in self.task.problem.marks:
            raise InputError(unknown("part", part, self.task.problem.marks))
        if len(self._steps) >= MAX_STEPS:
            raise InputError(f"a problem takes at most {MAX_STEPS} answers and hints; go on to another")

    def answer(self, part: str, text: str, unfinished: bool = False) -> State:
        """All parts are marked again. The same text twice running is one answer. An `unfinished` one costs no try."""
        self._check(part)
        # As the database will hold it. One character past the limit is enough to have it refused.
        text = text[: MAX_LENGTH + 1].replace("\0", "\ufffd").encode(errors="replace").decode()

        def step() -> _Values | None:
            answers = self._answers()
            if answers.get(part, "") == text:
                return None
            verdict = self._verdict(answers | {part: text}).parts[part]
            if unfinished or verdict.status in ("blank", "review") or self._count([REVEAL]):
                action = FREE
            else:
                action = RETRY if self._count(TRIES, part) else HELPED if self._count([HINT], part) else FIRST
            share = float((verdict.score or 0) / verdict.max)
            marked = {"status": verdict.status, "share": share, "mistake": verdict.mistake or ""}
            return {"action": action, "part": part, "answer": text, "weight": self._weight(part), **marked}

        return self._take(step)

    def hint(self, part: str, seen: int | None = None) -> State:
        """One more, if there is one. Pass the number that her page shows as `seen`, so a double click gives one."""
        self._check(part)
        seen = self._count([HINT], part) if seen is None else seen
        wanted = min(seen + 1, len(hints_for(self.task, part)))
        return self._take(lambda: {"action": HINT, "part": part} if self._count([HINT], part) < wanted else None)

    def reveal(self) -> State:
        """She asks for the solution. Later answers are marked, but count for nothing."""

        def step() -> _Values | None:
            state, keys = self.state, self.task.problem.answers
            untried = [name for name, part in state.parts.items() if not part.tries and part.verdict.status == "blank"]
            given_up = sum(self._weight(name) for name in untried if keys[name].has_key())
            return None if state.revealed else {"action": REVEAL, "weight": given_up}

        return self._take(step)

    def skip(self) -> State:
        return self._take(lambda: None if self.state.skipped or self.state.done else {"action": SKIP})
