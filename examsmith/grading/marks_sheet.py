"""The marks-entry workbook (登分表), for an exam that is marked on paper."""

import re
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from examsmith.exams.exam import Exam
from examsmith.exams.spreadsheets import add_sheet, workbook_bytes
from examsmith.exams.tables import Row, Table, tidy
from examsmith.grading.register import ABSENT, Register
from examsmith.grading.spoilt_cells import is_date
from examsmith.notices import warn
from generator.errors import InputError, brief, raise_all, unknown
from generator.fields import read_number
from generator.text import Text
from graders.verdict import shown

_LABELS = (Text("student", "学号"), Text("name", "姓名"), Text("class", "班级"), Text("paper", "试卷"))
_TOTAL, _REMARK = Text("total", "总分"), Text("remark", "备注")
_HOW = Text(
    "Enter each question's mark, and 0 for no answer. For a student who did not sit, write absent under remark.",
    "请逐题登分，未作答的题填 0。缺考的学生在备注栏填“缺考”。",
)
_HEADING = Text("{number}. {question}\n({marks} marks)", "{number}. {question}\n（{marks} 分）")
_OUT_OF_RANGE = Text("Enter a number from 0 to {marks}.", "请输入 0 到 {marks} 之间的分数。")
_WORTH = re.compile(r"\s*(\([^()]*\)|/ ?[\d.]+)$")
_STATED = re.compile(r"[(/] ?(\d+(?:\.\d+)?) ?(?:分|marks?)?\)?$")
_NUMBERED = re.compile(r"(?:q|question|第)? ?(\d+) ?题?(?:\. +(\S+))?")

Entries = dict[str, dict[str, list[Fraction]]]
"""By student and question, the different shares that her rows give: none for an empty cell."""


def read_mark(text: str, most: Fraction) -> Fraction:
    """As a share. Marks are shown to two places, so the maximum as shown is full marks."""
    number = tidy(text).casefold().removesuffix("分").removesuffix("marks").strip().replace(",", ".").replace("。", ".")
    number, slash, out_of = number.partition("/")
    with suppress(InputError):
        mark = Fraction(read_number(number).value)
        if not slash or read_number(out_of).value == most:
            if shown(mark, 2) == shown(most, 2):
                return Fraction(1)
            if 0 <= mark <= most:
                return mark / most
    cause = "a spreadsheet has made a date of it; it should be" if is_date(text) else "this should be"
    raise InputError(f"'{brief(text)}': {cause} a mark from 0 to {shown(most, 2)}")


def marks_form(exam: Exam) -> bytes:
    language, worth = exam.language, [paper.worth() for paper in exam.papers]
    most = {question: shown(max(paper[question] for paper in worth), 2) for question in exam.questions()}
    first, last, bottom = len(_LABELS), len(_LABELS) + len(most) - 1, len(exam.students) + 2
    headings = [
        _HEADING.format(number=number, question=question, marks=marks)
        for number, (question, marks) in enumerate(most.items(), start=1)
    ]

    def fill(workbook: Workbook) -> None:
        sheet = add_sheet(workbook, Text("marks", "登分表")[language])
        text, cell = workbook.add_format({"num_format": "@", "border": 1}), workbook.add_format({"border": 1})
        heading = workbook.add_format({"bold": True, "border": 1, "text_wrap": True, "align": "center"})
        red = workbook.add_format({"bg_color": "#FFC7CE"})
        sheet.write(0, 0, exam.title, workbook.add_format({"bold": True, "font_size": 14}))
        sheet.write(1, 0, _HOW[language])
        sheet.write_row(2, 0, [words[language] for words in (*_LABELS, *headings, _TOTAL, _REMARK)], heading)
        for row, seat in enumerate(exam.students, start=3):
            sheet.write_row(row, 0, [seat.student, seat.name, seat.group, seat.paper], text)
            sheet.write_row(row, first, [""] * (len(most) + 2), cell)
            marks = xl_range(row, first, row, last)
            sheet.write_formula(row, last + 1, f'=IF(COUNT({marks}),SUM({marks}),"")', cell, "")
        for column, marks in enumerate(most.values(), start=first):
            cells, limits = (3, column, bottom, column), {"minimum": 0, "maximum": marks}
            refusal = {"error_message": _OUT_OF_RANGE.format(marks=marks)[language]}
            sheet.data_validation(*cells, {"validate": "decimal", "criteria": "between", **limits, **refusal})
            # Pasting gets past a validation, but not past a colour.
            sheet.conditional_format(*cells, {"type": "cell", "criteria": "not between", **limits, "format": red})
        sheet.set_column(0, 2, 15)
        sheet.set_column(first, last, min(24, max(map(len, most)) + 6))
        sheet.set_row(2, 32)
        sheet.freeze_panes(3, 2)
        sheet.autofilter(2, 0, bottom, last + 2)
        sheet.repeat_rows(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    return workbook_bytes(fill)


def _question(heading: str, questions: list[str]) -> str | None:
    """By its id or its printed number. Where a heading has both, the id decides."""
    by_id = {tidy(question).casefold(): question for question in questions}
    name = _WORTH.sub("", " ".join(tidy(heading).casefold().split()))
    numbered = _NUMBERED.fullmatch(name)
    if name in by_id or not numbered:
        return by_id.get(name)
    if numbered[2]:
        return by_id.get(numbered[2])
    return questions[int(numbered[1]) - 1] if len(numbered[1]) < 4 and 0 < int(numbered[1]) <= len(questions) else None


def is_marks_sheet(table: Table, exam: Exam) -> bool:
    parts = {tidy(".".join(part)).casefold() for part in exam.parts()}
    headings = table.header.cells
    typed = table.column("answer") is not None or any(tidy(heading).casefold() in parts for heading in headings)
    return not typed and any(_question(heading, exam.questions()) for heading in headings)


def _columns(table: Table, questions: list[str]) -> dict[str, int]:
    columns, labels = dict[str, int](), {*table.labels(), table.column("total"), table.column("remark")}
    for index, heading in enumerate(table.header.cells):
        if index in labels:
            continue
        if question := _question(heading, questions):
            if columns.setdefault(question, index) != index:
                raise table.error(table.header, f"two columns hold the marks for {question}")
        elif any(row[index].strip() for row in table.rows):
            table.warn(f"column {index + 1} was not read: {unknown('question', heading, questions)}")
    return columns


def _says_absent(table: Table, row: Row) -> bool:
    labels = table.labels()
    return any(cell.strip().casefold() in ABSENT for index, cell in enumerate(row.cells) if index not in labels)


class MarksSheet:
    """Gathers the marks on the tables of one file."""

    def __init__(self, exam: Exam, register: Register) -> None:
        self._questions, self._register = exam.questions(), register
        self._worth = {paper.code: paper.worth() for paper in exam.papers}
        self._title = exam.title
        self.entries: Entries = defaultdict(dict)
        self.absent: set[str] = set()

    def _shares(self, table: Table, row: Row, paper: str, columns: dict[str, int]) -> dict[str, Fraction]:
        worth, shares = self._worth[paper], {}
        for question, index in columns.items():
            try:
                if tidy(row[index]).casefold() not in ("", *ABSENT):
                    shares[question] = read_mark(row[index], worth[question])
            except InputError as error:
                raise table.error(row, f"{question}: {error.cause}") from None
        if shares and _says_absent(table, row):
            raise table.error(row, "the student is marked absent, and has marks too")
        total, written = sum(share * worth[name] for name, share in shares.items()), row[table.column("total")]
        with suppress(InputError):
            if abs(float(read_number(written).value - total)) > 0.05:
                table.warn(f"in row {row.number} the total is {written}, but the marks add up to {float(total):g}")
        return shares

    def _check_is_ours(self, table: Table, columns: dict[str, int]) -> None:
        if table.above[1:2] in ([_HOW.en], [_HOW.zh]) and table.above[0] != self._title.strip():
            table.warn(f"it is headed '{brief(table.above[0])}', but this exam is '{brief(self._title)}'")
        for question, index in columns.items():
            stated = _STATED.search(tidy(table.header[index]))
            worth = {float(shown(paper[question], 2)) for paper in self._worth.values()}
            if stated and float(stated[1]) not in worth:
                cause = f"{question} is out of {stated[1]} here, but was printed with {max(worth):g} marks"
                raise table.error(table.header, f"{cause}; use this exam's latest form, or correct the heading")

    def read(self, table: Table, source: str) -> None:
        columns, faults, repeated = _columns(table, self._questions), [], []
        self._check_is_ours(table, columns)
        for seat, row in self._register.rows(table, source):
            try:
                shares = self._shares(table, row, self._register.papers.get(seat.student, seat.paper), columns)
            except InputError as error:
                faults.append(error)
                continue
            repeated += [seat.student] * (seat.student in self.entries)
            self.absent.update([seat.student] * _says_absent(table, row))
            for question in columns:
                found = self.entries[seat.student].setdefault(question, [])
                found += [shares[question]] if question in shares and shares[question] not in found else []
        raise_all(faults)
        if repeated:
            listed = brief(", ".join(dict.fromkeys(repeated)), 400)
            warn(f"repeated students, whose marks go to review where they differ: {listed}")
