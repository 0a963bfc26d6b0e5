"""A sample that is marked twice: drawing it, and the differences that the teacher settles."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import SystemRandom

from sqlalchemy import select

from examsmith.pile.choices import Choice, mark_from, marks_from
from examsmith.pile.markings import Saving, marking_row, save_choices, ticket_of
from examsmith.pile.marks import Mark, mark_of, parts_in_use
from examsmith.pile.pile import Pile
from examsmith.pile.rubrics import rubric_for
from examsmith.pile.schemes import Scheme, question_of, scheme_of
from examsmith.store.tables import Marking, ScannedPage, WrittenPart
from generator.errors import InputError
from generator.text import Text

IS_MARKED_BY_HAND = (WrittenPart.share != "") | (WrittenPart.formula != "")


@dataclass(frozen=True)
class Difference:
    """A part to which two markers gave different marks."""

    part: WrittenPart
    scheme: Scheme
    ticket: str
    first: Mark
    first_marks: Fraction | None
    second_marker: str
    second: Mark
    second_marks: Fraction | None


def draw_sample(pile: Pile, question: str, size: int) -> int:
    """Add up to `size` marked scripts, drawn at random, to the question's sample. Return how many were added."""
    with pile.changing(counts=False):
        sampled = select(Marking.part_id).filter_by(exam_id=pile.exam_id, is_second=True)
        marked = parts_in_use(pile, [question]).where(IS_MARKED_BY_HAND, WrittenPart.id.not_in(sampled))
        parts = pile.db.scalars(marked).all()
        students = list({part.page.student for part in parts})
        if not students:
            raise InputError(
                Text(
                    "this question has no marked script that is not in the sample already",
                    "此题没有可抽取的答卷：尚未评阅，或都已抽过",
                )
            )
        drawn = set(SystemRandom().sample(students, min(size, len(students))))
        for part in parts:
            if part.page.student in drawn:
                pile.db.add(Marking(exam_id=pile.exam_id, part_id=part.id, is_second=True))
    return len(drawn)


def _ticket(pile: Pile, part: WrittenPart, scheme: Scheme) -> str:
    return ticket_of(pile, part, scheme) + ticket_of(pile, part, scheme, is_second=True)


def differences(pile: Pile) -> Iterator[Difference]:
    """Yield the parts that have two marks which differ, and which the teacher has not settled."""
    rows = pile.select(Marking).filter_by(is_second=True, is_settled=False).where(Marking.marker != "")
    in_use = rows.join(WrittenPart).join(ScannedPage).where(ScannedPage.state == "used")
    for row in pile.db.scalars(in_use.order_by(WrittenPart.question_number, WrittenPart.id)).all():
        part, first = row.part, mark_of(row.part)
        scheme, question = scheme_of(pile, part), question_of(pile, part)
        rubric = rubric_for(pile, part, scheme)
        if first is None or not rubric.keys() >= set(row.items):
            continue
        second = mark_from(Choice.kept_in(row), rubric, scheme)
        first_marks, second_marks = (marks_from(mark, part, question, scheme) for mark in (first, second))
        if first_marks != second_marks:
            ticket = _ticket(pile, part, scheme)
            yield Difference(part, scheme, ticket, first, first_marks, row.marker, second, second_marks)


def settle_difference(pile: Pile, part_id: int, ticket: str, take_second: bool, who: str) -> None:
    """Let a part's first mark stand, or give it the second one in the name of `who`."""
    with pile.changing(counts=take_second):
        part = pile.get(WrittenPart, part_id)
        scheme, row = scheme_of(pile, part), marking_row(pile, part, True)
        if row is None or row.is_settled or ticket != _ticket(pile, part, scheme):
            raise InputError(Text("one of the two marks has changed; look again", "两次评分已有变动；请重新查看"))
        if take_second:
            save_choices(pile, [Saving(part.id, ticket_of(pile, part, scheme), Choice.kept_in(row))], who)
        row.is_settled = True
