"""Finds a shortest refutation: A* over clauses, where a clause costs the steps that derive it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from generator.first_order.cnf import is_tautology
from generator.first_order.effort import Effort
from generator.first_order.inference import Resolvent, Sign, clause_size, resolvents, signs, subsumes
from generator.first_order.syntax import Clause, variables_in

ANSWER = "ANSWER"
_ANSWERS = ((True, ANSWER), (False, ANSWER))


class ProofLine(NamedTuple):
    """A derived clause. The given clauses are numbered from 1, and the derived ones after them."""

    number: int
    parents: tuple[int, int]
    resolvent: Resolvent

    @property
    def clause(self) -> Clause:
        return self.resolvent.clause


@dataclass(eq=False, slots=True)
class _Node:
    clause: Clause
    from_goal: bool
    resolvent: Resolvent | None = None
    parents: tuple["_Node", ...] = ()
    ancestors: frozenset["_Node"] = frozenset()
    """The derived clauses that it rests on. One that is used twice counts once."""
    signs: frozenset[Sign] = field(init=False)
    cost: int = field(init=False)

    def __post_init__(self) -> None:
        self.signs = signs(self.clause)
        self.cost = len(self.ancestors) + bool(self.parents)


def ends_proof(clause: Clause) -> bool:
    return not clause or (len(clause) == 1 and clause[0].atom.name == ANSWER)


def _steps_to_go(clause: Clause) -> int:
    """Literals that can never merge each need a step of their own."""
    if len(signs(clause)) == len(clause) and signs(clause).isdisjoint(_ANSWERS):
        return len(clause)
    by_sign = defaultdict(list)
    for positive, atom in clause:
        if atom.name != ANSWER:
            by_sign[positive, atom.name].append(atom)
    return sum(
        1 if len(group) == 1 else max(1, sum(not variables_in([a]) for a in group)) for group in by_sign.values()
    )


def _without_pure(nodes: list[_Node]) -> list[_Node]:
    """A clause with a literal that nothing complements is in no refutation."""
    opposed = {(not positive, name) for node in nodes for positive, name in node.signs} | {(True, ANSWER)}
    kept = [node for node in nodes if node.signs <= opposed]
    return kept if len(kept) == len(nodes) else _without_pure(kept)


def _write(node: _Node, numbers: dict[_Node, int], lines: list[ProofLine]) -> int:
    """Add the lines that derive it, and return its number."""
    if node.resolvent and node not in numbers:
        first, second = (_write(parent, numbers, lines) for parent in node.parents)
        numbers[node] = len(numbers) + 1
        lines.append(ProofLine(numbers[node], (first, second), node.resolvent))
    return numbers[node]


def _lines(last: _Node, given: list[_Node]) -> tuple[ProofLine, ...]:
    lines: list[ProofLine] = []
    _write(last, {node: number for number, node in enumerate(given, start=1)}, lines)
    return tuple(lines)


def _search(
    clauses: Sequence[Clause],
    effort: Effort,
    priority: Callable[[_Node], int],
    below: float,
    by_cost: bool,
    from_goal: bool = False,
) -> tuple[ProofLine, ...] | None:
    given = [_Node(clause, from_goal=index == len(clauses) - 1) for index, clause in enumerate(clauses)]
    frontier: list[tuple[int, int, bool, int, _Node]] = []
    order, cheapest = count(), dict[frozenset[object], int]()
    explored: list[_Node] = []

    def offer(node: _Node) -> None:
        effort.spend(25 + 2 * clause_size(node.clause))
        literals, rank = frozenset(node.clause), priority(node)
        if rank < below and node.cost < cheapest.get(literals, below) and not is_tautology(node.clause):
            cheapest[literals] = node.cost
            # Among equals, the nearest to an end and then those from the goal, as a person would work.
            heappush(frontier, (rank, len(node.clause), not node.from_goal, next(order), node))

    def covers(old: _Node, new: _Node) -> bool:
        no_dearer = old.cost <= new.cost or not by_cost
        # ANSWER(x) ∨ ANSWER(y) subsumes ANSWER(x), yet only the latter ends a proof.
        return no_dearer and len(old.clause) <= len(new.clause) and subsumes(old.clause, new.clause, effort)

    for node in _without_pure(given):
        offer(node)
    while frontier:
        node = heappop(frontier)[-1]
        if ends_proof(node.clause):
            return _lines(node, given)
        effort.spend(5 + len(explored) // 2)
        if any(covers(old, node) for old in explored if old.signs <= node.signs):
            continue
        explored.append(node)
        wanted = {(not positive, name) for positive, name in node.signs}
        for other in explored:
            if not wanted.isdisjoint(other.signs) and (not from_goal or node.from_goal or other.from_goal):
                ancestors = node.ancestors | other.ancestors | {parent for parent in (node, other) if parent.parents}
                effort.spend(5)
                for resolvent in resolvents(other.clause, node.clause, effort) if len(ancestors) + 1 < below else ():
                    offer(
                        _Node(resolvent.clause, node.from_goal or other.from_goal, resolvent, (other, node), ancestors)
                    )
    return None


def shortest_refutation(
    clauses: Sequence[Clause], effort: Effort, below: float = float("inf")
) -> tuple[ProofLine, ...] | None:
    """None if there is none of fewer than `below` steps.

    Only the cheapest derivation of each clause is kept, so a shorter proof would have to use a derived line twice.
    """
    return _search(clauses, effort, lambda node: node.cost + _steps_to_go(node.clause), below, by_cost=True)


def any_refutation(clauses: Sequence[Clause], effort: Effort, from_goal: bool = False) -> tuple[ProofLine, ...] | None:
    """Small clauses first: this reaches proofs that are too long for the search for a shortest one.

    `from_goal` makes the last clause the set of support. None then says nothing of whether there is a refutation.
    """

    def weight(node: _Node) -> int:
        return (clause_size(node.clause) + node.cost // 3) * bool(node.parents)

    return _search(clauses, effort, weight, float("inf"), False, from_goal)
