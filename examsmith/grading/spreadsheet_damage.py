"""Notices an answer that a spreadsheet has changed, such as 1/2 made into a date, so that a person can look at it."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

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
# The same with single spaces between their pieces, and an "m" before a month that is known to be one.
_LAYOUTS = (
    *("%Y %m %d", "%m %d %Y", "%d %m %Y", "%m %d %y", "%d %m %y"),
    *("m%m %d", "%d m%m", "m%m %y", "%Y m%m", "%Y m%m %d", "%d m%m %y", "%d m%m %Y"),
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


def dates_in(cell: str) -> set[tuple[int, int, int]]:
    """Return each year, month and day that a cell may show. A missing year is 1904, and a missing day is 1."""
    text = cell.strip()
    if _SERIAL.fullmatch(text):
        return {(_DAY_ZERO + timedelta(int(text))).timetuple()[:3]}
    if not is_date(text):
        return set()
    text = re.sub(r"[ t]\d+:[\d:]+$", "", text.casefold())
    # `strptime` would read a month's name in the computer's language.
    text = re.sub(_MONTH, lambda name: f"m{_MONTH.index(name[1]) // 4 + 1}", text)
    text = re.sub(r"[-/. 年]", " ", re.sub(r"(\d+)月", r"m\1 ", text)).removesuffix("日").strip()
    dates = set()
    for layout in _LAYOUTS:
        dated, dated_layout = (text, layout) if "%y" in layout.lower() else (f"{text} 1904", f"{layout} %Y")
        with suppress(ValueError):
            dates.add(datetime.strptime(dated, dated_layout).timetuple()[:3])
    return dates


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
