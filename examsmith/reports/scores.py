"""A student's settled marks, with the sums that several statistics need."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Self

from examsmith.grading.results import Result

Weights = Mapping[str, Mapping[str, Fraction]]
"""For each objective, its share of each question."""


class Mark(NamedTuple):
    score: Fraction
    max: Fraction

    @property
    def share(self) -> Fraction:
        return self.score / self.max


def summed(marks: list[Mark]) -> Mark:
    return Mark(sum((mark.score for mark in marks), Fraction(0)), sum((mark.max for mark in marks), Fraction(0)))


@dataclass(frozen=True, slots=True)
class Scores:
    result: Result
    questions: dict[str, Mark]
    """Without the void ones, and those that wait for a mark."""
    pending: frozenset[str]
    total: Mark | None
    objectives: dict[str, Mark]
    """Those whose questions are all settled."""

    @classmethod
    def of(cls, result: Result, weights: Weights) -> Self:
        if result.standing:
            # A disqualified student's zeros say nothing of the questions.
            result = replace(result, questions={})
        live = {name: one for name, one in result.questions.items() if one.max}
        settled = {
            name: Mark(one.score, one.max) for name, one in live.items() if one.score is not None and not one.to_review
        }
        pending = frozenset(live.keys() - settled.keys())
        objectives = {}
        for objective, shares in weights.items():
            marks = [(settled[name], share) for name, share in shares.items() if name in settled]
            if marks and pending.isdisjoint(shares):
                objectives[objective] = summed([Mark(one.score * share, one.max * share) for one, share in marks])
        total = summed(list(settled.values())) if settled and not pending else None
        return cls(result, settled, pending, total, objectives)

    def rest(self, question: str) -> float:
        """Her share of the marks on the other questions."""
        assert self.total
        score, most = self.questions[question]
        return float((self.total.score - score) / (self.total.max - most or 1))
