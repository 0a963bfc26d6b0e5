# mypy: ignore-errors
"""A layered network with its weights and biases."""

from collections.abc import Sequence

from generator.fields import write_number
from generator.figures import Caption, Figure, Line, Point, Shape, between, text_width, with_minus_signs
from generator.matrices import Matrix, Vector
from generator.real import Real

_NAMES = {"identity": "f(z) = z", "relu": "ReLU", "leaky-relu": "Leaky ReLU"}
_RADIUS = 11


def _text(number: Real) -> str:
    return with_minus_signs(str(write_number(number)))


def network_figure(x: Vector, layers: Sequence[tuple[Matrix, Vector, str]]) -> Figure:
    """Each layer is its weights, its biases and its activation's name."""
    sizes = [len(x), *(len(weights) for weights, _, _ in layers)]
    left = 22 + max(text_width(_text(value)) for value in x)
    across, down = min(165, 400 / len(layers)), 52 if max(sizes) <= 3 else 62

    def centre(column: int, index: int) -> Point:
        return left + column * across, 28 + down * (index + (max(sizes) - sizes[column]) / 2)

    lines, shapes, captions = [], [], []
    bottom = 28 + down * (max(sizes) - 1) + 24
    for i, value in enumerate(x):
        captions.append(Caption((left - _RADIUS - 5, centre(0, i)[1]), _text(value), align="end"))
    for column, (weights, biases, activation) in enumerate(layers, start=1):
        captions.append(Caption((centre(column, 0)[0], bottom), _NAMES.get(activation, activation), 9))
        for j, (row, bias) in enumerate(zip(weights, biases, strict=True)):
            target = centre(column, j)
            if any(entry != 0 for entry in biases):
                captions.append(Caption((target[0], target[1] - _RADIUS - 8), f"b = {_text(bias)}", 8))
            for i, weight in enumerate(row):
                lines.append(Line(centre(column - 1, i), target))
                # Near the source the edges have fanned out, and have not yet crossed the next neuron's.
                at = between(centre(column - 1, i), target, 0.235 if len(weights) <= 3 else 0.19)
                # Without its plus, a weight on a level edge looks negative.
                label = "+" * (weight > 0) + _text(weight)
                shapes.append(Shape(at, text_width(label, 9) + 5, 9, style="none"))
                captions.append(Caption(at, label, 9))
    for column, size in enumerate(sizes):
        for index in range(size):
            shapes.append(Shape(centre(column, index), 2 * _RADIUS, 2 * _RADIUS, round=True))
            name = "a" if column else "x"
            captions.append(Caption(centre(column, index), name, style="italic", subscript=str(index + 1)))
    return Figure(left + len(layers) * across + 32, bottom + 8, tuple(lines), tuple(shapes), tuple(captions))
