"""Marks the choice of one name."""

import re
from fractions import Fraction

from generator.answers.selection import Choice
from generator.text import Text
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.choosing import Found
from graders.reading.names import find_paths
from graders.reading.parsing import Undecided


def find(text: str, key: Choice) -> Found[tuple[str, ...]]:
    # Where two moves are equally good, "B or C" is right. Otherwise it earns nothing.
    text = re.sub(r"(?<=[A-Z]) ?(?:或者?|\bor\b) ?(?=[A-Z]\b)", ",", text)
    if key.origin:
        # In "A should move to B", A is no candidate.
        text = re.sub(rf"^{re.escape(key.origin)}(?= [a-z]{{3}}| ?[应选走的])(?! and)", "", text)
    found = find_paths(text, key.options, key.called, "one")
    paths = found.reply
    # A line of play, A→C→J, begins with its move.
    chosen = [path[1] if len(path) > 1 and path[0] == key.origin else path[0] for path in paths]
    if len(chosen) > 1 and key.origin in chosen:
        raise Undecided(Text("This may be a path or several choices.", "无法确定这是一条路径还是多个选择。"))
    return Found(tuple(dict.fromkeys(chosen)), found.doubt)


def read(text: str, key: Choice) -> tuple[str, ...]:
    return find(text, key).reply


def judge(chosen: tuple[str, ...], expected: Expected[Choice]) -> Judgement:
    if set(chosen) <= set(expected.key.right):
        return RIGHT
    remark = Text("That is not the right choice.", "选择不正确。")
    if len(chosen) > 1:
        remark = Text("One choice is asked for, and not all of these are right.", "只应选一个，而所写的并非都正确。")
    return Judgement(Fraction(0), sentences(READ_AS.format(reading=", ".join(chosen)), remark))
