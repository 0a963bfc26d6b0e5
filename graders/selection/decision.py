"""Marks yes or no."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from generator.answers.selection import Decision
from generator.keyboard import even_out
from generator.text import Text
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.choosing import words_matter
from graders.reading.habits.phrases import words_in
from graders.reading.habits.tokens import Token
from graders.reading.parsing import Undecided

# Each of these says yes by itself, and no after a denial. So do the names of the part: "admissible".
_YES = (
    *("y", "yes", "yeah", "t", "true", "correct", "right", "follows", "follow", "holds", "valid", "unsat"),
    *("unsatisfiable", "√", "✓", "✔", "是", "对", "真", "正确", "成立", "能", "可以", "满足", "不可满足", "不能满足"),
    *("没错", "没有错", "无误"),
)
_NO = (
    *("n", "f", "false", "wrong", "incorrect", "invalid", "sat", "satisfiable", "x", "×", "✗", "✘"),
    *("否", "错", "错误", "假", "可满足", "可以满足", "推不出"),
)
_NEGATING = ("no", "not", "doesn't", "isn't", "cannot", "can't", "不", "没有", "无法", "非")
_QUALIFYING = ("sometimes", "partly", "mostly", "usually")
_NEGATED = re.compile(r"\b(?:in|un|non-?)(?=[a-z]{6})")
_UNCLEAR = Text("This is not a plain yes or no.", "无法确定回答的是“是”还是“否”。")
_SUBJECTS = (
    *("h", "goal", "conclusion", "statement", "claim", "clause", "heuristic", "premises"),
    *("结论", "子句集", "说法", "启发函数", "前提", "句话", "这句话", "题目", "叙述", "表述", "也", "又"),
    *("sentence", "also", "too"),
)


def _judges(token: Token | None) -> bool:
    return token is not None and token.text != "否" and token.text in (*_YES, *_NO)


def _verdict(phrase: list[Token], affirming: set[str]) -> bool | None:
    """What one phrase says, if it says yes or no and nothing more."""
    said: list[bool] = []
    # 是 is only "is" in 是错的.
    phrase = [
        token for token, later in pairwise([*phrase, None]) if token and not (token.text == "是" and _judges(later))
    ]
    negations = 0
    for token in phrase:
        word = token.text.lower()
        if re.fullmatch("[a-z]", word) and word not in ("h", "i", "a") and len(phrase) > 1:
            return None
        if word in _NEGATING:
            negations += 1
        elif word in _NO or (_NEGATED.match(word) and word not in affirming and _NEGATED.sub("", word) in affirming):
            said.append(False)
        elif word in affirming:
            said.append(True)
        elif token.role not in ("filler", "link", "own") and word not in _SUBJECTS:
            return None
    if len(set(said)) > 1 and not negations:
        raise Undecided(_UNCLEAR)
    if negations > 1 or not (said or negations):
        return None
    if not said:
        is_bare = phrase[-1].text.lower() in _NEGATING and (len(phrase) == 1 or phrase[-1].text.isascii())
        return False if is_bare else None
    return said[-1] != bool(negations)


def read(text: str, key: Decision) -> bool:
    """The first phrase gives the answer, or the last. The others may say anything that does not take it back."""
    affirming = {*_YES, *(name.lower() for name in key.called.own if name != "answer")}
    known = (*affirming, *_NO, *_NEGATING, *_SUBJECTS)
    phrases: list[list[Token]] = [[]]
    for token in words_in(even_out(text), replace(key.called, own=tuple(sorted(known)))):
        if (token.role == "hedge" and token.text != "/") or token.text.lower() in ("but", "however", "但", "但是"):
            raise words_matter(token.text)
        if (
            token.role in ("break", "lead")
            or token.text in (":", "!")
            or (token.role == "reason" and len(token.text) > 1)
        ):
            phrases.append([])
        elif token.role != "reason":
            phrases[-1].append(token)
    # The n of h(n) is no "no".
    phrases = [
        phrases[0],
        *(phrase for phrase in phrases[1:] if not re.fullmatch("[a-z]", "".join(t.text for t in phrase))),
    ]
    for phrase in phrases:
        if len(phrase) == 1 and phrase[0].text.lower() in _QUALIFYING:
            raise words_matter(phrase[0].text)
    said = [_verdict(phrase, affirming) for phrase in phrases if phrase]
    bare = {
        _verdict(phrase[-1:], affirming) for phrase in phrases if phrase and phrase[-1].text.lower() in ("yes", "no")
    }
    verdicts = {*said, *bare} - {None}
    if len(verdicts) != 1 or (said[0] is None and said[-1] is None and not re.match(r"[^:]{0,12}:", text)):
        raise Undecided(_UNCLEAR)
    return bool(verdicts.pop())


def judge(yes: bool, expected: Expected[Decision]) -> Judgement:
    if yes == expected.key.yes:
        return RIGHT
    said = Decision(yes, expected.key.of_a_claim)
    reading = READ_AS.format(reading=Text(f"“{said.key('en')}”", f"“{said.key('zh')}”"))
    return Judgement(Fraction(0), sentences(reading, Text("That is not right.", "判断不正确。")))
