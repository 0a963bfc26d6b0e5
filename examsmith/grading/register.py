"""Finds whose each row of a response file or marks sheet is, and keeps the rows that are nobody's."""

from collections import defaultdict
from collections.abc import Iterator

from examsmith.exams.exam import Exam, Seat
from examsmith.exams.roster import ROUNDED_ID, Student, is_footer, loose_id
from examsmith.exams.tables import Row, Table, tidy
from examsmith.grading.record import Stray
from examsmith.notices import warn
from generator.errors import InputError, brief, unknown

ABSENT = ("absent", "缺考", "缓考", "旷考")
# To look for a near id takes as long as the class is large.
_MOST_HINTS = 20


def _packed(name: str) -> str:
    return "".join(tidy(name).split())


class Register:
    def __init__(self, exam: Exam, strays: list[Stray] | None = None) -> None:
        self.strays = [] if strays is None else strays
        self.papers: dict[str, str] = {}
        """The paper that each student's row names."""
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

    def rows(self, table: Table, source: str) -> Iterator[tuple[Seat, Row]]:
        id_, name, paper = map(table.column, ("student", "name", "paper"))
        strays, misnamed = len(self.strays), []
        for row in table.rows:
            # An unquoted comma pushes every later cell into the wrong column.
            if len(row.cells) > len(table.header.cells):
                raise table.error(row, "it has more cells than the header; put quotes around a cell that holds a comma")
            student, written = tidy(row[id_]), _packed(row[name])
            if row.cells == table.header.cells or (student and is_footer(Student(student, written))):
                continue
            code = self._codes.get(tidy(row[paper]).casefold(), "")
            seats = self._candidates(student, code, written)
            if len(seats) != 1:
                self.strays.append(Stray(source, row.number, self._cause(student), row.cells))
                continue
            if row[paper].strip():
                try:
                    self.papers[seats[0].student] = self.code(row[paper])
                except InputError as error:
                    raise table.error(row, error.cause) from None
            # A column sorted alone puts one student's answers beside another's id.
            if written != _packed(seats[0].name) and written in self._names:
                who = f"{brief(seats[0].student)} ({brief(seats[0].name)})"
                misnamed.append(f"row {row.number} is graded as {who}, but names {brief(written)}")
            yield seats[0], row
        if table.rows and len(self.strays) - strays == len(table.rows):
            raise table.error(table.rows[0], f"{self.strays[strays].cause} (no row is a student of this exam)")
        if misnamed:
            warn(f"{table.name}: {brief('; '.join(misnamed), 600)}")
