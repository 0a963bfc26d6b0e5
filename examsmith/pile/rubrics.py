"""A part's rubric: the scheme's items as markers have changed them, and the items that they have added."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from secrets import token_hex
from typing import Literal, cast

from examsmith.grading.marks_sheet import read_mark
from examsmith.grading.review_queue import digest
from examsmith.pile.pile import Pile
from examsmith.pile.schemes import Scheme
from examsmith.store.tables import RubricItem, WrittenPart
from generator.errors import InputError
from generator.text import Text
from graders.facets.rubrics import ALL_RIGHT, NOTHING, Effect
from graders.on_sheet import RubricPoint

OwnEffect = Literal["gives", "adds", "deducts"]

MAX_LABEL = 200
MAX_OWN_ITEMS = 50
_OWN = "own-"
_ON_ONE_PROBLEM = "@"
NO_SUCH_ITEM = Text("this paper has no such item; load the page again", "本卷没有这个评分项；请刷新页面")


def is_own(point: RubricPoint) -> bool:
    """Tell whether a marker added the item."""
    return point.name.startswith(_OWN)


def _rows(pile: Pile, part: WrittenPart) -> dict[str, RubricItem]:
    rows = pile.select(RubricItem).filter_by(question=part.question, part=part.part).order_by(RubricItem.id)
    return {row.name: row for row in pile.db.scalars(rows)}


def _new_row(pile: Pile, part: WrittenPart, name: str, **values: str) -> RubricItem:
    row = RubricItem(exam_id=pile.exam_id, question=part.question, part=part.part, name=name, **values)
    pile.db.add(row)
    pile.db.flush()
    return row


def _row_name(scheme: Scheme, name: str) -> str:
    """Name the row that holds the changes to an item. An essay's points are its own, so a change stays with it."""
    if not scheme.problem or scheme.is_for_grader or name in (ALL_RIGHT, NOTHING) or name.startswith(_OWN):
        return name
    return name + _ON_ONE_PROBLEM + digest(scheme.problem.given.identity())


def _as_changed(point: RubricPoint, row: RubricItem | None, scheme: Scheme) -> RubricPoint:
    if row and row.label:
        point = replace(point, label=Text(row.label, row.label))
    if row and row.share:
        point = replace(point, marks=Fraction(row.share) * scheme.marks, scale=())
    return point


def rubric_for(pile: Pile, part: WrittenPart, scheme: Scheme) -> dict[str, RubricPoint]:
    """Return the items that this part can be marked with, by name."""
    rows = _rows(pile, part)
    blank = Text("", "")
    own = [RubricPoint(name, blank, cast(Effect, row.effect), Fraction(0)) for name, row in rows.items() if row.effect]
    points = (*scheme.points(), *own)
    return {point.name: _as_changed(point, rows.get(_row_name(scheme, point.name)), scheme) for point in points}


def places_of(pile: Pile, part: WrittenPart, names: Sequence[str]) -> dict[str, int]:
    """Return each item's place in the part's list, which gives it the same key on every paper, and for every marker.

    Papers differ in their items, so an item takes the next free place when it is first met.
    """
    rows = _rows(pile, part)
    if not rows.keys() >= set(names):
        with pile.changing(counts=False):
            rows = _rows(pile, part)
            rows |= {name: _new_row(pile, part, name) for name in names if name not in rows}
    return {name: place for place, name in enumerate(name for name in rows if _ON_ONE_PROBLEM not in name)}


def rubric_stamp(pile: Pile, question: str) -> str:
    """Return a digest that changes whenever a marker adds or changes one of the question's items."""
    rows = pile.db.scalars(pile.select(RubricItem).filter_by(question=question).order_by(RubricItem.id))
    return digest([(row.id, row.label, row.share) for row in rows if row.label or row.share])


def _checked_label(label: str) -> str:
    label = " ".join(label.split())
    if not 0 < len(label) <= MAX_LABEL:
        raise InputError(
            Text(f"an item needs words, {MAX_LABEL} characters at most", f"评分项须有文字说明，最多 {MAX_LABEL} 个字符")
        )
    return label


def add_item(pile: Pile, part: WrittenPart, scheme: Scheme, label: str, effect: OwnEffect, marks: str) -> str:
    """Add an item to this part's rubric on every paper, and return its name."""
    label, share = _checked_label(label), read_mark(marks, scheme.marks, scheme.step)
    # The scheme's items take their places first.
    places_of(pile, part, [point.name for point in scheme.points()])
    with pile.changing(counts=False):
        if sum(bool(row.effect) for row in _rows(pile, part).values()) >= MAX_OWN_ITEMS:
            raise InputError(
                Text(f"a part takes at most {MAX_OWN_ITEMS} added items", f"每一问最多添加 {MAX_OWN_ITEMS} 个评分项")
            )
        return _new_row(pile, part, _OWN + token_hex(4), label=label, effect=effect, share=str(share)).name


def rewrite_item(
    pile: Pile, part: WrittenPart, scheme: Scheme, name: str, label: str | None, marks: str | None
) -> None:
    """Give an item other words or other marks, where they are not None. This re-marks nothing."""
    with pile.changing():
        rubric = rubric_for(pile, part, scheme)
        if name not in rubric:
            raise InputError(NO_SUCH_ITEM)
        places_of(pile, part, list(rubric))
        row_name = _row_name(scheme, name)
        row = _rows(pile, part).get(row_name) or _new_row(pile, part, row_name)
        if label is not None:
            row.label = _checked_label(label)
        if marks is not None:
            row.share = str(read_mark(marks, scheme.marks, scheme.step))
