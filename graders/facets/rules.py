"""How a part's marks are shared out: the words for a person who marks on paper, and the scale that the grader applies.

The rule for sets is used by many answer types, so its words and its arithmetic both stand here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from generator.answers.answer import Answer
from generator.steps import down_to_step
from generator.text import Text, joined
from graders.facets.scales import Scale, Things, fair_scale, in_words, write_marks
from graders.judgement import NO_REMARK, Judgement, sentences

NO_PART_MARKS = Text("No part marks.", "全对才得分。")
ITEMS = Things(Text("items", "项"), "项")
NODES = Things(Text("nodes", "个节点"), "个")
MEMBERS = replace(ITEMS, faulty=Text("missing or extra", "漏写或多写"))

_EACH = Text("{each} for each of {count} {things}.", "共 {count} {things}，每{unit} {each} 分。")
_SCALE = Text("{count} {things}: {scale}.", "共 {count} {things}，{scale}。")
_EXACT_SETS = Text(
    "Sets: order does not matter. Each false entry cancels a right one, down to 0.",
    "集合：不计顺序。每多写一个错误项，抵消一个正确项，扣完为止。",
)
_SETS = Text(
    "Sets: order does not matter. A wrong item in place of a right one counts twice, as one missing and one extra.",
    "集合：不计顺序。把一项写成了别的，按漏写一项、多写一项计，共算两项。",
)
_EACH_STEP = Text("n = {count}; {each} for each needed step.", "n = {count}，每个必要的步骤 {each} 分。")
_MILESTONE = Text("For {marks}: {reached}", "得 {marks} 分：{reached}")


@dataclass(frozen=True)
class Rule:
    """What the marking scheme says about one part."""

    note: Text
    """Said beside the part."""
    general: Text | tuple[Text, ...] = NO_REMARK
    """Said once, at the top of the scheme."""
    each: Fraction | None = None
    """The exact share of one entry, item or step, where marks have no step."""
    scale: Scale = ()
    """What the note says, as numbers, where marks come in steps."""
    rows: tuple[Text, ...] = ()
    """Lines that stand under the note, such as what each stage of a proof earns."""
    things: Things = ITEMS
    """What the marks are for, where they are shared equally."""
    is_set: bool = False
    """Whether a wrong thing in place of a right one counts twice: as one missing and one extra."""

    def general_rules(self) -> list[Text]:
        return [rule for rule in ((self.general,) if isinstance(self.general, Text) else self.general) if rule.en]

    def award(self, judgement: Judgement, marks: Fraction, step: Fraction) -> Fraction:
        """Return what a reply that is partly right earns. With no scale, its share is rounded down to the step."""
        if not self.scale:
            return down_to_step(marks * judgement.share, step)
        count = len(self.scale) - 1
        faults = ceil((1 - judgement.share) * count) if judgement.faults is None else judgement.faults
        return min(self.scale[min(faults, count)], down_to_step(marks * judgement.at_most, step))


BY_JUDGEMENT = Rule(Text("Mark by your judgement.", "酌情给分。"))


def all_or_nothing(key: Answer, marks: Fraction) -> Rule:
    """Give the rule of an answer that is either right or wrong."""
    return Rule(NO_PART_MARKS)


def equal_shares(
    marks: Fraction, step: Fraction, count: int, things: Things, *notes: Text, part_notes: Text = NO_REMARK
) -> Rule:
    """Give the rule for `count` things that count equally. The `part_notes` are said only if there are part marks."""
    scale = fair_scale(marks, max(1, count), step) if step else ()
    if count < 2 or (scale and not scale[1]):
        return Rule(sentences(NO_PART_MARKS, *notes), scale=scale)
    if scale:
        shares = _SCALE.format(count=count, things=things.name, scale=in_words(scale, things))
        return Rule(sentences(shares, *notes, part_notes), scale=scale, things=things)
    shares = _EACH.format(each=write_marks(marks / count), count=count, things=things.name, unit=things.unit)
    return Rule(sentences(shares, *notes, part_notes), each=marks / count, things=things)


def gives_part_marks(rule: Rule) -> bool:
    """Tell whether a rule of equal shares gives anything to an answer that has a fault."""
    return bool(rule.each or any(rule.scale[1:]))


def set_rule(
    marks: Fraction, step: Fraction, count: int, *notes: Text, things: Things = MEMBERS, part_notes: Text = NO_REMARK
) -> Rule:
    """Give the rule for a set of `count` entries. `share_of_set` applies it."""
    rule = equal_shares(marks, step, count, things, *notes, part_notes=part_notes)
    if not gives_part_marks(rule):
        return rule
    if step:
        return replace(rule, general=_SETS, is_set=True)
    return replace(rule, note=sentences(Text("A set:", "按集合给分："), rule.note), general=_EXACT_SETS, is_set=True)


def share_of_set(hits: int, false: int, size: int) -> Fraction:
    """Return what a reply to a set of `size` entries earns: each false entry cancels a right one, down to 0."""
    return Fraction(max(0, hits - false), max(1, size))


def steps_rule(marks: Fraction, count: int, general: Text) -> Rule:
    """Give the rule, in exact shares, for a proof or a plan whose key has `count` steps."""
    each = marks / max(1, count)
    return Rule(_EACH_STEP.format(count=count, each=write_marks(each)), general, each)


def scale_by_steps(marks: Fraction, step: Fraction, count: int) -> Scale:
    """Make the scale for a proof or a plan of `count` steps, in which each step still to go is a fault."""
    return tuple(down_to_step(marks * done / count, step) for done in range(count, -1, -1))


def milestones_by_marks(scale: Scale, reached: Mapping[int, Sequence[str]]) -> dict[Fraction, list[str]]:
    """List what a proof or a plan must reach for each mark. `reached` goes by the number of steps done."""
    by_marks: dict[Fraction, list[str]] = {}
    for done in sorted(reached):
        if marks := scale[-1 - done]:
            by_marks.setdefault(marks, []).extend(reached[done])
    return by_marks


def milestone_rows(scale: Scale, reached: Mapping[int, Sequence[str]]) -> tuple[Text, ...]:
    """Write a line of the scheme for each mark that a proof or a plan can reach."""
    return tuple(
        _MILESTONE.format(marks=write_marks(marks), reached=joined(items, Text("; ", "；")))
        for marks, items in milestones_by_marks(scale, reached).items()
    )
