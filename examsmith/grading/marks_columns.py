"""Finds which question, section or range of questions each column of a marks sheet is for.

Teachers bring their own sheets, so a question may be headed "fnn", "3", "Q3", "第3题" or "3. fnn (8 marks)". A header
of two rows has a section, such as 二、计算题, over the numbers of its questions, which may start from 1 again.
"""

import re
from collections.abc import Sequence

from examsmith.exams.exam import Exam
from examsmith.grading.group_headings import (
    number_range,
    ranges_behind_date,
    section_named,
    section_number,
    sections_titled,
)
from examsmith.grading.results import Column, group_of, questions_in
from examsmith.grading.sections import Section, long_name, section_at
from examsmith.grading.student_rows import columns_about_student
from examsmith.tables.reading import Table, tidy
from generator.errors import InputError, brief, unknown
from generator.text import Text, comma_separated

# The end of a heading that says what the question is worth: " (8 marks)", " /8" or " 8分".
_WORTH = re.compile(r"\s*(\([^()]*\)|/ ?[\d.]+|(?<![\d.-])(?:满分|共)? ?[\d.]+ ?(?:分|marks?))$")
# "3", "3.0", "q3", "(3)", "第3题", or "3. fnn" with an id.
_NUMBERED = re.compile(
    r"(?:q|question|第)? ?\(?(?P<number>\d{1,3})(?:\.0+)?\)? ?[.、]? ?小?题?(?:(?<=\. )(?P<id>\S+))?"
)
# An upper heading that spans all the questions, and is no section: "marks" or "各题得分".
_OVER_ALL_QUESTIONS = re.compile(
    r"(?:questions?|marks?|scores?|题号|题目|(?:各题|各小题|各大题|小题|大题|卷面|期[中末])?(?:得分|成绩|分数))$"
)
_MARKS_LOST = re.compile(r"扣分|失分|deduct|marks lost")
_SUBTOTALS = ("小计", "合计", "总分", "subtotal", "total", "sum")

_LOST = Text(
    "'{heading}' heads marks that were lost; enter those that were earned", "“{heading}”下是扣掉的分数，请改填实得分数"
)
_MAY_NOT_BE_FIRST = Text(
    "1 under '{heading}' may not be question 1 of this exam; "
    "take that heading away, and head each with its printed number",
    "“{heading}”下的 1 未必是本卷第 1 题；请去掉这个表头，各列改用试卷上印的题号",
)
_NOT_IN_SECTION = Text(
    "{number} under '{heading}' is none of that section's questions; take it away, or correct it",
    "“{heading}”下的 {number} 不是这道大题中的题号，请删去或更正",
)
_OTHER_TITLE = Text(
    "'{heading}' does not match the paper, whose sections are {sections}",
    "“{heading}”与试卷不符，试卷的大题依次为：{sections}",
)
_PAST_THE_END = Text(
    "'{heading}' is no range of this exam's questions, which go from 1 to {count}",
    "“{heading}”超出了本卷的题号范围（1 至 {count}）",
)
_TWO_COLUMNS = Text("two columns hold the marks for {name}", "有两列都是 {name} 的分数")
_OVERLAP = Text(
    "'{first}' and '{second}' have only some questions in common, which would count twice",
    "“{first}”与“{second}”有部分题目重叠，会重复计分",
)
_READ_AS_RANGE = Text(
    "the date '{heading}' was read as {name}, since a spreadsheet makes a date of such a heading",
    "表头“{heading}”已按{name}读取（电子表格会把题号范围自动改成日期）",
)
_UNCLEAR_DATE = Text(
    "a spreadsheet has made the date '{heading}' of a range of questions; type it again, as in Q1-10",
    "电子表格把题号范围改成了日期“{heading}”，请按“第1-10题”的写法重新输入",
)
_NOT_READ = Text("column {number} was not read: {why}", "第 {number} 列未读取：{why}")
_NO_SECTIONS = Text(
    "'{heading}' names a section, but the exam's blueprint has none; head the column with a range such as 1-10",
    "“{heading}”是大题，但本场考试的组卷方案没有分大题；请改用题号范围作表头，如“第1-10题”",
)


def _simplify(heading: str) -> str:
    """Take the spacing, the capitals and the question's worth out of a heading."""
    name = " ".join(tidy(heading).casefold().split())
    if ranges_behind_date(name):
        return name
    return _WORTH.sub("", name) or name


def _split_heading(heading: str) -> tuple[str, str]:
    """Return the upper and the lower text of a heading, such as 一、选择题 over 1. Most have no upper text."""
    upper, _, lower = tidy(heading).partition("\n")
    # A second line such as "(8 marks)" is no heading of its own, but "(1)" is.
    if _WORTH.fullmatch(lower) and not _NUMBERED.fullmatch(lower):
        lower = ""
    if lower or section_number(_simplify(upper)):
        return _simplify(upper), _simplify(lower)
    return "", _simplify(upper)


def _bare_number(text: str) -> int | None:
    """Return the number in a heading that has a number and no id."""
    numbered = _NUMBERED.fullmatch(text)
    return int(numbered["number"]) if numbered and not numbered["id"] else None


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


def column_named(typed: str, exam: Exam, sections: Sequence[Section]) -> Column | None:
    """Find the section or the range that a teacher has named in a command. A question's id or number gives None."""
    text, questions = _simplify(typed), exam.questions()
    if _question_named(text, questions):
        return None
    if section := section_named(text, sections):
        return section.column
    first, last = number_range(text) or (0, 0)
    return group_of(questions[first - 1 : last]) if 1 <= first < last <= len(questions) else None


def is_marks_sheet(table: Table, exam: Exam, sections: Sequence[Section]) -> bool:
    """Tell a marks sheet, whose columns are questions or groups, from a response file, whose columns are parts."""
    parts = {tidy(f"{question}.{part}").casefold() for question, part in exam.parts()}
    headings = table.header.cells
    if table.column("answer") is not None or any(tidy(heading).casefold() in parts for heading in headings):
        return False
    for heading in headings:
        upper, lower = _split_heading(heading)
        is_section = section_number(upper) or section_number(lower) or sections_titled(upper or lower, sections)
        if (
            is_section
            or number_range(lower)
            or ranges_behind_date(lower)
            or _question_headed(heading, exam.questions())
        ):
            return True
    return False


class _Header:
    """Works out what the columns of one table are for."""

    def __init__(self, table: Table, exam: Exam, sections: Sequence[Section]) -> None:
        self.table, self.questions, self.sections = table, exam.questions(), sections
        self.printed_marks = exam.papers[0].worth()
        not_marks = {*columns_about_student(table), table.column("total")}
        self.headings = {
            index: _split_heading(heading) for index, heading in enumerate(table.header.cells) if index not in not_marks
        }
        self.columns: dict[Column, int] = {}
        ranges = filter(None, (number_range(lower) for _, lower in self.headings.values()))
        self.dashes_number_parts = any(first >= last for first, last in ranges)
        """Beside 1-1 or 3-2, the heading 1-2 is part 2 of question 1."""

    def error(self, cause: Text, heading: str, **values: object) -> InputError:
        return self.table.error(self.table.header, cause.format(heading=brief(heading), **values))

    def name(self, column: Column) -> Text:
        return long_name(column, self.questions, self.sections)

    def is_filled(self, index: int) -> bool:
        return any(row[index].strip() for row in self.table.rows)

    def numbers_by_section(self) -> dict[str, dict[int, int | None]]:
        """Group the columns by their upper heading. Each column's index comes with the number under that heading.

        A section of one column may have no number. The sections are in the paper's order, if their headings tell it.
        """
        sections: dict[str, dict[int, int | None]] = {}
        for index, (upper, lower) in self.headings.items():
            if _MARKS_LOST.search(upper):
                raise self.error(_LOST, upper)
            number = _bare_number(lower)
            is_whole_section = section_number(upper) and not lower
            if upper and (number or is_whole_section):
                sections.setdefault(upper, {})[index] = number
        if all(map(section_number, sections)):
            in_order = sorted(sections, key=lambda upper: section_number(upper) or 0)
            return {upper: sections[upper] for upper in in_order}
        return sections

    def match_in_order(self) -> bool:
        """Match a sheet that has every question, and counts from 1 again in each section. Say whether it is one.

        Raise an error if a 1 may or may not be the printed number.
        """
        sections = self.numbers_by_section()
        numbers = {upper: list(columns.values()) for upper, columns in sections.items()}
        in_order = [index for columns in sections.values() for index in columns]
        each_counts_from_1 = all(own == [None] or own == list(range(1, len(own) + 1)) for own in numbers.values())
        if len(sections) > 1 and each_counts_from_1 and len(in_order) == len(self.questions):
            self.columns = dict(zip(self.questions, in_order, strict=True))
            return True

        sections_with_a_1 = [upper for upper in sections if 1 in numbers[upper]]
        counts_on_through_sections = len(sections) > 1 and len(sections_with_a_1) == 1
        for upper in sections_with_a_1:
            section = section_number(upper)
            is_first_section = section == 1 or (section is None and counts_on_through_sections)
            if not (is_first_section or _OVER_ALL_QUESTIONS.match(upper) or section_named(upper, self.sections)):
                raise self.error(_MAY_NOT_BE_FIRST, upper)
        return False

    def section(self, text: str) -> Section | None:
        """Find the section that a heading names. Raise an error if its number and its title are not the paper's."""
        section, titled = section_named(text, self.sections), sections_titled(text, self.sections)
        if titled and section not in titled:
            raise self.not_on_the_paper(text)
        return section

    def not_on_the_paper(self, heading: str) -> InputError:
        return self.error(_OTHER_TITLE, heading, sections=comma_separated(each.heading for each in self.sections))

    def span(self, lower: str) -> tuple[int, int] | None:
        """Return the first and the last number that a heading names: the same twice for one question."""
        if number := _bare_number(lower):
            return number, number
        return None if self.dashes_number_parts else number_range(lower)

    def numbered_questions(self, upper: str) -> Sequence[str]:
        """Return the questions that the numbers under this heading count: the section's, if they start from 1."""
        section = self.section(upper)
        spans = [self.span(lower) for above, lower in self.headings.values() if above == upper]
        dates = [ranges_behind_date(lower) for above, lower in self.headings.values() if above == upper]
        numbers = {number for span in set().union(spans, *dates) if span for number in span}
        if not section or 1 not in numbers:
            return self.questions
        # A sheet may well have a first section that is longer than the blueprint's.
        return self.questions if section.number == 1 else section.questions

    def under_section(self, section: Section, upper: str, lower: str) -> Column | None:
        """Return the section's column if the text under its heading names no question of it."""
        columns_under_it = [text for above, text in self.headings.values() if above == upper]
        if len(columns_under_it) > 1:
            is_total = lower in _SUBTOTALS or _OVER_ALL_QUESTIONS.match(lower)
            has_questions = any(map(self.span, columns_under_it))
            return section.column if is_total and not has_questions else None
        number = _bare_number(lower)
        if number is None:
            return None if self.span(lower) or ranges_behind_date(lower) else section.column
        # A score table has each section's full marks under it.
        if lower.isdecimal() and number == sum(self.printed_marks[question] for question in section.questions):
            return section.column
        if number != 1 and _question_named(lower, self.questions) not in section.questions:
            raise self.error(_NOT_IN_SECTION, upper, number=number)
        return None

    def column_at(self, index: int) -> Column | None:
        """Return the question or the group that a column is for, unless it is headed by a date."""
        upper, lower = self.headings[index]
        question = _question_headed(self.table.header[index], self.questions)
        if question and not _bare_number(lower):
            return question
        section = self.section(upper)
        if section and (column := self.under_section(section, upper, lower)):
            return column
        is_under_question = not section and _question_named(upper, self.questions)
        if (span := self.span(lower)) and not is_under_question:
            first, last = span
            counted = self.numbered_questions(upper)
            if first >= 1 and last <= len(counted):
                return group_of(counted[first - 1 : last])
            if section:
                raise self.error(_NOT_IN_SECTION, upper, number=last)
            if first < last:
                raise self.error(_PAST_THE_END, lower, count=len(counted))
        if not upper or _OVER_ALL_QUESTIONS.match(upper):
            section = self.section(lower)
            return section.column if section else question
        return question

    def add(self, column: Column, index: int) -> None:
        if column in self.columns:
            raise self.error(_TWO_COLUMNS, "", name=self.name(column))
        members = set(questions_in(column))
        for other, other_index in self.columns.items():
            common = members.intersection(questions_in(other))
            if common and common not in (members, set(questions_in(other))):
                first, second = (brief(self.table.header[place]) for place in (other_index, index))
                raise self.error(_OVERLAP, "", first=first, second=second)
        self.columns[column] = index

    def add_dated(self, index: int) -> None:
        """Take a date for a range of questions that no other column holds. Any other date is just a date."""
        upper, lower = self.headings[index]
        counted = self.numbered_questions(upper)
        taken = {question for column in self.columns for question in questions_in(column)}
        spans = [counted[first - 1 : last] for first, last in ranges_behind_date(lower) if last <= len(counted)]
        fitting = [group_of(span) for span in spans if taken.isdisjoint(span)]
        fitting = [column for column in fitting if section_at(column, self.sections)] or fitting
        if len(fitting) > 1:
            raise self.error(_UNCLEAR_DATE, lower)
        if fitting:
            self.add(fitting[0], index)
            self.table.warn(_READ_AS_RANGE.format(heading=brief(lower), name=self.name(fitting[0])))

    def report_unread(self, index: int) -> None:
        """Warn of a column that holds something and was not read. Raise an error if it is clearly meant to be."""
        upper, lower = self.headings[index]
        heading = upper if section_number(upper) and not lower else lower
        why = unknown("question", self.table.header[index], self.questions)
        if section_number(heading):
            has_every_question = self.columns.keys() >= set(self.questions)
            if self.sections and not has_every_question:
                raise self.not_on_the_paper(heading)
            if not self.columns:
                raise self.error(_NO_SECTIONS, heading)
        if lower not in _SUBTOTALS:
            self.table.warn(_NOT_READ.format(number=index + 1, why=why))


def mark_columns(table: Table, exam: Exam, sections: Sequence[Section]) -> dict[Column, int]:
    """Return where the marks for each question or group stand, and warn of any other column that holds something."""
    header = _Header(table, exam, sections)
    if not header.match_in_order():
        for index in header.headings:
            if column := header.column_at(index):
                header.add(column, index)
        for index in header.headings:
            if index not in header.columns.values():
                header.add_dated(index)
    for index in header.headings:
        if index not in header.columns.values() and header.is_filled(index):
            header.report_unread(index)
    return header.columns
