"""A problem: its kind, its data, and the parts that are asked with their marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Self

from generator.answers.answer import Answer
from generator.errors import InputError, brief, unknown
from generator.fields import Model, read_number, write_number
from generator.kind import Kind, names_for_part, run
from generator.real import Real
from generator.text import Language
from generator.work import Work

MAX_MARKS = 1000
Marks = dict[str, Fraction]


@dataclass(frozen=True)
class Problem:
    """One problem, solved. `work` holds every part that the solver can ask, and `marks` those that are asked."""

    kind: Kind
    given: Model
    work: Work
    marks: Marks

    @classmethod
    def pose(cls, kind: Kind, given: Model) -> Self:
        """Solve the problem, and ask its usual parts for their usual marks."""
        work = run(kind.solve, given)
        return cls(kind, given, work, {name: part.marks for name, part in work.parts.items() if not part.optional})

    def asking(self, parts: object = None, total: Fraction | None = None) -> Self:
        """Return the problem with only these parts (a list, or their marks by name), worth `total` together."""
        marks = self.marks if parts is None else self._marks_of(parts)
        if total is not None and total != sum(marks.values()):
            if isinstance(parts, Mapping):
                raise InputError(f"the parts add up to {float(sum(marks.values())):g}, not {float(total):g}", "marks")
            marks = dict(zip(marks, share_out_marks(total, tuple(marks.values())), strict=True))
        return type(self)(self.kind, self.given, self.work, marks)

    def _marks_of(self, parts: object) -> Marks:
        """Check the parts that a teacher has named, and return their marks in the solver's order."""
        if isinstance(parts, str) or not isinstance(parts, Mapping | Sequence) or not parts:
            raise InputError("should name at least one part, as [PART, ...] or {PART: MARKS}", "parts")
        for name in parts:
            if not isinstance(name, str) or name not in self.work.parts:
                raise InputError(unknown("part", name, self.work.parts), "parts")
        chosen = {name: part.marks for name, part in self.work.parts.items() if name in parts}
        if not isinstance(parts, Mapping):
            return chosen
        for name, marks in parts.items():
            try:
                chosen[name] = read_marks(marks)
            except InputError as error:
                raise error.under("parts", name) from None
        return chosen

    @cached_property
    def answers(self) -> dict[str, Answer]:
        """The key of each part that is asked, with the names that students may call it by."""
        parts = self.work.parts
        return {
            name: replace(parts[name].answer, called=names_for_part(self.kind, name, tuple(parts)))
            for name in self.marks
        }

    @property
    def total(self) -> Fraction:
        return sum(self.marks.values(), Fraction(0))

    def key(self, language: Language) -> dict[str, str]:
        """Return text that earns full marks for each part, except those that only a person can mark."""
        return {name: answer.key(language) for name, answer in self.answers.items() if answer.has_key()}

    def data(self) -> dict[str, Any]:
        """Return the problem as it is stored, in the form that `read_problem` takes back."""
        parts = {name: write_number(Real(marks)) for name, marks in self.marks.items()}
        return {"kind": self.kind.name, "given": self.given.data(), "parts": parts}


def read_marks(value: object) -> Fraction:
    """Return the marks that a teacher typed for a question or a part, if they are in range."""
    marks = read_number(value).value
    if not 0 < marks <= MAX_MARKS:
        raise InputError(f"marks should be above 0 and at most {MAX_MARKS}, but are {brief(value)}")
    return Fraction(marks)


@lru_cache(maxsize=1024)
def share_out_marks(total: Fraction, weights: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
    """Share out marks in proportion to the weights: in halves if every part can have one, else more finely."""
    exact = tuple(total * weight / sum(weights) for weight in weights)
    for unit in (Fraction(1, 2), Fraction(1, 10), Fraction(1, 100)):
        if total % unit == 0 and total >= unit * len(weights):
            # Every part gets one unit. Each further unit goes to the part that is furthest below its exact share.
            shares = [unit] * len(weights)
            for _ in range(int(total / unit) - len(weights)):
                _, neediest = max((exact[index] - share, index) for index, share in enumerate(shares))
                shares[neediest] += unit
            return tuple(shares)
    return exact
