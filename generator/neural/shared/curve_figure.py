"""The graphs of activation functions and their derivatives, side by side."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil

from generator.figures import Caption, Figure, Line, Point, Shape, with_minus_signs
from generator.matrices import Vector
from generator.neural.shared.functions import MAX_EXPONENT, Pointwise, activate, derivative
from generator.real import Real

_PRINTED_NAMES = {"relu": "ReLU", "leaky-relu": "Leaky ReLU"}
# One graph's size, the gap between two, and the room above them, in points.
_WIDTH, _HEIGHT, _GAP, _TOP = 96, 72, 18, 8
# Each half of a curve is drawn as so many straight pieces.
_SEGMENTS = 12


def _panel(function: Pointwise, z: Vector, slope: Real, left: float) -> Figure:
    """Draw one function's graph, starting at `left` on the page."""
    x_limit = max(MAX_EXPONENT, ceil(max(map(abs, z)).value))
    y_limit = x_limit if "relu" in function else 1

    def on_page(x: Real, y: Real) -> Point:
        return left + _WIDTH * (1 + float(x / x_limit)) / 2, _TOP + _HEIGHT * (1 - float(y / y_limit)) / 2

    zero, right, high = Real(0), Real(x_limit), Real(y_limit)
    lines = [Line(on_page(-right, zero), on_page(right, zero)), Line(on_page(zero, -high), on_page(zero, high))]
    for side in (-1, 1):
        # Closer together near zero, where the curves bend.
        xs = Vector(right * side * Fraction(step, _SEGMENTS) ** 2 for step in range(_SEGMENTS + 1))
        ys = activate(function, xs, slope)
        lines += [Line(*ends, "bold") for ends in pairwise(map(on_page, xs, ys))]
        if "relu" in function:
            level = derivative(function, ys[-1], slope)
            lines.append(Line(on_page(zero, level), on_page(xs[-1], level), "dashed"))
        else:
            slopes = [derivative(function, y) for y in ys]
            lines += [Line(*ends, "dashed") for ends in pairwise(map(on_page, xs[::2], slopes[::2]))]
    dots = tuple(Shape(point, 4.5, 4.5, round=True) for point in map(on_page, z, activate(function, z, slope)))
    middle, axis = on_page(zero, zero)
    captions = (
        Caption((middle - 3, _TOP - 3), str(y_limit), 7, "end"),
        Caption((left, axis - 8), with_minus_signs(str(-x_limit)), 7, "start"),
        Caption((left + _WIDTH, axis + 7), str(x_limit), 7, "end"),
        Caption((middle, _TOP + _HEIGHT + 9), _PRINTED_NAMES.get(function, function), 9),
    )
    return Figure(_WIDTH, _HEIGHT, tuple(lines), dots, captions)


def curve_figure(functions: Sequence[Pointwise], z: Vector, slope: Real) -> Figure:
    """Draw each function in bold, with a dot at each z, and its derivative dashed."""
    panels = [_panel(function, z, slope, 4 + index * (_WIDTH + _GAP)) for index, function in enumerate(functions)]
    return Figure(
        8 + len(panels) * (_WIDTH + _GAP) - _GAP,
        _TOP + _HEIGHT + 17,
        tuple(line for panel in panels for line in panel.lines),
        tuple(shape for panel in panels for shape in panel.shapes),
        tuple(caption for panel in panels for caption in panel.captions),
    )
