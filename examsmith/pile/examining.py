"""Makes of one picture all that is stored about a page. It touches no database, so pages can be done in parallel."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from examsmith.exams.answer_sheets.codes import exam_code
from examsmith.exams.answer_sheets.geometry import BLANK_BACK, Box, PageCode, SheetLayout
from examsmith.exams.answer_sheets.layouts import Layouts
from examsmith.exams.exam import Exam
from examsmith.pile.pictures import MARGIN, as_jpeg
from examsmith.pile.problems import MAY_HIDE_PENCIL
from examsmith.scanning.aligning import Aligned, align
from examsmith.scanning.blank_pages import looks_blank
from examsmith.scanning.identifying import identify
from examsmith.scanning.ink import look_at
from examsmith.scanning.numbers import Readers
from examsmith.scanning.pictures import PIXELS_A_MM, Picture, crop
from examsmith.store.tables.scans import PageSort

# A page that may yet be assigned by hand is read from its stored picture.
_QUALITY_FOR_READING = 90
_PRINTED_RIM = 30
_NO_PICTURE = np.full((297, 210), 128, np.uint8)


@dataclass(frozen=True)
class SeenBox:
    box: Box
    ink: str
    picture: bytes
    guess: str = ""
    evidence: bytes = b""


@dataclass(frozen=True)
class SeenPage:
    sort: PageSort
    picture: bytes
    cause: str = ""
    code: PageCode | None = None
    """Only for a page of this exam."""
    boxes: list[SeenBox] = field(default_factory=list)
    written_id: str = ""


def _read_boxes(page: Picture, inks: dict[Box, str], readers: Readers) -> list[SeenBox]:
    seen = {box: SeenBox(box, ink, as_jpeg(crop(page, box.grown(MARGIN)))) for box, ink in inks.items()}
    numbers = [box for box, ink in inks.items() if box.type == "number" and ink != "blank"]
    for box, reading in zip(numbers, readers.read(page, numbers), strict=True):
        ink = "struck-out" if reading.is_struck_out and inks[box] != "unseen" else inks[box]
        seen[box] = replace(seen[box], ink=ink, guess=reading.guess, evidence=reading.evidence)
    return list(seen.values())


def _read_sheet(aligned: Aligned, layout: SheetLayout, number: int, readers: Readers) -> SeenPage:
    inks = look_at(aligned.picture, layout, number)
    boxes = (box for box in layout.boxes if box.page == number)
    seen = {box: "unseen" if box in aligned.unseen else inks[box] for box in boxes}
    return SeenPage("sheet", as_jpeg(aligned.picture), boxes=_read_boxes(aligned.picture, seen, readers))


def _set_aside(picture: Picture, sort: PageSort, cause: str = "", code: PageCode | None = None) -> SeenPage:
    return SeenPage(sort, as_jpeg(picture) if sort == "blank" else as_jpeg(picture, _QUALITY_FOR_READING), cause, code)


def _is_blank_back(page: Picture) -> bool:
    """Say whether nothing is written between the codes and marks that a sheet's blank back is printed with."""
    middle, rim = page.copy(), _PRINTED_RIM * PIXELS_A_MM
    middle[:rim] = middle[-rim:] = 255
    return looks_blank(middle)


def _is_black_and_white(picture: Picture) -> bool:
    return bool(np.isin(picture[::9, ::9], (0, 255)).mean() > 0.999)


def examine(picture: Picture | None, exam: Exam, layouts: Layouts, readers: Readers) -> SeenPage:
    """Tell what a page is, and read it if it is one of this exam's. There is no `picture` if it is damaged."""
    if picture is None:
        return _set_aside(_NO_PICTURE, "unreadable", "damaged")
    sighting = identify(picture)
    code = sighting.code
    if code is None:
        if sighting.is_blank:
            return _set_aside(picture, "blank")
        if sighting.has_several_sheets:
            return _set_aside(picture, "unreadable", "several sheets")
        if sighting.other_codes and not sighting.marks:
            return _set_aside(picture, "foreign", "no answer sheet")
        return _set_aside(picture, "unreadable", "no code")
    if code.exam != exam_code(exam):
        return _set_aside(picture, "foreign", "another exam")
    if code.layout not in layouts or code.page > layouts[code.layout].pages:
        return _set_aside(picture, "foreign", "another printing")
    # An exam and its make-up have the same code.
    if code.paper == exam.makeup or all(paper.code != code.paper for paper in exam.papers):
        return _set_aside(picture, "foreign", "another sitting")
    layout = layouts[code.layout]
    aligned = align(picture, sighting, layout, code.page)
    if aligned is None:
        return _set_aside(picture, "unreadable", "not aligned", code)
    if code.page == BLANK_BACK:
        if _is_blank_back(aligned.picture):
            return _set_aside(picture, "blank")
        return _set_aside(picture, "unreadable", "on the back", code)
    cells = [] if code.copy else [cell for cell in layout.id_cells if cell.page == code.page]
    written_id = readers.read_digits(aligned.picture, cells) if cells else ""
    seen = _read_sheet(aligned, layout, code.page, readers)
    may_hide_pencil = {box.ink for box in seen.boxes} == {"blank"} and _is_black_and_white(picture)
    return replace(seen, code=code, written_id=written_id, cause=MAY_HIDE_PENCIL if may_hide_pencil else "")


def examine_as(picture: Picture, layout: SheetLayout, number: int, readers: Readers, turns: int = 0) -> SeenPage:
    """Read a picture as the page that a person says it is.

    If it cannot be aligned, it is given so many quarter `turns` clockwise and stretched to the page, and no box is
    decided without a person.
    """
    if aligned := align(picture, identify(picture), layout, number):
        return _read_sheet(aligned, layout, number, readers)
    width, height = (round(side * PIXELS_A_MM) for side in layout.size)
    turned = np.ascontiguousarray(np.rot90(picture, -turns))
    page = np.asarray(cv2.resize(turned, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    inks = {box: "unseen" for box in layout.boxes if box.page == number}
    return SeenPage("sheet", as_jpeg(page), boxes=_read_boxes(page, inks, readers))
