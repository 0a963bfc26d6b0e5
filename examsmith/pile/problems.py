"""Lists what is wrong with the pile's pages: missing, nameless, repeated, foreign and unreadable ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import func, select

from examsmith.pile.pile import Pile
from examsmith.store.tables import ScannedPage
from examsmith.store.tables.scans import PageState
from generator.text import Text

PROBLEM_STATES: tuple[PageState, ...] = ("nameless", "repeat", "unreadable", "foreign")
"""The states in which a page awaits a person."""

PAGE_OF = Text("page {page} of {student}", "{student} 的第 {page} 页")
MAY_HIDE_PENCIL = "black and white"
"""The cause that a sheet has if it looks unwritten, in a scan that would have lost light pencil."""

CAUSES = {
    MAY_HIDE_PENCIL: Text(
        "it shows no writing, but was scanned in black and white", "看不到字迹，但它是以黑白模式扫描的"
    ),
    "damaged": Text("its picture is damaged", "图像已损坏"),
    "several sheets": Text("it shows more than one sheet", "画面中不止一张答题纸"),
    "no code": Text("no code can be read on it", "读不出二维码"),
    "not aligned": Text("too few of its corner marks are seen", "能看到的定位标记太少"),
    "on the back": Text("something is written on this back of a sheet", "答题纸的空白背面写有内容"),
    "another sitting": Text(
        "its paper is not set at this sitting", "它对应的试卷不属于这一场次，例如把补考和正考弄混了"
    ),
    "no answer sheet": Text("it is no answer sheet, but perhaps a question paper", "不是答题纸，可能是试题卷"),
    "another exam": Text("it belongs to another exam", "属于另一场考试"),
    "another printing": Text("it was printed from another copy of this exam", "是用这场考试的另一份副本打印的"),
}


def where_is(page: ScannedPage) -> Text:
    """Name a page by its file and its place there."""
    if page.file.pages == 1:
        return Text(page.file.name, page.file.name)
    return Text(f"{page.file.name}, page {page.place}", f"{page.file.name} 第 {page.place} 页")


def pages_in(pile: Pile, states: Collection[PageState] = PROBLEM_STATES) -> Sequence[ScannedPage]:
    """List the pages that are in one of these states, in the order in which they were scanned."""
    pages = pile.select(ScannedPage).where(ScannedPage.state.in_(states))
    return pile.db.scalars(pages.order_by(ScannedPage.id)).all()


def page_counts(pile: Pile) -> Counter[PageState]:
    counts = select(ScannedPage.state, func.count()).filter_by(exam_id=pile.exam_id).group_by(ScannedPage.state)
    return Counter(dict(pile.db.execute(counts).all()))


def script_pages(pile: Pile, student: str) -> list[ScannedPage]:
    """Return a student's pages that are in use, in order, and then the extra sheets."""
    pages = pile.select(ScannedPage).filter_by(student=student).where(ScannedPage.state.in_(["used", "extra"]))
    return sorted(pile.db.scalars(pages), key=lambda page: (page.state == "extra", page.number, page.id))


def is_surely_hers(pile: Pile, student: str) -> bool:
    """Tell whether a student has a script with no unsettled repeat. Of two such pages, either may be a classmate's."""
    repeat = pile.db.scalar(pile.select(ScannedPage).filter_by(student=student, state="repeat"))
    return repeat is None and bool(script_pages(pile, student))


def page_in_use(pile: Pile, repeat: ScannedPage) -> ScannedPage | None:
    """Return the page that is in use in the place which this one has too."""
    same_place = pile.select(ScannedPage).filter_by(student=repeat.student, number=repeat.number, state="used")
    return pile.db.scalar(same_place)


def missing_pages(pile: Pile) -> dict[str, list[int]]:
    """Return the numbers of the pages that each script lacks. A student with no page at all is not listed."""
    pages = select(ScannedPage.student, ScannedPage.layout, ScannedPage.number).filter_by(exam_id=pile.exam_id)
    numbers: defaultdict[str, set[int]] = defaultdict(set)
    layouts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for page in pile.db.execute(pages.filter_by(state="used")):
        numbers[page.student].add(page.number)
        layouts[page.student][page.layout] += 1
    missing = {}
    for student in sorted(numbers):
        [(layout, _)] = layouts[student].most_common(1)
        if lacking := {box.page for box in pile.layouts[layout].boxes} - numbers[student]:
            missing[student] = sorted(lacking)
    return missing
