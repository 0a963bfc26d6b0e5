"""Where everything stands on a printed answer sheet, in millimetres from the top left corner of its page."""

from dataclasses import dataclass
from typing import Self

from graders.facets.sheet import SpotType

Size = tuple[float, float]
"""A page's width and height."""

PAGE_SIZES: dict[str, Size] = {"A4": (210, 297), "A3": (420, 297)}
CLEAR_MARGIN = 1.5
"""Nothing is printed inside a box, or this near to it."""
BORDER = 0.35
"""The thickness of a box's border, whose middle is on the box's edge."""


@dataclass(frozen=True, kw_only=True)
class Region:
    """A rectangle on one of the pages, which count from 1."""

    page: int
    x: float
    y: float
    width: float
    height: float

    def grown(self, margin: float) -> "Region":
        """Return the region with this margin added all round."""
        width, height = self.width + 2 * margin, self.height + 2 * margin
        return Region(page=self.page, x=self.x - margin, y=self.y - margin, width=width, height=height)

    @classmethod
    def around(cls, regions: "list[Region]") -> "Region":
        """Return the smallest region that holds these, which are all on one page."""
        x, y = min(region.x for region in regions), min(region.y for region in regions)
        right = max(region.x + region.width for region in regions)
        bottom = max(region.y + region.height for region in regions)
        return Region(page=regions[0].page, x=x, y=y, width=right - x, height=bottom - y)


@dataclass(frozen=True, kw_only=True)
class Box(Region):
    """A place to write in. All the boxes of one part are on one page."""

    question: str
    part: str
    """Empty for a question's area for working."""
    type: SpotType
    row: int = 1
    column: int = 1
    value: str = ""
    label: str = ""


@dataclass(frozen=True, kw_only=True)
class Frame(Region):
    """All the room that belongs to a question on one page."""

    question: str


@dataclass(frozen=True, kw_only=True)
class ScoreCell(Region):
    """A cell in which the sum of some questions' marks is written."""

    questions: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class SheetLayout:
    """One paper's answer sheet as it was printed. It is kept for good, so that the sheet scans after any update."""

    id: str
    """A digest of the other fields, which each page's code holds."""
    paper: str
    size: Size
    pages: int
    problems: dict[str, str]
    """A digest of each question's problem, by which one that has been redrawn since is known."""
    boxes: tuple[Box, ...]
    frames: tuple[Frame, ...]
    printed: tuple[Region, ...]
    """Where there is print within the frames, besides the boxes' borders. Ink anywhere else is the student's."""
    identity: tuple[Region, ...]
    """Where the student's name, id and class stand. Markers are not shown these."""
    id_cells: tuple[Region, ...]
    """On each page, cells for the digits of the student's id, in order. Only a nameless copy prints them.

    They run across the top, or down the margin behind a sealing line. A short id leaves the last ones empty.
    """
    score_cells: tuple[ScoreCell, ...]


@dataclass(frozen=True)
class PageCode:
    """What the two QR codes on a page say."""

    exam: str
    paper: str
    copy: str
    """A digest of the id of the student whose name is printed on the sheet, or empty on a nameless copy."""
    page: int
    """From 1, or BLANK_BACK."""
    layout: str

    def text(self) -> str:
        return ":".join([_PREFIX, self.exam, self.paper, self.copy, str(self.page), self.layout])

    @classmethod
    def read(cls, text: str) -> Self | None:
        """Return the code that the text stands for, or None if it is no answer sheet's."""
        match text.split(":"):
            case [prefix, exam, paper, copy, page, layout] if prefix == _PREFIX and page in _PAGE_NUMBERS:
                return cls(exam, paper, copy, int(page), layout)
        return None


_PREFIX = "ES1"
_PAGE_NUMBERS = frozenset(map(str, range(1000)))
BLANK_BACK = 0
"""The page number in the code of a blank back, which pads a sheet of an odd number of pages in print.pdf."""

CORNER_MARK = 6
"""The side of a corner mark."""
QR_SIDE = 18
"""The side of a QR code, without the white border that it needs."""
_FROM_THE_EDGE = 8


def corner_marks(size: Size) -> list[tuple[float, float]]:
    """Return the top left corner of each of a page's six marks. Mark n is number n of ArUco's DICT_4X4_50."""
    near, right, bottom = _FROM_THE_EDGE, *(side - _FROM_THE_EDGE - CORNER_MARK for side in size)
    middle = (near + right) / 2
    return [(near, near), (middle, near), (right, near), (right, bottom), (middle, bottom), (near, bottom)]


def code_corners(size: Size) -> list[tuple[float, float]]:
    """Return the top left corner of each of a page's two QR codes, which lie far apart and in from the corners."""
    inward = _FROM_THE_EDGE + CORNER_MARK + 6
    return [(size[0] - inward - QR_SIDE, _FROM_THE_EDGE), (inward, size[1] - _FROM_THE_EDGE - QR_SIDE)]
