"""The figure of a recurrent network, unrolled in time: a row of hidden states, inputs below and outputs above."""

from generator.figures import Caption, Figure, Line, Point, Shape, between
from generator.graph_figure import arrowhead

# In points: a node's radius, and the distances between nodes.
_RADIUS, _ACROSS, _DOWN = 11, 68, 46


def unrolled_figure(steps: int, has_output: bool) -> Figure:
    lines: list[Line] = []
    shapes, captions = [], []

    def add_node(at: Point, letter: str, t: int) -> None:
        shapes.append(Shape(at, 2 * _RADIUS, 2 * _RADIUS, round=True, fill="grey" if letter == "h" else "white"))
        captions.append(Caption(at, letter, style="italic", subscript=str(t)))

    def add_arrow(start: Point, end: Point, subscript: str) -> None:
        is_level = start[1] == end[1]
        rim = _RADIUS / (_ACROSS if is_level else _DOWN)
        ends = between(start, end, rim), between(start, end, 1 - rim)
        lines.extend([Line(*ends), *arrowhead(*ends)])
        x, y = between(start, end, 0.5)
        beside = (x, y - 8) if is_level else (x + 13, y + 1)
        captions.append(Caption(beside, "W", 9, style="italic", subscript=subscript))

    left = top = _RADIUS + 2
    row = top + _DOWN if has_output else top
    add_node((left, row), "h", 0)
    for t in range(1, steps + 1):
        x = left + t * _ACROSS
        add_node((x, row), "h", t)
        add_node((x, row + _DOWN), "x", t)
        add_arrow((x - _ACROSS, row), (x, row), "h")
        add_arrow((x, row + _DOWN), (x, row), "x")
        if has_output:
            add_node((x, row - _DOWN), "y", t)
            add_arrow((x, row), (x, row - _DOWN), "y")
    return Figure(left + steps * _ACROSS + 24, row + _DOWN + _RADIUS + 2, tuple(lines), tuple(shapes), tuple(captions))
