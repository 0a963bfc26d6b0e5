"""What a person does with a page: say whose it is, attach it to a question, choose among repeats, discard it."""

import time
from collections.abc import Mapping
from pathlib import Path

from examsmith.exams.answer_sheets.geometry import SheetLayout
from examsmith.pile.deciding import pages_of
from examsmith.pile.extra import require_scan_extra
from examsmith.pile.pictures import from_jpeg, is_aligned, page_picture
from examsmith.pile.pile import Pile
from examsmith.pile.placing import settle
from examsmith.pile.problems import where_is
from examsmith.store.tables import ScannedPage, WrittenPart
from generator.errors import InputError, unknown
from generator.text import Text

_NOT_READ = Text(
    "{page} has not been read as an answer sheet; first say which page it is",
    "{page}还没有被识别为答题纸；请先指明它是第几页",
)
_HAS_MARKS = Text(
    "{page} has been marked, and would lose its marks if it were turned or read as another page; "
    "if it really is another page, discard it and scan it again",
    "{page}已经评阅过，旋转或改作另一页会丢失其上的评分；如果它确实是另一页，请弃用后重新扫描",
)


def _sheet(pile: Pile, page_id: int) -> ScannedPage:
    page = pile.get(ScannedPage, page_id)
    if page.sort != "sheet":
        raise InputError(_NOT_READ.format(page=where_is(page)))
    return page


def _give(pile: Pile, page: ScannedPage, student: str, who: str) -> None:
    page.student, page.is_discarded, page.ruled_paper = pile.seat(student).student, False, ""
    page.placed, page.placed_by, page.chosen = time.time(), who, 0


def give_pages(pile: Pile, students: Mapping[int, str], who: str) -> None:
    """Give each of these sheets, by its id, to a student: a nameless copy, or one that has another's name on it.

    She is then marked by the paper that the sheet was printed for. If she has that page already, it is a repeat.
    """
    require_scan_extra()
    from examsmith.pile.likeness import note_likeness

    with pile.changing():
        pages = [_sheet(pile, page_id) for page_id in students]
        former_students = [page.student for page in pages]
        for page in pages:
            _give(pile, page, students[page.id], who)
        for page in pages:
            note_likeness(pile, page)
        settle(pile, pages, former_students)


def _layout_for(pile: Pile, page: ScannedPage, student: str, paper: str | None) -> SheetLayout:
    """Return the layout that a page most likely has: by its own code, by its student's other pages, or the latest."""
    others = [other for other in pages_of(pile, student) if other.state == "used"]
    for known in (page, *others):
        if known.layout and paper in (None, known.paper):
            return pile.layouts[known.layout]
    paper = paper or pile.seat(student).paper
    if paper not in pile.papers:
        raise InputError(unknown("paper", paper, list(pile.papers)))
    if paper in pile.layouts.current_ids:
        return pile.layouts.current(paper)
    raise InputError(Text("no answer sheet has been printed for that paper", "还没有为这份试卷打印过答题纸"))


def assign_page(
    pile: Pile,
    page_id: int,
    student: str,
    number: int,
    who: str,
    *,
    paper: str | None = None,
    turns: int = 0,
    model: Path | None = None,
) -> None:
    """Say that a page is this page of a student's sheet, and read it as that. `paper` is for one that is not her own.

    A page whose corner marks cannot be found gets so many quarter `turns` clockwise, and all its boxes go to a person.
    """
    require_scan_extra()
    from threadpoolctl import threadpool_limits

    from examsmith.pile.examining import examine_as
    from examsmith.pile.storing import store_page
    from examsmith.scanning.numbers import Readers

    page = pile.get(ScannedPage, page_id)
    layout = _layout_for(pile, page, pile.seat(student).student, paper)
    if not 1 <= number <= layout.pages:
        pages = layout.pages
        raise InputError(Text(f"this answer sheet has pages 1 to {pages}", f"这份答题纸只有第 1 至 {pages} 页"))
    seen = None
    if not is_aligned(pile, page) or (page.layout, page.number) != (layout.id, number) or turns:
        readers = Readers(model, download=False)
        with threadpool_limits(1):
            seen = examine_as(from_jpeg(page_picture(pile, page)), layout, number, readers, turns)
    with pile.changing():
        if seen:
            if pile.db.scalar(pile.select(WrittenPart).filter_by(page_id=page_id).where(WrittenPart.marked_by != "")):
                raise InputError(_HAS_MARKS.format(page=where_is(page)))
            page.paper, page.layout, page.number = layout.paper, layout.id, number
            store_page(pile, page, seen)
        page.sort, page.question = "sheet", ""
        give_pages(pile, {page_id: student}, who)


def attach_page(pile: Pile, page_id: int, student: str, question: str, who: str) -> None:
    """Attach a page to a student's question as an extra sheet. Each part of the question then goes to a person."""
    with pile.changing():
        page = pile.get(ScannedPage, page_id)
        former_student = page.student
        _give(pile, page, student, who)
        page.sort, page.question = "extra", pile.exam.question(question)
        settle(pile, [page], [former_student])


def choose_page(pile: Pile, page_id: int) -> None:
    """Use this page and none of its repeats. They are kept with all that was done on them, and can be chosen again."""
    with pile.changing():
        page = _sheet(pile, page_id)
        page.chosen, page.is_discarded = time.time(), False
        settle(pile, [page])


def discard_page(pile: Pile, page_id: int) -> None:
    """Leave a page out of the pile. It is kept, and can be restored."""
    with pile.changing():
        page = pile.get(ScannedPage, page_id)
        page.is_discarded = True
        settle(pile, [page])


def restore_page(pile: Pile, page_id: int) -> None:
    with pile.changing():
        page = pile.get(ScannedPage, page_id)
        page.is_discarded = False
        settle(pile, [page])
