"""Figures of labelled arcs: a graph round a ring, and a hierarchy from left to right."""

from collections.abc import Callable, Sequence
from itertools import count
from math import cos, dist, pi, sin

from generator.figures import Figure, Point, between, text_width
from generator.graph_figure import Edge, Vertex, graph_figure

_RADII = 170, 75
_ROW = 24


def ring_figure(edges: Sequence[Edge], label: Callable[[str], str], outline: str) -> Figure:
    """Nodes go round in depth-first order, in which the edges of a tree do not cross."""
    order: list[str] = []

    def visit(node: str) -> None:
        if node not in order:
            order.append(node)
            for edge in edges:
                if node in (edge.start, edge.end):
                    visit(edge.end if node == edge.start else edge.start)

    for edge in edges:
        visit(edge.start)
    margin = max(text_width(label(node)) for node in order) / 2 + 8
    angles = {node: 2 * pi * place / len(order) for place, node in enumerate(order)}
    at = {node: (margin + _RADII[0] * (1 - cos(a)), 12 + _RADII[1] * (1 - sin(a))) for node, a in angles.items()}
    taken: list[Point] = list(at.values())

    def room(point: Point) -> float:
        # Labels are about three times as wide as they are high.
        return min(20, *(dist((point[0] / 3, point[1]), (x / 3, y)) for x, y in taken))

    placed = []
    for edge in edges:
        spots = {share: between(at[edge.start], at[edge.end], share) for share in (0.5, 0.4, 0.6, 0.3, 0.7)}
        share = max(spots.items(), key=lambda spot: room(spot[1]))[0]
        taken.append(spots[share])
        placed.append(Edge(edge.start, edge.end, edge.label, edge.directed, label_at=share))
    return graph_figure({node: Vertex(at[node], label(node)) for node in order}, placed, outline)


def hierarchy_figure(labels: dict[str, str], links: Sequence[Edge], slots: Sequence[Edge], outline: str) -> Figure:
    """`links` run from a node to its one parent, and `slots` from a node to a value that has no other arc."""
    values, rows = {slot.end for slot in slots}, count()
    children = values | {link.start for link in links}
    places: dict[str, tuple[int, float]] = {}

    def place(node: str, column: int) -> float:
        # Values stand between the subclasses, which keeps their arcs short.
        below = [link.start for link in links if link.end == node]
        below[1:1] = [slot.end for slot in slots if slot.start == node]
        heights = [place(child, column + 1) for child in below] or [12 + _ROW * next(rows)]
        places[node] = column, (heights[0] + heights[-1]) / 2
        return places[node][1]

    for root in (node for node in labels if node not in children):
        place(root, 0)
    gap = max((text_width(arc.label, 8.5) for arc in (*links, *slots)), default=0) + 42
    vertices: dict[str, Vertex] = {}
    left = 2.0
    for column in range(1 + max(column for column, _ in places.values())):
        nodes = [node for node in places if places[node][0] == column]
        width = max(text_width(labels[node]) for node in nodes) + 10
        vertices |= {n: Vertex((left + width / 2, places[n][1]), labels[n], shaded=n not in values) for n in nodes}
        left += width + gap
    return graph_figure(vertices, [*links, *slots], outline)
