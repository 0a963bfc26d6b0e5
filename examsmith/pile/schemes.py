"""What a part is marked against: its paper's problem, with the scheme's items and the grader's verdicts.

These take a while to work out and never change for a problem, so they are kept between requests.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from examsmith.exams.answer_sheets.codes import redrawn_questions
from examsmith.exams.exam import Paper
from examsmith.pile.deciding import answer_in
from examsmith.pile.marks import parts_in_use, why_it_waits
from examsmith.pile.pile import Pile
from examsmith.store.tables import ScannedPage, WrittenPart
from generator.problem import Problem
from generator.steps import EXACT
from generator.text import Language, Text
from graders.facets.rubrics import ALL_RIGHT, NOTHING
from graders.marking import mark
from graders.on_sheet import RubricPoint, rubric_of
from graders.verdict import Verdict

_PROBLEMS_KEPT = 2048
_NOT_TYPED = Text("It is handwritten, and has not been typed in.", "此问为手写作答，未录入文字。")


@lru_cache(maxsize=_PROBLEMS_KEPT)
def _posed(stored: str) -> Problem:
    data = json.loads(stored)
    return Paper(code="A", problems=[data]).pose(data["question"])


@lru_cache(maxsize=_PROBLEMS_KEPT)
def _points(stored: str, part: str, language: Language) -> tuple[RubricPoint, ...]:
    return tuple(rubric_of(_posed(stored), part, language))


@lru_cache(maxsize=_PROBLEMS_KEPT)
def _verdict(stored: str, answers: tuple[tuple[str, str], ...], doubts: tuple[tuple[str, Text], ...]) -> Verdict:
    return mark(_posed(stored), dict(answers), dict(doubts))


@dataclass(frozen=True)
class Scheme:
    """One part of one paper's problem."""

    part: str
    marks: Fraction
    step: Fraction
    language: Language
    stored: str
    """The problem as JSON. It is empty if the sheet was printed for another problem, whose key is gone."""

    @property
    def problem(self) -> Problem | None:
        return _posed(self.stored) if self.stored else None

    @property
    def is_for_grader(self) -> bool:
        """Whether the grader can judge an answer that is typed in. It cannot judge an essay."""
        return bool(self.problem and self.problem.answers[self.part].has_key())

    def points(self) -> Sequence[RubricPoint]:
        """List the scheme's items, before any marker has changed them."""
        if self.stored:
            return _points(self.stored, self.part, self.language)
        return (
            RubricPoint(ALL_RIGHT, Text("All right", "全对"), "gives", self.marks),
            RubricPoint(NOTHING, Text("Nothing right", "不得分"), "gives", Fraction(0)),
        )

    def verdict(self, parts: Sequence[WrittenPart], formulas: Mapping[str, str] | None = None) -> Verdict:
        """Return what the grader makes of a script's question, with these `formulas` in place of the saved ones."""
        answers, doubts = {}, {}
        for part in parts:
            text = (formulas[part.part] or part.text) if formulas and part.part in formulas else answer_in(part)
            if part.part and text:
                answers[part.part] = text
            elif part.part and part.is_written:
                doubts[part.part] = why_it_waits(part) if part.waits else _NOT_TYPED
        return _verdict(self.stored, tuple(answers.items()), tuple(doubts.items()))


def _is_redrawn(pile: Pile, part: WrittenPart) -> bool:
    page = part.page
    if part.waits == "redrawn" or (page.paper != part.paper and not page.ruled_paper):
        return True
    # The page's own list is only as new as the last collection.
    return part.question in page.redrawn or part.question in redrawn_questions(pile.layouts[page.layout], pile.exam)


def scheme_of(pile: Pile, part: WrittenPart) -> Scheme:
    """Return what a part is marked against. One that its paper no longer has is marked out of 1, and counts nowhere."""
    paper, language = pile.papers.get(part.paper), pile.exam.language
    if paper is None or (part.question, part.part) not in paper.parts():
        return Scheme(part.part, Fraction(1), EXACT, language, "")
    stored = "" if _is_redrawn(pile, part) else json.dumps(paper.problem(part.question))
    return Scheme(part.part, paper.marks(part.question)[part.part], paper.step(part.question), language, stored)


def question_of(pile: Pile, part: WrittenPart) -> Sequence[WrittenPart]:
    """List the parts of this part's question in the same script, with the working first."""
    return pile.db.scalars(parts_in_use(pile, [part.question]).where(ScannedPage.student == part.page.student)).all()
