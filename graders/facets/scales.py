"""A part's scale: what an answer with so many faults earns.

The grader looks the mark up in the scale, and the scheme's sentence is written from the same scale.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from generator.real import round_half_up, short
from generator.steps import down_to_step, nearest_step
from generator.text import Text, joined

Scale = tuple[Fraction, ...]
"""The marks for an answer with no fault, with one, with two, and so on. The last is 0."""

_MOST_ROWS_AT_A_GLANCE = 4
# A deduction is simpler than a long table, if it falls short of exact shares by less than this much of the marks.
_MOST_SHORTFALL = Fraction(1, 4)

_EACH = Text("take off {less} for each that is {faulty}, down to 0", "每{faulty} 1 {unit}扣 {less} 分，扣完为止")
_EACH_GROUP = Text(
    "take off {less} for every {size} or fewer that are {faulty}, down to 0",
    "每{faulty} {size} {unit}扣 {less} 分（不足 {size} {unit}按 {size} {unit}计），扣完为止",
)
_FIRST_AND_EACH = Text(
    "with 1 {faulty} give {first}, and take off {less} for each further one, down to 0",
    "{faulty} 1 {unit}得 {first} 分，此后每增加 1 {unit}再扣 {less} 分，扣完为止",
)
_ROW = Text("with {faults} {faulty} give {marks}", "{faulty} {faults} {unit}得 {marks} 分")
_NEXT_ROW = Text("with {faults}, {marks}", "{faults} {unit}得 {marks} 分")
_NO_MORE = Text("with more, 0", "再多不得分")


@dataclass(frozen=True)
class Things:
    """What a part's marks are for, in the words of a rule."""

    name: Text
    """As it follows a number: "entries", 个元素."""
    unit: str
    """The Chinese measure word."""
    faulty: Text = Text("wrong", "错")  # noqa: RUF009 (it is frozen)


def write_marks(marks: Fraction) -> str:
    """Write marks to two places at most, such as 1.5 or ≈0.33."""
    is_exact = round_half_up(marks, 2) == marks
    return short(marks, 2) if is_exact else f"≈{short(marks, 2)}"


def _deducting(marks: Fraction, count: int, first: Fraction, less: Fraction, size: int = 1) -> Scale:
    """Make the scale that gives `first` for one fault, and takes off `less` for every `size` further ones."""
    return (marks, *(max(Fraction(0), first - less * (further // size)) for further in range(count)))


def _shortfall(scale: Scale) -> Fraction:
    """Return the most by which the scale gives less than an exact share."""
    marks, count = scale[0], len(scale) - 1
    return max(marks * (count - faults) / count - earned for faults, earned in enumerate(scale))


def _overpays(scale: Scale, step: Fraction) -> bool:
    """Tell whether the scale gives a step more than an exact share, or half a step more to a mostly wrong answer."""
    marks, count = scale[0], len(scale) - 1
    for faults, earned in enumerate(scale):
        excess = earned - marks * (count - faults) / count
        if excess >= step or (faults > count / 2 and excess > step / 2):
            return True
    return scale[-1] > 0


def _deductions(marks: Fraction, count: int, step: Fraction) -> Iterator[Scale]:
    """Yield the scales that take off the same for each fault or for every few, the simplest first."""
    for size in range(1, count // 2 + 1):
        least = max(step, down_to_step(marks * size / count, step))
        for less in (least, least + step):
            # One slip is the commonest fault, and must not cost much more than its share.
            if less < min(marks, marks / count + step):
                yield _deducting(marks, count, marks - less, less, size)


@lru_cache(maxsize=1024)
def fair_scale(marks: Fraction, count: int, step: Fraction) -> Scale:
    """Return the simplest fair scale, in whole steps, for a part whose marks are for `count` equal things.

    Best is a deduction that keeps within a step of exact shares, then a short table, then a harsher deduction.
    """
    deductions = [scale for scale in _deductions(marks, count, step) if not _overpays(scale, step)]
    for scale in deductions:
        if _shortfall(scale) < step:
            return scale
    shares = (nearest_step(marks * right / count, step) for right in reversed(range(count)))
    table = (marks, *(min(share, marks - step) for share in shares))
    if len(set(table[1:]) - {0}) <= _MOST_ROWS_AT_A_GLANCE:
        return table
    # So much for each that is right, with what is left over for having them all.
    if each := down_to_step(marks / count, step):
        deductions.append(_deducting(marks, count, each * (count - 1), each))
    near = (scale for scale in deductions if _shortfall(scale) < marks * _MOST_SHORTFALL)
    return min(near, key=_shortfall, default=table)


@lru_cache(maxsize=1024)
def in_words(scale: Scale, things: Things) -> Text:
    """Say the scale as a deduction if it is one, and else row by row."""
    marks, first, count = scale[0], scale[1], len(scale) - 1
    words = {"faulty": things.faulty, "unit": things.unit}
    size, less = scale.count(first), marks - first
    if scale == _deducting(marks, count, first, less):
        return _EACH.format(less=write_marks(less), **words)
    runs = [list(run) for _, run in groupby(range(1, scale.index(Fraction(0))), scale.__getitem__)]
    if len(runs) > 1 and scale == _deducting(marks, count, first, less, size):
        return _EACH_GROUP.format(less=write_marks(less), size=size, **words)
    if len(runs) > _MOST_ROWS_AT_A_GLANCE and scale == _deducting(marks, count, first, first - scale[2]):
        return _FIRST_AND_EACH.format(first=write_marks(first), less=write_marks(first - scale[2]), **words)
    rows: list[Text] = []
    for run in runs:
        faults = Text(f"{run[0]} to {run[-1]}", f"{run[0]}～{run[-1]}") if len(run) > 1 else str(run[0])
        wording = _NEXT_ROW if rows else _ROW
        rows.append(wording.format(faults=faults, marks=write_marks(scale[run[0]]), **words))
    return joined([*rows, _NO_MORE], Text("; ", "，"))
