"""Draws graphs that lie flat on the page, and heuristics for them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Literal

from generator.figures import Point
from generator.real import Rational
from generator.search.shared.weighted_graph import Successors, costs_to, steep_edges

START, GOAL = "S", "G"
_NAMES = "ABCDEFHJKLMN"

Quality = Literal["consistent", "inconsistent", "inadmissible"]


def _zigzag(rng: Random, left: Sequence[str], right: Sequence[str]) -> Iterator[tuple[str, str]]:
    """As many edges between two columns as there can be with no crossing."""
    moves = [0] * (len(left) - 1) + [1] * (len(right) - 1)
    rng.shuffle(moves)
    for made in range(len(moves) + 1):
        yield left[moves[:made].count(0)], right[moves[:made].count(1)]


def draw_graph(rng: Random, sizes: Sequence[int]) -> tuple[list[tuple[str, str, int]], dict[str, Point]]:
    """Edges and places, with columns of these sizes between the start and the goal."""
    names = rng.sample(_NAMES[: sum(sizes)], sum(sizes))
    columns = [[START], *([names.pop() for _ in range(size)] for size in sizes), [GOAL]]
    onward = [pair for left, right in pairwise(columns) for pair in _zigzag(rng, left, right)]
    upright = [pair if rng.random() < 0.5 else pair[::-1] for column in columns for pair in pairwise(column)]
    # Cheap steps within a column make detours that pay.
    edges = [(a, b, rng.randint(1, 9)) for a, b in onward] + [(a, b, rng.randint(1, 4)) for a, b in upright]
    places: dict[str, Point] = {
        node: (x, row + (max(sizes) - len(column)) / 2)
        for x, column in enumerate(columns)
        for row, node in enumerate(column)
    }
    # In this order every node's successors come alphabetically, which is the easiest rule to state.
    return sorted(edges, key=lambda edge: sorted(edge[:2])), places


def draw_heuristics(rng: Random, successors: Successors, quality: Quality) -> Iterator[dict[str, Rational]]:
    """A few heuristics of this quality for one graph; `inconsistent` ones are admissible."""
    to_go = dict(sorted(costs_to(GOAL, successors).items()))
    for _ in range(8):
        # A node is reopened when one with a low h is reached by way of one with a high h.
        shares = (1, 1, 0.9, 0.4, 0.2) if quality == "inconsistent" else (1, 0.9, 0.8, 0.7, 0.6, 0.5)
        h: dict[str, Rational] = {node: max(1, round(cost * rng.choice(shares))) for node, cost in to_go.items()}
        h[GOAL] = 0
        while quality != "inconsistent" and (steep := steep_edges(successors, h)):
            for start, end, cost in steep:
                h[start] = min(h[start], cost + h[end])
        if quality == "inadmissible":
            node = rng.choice([node for node in h if node not in (START, GOAL)])
            h[node] = to_go[node] + rng.randint(1, 3)
        if quality != "inconsistent" or steep_edges(successors, h):
            yield h
