"""The resolution rule, and how two clauses compare."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from generator.first_order.cnf import VARIABLES
from generator.first_order.effort import Effort
from generator.first_order.syntax import Clause, Fn, Literal, Substitution, Term, Var, instantiate, new_names, subterms
from generator.first_order.unify import MAX_TERM_SIZE, check_term_size, match, unify

Sign = tuple[bool, str]


class Resolvent(NamedTuple):
    clause: Clause
    sigma: Substitution
    renaming: Substitution
    """Of the second parent's variables, where the first has them too."""
    atom: Fn
    """What was resolved on, as the first parent has it."""


@lru_cache(maxsize=4096)
def signs(clause: Clause) -> frozenset[Sign]:
    return frozenset([(positive, atom.name) for positive, atom in clause])


@lru_cache(maxsize=4096)
def _inventory(clause: Clause) -> tuple[tuple[Var, ...], frozenset[str], int]:
    terms = subterms([literal.atom for literal in clause])
    variables = tuple({term: None for term in terms if isinstance(term, Var)})
    return variables, frozenset([term.name for term in terms]), len(terms)


def clause_size(clause: Clause) -> int:
    return _inventory(clause)[2]


def standardise_apart(first: Clause, second: Clause) -> tuple[Clause, Substitution]:
    """The second clause with none of the first's variables, and the renaming that made it so."""
    (ours, our_names, _), (theirs, their_names, _) = _inventory(first), _inventory(second)
    shared = [variable for variable in theirs if variable in ours]
    if not shared:
        return second, {}
    renaming = {old: Var(new) for old, new in zip(shared, new_names(VARIABLES, our_names | their_names), strict=False)}
    return instantiate(renaming, second), renaming


def _factorable(clause: Clause, sign: Sign, effort: Effort) -> list[tuple[Literal, ...]]:
    """The sets of literals with this sign that one substitution could make equal."""
    literals = [literal for literal in clause if (literal.positive, literal.atom.name) == sign]
    groups: list[tuple[Literal, ...]] = [(literal,) for literal in literals]
    for count in range(2, len(literals) + 1):
        known = len(groups)
        for group in combinations(literals, count):
            effort.spend(8 * clause_size(clause))
            if unify([literal.atom for literal in group]) is not None:
                groups.append(group)
        if len(groups) == known:
            break
    return groups


@lru_cache(maxsize=1024)
def _unifier(arguments: tuple[tuple[Term, ...], ...]) -> Substitution | None:
    """Of one predicate's atoms. Without its name, few differ."""
    return unify([Fn("", args) for args in arguments])


def resolvents(first: Clause, second: Clause, effort: Effort) -> Iterator[Resolvent]:
    """Every resolvent of the two clauses or their factors."""
    theirs = signs(second)
    if not (opposed := sorted([sign for sign in signs(first) if (not sign[0], sign[1]) in theirs])):
        return
    # Renaming does not change a clause's size.
    cost = 30 + 6 * (clause_size(first) + clause_size(second))
    second, renaming = standardise_apart(first, second)
    for positive, name in opposed:
        others = _factorable(second, (not positive, name), effort)
        for group in _factorable(first, (positive, name), effort):
            for other in others:
                effort.spend(cost)
                if (sigma := _unifier(tuple([literal.atom.args for literal in (*group, *other)]))) is not None:
                    rest = [lit for lit in first if lit not in group] + [lit for lit in second if lit not in other]
                    clause = instantiate(sigma, rest)
                    for literal in clause if clause_size(clause) > MAX_TERM_SIZE else ():
                        check_term_size(literal.atom)
                    yield Resolvent(clause, sigma, renaming, group[0].atom)


def embeddings(general: Clause, special: Clause, effort: Effort) -> Iterator[frozenset[Literal]]:
    """The subsets of `special` that are instances of `general`."""
    return _embeddings(general, special, {}, frozenset(), effort)


def _embeddings(
    rest: Clause, special: Clause, sigma: Substitution, used: frozenset[Literal], effort: Effort
) -> Iterator[frozenset[Literal]]:
    if not rest:
        yield used
        return
    (positive, atom), cost = rest[0], 3 + clause_size(special) // (len(special) or 1)
    effort.spend(2 + len(special) // 3)
    for literal in special:
        if literal.positive == positive and literal.atom.name == atom.name:
            effort.spend(cost)
            if (extended := match(atom, literal.atom, sigma)) is not None:
                yield from _embeddings(rest[1:], special, extended, used | {literal}, effort)


def subsumes(general: Clause, special: Clause, effort: Effort) -> bool:
    effort.spend(3 + (len(general) + len(special)) // 2)
    return signs(general) <= signs(special) and any(True for _ in embeddings(general, special, effort))


def is_instance(special: Clause, general: Clause, effort: Effort) -> bool:
    """A factor is an instance too, and so is the clause itself with other variables."""
    effort.spend(3 + (len(general) + len(special)) // 2)
    return signs(general) == signs(special) and any(
        len(used) == len(special) for used in embeddings(general, special, effort)
    )


def is_variant(a: Clause, b: Clause, effort: Effort) -> bool:
    return len(a) == len(b) and is_instance(a, b, effort) and is_instance(b, a, effort)
