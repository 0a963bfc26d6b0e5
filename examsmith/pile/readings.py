"""The boxes of the pages in use: listed for contact sheets, confirmed by a person, and written out as readings.csv."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from secrets import token_hex
from typing import NamedTuple
from unicodedata import normalize

from sqlalchemy import func, select
from sqlalchemy.orm import contains_eager, joinedload

from examsmith.pile.deciding import WRITTEN, decide
from examsmith.pile.pile import Pile
from examsmith.store.tables import Confirmation, Reading, ScannedPage, WrittenPart
from examsmith.store.tables.scans import ReadingStatus
from generator.errors import InputError
from generator.text import Text

MAX_TEXT = 100
MAX_BATCH = 1000

_IS_IN_USE = ScannedPage.state == "used"
_IS_WANTED = (Reading.status != "to-confirm") | (WrittenPart.waits == "unconfirmed")
"""A box need not be confirmed once a marker has given its part a mark, or if its question has been redrawn."""


class Seen(NamedTuple):
    """What a person reads in a box that she was shown at this version.

    The text is empty for a blank box. Any other text ticks a tick box, and says of an area that it is written in.
    """

    reading_id: int
    version: int
    text: str


class Confirmed(NamedTuple):
    batch: str
    """What `undo_confirmation` takes."""
    refused: list[int]
    """The boxes that someone else has meanwhile confirmed as something else. They are left as they are."""


def list_boxes(
    pile: Pile,
    status: ReadingStatus = "to-confirm",
    *,
    questions: Collection[str] | None = None,
    types: Collection[str] | None = None,
    limit: int = 40,
    offset: int = 0,
) -> Sequence[Reading]:
    """List boxes with their parts and pages. Every question's first part comes before any question's second.

    In that order, a number that follows from a wrong earlier answer is accepted before anyone is asked about it.
    """
    boxes = pile.select(Reading).join(WrittenPart).join(ScannedPage).where(_IS_IN_USE, _IS_WANTED)
    boxes = boxes.where(Reading.status == status).options(contains_eager(Reading.part, WrittenPart.page))
    if questions is not None:
        boxes = boxes.where(WrittenPart.question.in_(questions))
    if types is not None:
        boxes = boxes.where(Reading.type.in_(types))
    in_order = boxes.order_by(WrittenPart.part_number, WrittenPart.question_number, Reading.id)
    return pile.db.scalars(in_order.limit(limit).offset(offset)).all()


def box_counts(pile: Pile) -> defaultdict[str, Counter[ReadingStatus]]:
    """Count the number and tick boxes that `list_boxes` lists, by question and status."""
    counts = select(WrittenPart.question, Reading.status, func.count()).select_from(Reading)
    counts = counts.join(WrittenPart).join(ScannedPage).where(Reading.exam_id == pile.exam_id, Reading.type != "area")
    grouped = counts.where(_IS_IN_USE, _IS_WANTED).group_by(WrittenPart.question, Reading.status)
    by_question: defaultdict[str, Counter[ReadingStatus]] = defaultdict(Counter)
    for question, status, count in pile.db.execute(grouped):
        by_question[question][status] = count
    return by_question


def _text_for(box: Reading, typed: str) -> str:
    if len(typed) > MAX_TEXT:
        raise InputError(Text(f"a box holds at most {MAX_TEXT} characters", f"一个格子最多 {MAX_TEXT} 个字符"))
    # A Chinese keyboard gives full-width digits, and its full stop for a point.
    text = " ".join(normalize("NFKC", typed).replace("。", ".").split())
    if not text or box.type == "number":
        return text
    return box.value if box.type == "tick" else WRITTEN


def _decide_after(pile: Pile, boxes: Iterable[Reading]) -> None:
    """Decide again the questions that these boxes belong to, since later parts may follow from them."""
    questions = defaultdict(set)
    for box in boxes:
        if box.part.page.student is not None:
            questions[box.part.page.student].add(box.part.question)
    for student, changed in questions.items():
        decide(pile, student, changed)


def _load(pile: Pile, reading_ids: Collection[int]) -> dict[int, Reading]:
    boxes = pile.select(Reading).where(Reading.id.in_([number for number in reading_ids if 0 < number < 2**31]))
    return {box.id: box for box in pile.db.scalars(boxes.options(joinedload(Reading.part, WrittenPart.page)))}


def confirm(pile: Pile, batch: Sequence[Seen], who: str) -> Confirmed:
    """Save what a person reads in these boxes, whatever their status was."""
    if len(batch) > MAX_BATCH:
        raise InputError(Text(f"confirm at most {MAX_BATCH} boxes at once", f"一次最多确认 {MAX_BATCH} 个格子"))
    key, refused, changed = token_hex(8), [], []
    with pile.changing():
        boxes = _load(pile, [seen.reading_id for seen in batch])
        for seen in batch:
            box = boxes.get(seen.reading_id) or pile.get(Reading, seen.reading_id)
            text = _text_for(box, seen.text)
            if box.status == "confirmed" and box.text == text:
                continue
            if box.status == "confirmed" and box.version != seen.version:
                refused.append(box.id)
                continue
            done = Confirmation(exam_id=pile.exam_id, reading_id=box.id, batch=key, who=who, at=time.time(), text=text)
            done.old_status, done.old_text, done.old_who = box.status, box.text, box.confirmed_by
            pile.db.add(done)
            box.status, box.text, box.confirmed_by, box.version = "confirmed", text, who, box.version + 1
            changed.append(box)
        _decide_after(pile, changed)
    return Confirmed(key, refused)


def last_batch(pile: Pile, who: str) -> str | None:
    """Return the latest batch of this person's that has not been undone."""
    batches = select(Confirmation.batch).filter_by(exam_id=pile.exam_id, who=who)
    return pile.db.scalar(batches.order_by(Confirmation.id.desc()).limit(1))


def undo_confirmation(pile: Pile, batch: str) -> list[int]:
    """Put a batch's boxes back as they were, but for those that were confirmed again since. Return their ids."""
    with pile.changing():
        confirmations = pile.db.scalars(pile.select(Confirmation).filter_by(batch=batch)).all()
        boxes, changed = _load(pile, [done.reading_id for done in confirmations]), []
        for done in confirmations:
            box = boxes[done.reading_id]
            if (box.status, box.text, box.confirmed_by) == ("confirmed", done.text, done.who):
                box.status, box.text, box.confirmed_by = done.old_status, done.old_text, done.old_who
                box.version += 1
                changed.append(box)
            pile.db.delete(done)
        _decide_after(pile, changed)
        return [box.id for box in changed]


def reading_rows(pile: Pile) -> Iterator[tuple[object, ...]]:
    """Yield the header and the rows of readings.csv. A written area is to be confirmed until it has been marked."""
    yield "student", "question", "part", "row", "column", "text", "status"
    names = ScannedPage.student, WrittenPart.question, WrittenPart.part, Reading.row, Reading.column
    facts = Reading.text, Reading.status, WrittenPart.is_area, WrittenPart.marked, WrittenPart.formula
    rows = select(*names, *facts).select_from(Reading).join(WrittenPart).join(ScannedPage)
    rows = rows.where(Reading.exam_id == pile.exam_id, _IS_IN_USE)
    in_order = rows.order_by(ScannedPage.student, ScannedPage.number, Reading.id)
    for *place, text, status, is_area, marked, formula in pile.db.execute(in_order.execution_options(yield_per=1000)):
        if is_area and (text or formula):
            yield *place, formula, "confirmed" if marked else "to-confirm"
        else:
            yield *place, text, status
