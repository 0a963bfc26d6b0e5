"""Reads a marks sheet (登分表): a row for each student, with the mark that was given on paper for each question."""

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
from graders.verdict import round_marks

# The 8 at the end of a heading such as "fnn (8 marks)", "(8分)", "Q1 (8)" or "Q1 /8". A lone "(8)" is question 8.
_STATED_WORTH = re.compile(r"(?:\( ?(?=[\d.]+ ?(?:分|mark))|(?<=\S) ?\( ?|/ ?)(\d+(?:\.\d+)?) ?(?:分|marks?)?\)?$")
# A stroke through a cell says that there is no mark, as an empty cell does.
_STROKES = set("/\\-–—")
# How far a row's total may be from the sum of its marks, for rounding.
_TOTAL_TOLERANCE = 0.05
_ROWS_DIFFER = Text(
    "The marks sheet has several rows for this student: {marks}.", "登分表中该生有多行，分数不一致：{marks}。"
)


def read_mark(text: str, max_marks: Fraction) -> Fraction:
    """Read a mark such as "6", "6,5", "6分", "6/8" or "75%", and return it as a share of `max_marks`."""
    cleaned = tidy(text).casefold().removesuffix("分").removesuffix("marks").strip()
    number, slash, out_of = cleaned.replace(",", ".").replace("。", ".").partition("/")
    with suppress(InputError):
        mark = Fraction(read_number(number.removesuffix("%").strip()).value)
        if number.endswith("%"):
            mark *= max_marks / 100
        if not slash or read_number(out_of).value == max_marks:
            # Marks are shown to two places, so 3.33 is full marks for a question that is worth 10/3.
            if round_marks(mark, 2) == round_marks(max_marks, 2):
                return Fraction(1)
            if 0 <= mark <= max_marks:
                return mark / max_marks
    cause = "a spreadsheet has made a date of it; it should be" if is_date(text) else "this should be"
    raise InputError(f"'{brief(text)}': {cause} a mark from 0 to {round_marks(max_marks, 2)}")


class MarksSheets:
    """Gathers the marks in the files that are graded together. `read` each table, then ask for the `marks`."""

    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._printed_marks = {paper.code: paper.worth() for paper in exam.papers}
        self._given: defaultdict[tuple[str, str], list[tuple[Fraction, Fraction]]] = defaultdict(list)
        """For a student and a question, the share that each row gives, with the marks that it is a share of."""
        self._marked: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        """For a file, each student and question that has a mark there."""

    def _check_fits_exam(self, table: Table, columns: dict[str, int], anyway: bool) -> None:
        """Refuse a sheet that has another exam's title, or whose headings give a question another worth."""
        title = self._exam.title.strip()
        is_our_form = len(table.above) > 1 and table.above[1].startswith(OUR_INSTRUCTIONS)
        if is_our_form and table.above[0] != title:
            cause = f"it is headed '{brief(table.above[0])}', but this exam is '{brief(title)}'"
            # The stamps, which were checked row by row, say more than a title that may have been edited.
            if stamp_column(table) is None and not anyway:
                raise ForeignFileError(cause, place=table.name)
            table.warn(cause)
        for question, index in columns.items():
            stated = _STATED_WORTH.search(tidy(table.header[index]))
            printed = {float(round_marks(marks[question], 2)) for marks in self._printed_marks.values()}
            if stated and float(stated[1]) not in printed:
                cause = f"{question} is out of {stated[1]} here, but was printed with {max(printed):g} marks"
                advice = (
                    "use this exam's latest form, or correct the heading. A question takes one mark, and not one a part"
                )
                raise table.error(table.header, f"{cause}; {advice}")

    def _read_shares(self, table: Table, row: Row, paper: str, cells: dict[str, str]) -> dict[str, Fraction]:
        """Read one row's marks as shares, by question. Warn if they do not add up to the row's total."""
        printed_marks = self._printed_marks[paper]
        shares = {}
        for question, text in cells.items():
            try:
                shares[question] = read_mark(text, printed_marks[question])
            except InputError as error:
                raise table.error(row, f"{question}: {error.cause.en}") from None
        total = sum(share * printed_marks[question] for question, share in shares.items())
        written = row[table.column("total")]
        # A total that is missing, or is no number, is not checked.
        with suppress(InputError):
            if "%" not in written and abs(float(read_number(written).value - total)) > _TOTAL_TOLERANCE:
                table.warn(f"in row {row.number} the total is {written}, but the marks add up to {float(total):g}")
        return shares

    def read(self, table: Table, student_rows: StudentRows) -> None:
        """Gather the marks in one table. If any rows are faulty, raise one error that lists them all."""
        columns = question_columns(table, self._exam.questions())
        rows = list(student_rows.match_rows(table, {index: question for question, index in columns.items()}))
        self._check_fits_exam(table, columns, student_rows.anyway)
        faults, percentages = [], []
        for seat, row in rows:
            student = seat.student
            paper = student_rows.papers.get(student, seat.paper)
            cells = {}
            for question, index in columns.items():
                if _STROKES.issuperset(tidy(row[index])):
                    continue
                if standing_in(row[index]):
                    student_rows.note_remark(student, row[index])
                else:
                    cells[question] = row[index]
            try:
                shares = self._read_shares(table, row, paper, cells)
            except InputError as error:
                faults.append(error)
                continue
            if student_rows.standings.get(student) == "absent":
                # Zeros are no fault: markers enter them for the absent.
                if any(shares.values()):
                    faults.append(table.error(row, "the student is marked absent, and has marks too"))
                continue
            for question, share in shares.items():
                max_marks, text = self._printed_marks[paper][question], tidy(cells[question])
                self._given[student, question].append((share, max_marks))
                self._marked[student_rows.source].append((student, question))
                if text.endswith("%"):
                    percentages.append(f"{student} {question} ({text} is {round_marks(share * max_marks, 2)})")
        raise_all(faults)
        warn_of(percentages, f"{table.name}: read as a percentage of the question's marks")

    def marks(self, source: str, who: str) -> Rulings:
        """Return one file's marks. Where a student's rows differ, the ruling has no share: a person must choose."""
        rulings: Rulings = {}
        repeated_students = []
        for student, question in self._marked[source]:
            given = self._given[student, question]
            if len(given) > 1:
                repeated_students.append(student)
            different = list(dict.fromkeys(given))
            if len(different) == 1:
                [(share, _)] = different
                ruling = Ruling(share, who, source=source)
            else:
                listed = ", ".join(str(round_marks(share * max_marks, 2)) for share, max_marks in different)
                ruling = Ruling(None, who, _ROWS_DIFFER.format(marks=listed)[self._exam.language], source=source)
            rulings.setdefault(student, {})[question] = ruling
        warn_of(repeated_students, "repeated students, whose marks go to review where they differ")
        return rulings
