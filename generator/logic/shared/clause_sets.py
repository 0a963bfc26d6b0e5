"""Draws a set of clauses for a resolution problem, by running a refutation backwards from the empty clause.

Each backward step replaces a clause with two parents that resolve to it. The clauses are built with constants only,
and some of their terms are turned into variables at the end.
"""

from random import Random

from generator.first_order.cnf import rename_apart
from generator.first_order.syntax import Clause, Fn, Literal, Term, Var, subterms

_PREDICATES = "PQRSTUVWAB"
_CONSTANTS = (Fn("a"), Fn("b"), Fn("c"))
_VARIABLES = (Var("x"), Var("y"), Var("z"))
_MAX_LITERALS = 3
# Which parent a literal of the resolvent comes from. One time in five, both have it.
_SOURCES = ("first", "second", "first", "second", "both")


def _new_atom(rng: Random, predicate: str, beside: Clause, first_order: bool) -> Fn:
    """Draw an atom to stand beside a clause. It mostly reuses the clause's terms, so that variables will link them."""
    arity = rng.choice((1, 1, 2))
    if not first_order:
        return Fn(predicate)
    known = [arg for literal in beside for arg in literal.atom.args]
    args: list[Term] = []
    for _ in range(arity):
        term = rng.choice(known if known and rng.random() < 0.75 else _CONSTANTS)
        args.append(Fn("f", (term,)) if term in _CONSTANTS and rng.random() < 0.15 else term)
    return Fn(predicate, tuple(args))


def _parents(rng: Random, clause: Clause, atom: Fn) -> list[Clause]:
    """Return two clauses that give this one when they are resolved on the atom."""
    first, second = [], []
    for literal in clause:
        source = rng.choice(_SOURCES)
        if source in ("first", "both"):
            first.append(literal)
        if source in ("second", "both"):
            second.append(literal)
    return [(*first, Literal(False, atom)), (*second, Literal(True, atom))]


def _generalise(rng: Random, clause: Clause) -> Clause:
    """Turn some of the clause's terms into variables. A clause of one literal mostly stays a plain fact."""
    terms = dict.fromkeys(subterms(arg for literal in clause for arg in literal.atom.args))
    chance = 0.7 if len(clause) > 1 else 0.15
    chosen = [term for term in terms if rng.random() < chance]
    variables: dict[Term, Var] = {}

    def generalise_term(term: Term) -> Term:
        if term in chosen and term not in variables and len(variables) < len(_VARIABLES):
            variables[term] = _VARIABLES[len(variables)]
        if term in variables:
            return variables[term]
        return Fn(term.name, tuple(map(generalise_term, term.args))) if isinstance(term, Fn) else term

    return tuple(Literal(positive, Fn(atom.name, tuple(map(generalise_term, atom.args)))) for positive, atom in clause)


def _change_one_literal(rng: Random, clause: Clause) -> Clause:
    """Negate one literal of the clause, or change one of its constants, so that the refutation no longer works."""
    (positive, atom), *rest = rng.sample(clause, len(clause))
    if atom.args and atom.args[0] in _CONSTANTS and rng.random() < 0.7:
        other = rng.choice([constant for constant in _CONSTANTS if constant != atom.args[0]])
        return (Literal(positive, Fn(atom.name, (other, *atom.args[1:]))), *rest)
    return (Literal(not positive, atom), *rest)


def random_clauses(rng: Random, steps: int, first_order: bool, unsatisfiable: bool) -> tuple[Clause, ...]:
    """Draw clauses that have a refutation of so many steps, with one more clause that it does not need.

    Unless `unsatisfiable`, one of the needed clauses is then changed. Either way a shorter or another refutation may
    exist by chance, so the caller must check.
    """
    spare_predicate, *predicates = rng.sample(_PREDICATES[: steps + 1], steps + 1)
    clauses: list[Clause] = [()]
    for predicate in predicates:
        short_clauses = [clause for clause in clauses if len(clause) < _MAX_LITERALS]
        clause = rng.choice(short_clauses or clauses)
        clauses.remove(clause)
        clauses += _parents(rng, clause, _new_atom(rng, predicate, clause, first_order))
    # The extra clause looks useful, since it shares a literal with another, but nothing removes its second literal.
    shared = rng.choice(rng.choice(clauses))
    dead_end = Literal(rng.random() < 0.5, _new_atom(rng, spare_predicate, (shared,), first_order))
    clauses = [_generalise(rng, clause) for clause in (*clauses, (shared, dead_end))]
    if not unsatisfiable:
        index = rng.randrange(len(clauses) - 1)
        clauses[index] = _change_one_literal(rng, clauses[index])
    clauses = [tuple(sorted(clause, key=lambda literal: literal.atom.name)) for clause in clauses]
    renamed, _ = rename_apart(tuple(rng.sample(clauses, len(clauses))), frozenset())
    return renamed
