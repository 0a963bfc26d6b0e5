"""Finds the clauses that lie on a shortest refutation. A scheme lists them, so that a marker need not search."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations_with_replacement, product

from generator.first_order.cnf import is_tautology
from generator.first_order.effort import Effort, TooHard
from generator.first_order.inference import Sign, is_variant, resolvents, signs
from generator.first_order.prover import ANSWER, ends_proof, shortest_refutation
from generator.first_order.syntax import Clause

_EFFORT = 200_000
# A longer list is no help to a marker, so one refutation's clauses are listed in its place.
_MOST_LISTED = 40


@dataclass(eq=False)
class _Derived:
    """A clause, the fewest steps that derive it, and the parents of every such derivation."""

    clause: Clause
    steps: int
    signs: frozenset[Sign]
    parents: list["_Derived"] = field(default_factory=list)


def _pairs(levels: list[list[_Derived]]) -> Iterator[tuple[_Derived, _Derived]]:
    """Yield the pairs of clauses whose resolvents belong to the next level."""
    for low in range((len(levels) + 1) // 2):
        high = len(levels) - 1 - low
        yield from combinations_with_replacement(levels[low], 2) if low == high else product(levels[low], levels[high])


def _derive(clauses: tuple[Clause, ...], length: int, effort: Effort) -> list[_Derived]:
    """Derive, level by level, all that may lie on a refutation of this length. Return the last level."""
    resolvable = {(not positive, name) for clause in clauses for positive, name in signs(clause)} | {(True, ANSWER)}
    levels = [[_Derived(clause, 0, signs(clause)) for clause in clauses if signs(clause) <= resolvable]]
    by_signs: dict[frozenset[Sign], list[_Derived]] = {}
    for given in levels[0]:
        by_signs.setdefault(given.signs, []).append(given)
    for steps in range(1, length + 1):
        level = []
        for first, second in _pairs(levels):
            effort.spend(2)
            if not any((not positive, name) in second.signs for positive, name in first.signs):
                continue
            for resolvent in resolvents(first.clause, second.clause, effort):
                clause, its_signs = resolvent.clause, signs(resolvent.clause)
                # Each predicate that is left takes a step to remove.
                if steps + len(its_signs - {(True, ANSWER)}) > length or is_tautology(clause):
                    continue
                alike = by_signs.setdefault(its_signs, [])
                known = next((other for other in alike if is_variant(clause, other.clause, effort)), None)
                if known is None:
                    known = _Derived(clause, steps, its_signs)
                    alike.append(known)
                    level.append(known)
                if known.steps == steps:
                    known.parents += [first, second]
        levels.append(level)
    return levels[-1]


def _on_every_refutation(clauses: tuple[Clause, ...], length: int) -> dict[Clause, int]:
    """Collect the clauses of all refutations of this length that use no derived line twice."""
    to_visit = [derived for derived in _derive(clauses, length, Effort(_EFFORT)) if ends_proof(derived.clause)]
    found: dict[Clause, int] = {}
    for derived in to_visit:
        for parent in derived.parents:
            if parent.steps and parent.clause not in found:
                found[parent.clause] = parent.steps
                to_visit.append(parent)
    return found


def _on_one_refutation(clauses: tuple[Clause, ...], length: int) -> dict[Clause, int]:
    """Collect the clauses of one shortest refutation."""
    lines = shortest_refutation(clauses, Effort(), below=length + 1) or ()
    needed: dict[int, set[int]] = {}
    for line in lines:
        needed[line.number] = {line.number}.union(*(needed.get(parent, ()) for parent in line.parents))
    return {line.clause: len(needed[line.number]) for line in lines[:-1]}


@lru_cache(maxsize=512)
def milestones(clauses: tuple[Clause, ...], length: int) -> Mapping[Clause, int]:
    """Return the clauses on the way to a refutation of `length` steps, each with the number of steps that it takes."""
    for collect in (_on_every_refutation, _on_one_refutation):
        with suppress(TooHard):
            if 0 < len(found := collect(clauses, length)) <= _MOST_LISTED:
                return found
    return {}
