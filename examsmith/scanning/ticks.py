"""Tells a tick from other marks in a tick box, and decides what a blacked-out box means."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

import cv2
import numpy as np

from examsmith.exams.answer_sheets.geometry import Box
from examsmith.scanning.blots import Blot, Edges
from examsmith.scanning.pictures import PIXELS_A_MM, Picture

Shape = Literal["none", "tick", "cross", "filled", "other"]
"""What is drawn in a tick box. A V and a slash are ticks. A dot, a dash, a ring and a scribble are "other"."""
Meaning = Literal["blank", "written", "doubtful"]

# Lengths are in millimetres.
_SMALLEST, _FLATTEST, _LARGEST = 2, 1.2, 16
_NEAR_THE_MIDDLE = 1.7
_BORDER = 4
"""How many pixels inside a box's edge are lost with its border."""
_FILLED, _MOST_COVERED_BY_A_TICK = 0.85, 0.6
_MOST_INK = 3
"""A tick's strokes are at most this many times as long as the tick is across."""
_THICKEST = 0.3
_MOST_CROSSED_THRICE = 0.25
_ROUND, _CLOSED = 0.5, 0.9
_FILLED_ROWS_FOR_A_HABIT = 3


def shape_of(blots: Sequence[Blot], border: Edges) -> Shape:
    """Say what these blots are, which belong to the tick box with this border."""
    if not blots:
        return "none"
    # Dirt beside a tick is no part of its shape.
    longest = max(blot.length for blot in blots)
    strokes = [blot for blot in blots if blot.length >= min(longest, 1)]
    xs, ys = np.concatenate([blot.xs for blot in strokes]), np.concatenate([blot.ys for blot in strokes])
    width, height = (int(np.ptp(places) + 1) / PIXELS_A_MM for places in (xs, ys))
    if not _SMALLEST <= max(width, height) <= _LARGEST or height < _FLATTEST:
        return "other"

    across, down = xs - (border.left + border.right - 1) / 2, ys - (border.top + border.bottom - 1) / 2
    half_side = min(border.right - border.left, border.bottom - border.top) // 2 - _BORDER
    covered = np.count_nonzero(np.maximum(abs(across), abs(down)) < half_side) / (2 * half_side) ** 2
    if covered >= _FILLED:
        return "filled"
    if covered > _MOST_COVERED_BY_A_TICK or np.hypot(across, down).min() > _NEAR_THE_MIDDLE * PIXELS_A_MM:
        return "other"

    mark = np.zeros((np.ptp(ys) + 3, np.ptp(xs) + 3), np.uint8)
    mark[ys - ys.min() + 1, xs - xs.min() + 1] = 1
    if _is_scribble(mark) or _is_ring(mark):
        return "other"
    return "cross" if _is_cross(mark) else "tick"


def _crossings(mark: Picture) -> Picture:
    """Count the strokes that each row meets."""
    return np.asarray((mark[:, 1:] > mark[:, :-1]).sum(axis=1), np.uint8)


def _is_scribble(mark: Picture) -> bool:
    """Tell whether a mark has more ink than two strokes have: longer, thicker, or going to and fro."""
    outlines, _ = cv2.findContours(mark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
    size = 2 * cv2.minEnclosingCircle(np.concatenate(outlines))[1]
    thickness = 2 * cv2.distanceTransform(mark, cv2.DIST_L2, 3).max()
    crossed_thrice = max(np.mean(_crossings(lines) >= 3) for lines in (mark, mark.T))
    return bool(length > _MOST_INK * size or thickness > _THICKEST * size + 4 or crossed_thrice > _MOST_CROSSED_THRICE)


def _is_ring(mark: Picture) -> bool:
    """Tell whether the ink runs nearly all the way round a wide space."""
    hull = cv2.convexHull(cv2.findNonZero(mark))
    if 4 * np.pi * cv2.contourArea(hull) < _ROUND * cv2.arcLength(hull, closed=True) ** 2:
        return False
    rim = cv2.polylines(np.zeros_like(mark), [hull], True, (1,)) > 0
    return bool(np.mean(cv2.distanceTransform(1 - mark, cv2.DIST_L2, 3)[rim] <= 3) >= _CLOSED)


def _is_cross(mark: Picture) -> bool:
    """Tell whether two strokes end both at the top and at the bottom."""
    crossings, third = _crossings(mark), len(mark) // 3
    return all(np.mean(rows >= 2) >= 0.4 for rows in (crossings[:third], crossings[-third:]))


def is_only_a_tail(blot: Blot, box: Box, border: Edges) -> bool:
    """Tell whether a tick that belongs to another box only clips this one."""
    across, down = blot.xs - (border.left + border.right) / 2, blot.ys - (border.top + border.bottom) / 2
    misses_the_middle = np.hypot(across, down).min() > _NEAR_THE_MIDDLE * PIXELS_A_MM
    return bool(misses_the_middle and 2 * blot.boxes[box] < max(blot.boxes.values()))


def meanings_of(shapes: Mapping[Box, Shape]) -> dict[Box, Meaning]:
    """Decide which of a page's tick boxes are chosen, from the shapes in them all."""
    rows: dict[tuple[str, str, int], dict[Box, Shape]] = defaultdict(dict)
    for box, shape in shapes.items():
        rows[box.question, box.part, box.row][box] = shape
    ticked = sum(shape in ("tick", "cross") for shape in shapes.values())
    filled_rows = sum("filled" in row.values() for row in rows.values())
    fills_as_a_habit = not ticked and filled_rows >= _FILLED_ROWS_FOR_A_HABIT

    meanings: dict[Box, Meaning] = {}
    for row in rows.values():
        drawn = set(row.values())
        meaning: dict[Shape, Meaning] = {"none": "blank", "tick": "written", "cross": "written"}
        if drawn == {"tick", "cross"}:
            # With every box marked, the crosses may say no.
            meaning["cross"] = "doubtful"
        if drawn & {"tick", "cross"} and "other" not in drawn and ticked > filled_rows:
            # She ticks, and has cancelled one as the sheet tells her to.
            meaning["filled"] = "blank"
        elif fills_as_a_habit and drawn == {"filled", "none"}:
            meaning["filled"] = "written"
        meanings |= {box: meaning.get(shape, "doubtful") for box, shape in row.items()}
    return meanings
