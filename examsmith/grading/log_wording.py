"""Words the change log in either language.

The record stores the log's own phrases in English, and the program reads some of them back. They are translated only
when they are shown. What a person typed, such as an answer or a reason, stays as it is.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from examsmith.grading.change_log import ANSWERS, REMARKS, STATUS, WAITING
from examsmith.grading.entries import Change
from examsmith.grading.results import STATUS_NAMES
from generator.text import Language, Text, as_text

# Each table has the patterns of English phrases, and their Chinese.
_REASONS = {
    "key corrected": "更正答案",
    "graded again": "重新评分",
    "review": "人工评阅",
    "answered in the browser": "在线作答",
    "from the scanned scripts": "来自扫描的答卷",
    "answers from an earlier examsmith": "旧版 examsmith 中的作答",
    r"import (\d+) taken back": r"撤销第 \1 次导入",
    r"import (\d+) put back": r"恢复第 \1 次导入",
    r"replaced by import (\d+)": r"被第 \1 次导入替换",
}
_SUBJECTS = {
    "total": "总分",
    "paper": "试卷",
    STATUS: "状态",
    ANSWERS: "全部作答",
    REMARKS: "备注",
    WAITING: "待人工处理的小问数",
    r"import (\d+) \((.*)\)": r"第 \1 次导入（\2）",
    r"(\S+) answer": r"\1 的作答",
    r"(\S+) marks": r"\1 的分值",
    r"(\S+) also accepts": r"\1 另外认可的答案",
    r"\d+[–,][\d–,]+": r"第 \g<0> 题",
    r"(.+)'s (\S+)": r"\1 的 \2",
}
_VALUES = {
    "marked": "正常评分",
    "void": "作废",
    "full": "全体满分",
    "in force": "有效",
    "taken back": "已撤销",
    "to be marked again": "需重新评阅",
    r"([\d.]+; )?([\d.]+) for the method(; .*)?": r"\1步骤分 \2\3",
    r"([\d.]+; )?read as (.*)": r"\1改录为 \2",
}


def _translated(phrase: str, table: Mapping[str, str]) -> Text:
    for english, chinese in table.items():
        if found := re.fullmatch(english, phrase, re.DOTALL):
            return Text(phrase, found.expand(chinese))
    return as_text(phrase)


def word_reason(why: str) -> Text:
    """Return the reason for a change in both languages."""
    return _translated(why, _REASONS)


def word_value(what: str, value: str) -> Text:
    """Return what something was before or after a change, in both languages."""
    if what == STATUS and value:
        return STATUS_NAMES[value]
    is_typed_text = what in (REMARKS, "paper") or what.endswith((" answer", " also accepts"))
    return as_text(value) if is_typed_text else _translated(value, _VALUES)


def word_change(change: Change, language: Language) -> Change:
    """Return a line of the log as it is shown."""
    if language == "en":
        return change
    return replace(
        change,
        why=word_reason(change.why).zh,
        what=_translated(change.what, _SUBJECTS).zh,
        before=word_value(change.what, change.before).zh,
        after=word_value(change.what, change.after).zh,
    )
