"""Decides what can be decided in a student's boxes without a person, and what each part still waits for.

The machine awards; only a person deducts for handwriting. So a number is accepted only as the key's value, or as the
one that follows from the student's earlier answers. It is decided afresh whenever those change.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from sqlalchemy import select

from examsmith.grading.review_queue import digest
from examsmith.pile.pile import Pile
from examsmith.pile.problems import MAY_HIDE_PENCIL
from examsmith.scanning.support import is_supported
from examsmith.store.tables import Json, Reading, ScannedPage, WrittenPart
from examsmith.store.tables.scans import ReadingStatus, Wait
from generator.text import Text
from graders.marking import answers_that_follow
from graders.on_sheet import expected_in, text_of
from graders.reading.parsing import Undecided

WRITTEN = "written"
"""The text of an area that has writing in it."""
_ON_TWO_PAGES = Text("This part is answered on two different pages.", "此问在两张不同的答题纸上都有作答。")


def first_reading(box: Reading) -> tuple[ReadingStatus, str]:
    """Return a box's status and text as its ink alone gives them. No number is accepted by that."""
    if box.ink == "blank":
        return "blank", ""
    if box.type == "area":
        return "accepted", WRITTEN
    if box.type == "tick":
        return "accepted" if box.ink == "written" else "to-confirm", box.value
    return "to-confirm", box.guess


def pages_of(pile: Pile, student: str) -> Sequence[ScannedPage]:
    """List all the pages that are given to a student, in whatever state, in the order in which they came."""
    return pile.db.scalars(pile.select(ScannedPage).filter_by(student=student).order_by(ScannedPage.id)).all()


def main_paper(used_pages: Sequence[ScannedPage]) -> str:
    """Return the paper that most of a script's pages were printed for."""
    return Counter(page.paper for page in used_pages).most_common(1)[0][0]


def answer_in(part: WrittenPart) -> str:
    """Return the text that the grader is given for a part."""
    return part.formula or part.text


def _test_numbers(pile: Pile, part: WrittenPart, boxes: list[Reading], earlier: Mapping[str, str]) -> None:
    """Accept each plainly written number for which the readers support a value that is right."""
    plain = [box for box in boxes if box.type == "number" and box.ink == "written" and box.status != "confirmed"]
    expected = expected_in(pile.problem_at(part.paper, part.question), part.part, earlier) if plain else {}
    for box in plain:
        spellings = expected.get((box.row, box.column))
        if spellings and (spelling := is_supported(box.evidence, spellings)):
            box.status, box.text = "accepted", spelling


def _decide_boxes(
    pile: Pile, part: WrittenPart, boxes: list[Reading], earlier: Mapping[str, str], is_redrawn: bool
) -> None:
    """Decide a part's boxes, and make its text of them if none is left to confirm."""
    for box in boxes:
        if box.status != "confirmed":
            box.status, box.text = first_reading(box)
    part.is_written = any(box.text or box.status == "to-confirm" for box in boxes)
    part.text, part.doubt, part.review = "", None, None
    if part.is_area or is_redrawn or not part.is_written:
        return
    _test_numbers(pile, part, boxes, earlier)
    if all(box.status != "to-confirm" for box in boxes):
        filled = {(box.row, box.column): box.text for box in boxes if box.text}
        try:
            part.text = text_of(pile.problem_at(part.paper, part.question), part.part, filled)
        except Undecided as undecided:
            part.doubt = {"en": undecided.reason.en, "zh": undecided.reason.zh}


def _wait_of(
    part: WrittenPart,
    boxes: list[Reading],
    is_redrawn: bool,
    has_working: bool,
    extra_attached: float | None,
    has_sat: bool,
) -> Wait | None:
    """Say why a part needs a person, if it does."""
    has_seen_extra = extra_attached is None or (part.marked or 0) >= extra_attached
    if is_redrawn:
        return None if part.share and has_seen_extra else "redrawn"
    is_marked = bool(part.share or part.formula)
    if not is_marked and any(box.status == "to-confirm" for box in boxes):
        return "unconfirmed"
    if not has_seen_extra:
        return "extra"
    if is_marked:
        return None
    if part.doubt:
        return "unclear"
    if part.is_area and part.is_written:
        return "handwriting"
    if part.is_written or part.marked is not None:
        return None
    if has_working:
        return "working"
    return "faint" if has_sat and part.page.cause == MAY_HIDE_PENCIL else None


def _has_another_key(pile: Pile, part: WrittenPart, against: Json, earlier: Mapping[str, str]) -> bool:
    """Say whether a part was given its share by another paper's key, or lost marks by another follow-through."""
    if against["paper"] != part.paper:
        return True
    if against["earlier"] == earlier or Fraction(part.share) == 1:
        return False
    problem = pile.problem_at(part.paper, part.question)
    key = problem.answers[part.part]
    if not key.follows:
        return False
    counted_right_then = [key, *answers_that_follow(problem, part.part, against["earlier"])]
    return any(answer not in counted_right_then for answer in answers_that_follow(problem, part.part, earlier))


def _decide_question(
    pile: Pile,
    parts: list[WrittenPart],
    boxes: Mapping[int, list[Reading]],
    sheet_paper: str,
    extra_attached: float | None,
    has_sat: bool,
) -> None:
    """Decide a question's parts in order, each by the answers before it. The working comes first."""
    earlier: dict[str, str] = {}
    written: set[str] = set()
    for part in parts:
        page, its_boxes = part.page, boxes[part.id]
        is_redrawn = page.paper != sheet_paper or part.question in page.redrawn
        part.paper = page.ruled_paper or sheet_paper
        basis = digest(part.paper, is_redrawn, earlier, [box.version for box in its_boxes])
        if basis != part.basis:
            _decide_boxes(pile, part, its_boxes, earlier, is_redrawn)
            part.basis = basis
        if part.is_written:
            # Pages of two layouts may both have the part.
            if part.part in written:
                part.doubt, part.basis = {"en": _ON_TWO_PAGES.en, "zh": _ON_TWO_PAGES.zh}, ""
            written.add(part.part)
        if part.part:
            part.waits = _wait_of(part, its_boxes, is_redrawn, "" in written, extra_attached, has_sat)
            if part.share and not is_redrawn:
                part.marked_against = part.marked_against or {"paper": part.paper, "earlier": dict(earlier)}
                if _has_another_key(pile, part, part.marked_against, earlier):
                    part.waits = "another key"
            if answer_in(part) and not is_redrawn:
                earlier[part.part] = answer_in(part)


def decide(pile: Pile, student: str, questions: Collection[str] | None = None) -> None:
    """Bring a student's parts up to date with her pages, confirmations and marks: in these questions, or in all."""
    pages = pages_of(pile, student)
    used = [page for page in pages if page.state == "used"]
    if not used:
        return
    wanted = [WrittenPart.page_id.in_([page.id for page in used])]
    if questions is not None:
        wanted.append(WrittenPart.question.in_(questions))
    parts, boxes = defaultdict(list), defaultdict(list)
    for part in pile.db.scalars(select(WrittenPart).where(*wanted).order_by(WrittenPart.part_number, WrittenPart.id)):
        parts[part.question].append(part)
    for box in pile.db.scalars(select(Reading).join(WrittenPart).where(*wanted).order_by(Reading.id)):
        boxes[box.part_id].append(box)
    # A script with nothing on any page is an absent student's, and gets no marks at all.
    has_sat = any(page.cause != MAY_HIDE_PENCIL for page in used)
    for question, its_parts in parts.items():
        attached = [page.placed for page in pages if page.state == "extra" and page.question == question]
        _decide_question(pile, its_parts, boxes, main_paper(used), max(attached, default=None), has_sat)
