"""Tells an answer that a spreadsheet has made into something else."""

import re
from datetime import date

from generator.answers.answer import Answer
from generator.answers.numeric import Count
from generator.text import Text

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"((19|20)\d\d[-/]\d\d?[-/]\d\d?|\d\d?([-/.])\d\d?\3(19|20)\d\d|\d\d?/\d\d?/\d\d)([ T][\d:]+)?"
    rf"|(\d{{2,4}}年)?\d\d?月\d\d?日|\d{{4}}年\d\d?月|\d\d?[- ]{_MONTH}([- ]\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}"
    r"|\d\d?:\d\d:\d\d",
    re.IGNORECASE,
)
# What a date of these years shows once its cell is formatted as text.
_SERIAL = re.compile(r"4[5-9]\d{3}")
_DAY_ZERO = date(1899, 12, 30)
_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|SPILL!|名称\?)|#{4,}")
_ONE_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_WAS_LIST = Text(
    "A spreadsheet may have made one number of a list such as 3,100.", "电子表格可能把 3,100 之类的一列数并成了一个数。"
)
_WAS_DATE = Text(
    "This looks like a date: a spreadsheet may have made it of an answer such as 1/2.",
    "这像是日期：电子表格可能把 1/2 之类的答案改成了日期。",
)
_WAS_FORMULA = Text(
    "A spreadsheet has taken the answer for a formula, and shows an error in its place.",
    "电子表格把答案当成了公式，只留下错误提示。",
)


def _run_together(cell: str, key: str) -> bool:
    return "," in key and re.sub(r"[^\d-]", "", cell) == re.sub(r"[^\d-]", "", key)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def _is_serial(cell: str, key: Answer) -> bool:
    """A spreadsheet dates 1/2 in the year that it was typed. For a count or a large answer, 46000 is a number."""
    if not _SERIAL.fullmatch(cell) or isinstance(key, Count) or re.search(r"(?<![\d.])\d{4}", key.key("en")):
        return False
    return int(cell) <= (date(date.today().year, 12, 31) - _DAY_ZERO).days


def spoilt(cell: str, key: Answer) -> Text | None:
    """The cause, if it may be so."""
    if is_date(cell) or _is_serial(cell.strip(), key):
        return _WAS_DATE
    if _ONE_NUMBER.fullmatch(cell.strip()) and _run_together(cell, key.key("en")):
        return _WAS_LIST
    return _WAS_FORMULA if _ERROR.fullmatch(cell.strip()) else None
