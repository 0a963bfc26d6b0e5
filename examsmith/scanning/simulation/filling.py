"""Writes on a printed answer sheet as a student would."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium

from examsmith.exams.answer_sheets.geometry import Box, Region, SheetLayout
from examsmith.scanning.files import PDFIUM_LOCK
from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.simulation.crossings_out import crossed_out
from examsmith.scanning.simulation.glyphs import Hand, overlaid
from examsmith.scanning.simulation.tick_marks import Mark, tick_mark
from examsmith.scanning.simulation.words import Penman

_PADDING = 1.2
"""The millimetres that a student leaves inside a border."""
_HABITUAL_TICKS: tuple[Mark, ...] = ("tick", "tick", "tick", "large tick", "cross", "slash")


def printed_pages(pdf: Path | bytes, layout: SheetLayout) -> list[Picture]:
    """Return the pages of an answer sheet that nobody has written on, at 8 pixels a millimetre."""
    width, height = (round(side * PIXELS_A_MM) for side in layout.size)
    with PDFIUM_LOCK, pdfium.PdfDocument(pdf) as document:
        # PDFium rounds the size up, and stretches the page to it.
        drawn = (page.render((width - 0.01) / page.get_width(), grayscale=True) for page in document)
        return [bitmap.to_numpy().reshape(bitmap.height, -1)[:height, :width].copy() for bitmap in drawn]


def fill_sheet(
    pdf: Path | bytes,
    layout: SheetLayout,
    written: Mapping[Box, str],
    hand: Hand,
    struck: Mapping[Box, str] | None = None,
) -> list[Picture]:
    """Return the sheet's pages with these texts in their boxes. A tick box is ticked, whatever its text.

    What is `struck` stands crossed out before a cell's number, and a tick box that is struck is blacked out.
    """
    pages, struck, rng = printed_pages(pdf, layout), struck or {}, hand.rng
    penman, tick = Penman(rng), _HABITUAL_TICKS[rng.integers(len(_HABITUAL_TICKS))]
    for box in layout.boxes:
        if box not in written and box not in struck:
            continue
        page = pages[box.page - 1]
        if box.type == "tick":
            put_mark(page, box, "filled" if box in struck else tick, hand)
        elif box.type == "number":
            pieces = [crossed_out(hand.write(struck[box]), rng, pen=hand.pen)] if box in struck else []
            pieces += [hand.write(written[box])] if box in written else []
            put_inside(page, box, _side_by_side(pieces), rng)
        else:
            room = box.grown(-1.5 * _PADDING)
            block = penman.write(written[box], round(room.width * PIXELS_A_MM), round(room.height * PIXELS_A_MM))
            put(page, block, room.x * PIXELS_A_MM, room.y * PIXELS_A_MM)
    return pages


def write_id(pages: Sequence[Picture], layout: SheetLayout, student: str, hand: Hand) -> None:
    """Write a student's id in the cells on each page of a nameless copy."""
    for number, page in enumerate(pages, start=1):
        cells = [cell for cell in layout.id_cells if cell.page == number]
        for cell, digit in zip(cells, student, strict=False):
            put_inside(page, cell, hand.write(digit), hand.rng)


def put_mark(page: Picture, box: Box, mark: Mark, hand: Hand) -> None:
    """Draw a mark on a tick box."""
    picture, left, top = tick_mark(mark, box.width, hand.pen, hand.rng)
    put(page, picture, (box.x + box.width / 2) * PIXELS_A_MM + left, (box.y + box.height / 2) * PIXELS_A_MM + top)


def put_inside(page: Picture, cell: Region, writing: Picture, rng: np.random.Generator) -> None:
    """Put writing near the middle of a cell, squeezed if it would not fit."""
    room = cell.grown(-_PADDING)
    space = np.array([room.width, room.height]) * PIXELS_A_MM
    size = np.minimum(writing.shape[::-1], space).astype(int)
    squeezed = np.asarray(cv2.resize(writing, size.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
    left, top = (space - size) * rng.uniform(0.2, 0.8, 2)
    put(page, squeezed, room.x * PIXELS_A_MM + left, room.y * PIXELS_A_MM + top)


def put(page: Picture, writing: Picture, left: float, top: float) -> None:
    """Put writing on a page, with its top left corner at these pixels."""
    under = page[round(top) :, round(left) :][: writing.shape[0], : writing.shape[1]]
    np.minimum(under, writing[: under.shape[0], : under.shape[1]], out=under)


def _side_by_side(pieces: Sequence[Picture]) -> Picture:
    placed, x = [], 0
    for piece in pieces:
        placed.append((piece, x, -len(piece) // 2))
        x += piece.shape[1] + 2 * PIXELS_A_MM
    return overlaid(placed)
