"""An AND-OR graph in layers, with an arc across the branches of each AND."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count, pairwise
from math import atan2, cos, dist, sin
from typing import Literal

from generator.figures import Caption, Figure, Line, Point, Shape, between, text_width
from generator.real import MAX_DECIMALS
from generator.search.shared.reduction import Graph, Reduction, Solution

_LEVEL, _SIDE, _SEGMENTS = 62, 19, 10
# A node, or the bend where a long branch crosses a layer.
Stop = str | tuple[str, str, int]


def _stops(graph: Graph, node: str, child: str) -> list[Stop]:
    return [node, *((node, child, depth) for depth in range(graph.depths[node] + 1, graph.depths[child])), child]


def _places(graph: Graph) -> dict[Stop, Point]:
    """Laid out as a tree, in which a shared node hangs under the first parent to reach it."""
    below: dict[Stop, list[Stop]] = {}
    for node in graph.ways:
        for child in graph.children(node):
            for upper, lower in pairwise(_stops(graph, node, child)):
                below.setdefault(upper, []).append(lower)
    grid: dict[Stop, Point] = {}
    columns = count()

    def place(stop: Stop, depth: int) -> float:
        own = [place(lower, depth + 1) for lower in below.get(stop, ()) if lower not in grid]
        grid[stop] = (own[0] + own[-1]) / 2 if own else next(columns), depth
        return grid[stop][0]

    place(graph.start, 0)
    across = max(30, min(56, 430 / next(columns)))
    return {stop: (16 + across * x, 12 + _LEVEL * y) for stop, (x, y) in grid.items()}


def _arc(origin: Point, ends: list[Point], radius: float) -> tuple[list[Line], list[Shape]]:
    """A dot marks each branch that it joins, since it may have to cross one that it does not."""
    angles = [atan2(y - origin[1], x - origin[0]) for x, y in ends]
    sweep = [min(angles) + (max(angles) - min(angles)) * step / _SEGMENTS for step in range(_SEGMENTS + 1)]

    def at(angle: float) -> Point:
        return origin[0] + radius * cos(angle), origin[1] + radius * sin(angle)

    dots = [Shape(at(angle), 2, 2, round=True, fill="grey", style="bold") for angle in angles]
    return [Line(start, end) for start, end in pairwise(map(at, sweep))], dots


def _outline(graph: Graph, primitive: Collection[str]) -> Iterator[str]:
    def spelt(way: Reduction) -> str:
        return " ∧ ".join(f"{child} ({cost.show(MAX_DECIMALS)})" for child, cost in way.branches())

    for node in sorted(graph.ways, key=graph.depths.__getitem__):
        yield f"{node} → " + "  ∨  ".join(f"[{spelt(way)}]" for way in graph.ways[node])
    yield "■ " + ", ".join(primitive)


def reduction_figure(
    graph: Graph, primitive: Collection[str], bold: Solution | None = None, notes: Mapping[str, str] | None = None
) -> Figure:
    places = _places(graph)
    lines, shapes, captions = [], [], []
    for node, ways in graph.ways.items():
        origin = places[node][0], places[node][1] + _SIDE / 2
        # Arcs stay short of the costs, and are wider on long, flat branches, which are hard to tell apart.
        reach = 0.36
        for way in ways:
            style: Literal["plain", "bold"] = "bold" if bold and bold.get(node) is way else "plain"
            ends = []
            for child, cost in way.branches():
                points = [(places[stop][0], places[stop][1] - _SIDE / 2) for stop in _stops(graph, node, child)[1:]]
                lines += [Line(start, end, style) for start, end in pairwise([origin, *points])]
                ends.append(points[0])
                label, at = cost.show(MAX_DECIMALS), between(origin, points[0], 0.68)
                shapes.append(Shape(at, text_width(label, 9) + 3, 10, style="none"))
                captions.append(Caption(at, label, 9))
            if len(ends) > 1:
                arc, dots = _arc(origin, ends, reach * min(dist(origin, end) for end in ends))
                lines, shapes = lines + arc, shapes + dots
                reach = min(reach + 0.07, 0.47)
    for node in graph.nodes:
        (x, y), plain, width = places[node], node not in primitive, max(_SIDE, text_width(node) + 5)
        shapes.append(Shape((x, y), width, _SIDE, round=plain, fill="white" if plain else "grey"))
        captions.append(Caption((x, y), node))
        if notes and node in notes:
            captions.append(Caption((x + width / 2 + 2, y), notes[node], 10, "start", "bold"))
    right, bottom = (max(side) for side in zip(*places.values(), strict=True))
    outline = "\n".join(_outline(graph, primitive))
    return Figure(right + 34, bottom + 14, tuple(lines), tuple(shapes), tuple(captions), outline)
