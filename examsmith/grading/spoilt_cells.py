"""Tells an answer that a spreadsheet has made into something else."""

import re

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
_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|SPILL!|名称\?)|#{4,}")
_WAS_DATE = Text(
    "This looks like a date: a spreadsheet may have made it of an answer such as 1/2.",
    "这像是日期：电子表格可能把 1/2 之类的答案改成了日期。",
)
_WAS_FORMULA = Text(
    "A spreadsheet has taken the answer for a formula, and shows an error in its place.",
    "电子表格把答案当成了公式，只留下错误提示。",
)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def spoilt(cell: str) -> Text | None:
    """The cause, if it may be so."""
    if is_date(cell) or _SERIAL.fullmatch(cell.strip()):
        return _WAS_DATE
    return _WAS_FORMULA if _ERROR.fullmatch(cell.strip()) else None
