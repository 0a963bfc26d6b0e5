"""Finds clear paper on a scanned page, so that nothing is written over the student's work or over the print."""

from collections.abc import Iterable
from io import BytesIO
from math import ceil, floor

import numpy as np
from PIL import Image

from examsmith.exams.answer_sheets.geometry import Region, Size
from examsmith.returning.red_ink import Point

_CELLS_A_MM = 2
# A cell is the mean of many pixels, so a thin pencil line makes it only a little darker than white.
_DARKEST_PAPER = 238
_GAP = 0.4


def _cells(region: Region) -> tuple[slice, slice]:
    """Return the rows and the columns that a region touches."""
    top, left = (max(0, floor(edge * _CELLS_A_MM)) for edge in (region.y, region.x))
    bottom, right = (max(0, ceil(edge * _CELLS_A_MM)) for edge in (region.y + region.height, region.x + region.width))
    return slice(top, bottom), slice(left, right)


class Room:
    """Knows which half millimetres of an aligned page are taken."""

    def __init__(self, jpeg: bytes, size: Size) -> None:
        cells = round(size[0] * _CELLS_A_MM), round(size[1] * _CELLS_A_MM)
        picture = Image.open(BytesIO(jpeg), formats=["JPEG"])
        picture.draft("L", cells)
        self._taken = np.array(picture.convert("L").resize(cells, Image.Resampling.BOX)) < _DARKEST_PAPER

    def take(self, region: Region) -> None:
        self._taken[_cells(region)] = True

    def find(self, size: Size, within: Region, near: Point, avoiding: Iterable[Region] = ()) -> Region | None:
        """Return the clear rectangle of this size whose left edge is nearest to a point, if there is one."""
        taken = self._taken.copy()
        for region in avoiding:
            taken[_cells(region)] = True
        rows, columns = _cells(within)
        window = taken[rows, columns]
        wide, high = (ceil((side + 2 * _GAP) * _CELLS_A_MM) for side in size)
        if high > window.shape[0] or wide > window.shape[1]:
            return None
        # From the sums over all top left corners, any rectangle's sum takes four terms.
        sums = np.pad(window.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32), ((1, 0), (1, 0)))
        in_rectangle = sums[high:, wide:] - sums[:-high, wide:] - sums[high:, :-wide] + sums[:-high, :-wide]
        clear_rows, clear_columns = np.nonzero(in_rectangle == 0)
        if not len(clear_rows):
            return None
        x, y = (clear_columns + columns.start) / _CELLS_A_MM + _GAP, (clear_rows + rows.start) / _CELLS_A_MM + _GAP
        best = np.argmin(np.hypot(x - near[0], y + size[1] / 2 - near[1]))
        return Region(page=within.page, x=float(x[best]), y=float(y[best]), width=size[0], height=size[1])
