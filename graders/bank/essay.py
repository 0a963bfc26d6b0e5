"""The answer type of an essay. It always goes to a person, with the model answer and the points to look for."""

from fractions import Fraction
from typing import NoReturn

from generator.answers.bank import Essay
from generator.text import Text
from graders.answer_type import AnswerType
from graders.bank.blanks import SYNONYMS
from graders.facets.controls import Typing
from graders.facets.rules import BY_JUDGEMENT, Rule, equal_shares
from graders.judgement import NO_REMARK, Expected
from graders.reading.parsing import Undecided

_EACH_POINT = Text("{each} for each of {count} points.", "共 {count} 个要点，每点 {each} 分。")
_POINTS = Text("A full answer makes {count} points.", "完整的答案有 {count} 个要点。")


def read(text: str, key: Essay) -> str:
    return text


def judge(text: str, expected: Expected[Essay]) -> NoReturn:
    guide = Text(*(expected.key.key(language).replace("\n", " ") for language in ("en", "zh")))
    raise Undecided(Text("A model answer: “{guide}”", "参考答案：“{guide}”").format(guide=guide))


def marking_rule(key: Essay, marks: Fraction) -> Rule:
    return equal_shares(marks, len(key.rubric), _EACH_POINT, SYNONYMS) if key.rubric else BY_JUDGEMENT


ESSAY = AnswerType[Essay, str](
    key_class=Essay,
    read=read,
    judge=judge,
    preview=None,
    marking_rule=marking_rule,
    hint=lambda key, problem: _POINTS.format(count=len(key.rubric)) if len(key.rubric) > 1 else None,
    typing=Typing(NO_REMARK, several_lines=True),
    control=None,
    export=None,
    method=Text(
        "Define the terms in the question, say how it works or why, and give an example.",
        "先解释题中的术语，再说明原理或理由，最后举一个例子。",
    ),
)
