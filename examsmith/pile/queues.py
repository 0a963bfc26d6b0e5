"""Hands a marker the parts that she is to see next, and claims their scripts for her."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from sqlalchemy import Select, select

from examsmith.pile.choices import verdict_on
from examsmith.pile.claims import claim, claimed_by_others
from examsmith.pile.markings import marking_row, may_check
from examsmith.pile.marks import NEEDS_MARKER, parts_in_use
from examsmith.pile.pile import Pile
from examsmith.pile.schemes import question_of, scheme_of
from examsmith.store.tables import Marking, Reading, ScannedPage, WrittenPart

Round = Literal["waiting", "method", "second", "marked"]
"""Which parts a marker goes through.

"waiting" are those that hold up the gradebook. "method" are those in boxes that lost marks and have working. "second"
are those of the sample that is marked twice. "marked" are those that have been marked already.
"""

_ONE_LINE_MM = 15


@dataclass(frozen=True)
class Marker:
    login: str
    is_teacher: bool = False

    def may_see(self, pile: Pile, part: WrittenPart, round_: Round) -> bool:
        """Tell whether she may be shown a part with its mark. Another marker's is hidden, so that checks are blind."""
        if round_ == "second":
            return may_check(part, marking_row(pile, part, True), self.login)
        return self.is_teacher or part.marked_by in ("", self.login) or bool(part.waits or part.review)


@dataclass(frozen=True)
class Handed:
    parts: Sequence[WrittenPart]
    lost: Sequence[int]
    """The parts that she held, and that another marker has claimed since her claim lapsed."""
    passed_over: Sequence[int]
    """The parts that turned out to have no place in the "method" round. She may count them as seen."""
    left: int
    """How many more are in the round. Of the "method" round it is a bound: the grader has not looked at all yet."""
    with_others: int


def _in_round(pile: Pile, question: str, round_: Round, marker: Marker) -> Select[WrittenPart]:
    parts = parts_in_use(pile, [question]).where(WrittenPart.part != "")
    if round_ == "waiting":
        return parts.where(NEEDS_MARKER)
    if round_ == "marked":
        return parts.where(WrittenPart.marked_by != "" if marker.is_teacher else WrittenPart.marked_by == marker.login)
    if round_ == "second":
        sample = select(Marking.part_id).filter_by(exam_id=pile.exam_id, is_second=True, marker="")
        return parts.where(WrittenPart.id.in_(sample), WrittenPart.marked_by.not_in(["", marker.login]))
    is_left_to_grader = WrittenPart.waits.is_(None) & WrittenPart.review.is_(None) & WrittenPart.marked.is_(None)
    return parts.where(is_left_to_grader, WrittenPart.is_written)


def _has_lost_marks_with_working(pile: Pile, part: WrittenPart) -> bool:
    question, scheme = question_of(pile, part), scheme_of(pile, part)
    has_working = any(not other.part and other.is_written for other in question)
    verdict = verdict_on(part, question, scheme, "") if has_working else None
    return bool(verdict and verdict.score is not None and verdict.score < verdict.max)


def _scripts(parts: Sequence[WrittenPart]) -> Iterator[list[WrittenPart]]:
    """Group parts by script, in the order of scanning, since the order of the students' ids would tell who is who."""
    scripts = [list(script) for _, script in groupby(parts, key=lambda part: part.page.student)]
    yield from sorted(scripts, key=lambda script: script[0].id)


def _first_scripts(
    pile: Pile, parts: Sequence[WrittenPart], round_: Round, count: int
) -> tuple[dict[int, str], list[int]]:
    """Return the parts of the first `count` scripts, each with its student, and those passed over on the way."""
    wanted: dict[int, str] = {}
    passed_over = []
    for script in _scripts(parts):
        if len(set(wanted.values())) == count:
            break
        for part in script:
            if round_ == "method" and not _has_lost_marks_with_working(pile, part):
                passed_over.append(part.id)
            else:
                wanted[part.id] = part.page.student or ""
    return wanted, passed_over


def hand_out(
    pile: Pile, question: str, round_: Round, marker: Marker, held: Collection[int], seen: Collection[int], count: int
) -> Handed:
    """Claim up to `count` more scripts with parts that she has not `seen`, and renew her claims on those `held`.

    Her claims on the question's other scripts end.
    """
    others = claimed_by_others(pile, question, marker.login)
    unseen = [part for part in pile.db.scalars(_in_round(pile, question, round_, marker)) if part.id not in seen]
    free = [part for part in unseen if part.page.student not in others]
    wanted, passed_over = _first_scripts(pile, free, round_, count)
    owners = select(WrittenPart.id, ScannedPage.student).join(ScannedPage).where(WrittenPart.exam_id == pile.exam_id)
    rows = pile.db.execute(owners.where(WrittenPart.id.in_(held), WrittenPart.question == question))
    holding = {row.id: row.student for row in rows if row.student}
    got = claim(pile, question, {*wanted.values(), *holding.values()}, marker.login)
    # Another marker may have finished one of them between the first look and the claim.
    still_there = pile.db.scalars(_in_round(pile, question, round_, marker).where(WrittenPart.id.in_(wanted))).all()
    parts = [part for script in _scripts(still_there) for part in script if part.page.student in got]
    lost = [part_id for part_id, student in holding.items() if student not in got]
    return Handed(parts, lost, passed_over, len(free) - len(parts) - len(passed_over), len(unseen) - len(free))


def is_one_line(pile: Pile, part: WrittenPart) -> bool:
    """Tell whether a part is an area of one line, such as a fill-in word's, which suits a grid of many."""
    height = pile.db.scalar(select(Reading.height).filter_by(part_id=part.id).limit(1))
    return part.is_area and height is not None and height <= _ONE_LINE_MM
