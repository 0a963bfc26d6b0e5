"""Ways to give away a piece of a key as a hint, which several answer types share. None gives the whole key."""

from collections.abc import Sequence
from fractions import Fraction

from generator.text import Text

BEGINS = Text("It begins: {start}, …", "开头是：{start}，……")
_BETWEEN = Text("It is at least {low}, and less than {high}.", "它不小于 {low}，且小于 {high}。")
_RULED_OUT = Text("{name} can be ruled out.", "可以排除 {name}。")
_ONE_OF = Text("There are {count} in all, and one of them is {one}.", "一共有 {count} 项，其中一项是 {one}。")
_JUST_ONE = Text("There is just one.", "只有一项。")


def give_bounds(value: Fraction) -> Text:
    """Name two numbers that the value lies between. They are on a fixed grid, so they do not tell where it lies."""
    size = abs(value)
    # The grid's step is 1/4 for a fraction below 1, 5 below 20, and from there on 10, 100, ...
    step = Fraction(5 if size < 20 else 10)
    if size < 1 and value.denominator > 1:
        step = Fraction(1, 4)
    while step * 10 < size:
        step *= 10
    low = value // step * step
    low_text, high_text = (str(int(bound) if bound.denominator == 1 else float(bound)) for bound in (low, low + step))
    return _BETWEEN.format(low=low_text, high=high_text)


def give_one_member(members: Sequence[Text | str]) -> Text | None:
    """Say how many members a set has, and name one of them if there are others left to find."""
    if len(members) > 1:
        return _ONE_OF.format(count=len(members), one=members[len(members) // 2])
    return _JUST_ONE if members else None


def rule_one_out(options: Sequence[str], right: Sequence[str]) -> Text | None:
    """Name a wrong option, unless it is the only wrong one."""
    wrong = [option for option in options if option not in right]
    if len(wrong) < 2:
        return None
    # The choice is fixed, so that asking again tells nothing new.
    return _RULED_OUT.format(name=wrong[len(right) % len(wrong)])
