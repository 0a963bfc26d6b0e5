"""How a part's marks are shared out, in words for a person who marks on paper.

The rule for sets is used by many answer types, so its words and its arithmetic both stand here.
"""

from dataclasses import dataclass
from fractions import Fraction

from generator.answers.answer import Answer
from generator.real import round_half_up, short
from generator.text import Text
from graders.judgement import NO_REMARK, sentences

NO_PART_MARKS = Text("No part marks.", "不给部分分。")
SETS = Text(
    "Sets: order does not matter. Each false entry cancels a right one, down to 0.",
    "集合：不计顺序。每多写一个错误项，抵消一个正确项，扣完为止。",
)
EACH_ITEM = Text("{each} for each of {count} items.", "共 {count} 项，每项 {each} 分。")
EACH_NODE = Text("{each} for each of {count} nodes.", "共 {count} 个结点，每个 {each} 分。")
_EACH_STEP = Text("n = {count}; {each} for each needed step.", "n = {count}，每个必要的步骤 {each} 分。")


@dataclass(frozen=True)
class Rule:
    """What the marking scheme says about one part."""

    note: Text
    """Said beside the part."""
    general: Text = NO_REMARK
    """Said once, at the top of the scheme."""
    each: Fraction | None = None
    """The marks for one entry, item or step."""


BY_JUDGEMENT = Rule(Text("Mark by your judgement.", "酌情给分。"))


def write_marks(marks: Fraction) -> str:
    """Write marks to two places at most, such as 1.5 or ≈0.33."""
    is_exact = round_half_up(marks, 2) == marks
    return short(marks, 2) if is_exact else f"≈{short(marks, 2)}"


def all_or_nothing(key: Answer, marks: Fraction) -> Rule:
    """Give the rule of an answer that is either right or wrong."""
    return Rule(NO_PART_MARKS)


def equal_shares(marks: Fraction, count: int, wording: Text, *notes: Text, general: Text = NO_REMARK) -> Rule:
    """Give the rule that each of `count` things has an equal share. `wording` is like EACH_ITEM."""
    if count < 2:
        return Rule(sentences(NO_PART_MARKS, *notes))
    each = marks / count
    return Rule(sentences(wording.format(each=write_marks(each), count=count), *notes), general, each)


def set_rule(marks: Fraction, count: int, *notes: Text, wording: Text = EACH_ITEM) -> Rule:
    """Give the rule for a set of `count` entries. `share_of_set` applies it."""
    rule = equal_shares(marks, count, wording, *notes)
    return Rule(sentences(Text("A set:", "按集合给分："), rule.note), SETS, rule.each) if rule.each else rule


def share_of_set(hits: int, false: int, size: int) -> Fraction:
    """Return what a reply to a set of `size` entries earns: each false entry cancels a right one, down to 0."""
    return Fraction(max(0, hits - false), max(1, size))


def steps_rule(marks: Fraction, count: int, general: Text) -> Rule:
    """Give the rule for a proof or a plan whose key has `count` steps."""
    each = marks / max(1, count)
    return Rule(_EACH_STEP.format(count=count, each=write_marks(each)), general, each)
