"""A page of an answer sheet, drawn straight into a picture, which is much quicker than printing one."""

import cv2
import numpy as np
import segno

from examsmith.exams.answer_sheets.geometry import (
    CORNER_MARK,
    PAGE_SIZES,
    QR_SIDE,
    Box,
    PageCode,
    Region,
    SheetLayout,
    code_corners,
    corner_marks,
)
from examsmith.scanning.pictures import PIXELS_A_MM, crop

CODE = PageCode("EXAM0001", "A", "COPY0001", 1, "LAYOUT01")


def layout_on(paper="A4"):
    """Return a layout whose first page has rows of ticks, a grid and an area, and whose second has two areas."""
    size = PAGE_SIZES[paper]
    ticks = [
        Box(
            page=1,
            x=30 + 8 * n,
            y=50 + 8 * row,
            width=5,
            height=5,
            question=str(row),
            part="a",
            type="tick",
            value=value,
        )
        for row in range(8)
        for n, value in enumerate("ABCD")
    ]
    cells = [
        Box(
            page=1,
            x=80 + 20 * n,
            y=110 + 10 * m,
            width=20,
            height=10,
            question="8",
            part="a",
            type="number",
            row=m + 1,
            column=n + 1,
        )
        for m in range(4)
        for n in range(4)
    ]
    areas = [
        Box(page=page, x=16, y=y, width=size[0] - 32, height=90, question=f"{page}-{y}", part="a", type="area")
        for page, y in [(1, 178), (2, 40), (2, 150)]
    ]
    return SheetLayout(
        id=CODE.layout, paper="A", size=size, pages=2, problems={}, boxes=(*ticks, *cells, *areas),
        frames=(), printed=(), identity=(), id_cells=(), score_cells=(),
    )  # fmt: skip


def patch(page, corner, side):
    """Return a square of the page, which can be painted."""
    return crop(page, Region(page=1, x=corner[0], y=corner[1], width=side, height=side))


def draw_code(page, corner, text):
    modules = 255 - 255 * np.array(segno.make_qr(text, error="m").matrix, np.uint8)
    square = patch(page, corner, QR_SIDE)
    square[:] = cv2.resize(modules, square.shape, interpolation=cv2.INTER_AREA)


def draw_page(layout, code=CODE):
    page = np.full([round(side * PIXELS_A_MM) for side in layout.size[::-1]], 255, np.uint8)
    marks = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    for number, corner in enumerate(corner_marks(layout.size)):
        patch(page, corner, CORNER_MARK)[:] = marks.generateImageMarker(number, CORNER_MARK * PIXELS_A_MM)
    for corner in code_corners(layout.size):
        draw_code(page, corner, code.text())
    for box in layout.boxes:
        if box.page == code.page:
            crop(page, box.grown(0.125))[:] = 0
            crop(page, box.grown(-0.125))[:] = 255
    return page
