"""Runs a solver on the student's own earlier answers, to see what they lead to."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from generator.answers.answer import Answer
from generator.answers.numeric import Numbers
from generator.errors import NotApplicable
from generator.fields import Model, arrays_in, map_numbers
from generator.kind import Solver, attempt, in_effect, run
from generator.matrices import elementwise, shape
from generator.problem import Problem
from generator.real import Real
from graders.judgement import Expected, Judgement

Own = dict[str, Answer]
# With fewer places than this, rounding every step gives values that no teacher would accept.
_FEWEST_BY_HAND = 2


def _comparable(answer: Answer, key: Answer) -> bool:
    if isinstance(key, Numbers):
        return isinstance(answer, Numbers) and shape(answer.cells) == shape(key.cells)
    return type(answer) is type(key)


def _tried(solve: Solver, given: Model, **how: Any) -> Own:
    """A plug-in's solver may fail in any way on one student's values, and the class must still be marked."""
    with suppress(Exception):
        return attempt(solve, given, **how)
    return {}


def _distinct(*tracks: Own) -> list[Own]:
    return [own for index, own in enumerate(tracks) if own not in tracks[:index]]


class Trail:
    """The answers that a student has given so far."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._written: Own = {}
        self._mended: Own = {}
        self._unaided = {problem.kind.solve: {name: part.answer for name, part in problem.work.parts.items()}}
        self._tracks: dict[str, list[Own]] = {}
        self._mistaken: dict[tuple[Solver, str], list[Answer]] = {}

    def __contains__(self, part: str) -> bool:
        return part in self._written

    def add(self, part: str, judgement: Judgement) -> None:
        if judgement.as_written:
            self._written[part] = judgement.as_written
            self._mended[part] = judgement.mended or judgement.as_written
            self._tracks, self._mistaken = {}, {}

    def _rounding(self, x: Real) -> Real:
        return Real(x.value, x.places, self._problem.work.decimals)

    @cached_property
    def _given_by_hand(self) -> Model:
        return map_numbers(self._rounding, self._problem.given)

    def _by_hand(self, solve: Solver, part: str) -> list[Answer | None]:
        if self._problem.work.decimals < _FEWEST_BY_HAND:
            return []
        own = {
            name: replace(answer, cells=elementwise(self._rounding, answer.cells))
            for name, answer in self._written.items()
            if isinstance(answer, Numbers)
        }
        return [
            _tried(solve, self._problem.given, own=self._written, until=part, rounded=True).get(part),
            _tried(solve, self._given_by_hand, own=own, until=part).get(part),
        ]

    def unaided(self, solve: Solver) -> Own:
        """What a solver gives by itself. One run serves every part."""
        if solve not in self._unaided:
            same = in_effect(solve, self._problem.given)
            self._unaided[solve] = _tried(solve, self._problem.given) if same is solve else self.unaided(same)
        return self._unaided[solve]

    def _outcome(self, solve: Solver, part: str, own: Own) -> Answer | None:
        # With one part to work on from, a whole run costs little more, and the other parts can use it.
        if not own and (solve in self._unaided or self._has_one_stage):
            return self.unaided(solve).get(part)
        return _tried(solve, self._problem.given, own=own, until=part).get(part)

    @cached_property
    def _has_one_stage(self) -> bool:
        return sum(part.answer.follows for part in self._problem.work.parts.values()) == 1

    def _outcomes(self, solve: Solver, part: str, tracks: list[Own]) -> list[Answer]:
        return [answer for own in tracks if (answer := self._outcome(solve, part, own)) is not None]

    def expected(self, part: str) -> Expected[Answer]:
        """What is right for this part."""
        key, solve = self._problem.answers[part], self._problem.kind.solve
        followed = self._outcomes(solve, part, _distinct(self._mended, self._written) if self._written else [])
        by_hand = self._by_hand(solve, part) if isinstance(key, Numbers) else []
        return Expected(
            key,
            tuple(answer for answer in followed if _comparable(answer, key)),
            tuple(answer for answer in by_hand if answer and _comparable(answer, key)),
            tuple(arrays_in(self._problem.given)),
        )

    def breaks_the_solver(self, part: str) -> bool:
        """Whether the solver fails on her values before it gets to this part, without saying that nothing follows."""
        try:
            with suppress(NotApplicable, ZeroDivisionError):
                run(self._problem.kind.solve, self._problem.given, own=self._written, until=part)
        except Exception:
            return True
        return False

    def rests_on(self, part: str, earlier: Collection[str]) -> bool:
        """Whether her answers to those parts change what is right for this one."""
        own = {name: answer for name, answer in self._written.items() if name in earlier}
        outcome = self._outcome(self._problem.kind.solve, part, own) if own else None
        return outcome is not None and outcome != self._problem.answers[part]

    def mistaken(self, solve: Solver, part: str) -> list[Answer]:
        """What a wrong solver gives: from her own values, with its own or the right ones where she wrote none."""
        if not self._problem.answers[part].follows:
            return [answer for name, answer in self.unaided(solve).items() if name == part]
        if part not in self._tracks:
            before = takewhile(lambda item: item[0] != part, self._problem.work.parts.items())
            right = {name: asked.answer for name, asked in before if asked.answer.follows}
            self._tracks[part] = _distinct(self._mended, self._written, right | self._mended)
        solve = in_effect(solve, self._problem.given)
        if (solve, part) not in self._mistaken:
            self._mistaken[solve, part] = self._outcomes(solve, part, self._tracks[part])
        return self._mistaken[solve, part]
