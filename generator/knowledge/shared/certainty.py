"""The C-F model: certainty factors of evidence, of one rule's conclusion, and of several rules together."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from generator.errors import InputError
from generator.knowledge.shared.productions import Condition, Rule, names_in
from generator.real import Real

Opposite = Literal["scaled", "sum"]


def certainty(condition: Condition, cf: Mapping[str, Real]) -> Real:
    if isinstance(condition, str):
        return cf[condition]
    return (min if condition.operator == "AND" else max)(certainty(operand, cf) for operand in condition.operands)


def propagate(strength: Real, evidence: Real) -> Real:
    return strength * max(Real(0), evidence)


def combine(a: Real, b: Real, opposite: Opposite) -> Real:
    if a >= 0 and b >= 0:
        return a + b - a * b
    if a < 0 and b < 0:
        return a + b + a * b
    return a + b if opposite == "sum" else (a + b) / (1 - min(abs(a), abs(b)))


def conclusions_in_order(rules: Sequence[Rule]) -> list[str]:
    """Each conclusion comes after those that it rests on, and otherwise in the order of the rules."""
    needs: dict[str, list[str]] = {}
    for rule in rules:
        needs.setdefault(rule.conclusion, []).extend(names_in(rule.condition))
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        raise InputError(f"certainty cannot be passed round a circle: {' → '.join(error.args[1])}", "rules") from None
    order: list[str] = []
    while needs:
        order.append(next(name for name, premises in needs.items() if needs.keys().isdisjoint(premises)))
        del needs[order[-1]]
    return order
