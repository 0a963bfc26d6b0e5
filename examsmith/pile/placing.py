"""Works out each page's state: above all, which of several pages for one place in a script is the one in use.

Nothing is ever deleted for this. When a page is discarded or its scan is taken back, the next best takes its place.
"""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import ColumnElement, select

from examsmith.pile.deciding import decide, pages_of
from examsmith.pile.pile import Pile
from examsmith.store.tables import Reading, ScannedPage, WrittenPart


def settle_page(page: ScannedPage) -> None:
    """Set a page's state as if its student had no other."""
    if page.file.scan.taken_back:
        page.state = "taken-back"
    elif page.is_discarded:
        page.state = "discarded"
    elif page.sort == "sheet":
        page.state = "used" if page.student else "nameless"
    else:
        page.state = page.sort


def _has_box(pile: Pile, page: ScannedPage, condition: ColumnElement[bool]) -> bool:
    boxes = select(Reading.id).join(WrittenPart).where(WrittenPart.page_id == page.id, condition)
    return pile.db.scalar(boxes.limit(1)) is not None


def _choose_among(pile: Pile, rivals: list[ScannedPage]) -> None:
    """Keep in use the page that a person chose, or else one that was worked on, or else the first with any writing."""
    is_worked_on = WrittenPart.marked.is_not(None) | (Reading.status == "confirmed")
    worked_on = {page for page in rivals if _has_box(pile, page, is_worked_on)}
    written = {page for page in rivals if _has_box(pile, page, Reading.ink != "blank")}
    used = max(rivals, key=lambda page: (page.chosen, page in worked_on, page in written, -page.placed, -page.id))
    seen = {used.likeness}
    for page in rivals:
        if page is used:
            continue
        if page.likeness in seen:
            page.state = "copy"
        elif used.chosen >= page.placed or (used in written and page not in written | worked_on):
            page.state = "replaced"
        else:
            page.state = "repeat"
        seen.add(page.likeness)


def settle_student(pile: Pile, student: str) -> None:
    """Set the state of each of a student's pages, and decide again what is written on those in use."""
    pages = pages_of(pile, student)
    by_number = defaultdict(list)
    for page in pages:
        settle_page(page)
        if page.state == "used":
            by_number[page.number].append(page)
    for rivals in by_number.values():
        if len(rivals) > 1:
            _choose_among(pile, rivals)
    for page in pages:
        if page.state == "unreadable" and page.number in by_number:
            page.state = "replaced"
    decide(pile, student)


def settle(pile: Pile, pages: Iterable[ScannedPage], former_students: Iterable[str | None] = ()) -> None:
    """Settle all that depends on these pages, which have changed. They may have been other students' before."""
    students = set(former_students)
    for page in pages:
        settle_page(page)
        students.add(page.student)
    for student in students:
        if student is not None:
            settle_student(pile, student)
