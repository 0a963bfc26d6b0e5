"""An AND-OR graph with no cycle: its reductions, its solvable nodes and its solution graphs.

A reduction is one way to solve a node, by solving all of some subproblems (AND). A node with several reductions
needs only one of them (OR). A primitive problem is a leaf that is solved as it stands.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import groupby
from typing import Annotated, Self

from pydantic import Field, PlainValidator, model_validator

from generator.errors import InputError, brief
from generator.fields import Model, Number
from generator.real import Real

MAX_NODES, MAX_BRANCHES, MAX_DEPTH = 30, 40, 8


def _read_name(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z][0-9]{0,2}", value):
        raise InputError(f"'{brief(value)}' is not a node's name, which is a letter and up to two digits: A, t1, n10")
    return value


Name = Annotated[str, PlainValidator(_read_name)]


class Reduction(Model):
    """One way to solve `node`: solve all of `into`. Without `costs`, each branch costs 1."""

    node: Name
    into: tuple[Name, ...] = Field(min_length=1, max_length=5)
    costs: tuple[Number, ...] | None = None

    @model_validator(mode="after")
    def _check_branches(self) -> Self:
        if self.costs is not None and len(self.costs) != len(self.into):
            raise InputError(f"there are {len(self.into)} branches, but {len(self.costs)} costs", "costs")
        if any(cost < 0 or cost.places > 3 for cost in self.costs or ()):
            raise InputError("a cost should be 0 or more, with at most 3 decimal places", "costs")
        if len(set(self.into)) < len(self.into):
            raise InputError("a node is named twice", "into")
        return self

    def branches(self) -> list[tuple[str, Real]]:
        """List each subproblem with the cost of the branch to it."""
        return list(zip(self.into, self.costs or [Real(1)] * len(self.into), strict=True))


# The reduction that a solution graph takes at each of its inner nodes.
Solution = Mapping[str, Reduction]


class Graph:
    """The graph that some reductions make. Its start is the node of the first, and `ways` lists each node's own."""

    def __init__(self, reductions: tuple[Reduction, ...]) -> None:
        self.start = reductions[0].node
        self.ways: dict[str, list[Reduction]] = {}
        for way in reductions:
            self.ways.setdefault(way.node, []).append(way)
        self.nodes = sorted({*self.ways, *(child for way in reductions for child in way.into)}, key=by_name)

    def children(self, node: str) -> list[str]:
        return [child for way in self.ways.get(node, ()) for child in way.into]

    @cached_property
    def bottom_up(self) -> list[str]:
        """The inner nodes, each after all that lie under it."""
        return sorted(self.ways, key=lambda node: (-self.depths[node], by_name(node)))

    @cached_property
    def depths(self) -> dict[str, int]:
        """How far each node lies below the start by the longest path, so that every branch runs downwards."""
        try:
            order = list(TopologicalSorter({node: self.children(node) for node in self.nodes}).static_order())
        except CycleError as cycle:
            raise InputError(f"there is a cycle: {' → '.join(reversed(cycle.args[1]))}", "reductions") from None
        depths = dict.fromkeys(self.nodes, 0)
        for node in reversed(order):
            for child in self.children(node):
                depths[child] = max(depths[child], depths[node] + 1)
        return depths

    def may_be_tangled(self) -> bool:
        """Tell whether, in a figure, a branch skips a layer or crosses another."""
        nodes = self._left_to_right(self.start, {})
        for depth in set(self.depths.values()):
            children = [child for node in nodes if self.depths[node] == depth for child in self.children(node)]
            # Two neighbours may share a child with no crossing, so a repeat counts only if something lies between.
            runs = [child for child, _ in groupby(children)]
            if len(set(runs)) < len(runs) or any(self.depths[child] > depth + 1 for child in runs):
                return True
        return False

    def _left_to_right(self, node: str, seen: dict[str, None]) -> dict[str, None]:
        """Add this node and those under it to the ordered set `seen`, depth first, and return the set."""
        seen[node] = None
        for child in self.children(node):
            if child not in seen:
                self._left_to_right(child, seen)
        return seen

    def check(self) -> None:
        """Raise an InputError unless the graph is within the limits, and all of it lies under the start."""
        branches = sum(len(self.children(node)) for node in self.ways)
        for count, limit, what in ((len(self.nodes), MAX_NODES, "nodes"), (branches, MAX_BRANCHES, "branches")):
            if count > limit:
                raise InputError(f"there are {count} {what}; the limit is {limit}", "reductions")
        if len({node.upper() for node in self.nodes}) < len(self.nodes):
            raise InputError("two names differ only in case", "reductions")
        for node, depth in self.depths.items():
            if depth > MAX_DEPTH:
                raise InputError(f"{node} lies {depth} branches deep; the limit is {MAX_DEPTH}", "reductions")
            if depth == 0 and node != self.start:
                raise InputError(f"{node} is not under {self.start}, the node of the first reduction", "reductions")
            if len(set(self.children(node))) < len(self.children(node)):
                raise InputError(f"two branches of {node} lead to the same node", "reductions")

    def solvable(self, primitive: set[str]) -> set[str]:
        """Return the nodes that can be solved from these primitive problems, themselves included."""
        solved = set(primitive)
        for node in self.bottom_up:
            if any(solved.issuperset(way.into) for way in self.ways[node]):
                solved.add(node)
        return solved

    def solutions(self, solved: set[str]) -> Iterator[Solution]:
        """Yield every solution graph that keeps to the solvable nodes."""
        # Each unfinished solution is the reductions taken so far, and the nodes that they have led to.
        unfinished: list[tuple[Solution, tuple[str, ...]]] = [({}, (self.start,))]
        while unfinished:
            taken, reached = unfinished.pop()
            waiting = tuple(node for node in reached if node in self.ways and node not in taken)
            if not waiting:
                yield taken
                continue
            # Reversed, so that the first reduction is the first to come off the stack.
            for way in reversed(self.ways[waiting[0]]):
                if solved.issuperset(way.into):
                    unfinished.append(({**taken, way.node: way}, waiting + way.into))


def by_name(name: str) -> tuple[str, int]:
    """Return a key that sorts names by letter and then by number: n, n2, n10."""
    return name[0], int(name[1:] or -1)


def nodes_of(solution: Solution) -> list[str]:
    return sorted({*solution, *(child for way in solution.values() for child in way.into)}, key=by_name)
