"""What students do to a formula when they translate wrongly. Each slip changes one place."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, islice

from generator.first_order.syntax import (
    DUAL,
    Atom,
    Compound,
    Formula,
    Not,
    Quantified,
    children,
    conjoin,
    free_variables,
    implies,
    join,
    map_children,
    split,
    with_children,
)

Slip = Callable[[Formula], Iterator[Formula]]
_MOST_VERSIONS = 12


def _once(slip: Slip, formula: Formula) -> Iterator[Formula]:
    yield from slip(formula)
    inner = children(formula)
    for index, child in enumerate(inner):
        for wrong in _once(slip, child):
            yield with_children(formula, (*inner[:index], wrong, *inner[index + 1 :]))


def _everywhere(slip: Slip, formula: Formula) -> Formula:
    formula = map_children(partial(_everywhere, slip), formula)
    return next(slip(formula), formula)


def versions(slip: Slip, formula: Formula) -> list[Formula]:
    """The formula with the slip made at each place in turn, and then wherever it can be."""
    once = list(islice(_once(slip, formula), _MOST_VERSIONS))
    found = dict.fromkeys([*once, _everywhere(slip, formula)] if once else ())
    return [wrong for wrong in found if wrong != formula and not free_variables(wrong)]


def _guarded(formula: Formula) -> tuple[Formula, Formula] | None:
    """What a quantifier is about, and what it says of that: N and P in ∀x(N → P) and in ∃x(N ∧ P)."""
    match formula:
        case Quantified("∀", _, Compound("→", (guard, claim))):
            return guard, claim
        case Quantified("∃", _, Compound("∧", (guard, *claims))) if claims:
            return guard, conjoin(*claims)
    return None


def _about(like: Quantified, guard: Formula, claim: Formula) -> Formula:
    return Quantified(like.quantifier, like.variable, (implies if like.quantifier == "∀" else conjoin)(guard, claim))


def and_under_forall(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Quantified("∀", variable, Compound("→", parts)):
            yield Quantified("∀", variable, conjoin(*parts))


def implies_under_exists(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Quantified) and formula.quantifier == "∃":
        yield from (with_children(formula, [wrong]) for wrong in if_for_and(formula.body))


def if_for_and(formula: Formula) -> Iterator[Formula]:
    parts = split("∧", formula)
    return (implies(conjoin(*parts[:cut]), conjoin(*parts[cut:])) for cut in range(1, len(parts)))


def converse(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Compound("→", (antecedent, consequent)):
            yield implies(consequent, antecedent)
            *kept, last = split("∧", antecedent) or (antecedent,)
            if kept:
                yield implies(conjoin(*kept, consequent), last)


def iff_for_if(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Compound("→", (antecedent, consequent)):
            yield Compound("↔", (antecedent, consequent))
            *kept, last = split("∧", antecedent) or (antecedent,)
            if kept:
                yield implies(conjoin(*kept), Compound("↔", (last, consequent)))


def swapped_quantifiers(formula: Formula) -> Iterator[Formula]:
    if not isinstance(formula, Quantified):
        return
    guard, inner = _guarded(formula) or (None, formula.body)
    if isinstance(inner, Quantified) and inner.quantifier != formula.quantifier:

        def outer(body: Formula) -> Formula:
            return _about(formula, guard, body) if guard else with_children(formula, [body])

        if about := _guarded(inner):
            yield _about(inner, about[0], outer(about[1]))
        yield with_children(inner, [outer(inner.body)])


def wrong_quantifier(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Quantified):
        other = Quantified(DUAL[formula.quantifier], formula.variable, formula.body)
        if about := _guarded(formula):
            yield _about(other, *about)
        yield other


def swapped_arguments(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Atom) and formula.name != "=":
        for i, j in combinations(range(len(formula.args)), 2):
            args = list(formula.args)
            args[i], args[j] = args[j], args[i]
            yield Atom(formula.name, tuple(args))


def _negated(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else Not(formula)


def negation_scope(formula: Formula) -> Iterator[Formula]:
    inner = formula.body if isinstance(formula, Not) else formula
    denied = inner is not formula
    if isinstance(inner, Quantified):
        about = _guarded(inner)
        if about and (denied or isinstance(about[1], Not)):
            moved = _about(inner, about[0], _negated(about[1]))
            yield moved if denied else Not(moved)
        if denied or isinstance(inner.body, Not):
            moved = with_children(inner, [_negated(inner.body)])
            yield moved if denied else Not(moved)
    elif isinstance(inner, Compound) and inner.op in DUAL:
        negative = [part for part in inner.parts if isinstance(part, Not)]
        if denied:
            yield join(inner.op, map(_negated, inner.parts))
        elif len(negative) > 1:
            rest = [part for part in inner.parts if part not in negative]
            yield join(inner.op, [*rest, Not(join(inner.op, map(_negated, negative)))])


def and_or_confused(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Compound) and formula.op in DUAL:
        yield join(DUAL[formula.op], formula.parts)


def _is_inequality(formula: Formula) -> bool:
    return isinstance(formula, Not) and isinstance(formula.body, Atom) and formula.body.name == "="


def distinctness_missing(formula: Formula) -> Iterator[Formula]:
    kept = [part for part in split("∧", formula) if not _is_inequality(part)]
    if 0 < len(kept) < len(split("∧", formula)):
        yield conjoin(*kept)


def negation_missing(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Not) and not _is_inequality(formula):
        yield formula.body


def condition_missing(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Compound("→", (_, consequent)):
            yield consequent
        case Compound("∧", parts) if parts:
            yield from (conjoin(*parts[:index], *parts[index + 1 :]) for index in reversed(range(len(parts))))
