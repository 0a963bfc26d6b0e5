"""Finds which question each column of a marks sheet is for."""

import re
from itertools import groupby

from examsmith.exams.exam import Exam
from examsmith.exams.tables import Table, tidy
from examsmith.grading.register import columns_about_her
from generator.errors import brief, unknown

_WORTH = re.compile(r"\s*(\([^()]*\)|/ ?[\d.]+)$")
_NUMBERED = re.compile(r"(?:q|question|第)? ?\(?(\d{1,3})\)? ?[.、]? ?小?题?(?:(?<=\. )(\S+))?")
_SECTION = re.compile(r"第?[一二三四五六七八九十]+(?:$|[、. 大题部])")
_FIRST_SECTION = re.compile(r"第?一|(?:part |section )?(?:a|i|1|one)\b|questions?$|marks?$|题号$|(?:各题|小题)?得分")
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
    return any(_question(heading, exam.questions()) for heading in headings)


def _counted_by_section(table: Table, indexes: list[int], questions: list[str]) -> dict[str, int] | None:
    """Match the columns of a sheet that counts from 1 again in each section; None for any other sheet."""
    tiers = {index: _tiers(table.header[index]) for index in indexes}
    within = [index for index, (upper, lower) in tiers.items() if upper and (_number(lower) or not lower)]
    sections = [list(group) for _, group in groupby(within, key=lambda index: tiers[index][0])]
    restarts = [index for index in within if _number(tiers[index][1]) == 1]
    is_whole = [_number(tiers[index][1]) for index in within] == list(range(1, len(questions) + 1))
    if is_whole or all(index == within[0] and _FIRST_SECTION.match(tiers[index][0]) for index in restarts):
        return None
    for section in sections:
        numbers = [_number(tiers[index][1]) or 1 for index in section]
        if numbers != list(range(1, len(section) + 1)) or len(within) != len(questions):
            heading = brief(table.header[restarts[-1]])
            cause = (
                f"'{heading}' may not be question 1, and the columns are not all {len(questions)} questions in order"
            )
            raise table.error(table.header, f"{cause}; head each with its printed number")
    return dict(zip(questions, within, strict=True))


def question_columns(table: Table, questions: list[str]) -> dict[str, int]:
    """Give each question's column, and mention any other column that holds something."""
    others = {*columns_about_her(table), table.column("total")}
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
