"""Searches for a resolution refutation of a set of clauses.

The search is best-first, over clauses: take the most promising one, resolve it with all those taken before, and queue
the resolvents. For a shortest refutation it is A*, in which a clause costs the number of steps that derive it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from generator.first_order.cnf import is_tautology
from generator.first_order.effort import Effort
from generator.first_order.inference import Resolvent, Sign, clause_size, resolvents, signs, subsumes
from generator.first_order.syntax import Clause, variables_in

ANSWER = "ANSWER"
"""The predicate of the answer literal, which is added to a goal to find out for which object the goal holds."""
_ANSWER_SIGNS = ((True, ANSWER), (False, ANSWER))


class ProofLine(NamedTuple):
    """One step of a proof. The given clauses are numbered from 1, and the derived ones after them."""

    number: int
    parents: tuple[int, int]
    resolvent: Resolvent

    @property
    def clause(self) -> Clause:
        return self.resolvent.clause


@dataclass(eq=False, slots=True)
class _Node:
    """A clause that the search has reached, and how. A given clause has no resolvent and no parents."""

    clause: Clause
    from_goal: bool
    """Whether it is the last given clause or descends from it."""
    resolvent: Resolvent | None = None
    parents: tuple["_Node", ...] = ()
    ancestors: frozenset["_Node"] = frozenset()
    """The derived clauses that it rests on. One that is used twice counts once."""
    signs: frozenset[Sign] = field(init=False)
    cost: int = field(init=False)

    def __post_init__(self) -> None:
        self.signs = signs(self.clause)
        self.cost = len(self.ancestors) + 1 if self.parents else 0


def ends_proof(clause: Clause) -> bool:
    """Return whether the clause is empty, or has nothing left but an answer literal."""
    return not clause or (len(clause) == 1 and clause[0].atom.name == ANSWER)


def _steps_to_go(clause: Clause) -> int:
    """Return a lower bound on the steps from this clause to the end of a proof: A*'s heuristic.

    Literals that can never merge each need a step of their own. Those are the literals with different signs, and
    different literals with no variables.
    """
    if len(signs(clause)) == len(clause) and signs(clause).isdisjoint(_ANSWER_SIGNS):
        return len(clause)
    by_sign = defaultdict(list)
    for positive, atom in clause:
        if atom.name != ANSWER:
            by_sign[positive, atom.name].append(atom)
    steps = 0
    for group in by_sign.values():
        ground_atoms = sum(not variables_in([atom]) for atom in group)
        steps += max(1, ground_atoms)
    return steps


def _without_pure_clauses(nodes: list[_Node]) -> list[_Node]:
    """Leave out each clause with a literal that nothing complements, since no refutation can use it."""
    resolvable = {(not positive, name) for node in nodes for positive, name in node.signs} | {(True, ANSWER)}
    kept = [node for node in nodes if node.signs <= resolvable]
    return kept if len(kept) == len(nodes) else _without_pure_clauses(kept)


def _proof_lines(node: _Node, numbers: dict[_Node, int]) -> Iterator[ProofLine]:
    """Yield the lines that derive a clause. `numbers` holds the clauses that have a line already, and is added to."""
    if node.resolvent and node not in numbers:
        first, second = node.parents
        yield from _proof_lines(first, numbers)
        yield from _proof_lines(second, numbers)
        numbers[node] = len(numbers) + 1
        yield ProofLine(numbers[node], (numbers[first], numbers[second]), node.resolvent)


def _expand(node: _Node, partners: Iterable[_Node], effort: Effort, below: float) -> Iterator[_Node]:
    """Yield the resolvents of a clause with each of its partners, if they cost fewer than `below` steps."""
    complements = {(not positive, name) for positive, name in node.signs}
    for other in partners:
        if complements.isdisjoint(other.signs):
            continue
        ancestors = node.ancestors | other.ancestors | {parent for parent in (node, other) if parent.parents}
        effort.spend(5)
        if len(ancestors) + 1 < below:
            for resolvent in resolvents(other.clause, node.clause, effort):
                yield _Node(resolvent.clause, node.from_goal or other.from_goal, resolvent, (other, node), ancestors)


def _best_first_search(
    clauses: Sequence[Clause],
    effort: Effort,
    priority: Callable[[_Node], int],
    below: float = inf,
    keep_cheaper: bool = False,
    set_of_support: bool = False,
) -> tuple[ProofLine, ...] | None:
    """Return the first refutation that is reached by taking the clauses of lowest priority first, or None.

    Clauses whose cost or priority is not `below` the bound are dropped. So are subsumed clauses, unless `keep_cheaper`
    is set and they cost less than what subsumes them. With `set_of_support`, each step needs a parent from the goal.
    """
    given = [_Node(clause, from_goal=index == len(clauses) - 1) for index, clause in enumerate(clauses)]
    frontier: list[tuple[int, int, bool, int, _Node]] = []
    explored: list[_Node] = []
    cheapest: dict[frozenset[object], int] = {}
    arrival = count()

    def add_to_frontier(node: _Node) -> None:
        effort.spend(25 + 2 * clause_size(node.clause))
        literals, rank = frozenset(node.clause), priority(node)
        if rank < below and node.cost < cheapest.get(literals, below) and not is_tautology(node.clause):
            cheapest[literals] = node.cost
            # Ties go to shorter clauses and then to those from the goal, as a person would work.
            heappush(frontier, (rank, len(node.clause), not node.from_goal, next(arrival), node))

    def makes_redundant(old: _Node, new: _Node) -> bool:
        if keep_cheaper and new.cost < old.cost:
            return False
        # ANSWER(x) ∨ ANSWER(y) subsumes ANSWER(x), yet only the latter ends a proof.
        return len(old.clause) <= len(new.clause) and subsumes(old.clause, new.clause, effort)

    for node in _without_pure_clauses(given):
        add_to_frontier(node)
    while frontier:
        node = heappop(frontier)[-1]
        if ends_proof(node.clause):
            numbers = {given_node: number for number, given_node in enumerate(given, start=1)}
            return tuple(_proof_lines(node, numbers))
        effort.spend(5 + len(explored) // 2)
        if any(makes_redundant(old, node) for old in explored if old.signs <= node.signs):
            continue
        explored.append(node)
        partners = explored
        if set_of_support and not node.from_goal:
            partners = [other for other in explored if other.from_goal]
        for child in _expand(node, partners, effort, below):
            add_to_frontier(child)
    return None


def shortest_refutation(clauses: Sequence[Clause], effort: Effort, below: float = inf) -> tuple[ProofLine, ...] | None:
    """Return a shortest refutation of the clauses, or None if there is none of fewer than `below` steps.

    Only the cheapest derivation of each clause is kept, so a shorter proof would have to use a derived line twice.
    """
    return _best_first_search(
        clauses, effort, lambda node: node.cost + _steps_to_go(node.clause), below, keep_cheaper=True
    )


def any_refutation(
    clauses: Sequence[Clause], effort: Effort, set_of_support: bool = False
) -> tuple[ProofLine, ...] | None:
    """Return some refutation of the clauses, or None if there is none.

    Small clauses are taken first, which reaches proofs that are too long for `shortest_refutation`. `set_of_support`
    allows only steps that descend from the last clause, and None then says nothing of whether there is a refutation.
    """

    def weight(node: _Node) -> int:
        return clause_size(node.clause) + node.cost // 3 if node.parents else 0

    return _best_first_search(clauses, effort, weight, set_of_support=set_of_support)
