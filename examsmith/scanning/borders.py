"""Finds the boxes' printed borders in a picture: to correct a page that is not flat, and to verify its alignment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import Self

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from examsmith.exams.answer_sheets.geometry import Region, Size
from examsmith.scanning.pictures import Picture, Points, transformed

Values = NDArray[np.float64]
Greys = NDArray[np.float32]

_PROBE_LENGTH = 6
_ALONG_A_PROBE = np.linspace(-0.3, 0.3, 5)
_STEP = 0.125
"""The millimetres between the greys that are taken across a border."""
_BESIDE = 5
"""So many steps from a border's middle there is paper."""
_FAINTEST_BORDER = 0.1
"""A border is darker than the paper beside it by at least this share."""
_FAINTEST_FILLING = 0.25
_INK_OVER_A_BORDER = 2
"""Ink over a border has paper within so many millimetres. A dark lid behind a tear has none."""
_TOLERANCE = 0.375
_CLEAR_INSIDE = 3.25
"""More millimetres than lie between a box and its frame, and fewer than the smallest box is wide."""
_KNOT_SPACING = 20
_STIFFNESS = 0.3
_NEIGHBOURHOOD = 18


@dataclass(frozen=True, eq=False)
class Probes:
    """Short pieces of the borders, in order round each box. Each tells how far it has moved at right angles to it."""

    middles: Points
    lengths: Values
    axes: NDArray[np.intp]
    """0 for a piece of a left or right border, which tells x, and 1 for one that tells y."""
    is_far_side: NDArray[np.bool_]
    """Whether the piece is of a right or bottom border."""
    owners: NDArray[np.intp]
    """The index of each piece's box."""

    @classmethod
    def round_each(cls, boxes: Sequence[Region]) -> Self:
        rows = []
        for owner, box in enumerate(boxes):
            corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]) * (box.width, box.height) + (box.x, box.y)
            for side, length in enumerate([box.width, box.height] * 2):
                count = ceil(length / _PROBE_LENGTH)
                (x, y), (across, down) = corners[side], corners[side + 1] - corners[side]
                for share in ((piece + 0.5) / count for piece in range(count)):
                    middle = x + share * across, y + share * down
                    rows.append((middle, length / count, 1 - side % 2, side in (1, 2), owner))
        return cls(*map(np.array, zip(*rows, strict=True)))


@dataclass(frozen=True, eq=False)
class Fit:
    """Where the points of a page lie in a picture: moved a little by its bends, and seen in perspective."""

    size: Size
    perspective: Values
    bends: Values
    """For x and for y, how many millimetres the page has moved at each knot of a coarse grid."""

    @classmethod
    def flat(cls, size: Size, perspective: Values) -> Self:
        return cls(size, perspective, np.zeros((2, _knots_along(size[1]), _knots_along(size[0]))))

    def bend_at(self, points: Points) -> Points:
        across, down = (_knot_weights(points[:, axis], self.size[axis]) for axis in (0, 1))
        return np.asarray(((down @ self.bends) * across).sum(axis=2).T)

    def in_picture(self, points: Points) -> Points:
        """Return the pixels at which a list of the page's points lie."""
        return transformed(points + self.bend_at(points), self.perspective)

    def grid_in_picture(self, columns: Values, rows: Values) -> Points:
        """Return the pixels at which the points of a grid lie."""
        bends = _knot_weights(rows, self.size[1]) @ self.bends @ _knot_weights(columns, self.size[0]).T
        return transformed(np.dstack(np.meshgrid(columns, rows)) + np.moveaxis(bends, 0, -1), self.perspective)


def _knots_along(side: float) -> int:
    return ceil(side / _KNOT_SPACING) + 1


def _knot_weights(positions: Values, side: float) -> Values:
    """Return each knot's share in each position along a side, which falls evenly to nothing at the next knot."""
    last = _knots_along(side) - 1
    return np.maximum(0, 1 - abs(np.clip(positions / _KNOT_SPACING, 0, last)[:, None] - np.arange(last + 1)))


@cache
def _roughness(rows: int, columns: int) -> Values:
    """Return the matrix that measures how sharply a grid of knots bends and, far less, how steeply it rises."""

    def differences(count: int, order: int) -> Values:
        steps = np.diff(np.eye(count), order, axis=0)
        return steps.T @ steps

    down, across = (differences(count, 2) + 0.02 * differences(count, 1) for count in (rows, columns))
    twist = np.kron(differences(rows, 1), differences(columns, 1))
    return np.asarray(np.kron(down, np.eye(columns)) + np.kron(np.eye(rows), across) + 2 * twist)


def _smooth_bend(size: Size, points: Points, moves: Values) -> Values:
    """Return the knots' moves along one axis that come near these points' moves, with little regard for strays."""
    across, down = (_knot_weights(points[:, axis], size[axis]) for axis in (0, 1))
    shape = down.shape[1], across.shape[1]
    shares = (down[:, :, None] * across[:, None, :]).reshape(len(points), -1)
    trust = np.ones(len(points))
    for _ in range(2):
        weighted = shares.T * trust
        knots = np.linalg.solve(weighted @ shares + _STIFFNESS * _roughness(*shape), weighted @ moves)
        trust = 1 / (1 + ((shares @ knots - moves) / 0.3) ** 2)
    return np.asarray(knots, float).reshape(shape)


def _greys_across(picture: Picture, fit: Fit, probes: Probes, steps: int) -> Greys:
    """Return the greys across each probe, at a few places along it, for so many steps to either side."""
    across = np.eye(2)[probes.axes]
    middles = probes.middles + fit.bend_at(probes.middles)
    starts = middles[:, None] + (across[:, ::-1] * probes.lengths[:, None])[:, None] * _ALONG_A_PROBE[:, None]
    seen = transformed(starts, fit.perspective).reshape(-1, 2)
    one_step = transformed(starts + _STEP * across[:, None], fit.perspective).reshape(-1, 2) - seen
    counts = np.arange(-steps, steps + 1)
    x, y = ((seen[:, axis, None] + one_step[:, axis, None] * counts).astype(np.float32) for axis in (0, 1))
    greys = cv2.remap(picture, x, y, cv2.INTER_LINEAR)
    return np.asarray(greys, np.float32).reshape(len(middles), len(_ALONG_A_PROBE), -1)


def _darkness(greys: Greys, paper: Greys) -> Values:
    """Return by what share the greys are darker than the paper, for most of the way along each probe.

    So writing that crosses a border, or runs beside it for a while, changes nothing.
    """
    shares = np.maximum(0, paper - greys) / np.maximum(paper, 40)
    return np.asarray(np.sort(shares, axis=1)[:, len(_ALONG_A_PROBE) // 2], float)


def _lines_across(picture: Picture, fit: Fit, probes: Probes, reach: float) -> Values:
    """Return for each probe, and each step from -reach to +reach across it, how plainly a thin line runs there."""
    greys = _greys_across(picture, fit, probes, round(reach / _STEP) + _BESIDE)
    paper = np.minimum(greys[..., : -2 * _BESIDE], greys[..., 2 * _BESIDE :])
    return _darkness(greys[..., _BESIDE:-_BESIDE], paper)


def _innermost_lines(picture: Picture, fit: Fit, probes: Probes, reach: float) -> Values:
    """Return the lines across each probe, without any that has another just inside it.

    Nothing is printed within a box, so such a line is a question's frame or a neighbour's border.
    """
    depth = round(_CLEAR_INSIDE / _STEP)
    lines = _lines_across(picture, fit, probes, reach + _CLEAR_INSIDE)
    # The strongest line in each stretch of steps, which is as long as the depth less a border's own width.
    strongest = sliding_window_view(lines, depth - 2 * _BESIDE + 1, axis=1).max(axis=2)
    lines = lines[:, depth:-depth]
    before, after = strongest[:, : lines.shape[1]], strongest[:, -lines.shape[1] :]
    inside = np.where(probes.is_far_side[:, None], before, after)
    return np.asarray(np.where(inside > np.maximum(_FAINTEST_BORDER, lines / 4), 0, lines))


def _agreed_moves(lines: Values, middles: Points) -> NDArray[np.intp]:
    """Return for each probe the step at which most probes around it see a line.

    A row of boxes that is moved by one box misses the border at its end, so the true move has the most votes.
    """
    votes = cv2.blur(cv2.dilate(np.minimum(lines, 2 * _FAINTEST_BORDER), np.ones((1, 5), np.uint8)), (5, 1))
    x, y = middles.T.astype(np.float32)
    nearness = np.exp(-((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2) / (2 * _NEIGHBOURHOOD**2))
    smaller_first = 1 - 0.1 * np.linspace(-1, 1, lines.shape[1]) ** 2
    return np.asarray((nearness @ votes * smaller_first).argmax(axis=1))


def bent_to_borders(picture: Picture, fit: Fit, probes: Probes, anchors: Points, anchors_seen: Points) -> Fit:
    """Bend a flat fit so that it meets the borders, and the anchors, whose places in the picture are known."""
    anchor_moves = transformed(anchors_seen, np.linalg.inv(fit.perspective).astype(float)) - anchors
    for reach in (3.5, 3, 1):
        lines = _innermost_lines(picture, fit, probes, reach)
        steps = np.arange(lines.shape[1])
        so_far, bends = fit.bend_at(probes.middles), []
        for axis in (0, 1):
            middles, own_lines = probes.middles[probes.axes == axis], lines[probes.axes == axis]
            own_lines = own_lines * (abs(steps - _agreed_moves(own_lines, middles)[:, None]) <= _BESIDE)
            own_lines *= abs(steps - own_lines.argmax(axis=1)[:, None]) <= 2
            found = own_lines.max(axis=1) > _FAINTEST_BORDER
            offsets = own_lines[found] @ steps / own_lines[found].sum(axis=1) * _STEP - reach
            moves = so_far[probes.axes == axis, axis][found] + offsets
            bends.append(_smooth_bend(fit.size, np.r_[middles[found], anchors], np.r_[moves, anchor_moves[:, axis]]))
        fit = Fit(fit.size, fit.perspective, np.array(bends))
    return fit


def borders_seen(picture: Picture, fit: Fit, probes: Probes) -> NDArray[np.bool_]:
    """Tell for each probe whether a border runs where the fit says, or has been inked over, as in a filled box."""
    is_line = _lines_across(picture, fit, probes, _TOLERANCE).max(axis=1) > _FAINTEST_BORDER
    steps = round(_INK_OVER_A_BORDER / _STEP)
    greys = _greys_across(picture, fit, probes, steps)
    is_inked = _darkness(greys[..., steps, None], greys.max(axis=2, keepdims=True))[:, 0] > _FAINTEST_FILLING
    return np.asarray(is_line | is_inked)
