"""The figure of an AND-OR graph: nodes in layers, with an arc across the branches of each AND."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count, pairwise
from math import atan2, cos, dist, sin
from typing import Literal

from generator.figures import Caption, Figure, Line, Point, Shape, between, text_width
from generator.real import MAX_DECIMALS
from generator.search.shared.reduction import Graph, Solution

# In points: the gap between layers, a node's side, and the room on a page.
_LEVEL, _SIDE, _PAGE_WIDTH = 62, 19, 430
# An arc is drawn as so many straight pieces.
_SEGMENTS = 10
# As shares of a branch's length. Arcs stay short of the costs, and each of a node's arcs lies outside the last.
_FIRST_ARC, _BETWEEN_ARCS, _LAST_ARC, _COST_PLACE = 0.36, 0.07, 0.47, 0.68

# A node, or the bend where a long branch crosses a layer.
Stop = str | tuple[str, str, int]


def _stops(graph: Graph, node: str, child: str) -> list[Stop]:
    """List the stops on the branch from a node to its child, both included."""
    return [node, *((node, child, depth) for depth in range(graph.depths[node] + 1, graph.depths[child])), child]


def _places(graph: Graph) -> dict[Stop, Point]:
    """Lay the graph out as a tree, in which a shared node hangs under the first parent to reach it."""
    below: dict[Stop, list[Stop]] = {}
    for node in graph.ways:
        for child in graph.children(node):
            for upper, lower in pairwise(_stops(graph, node, child)):
                below.setdefault(upper, []).append(lower)
    grid: dict[Stop, Point] = {}
    columns = count()

    def place(stop: Stop, depth: int) -> float:
        """Place what hangs under this stop, then the stop midway above it, and return its column."""
        columns_below = [place(lower, depth + 1) for lower in below.get(stop, ()) if lower not in grid]
        column = (columns_below[0] + columns_below[-1]) / 2 if columns_below else next(columns)
        grid[stop] = column, depth
        return column

    place(graph.start, 0)
    across = max(30, min(56, _PAGE_WIDTH / next(columns)))
    return {stop: (16 + across * x, 12 + _LEVEL * y) for stop, (x, y) in grid.items()}


def _arc(origin: Point, ends: list[Point], radius: float) -> tuple[list[Line], list[Shape]]:
    """Draw an arc across the branches to `ends`, with a dot on each, since it may cross one that it does not join."""
    angles = [atan2(y - origin[1], x - origin[0]) for x, y in ends]
    sweep = [min(angles) + (max(angles) - min(angles)) * step / _SEGMENTS for step in range(_SEGMENTS + 1)]
    points = {angle: (origin[0] + radius * cos(angle), origin[1] + radius * sin(angle)) for angle in angles + sweep}
    dots = [Shape(points[angle], 2, 2, round=True, fill="grey", style="bold") for angle in angles]
    return [Line(points[start], points[end]) for start, end in pairwise(sweep)], dots


def _outline(graph: Graph, primitive: Collection[str]) -> Iterator[str]:
    """Yield the graph as lines of text, for a terminal."""
    for node in sorted(graph.ways, key=graph.depths.__getitem__):
        alternatives = []
        for way in graph.ways[node]:
            branches = " ∧ ".join(f"{child} ({cost.show(MAX_DECIMALS)})" for child, cost in way.branches())
            alternatives.append(f"[{branches}]")
        yield f"{node} → " + "  ∨  ".join(alternatives)
    yield "■ " + ", ".join(primitive)


def reduction_figure(
    graph: Graph, primitive: Collection[str], bold: Solution | None = None, notes: Mapping[str, str] | None = None
) -> Figure:
    """Draw the graph, with primitive problems as grey squares, a solution in bold, and notes beside nodes."""
    places = _places(graph)
    lines, shapes, captions = [], [], []
    for node, ways in graph.ways.items():
        origin = places[node][0], places[node][1] + _SIDE / 2
        reach = _FIRST_ARC
        for way in ways:
            style: Literal["plain", "bold"] = "bold" if bold and bold.get(node) is way else "plain"
            ends = []
            for child, cost in way.branches():
                points = [(places[stop][0], places[stop][1] - _SIDE / 2) for stop in _stops(graph, node, child)[1:]]
                lines += [Line(start, end, style) for start, end in pairwise([origin, *points])]
                ends.append(points[0])
                label, at = cost.show(MAX_DECIMALS), between(origin, points[0], _COST_PLACE)
                shapes.append(Shape(at, text_width(label, 9) + 3, 10, style="none"))
                captions.append(Caption(at, label, 9))
            if len(ends) > 1:
                arc, dots = _arc(origin, ends, reach * min(dist(origin, end) for end in ends))
                lines += arc
                shapes += dots
                reach = min(reach + _BETWEEN_ARCS, _LAST_ARC)
    for node in graph.nodes:
        x, y = places[node]
        width = max(_SIDE, text_width(node) + 5)
        if node in primitive:
            shapes.append(Shape((x, y), width, _SIDE, fill="grey"))
        else:
            shapes.append(Shape((x, y), width, _SIDE, round=True))
        captions.append(Caption((x, y), node))
        if notes and node in notes:
            captions.append(Caption((x + width / 2 + 2, y), notes[node], 10, "start", "bold"))
    right, bottom = (max(side) for side in zip(*places.values(), strict=True))
    outline = "\n".join(_outline(graph, primitive))
    return Figure(right + 34, bottom + 14, tuple(lines), tuple(shapes), tuple(captions), outline)
