"""Finds which question each column of a marks sheet is for."""

import re

from examsmith.exams.exam import Exam
from examsmith.grading.student_rows import columns_about_student
from examsmith.tables.reading import Table, tidy
from generator.errors import brief, unknown

_WORTH = re.compile(r"\s*(\([^()]*\)|/ ?[\d.]+)$")
_NUMBERED = re.compile(r"(?:q|question|第)? ?\(?(\d{1,3})\)? ?[.、]? ?小?题?(?:(?<=\. )(\S+))?")
_SECTION = re.compile(r"第?([一二三四五六七八九十])(?:$|[、. 大题部])|(?:part|section) ([a-j1-9])\b")
_ALL_MARKS = re.compile(
    r"(?:questions?|marks?|scores?|题号|题目|(?:各题|各小题|小题|卷面|期[中末])?(?:得分|成绩|分数))$"
)
_DEDUCTIONS = re.compile(r"扣分|失分|deduct|marks lost")
_SUBTOTALS = ("小计", "合计", "总分", "subtotal", "total", "sum")


def _plain(heading: str) -> str:
    """Take the spacing, the capitals and the question's worth out of a heading."""
    name = " ".join(tidy(heading).casefold().split())
    return _WORTH.sub("", name) or name


def _tiers(heading: str) -> tuple[str, str]:
    """Split a heading such as 一、选择题 over 1. Most have a lower tier only."""
    upper, _, lower = tidy(heading).partition("\n")
    if _WORTH.fullmatch(lower) and not _NUMBERED.fullmatch(lower):
        lower = ""
    if lower or _SECTION.match(upper):
        return _plain(upper), _plain(lower)
    return "", _plain(upper)


def _number(name: str) -> int | None:
    numbered = _NUMBERED.fullmatch(name)
    return int(numbered[1]) if numbered and not numbered[2] else None


def _section(upper: str) -> int | None:
    """Give the number in a heading such as 二、计算题 or Part B."""
    if not (found := _SECTION.match(upper)):
        return None
    sign = found[1] or found[2]
    return next(signs.index(sign) + 1 for signs in ("一二三四五六七八九十", "abcdefghij", "123456789") if sign in signs)


def _named(name: str, questions: list[str]) -> str | None:
    """Find a question by its id or its printed number. Where a heading has both, the id decides."""
    by_id = {tidy(question).casefold(): question for question in questions}
    numbered = _NUMBERED.fullmatch(name)
    if name in by_id or not numbered:
        return by_id.get(name)
    if numbered[2]:
        return by_id.get(numbered[2])
    return dict(enumerate(questions, start=1)).get(int(numbered[1]))


def _question(heading: str, questions: list[str]) -> str | None:
    upper, lower = _tiers(heading)
    # A question over 1 and 2 is that question's parts, and not questions 1 and 2.
    if _named(upper, questions):
        return _named(upper, questions) if _number(lower) is None else None
    return _named(_plain(heading), questions) or _named(lower, questions)


def is_marks_sheet(table: Table, exam: Exam) -> bool:
    parts = {tidy(".".join(part)).casefold() for part in exam.parts()}
    headings = table.header.cells
    if table.column("answer") is not None or any(tidy(heading).casefold() in parts for heading in headings):
        return False
    return any(_question(heading, exam.questions()) or _section(_tiers(heading)[0]) for heading in headings)


def _sections(table: Table, indexes: list[int]) -> dict[str, list[int]]:
    """Gather the numbered columns by their upper heading, in the order of the paper where the headings tell it."""
    sections: dict[str, list[int]] = {}
    for index in indexes:
        upper, lower = _tiers(table.header[index])
        if _DEDUCTIONS.search(upper):
            raise table.error(
                table.header, f"'{brief(upper)}' heads marks that were lost; enter those that were earned"
            )
        if upper and (_number(lower) or (_section(upper) and not lower)):
            sections.setdefault(upper, []).append(index)
    if all(map(_section, sections)):
        return dict(sorted(sections.items(), key=lambda section: _section(section[0]) or 0))
    return sections


def _counted_by_section(table: Table, indexes: list[int], questions: list[str]) -> dict[str, int] | None:
    """Match the columns of a sheet that counts from 1 again in each section; None if it has the printed numbers."""
    sections = _sections(table, indexes)
    numbers = {upper: [_number(_tiers(table.header[index])[1]) for index in sections[upper]] for upper in sections}
    in_order = [index for section in sections.values() for index in section]
    each_counts_from_1 = all(own in ([None], list(range(1, len(own) + 1))) for own in numbers.values())
    if len(sections) > 1 and each_counts_from_1 and len(in_order) == len(questions):
        return dict(zip(questions, in_order, strict=True))
    goes_on_counting = len(sections) > 1 and sum(1 in own for own in numbers.values()) == 1
    for upper in (upper for upper in sections if 1 in numbers[upper]):
        is_first = _section(upper) == 1 or (_section(upper) is None and goes_on_counting)
        if not (is_first or _ALL_MARKS.match(upper)):
            cause = f"1 under '{brief(upper)}' may not be question 1 of this exam"
            raise table.error(table.header, f"{cause}; take that heading away, and head each with its printed number")
    return None


def question_columns(table: Table, questions: list[str]) -> dict[str, int]:
    """Give each question's column, and mention any other column that holds something."""
    others = {*columns_about_student(table), table.column("total")}
    headings = {
        index: heading
        for index, heading in enumerate(table.header.cells)
        if index not in others and (_question(heading, questions) or _tiers(heading)[1] not in _SUBTOTALS)
    }
    columns = _counted_by_section(table, list(headings), questions)
    if columns is None:
        columns = {}
        for index, heading in headings.items():
            question = _question(heading, questions)
            if question and columns.setdefault(question, index) != index:
                raise table.error(table.header, f"two columns hold the marks for {question}")
    for index, heading in headings.items():
        if index not in columns.values() and any(row[index].strip() for row in table.rows):
            table.warn(f"column {index + 1} was not read: {unknown('question', heading, questions)}")
    return columns
