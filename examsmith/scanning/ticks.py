"""Tells a tick from other marks in a tick box, and decides what a blacked-out box means."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Literal

import cv2
import numpy as np

from examsmith.exams.answer_sheets.geometry import CLEAR_MARGIN, Box, Region
from examsmith.scanning.blots import Blot, Edges, Places
from examsmith.scanning.pictures import PIXELS_A_MM, Picture

Shape = Literal["none", "tick", "cross", "filled", "other"]
"""What is drawn in a tick box. A V and a slash are ticks. A dot, a dash, a ring and a scribble are "other"."""
Meaning = Literal["blank", "written", "doubtful"]

# Lengths are in millimetres.
_SMALLEST, _FLATTEST, _LARGEST = 2, 1.2, 16
_NEAR_THE_MIDDLE = 1.45
_BORDER = 3
"""How many pixels inside a box's edge its border may darken."""
# The shares of a box that are dark. A heavy cross lies between the two.
_FILLED, _MOST_COVERED_BY_A_TICK = 0.85, 0.43
_FAINTEST = 45
_MOST_INK = 2.5
"""A tick's strokes are at most this many times as long as the tick is across."""
_MOST_CROSSED_THRICE = 0.3
_ROUND = 0.86
"""An outline's area over that of a circle which is as long: 0.79 for a square, and 1 for a circle."""
_FILLED_ROWS_FOR_A_HABIT = 3
_LARGEST_LABEL = 14
_INK_IN_A_TICK = 1.5
"""The square millimetres of black that a small tick adds, which is more than two printed letters differ by."""


def shape_of(page: Picture, blots: Sequence[Blot], border: Edges, writing: float) -> Shape:
    """Say what these blots are, which belong to the tick box with this border. `writing` is as in `PageInk`."""
    if not blots:
        return "none"
    # Dirt beside a tick is no part of its shape.
    longest = max(blot.length for blot in blots)
    strokes = [blot for blot in blots if blot.length >= min(longest, 1)]
    xs, ys = np.concatenate([blot.xs for blot in strokes]), np.concatenate([blot.ys for blot in strokes])
    width, height = (int(np.ptp(places) + 1) / PIXELS_A_MM for places in (xs, ys))
    if not _SMALLEST <= max(width, height) <= _LARGEST or height < _FLATTEST:
        return "other"

    if _misses_the_middle(xs, ys, border):
        return "other"
    darkness = 255 - page[border.inside(_BORDER)]
    # A mark that is much fainter than her other writing may have been rubbed out, or show through from the back.
    if darkness.max() < max(_FAINTEST, writing / 2):
        return "other"
    covered = np.mean(darkness > darkness.max() / 2)
    if covered > _MOST_COVERED_BY_A_TICK:
        return "filled" if covered >= _FILLED else "other"

    mark = np.zeros((np.ptp(ys) + 3, np.ptp(xs) + 3), np.uint8)
    mark[ys - ys.min() + 1, xs - xs.min() + 1] = 1
    if _is_scribble(mark) or _is_ring(mark):
        return "other"
    return "cross" if _is_cross(mark) else "tick"


def _crossings(mark: Picture) -> Picture:
    """Count the strokes that each row meets."""
    return np.asarray((mark[:, 1:] > mark[:, :-1]).sum(axis=1), np.uint8)


def _is_scribble(mark: Picture) -> bool:
    """Tell whether a mark has more than two strokes have: it is longer, or goes to and fro."""
    outlines, _ = cv2.findContours(mark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
    size = 2 * cv2.minEnclosingCircle(np.concatenate(outlines))[1]
    crossed_thrice = max(np.mean(_crossings(lines) >= 3) for lines in (mark, mark.T))
    return bool(length > _MOST_INK * size or crossed_thrice > _MOST_CROSSED_THRICE)


def _is_ring(mark: Picture) -> bool:
    hull = cv2.convexHull(cv2.findNonZero(mark))
    return 4 * np.pi * cv2.contourArea(hull) > _ROUND * cv2.arcLength(hull, closed=True) ** 2


def _is_cross(mark: Picture) -> bool:
    """Tell whether two strokes end both at the top and at the bottom."""
    crossings, third = _crossings(mark), len(mark) // 3
    return all(np.mean(rows >= 2) >= 0.4 for rows in (crossings[:third], crossings[-third:]))


def is_only_a_tail(blot: Blot, box: Box, border: Edges) -> bool:
    """Tell whether a tick that belongs to another box only clips this one."""
    return _misses_the_middle(blot.xs, blot.ys, border) and 2 * blot.boxes[box] < max(blot.boxes.values())


def _misses_the_middle(xs: Places, ys: Places, border: Edges) -> bool:
    across, down = xs - (border.left + border.right) / 2, ys - (border.top + border.bottom) / 2
    return bool(np.hypot(across, down).min() > _NEAR_THE_MIDDLE * PIXELS_A_MM)


def _rows(shapes: Mapping[Box, Shape]) -> list[dict[Box, Shape]]:
    rows: dict[tuple[str, str, int], dict[Box, Shape]] = defaultdict(dict)
    for box, shape in shapes.items():
        rows[box.question, box.part, box.row][box] = shape
    return list(rows.values())


def meanings_of(shapes: Mapping[Box, Shape]) -> dict[Box, Meaning]:
    """Decide which of a page's tick boxes are chosen, from the shapes in them all."""
    rows = _rows(shapes)
    ticked = sum(shape in ("tick", "cross") for shape in shapes.values())
    filled_rows = sum("filled" in row.values() for row in rows)
    fills_as_a_habit = not ticked and filled_rows >= _FILLED_ROWS_FOR_A_HABIT
    chooses_by_crosses = any(set(row.values()) == {"cross", "none"} for row in rows)

    meanings: dict[Box, Meaning] = {}
    for row in rows:
        drawn = set(row.values())
        meaning: dict[Shape, Meaning] = {"none": "blank", "tick": "written", "cross": "written"}
        if "tick" in drawn and not ("none" in drawn and chooses_by_crosses):
            # Beside a tick, a cross may say no.
            meaning["cross"] = "doubtful"
        if drawn & {"tick", "cross"} and "other" not in drawn and ticked > filled_rows:
            # She ticks, and has cancelled one as the sheet tells her to.
            meaning["filled"] = "blank"
        elif fills_as_a_habit and drawn == {"filled", "none"}:
            meaning["filled"] = "written"
        meanings |= {box: meaning.get(shape, "doubtful") for box, shape in row.items()}
    return meanings


def marked_on_the_label(page: Picture, shapes: Mapping[Box, Shape], printed: Sequence[Region]) -> Iterator[Box]:
    """Yield each box in an unticked row whose letter has more ink than the others: it may be ticked or ringed."""
    labels = [Edges.of(region) for region in printed if max(region.width, region.height) <= _LARGEST_LABEL]
    for row in _rows(shapes):
        if set(row.values()) != {"none"}:
            continue
        amounts = {}
        for box in (box for box in row if len(box.label) == 1 and labels):
            label = min(labels, key=Edges.of(box).gap_to)
            if label.gap_to(Edges.of(box)) <= CLEAR_MARGIN + 1:
                amounts[box] = np.sum(255 - page[label.inside(-_BORDER)]) / 255 / PIXELS_A_MM**2
        for box, amount in amounts.items():
            # A Chinese character has far more ink than a letter.
            is_letter = box.label.isascii()
            others = [amounts[other] for other in amounts if other != box and other.label.isascii() == is_letter]
            if others and amount > median(others) + _INK_IN_A_TICK:
                yield box
