"""Settles whether a set of clauses is unsatisfiable, for a problem's key."""

from contextlib import suppress
from functools import lru_cache

from generator.errors import InputError
from generator.first_order.cnf import has_equality
from generator.first_order.effort import Effort, TooHard
from generator.first_order.prover import ANSWER, ProofLine, any_refutation, shortest_refutation
from generator.first_order.semantics import distinct_names, small_model
from generator.first_order.syntax import Clause, Formula, clauses_as_formula, conjoin
from generator.first_order.worlds import Interpretation

_USUAL, _LONG = 150_000, 1_000_000


def counter_model(formula: Formula) -> Interpretation | None:
    """A small model, in which different names are different objects if they can be."""
    for wanted in (conjoin(formula, distinct_names(formula)), formula):
        with suppress(TooHard):
            if model := small_model(wanted, Effort(_USUAL), like=formula):
                return model
    return None


@lru_cache(maxsize=256)
def refutation(clauses: tuple[Clause, ...]) -> tuple[ProofLine, ...] | None:
    """None if the clauses are satisfiable. Resolution may run for ever on such a set, but a model settles it."""
    # ANSWER stands in for NIL, so a model must make it false.
    formula = clauses_as_formula(
        tuple(literal for literal in clause if literal.atom.name != ANSWER) for clause in clauses
    )
    for search, units in ((shortest_refutation, _USUAL), (shortest_refutation, _LONG), (any_refutation, _LONG)):
        with suppress(TooHard):
            lines = search(clauses, Effort(units))
            if lines is not None or not has_equality([formula]) or counter_model(formula):
                return lines
            raise InputError(
                "this needs reasoning about =, which resolution alone cannot do; use a predicate with its axioms"
            )
        if units == _USUAL and counter_model(formula):
            return None
    with suppress(TooHard):
        if lines := any_refutation(clauses, Effort(_LONG), from_goal=True):
            return lines
    raise InputError("the search found neither a refutation nor a counter-model within its limit, so there is no key")
