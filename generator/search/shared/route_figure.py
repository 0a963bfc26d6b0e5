"""Lays out a graph with costs, where that can be done so that no cost is in doubt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from math import cos, dist, pi, sin
from statistics import fmean

from generator.figures import Figure, Point, between, text_width
from generator.graph_figure import Edge, Vertex, graph_figure
from generator.search.shared.weighted_graph import Path, successors_of

_COLUMN, _ROW, _PAGE = 84, 54, 520


def _away(point: Point, start: Point, end: Point) -> float:
    """From a point to a segment."""
    along = sum((point[axis] - start[axis]) * (end[axis] - start[axis]) for axis in (0, 1)) / dist(start, end) ** 2
    return dist(point, between(start, end, min(1, max(0, along))))


def _in_columns(edges: Sequence[Edge], start: str) -> dict[str, Point]:
    """A column for each distance from the start, with each node level with its neighbours on the left."""
    neighbours = successors_of(((edge.start, edge.end, 1) for edge in edges), directed=False)
    places: dict[str, Point] = {}
    column, x = [start], 0
    while column:
        places |= {node: (x, row - (len(column) - 1) / 2) for row, node in enumerate(column)}
        beyond = [node for node in neighbours if node not in places]
        heights = {node: [places[near][1] for near in neighbours[node] if near in places] for node in beyond}
        column = sorted((node for node in beyond if heights[node]), key=lambda node: fmean(heights[node])) or beyond[:1]
        x += 1
    return places


def _on_a_ring(nodes: Sequence[str]) -> dict[str, Point]:
    turn, radius = 2 * pi / len(nodes), 0.7 + len(nodes) / 10
    return {node: (-radius * cos(turn * index), -radius * sin(turn * index)) for index, node in enumerate(nodes)}


@dataclass(frozen=True)
class Layout:
    vertices: Mapping[str, Vertex]
    edges: Sequence[Edge]

    def figure(self, path: Path = ()) -> Figure:
        """The path is drawn bold."""
        used = set(pairwise(path))
        edges = [
            replace(edge, style="bold") if used & {(edge.start, edge.end), (edge.end, edge.start)} else edge
            for edge in self.edges
        ]
        outline = "\n".join(f"{edge.start} {'→' if edge.directed else '—'} {edge.end}: {edge.label}" for edge in edges)
        return graph_figure(self.vertices, edges, outline)


def _labelled(edges: Sequence[Edge], vertices: Mapping[str, Vertex]) -> Iterator[Edge]:
    """Each edge that touches no third node, with its cost where no other edge or node comes near."""
    ends = [(vertices[edge.start], vertices[edge.end]) for edge in edges]
    for index, (edge, (a, b)) in enumerate(zip(edges, ends, strict=True)):
        if any(_away(v.at, a.at, b.at) < v.width / 2 + 5 for v in vertices.values() if v not in (a, b)):
            return
        room = text_width(edge.label) / 2 + 7
        for share in (0.5, 0.35, 0.65, 0.22, 0.78):
            spot = between(a.rim(b.at), b.rim(a.at), share)
            others = (_away(spot, c.at, d.at) for other, (c, d) in enumerate(ends) if other != index)
            if min(others, default=room) >= room and all(dist(spot, v.at) >= v.width / 2 + room for v in (a, b)):
                yield replace(edge, label_at=share)
                break


def lay_out(edges: Sequence[Edge], start: str, goal: str, chosen: Mapping[str, Point] | None) -> Layout | None:
    """`chosen` gives each node's column and row. None means that the edges must be listed instead."""
    columns = _in_columns(edges, start)
    for places in [chosen] if chosen else [columns, _on_a_ring(list(columns))]:
        widest = max(Vertex((0, 0), node).width for node in places)
        left, top = (min(place[axis] for place in places.values()) for axis in (0, 1))
        across = max(_COLUMN, widest + 45)
        vertices = {
            node: Vertex((widest / 2 + 2 + across * (x - left), 12 + _ROW * (y - top)), node, "", node in (start, goal))
            for node, (x, y) in places.items()
        }
        fits = all(max(vertex.at) <= _PAGE for vertex in vertices.values())
        apart = all(dist(a.at, b.at) > (a.width + b.width) / 2 for a, b in combinations(vertices.values(), 2))
        if fits and apart and len(clear := list(_labelled(edges, vertices))) == len(edges):
            return Layout(vertices, clear)
    return None
