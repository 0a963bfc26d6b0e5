"""The pages of a returned script, and the writing of red ink on one of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO

from PIL import Image

from examsmith.exams.answer_sheets.geometry import CLEAR_MARGIN, PAGE_SIZES, Box, Region, SheetLayout, Size
from examsmith.returning.red_ink import Point, Writing, side_by_side, words
from examsmith.returning.room import Room

_MARGIN, _UNDER_A_HEADING = 8, 18
# How far a part's mark may stand from its boxes.
_BESIDE, _ABOVE_OR_BELOW = 34, 9


@dataclass
class ReturnedPage:
    """A scanned page with what is written on it in red. One that stands in for a missing page has no picture."""

    size: Size
    writing: Writing = field(default_factory=Writing)
    id: int | None = None
    """The scanned page's."""
    jpeg: bytes = b""
    picture_at: Region | None = None
    questions: dict[str, Region] = field(default_factory=dict)
    """Where each question stands on it."""

    def cut_out(self, question: str) -> Region:
        """Return the piece of the page that shows a question, with the room on its right where a tick may stand."""
        frame = self.questions[question]
        return replace(frame, width=frame.width + 2 * CLEAR_MARGIN)

    def columns(self) -> list[Region]:
        """Return the page in pieces that suit a narrow screen: both halves of an A3 sheet, or else the whole."""
        width, height = self.size
        whole = Region(page=0, x=0, y=0, width=width, height=height)
        if self.size != PAGE_SIZES["A3"]:
            return [whole]
        # A frame of the right half begins about the middle. The sealing line moves it to one side or the other.
        starts = [region.x for region in self.questions.values() if region.x > 0.48 * width]
        cut = min([*starts, 0.53 * width]) - 3
        return [replace(whole, width=cut), replace(whole, x=cut, width=width - cut)]


def notice_page(notice: str) -> ReturnedPage:
    """Return an empty page that says this."""
    width, _ = size = PAGE_SIZES["A4"]
    return ReturnedPage(size, Writing().with_added(words(notice, 5, width - 50), 25, 40))


def extra_page(page_id: int, jpeg: bytes, question: str, heading: str) -> ReturnedPage:
    """Return an extra sheet as it was scanned, fitted on A4 under a heading."""
    wide, high = Image.open(BytesIO(jpeg), formats=["JPEG"]).size
    short_side, long_side = PAGE_SIZES["A4"]
    width, height = (long_side, short_side) if wide > high else (short_side, long_side)
    scale = min((width - 2 * _MARGIN) / wide, (height - _UNDER_A_HEADING - _MARGIN) / high)
    at = Region(page=0, x=(width - wide * scale) / 2, y=_UNDER_A_HEADING, width=wide * scale, height=high * scale)
    writing = Writing().with_added(words(heading, 4.5), at.x, _MARGIN + 2)
    whole = Region(page=0, x=0, y=0, width=width, height=height)
    return ReturnedPage((width, height), writing, page_id, jpeg, at, {question: whole})


def _overlap(one: Region, other: Region) -> Region:
    x, y = max(one.x, other.x), max(one.y, other.y)
    right, bottom = min(one.x + one.width, other.x + other.width), min(one.y + one.height, other.y + other.height)
    return Region(page=one.page, x=x, y=y, width=max(0, right - x), height=max(0, bottom - y))


class SheetPage:
    """One page of an answer sheet, while it is being marked."""

    def __init__(self, page_id: int, jpeg: bytes, layout: SheetLayout, number: int) -> None:
        self.layout, self.number = layout, number
        self.whole = Region(page=number, x=0, y=0, width=layout.size[0], height=layout.size[1])
        self._room = Room(jpeg, layout.size)
        self.score_cells = [cell for cell in layout.score_cells if cell.page == number]
        self.frames = [frame for frame in layout.frames if frame.page == number]
        self.boxes: defaultdict[tuple[str, str], list[Box]] = defaultdict(list)
        """By question and part."""
        for box in layout.boxes:
            if box.page == number:
                self.boxes[box.question, box.part].append(box)
                if box.type != "area":
                    self._room.take(box)
        for region in (*self.score_cells, *layout.identity):
            if region.page == number:
                self._room.take(region)
        self.parts = {name: Region.around(list(boxes)) for name, boxes in self.boxes.items()}
        questions = {
            frame.question: Region.around([other for other in self.frames if other.question == frame.question])
            for frame in self.frames
        }
        self.returned = ReturnedPage(layout.size, Writing(), page_id, jpeg, self.whole, questions)

    def write_at(self, writing: Writing, x: float, y: float) -> None:
        self.returned.writing = self.returned.writing.with_added(writing, x, y)

    def ring(self, box: Region) -> None:
        ring = box.grown(0.3)
        self._room.take(ring)
        self.returned.writing = self.returned.writing.with_ring(ring)

    def write(self, choices: Iterable[Writing], within: Region, near: Point, avoiding: Sequence[Region] = ()) -> bool:
        """Write the first of the choices for which there is clear paper within a region. Say whether there was."""
        for writing in choices:
            if place := self._room.find((writing.width, writing.height), within, near, avoiding):
                self._room.take(place)
                self.write_at(writing, place.x, place.y)
                return True
        return False

    def write_beside(self, question: str, part: str, choices: Sequence[Writing], label: Writing) -> bool:
        """Write to the right of a part's boxes or in its own area, and never where it would seem to be another's.

        What has to stand above or below the boxes has the part's label before it.
        """
        boxes, frame = self.parts[question, part], self.returned.questions.get(question, self.whole)
        right, middle = boxes.x + boxes.width, boxes.y + boxes.height / 2
        others = [region for key, region in self.parts.items() if key[1] and key != (question, part)]
        others += [other.grown(-CLEAR_MARGIN) for other in self.frames if other.question != question]
        beside = replace(boxes.grown(1), x=right, width=_BESIDE)
        around = replace(boxes.grown(_ABOVE_OR_BELOW), x=boxes.x, width=boxes.width + _BESIDE)
        near, is_area = (right + 1, middle), self.boxes[question, part][0].type == "area"
        return (
            (is_area and self.write(choices, boxes, near, others))
            or self.write(choices, _overlap(beside, frame.grown(CLEAR_MARGIN)), near, others)
            or self.write((side_by_side(label, choice) for choice in choices), _overlap(around, frame), near, others)
        )
