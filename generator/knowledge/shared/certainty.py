"""The C-F model of reasoning under uncertainty, from MYCIN.

Each statement has a certainty factor between -1 (surely false) and 1 (surely true), and each rule has one as its
strength. These are the formulas that carry certainty from the evidence to the conclusions.
"""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from generator.errors import InputError
from generator.knowledge.shared.productions import Condition, Rule, names_in
from generator.real import Real
from generator.text import Text

Opposite = Literal["scaled", "sum"]
"""How two factors of opposite signs combine. Textbooks differ."""


def certainty(condition: Condition, cf: Mapping[str, Real]) -> Real:
    """Return the certainty of a rule's condition: the least of its parts for AND, and the greatest for OR."""
    if isinstance(condition, str):
        return cf[condition]
    factors = [certainty(operand, cf) for operand in condition.operands]
    return min(factors) if condition.operator == "AND" else max(factors)


def propagate(strength: Real, evidence: Real) -> Real:
    """Return the certainty that one rule gives its conclusion. A condition that is doubted gives none."""
    return strength * max(Real(0), evidence)


def combine(a: Real, b: Real, opposite: Opposite) -> Real:
    """Return the certainty of a conclusion to which one rule gives a, and another b."""
    if a >= 0 and b >= 0:
        return a + b - a * b
    if a < 0 and b < 0:
        return a + b + a * b
    return a + b if opposite == "sum" else (a + b) / (1 - min(abs(a), abs(b)))


def conclusions_in_order(rules: Sequence[Rule]) -> list[str]:
    """Return the rules' conclusions, each after those that it rests on, and otherwise in the order of the rules."""
    needs: dict[str, list[str]] = {}
    for rule in rules:
        needs.setdefault(rule.conclusion, []).extend(names_in(rule.condition))
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle = " → ".join(error.args[1])
        raise InputError(
            Text(f"certainty cannot be passed round a circle: {circle}", f"规则构成了环，可信度无法传递：{circle}"),
            "rules",
        ) from None
    order: list[str] = []
    while needs:
        ready = next(name for name, premises in needs.items() if needs.keys().isdisjoint(premises))
        order.append(ready)
        del needs[ready]
    return order
