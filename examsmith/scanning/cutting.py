"""Cuts the writing out of a cell for the readers: without the printed border, the neighbours' ink or far-off dust."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from examsmith.exams.answer_sheets.geometry import Region
from examsmith.scanning.pictures import PIXELS_A_MM, Picture, crop

Writing = NDArray[np.float32]
"""Rows of ink, from 0 for paper to 1 for the pen's full darkness."""

MARGIN = 2
"""The millimetres around a cell that are looked at, since writing may run over the border."""

# In pixels.
_MARGIN = MARGIN * PIXELS_A_MM
_BORDER_SEARCH = 8
_BORDER_REACH = 3
_ON_THE_BORDER = 4
_SPECK = 7
_THINNEST_PEN = 2.5
_LEAST_HEIGHT = 20
# In levels of grey below the paper's.
_FAINTEST_INK = 24


def cut_writing(page: Picture, cell: Region) -> Writing | None:
    """Return what is written in a cell of an aligned page, cut close to the ink, or None if nothing is."""
    return writing_in(crop(page, cell.grown(MARGIN)))


def writing_in(picture: Picture) -> Writing | None:
    """Return what is written in the picture of a cell with its margin, or None if nothing is."""
    if min(picture.shape) <= 2 * (_MARGIN + _BORDER_SEARCH):
        return None
    paper = np.sort(picture[::4, ::4], axis=None)[picture.size // 16 * 3 // 4]
    ink = np.maximum(np.float32(paper) - picture, 0, dtype=np.float32)
    inset = _MARGIN + _BORDER_SEARCH // 2
    inside = ink[inset:-inset, inset:-inset]
    strong = np.sort(inside[inside > max(_FAINTEST_INK, inside.max() / 3)])
    if not strong.size:
        return None
    darkness = strong[strong.size * 4 // 5]
    ink /= darkness

    top, bottom = (_erase_border(ink, row, covered=0.45) for row in (_MARGIN, len(ink) - _MARGIN))
    # A 1 that is written on a side of the cell covers more than half of it.
    left, right = (_erase_border(ink.T, column, covered=0.65) for column in (_MARGIN, len(ink.T) - _MARGIN))
    is_ink = (ink > max(0.25, _FAINTEST_INK / darkness)).astype(np.uint8)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(is_ink)
    # The first blot is the paper.
    is_kept = _belong_to_the_cell(stats[1:], centres[1:], (left, top, right, bottom))
    if not is_kept.any():
        return None
    kept = stats[1:][is_kept]
    (x, y), (x_end, y_end) = kept[:, :2].min(axis=0), (kept[:, :2] + kept[:, 2:4]).max(axis=0)
    writing: Writing = np.minimum(ink[y:y_end, x:x_end], 1)
    writing[np.r_[False, ~is_kept][labels[y:y_end, x:x_end]]] = 0
    lacking = max(0, _LEAST_HEIGHT - len(writing))
    return np.pad(writing, ((lacking // 2, lacking - lacking // 2), (0, 0))) if lacking else writing


def _belong_to_the_cell(stats: NDArray[Any], centres: NDArray[Any], border: tuple[int, ...]) -> NDArray[np.bool_]:
    """Tell which blots of ink are part of the cell's writing. `stats` has each one's x, y, width, height and area."""
    left, top, right, bottom = border
    starts, sizes, areas = stats[:, :2], stats[:, 2:4], stats[:, 4]
    ends, lengths = starts + sizes, sizes.max(axis=1)

    def reach_in(depth: int) -> NDArray[np.bool_]:
        is_past = (ends > (left + depth + 1, top + depth + 1)) & (starts < (right - depth, bottom - depth))
        return np.asarray(is_past.all(axis=1))

    def are_centred(beyond: int) -> NDArray[np.bool_]:
        return np.asarray(((centres > (left - beyond, top)) & (centres < (right + beyond, bottom + 3))).all(axis=1))

    is_inside = (are_centred(0) & reach_in(_ON_THE_BORDER)) | reach_in(_MARGIN)
    is_stroke = is_inside & (lengths >= _SPECK)
    if not is_stroke.any():
        return np.zeros(len(stats), bool)

    # Near the strokes, lesser ink counts too: it may be a point, what the scanner left of a sign, or a 1 on the border.
    start, end = starts[is_stroke].min(axis=0), ends[is_stroke].max(axis=0)
    reach = max(end[1] - start[1], _LEAST_HEIGHT) * np.array([1, 0.3])
    is_near = ((ends > start - reach) & (starts < end + reach)).all(axis=1)
    is_off_the_sides = (ends[:, 0] > left + _ON_THE_BORDER + 1) & (starts[:, 0] < right - _ON_THE_BORDER)
    is_at_the_foot = (starts[:, 1] >= bottom - _ON_THE_BORDER) & (ends[:, 1] < bottom + _MARGIN - _BORDER_REACH)
    is_low_point = is_off_the_sides & is_at_the_foot & (sizes[:, 1] > _THINNEST_PEN) & (sizes[:, 0] < 2 * _SPECK)
    is_on_the_border = are_centred(_ON_THE_BORDER) & (lengths >= _SPECK) & (areas >= _THINNEST_PEN * lengths)
    return np.asarray(is_stroke | (is_near & (is_inside | is_low_point | is_on_the_border)))


def _erase_border(ink: Writing, expected: int, covered: float) -> int:
    """Erase the line that runs along the rows near this one, except where writing meets it. Return its row.

    `covered` is the largest share of the line that writing may lie on.
    """
    first = expected - _BORDER_SEARCH
    rows = ink[first : expected + _BORDER_SEARCH + 1, _MARGIN:-_MARGIN]
    # The border runs the whole way, so it is darker than writing even in its lighter half.
    lighter_half = np.sort(rows, axis=1)[:, : rows.shape[1] // 2].mean(axis=1)
    strength = lighter_half + 0.2 * rows.mean(axis=1)
    darkest = np.flatnonzero(strength >= 0.7 * strength.max())
    darkest = darkest[abs(darkest - strength.argmax()) <= _BORDER_REACH]
    row = first + round(darkest.mean()) if strength.max() > 0.01 else expected
    band = ink[row - _BORDER_REACH : row + _BORDER_REACH + 1]
    thickness = band.sum(axis=0)
    along = np.sort(thickness[_MARGIN:-_MARGIN])
    usual = along[int(len(along) * (1 - covered))]
    band[:, thickness < usual + max(1.2, 0.25 * usual)] = 0
    return row


def is_in_pieces(writing: Writing) -> bool:
    """Tell whether the writing has a gap wider than it is high, or a character that is raised or over another."""
    is_ink = (writing > 0.3).astype(np.uint8)
    height = len(writing)
    if np.diff(np.flatnonzero(is_ink.any(axis=0))).max(initial=0) > 1.1 * height:
        return True
    stats = cv2.connectedComponentsWithStats(is_ink)[2][1:]
    # The loose top of a 5 is too flat to count as a character.
    left, top, width, tall, _ = stats[stats[:, 3] > 0.25 * height].T
    is_above = (top + tall)[:, None] <= top + 2
    is_in_line = (left[:, None] < left + width) & ((left + width)[:, None] > left)
    return bool((is_above & is_in_line).any() or (top + tall < 0.4 * height).any())


def fitted(writing: Writing, height: int, above: int, beside: int) -> Writing:
    """Return the writing scaled to fill this height, with so many pixels of paper above and below, and beside it."""
    inner = height - 2 * above
    width = max(1, round(writing.shape[1] * inner / len(writing)))
    method = cv2.INTER_AREA if inner < len(writing) else cv2.INTER_LINEAR
    result = np.zeros((height, width + 2 * beside), np.float32)
    result[above : above + inner, beside : beside + width] = cv2.resize(writing, (width, inner), interpolation=method)
    return result
