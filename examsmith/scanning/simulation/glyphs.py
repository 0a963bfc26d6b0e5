"""Synthetic handwriting, for the demonstration, the tests and the training of the shipped reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.simulation.letterforms import DIGITS, OTHERS, SCRAWL

Stroke = NDArray[np.float64]
"""The points (x, y) that the pen passes through."""

_FINE = 2
"""Strokes are drawn this many times too large and then shrunk, so that a pen may have any width."""
_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Glyph:
    """A written character, and the pixels by which its picture starts below the top of the line."""

    picture: Picture
    top: int


class Hand:
    """One synthetic writer, with her own slant, pen and forms of the digits.

    `height` is that of a digit and `pen` the width of a line, in millimetres. An `untidiness` of 1 is an ordinary hand.
    """

    def __init__(
        self, rng: np.random.Generator, height: float | None = None, pen: float | None = None, untidiness: float = 1
    ) -> None:
        self.rng = rng
        self.height = height or rng.uniform(5, 6)
        self.pen = pen or rng.uniform(0.32, 0.5)
        self.untidiness = untidiness
        self.slant = rng.normal(0.08, 0.11 * untidiness)
        self.breadth = float(np.exp(rng.normal(0, 0.12 * untidiness)))
        self.gap = rng.uniform(0.12, 0.28)
        """The usual room between two characters, as a share of the height."""
        self.forms = {digit: forms[rng.integers(len(forms))] for digit, forms in DIGITS.items()}

    def write(self, text: str) -> Picture:
        """Return a line of text as ink on white, at 8 pixels a millimetre and cut close to the ink."""
        size = self.height * PIXELS_A_MM
        placed = []
        x = 0.0
        for character in text.replace("−", "-"):
            if character.isspace():
                x += 0.6 * size
                continue
            glyph = self.glyph(character)
            drift = self.rng.normal(0, 0.025 * self.untidiness) * size
            placed.append((glyph.picture, round(x), round(glyph.top + drift)))
            gap = self.rng.normal(self.gap, 0.04 * self.untidiness)
            x += glyph.picture.shape[1] + gap * size
        return overlaid(placed)

    def glyph(self, character: str) -> Glyph:
        """Write one character."""
        size = self.height * PIXELS_A_MM / 10
        strokes = [stroke * size for stroke in self.strokes(character)]
        is_point = character == "."
        picture, _, top = drawn(strokes, self.pen * PIXELS_A_MM * (self.rng.uniform(1, 1.5) if is_point else 1))
        return Glyph(picture, top)

    def strokes(self, character: str) -> list[Stroke]:
        """Return the strokes of one character, on a line that runs from y = 0 down to y = 10."""
        if character in "-.,":
            return [self._sign(character)]
        rng, untidiness = self.rng, self.untidiness
        form = self.forms.get(character) or OTHERS.get(character, SCRAWL)
        # A smooth warp moves the ends of strokes that meet by the same amount, so that they still meet.
        waves, phases = rng.normal(0, 0.3, (2, 2)), rng.uniform(0, 2 * np.pi, 2)
        folding = 1 / np.abs(waves).sum(axis=0)
        reach = np.clip(rng.normal(0, 0.4 * untidiness, 2), -0.45 * folding, 0.45 * folding)
        scale = np.exp(rng.normal(0, 0.05 * untidiness, 2)) * (self.breadth, 1)
        slant = self.slant + rng.normal(0, 0.04 * untidiness)
        strokes = []
        for points in _points_of(form):
            moved = points + reach * np.sin(points @ waves + phases) + rng.normal(0, 0.13 * untidiness, points.shape)
            moved = (moved - (0, 5)) * scale
            moved[:, 0] -= slant * moved[:, 1]
            strokes.append(curve_through(moved + np.array([0, 5])))
        return strokes

    def _sign(self, character: str) -> Stroke:
        rng, untidiness = self.rng, self.untidiness
        if character == "-":
            length, y = rng.uniform(max(2.2, 4.5 - untidiness), 5.5 + untidiness), rng.normal(5.2, 0.6 * untidiness)
            rise = length * rng.normal(0.04, 0.07 * untidiness)
            return curve_through(
                np.array([(0, y), (length / 2, y - rise / 2 + rng.normal(0, 0.1)), (length, y - rise)])
            )
        y = rng.normal(9.4, 0.35 * untidiness)
        if character == ".":
            return np.array([(0, y), rng.normal((0.1, y + 0.1), 0.18 * untidiness)])
        length, lean = rng.uniform(2, 3.8), rng.uniform(0.15, 0.7)
        return curve_through(
            np.array([(0, y - 0.4), (-0.2 * lean, y + length / 3), (-lean * length, y + length - 0.4)])
        )


def curve_through(points: Stroke) -> Stroke:
    """Return a smooth curve through these points (a Catmull-Rom spline)."""
    return points if len(points) < 3 else _spline_weights(len(points)) @ points


def drawn(strokes: Sequence[Stroke], pen: float) -> tuple[Picture, int, int]:
    """Draw strokes with a pen, both given in pixels. Return the picture and where its left and top edges lie."""
    everything = np.concatenate(strokes)
    corner = np.floor(everything.min(axis=0) - pen / 2)
    width, height = np.ceil(everything.max(axis=0) + pen / 2 - corner).astype(int) + 1
    fine = np.full((height * _FINE, width * _FINE), 255, np.uint8)
    lines = [((stroke - corner) * _FINE * 2**_SUBPIXEL_BITS).astype(np.int32) for stroke in strokes]
    # Smoothing widens a line by about a pixel.
    cv2.polylines(fine, lines, False, (0,), max(1, round(pen * _FINE - 1)), cv2.LINE_AA, _SUBPIXEL_BITS)
    picture = cv2.resize(fine, (int(width), int(height)), interpolation=cv2.INTER_AREA)
    return np.asarray(picture, np.uint8), int(corner[0]), int(corner[1])


def overlaid(placed: Sequence[tuple[Picture, int, int]]) -> Picture:
    """Return one picture that just holds these, each given with the place of its left and top edges."""
    if not placed:
        return np.full((1, 1), 255, np.uint8)
    left, top = min(x for _, x, _ in placed), min(y for _, _, y in placed)
    right = max(x + picture.shape[1] for picture, x, _ in placed)
    bottom = max(y + picture.shape[0] for picture, _, y in placed)
    whole = np.full((bottom - top, right - left), 255, np.uint8)
    for picture, x, y in placed:
        room = whole[y - top : y - top + picture.shape[0], x - left : x - left + picture.shape[1]]
        np.minimum(room, picture, out=room)
    return whole


@cache
def _points_of(form: str) -> list[Stroke]:
    return [np.array([point.split(",") for point in stroke.split()], float) for stroke in form.split("|")]


@cache
def _spline_weights(count: int) -> NDArray[np.float64]:
    """Return the matrix that turns this many points into the curve through them."""
    t = np.linspace(0, 1, 6)[:, None]
    points = np.eye(count)
    slopes = np.gradient(points, axis=0)
    pieces = [
        (1 + 2 * t) * (1 - t) ** 2 * start
        + t * (1 - t) ** 2 * leaving
        + t**2 * ((3 - 2 * t) * end + (t - 1) * arriving)
        for (start, leaving), (end, arriving) in pairwise(zip(points, slopes, strict=True))
    ]
    return np.concatenate(pieces)
