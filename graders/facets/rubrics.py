"""The items with which a person marks a part on screen, and the marks that the chosen ones come to."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from generator.steps import down_to_step
from generator.text import Text
from graders.facets.rules import Rule
from graders.facets.scales import Scale

Effect = Literal["gives", "reaches", "adds", "deducts"]
"""What an item does with its marks.

"gives" is what an answer of this sort earns, as with a named mistake; of several, the least counts. "reaches" is what
a stage of a proof earns; of several, the best counts. "adds" counts up from 0, and "deducts" down from full marks.
"""

ALL_RIGHT, NOTHING = "all-right", "nothing"
"""The names of the two items that every part has."""

_FAULT = Text("One fault: wrong, missing or extra", "一处错误：写错、漏写或多写")


@dataclass(frozen=True)
class RubricPoint:
    """One item of a part's rubric, with its marks on one paper."""

    name: str
    """The same on every paper of a question, though a paper may lack an item, or give it other marks."""
    label: Text
    """Plain text, short enough for a button, and the same on every paper unless it is an essay's point."""
    effect: Effect
    marks: Fraction
    """Never negative. If there is a `scale`, this is what the first such item is worth."""
    repeatable: bool = False
    """Whether it may be chosen several times for one answer."""
    scale: Scale = ()
    """What 0, 1, 2, ... such items come to in all, where the scheme counts them and does not sum them.

    The chosen items that have a scale and the same effect are counted together.
    """
    detail: str = ""
    """What the item looks like on this paper, in Markdown: a mistake's answer, or the clauses of a stage."""


def _total(chosen: Sequence[RubricPoint], effect: Effect) -> Fraction:
    """Return what the chosen items that add, or those that deduct, come to."""
    points = [point for point in chosen if point.effect == effect]
    total = sum((point.marks for point in points if not point.scale), Fraction(0))
    if counted := [point for point in points if point.scale]:
        scale = counted[0].scale
        total += scale[min(len(counted), len(scale) - 1)]
    return total


def marks_for(chosen: Sequence[RubricPoint], marks: Fraction, step: Fraction) -> Fraction | None:
    """Return what the chosen items earn in a part worth `marks`: on the step, and from 0 to `marks`.

    List an item as often as it was chosen. With none chosen the part is not marked yet, and the result is None.
    What is added or deducted goes on from what is given or reached. With neither, it goes on from 0 if an item adds,
    and else from full marks.
    """
    if not chosen:
        return None
    outright = [point.marks for point in chosen if point.effect == "gives"]
    if reached := [point.marks for point in chosen if point.effect == "reaches"]:
        outright.append(max(reached))
    adds = any(point.effect == "adds" for point in chosen)
    start = min(outright, default=Fraction(0) if adds else marks)
    earned = start + _total(chosen, "adds") - _total(chosen, "deducts")
    return marks if earned >= marks else down_to_step(max(Fraction(0), earned), step)


def counting_faults(rule: Rule) -> list[RubricPoint]:
    """Return the item that counts faults by a rule of equal shares, or none if one fault costs all the marks."""
    if any(rule.scale[1:]):
        lost = tuple(rule.scale[0] - earned for earned in rule.scale)
        return [RubricPoint("fault", _FAULT, "deducts", lost[1], repeatable=True, scale=lost)]
    return [RubricPoint("fault", _FAULT, "deducts", rule.each, repeatable=True)] if rule.each else []
