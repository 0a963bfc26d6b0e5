"""Writes what was seen on a page into the pile's tables."""

from collections import Counter
from secrets import token_hex

from sqlalchemy import delete, insert

from examsmith.exams.answer_sheets.codes import redrawn_questions
from examsmith.exams.answer_sheets.geometry import SheetLayout
from examsmith.pile.deciding import first_reading
from examsmith.pile.examining import SeenPage
from examsmith.pile.pile import Pile
from examsmith.store.tables import PagePicture, Reading, ReadingPicture, ScannedPage, WrittenPart

_BOX_FIELDS = ("type", "row", "column", "value", "label", "x", "y", "width", "height")


def _numbered_parts(layout: SheetLayout) -> dict[tuple[str, str], tuple[int, int]]:
    """Return the number of each part's question, and its own within that. The working has the number 0."""
    questions: dict[str, int] = {}
    parts_so_far: Counter[str] = Counter()
    numbers = {}
    for question, part in dict.fromkeys((box.question, box.part) for box in layout.boxes):
        questions.setdefault(question, len(questions) + 1)
        parts_so_far[question] += bool(part)
        numbers[question, part] = questions[question], parts_so_far[question] if part else 0
    return numbers


def _store_boxes(pile: Pile, page: ScannedPage, seen: SeenPage) -> None:
    db, numbers = pile.db, _numbered_parts(pile.layouts[page.layout])
    parts: dict[tuple[str, str], WrittenPart] = {}
    readings = []
    for seen_box in seen.boxes:
        box = seen_box.box
        name = box.question, box.part
        if name not in parts:
            parts[name] = WrittenPart(exam_id=pile.exam_id, page_id=page.id, question=box.question, part=box.part)
            parts[name].is_area = box.type == "area"
            parts[name].question_number, parts[name].part_number = numbers[name]
        reading = Reading(exam_id=pile.exam_id, part=parts[name], **{key: getattr(box, key) for key in _BOX_FIELDS})
        reading.ink, reading.guess, reading.evidence = seen_box.ink, seen_box.guess, seen_box.evidence
        reading.status, reading.text = first_reading(reading)
        readings.append(reading)
    db.add_all(readings)
    db.flush()
    pictures = [
        {"exam_id": pile.exam_id, "reading_id": reading.id, "data": seen_box.picture}
        for reading, seen_box in zip(readings, seen.boxes, strict=True)
    ]
    db.execute(insert(ReadingPicture), pictures)


def store_page(pile: Pile, page: ScannedPage, seen: SeenPage) -> None:
    """Store a page with its picture and its boxes, in place of any that it had. Its layout must be set."""
    db = pile.db
    if page.id:
        db.execute(delete(WrittenPart).filter_by(page_id=page.id))
        db.execute(delete(PagePicture).filter_by(page_id=page.id))
    page.sort, page.cause, page.likeness = seen.sort, seen.cause, token_hex(8)
    if seen.sort == "sheet":
        page.redrawn = sorted(redrawn_questions(pile.layouts[page.layout], pile.exam))
    db.add(page)
    db.flush()
    db.add(PagePicture(exam_id=pile.exam_id, page_id=page.id, data=seen.picture))
    if seen.boxes:
        _store_boxes(pile, page, seen)
