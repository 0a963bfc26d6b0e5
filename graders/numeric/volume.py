"""Marks the size of a stack of feature maps: height × width × channels, or the channels first."""

from fractions import Fraction
from math import prod

from generator.answers.numeric import Volume
from generator.text import Text
from graders.judgement import NO_REMARK, READ_AS, Expected, Judgement, sentences
from graders.numeric.size import find_sides
from graders.reading.habits.choosing import Found
from graders.reading.parsing import Undecided

# The channels can be copied from the statement; the height and the width take working.
_SIDE, _CHANNELS = Fraction(2, 5), Fraction(1, 5)

_NOT_THREE = Text("Height × width × channels are asked for.", "应写出“高 × 宽 × 通道数”。")
_NO_CHANNELS = Text("The number of channels is missing.", "缺少通道数。")
_WRONG = (
    Text("The height is wrong.", "高不正确。"),
    Text("The width is wrong.", "宽不正确。"),
    Text("The number of channels is wrong.", "通道数不正确。"),
)

Reply = Volume | tuple[int, ...]
"""A Volume where the student said which number is which, else her numbers in her order."""


def find(text: str, key: Volume) -> Found[Reply]:
    found, is_named = find_sides(text, key.called)
    sides = found.reply
    if is_named and len(sides) == 3:
        return Found(Volume(*sides), found.doubt)
    # A batch of one may stand in front.
    return Found(sides[1:] if len(sides) == 4 and sides[0] == 1 else sides, found.doubt)


def read(text: str, key: Volume) -> Reply:
    return find(text, key).reply


def _hits(reading: Volume, targets: list[Volume]) -> list[bool]:
    return [any(side == target.sides[axis] for target in targets) for axis, side in enumerate(reading.sides)]


def _reading(sides: tuple[int, ...], targets: list[Volume]) -> Volume:
    last, first = Volume(*sides), Volume(sides[1], sides[2], sides[0])
    if last in targets or first in targets:
        return last if last in targets else first
    # A square map shows which number is the channels; else the order that was asked for wins a tie.
    if targets[0].height == targets[0].width and len(set(sides)) == 2 and sides[0] != sides[2]:
        return last if sides[0] == sides[1] else first
    return max(last, first, key=lambda reading: sum(_hits(reading, targets)))


def judge(reply: Reply, expected: Expected[Volume]) -> Judgement:
    key = expected.key
    # Where a window does not fit the student's own size, no size follows from it.
    targets = [*(own for own in expected.followed if 0 not in own.sides), key]
    missing = False
    if isinstance(reply, Volume):
        reading = reply
    elif len(reply) == 3:
        reading = _reading(reply, targets)
    elif len(reply) == 2:
        reading = Volume(reply[0], reply[1], targets[0].channels)
        missing = reading.channels != 1
    elif len(reply) > 3 or any(reply[0] in (own.height, own.width, prod(own.sides)) for own in targets):
        raise Undecided(_NOT_THREE)
    else:
        return Judgement(Fraction(0), _NOT_THREE)
    hits, on_key = _hits(reading, targets), _hits(reading, [key])
    remarks = [wrong for wrong, hit in zip(_WRONG, hits, strict=True) if not hit] + [_NO_CHANNELS] * missing
    shown = " × ".join(map(str, reading.sides[: 3 - missing]))
    # A wrong size that is empty, or all 1s, would leave nothing to work out in the next part.
    carried = all(hits) or (min(reading.sides) > 0 and max(reading.sides) > 1)
    return Judgement(
        _SIDE * sum(hits[:2]) + _CHANNELS * (hits[2] and not missing),
        sentences(READ_AS.format(reading=shown), *remarks) if remarks else NO_REMARK,
        off_key=hits != on_key,
        as_written=reading if carried else None,
    )
