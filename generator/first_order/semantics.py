"""Decides whether one formula entails or is equivalent to another, and finds small models to show as counter-examples.

The cheap ways are tried first: comparing normal forms, and sampling random worlds. z3 is asked only about the rest.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, combinations

from generator.first_order import smt
from generator.first_order.effort import Effort, TooHard
from generator.first_order.normal_form import plainly_equivalent
from generator.first_order.sorts import sensible_worlds
from generator.first_order.syntax import Atom, Fn, Formula, Not, conjoin, symbols_in
from generator.first_order.worlds import (
    MAX_COST,
    Interpretation,
    RandomWorlds,
    Worlds,
    evaluation_cost,
    first_world,
    may_be_equivalent,
    may_entail,
    truth_mask,
)

SIZES = range(1, 6)
# Limits in z3's steps.
_QUICK_PROOF, _LONG_PROOF = 20_000, 400_000


def distinct_names(formula: Formula) -> Formula:
    """Return a formula which says that no two of this formula's constants are the same object."""
    names = [Fn(symbol.name) for symbol in symbols_in(formula) if not symbol.predicate and not symbol.arity]
    return conjoin(*(Not(Atom("=", pair)) for pair in combinations(names, 2)))


def _find_model(formula: Formula, candidates: Iterable[Worlds], effort: Effort) -> Interpretation | None:
    """Return the first of the candidate worlds in which the formula is true or, failing that, a model from z3."""
    symbols = symbols_in(formula)
    for worlds in candidates:
        cost = evaluation_cost(formula, worlds.size)
        if cost < MAX_COST and sum(worlds.size**symbol.arity for symbol in symbols) <= smt.MAX_ENTRIES:
            effort.spend(cost)
            if mask := truth_mask(formula, worlds):
                return first_world(mask, worlds, symbols)
    for size in SIZES:
        if model := smt.finite_model(formula, size, effort):
            return model
    return None


def _with_fewest_facts(model: Interpretation, formula: Formula, effort: Effort) -> Interpretation:
    """Drop facts from a model for as long as the formula stays true, and there is effort to spare."""
    cost, before = evaluation_cost(formula, model.size), None
    while model != before:
        before = model
        for fact in reversed(model.facts):
            # A shorter counter-example is only a courtesy, so it must not use up the budget.
            if cost > effort.left / 8:
                return model
            effort.spend(cost)
            smaller = replace(model, facts=tuple(other for other in model.facts if other != fact))
            if truth_mask(formula, smaller):
                model = smaller
    return model


def small_model(formula: Formula, effort: Effort, like: Formula | None = None) -> Interpretation | None:
    """Return a model of the formula with few objects and few facts, or None if none is found.

    If possible, it keeps apart the sorts of object that the formula `like` speaks of.
    """
    candidates = chain(sensible_worlds(like) if like else (), map(RandomWorlds, SIZES))
    model = _find_model(formula, candidates, effort)
    return _with_fewest_facts(model, formula, effort) if model else None


def equivalent(a: Formula, b: Formula, effort: Effort) -> bool:
    """Return whether each of two closed formulas entails the other, or raise TooHard if that cannot be settled."""
    if a == b or plainly_equivalent(a, b):
        return True
    return may_be_equivalent(a, b) and entails(a, b, effort) and entails(b, a, effort)


def entails(premise: Formula, conclusion: Formula, effort: Effort) -> bool:
    """Return whether the conclusion is true in every model of the premise.

    Raise TooHard if neither a proof nor a counter-example is found.
    """
    effort.spend(sum(min(evaluation_cost(formula, 3), MAX_COST) for formula in (premise, conclusion)))
    if not may_entail(premise, conclusion):
        return False
    counter_claim = conjoin(premise, Not(conclusion))
    satisfiable = smt.is_satisfiable(counter_claim, effort, _QUICK_PROOF)
    if satisfiable is None:
        if small_model(counter_claim, effort):
            return False
        satisfiable = smt.is_satisfiable(counter_claim, effort, _LONG_PROOF)
    if satisfiable is None:
        raise TooHard
    return not satisfiable
