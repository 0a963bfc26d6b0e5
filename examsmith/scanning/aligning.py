"""Brings a scanned page into line with its layout, or refuses to, since a shift turns one tick into another."""

from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np
from numpy.typing import NDArray

from examsmith.exams.answer_sheets.geometry import QR_SIDE, Box, SheetLayout, Size, code_corners
from examsmith.scanning.borders import Fit, Probes, bent_to_borders, borders_seen
from examsmith.scanning.identifying import Sighting, printed_and_seen, square_at
from examsmith.scanning.lighting import evenly_lit
from examsmith.scanning.pictures import PIXELS_A_MM, Picture, Points, crop, transformed

_FEWEST_ANCHORS = 3
_FURTHEST_STRAY = 4
"""A mark or code that lies more millimetres than this from its place is not this page's."""
_LEAST_IN_PICTURE = 0.8
_LEAST_BORDER_SEEN = 0.75
_FURTHEST_SLIP = 15
"""Boxes that are more millimetres apart than this are not mixed up by any feeder or fold."""
_IN_A_MIRROR = [0, 3, 2, 1]
"""The order in which a mirrored code's corners are found."""
_SHADE = 0.6


@dataclass(frozen=True, eq=False)
class Aligned:
    """A page as its layout has it."""

    picture: Picture
    """The page at 8 pixels a millimetre, with white paper. What lay outside the scan is black."""
    unseen: frozenset[Box]
    """The boxes that are not surely whole and in place: torn, covered, creased or outside the scan.

    A person must look at these. They are shaded in the picture, so that they cannot pass for blank.
    """
    fit: Fit


def align(picture: Picture, sighting: Sighting, layout: SheetLayout, page: int) -> Aligned | None:
    """Return the picture as this page of the layout, or None if its marks and borders do not bear that out.

    The picture needs no code, so a person may say which page it is.
    """
    anchors = _anchors(sighting, layout.size)
    if anchors is None:
        return None
    printed, seen = anchors
    fit = Fit.flat(layout.size, _perspective(printed, seen))
    if _share_in_picture(fit, picture) < _LEAST_IN_PICTURE:
        return None
    picture = _without_fine_grain(picture, fit)

    unseen: frozenset[Box] = frozenset()
    if boxes := [box for box in layout.boxes if box.page == page]:
        probes = Probes.round_each(boxes)
        fit = bent_to_borders(picture, fit, probes, printed.mean(axis=1), seen.mean(axis=1))
        is_seen = borders_seen(picture, fit, probes)
        if min(is_seen[probes.axes == axis].mean() for axis in (0, 1)) < _LEAST_BORDER_SEEN:
            return None
        broken = [box for owner, box in enumerate(boxes) if not _is_whole(is_seen[probes.owners == owner])]
        unseen = _with_their_like(broken, boxes)

    flat = evenly_lit(_flattened(picture, fit), PIXELS_A_MM)
    for box in unseen:
        inside = crop(flat, box)
        inside[:] = inside * _SHADE
    return Aligned(flat, unseen, fit)


def _perspective(printed: Points, seen: Points) -> NDArray[np.float64]:
    matrix, _ = cv2.findHomography(printed.reshape(-1, 2), seen.reshape(-1, 2))
    return np.eye(3) if matrix is None else np.asarray(matrix, float)


def _stray(printed: Points, seen: Points) -> float:
    """Return by how many millimetres the worst corner is out of place, in the perspective that suits them all best."""
    return float(np.linalg.norm(transformed(seen, _perspective(seen, printed)) - printed, axis=2).max())


def _anchors(sighting: Sighting, size: Size) -> tuple[Points, Points] | None:
    """Return the corners of the marks and codes on the page and in the picture, or None if they make no one page."""
    outlines = sighting.code_outlines
    if len(sighting.marks) + len(outlines) < _FEWEST_ANCHORS:
        return None
    marks_printed, marks_seen = printed_and_seen(sighting.marks, size)
    seen = np.array([*marks_seen, *outlines])
    # The two codes are alike, so either may be the upper one.
    places = np.array([square_at(corner, QR_SIDE) for corner in code_corners(size)])
    orders = [*permutations(places, len(outlines)), *permutations(places[:, _IN_A_MIRROR], len(outlines))]
    printed = min((np.array([*marks_printed, *order]) for order in orders), key=lambda order: _stray(order, seen))
    return (printed, seen) if _stray(printed, seen) <= _FURTHEST_STRAY else None


def _share_in_picture(fit: Fit, picture: Picture) -> float:
    points = fit.grid_in_picture(np.linspace(5, fit.size[0] - 5, 30), np.linspace(5, fit.size[1] - 5, 30))
    return float(((points >= 0) & (points < picture.shape[::-1])).all(axis=2).mean())


def _without_fine_grain(picture: Picture, fit: Fit) -> Picture:
    """Blur a picture that is much finer than an aligned page, whose pixels could else fall beside a thin line."""
    middle, beside = fit.in_picture(np.array(fit.size) / 2 + [[0, 0], [1 / PIXELS_A_MM, 0]])
    fineness = float(np.linalg.norm(beside - middle))
    return np.asarray(cv2.GaussianBlur(picture, (3, 3), fineness / 3), np.uint8) if fineness > 1.6 else picture


def _is_whole(is_seen: NDArray[np.bool_]) -> bool:
    """Tell whether a box's border is all there, but for single probes, which writing or a faint copy may hide."""
    missing = ~is_seen
    return bool(missing.mean() < 0.25 and not (missing & np.roll(missing, 1)).any())


def _with_their_like(broken: list[Box], boxes: list[Box]) -> frozenset[Box]:
    """Add the rest of each broken box's part, row and column: if one is amiss, each may be in a neighbour's place."""
    reached, waiting = set(broken), list(broken)
    while waiting:
        box = waiting.pop()
        alike = {other for other in boxes if _could_pass_for(other, box)} - reached
        reached |= alike
        waiting += alike
    parts = {(box.question, box.part) for box in broken}
    return frozenset(reached | {box for box in boxes if (box.question, box.part) in parts})


def _could_pass_for(one: Box, other: Box) -> bool:
    has_same_size = abs(one.width - other.width) < 1 and abs(one.height - other.height) < 1
    return has_same_size and max(abs(one.x - other.x), abs(one.y - other.y)) <= _FURTHEST_SLIP


def _flattened(picture: Picture, fit: Fit) -> Picture:
    """Return the page at 8 pixels a millimetre. The fit is worked out for each millimetre, and filled in between."""
    coarse = fit.grid_in_picture(*(np.arange(-0.5, round(side) + 1, dtype=float) for side in fit.size)).astype(
        np.float32
    )
    rim = slice(PIXELS_A_MM, -PIXELS_A_MM)
    x, y = (cv2.resize(coarse[..., axis], None, fx=PIXELS_A_MM, fy=PIXELS_A_MM)[rim, rim] for axis in (0, 1))
    return np.asarray(cv2.remap(picture, x, y, cv2.INTER_LINEAR), np.uint8)
