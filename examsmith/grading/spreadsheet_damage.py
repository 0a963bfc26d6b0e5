"""Notices an answer that a spreadsheet has changed, such as 1/2 made into a date, so that a person can look at it."""

import re
from datetime import date

from generator.answers.answer import Answer
from generator.text import Text

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# The ways in which spreadsheets show a date or a time: 2026-01-02, 1/2/2026, 1月2日, 2-Jan, 1:02:00.
_DATE = re.compile(
    rf"((19|20)\d\d[-/]\d\d?[-/]\d\d?|\d\d?([-/.])\d\d?\3(19|20)\d\d|\d\d?/\d\d?/\d\d)([ T][\d:]+)?"
    rf"|(\d{{2,4}}年)?\d\d?月\d\d?日|\d{{4}}年\d\d?月|\d\d?[- ]{_MONTH}([- ]\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}"
    r"|\d\d?:\d\d:\d\d",
    re.IGNORECASE,
)
# Once its cell is formatted as text, a date of these years shows as its number of days since _DAY_ZERO, such as 46024.
_SERIAL = re.compile(r"4[5-9]\d{3}")
_DAY_ZERO = date(1899, 12, 30)
# What a spreadsheet shows for a formula that fails, or for a cell that is too narrow.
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

# A number with four or more digits before its point.
_THOUSANDS = re.compile(r"(?<![\d.])\d{4}")


def _is_run_together(cell: str, key: str) -> bool:
    """Tell whether the cell is the key's numbers without the commas between them."""
    return "," in key and re.sub(r"[^\d-]", "", cell) == re.sub(r"[^\d-]", "", key)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def _is_serial(cell: str, key: Answer) -> bool:
    """Tell whether the cell is a date shown as its number of days, and not a large number that was meant."""
    if not _SERIAL.fullmatch(cell) or key.may_be_large or _THOUSANDS.search(key.key("en")):
        return False
    return int(cell) <= (date(date.today().year, 12, 31) - _DAY_ZERO).days


def suspected_damage(cell: str, key: Answer) -> Text | None:
    """Say how a spreadsheet may have changed this answer, or return None if it looks untouched."""
    if is_date(cell) or _is_serial(cell.strip(), key):
        return _WAS_DATE
    if _ONE_NUMBER.fullmatch(cell.strip()) and _is_run_together(cell, key.key("en")):
        return _WAS_LIST
    return _WAS_FORMULA if _ERROR.fullmatch(cell.strip()) else None
