"""Marks a path by the key's graph or by the student's own, whichever earns more."""

from dataclasses import replace

from generator.answers.selection import Terms
from generator.text import Text
from graders.judgement import Expected, Judgement
from graders.selection import terms

find, read = terms.find, terms.read


def judge(reply: list[Text], expected: Expected[Terms]) -> Judgement:
    marks = [terms.judge(reply, Expected(path)) for path in (expected.key, *expected.followed)]
    best = max(marks, key=lambda judgement: judgement.share)
    return replace(best, off_key=best.share > marks[0].share)
