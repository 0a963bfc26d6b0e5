# mypy: ignore-errors
"""The graphs of activation functions and their derivatives, side by side."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil

from generator.figures import Caption, Figure, Line, Point, Shape, with_minus_signs
from generator.matrices import Vector
from generator.neural.shared.functions import BY_HAND, Pointwise, activate, derivative
from generator.real import Real

_NAMES = {"relu": "ReLU", "leaky-relu": "Leaky ReLU"}
_WIDTH, _HEIGHT, _GAP, _TOP = 96, 72, 18, 8
_SEGMENTS = 12


def _panel(function: Pointwise, z: Vector, slope: Real, left: float) -> Figure:
    reach = max(BY_HAND, ceil(max(map(abs, z)).value))
    top = reach if "relu" in function else 1

    def at(x: Real, y: Real) -> Point:
        return left + _WIDTH * (1 + float(x.value / reach)) / 2, _TOP + _HEIGHT * (1 - float(y.value / top)) / 2

    zero, right, high = Real(0), Real(reach), Real(top)
    lines = [Line(at(-right, zero), at(right, zero)), Line(at(zero, -high), at(zero, high))]
    for side in (-1, 1):
        # Closer together near zero, where the curves bend.
        xs = tuple(right * side * Fraction(step, _SEGMENTS) ** 2 for step in range(_SEGMENTS + 1))
        ys = activate(function, xs, slope)
        lines += [Line(*ends, "bold") for ends in pairwise(map(at, xs, ys))]
        if "relu" in function:
            level = derivative(function, ys[-1], slope)
            lines.append(Line(at(zero, level), at(xs[-1], level), "dashed"))
        else:
            slopes = [derivative(function, y) for y in ys]
            lines += [Line(*ends, "dashed") for ends in pairwise(map(at, xs[::2], slopes[::2]))]
    dots = tuple(Shape(point, 4.5, 4.5, round=True) for point in map(at, z, activate(function, z, slope)))
    middle, axis = at(zero, zero)
    captions = (
        Caption((middle - 3, _TOP - 3), str(top), 7, "end"),
        Caption((left, axis - 8), with_minus_signs(str(-reach)), 7, "start"),
        Caption((left + _WIDTH, axis + 7), str(reach), 7, "end"),
        Caption((middle, _TOP + _HEIGHT + 9), _NAMES.get(function, function), 9),
    )
    return Figure(_WIDTH, _HEIGHT, tuple(lines), dots, captions)


def curve_figure(functions: Sequence[Pointwise], z: Vector, slope: Real) -> Figure:
    """Each function is bold, with a dot at each z, and its derivative is dashed."""
    panels = [_panel(function, z, slope, 4 + index * (_WIDTH + _GAP)) for index, function in enumerate(functions)]
    return Figure(
        8 + len(panels) * (_WIDTH + _GAP) - _GAP,
        _TOP + _HEIGHT + 17,
        tuple(line for panel in panels for line in panel.lines),
        tuple(shape for panel in panels for shape in panel.shapes),
        tuple(caption for panel in panels for caption in panel.captions),
    )
