"""Reads what markers remark of a student, such as 缺考（病假） or 作弊."""

import re
from typing import get_args

from examsmith.grading.results import Standing
from examsmith.tables.reading import tidy

_WORDS: dict[Standing, str] = {
    "disqualified": "作弊|舞弊|违纪|违规|替考|取消(?:考试)?资格|disqualified|cheat(?:ed|ing)?|misconduct",
    "exempt": "免考|免修|免试|exempt(?:ed)?|excused",
    "deferred": "缓考|deferred|deferral",
    "absent": "缺考|旷考|absent|no[ -]?show",
}
_MENTION = re.compile("|".join(f"(?<![a-z])(?:{words})(?![a-z])" for words in _WORDS.values()))
_PLAINLY = {
    standing: re.compile(f"(?:考试|考场|因病|因事|病假|事假|已|已批准|已办理?|批准|同意)?(?:{words})")
    for standing, words in _WORDS.items()
}
_ALONE = re.compile(r"作弊|违纪|取消资格|(?:缺考|旷考|缓考|免考|免修) ?(?:\((?:病假|事假|请假|因病|已批准)\))?")
_BETWEEN_CLAUSES = re.compile(r"[()\[\]【】,;:、。.!/\n—]| - |(?<![a-z]) | (?![a-z])")
_UNSURE = re.compile(
    r"[?非否疑待误]|未[批获通确核]|不[批予属是成]|撤销|驳回|申请中"
    r"|调查|举报|警告|有效|部分|无(?![效故])|[\d一二三四五六七八九十] ?题"
    r"|\b(?:not|suspected|alleged|possibl[ey]|pending|cleared|refused|denied|none|warn\w+|reported|question|q\d+)\b"
)


def standing_in(remark: str) -> Standing | None:
    """Give the standing that a remark states plainly; of several, the gravest. 疑似作弊 states none."""
    text = tidy(remark).casefold()
    if not _MENTION.search(text) or _UNSURE.search(text):
        return None
    clauses = [clause.strip() for clause in _BETWEEN_CLAUSES.split(text)]
    for standing, pattern in _PLAINLY.items():
        if any(map(pattern.fullmatch, clauses)):
            return standing
    return None


def hints_at_standing(remark: str) -> bool:
    return _MENTION.search(tidy(remark).casefold()) is not None


def is_remark_and_no_answer(cell: str) -> bool:
    """Whether an answer's cell holds a status and nothing else. Cheat(x) and 作弊(张三) are formulas."""
    text = tidy(cell).casefold()
    return text in get_args(Standing) or _ALONE.fullmatch(text) is not None
