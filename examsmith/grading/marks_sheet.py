"""Reads the marks that were given on paper."""

import re
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Ruling, Rulings
from examsmith.grading.marks_columns import question_columns
from examsmith.grading.marks_form import OUR_INSTRUCTIONS
from examsmith.grading.remarks import standing_in
from examsmith.grading.spreadsheet_damage import is_date
from examsmith.grading.stamps import ForeignFileError, stamp_column
from examsmith.grading.student_rows import StudentRows
from examsmith.running.notices import warn_of
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import InputError, brief, raise_all
from generator.fields import read_number
from generator.text import Text
from graders.verdict import shown

_STATED = re.compile(r"(?:\( ?(?=[\d.]+ ?(?:分|mark))|(?<=\S) ?\( ?|/ ?)(\d+(?:\.\d+)?) ?(?:分|marks?)?\)?$")
_STROKES = set("/\\-–—")
_DIFFER = Text(
    "The marks sheet has several rows for this student: {marks}.", "登分表中该生有多行，分数不一致：{marks}。"
)


def read_mark(text: str, most: Fraction) -> Fraction:
    """Read a mark as a share. Marks are shown to two places, so the maximum as shown is full marks."""
    number = tidy(text).casefold().removesuffix("分").removesuffix("marks").strip().replace(",", ".").replace("。", ".")
    number, slash, out_of = number.partition("/")
    with suppress(InputError):
        mark = Fraction(read_number(number.removesuffix("%").strip()).value)
        if number.endswith("%"):
            mark *= most / 100
        if not slash or read_number(out_of).value == most:
            if shown(mark, 2) == shown(most, 2):
                return Fraction(1)
            if 0 <= mark <= most:
                return mark / most
    cause = "a spreadsheet has made a date of it; it should be" if is_date(text) else "this should be"
    raise InputError(f"'{brief(text)}': {cause} a mark from 0 to {shown(most, 2)}")


class MarksSheets:
    """Gathers the marks in the files that are graded together."""

    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._worth = {paper.code: paper.worth() for paper in exam.papers}
        self._given: defaultdict[tuple[str, str], list[tuple[Fraction, Fraction]]] = defaultdict(list)
        """By student and question, each share that a row gives, with what it is a share of."""
        self._by_source: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)

    def _check_is_ours(self, table: Table, columns: dict[str, int], anyway: bool) -> None:
        title = self._exam.title.strip()
        if len(table.above) > 1 and table.above[1].startswith(OUR_INSTRUCTIONS) and table.above[0] != title:
            cause = f"it is headed '{brief(table.above[0])}', but this exam is '{brief(title)}'"
            if stamp_column(table) is None and not anyway:
                raise ForeignFileError(cause, place=table.name)
            table.warn(cause)
        for question, index in columns.items():
            stated = _STATED.search(tidy(table.header[index]))
            worth = {float(shown(paper[question], 2)) for paper in self._worth.values()}
            if stated and float(stated[1]) not in worth:
                cause = f"{question} is out of {stated[1]} here, but was printed with {max(worth):g} marks"
                mend = (
                    "use this exam's latest form, or correct the heading. A question takes one mark, and not one a part"
                )
                raise table.error(table.header, f"{cause}; {mend}")

    def _shares(self, table: Table, row: Row, paper: str, cells: dict[str, str]) -> dict[str, Fraction]:
        worth, shares = self._worth[paper], {}
        for question, text in cells.items():
            try:
                shares[question] = read_mark(text, worth[question])
            except InputError as error:
                raise table.error(row, f"{question}: {error.cause}") from None
        total, written = sum(share * worth[name] for name, share in shares.items()), row[table.column("total")]
        with suppress(InputError):
            if "%" not in written and abs(float(read_number(written).value - total)) > 0.05:
                table.warn(f"in row {row.number} the total is {written}, but the marks add up to {float(total):g}")
        return shares

    def read(self, table: Table, register: StudentRows) -> None:
        columns, faults, in_per_cent = question_columns(table, self._exam.questions()), [], []
        rows = list(register.match_rows(table, {index: question for question, index in columns.items()}))
        self._check_is_ours(table, columns, register.anyway)
        for seat, row in rows:
            student, paper = seat.student, register.papers.get(seat.student, seat.paper)
            # A stroke through a cell says that there is no mark, as an empty one does.
            cells = {name: row[index] for name, index in columns.items() if not _STROKES.issuperset(tidy(row[index]))}
            for question in [question for question, text in cells.items() if standing_in(text)]:
                register.note_remark(student, cells.pop(question))
            try:
                shares = self._shares(table, row, paper, cells)
            except InputError as error:
                faults.append(error)
                continue
            if register.standings.get(student) == "absent":
                if any(shares.values()):
                    faults.append(table.error(row, "the student is marked absent, and has marks too"))
                continue
            for question, share in shares.items():
                self._given[student, question].append((share, self._worth[paper][question]))
                self._by_source[register.source].append((student, question))
                if tidy(cells[question]).endswith("%"):
                    mark = shown(share * self._worth[paper][question], 2)
                    in_per_cent.append(f"{student} {question} ({tidy(cells[question])} is {mark})")
        raise_all(faults)
        warn_of(in_per_cent, f"{table.name}: read as a percentage of the question's marks")

    def marks(self, source: str, who: str) -> Rulings:
        """Give one file's marks. Where a student's rows differ, a person must choose."""
        marks: Rulings = {}
        repeated = []
        for student, question in self._by_source[source]:
            given = self._given[student, question]
            if len(given) > 1:
                repeated.append(student)
            ruling = Ruling(given[0][0], who, source=source)
            if len(set(given)) > 1:
                listed = ", ".join(str(shown(share * most, 2)) for share, most in dict.fromkeys(given))
                ruling = Ruling(None, who, _DIFFER.format(marks=listed)[self._exam.language], source=source)
            marks.setdefault(student, {})[question] = ruling
        warn_of(repeated, "repeated students, whose marks go to review where they differ")
        return marks
