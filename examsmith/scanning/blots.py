"""Finds the student's ink on an aligned page: all that is darker than paper and was not printed, in connected blots."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from examsmith.exams.answer_sheets.geometry import Box, Region, SheetLayout
from examsmith.scanning.pictures import PIXELS_A_MM, Picture

Places = NDArray[np.int32]
"""The columns, or the rows, of some pixels."""

# Darkness runs from 0 for paper to 255 for black. Ink is at least this share as dark as the page's writing, so that a
# pen's show-through is not ink, and faint pencil is.
_SHARE_OF_THE_WRITING, _FAINTEST_INK, _DARKEST_PAPER = 0.25, 24, 44
_BLACK = 100
_MISALIGNMENT = 0.7
"""Print may be this many millimetres from its place."""
_BORDER_SOUGHT = 7
"""A border is looked for this many pixels to each side of its place."""
_PIXELS_IN_A_POINT = 8
"""A point made with a pen of 0.4 mm covers at least this many pixels. Anything smaller is a speck."""
_PIXELS_IN_A_WORD = 2000
_RIM = 2 * PIXELS_A_MM
# The millimetres for which a tick's stroke is followed where it has been rubbed out.
_ACROSS_PRINT, _ALONG_A_BORDER = 8, 2.5


class Edges(NamedTuple):
    """A rectangle in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, region: Region) -> Self:
        sides = region.x, region.y, region.x + region.width, region.y + region.height
        return cls(*(max(0, round(side * PIXELS_A_MM)) for side in sides))

    def inside(self, inset: int = 0) -> tuple[slice, slice]:
        """Return the rows and columns that lie at least this far inside."""
        return slice(self.top + inset, self.bottom - inset), slice(self.left + inset, self.right - inset)

    def gap_to(self, other: "Edges") -> float:
        """Return the millimetres between two rectangles."""
        across = max(0, self.left - other.right, other.left - self.right)
        down = max(0, self.top - other.bottom, other.top - self.bottom)
        return hypot(across, down) / PIXELS_A_MM


@dataclass(frozen=True, eq=False)
class Blot:
    """Ink that hangs together, or nearly: a stroke that crosses a border is one blot, and so may a whole number be."""

    xs: Places
    ys: Places
    boxes: dict[Box, int]
    """How many of its pixels lie in each box that it reaches, with the greatest number first."""

    @property
    def home(self) -> Box | None:
        """The box that holds the most of it."""
        return next(iter(self.boxes), None)

    @cached_property
    def edges(self) -> Edges:
        return Edges(int(self.xs.min()), int(self.ys.min()), int(self.xs.max()) + 1, int(self.ys.max()) + 1)

    @property
    def length(self) -> float:
        """Its width or its height in millimetres, whichever is greater."""
        left, top, right, bottom = self.edges
        return max(right - left, bottom - top) / PIXELS_A_MM


@dataclass(frozen=True, eq=False)
class PageInk:
    """The ink within a page's frames."""

    blots: list[Blot]
    """Specks are left out."""
    borders: dict[Box, Edges]
    """Where each box's border was found."""
    full_areas: set[Box]
    """The areas that plainly hold writing. To save time, only the ink near their borders is among the blots."""
    crumbs: dict[Box, int]
    """How many tiny black spots there are in each cell and tick box."""
    writing: float
    """How dark the middle of a stroke is, in the darker writing on the page."""


def find_ink(page: Picture, layout: SheetLayout, page_number: int) -> PageInk:
    """Return the ink on this page of the layout."""
    boxes = [box for box in layout.boxes if box.page == page_number]
    darkness = np.zeros(page.shape, np.uint8)
    for frame in layout.frames:
        if frame.page == page_number:
            within = Edges.of(frame.grown(-_MISALIGNMENT)).inside()
            np.invert(page[within], out=darkness[within])
    for region in layout.printed:
        if region.page == page_number:
            darkness[Edges.of(region.grown(_MISALIGNMENT)).inside()] = 0
    borders = {box: _rub_out_border(darkness, page, box) for box in boxes}

    writing = _darkness_of_writing(darkness, list(borders.values()))
    faintest = min(max(_SHARE_OF_THE_WRITING * writing, _FAINTEST_INK), _DARKEST_PAPER)
    full_areas = {box for box in boxes if box.type == "area" and _is_full(darkness[borders[box].inside()])}
    for area in full_areas:
        darkness[borders[area].inside(_RIM)] = 0
    crumbs = {box: _count_crumbs(darkness[borders[box].inside(_BORDER_SOUGHT)]) for box in boxes if box.type != "area"}
    blots = _with_tails_joined(_blots(darkness, faintest, borders), page, borders)
    return PageInk(blots, borders, full_areas, crumbs, writing)


def _rub_out_border(darkness: Picture, page: Picture, box: Box) -> Edges:
    """Take a box's border out of the darkness, with as little else as can be, and return where it was."""
    left, top, right, bottom = Edges.of(box)
    if box.type == "area":
        # A long border may lie askew, and a person reads the area anyway.
        cv2.rectangle(darkness, (left, top), (right, bottom), (0,), 2 * _BORDER_SOUGHT)
        return Edges(left, top, right, bottom)
    lefts, rights = (_line_near(page.T, x, top, bottom) for x in (left, right))
    tops, bottoms = (_line_near(page, y, left, right) for y in (top, bottom))
    for columns in (lefts, rights):
        darkness[tops.start : bottoms.stop, columns] = 0
    for rows in (tops, bottoms):
        darkness[rows, lefts.start : rights.stop] = 0
    return Edges(*((line.start + line.stop) // 2 for line in (lefts, tops, rights, bottoms)))


def _line_near(page: Picture, row: int, start: int, stop: int) -> slice:
    """Return the rows that a printed line takes up, which should run along this row from start to stop."""
    first = row - _BORDER_SOUGHT
    strip = np.sort(page[first : row + _BORDER_SOUGHT, start:stop:2], axis=1)
    # Only print is dark along four fifths of a side: even a 1 that hugs the border is not.
    greys = strip[:, strip.shape[1] * 4 // 5].tolist()
    paper, darkest = max(greys), min(greys)
    if paper - darkest < _FAINTEST_INK:
        return slice(row - 3, row + 3)
    dark = [index for index, grey in enumerate(greys) if paper - grey > (paper - darkest) / 4]
    # One more row on each side takes the line's ragged edge.
    return slice(first + dark[0] - 1, first + dark[-1] + 2)


def _darkness_of_writing(darkness: Picture, boxes: Sequence[Edges]) -> float:
    sample = np.concatenate([darkness[box.inside()][::3, ::3].ravel() for box in boxes])
    marked = sample[sample > _FAINTEST_INK]
    return float(np.quantile(marked, 0.97)) if len(marked) else 0


def _is_full(area: Picture) -> bool:
    return 4 * int(np.count_nonzero(area[::2, ::2] > 2 * _DARKEST_PAPER)) > _PIXELS_IN_A_WORD + area.size / 200


def _count_crumbs(darkness: Picture) -> int:
    if darkness.max() < _BLACK:
        return 0
    outlines, _ = cv2.findContours(
        (darkness > _DARKEST_PAPER).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    spots = (darkness[y : y + height, x : x + width] for x, y, width, height in map(cv2.boundingRect, outlines))
    return sum(max(spot.shape) <= PIXELS_A_MM and int(spot.max()) >= _BLACK for spot in spots)


def _blots(darkness: Picture, faintest: float, borders: dict[Box, Edges]) -> list[Blot]:
    # Noise is dark in single pixels, and ink in several together.
    _, is_ink = cv2.threshold(cv2.min(darkness, cv2.blur(darkness, (3, 3))), faintest, 1, cv2.THRESH_BINARY)
    found = cv2.findNonZero(is_ink)
    if found is None:
        return []
    xs, ys = found.reshape(-1, 2).T.astype(np.int32)

    # At half the size, each pixel grown by one reaches over the gap that a rubbed-out border has left.
    coarse = np.zeros((len(darkness) // 2 + 1, darkness.shape[1] // 2 + 1), np.uint8)
    coarse[ys // 2, xs // 2] = 1
    _, labels = cv2.connectedComponents(cv2.dilate(coarse, np.ones((4, 4), np.uint8)))
    numbers = np.asarray(labels[ys // 2, xs // 2], np.int32)

    # A stroke ends where it is half as dark as at its darkest, however blurred or faint it is.
    greys, darkest = darkness[ys, xs], np.zeros(numbers.max() + 1, np.uint8)
    np.maximum.at(darkest, numbers, greys)
    kept = np.flatnonzero(greys >= np.minimum(darkest[numbers] // 2, _BLACK))
    kept = kept[np.argsort(numbers[kept], kind="stable")]
    xs, ys, numbers = xs[kept], ys[kept], numbers[kept]

    boxes, places = list(borders), np.zeros(darkness.shape, np.uint16)
    for place, edges in enumerate(borders.values(), start=1):
        places[edges.inside()] = place
    starts = np.flatnonzero(np.diff(numbers)) + 1
    blots = []
    for own_xs, own_ys in zip(np.split(xs, starts), np.split(ys, starts), strict=True):
        if len(own_xs) < _PIXELS_IN_A_POINT:
            continue
        counts = np.bincount(places[own_ys, own_xs])[1:]
        reached = sorted(np.flatnonzero(counts), key=lambda index: -counts[index])
        blots.append(Blot(own_xs, own_ys, {boxes[index]: int(counts[index]) for index in reached}))
    return blots


def _with_tails_joined(blots: list[Blot], page: Picture, borders: dict[Box, Edges]) -> list[Blot]:
    """Join each tick to the rest of its tail, which was cut off where it crossed print or left its frame."""
    strokes = blots
    for tick in blots:
        if tick.home is None or tick.home.type != "tick" or tick not in strokes:
            continue
        border = borders[tick.home]
        leaves_its_box = max(border.top - tick.edges.top, tick.edges.right - border.right) >= PIXELS_A_MM / 2
        reach = _ACROSS_PRINT if leaves_its_box else _ALONG_A_BORDER
        near = (blot for blot in strokes if blot is not tick and blot.edges.gap_to(tick.edges) < reach)
        if pieces := [blot for blot in near if _is_one_stroke(tick, blot, page)]:
            pieces.append(tick)
            xs, ys = np.concatenate([blot.xs for blot in pieces]), np.concatenate([blot.ys for blot in pieces])
            counts = sum((Counter(blot.boxes) for blot in pieces), Counter[Box]())
            strokes = [blot for blot in strokes if blot not in pieces] + [Blot(xs, ys, dict(counts.most_common()))]
    return strokes


def _is_one_stroke(first: Blot, second: Blot, page: Picture) -> bool:
    """Tell whether something dark runs on the page from one blot to the other, where they are nearest."""
    ones, others = (np.column_stack([blot.xs, blot.ys])[:: 1 + len(blot.xs) // 150] for blot in (first, second))
    distances = np.square(ones[:, None] - others).sum(axis=2)
    one, other = np.unravel_index(distances.argmin(), distances.shape)
    ends = np.array([ones[one], others[other]])
    (left, top), (right, bottom) = ends.min(axis=0) - 3, ends.max(axis=0) + 4
    _, labels = cv2.connectedComponents((page[top:bottom, left:right] < 255 - _DARKEST_PAPER).astype(np.uint8))
    start, end = labels[ends[:, 1] - top, ends[:, 0] - left]
    return bool(start and start == end)
