"""Passes an answer in the student's own words to a person, with what to look for."""

from typing import NoReturn

from generator.answers.bank import Essay
from generator.text import Text
from graders.judgement import Expected
from graders.reading.parsing import Undecided


def read(text: str, key: Essay) -> str:
    return text


def judge(text: str, expected: Expected[Essay]) -> NoReturn:
    guide = Text(*(expected.key.key(language).replace("\n", " ") for language in ("en", "zh")))
    raise Undecided(Text("A model answer: “{guide}”", "参考答案：“{guide}”").format(guide=guide))
