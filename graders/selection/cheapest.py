"""Marks the names in a cheapest solution. A solution that costs more earns half."""

from dataclasses import replace
from fractions import Fraction

from generator.answers.selection import Cheapest
from generator.text import Text
from graders.judgement import Expected, Judgement
from graders.selection import findings

_DEARER = Text("This is a solution, but not a cheapest one.", "这是一个解，但代价不是最小的。")

find, read = findings.find, findings.read


def judge(names: list[Text], expected: Expected[Cheapest]) -> Judgement:
    key = expected.key
    judgement = findings.judge(names, Expected(key))
    if judgement.share < 1:
        for solution in key.dearer:
            if set(solution) - key.obvious == set(names) - key.obvious:
                return Judgement(Fraction(1, 2), _DEARER, as_written=replace(key, right=(solution,)))
    # A wrong set may share most of its names with the key, but must not earn more than a true solution.
    return judgement if judgement.share == 1 else replace(judgement, share=min(judgement.share, Fraction(1, 2)))
