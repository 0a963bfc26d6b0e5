"""The sheet that a solver writes on. It makes one solver serve the key and follow-through."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar, cast

from generator.answers.answer import Answer
from generator.answers.numeric import ANY_VALUE, Numbers, Range
from generator.matrices import Rows, as_array, elementwise
from generator.real import Rational, Real, round_half_up

Value = TypeVar("Value", bound=Real | tuple[Real, ...] | Rows | Answer)


class Finished(Exception):
    """Stops a solver at the part that was wanted."""


@dataclass(frozen=True)
class Part:
    answer: Answer
    marks: Fraction
    optional: bool = False
    """Whether it is asked only where a problem's `parts` names it."""


@lru_cache(maxsize=64, typed=True)
def _exact(marks: Rational | float) -> Fraction:
    return Fraction(str(marks))


class Work:
    """Collects a solver's parts and steps.

    `own` holds the student's answers, which the solver goes on with in place of what it computed.
    With `rounded`, it goes on from the other parts as a student would: from their rounded values.
    """

    def __init__(
        self, decimals: int, own: Mapping[str, Answer] | None = None, until: str | None = None, rounded: bool = False
    ) -> None:
        self.decimals = decimals
        self.parts: dict[str, Part] = {}
        self.steps: dict[str, Any] = {}
        self._own = own or {}
        self._until = until
        self._rounded = rounded

    def part(
        self, name: str, value: Value, marks: Rational | float = 1, optional: bool = False, within: Range = ANY_VALUE
    ) -> Value:
        """Ask for a value, and return the one to go on with. A number outside `within` is wrong, however near."""
        answer = self._answer(value, within)
        self.parts[name] = Part(answer, _exact(marks), optional)
        if name == self._until:
            raise Finished
        if name in self._own:
            answer = self._own[name]
        elif self._rounded and isinstance(answer, Numbers):
            answer = replace(answer, cells=elementwise(self._round, answer.cells))
        else:
            return cast(Value, as_array(value)) if isinstance(value, tuple) else value
        if isinstance(value, Answer):
            return cast(Value, answer)
        cells = cast(Numbers, answer).cells
        if isinstance(value, Real):
            return cast(Value, cells[0][0])
        return cast(Value, as_array(cells[0] if isinstance(value[0], Real) else cells))

    def note(self, **facts: object) -> None:
        """Record facts for the worked solution."""
        self.steps.update(facts)

    def step(self, series: str, **facts: object) -> None:
        """Record one more step of a series for the worked solution."""
        self.steps.setdefault(series, []).append(facts)

    def _round(self, x: Real) -> Real:
        return Real(round_half_up(x.value, self.decimals), x.places, x.keep)

    def _answer(self, value: Real | tuple[Real, ...] | Rows | Answer, within: Range) -> Answer:
        if isinstance(value, Answer):
            return value
        if isinstance(value, Real):
            return Numbers(((value,),), self.decimals, within=within)
        return Numbers((value,) if isinstance(value[0], Real) else value, self.decimals, within=within)
