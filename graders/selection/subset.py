"""Marks a set: each false entry cancels a right one."""

import re
from fractions import Fraction
from itertools import pairwise

from generator.answers.selection import Subset
from generator.keyboard import even_out
from generator.text import Text, comma_separated
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.choosing import RIVALS, Found
from graders.reading.names import find_paths, says_none
from graders.reading.parsing import Undecided

_NOT_AN_EDGE = Text(
    "{start}-{end} is not a branch; it may mean a range.", "{start}-{end} 不是一条分支，可能表示一个范围。"
)
# (D,J), DJ and J(D) name two nodes, or the branch between them.
_PAIR = re.compile(r"(?=\(([A-Z]+), ?([A-Z]+)\)|\b([A-Z])([A-Z])\b|\b([A-Z]+) ?\(([A-Z]+)\))")
_MAY_BE_AN_EDGE = Text(
    "{first} and {second} may be two nodes or one branch.", "{first} 和 {second} 可能是两个结点，也可能是一条分支。"
)
_FALSE = Text("Not in the set: {names}.", "不应包含：{names}。")
_MISSING = Text("Missing entries: {count}.", "遗漏了 {count} 个。")


def find(text: str, key: Subset) -> Found[tuple[str, ...]]:
    if says_none(text, key.called):
        if text.strip() == "NO" and {"N", "O"} <= key.names.keys():
            raise Undecided(Text("NO may be a word or two nodes.", "NO 可能是单词，也可能是两个结点。"))
        return Found(())
    if "/" in text and "," in even_out(text):
        raise Undecided(RIVALS)
    found = find_paths(text, key.names, key.called, "set")
    paths = found.reply
    for start, end in (edge for path in paths for edge in pairwise(path)):
        if not set(key.names[end]) <= set(key.names[start]):
            raise Undecided(_NOT_AN_EDGE.format(start=start, end=end))
    for first, second in (filter(None, groups) for groups in _PAIR.findall(even_out(text))):
        ends = [set(key.names.get(name, ())) for name in (first, second)]
        if all(ends) and first + second not in key.names and (ends[0] < ends[1] or ends[1] < ends[0]):
            raise Undecided(_MAY_BE_AN_EDGE.format(first=first, second=second))
    return Found(tuple(dict.fromkeys(item for path in paths for item in key.names[path[-1]])), found.doubt)


def read(text: str, key: Subset) -> tuple[str, ...]:
    return find(text, key).reply


def judge(items: tuple[str, ...], expected: Expected[Subset]) -> Judgement:
    members = expected.key.members
    false = [item for item in items if item not in members]
    hits = len(items) - len(false)
    if hits == len(members) and not false:
        return RIGHT
    remarks = [READ_AS.format(reading="{" + ", ".join(items) + "}")]
    if false:
        remarks.append(_FALSE.format(names=comma_separated(false)))
    if hits < len(members):
        remarks.append(_MISSING.format(count=len(members) - hits))
    return Judgement(Fraction(max(0, hits - len(false)), len(members) or 1), sentences(*remarks))
