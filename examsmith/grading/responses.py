"""The response file: one row a student, or one row an answer."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from examsmith.exams.exam import Exam, Seat
from examsmith.exams.roster import ROUNDED_ID
from examsmith.exams.tables import Row, Table, read_table, tidy
from generator.errors import brief, unknown

Part = tuple[str, str]


@dataclass
class Responses:
    answers: defaultdict[str, dict[Part, str]] = field(default_factory=lambda: defaultdict(dict))
    """By student, then by question and part."""
    warnings: list[str] = field(default_factory=list)


def empty_form(exam: Exam) -> list[list[str]]:
    columns = [".".join(part) for part in exam.parts()]
    rows = [[seat.student, seat.name, seat.paper, *[""] * len(columns)] for seat in exam.students]
    return [["student", "name", "paper", *columns], *rows]


def _is_torn(row: Row) -> bool:
    """Whether a bracket opens in one cell and closes in another."""
    excess = [sum(map(cell.count, "([{")) - sum(map(cell.count, ")]}")) for cell in row.cells]
    return any(excess) and sum(excess) == 0


class _Register:
    """Finds the student of a row, even where a spreadsheet has changed her id."""

    def __init__(self, exam: Exam, table: Table) -> None:
        self._table = table
        self._student, self._paper = table.column("student"), table.column("paper")
        self._by_id = {seat.student: seat for seat in exam.students}
        self._by_loose_id: defaultdict[str, list[Seat]] = defaultdict(list)
        self._by_paper: defaultdict[str, list[Seat]] = defaultdict(list)
        for seat in exam.students:
            self._by_loose_id[seat.student.lstrip("0").casefold()].append(seat)
            self._by_paper[seat.paper.casefold()].append(seat)

    def _candidates(self, student: str, paper: str) -> list[Seat]:
        if student in self._by_id:
            return [self._by_id[student]]
        if ROUNDED_ID.fullmatch(student):
            return self._by_paper.get(paper, [])
        return self._by_loose_id.get(student.removesuffix(".0").lstrip("0").casefold(), []) if student else []

    def seat(self, row: Row) -> Seat:
        student, paper = tidy(row[self._student]), tidy(row[self._paper])
        seats = self._candidates(student, paper.casefold())
        if len(seats) != 1:
            if ROUNDED_ID.fullmatch(student):
                raise self._table.error(row, f"a spreadsheet has rounded the id to {student}; use responses.xlsx")
            raise self._table.error(
                row, unknown("student", student, self._by_id) if student else "the student is empty"
            )
        if paper and paper.casefold() != seats[0].paper.casefold():
            cause = f"student {brief(student)} was given paper {seats[0].paper}, not '{brief(paper)}'"
            raise self._table.error(row, f"{cause}; if papers were swapped, change 'students' in exam.json")
        return seats[0]


class _Reader:
    def __init__(self, exam: Exam, table: Table) -> None:
        self.table = table
        self.register = _Register(exam, table)
        self.names = {".".join(part): part for part in exam.parts()}
        self.parts = {tidy(name).casefold(): part for name, part in self.names.items()}
        self.roll = {"".join(tidy(seat.name).split()) for seat in exam.students if seat.name}
        self.responses = Responses()

    def part(self, row: Row, name: str) -> Part:
        part = self.parts.get(tidy(name).casefold())
        if part is None:
            raise self.table.error(row, unknown("part", name, self.names))
        return part

    def check_name(self, row: Row, seat: Seat) -> None:
        """A column sorted alone puts one student's answers beside another's id."""
        written = "".join(tidy(row[self.table.column("name")]).split())
        if written != "".join(tidy(seat.name).split()) and written in self.roll:
            self.responses.warnings.append(
                f"row {row.number} is graded as {brief(seat.student)} ({brief(seat.name)}), but names {brief(written)}"
            )

    def by_answer(self, question: int, part: int, answer: int) -> None:
        rows: dict[tuple[str, Part], int] = {}
        for row in self.table.rows:
            student, asked = self.register.seat(row).student, self.part(row, f"{tidy(row[question])}.{tidy(row[part])}")
            if (first := rows.setdefault((student, asked), row.number)) != row.number:
                raise self.table.error(row, f"{brief(student)} already answered {'.'.join(asked)} in row {first}")
            self.responses.answers[student][asked] = row[answer]

    def columns(self) -> dict[Part, int]:
        header, columns = self.table.header, dict[Part, int]()
        labels = [self.table.column(meaning) for meaning in ("student", "name", "class", "paper")]
        for index, heading in enumerate(header.cells):
            if index in labels:
                continue
            if "." in tidy(heading):
                if columns.setdefault(self.part(header, heading), index) != index:
                    raise self.table.error(header, f"two columns are headed '{brief(heading)}'")
            elif any(row[index].strip() for row in self.table.rows):
                self.responses.warnings.append(f"column {index + 1} ('{brief(heading)}') is no part, and was not read")
        if missing := [name for name, part in self.names.items() if part not in columns]:
            cause = f"there is no column for {brief(', '.join(missing), 200)}; add it, empty if nobody answered"
            raise self.table.error(header, cause)
        return columns

    def by_student(self) -> None:
        columns, rows = self.columns(), dict[str, int]()
        for row in self.table.rows:
            seat = self.register.seat(row)
            student = seat.student
            self.check_name(row, seat)
            if rows.setdefault(student, row.number) != row.number:
                raise self.table.error(row, f"student {brief(student)} is already in row {rows[student]}")
            if _is_torn(row):
                self.responses.warnings.append(
                    f"in row {row.number}, a comma may have split an answer over several cells; put quotes around it"
                )
            self.responses.answers[student] = {part: row[column] for part, column in columns.items()}


def read_responses(path: Path, exam: Exam) -> Responses:
    table = read_table(path)
    for row in table.rows:
        # An unquoted comma pushes every later answer into the wrong column.
        if len(row.cells) > len(table.header.cells):
            raise table.error(row, "it has more cells than the header; put quotes around an answer that holds a comma")
    reader = _Reader(exam, table)
    question, part, answer = map(table.column, ("question", "part", "answer"))
    if question is not None and part is not None and answer is not None:
        reader.by_answer(question, part, answer)
    else:
        reader.by_student()
    return reader.responses
