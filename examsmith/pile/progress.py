"""Who marks which questions, how far each question has got, and the mean that each marker gives in it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction

from sqlalchemy import delete, func, select

from examsmith.pile.choices import marks_from
from examsmith.pile.marks import NEEDS_MARKER, Mark, mark_of, parts_in_use
from examsmith.pile.pile import Pile
from examsmith.pile.schemes import question_of, scheme_of
from examsmith.pile.second_marking import IS_MARKED_BY_HAND
from examsmith.store.tables import Assignment, Claim, Marking, ScannedPage, WrittenPart


@dataclass
class QuestionProgress:
    """Counts of a question's parts."""

    question: str
    number: int
    waiting: int
    marked: int
    has_working: bool
    to_check: int = 0
    """Those that this person could give a second marking."""
    sampled: int = 0
    checked: int = 0


@dataclass
class Given:
    """The marks that one marker has given in one question."""

    earned: list[Fraction] = field(default_factory=list)
    out_of: Fraction = Fraction(0)

    @property
    def mean(self) -> Fraction:
        """The mean for a part."""
        return sum(self.earned, Fraction(0)) / len(self.earned)

    @property
    def percent(self) -> int:
        return round(100 * sum(self.earned) / self.out_of)


def assignments(pile: Pile) -> defaultdict[str, set[str]]:
    """Return each marker's questions, by her login."""
    questions = defaultdict(set)
    for row in pile.db.scalars(pile.select(Assignment)):
        questions[row.marker].add(row.question)
    return questions


def assign(pile: Pile, marker: str, questions: Collection[str]) -> None:
    """Make these a marker's questions, in place of those that she had."""
    ids = {pile.exam.question(name) for name in questions}
    with pile.changing(counts=False):
        pile.db.execute(delete(Assignment).filter_by(exam_id=pile.exam_id, marker=marker))
        pile.db.execute(delete(Claim).filter_by(exam_id=pile.exam_id, marker=marker).where(Claim.question.not_in(ids)))
        pile.db.add_all(Assignment(exam_id=pile.exam_id, marker=marker, question=question) for question in ids)


def progress_of(pile: Pile, who: str, questions: Collection[str] | None = None) -> list[QuestionProgress]:
    """Return how far each scanned question has got, in the paper's order."""
    count, question = func.count(), WrittenPart.question
    is_in_use = (WrittenPart.exam_id == pile.exam_id) & (ScannedPage.state == "used")
    first = select(
        question,
        func.min(WrittenPart.question_number),
        count.filter(NEEDS_MARKER),
        count.filter(WrittenPart.marked.is_not(None), WrittenPart.waits.is_(None), WrittenPart.review.is_(None)),
        count.filter(WrittenPart.part == "", WrittenPart.is_written) > 0,
    )
    found = {
        row[0]: QuestionProgress(*row)
        for row in pile.db.execute(first.join(ScannedPage).where(is_in_use).group_by(question))
    }
    is_open_to_her = (Marking.marker == "") & WrittenPart.marked_by.not_in(["", who])
    second = select(question, count.filter(is_open_to_her), count, count.filter(Marking.marker != ""))
    second = second.select_from(Marking).join(WrittenPart).join(ScannedPage).where(is_in_use, Marking.is_second)
    for name, *counts in pile.db.execute(second.group_by(question)):
        found[name].to_check, found[name].sampled, found[name].checked = counts
    wanted = (row for row in found.values() if questions is None or row.question in questions)
    return sorted(wanted, key=lambda row: row.number)


def marks_given(pile: Pile, questions: Collection[str] | None = None) -> defaultdict[str, dict[str, Given]]:
    """Return the marks that were given by hand, by question and marker. Method marks alone are left out."""
    given: defaultdict[str, dict[str, Given]] = defaultdict(dict)
    for part in pile.db.scalars(parts_in_use(pile, questions).where(IS_MARKED_BY_HAND)).all():
        paper = pile.papers.get(part.paper)
        if paper is None or (part.question, part.part) not in paper.parts():
            continue
        out_of, mark = paper.marks(part.question)[part.part], mark_of(part) or Mark()
        if mark.share is not None:
            earned: Fraction | None = mark.share * out_of
        else:
            earned = marks_from(mark, part, question_of(pile, part), scheme_of(pile, part))
        if earned is not None:
            by_her = given[part.question].setdefault(part.marked_by, Given())
            by_her.earned.append(earned)
            by_her.out_of += out_of
    return given
