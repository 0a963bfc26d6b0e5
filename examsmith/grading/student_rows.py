"""Finds whose each row of a response file or marks sheet is, and notes what else the row says of her."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from examsmith.exams.exam import Exam, Seat
from examsmith.exams.roster import ROUNDED_ID, Student, is_footer, loose_id
from examsmith.grading.entries import Stray
from examsmith.grading.marks_form import OUR_INSTRUCTIONS
from examsmith.grading.remarks import hints_at_standing, standing_in
from examsmith.grading.results import Standing
from examsmith.grading.stamps import StampCheck, stamp_column
from examsmith.running.notices import warn
from examsmith.tables.headings import labelling_columns
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import InputError, brief, unknown

# To look for a near id takes as long as the class is large.
_MOST_HINTS = 20


def _packed(name: str) -> str:
    return "".join(tidy(name).split())


def columns_about_student(table: Table) -> set[int | None]:
    """Give the columns that hold neither answers nor marks."""
    return {*labelling_columns(table.header), table.column("remark"), stamp_column(table)}


def has_only_remarks(table: Table) -> bool:
    return table.column("remark") is not None and columns_about_student(table) >= set(range(len(table.header.cells)))


class StudentRows:
    """Reads the rows of one file."""

    def __init__(self, exam: Exam, source: str = "", anyway: bool = False) -> None:
        """With `anyway`, a stamp of another exam is passed over."""
        self.source, self.anyway = source, anyway
        self.strays: list[Stray] = []
        self.papers: dict[str, str] = {}
        """The paper that each student's row names."""
        self.remarks: dict[str, list[str]] = {}
        self.standings: dict[str, Standing] = {}
        self.stamped: set[str] = set()
        """The students whose rows are known to be this exam's."""
        self.matched_rows: list[tuple[str, Row, set[int | None]]] = []
        """Each row that is a student's, with its table's `columns_about_student`."""
        self._stamps = StampCheck(exam)
        self._codes = {paper.code.casefold(): paper.code for paper in exam.papers}
        self._by_id = {seat.student: seat for seat in exam.students}
        self._by_loose_id: defaultdict[str, list[Seat]] = defaultdict(list)
        self._by_paper: defaultdict[str, list[Seat]] = defaultdict(list)
        self._names = {_packed(seat.name) for seat in exam.students} - {""}
        for seat in exam.students:
            self._by_loose_id[loose_id(seat.student)].append(seat)
            self._by_paper[seat.paper].append(seat)

    def seat(self, student: str) -> Seat:
        """For an id that a person typed."""
        seats = self._candidates(tidy(student), "", "")
        if len(seats) != 1:
            raise InputError(unknown("student", student, self._by_id))
        return seats[0]

    def code(self, paper: str) -> str:
        if (name := tidy(paper).casefold().removesuffix("卷").strip()) not in self._codes:
            raise InputError(unknown("paper", paper, self._codes.values()))
        return self._codes[name]

    def _candidates(self, student: str, paper: str, name: str) -> list[Seat]:
        """Even where a spreadsheet has changed her id."""
        if student in self._by_id:
            return [self._by_id[student]]
        if ROUNDED_ID.fullmatch(student):
            sitters = self._by_paper.get(paper, [])
            return [seat for seat in sitters if name == _packed(seat.name) or (not name and len(sitters) == 1)]
        return self._by_loose_id.get(loose_id(student), []) if student else []

    def _cause(self, student: str) -> str:
        if ROUNDED_ID.fullmatch(student):
            return f"a spreadsheet has rounded the id to {student}"
        hints = self._by_id if len(self.strays) < _MOST_HINTS else ()
        return unknown("student", student, hints).partition("; choose")[0] if student else "the student is empty"

    def note_remark(self, student: str, text: str) -> None:
        if remark := text.strip():
            self.remarks.setdefault(student, []).append(remark)
            standing = standing_in(remark)
            if standing and (standing != "absent" or student not in self.standings):
                self.standings[student] = standing

    def match_rows(self, table: Table, questions: dict[int, str]) -> Iterator[tuple[Seat, Row]]:
        """Give each row that is a student's. `questions` names the question of each column that is read."""
        id_, name, paper, remark = map(table.column, ("student", "name", "paper", "remark"))
        stamp, about_her = stamp_column(table), columns_about_student(table)
        # A remark is often typed wherever there is room: beside her name, under the total, or past the last column.
        elsewhere = [index for index in range(len(table.header.cells)) if index not in questions and index != remark]
        for line in table.above + table.header.comments:
            self._note_loose_remark(table, line)
        strays, misnamed = len(self.strays), []
        for row in table.rows:
            # An unquoted comma pushes every later cell into the wrong column.
            if len(row.cells) > len(table.header.cells):
                raise table.error(row, "it has more cells than the header; put quotes around a cell that holds a comma")
            student, written = tidy(row[id_]), _packed(row[name])
            if student and is_footer(Student(student, written)):
                self._note_loose_remark(table, " ".join(row.cells))
                continue
            is_stamped = self._check_stamp(table, row, tidy(row[stamp]), questions)
            code = self._codes.get(tidy(row[paper]).casefold(), "")
            seats = self._candidates(student, code, written)
            if len(seats) != 1:
                if not (student and written):
                    self._note_loose_remark(table, " ".join(row.cells))
                self.strays.append(Stray(self.source, row.number, self._cause(student), row.cells))
                continue
            [seat] = seats
            if is_stamped:
                self.stamped.add(seat.student)
            if row[paper].strip():
                try:
                    self.papers[seat.student] = self.code(row[paper])
                except InputError as error:
                    raise table.error(row, error.cause) from None
            self._note_remarks(seat, row, remark, elsewhere)
            # A column sorted alone puts one student's answers beside another's id.
            if written != _packed(seat.name) and written in self._names:
                who = f"{brief(seat.student)} ({brief(seat.name)})"
                misnamed.append(f"row {row.number} is graded as {who}, but names {brief(written)}")
            self.matched_rows.append((seat.student, row, about_her))
            yield seat, row
        if table.rows and len(self.strays) - strays == len(table.rows):
            raise table.error(table.rows[0], f"{self.strays[strays].cause} (no row is a student of this exam)")
        if misnamed:
            warn(f"{table.name}: {brief('; '.join(misnamed), 600)}")

    def _check_stamp(self, table: Table, row: Row, stamp: str, questions: dict[int, str]) -> bool:
        if self.anyway or not stamp:
            return False
        filled = dict.fromkeys(question for index, question in questions.items() if row[index].strip())
        self._stamps.check(table, row, stamp, filled)
        return True

    def _note_remarks(self, seat: Seat, row: Row, remark: int | None, elsewhere: Collection[int]) -> None:
        self.note_remark(seat.student, row[remark])
        for comment in row.comments:
            self.note_remark(seat.student, comment)
        for index in elsewhere:
            if row[index] not in (seat.student, seat.name, seat.group) and hints_at_standing(row[index]):
                self.note_remark(seat.student, row[index])

    def _note_loose_remark(self, table: Table, line: str) -> None:
        """Keep a line over or under the table for the students whom it names. It may say something else of each."""
        if line.startswith(OUR_INSTRUCTIONS) or not hints_at_standing(line):
            return
        words = set(re.findall(r"[0-9A-Za-z]+", tidy(line)))
        named = [seat for seat in self._by_id.values() if seat.student in words or (seat.name and seat.name in line)]
        for seat in named:
            self.remarks.setdefault(seat.student, []).append(line.strip())
        if not named:
            table.warn(f"this line names no student, and sets no status: {brief(line.strip(), 200)}")
