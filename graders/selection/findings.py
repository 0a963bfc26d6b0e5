"""Marks a set of names, passing over those that the statement gives."""

import re
from collections.abc import Iterable
from dataclasses import replace

from generator.answers.selection import Findings
from generator.keyboard import even_out
from generator.text import Text
from graders.judgement import Expected, Judgement, sentences
from graders.reading.habits.choosing import Found
from graders.reading.habits.list_numbers import without_list_numbers
from graders.selection import terms

# A graph is often written by its branches: A→B+C, A: B AND C.
_JOINS = re.compile(r"[+&∧]|\sAND\s|\\(?:land|wedge)\b|(?<=\b[A-Z]) ?:")
_PASSED_OVER = Text("Names that the statement gives away are not counted.", "题目已经给出的名称不计在内。")


def find(text: str, key: Findings) -> Found[list[Text]]:
    return terms.find(_JOINS.sub(",", even_out(without_list_numbers(text))), key)


def read(text: str, key: Findings) -> list[Text]:
    return find(text, key).reply


def found(names: Iterable[Text], key: Findings) -> tuple[Text, ...]:
    return tuple(dict.fromkeys(name for name in names if name not in key.obvious))


def judge(names: list[Text], expected: Expected[Findings]) -> Judgement:
    key = expected.key
    right = tuple(found(members, key) for members in key.right)
    counted = found(names, key)
    judgement = terms.judge(list(counted), Expected(replace(key, right=right)))
    passed_over = judgement.share < 1 and len(counted) < len(set(names))
    return replace(judgement, remark=sentences(_PASSED_OVER, judgement.remark)) if passed_over else judgement
