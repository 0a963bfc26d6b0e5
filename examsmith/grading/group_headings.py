"""Reads a heading that stands for several questions: a section, such as 一 or "II. Search", or a range, such as 1-10.

The texts that these functions take are in lower case, with no full-width signs.
"""

import re
from collections.abc import Sequence

from examsmith.exams.blueprint import MAX_QUESTIONS
from examsmith.exams.sheets import numeral
from examsmith.grading.sections import Section
from examsmith.grading.spreadsheet_damage import dates_in
from examsmith.tables.headings import letters_and_digits, tidy

# "一", "二、计算题", "第三大题", "iv. search", "part b" or "section 2".
_NUMBERED_SECTION = re.compile(
    r"第? ?(?P<chinese>[一二三四五六七八九十]+) ?(?:$|大题|题|部分|[、.,: ])"
    r"|第 ?(?P<digits>\d+) ?(?:大题|部分)"
    r"|(?:part|section) (?P<label>[ivx]+|[a-j]|\d+)\b"
    r"|(?P<roman>[ivx]+)(?:$|[.、:])"
)
_NUMERALS = {
    written: number
    for number in range(1, MAX_QUESTIONS + 1)
    for written in (numeral(number, "zh"), numeral(number, "en").casefold(), str(number))
} | {letter: number for number, letter in enumerate("abcdefghij", start=1) if letter != "i"}
# "1-10", "第1~10题", "q1 to q10" or "1至10".
_RANGE = re.compile(r"(?:questions?|q|第)? ?(\d{1,3}) ?题? ?(?:[-‐‑–—―−~〜]+|至|到|to) ?(?:q|第)? ?(\d{1,3}) ?小?题?")


def section_number(text: str) -> int | None:
    """Return the number of the section in a heading such as 二、计算题, "ii" or "part b"."""
    found = _NUMBERED_SECTION.match(text)
    return _NUMERALS.get(found[found.lastindex or 0]) if found else None


def _bare_title(title: str) -> str:
    """Leave out of a title its signs, and what it has in brackets."""
    return letters_and_digits(re.sub(r"\([^()]*\)", "", tidy(title)))


def sections_titled(text: str, sections: Sequence[Section]) -> list[Section]:
    """Return the sections whose title the heading has, alone or after a number."""
    found = _NUMBERED_SECTION.match(text)
    title = _bare_title(text[found.end() :] if found else text)
    return [each for each in sections if title and title in (_bare_title(each.title.en), _bare_title(each.title.zh))]


def section_named(text: str, sections: Sequence[Section]) -> Section | None:
    """Find a section by its number or, if the heading has none, by a title that only one section has."""
    if number := section_number(text):
        return sections[number - 1] if number <= len(sections) else None
    titled = sections_titled(text, sections)
    return titled[0] if len(titled) == 1 else None


def number_range(text: str) -> tuple[int, int] | None:
    """Return the two numbers in a heading such as "1-10"."""
    found = _RANGE.fullmatch(text)
    return (int(found[1]), int(found[2])) if found else None


def ranges_behind_date(text: str) -> set[tuple[int, int]]:
    """Return each range that a spreadsheet may have made this date of.

    By the computer's region, 1-10 becomes 10 January or 1 October, and 11-15 becomes 15 November or November 2015.
    """
    ranges = set()
    for year, month, day in dates_in(text):
        ranges.add((min(month, day), max(month, day)))
        if day == 1:
            ranges.add((month, year % 100))
    return {(first, last) for first, last in ranges if first < last}
