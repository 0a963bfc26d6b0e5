"""One student's marks in the form that the statistics need.

A mark is settled when no part of its question waits for a person. A total is final when all of its marks are settled.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Self

from examsmith.grading.results import Result

Weights = Mapping[str, Mapping[str, Fraction]]
"""For each course objective, the share of each question's marks that counts towards it."""


class Mark(NamedTuple):
    score: Fraction
    max: Fraction

    @property
    def share(self) -> Fraction:
        return self.score / self.max


def add_marks(marks: list[Mark]) -> Mark:
    return Mark(sum((mark.score for mark in marks), Fraction(0)), sum((mark.max for mark in marks), Fraction(0)))


@dataclass(frozen=True, slots=True)
class StudentScores:
    result: Result
    questions: dict[str, Mark]
    """The settled marks, by the questions' ids. Void questions are left out."""
    pending: frozenset[str]
    """The ids of the questions that wait for a mark."""
    total: Mark | None
    """None unless it is final."""
    objectives: dict[str, Mark]
    """The marks towards each objective whose questions are all settled."""

    @classmethod
    def from_result(cls, result: Result, weights: Weights) -> Self:
        if result.standing:
            # The student is deferred, exempt or disqualified, so any zeros say nothing of the questions.
            result = replace(result, questions={})
        settled, pending = {}, set()
        for name, question in result.questions.items():
            if not question.max:
                continue
            if question.score is None or question.to_review:
                pending.add(name)
            else:
                settled[name] = Mark(question.score, question.max)
        objectives = {}
        for objective, shares in weights.items():
            marks = [(settled[name], share) for name, share in shares.items() if name in settled]
            if marks and pending.isdisjoint(shares):
                objectives[objective] = add_marks([Mark(mark.score * share, mark.max * share) for mark, share in marks])
        total = add_marks(list(settled.values())) if settled and not pending else None
        return cls(result, settled, frozenset(pending), total, objectives)

    def share_without(self, question: str) -> float:
        """Return the share of the marks that the student earned on all the other questions, or 0 if there are none."""
        assert self.total
        mark = self.questions[question]
        available = self.total.max - mark.max
        return float((self.total.score - mark.score) / available) if available else 0.0
