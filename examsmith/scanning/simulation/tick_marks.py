"""Synthetic marks for tick boxes: ticks, and the other things that students draw there."""

from typing import Literal

import numpy as np

from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.simulation.glyphs import Stroke, curve_through, drawn

Mark = Literal["tick", "large tick", "cross", "slash", "filled", "scribble", "ring", "dot"]
TICKS: tuple[Mark, ...] = ("tick", "large tick", "cross", "slash")
"""The marks that choose a box."""


def tick_mark(mark: Mark, side: float, pen: float, rng: np.random.Generator) -> tuple[Picture, int, int]:
    """Draw a mark for a box with this side, with this pen, both in millimetres.

    Return the picture, and the pixels from the box's middle to its left and top edges.
    """
    middle = rng.normal(0, 0.02 if mark == "filled" else 0.06, 2)
    strokes = [(stroke + middle) * side * PIXELS_A_MM for stroke in _strokes(mark, rng, pen / side)]
    return drawn(strokes, pen * PIXELS_A_MM)


def _strokes(mark: Mark, rng: np.random.Generator, pen: float) -> list[Stroke]:
    """Return a mark's strokes, for a box that runs from -0.5 to 0.5 each way."""

    def line(start: Stroke, end: Stroke) -> Stroke:
        bend = rng.normal(0, 0.03, 2) * np.linalg.norm(end - start)
        return curve_through(np.array([start, (start + end) / 2 + bend, end]))

    def diagonal(rise: int) -> Stroke:
        end = rng.uniform(0.3, 0.6, 2) * (1, -rise)
        return line(rng.normal(0, 0.04, 2) - end, end)

    def to_and_fro(turns: int, reach: float) -> Stroke:
        points = np.column_stack([np.linspace(-reach, reach, turns), reach * (-1.0) ** np.arange(turns)])
        return rng.normal(points if rng.random() < 0.5 else points[:, ::-1], 0.15 * pen)

    match mark:
        case "tick" | "large tick":
            corner = rng.normal((-0.1, 0.28), 0.04)
            length = rng.uniform(0.65, 1.1) if mark == "tick" else rng.uniform(1.2, 2)
            angle = np.radians(rng.uniform(40, 65))
            tip = corner + length * np.array([np.cos(angle), -np.sin(angle)])
            return [line(corner - rng.uniform((0.15, 0.2), (0.35, 0.45)), corner), line(corner, tip)]
        case "cross":
            return [diagonal(1), diagonal(-1)]
        case "slash":
            return [diagonal(rng.choice([1, 1, -1]))]
        case "filled":
            return [to_and_fro(round(rng.uniform(2, 3) / pen), rng.uniform(0.42, 0.55))]
        case "scribble":
            return [*_strokes("tick", rng, pen), to_and_fro(int(rng.integers(5, 11)), rng.uniform(0.35, 0.6))]
        case "ring":
            angles = rng.uniform(0, 2 * np.pi) + np.linspace(0, rng.uniform(1.9, 2.2) * np.pi, 24)
            radii = rng.uniform(0.25, 0.9) * rng.uniform(0.9, 1.1, 2)
            return [np.column_stack([np.cos(angles), np.sin(angles)]) * radii]
        case "dot":
            return [rng.normal(0, 0.04, (4, 2))]
