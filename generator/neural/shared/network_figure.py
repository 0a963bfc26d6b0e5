"""The figure of a feed-forward network: a column of neurons for each layer, with the weights on the edges."""

from collections.abc import Sequence
from itertools import pairwise

from generator.fields import write_number
from generator.figures import Caption, Figure, Line, Point, Shape, between, text_width, with_minus_signs
from generator.matrices import Matrix, Vector
from generator.real import Real

_PRINTED_NAMES = {"identity": "f(z) = z", "relu": "ReLU", "leaky-relu": "Leaky ReLU"}
# Lengths are in points.
_RADIUS, _TOP = 11, 28
# A layer with more neurons than this is crowded, and gets more room.
_FEW_NEURONS = 3


def _text(number: Real) -> str:
    return with_minus_signs(str(write_number(number)))


def network_figure(x: Vector, layers: Sequence[tuple[Matrix, Vector, str]]) -> Figure:
    """Draw the network with the input x. Each layer is its weights, its biases and its activation's name."""
    sizes = [len(x), *(len(weights) for weights, _, _ in layers)]
    left = 2 * _RADIUS + max(text_width(_text(value)) for value in x)
    column_gap = min(165, 400 / len(layers))
    row_gap = 52 if max(sizes) <= _FEW_NEURONS else 62
    bottom = _TOP + row_gap * (max(sizes) - 1) + 24
    centres: list[list[Point]] = []
    for column, size in enumerate(sizes):
        first_row = (max(sizes) - size) / 2
        centres.append([(left + column * column_gap, _TOP + row_gap * (first_row + row)) for row in range(size)])

    lines, shapes, captions = [], [], []
    for value, (_, y) in zip(x, centres[0], strict=True):
        captions.append(Caption((left - _RADIUS - 5, y), _text(value), align="end"))
    for (weights, biases, activation), (sources, targets) in zip(layers, pairwise(centres), strict=True):
        captions.append(Caption((targets[0][0], bottom), _PRINTED_NAMES.get(activation, activation), 9))
        # Weights stand near their source, where the edges have fanned out but not yet crossed the next neuron's.
        along = 0.235 if len(targets) <= _FEW_NEURONS else 0.19
        for row, bias, target in zip(weights, biases, targets, strict=True):
            if any(biases):
                captions.append(Caption((target[0], target[1] - _RADIUS - 8), f"b = {_text(bias)}", 8))
            for weight, source in zip(row, sources, strict=True):
                lines.append(Line(source, target))
                # Without its plus, a weight on a level edge looks negative.
                label = f"+{_text(weight)}" if weight > 0 else _text(weight)
                at = between(source, target, along)
                shapes.append(Shape(at, text_width(label, 9) + 5, 9, style="none"))
                captions.append(Caption(at, label, 9))
    for column, neurons in enumerate(centres):
        for number, centre in enumerate(neurons, start=1):
            shapes.append(Shape(centre, 2 * _RADIUS, 2 * _RADIUS, round=True))
            captions.append(Caption(centre, "x" if column == 0 else "a", style="italic", subscript=str(number)))
    return Figure(left + len(layers) * column_gap + 32, bottom + 8, tuple(lines), tuple(shapes), tuple(captions))
