"""The items with which a person marks a part on screen, and the marks that the chosen ones come to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Literal

from generator.steps import down_to_step
from generator.text import Text, literal
from graders.facets.rules import Rule, milestones_by_marks
from graders.facets.scales import Scale, write_marks

Effect = Literal["gives", "reaches", "adds", "deducts"]
"""What an item does with its marks.

"gives" is what an answer of this sort earns, as with a named mistake; of several, the least counts. "reaches" is what
a stage of a proof earns; of several, the best counts. "adds" counts up from 0, and "deducts" down from full marks.
"""

ALL_RIGHT, NOTHING = "all-right", "nothing"
"""The names of the two items that every part has."""

_FAULT = Text("One {faulty}", "{faulty} 1 {unit}")
_REPLACED = Text("One wrong in place of a right one", "把 1 {unit}写成了别的")
_STAGE = Text("Reaches the stage for {marks}", "到达 {marks} 分档")
_STEP = Text("One needed step, rightly made", "正确完成一个必要的步骤")
_SHARES = (
    ("mostly-right", Text("Mostly right", "大部分正确"), Fraction(3, 4)),
    ("a-start", Text("A start", "少部分正确"), Fraction(1, 4)),
    ("half-right", Text("Half right", "一半正确"), Fraction(1, 2)),
)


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
    counts_as: int = 1
    """How many it counts for on the scale."""
    detail: str = ""
    """What the item looks like on this paper, in Markdown: a mistake's answer, or the clauses of a stage."""


def _total(chosen: Sequence[RubricPoint], effect: Effect) -> Fraction:
    """Return what the chosen items that add, or those that deduct, come to."""
    points = [point for point in chosen if point.effect == effect]
    total = sum((point.marks for point in points if not point.scale), Fraction(0))
    if counted := [point for point in points if point.scale]:
        scale = counted[0].scale
        total += scale[min(sum(point.counts_as for point in counted), len(scale) - 1)]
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


def counting_faults(rule: Rule, marks: Fraction, at_most: Fraction | None = None) -> list[RubricPoint]:
    """Return the items that count faults by a rule of equal shares, or none if one fault costs all the marks.

    No answer with a fault earns more than `at_most`.
    """
    scale = rule.scale
    if rule.each:
        scale = tuple(max(Fraction(0), marks - faults * rule.each) for faults in range(ceil(marks / rule.each) + 1))
    if not any(scale[1:]):
        return []
    lost = (Fraction(0), *(marks - (earned if at_most is None else min(earned, at_most)) for earned in scale[1:]))
    label = _FAULT.format(faulty=rule.things.faulty, unit=rule.things.unit)
    fault = RubricPoint("fault", label, "deducts", lost[1], repeatable=True, scale=lost)
    if not rule.is_set:
        return [fault]
    label = _REPLACED.format(unit=rule.things.unit)
    return [fault, replace(fault, name="replaced", label=label, marks=lost[2], counts_as=2)]


def by_judgement(marks: Fraction, step: Fraction) -> list[RubricPoint]:
    """Return a few shares of the marks, for a part whose scheme leaves the mark to the marker."""
    shares = {down_to_step(marks * share, step): (name, label) for name, label, share in _SHARES}
    return [RubricPoint(name, label, "gives", earned) for earned, (name, label) in sorted(shares.items()) if earned]


def stages(scale: Scale, reached: Mapping[int, Sequence[str]]) -> list[RubricPoint]:
    """Return an item for each mark that a proof or a plan can reach. `reached` goes by the number of steps done."""
    points = []
    for marks, milestones in milestones_by_marks(scale, reached).items():
        label, detail = _STAGE.format(marks=write_marks(marks)), literal("; ".join(milestones))
        points.append(RubricPoint(f"stage-{write_marks(marks)}", label, "reaches", marks, detail=detail))
    return points


def counting_steps(rule: Rule) -> list[RubricPoint]:
    """Return the item that counts the steps of an unfinished proof or plan, where marks come in exact shares."""
    return [RubricPoint("step", _STEP, "adds", rule.each, repeatable=True)] if rule.each else []
