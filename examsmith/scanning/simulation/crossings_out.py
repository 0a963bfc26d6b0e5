"""Synthetic crossings-out of something written."""

from typing import Literal, get_args

import numpy as np

from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.simulation.glyphs import Stroke, curve_through, drawn, overlaid

Way = Literal["line", "two lines", "slash", "slashes", "cross", "zigzag", "scribble", "loops", "blot"]
WAYS: tuple[Way, ...] = get_args(Way)


def crossed_out(writing: Picture, rng: np.random.Generator, way: Way | None = None, pen: float = 0.4) -> Picture:
    """Return the writing struck out in this way, or in any, with a pen of this many millimetres."""
    way = way or WAYS[rng.integers(len(WAYS))]
    height, width = writing.shape
    overshoot = rng.uniform(-0.03, 0.35, 2) * height
    # Even a lone 1 is struck out with a stroke of some length.
    overshoot += max(0, 0.6 * height - width - overshoot.sum()) / 2
    corner, size = np.array([-overshoot[0], 0]), np.array([width + overshoot.sum(), height])
    strokes = [corner + stroke * size for stroke in _strokes(way, rng, size[0] / size[1])]
    thickness = pen * PIXELS_A_MM * (rng.uniform(1.5, 2.5) if way == "blot" else 1)
    return overlaid([(writing, 0, 0), drawn(strokes, thickness)])


def _strokes(way: Way, rng: np.random.Generator, aspect: float) -> list[Stroke]:
    """Return the strokes that strike out a square from (0, 0) to (1, 1), which is then stretched to this aspect."""

    def line(start: tuple[float, float], end: tuple[float, float]) -> Stroke:
        points = np.linspace(start, end, 4)
        points[:, 1] += rng.normal(0, rng.uniform(0, 0.04), 4)
        return curve_through(points)

    def level(y: float) -> Stroke:
        rise = rng.normal(0, 0.07)
        return line((0, y + rise), (1, y - rise))

    def diagonal(is_rising: bool, left: float = 0, right: float = 1) -> Stroke:
        high, low = rng.uniform(-0.15, 0.28), rng.uniform(0.72, 1.15)
        return line((left, low), (right, high)) if is_rising else line((left, high), (right, low))

    match way:
        case "line":
            return [level(rng.uniform(0.33, 0.67))]
        case "two lines":
            return [level(rng.uniform(0.25, 0.46)), level(rng.uniform(0.54, 0.75))]
        case "slash":
            return [diagonal(rng.random() < 0.6)]
        case "slashes":
            is_rising = rng.random() < 0.6
            return [diagonal(is_rising, left, left + 0.6) for left in np.linspace(0, 0.4, rng.integers(2, 5))]
        case "cross":
            return [diagonal(True), diagonal(False)]
        case "zigzag" | "blot":
            turns = 3 + int(aspect * (rng.uniform(1, 6) if way == "zigzag" else rng.uniform(8, 14)))
            reach = rng.uniform(0.15, 0.5)
            heights = 0.5 + reach * (-1.0) ** np.arange(turns) + rng.normal(0, 0.07, turns)
            points = np.column_stack([np.linspace(0, 1, turns), heights])
            return [points if rng.random() < 0.6 else curve_through(points)]
        case "scribble":
            turns = int(rng.integers(4, 10))
            across = np.arange(turns) % 2 + rng.normal(0, 0.05, turns)
            points = np.column_stack([across, np.linspace(0.2, 0.8, turns) + rng.normal(0, 0.08, turns)])
            return [points if rng.random() < 0.6 else rng.uniform(0, 1, (turns + 4, 2))]
        case "loops":
            angles = np.arange(0, 2 * np.pi * (2 + aspect * rng.uniform(1, 3)), 0.5)
            across = np.linspace(0.1, 0.9, len(angles)) + 0.25 / aspect * np.cos(angles)
            return [np.column_stack([across, 0.5 + rng.uniform(0.25, 0.45) * np.sin(angles)])]
