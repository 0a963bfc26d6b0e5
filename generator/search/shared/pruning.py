"""The α-β search itself, as the textbook gives it. It leaves a trace, from which the answers are read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from generator.real import MINUS_INFINITY, Real
from generator.search.shared.game_tree import Nested, Node

INFINITY = -MINUS_INFINITY

Window = tuple[Real, Real]
"""α and β."""


class TraceRow(NamedTuple):
    """A node just after one of its children has returned: one row of the worked solution's table."""

    node: Node
    inherited: Window
    """The α and β that the node was called with."""
    child: str
    returned: Real
    value: Real
    alpha: Real
    beta: Real
    cut: list[str]
    """The children that are cut off at this point."""
    done: bool
    """Whether the node now returns its value."""


@dataclass(frozen=True)
class SearchSteps:
    """The small steps of the search. A mistake replaces one of them."""

    cuts: Callable[[Real, Real], bool]
    """Whether α and β call for a cut: α ≥ β, or in some courses α > β."""
    in_order: Callable[[list[Node]], Iterable[Node]] = iter
    pass_down: Callable[[Node, Real, Real], Window] = lambda node, alpha, beta: (alpha, beta)


def alpha_beta(node: Node, alpha: Real, beta: Real, steps: SearchSteps, trace: list[TraceRow]) -> Real:
    """Return the best value that the node finds among the children it looks at (fail-soft α-β)."""
    if node.utility is not None:
        return node.utility
    inherited = alpha, beta
    value = MINUS_INFINITY if node.maximises else INFINITY
    waiting = list(steps.in_order(node.children))
    while waiting:
        child = waiting.pop(0)
        returned = alpha_beta(child, *steps.pass_down(node, alpha, beta), steps, trace)
        if node.maximises:
            value = max(value, returned)
            alpha = max(alpha, value)
        else:
            value = min(value, returned)
            beta = min(beta, value)
        cut = []
        if steps.cuts(alpha, beta):
            cut, waiting = [sibling.name for sibling in waiting], []
        trace.append(TraceRow(node, inherited, child.name, returned, value, alpha, beta, cut, done=not waiting))
    return value


def count_leaves_seen(tree: Nested, root_maximises: bool, cuts: Callable[[float, float], bool]) -> int:
    """Count the leaves that the search looks at. With no names and no trace, this is a quick test of a drawn tree."""
    seen = 0

    def search(node: Nested, maximises: bool, alpha: float, beta: float) -> float:
        nonlocal seen
        if isinstance(node, Real):
            seen += 1
            return float(node.value)
        values = []
        for child in node:
            values.append(search(child, not maximises, alpha, beta))
            if maximises:
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
            if cuts(alpha, beta):
                break
        return max(values) if maximises else min(values)

    search(tree, root_maximises, -inf, inf)
    return seen
