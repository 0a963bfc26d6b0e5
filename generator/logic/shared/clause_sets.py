"""Draws a set of clauses by running a refutation backwards from the empty clause."""

from random import Random

from generator.first_order.cnf import rename_apart
from generator.first_order.syntax import Clause, Fn, Literal, Term, Var, subterms

_PREDICATES = "PQRSTUVWAB"
_CONSTANTS = (Fn("a"), Fn("b"), Fn("c"))
_MOST_LITERALS = 3


def _new_atom(rng: Random, name: str, beside: Clause, first_order: bool) -> Fn:
    """It speaks of the objects that its clause already does, so that variables will tie the literals together."""
    known = [arg for literal in beside for arg in literal.atom.args]

    def argument() -> Term:
        term = rng.choice(known if known and rng.random() < 0.75 else _CONSTANTS)
        return Fn("f", (term,)) if term in _CONSTANTS and rng.random() < 0.15 else term

    return Fn(name, tuple(argument() for _ in range(rng.choice((1, 1, 2)) * first_order)))


def _parents(rng: Random, clause: Clause, atom: Fn) -> list[Clause]:
    sides = [rng.choice(((0,), (1,), (0,), (1,), (0, 1))) for _ in clause]
    kept = ([literal for literal, where in zip(clause, sides, strict=True) if side in where] for side in (0, 1))
    return [(*literals, Literal(bool(side), atom)) for side, literals in enumerate(kept)]


def _generalised(rng: Random, clause: Clause) -> Clause:
    terms = dict.fromkeys(subterms(arg for literal in clause for arg in literal.atom.args))
    chosen = [term for term in terms if rng.random() < (0.7 if len(clause) > 1 else 0.15)]
    variables: dict[Term, Var] = {}

    def lift(term: Term) -> Term:
        if term in chosen and (term in variables or len(variables) < 3):
            return variables.setdefault(term, Var("xyzz"[len(variables)]))
        return Fn(term.name, tuple(map(lift, term.args))) if isinstance(term, Fn) else term

    return tuple(Literal(positive, Fn(atom.name, tuple(map(lift, atom.args)))) for positive, atom in clause)


def _spoilt(rng: Random, clause: Clause) -> Clause:
    """With one literal negated, or one of its constants changed."""
    (positive, atom), *rest = rng.sample(clause, len(clause))
    if atom.args and atom.args[0] in _CONSTANTS and rng.random() < 0.7:
        other = rng.choice([constant for constant in _CONSTANTS if constant != atom.args[0]])
        return (Literal(positive, Fn(atom.name, (other, *atom.args[1:]))), *rest)
    return (Literal(not positive, atom), *rest)


def random_clauses(rng: Random, steps: int, first_order: bool, unsatisfiable: bool) -> tuple[Clause, ...]:
    """Clauses with a refutation of so many steps, and one that it does not need. A shorter one may exist by chance."""
    spare, *names = rng.sample(_PREDICATES[: steps + 1], steps + 1)
    clauses: list[Clause] = [()]
    for name in names:
        clause = rng.choice([clause for clause in clauses if len(clause) < _MOST_LITERALS] or clauses)
        clauses.remove(clause)
        clauses += _parents(rng, clause, _new_atom(rng, name, clause, first_order))
    lure = (rng.choice(rng.choice(clauses)),)
    distractor = (*lure, Literal(rng.random() < 0.5, _new_atom(rng, spare, lure, first_order)))
    clauses = [_generalised(rng, clause) for clause in (*clauses, distractor)]
    if not unsatisfiable:
        index = rng.randrange(len(clauses) - 1)
        clauses[index] = _spoilt(rng, clauses[index])
    ordered = (tuple(sorted(clause, key=lambda literal: literal.atom.name)) for clause in clauses)
    return rename_apart(rng.sample(list(ordered), len(clauses)), set())
