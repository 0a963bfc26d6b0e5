"""Decides entailment, and finds small models: by sampling where that is enough, and otherwise with z3."""

from collections.abc import Iterable, Iterator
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
_QUICK_PROOF, _LONG_PROOF = 20_000, 400_000


def distinct_names(formula: Formula) -> Formula:
    names = [Fn(symbol.name) for symbol in symbols_in(formula) if not symbol.predicate and not symbol.arity]
    return conjoin(*(Not(Atom("=", pair)) for pair in combinations(names, 2)))


def _sampled_models(formula: Formula, candidates: Iterable[Worlds], effort: Effort) -> Iterator[Interpretation]:
    symbols = symbols_in(formula)
    for worlds in candidates:
        needed = evaluation_cost(formula, worlds.size)
        if needed < MAX_COST and sum(worlds.size**symbol.arity for symbol in symbols) <= smt.MAX_ENTRIES:
            effort.spend(needed)
            if mask := truth_mask(formula, worlds):
                yield first_world(mask, worlds, symbols)


def _with_fewest_facts(model: Interpretation, formula: Formula, effort: Effort) -> Interpretation:
    """Drop facts for as long as the formula stays true, and there is effort to spare."""
    needed, before = evaluation_cost(formula, model.size), None
    while model != before:
        before = model
        for fact in reversed(model.facts):
            if needed > effort.left / 8:
                return model
            effort.spend(needed)
            fewer = replace(model, facts=tuple(other for other in model.facts if other != fact))
            model = fewer if truth_mask(formula, fewer) else model
    return model


def small_model(formula: Formula, effort: Effort, like: Formula | None = None) -> Interpretation | None:
    """A model with few objects and facts; if possible, one that sorts its objects as the formula `like` does."""
    candidates = chain(sensible_worlds(like) if like else (), map(RandomWorlds, SIZES))
    searched = (smt.finite_model(formula, size, effort) for size in SIZES)
    model = next(filter(None, chain(_sampled_models(formula, candidates, effort), searched)), None)
    return model and _with_fewest_facts(model, formula, effort)


def equivalent(a: Formula, b: Formula, effort: Effort) -> bool:
    if a == b or plainly_equivalent(a, b):
        return True
    return may_be_equivalent(a, b) and entails(a, b, effort) and entails(b, a, effort)


def entails(premise: Formula, conclusion: Formula, effort: Effort) -> bool:
    """Raises TooHard where neither a proof nor a counter-example is found."""
    effort.spend(sum(min(evaluation_cost(formula, 3), MAX_COST) for formula in (premise, conclusion)))
    if not may_entail(premise, conclusion):
        return False
    doubt = conjoin(premise, Not(conclusion))
    satisfiable = smt.is_satisfiable(doubt, effort, _QUICK_PROOF)
    if satisfiable is None:
        satisfiable = bool(small_model(doubt, effort)) or smt.is_satisfiable(doubt, effort, _LONG_PROOF)
    if satisfiable is None:
        raise TooHard
    return not satisfiable
