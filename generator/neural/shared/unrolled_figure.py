"""A recurrent network, unrolled in time."""

from generator.figures import Caption, Figure, Line, Point, Shape, between
from generator.graph_figure import arrowhead

_RADIUS, _ACROSS, _DOWN = 11, 68, 46


def unrolled_figure(steps: int, output: bool) -> Figure:
    lines: list[Line] = []
    shapes, captions = [], []

    def node(at: Point, letter: str, t: int) -> None:
        shapes.append(Shape(at, 2 * _RADIUS, 2 * _RADIUS, round=True, fill="grey" if letter == "h" else "white"))
        captions.append(Caption(at, letter, style="italic", subscript=str(t)))

    def arrow(start: Point, end: Point, matrix: str) -> None:
        level = start[1] == end[1]
        rim = _RADIUS / (_ACROSS if level else _DOWN)
        ends = between(start, end, rim), between(start, end, 1 - rim)
        lines.extend([Line(*ends), *arrowhead(*ends)])
        x, y = between(start, end, 0.5)
        captions.append(Caption((x, y - 8) if level else (x + 13, y + 1), "W", 9, style="italic", subscript=matrix))

    left, row = _RADIUS + 2, _RADIUS + 2 + _DOWN * output
    node((left, row), "h", 0)
    for t in range(1, steps + 1):
        x = left + t * _ACROSS
        node((x, row), "h", t)
        node((x, row + _DOWN), "x", t)
        arrow((x - _ACROSS, row), (x, row), "h")
        arrow((x, row + _DOWN), (x, row), "x")
        if output:
            node((x, row - _DOWN), "y", t)
            arrow((x, row), (x, row - _DOWN), "y")
    return Figure(left + steps * _ACROSS + 24, row + _DOWN + _RADIUS + 2, tuple(lines), tuple(shapes), tuple(captions))
