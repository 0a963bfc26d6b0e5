"""The marks for a problem. They stay exact until they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal

from generator.fields import write_number
from generator.real import Real, round_half_up
from generator.text import Language, Text
from graders.judgement import NO_REMARK

Status = Literal["correct", "carried", "partial", "wrong", "blank", "review"]
"""How a part fared. "carried" is right given the student's own earlier answers; "review" waits for a person."""


def round_marks(marks: Fraction, places: int = 4) -> int | float | str:
    """Round marks for showing. A whole number comes as an int."""
    return _round_ratio(*marks.as_integer_ratio(), places)


@lru_cache(maxsize=4096)
def _round_ratio(numerator: int, denominator: int, places: int) -> int | float | str:
    """Do the work of `round_marks`. It is cached by whole numbers, which are much quicker to hash than a Fraction."""
    return write_number(Real(round_half_up(Fraction(numerator, denominator), places)))


@dataclass(frozen=True)
class PartVerdict:
    """The mark for one part. A part in review has no score."""

    status: Status
    score: Fraction | None
    max: Fraction
    feedback: Text = NO_REMARK
    mistake: str | None = None
    doubt: Text = NO_REMARK
    """Why a part in review could not be decided. The feedback says this too, and that a person will mark it."""

    def data(self, language: Language) -> dict[str, Any]:
        """Return the verdict as it is written in JSON."""
        return {
            "status": self.status,
            "score": None if self.score is None else round_marks(self.score),
            "max": round_marks(self.max),
            "mistake": self.mistake,
            "feedback": self.feedback[language],
        }


@dataclass(frozen=True)
class Verdict:
    """The marks for one student's answers to one problem, by part."""

    parts: Mapping[str, PartVerdict]

    @property
    def score(self) -> Fraction:
        """The total of the parts that are not in review."""
        return sum((part.score for part in self.parts.values() if part.score), Fraction(0))

    @property
    def to_review(self) -> int:
        """The number of parts that wait for a person."""
        return sum(part.status == "review" for part in self.parts.values())

    def data(self, language: Language) -> dict[str, Any]:
        """Return the verdict as it is written in JSON."""
        return {
            "score": round_marks(self.score),
            "max": round_marks(sum((part.max for part in self.parts.values()), Fraction(0))),
            "provisional": self.to_review > 0,
            "parts": {name: part.data(language) for name, part in self.parts.items()},
        }
