"""The answer type of yes or no, or true or false.

Students seldom write the bare word: "No, h is not admissible, because ...". So the text is cut into phrases, each is
read by itself, and those that say yes or no must agree.
"""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from generator.answers.selection import Decision
from generator.keyboard import even_out
from generator.text import Language, Text
from graders.answer_type import AnswerType
from graders.facets.controls import Control, Statement, Typing
from graders.facets.forms import Form, Pick, one_field
from graders.facets.rules import all_or_nothing
from graders.facets.sheet import (
    OnSheet,
    SheetForm,
    row_of_ticks,
    ticked_values,
    ticking,
)
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.choosing import words_may_matter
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
# The prefix of "inadmissible" or "non-optimal".
_NEGATED = re.compile(r"\b(?:in|un|non-?)(?=[a-z]{6})")
_UNCLEAR = Text("This is not a plain yes or no.", "无法确定回答的是“是”还是“否”。")
# What the answer is about. These words say neither yes nor no.
_SUBJECTS = (
    *("h", "goal", "conclusion", "statement", "claim", "clause", "heuristic", "premises"),
    *("结论", "子句集", "说法", "启发函数", "前提", "句话", "这句话", "题目", "叙述", "表述", "也", "又"),
    *("sentence", "also", "too"),
)

_CONTRASTING = ("but", "however", "但", "但是")
# Letters that are words by themselves. Any other single letter among words names something, as the f of f(n) does.
_ONE_LETTER_WORDS = ("h", "i", "a")
# A short label at the start, such as "Verdict:".
_LABEL = re.compile(r"[^:]{0,12}:")


def _says_yes_or_no(token: Token | None) -> bool:
    return token is not None and token.text != "否" and token.text in (*_YES, *_NO)


def _verdict(phrase: list[Token], affirming: set[str]) -> bool | None:
    """Return what one phrase says, if it says yes or no and nothing more. The `affirming` words say yes."""
    said: list[bool] = []
    # 是 is only "is" in 是错的.
    phrase = [
        token
        for token, later in pairwise([*phrase, None])
        if token and not (token.text == "是" and _says_yes_or_no(later))
    ]
    negations = 0
    for token in phrase:
        word = token.text.lower()
        if re.fullmatch("[a-z]", word) and word not in _ONE_LETTER_WORDS and len(phrase) > 1:
            return None
        is_opposite = _NEGATED.match(word) and word not in affirming and _NEGATED.sub("", word) in affirming
        if word in _NEGATING:
            negations += 1
        elif word in _NO or is_opposite:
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
        # A denial with nothing to deny says no, as in "it is not".
        is_bare = phrase[-1].text.lower() in _NEGATING and (len(phrase) == 1 or phrase[-1].text.isascii())
        return False if is_bare else None
    return not said[-1] if negations else said[-1]


def _phrases(text: str, key: Decision, affirming: set[str]) -> list[list[Token]]:
    """Cut the text into phrases, at punctuation and before a reason. Raise Undecided at a hedge."""
    known = (*affirming, *_NO, *_NEGATING, *_SUBJECTS)
    phrases: list[list[Token]] = [[]]
    for token in words_in(even_out(text), replace(key.called, own=tuple(sorted(known)))):
        if (token.role == "hedge" and token.text != "/") or token.text.lower() in _CONTRASTING:
            raise words_may_matter(token.text)
        begins_a_reason = token.role == "reason" and len(token.text) > 1
        if token.role in ("break", "lead") or token.text in (":", "!") or begins_a_reason:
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
            raise words_may_matter(phrase[0].text)
    return [phrase for phrase in phrases if phrase]


def read(text: str, key: Decision) -> bool:
    """Read yes or no from the first phrase or the last. The others may say anything that does not take it back."""
    affirming = {*_YES, *(name.lower() for name in key.called.own if name != "answer")}
    phrases = _phrases(text, key, affirming)
    said = [_verdict(phrase, affirming) for phrase in phrases]
    closing_words = {_verdict(phrase[-1:], affirming) for phrase in phrases if phrase[-1].text.lower() in ("yes", "no")}
    verdicts = {*said, *closing_words} - {None}
    if len(verdicts) != 1:
        raise Undecided(_UNCLEAR)
    is_only_in_the_middle = said[0] is None and said[-1] is None
    if is_only_in_the_middle and not _LABEL.match(text):
        raise Undecided(_UNCLEAR)
    return bool(verdicts.pop())


def _in_words(yes: bool, key: Decision) -> Text:
    """Word a decision as the key is worded: as yes or no, or as true or false."""
    decision = Decision(yes, key.of_a_claim)
    return Text(decision.key("en"), decision.key("zh"))


def judge(yes: bool, expected: Expected[Decision]) -> Judgement:
    if yes == expected.key.yes:
        return RIGHT
    reading = READ_AS.format(reading=Text("“{word}”", "“{word}”").format(word=_in_words(yes, expected.key)))
    return Judgement(Fraction(0), sentences(reading, Text("That is not right.", "判断不正确。")))


def control(key: Decision, statement: Statement) -> Control:
    return Control("choices", {"options": [_in_words(yes, key)[statement.language] for yes in (True, False)]})


def export(key: Decision, language: Language) -> Form:
    options = tuple(_in_words(yes, key)[language] for yes in (True, False))
    return one_field(Pick("", options, (key.key(language),)))


def sheet_form(key: Decision, statement: Statement) -> SheetForm:
    words = [_in_words(yes, key) for yes in (True, False)]
    return SheetForm(row_of_ticks([word.en for word in words], [word[statement.language] for word in words]))


DECISION = AnswerType[Decision, bool](
    key_class=Decision,
    read=read,
    judge=judge,
    preview=lambda text, key, problem: _in_words(read(text, key), key),
    marking_rule=all_or_nothing,
    hint=None,
    typing=Typing(Text("Type yes or no, or true or false.", "请写“是”或“否”，或者“对”或“错”。")),
    control=control,
    export=export,
    method=Text(
        "Recall the definition, and look for a counter-example. One false detail makes the whole claim false.",
        "回想定义，并试着找一个反例。只要有一处不对，整个说法就不成立。",
    ),
    sheet=OnSheet(sheet_form, lambda key, form: ticking([key.key("en")], form), ticked_values),
)
