"""Reads the standing that a marker's remark gives a student: 缺考（病假） is "absent", and 作弊 is "disqualified".

A wrong standing would cost a student all marks. So only a plain statement sets one: "suspected of cheating" does not.
"""

import re
from typing import get_args

from examsmith.grading.results import Standing
from examsmith.tables.reading import tidy

# The words for each standing, from the gravest to the mildest.
_WORDS: dict[Standing, str] = {
    "disqualified": "作弊|舞弊|违纪|违规|替考|取消(?:考试)?资格|disqualified|cheat(?:ed|ing)?|misconduct",
    "exempt": "免考|免修|免试|exempt(?:ed)?|excused",
    "deferred": "缓考|deferred|deferral",
    "absent": "缺考|旷考|absent|no[ -]?show",
}
# Any of those words, anywhere but within a longer English word.
_MENTION = re.compile("|".join(f"(?<![a-z])(?:{words})(?![a-z])" for words in _WORDS.values()))
# A clause that is just one of the words, perhaps after a cause or an approval: 因病缓考, 已批准免考.
_PLAIN_STATEMENTS = {
    standing: re.compile(f"(?:考试|考场|因病|因事|病假|事假|已|已批准|已办理?|批准|同意)?(?:{words})")
    for standing, words in _WORDS.items()
}
# Punctuation, or a space that does not stand between two English words.
_BETWEEN_CLAUSES = re.compile(r"[()\[\]【】,;:、。.!/\n—]| - |(?<![a-z]) | (?![a-z])")
# A word that denies or doubts the statement, or limits it to one question: 疑似, 未批准, 第3题, "not", "pending".
_DOUBT = re.compile(
    r"[?非否疑待误]|未[批获通确核]|不[批予属是成]|撤销|驳回|申请中"
    r"|调查|举报|警告|有效|部分|无(?![效故])|[\d一二三四五六七八九十] ?题"
    r"|\b(?:not|suspected|alleged|possibl[ey]|pending|cleared|refused|denied|none|warn\w+|reported|question|q\d+)\b"
)
# The few Chinese remarks that cannot be an answer, such as 缺考 or 缓考(因病).
_REMARK_IN_ANSWER_CELL = re.compile(
    r"作弊|违纪|取消资格|(?:缺考|旷考|缓考|免考|免修) ?(?:\((?:病假|事假|请假|因病|已批准)\))?"
)


def standing_in(remark: str) -> Standing | None:
    """Return the standing that a remark states plainly, or None. Of several, the gravest counts."""
    text = tidy(remark).casefold()
    if not _MENTION.search(text) or _DOUBT.search(text):
        return None
    clauses = [clause.strip() for clause in _BETWEEN_CLAUSES.split(text)]
    for standing, statement in _PLAIN_STATEMENTS.items():
        if any(statement.fullmatch(clause) for clause in clauses):
            return standing
    return None


def hints_at_standing(remark: str) -> bool:
    """Tell whether a remark mentions a standing at all, plainly or not."""
    return _MENTION.search(tidy(remark).casefold()) is not None


def is_remark_and_no_answer(cell: str) -> bool:
    """Tell whether an answer's cell holds a standing and nothing else. Cheat(x) and 作弊(张三) are formulas."""
    text = tidy(cell).casefold()
    return text in get_args(Standing) or _REMARK_IN_ANSWER_CELL.fullmatch(text) is not None
