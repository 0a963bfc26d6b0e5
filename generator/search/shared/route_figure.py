"""The figure of a graph with costs. It is drawn only if a layout is found in which no cost could be misread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from math import cos, dist, pi, sin
from statistics import fmean

from generator.figures import Figure, Point, between, text_width
from generator.graph_figure import Edge, Vertex, graph_figure
from generator.search.shared.weighted_graph import Path, successors_of

# In points: the gaps between columns and between rows, and the most that fits on a page.
_COLUMN, _ROW, _PAGE = 84, 54, 520
# How far along an edge its cost may stand, the best place first.
_COST_PLACES = (0.5, 0.35, 0.65, 0.22, 0.78)


def _distance_to_segment(point: Point, start: Point, end: Point) -> float:
    along = sum((point[axis] - start[axis]) * (end[axis] - start[axis]) for axis in (0, 1)) / dist(start, end) ** 2
    return dist(point, between(start, end, min(1, max(0, along))))


def _in_columns(edges: Sequence[Edge], start: str) -> dict[str, Point]:
    """Place the nodes in a column for each distance from the start, each near its neighbours on the left."""
    neighbours = successors_of(((edge.start, edge.end, 1) for edge in edges), directed=False)
    places: dict[str, Point] = {}
    column, x = [start], 0
    while column:
        places |= {node: (x, row - (len(column) - 1) / 2) for row, node in enumerate(column)}
        unplaced = [node for node in neighbours if node not in places]
        heights = {}
        for node in unplaced:
            rows = [places[neighbour][1] for neighbour in neighbours[node] if neighbour in places]
            if rows:
                heights[node] = fmean(rows)
        # If nothing is joined to what is placed, a separate piece of the graph begins.
        column = sorted(heights, key=heights.__getitem__) or unplaced[:1]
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
        """Draw the graph, with the path in bold."""
        used = set(pairwise(path))
        edges = [
            replace(edge, style="bold") if used & {(edge.start, edge.end), (edge.end, edge.start)} else edge
            for edge in self.edges
        ]
        outline = "\n".join(f"{edge.start} {'→' if edge.directed else '—'} {edge.end}: {edge.label}" for edge in edges)
        return graph_figure(self.vertices, edges, outline)


def _with_costs_placed(edges: Sequence[Edge], vertices: Mapping[str, Vertex]) -> list[Edge] | None:
    """Find a place for each edge's cost that is clear of the other edges and of the nodes.

    Return None if some cost has no such place, or an edge touches a third node.
    """
    ends = [(vertices[edge.start], vertices[edge.end]) for edge in edges]
    placed = []
    for index, (edge, (start, end)) in enumerate(zip(edges, ends, strict=True)):
        third_nodes = [vertex for vertex in vertices.values() if vertex not in (start, end)]
        if any(_distance_to_segment(node.at, start.at, end.at) < node.width / 2 + 5 for node in third_nodes):
            return None
        other_edges = ends[:index] + ends[index + 1 :]
        room = text_width(edge.label) / 2 + 7
        for share in _COST_PLACES:
            spot = between(start.rim(end.at), end.rim(start.at), share)
            clear_of_ends = all(dist(spot, node.at) >= node.width / 2 + room for node in (start, end))
            if clear_of_ends and all(_distance_to_segment(spot, a.at, b.at) >= room for a, b in other_edges):
                placed.append(replace(edge, label_at=share))
                break
        else:
            return None
    return placed


def lay_out(edges: Sequence[Edge], start: str, goal: str, chosen: Mapping[str, Point] | None) -> Layout | None:
    """Lay the graph out at the (column, row) chosen for each node, or else in columns or on a ring.

    Return None if no layout is clear. The statement then lists the edges.
    """
    columns = _in_columns(edges, start)
    candidates = [chosen] if chosen else [columns, _on_a_ring(list(columns))]
    for places in candidates:
        widest = max(Vertex((0, 0), node).width for node in places)
        left = min(x for x, _ in places.values())
        top = min(y for _, y in places.values())
        column_gap = max(_COLUMN, widest + 45)
        vertices = {}
        for node, (x, y) in places.items():
            at = widest / 2 + 2 + column_gap * (x - left), 12 + _ROW * (y - top)
            vertices[node] = Vertex(at, node, shaded=node in (start, goal))
        fits = all(max(vertex.at) <= _PAGE for vertex in vertices.values())
        apart = all(dist(a.at, b.at) > (a.width + b.width) / 2 for a, b in combinations(vertices.values(), 2))
        if fits and apart and (placed := _with_costs_placed(edges, vertices)):
            return Layout(vertices, placed)
    return None
