"""Finds which question each column of a marks sheet is for.

Teachers bring their own sheets, so a question may be headed "fnn", "3", "Q3", "第3题" or "3. fnn (8 marks)". A header
of two rows has a section, such as 二、计算题, over the numbers of its questions, which may start from 1 again.
"""

import re

from examsmith.exams.exam import Exam
from examsmith.grading.student_rows import columns_about_student
from examsmith.tables.reading import Table, tidy
from generator.errors import brief, unknown

# The end of a heading that says what the question is worth: " (8 marks)" or " /8".
_WORTH = re.compile(r"\s*(\([^()]*\)|/ ?[\d.]+)$")
# "3", "q3", "(3)", "第3题", or "3. fnn" with an id.
_NUMBERED = re.compile(r"(?:q|question|第)? ?\(?(?P<number>\d{1,3})\)? ?[.、]? ?小?题?(?:(?<=\. )(?P<id>\S+))?")
# The start of "二、计算题", "第二部分", "part b" or "section 2".
_SECTION = re.compile(r"第?([一二三四五六七八九十])(?:$|[、. 大题部])|(?:part|section) ([a-j1-9])\b")
_SECTION_NUMBERS = {
    numeral: number
    for numerals in ("一二三四五六七八九十", "abcdefghij", "123456789")
    for number, numeral in enumerate(numerals, start=1)
}
# An upper heading that spans all the questions, and is no section: "marks" or "各题得分".
_OVER_ALL_QUESTIONS = re.compile(
    r"(?:questions?|marks?|scores?|题号|题目|(?:各题|各小题|小题|卷面|期[中末])?(?:得分|成绩|分数))$"
)
_MARKS_LOST = re.compile(r"扣分|失分|deduct|marks lost")
_SUBTOTALS = ("小计", "合计", "总分", "subtotal", "total", "sum")


def _simplify(heading: str) -> str:
    """Take the spacing, the capitals and the question's worth out of a heading."""
    name = " ".join(tidy(heading).casefold().split())
    return _WORTH.sub("", name) or name


def _split_heading(heading: str) -> tuple[str, str]:
    """Return the upper and the lower text of a heading, such as 一、选择题 over 1. Most have no upper text."""
    upper, _, lower = tidy(heading).partition("\n")
    # A second line such as "(8 marks)" is no heading of its own, but "(1)" is.
    if _WORTH.fullmatch(lower) and not _NUMBERED.fullmatch(lower):
        lower = ""
    if lower or _SECTION.match(upper):
        return _simplify(upper), _simplify(lower)
    return "", _simplify(upper)


def _bare_number(text: str) -> int | None:
    """Return the number in a heading that has a number and no id."""
    numbered = _NUMBERED.fullmatch(text)
    return int(numbered["number"]) if numbered and not numbered["id"] else None


def _section_number(text: str) -> int | None:
    """Return the number of the section in a heading such as 二、计算题 or "part b"."""
    section = _SECTION.match(text)
    return _SECTION_NUMBERS[section[1] or section[2]] if section else None


def _question_named(text: str, questions: list[str]) -> str | None:
    """Find a question by its id or its printed number. Where the text has both, the id decides."""
    by_id = {tidy(question).casefold(): question for question in questions}
    if text in by_id:
        return by_id[text]
    numbered = _NUMBERED.fullmatch(text)
    if not numbered:
        return None
    if numbered["id"]:
        return by_id.get(numbered["id"])
    by_number = dict(enumerate(questions, start=1))
    return by_number.get(int(numbered["number"]))


def _question_headed(heading: str, questions: list[str]) -> str | None:
    """Find the question that a whole heading, of one line or two, stands for."""
    upper, lower = _split_heading(heading)
    if question := _question_named(upper, questions):
        # Under a question, 1 and 2 are its parts, and not questions 1 and 2.
        return question if _bare_number(lower) is None else None
    return _question_named(_simplify(heading), questions) or _question_named(lower, questions)


def is_marks_sheet(table: Table, exam: Exam) -> bool:
    """Tell a marks sheet, whose columns are questions, from a response file, whose columns are parts."""
    parts = {tidy(f"{question}.{part}").casefold() for question, part in exam.parts()}
    headings = table.header.cells
    if table.column("answer") is not None or any(tidy(heading).casefold() in parts for heading in headings):
        return False
    for heading in headings:
        upper, _ = _split_heading(heading)
        if _question_headed(heading, exam.questions()) or _section_number(upper):
            return True
    return False


def _group_by_section(table: Table, indexes: list[int]) -> dict[str, dict[int, int | None]]:
    """Group the columns by their upper heading. Each column's index comes with the number under that heading.

    A section of one column may have no number. The sections are in the paper's order, if their headings tell it.
    """
    sections: dict[str, dict[int, int | None]] = {}
    for index in indexes:
        upper, lower = _split_heading(table.header[index])
        if _MARKS_LOST.search(upper):
            cause = f"'{brief(upper)}' heads marks that were lost; enter those that were earned"
            raise table.error(table.header, cause)
        number = _bare_number(lower)
        is_whole_section = _section_number(upper) and not lower
        if upper and (number or is_whole_section):
            sections.setdefault(upper, {})[index] = number
    if all(map(_section_number, sections)):
        in_order = sorted(sections, key=lambda upper: _section_number(upper) or 0)
        return {upper: sections[upper] for upper in in_order}
    return sections


def _match_by_section(table: Table, indexes: list[int], questions: list[str]) -> dict[str, int] | None:
    """Return each question's column in a sheet that counts from 1 again in each section.

    Return None if the sheet has the printed numbers. Raise an error if that cannot be told.
    """
    sections = _group_by_section(table, indexes)
    numbers = {upper: list(columns.values()) for upper, columns in sections.items()}
    in_order = [index for columns in sections.values() for index in columns]
    each_counts_from_1 = all(own == [None] or own == list(range(1, len(own) + 1)) for own in numbers.values())
    if len(sections) > 1 and each_counts_from_1 and len(in_order) == len(questions):
        return dict(zip(questions, in_order, strict=True))

    sections_with_a_1 = [upper for upper in sections if 1 in numbers[upper]]
    counts_on_through_sections = len(sections) > 1 and len(sections_with_a_1) == 1
    for upper in sections_with_a_1:
        section = _section_number(upper)
        is_first_section = section == 1 or (section is None and counts_on_through_sections)
        if not is_first_section and not _OVER_ALL_QUESTIONS.match(upper):
            cause = f"1 under '{brief(upper)}' may not be question 1 of this exam"
            raise table.error(table.header, f"{cause}; take that heading away, and head each with its printed number")
    return None


def question_columns(table: Table, questions: list[str]) -> dict[str, int]:
    """Return each question's column, and warn of any other column that holds something."""
    not_marks = {*columns_about_student(table), table.column("total")}
    headings = {}
    for index, heading in enumerate(table.header.cells):
        _, lower = _split_heading(heading)
        is_subtotal = lower in _SUBTOTALS and not _question_headed(heading, questions)
        if index not in not_marks and not is_subtotal:
            headings[index] = heading

    columns = _match_by_section(table, list(headings), questions)
    if columns is None:
        columns = {}
        for index, heading in headings.items():
            if question := _question_headed(heading, questions):
                if question in columns:
                    raise table.error(table.header, f"two columns hold the marks for {question}")
                columns[question] = index

    for index, heading in headings.items():
        if index not in columns.values() and any(row[index].strip() for row in table.rows):
            table.warn(f"column {index + 1} was not read: {unknown('question', heading, questions).en}")
    return columns
