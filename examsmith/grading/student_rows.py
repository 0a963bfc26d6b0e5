"""Matches each row of a response file or marks sheet with a student of the exam.

On the way it notes what else a row says: which paper the student sat, and remarks such as "absent". A row that matches
no student is kept as a stray.
"""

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
from examsmith.running.language import current_language
from examsmith.tables.headings import labelling_columns
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import InputError, brief, unknown
from generator.text import Text, joined

# Only so many stray rows get a "did you mean", because the search for a near id is slow in a large class.
_MAX_SUGGESTIONS = 20
_WRONG_NAME = Text(
    "row {row} is graded as {student} ({own}), but names {other}",
    "第 {row} 行按 {student}（{own}）评分，但填写的姓名是{other}",
)
_NO_ROW_MATCHES = Text(" (no row is a student of this exam)", "（表中没有一行是本场考试的学生）")


def _without_spaces(name: str) -> str:
    return "".join(tidy(name).split())


def columns_about_student(table: Table) -> set[int | None]:
    """Return the columns that hold neither answers nor marks. A None among them stands for one that is missing."""
    return {*labelling_columns(table.header), table.column("remark"), stamp_column(table)}


def has_only_remarks(table: Table) -> bool:
    """Tell whether the table is a list of remarks on students, with no answers or marks."""
    all_columns = range(len(table.header.cells))
    return table.column("remark") is not None and columns_about_student(table).issuperset(all_columns)


class StudentRows:
    """Matches the rows of the file named `source`. With `anyway`, the rows' stamps are not checked."""

    def __init__(self, exam: Exam, source: str = "", anyway: bool = False) -> None:
        self.source = source
        self.anyway = anyway
        self.matched_rows: list[tuple[str, Row, set[int | None]]] = []
        """Each row that is a student's: the student, the row, and its table's `columns_about_student`."""
        self.strays: list[Stray] = []
        self.papers: dict[str, str] = {}
        """The paper that each student's row names."""
        self.remarks: dict[str, list[str]] = {}
        self.standings: dict[str, Standing] = {}
        self.stamped: set[str] = set()
        """The students whose rows have this exam's stamp."""

        self._stamp_check = StampCheck(exam)
        self._codes = {paper.code.casefold(): paper.code for paper in exam.papers}
        self._names = {_without_spaces(seat.name) for seat in exam.students} - {""}
        self._by_id = {seat.student: seat for seat in exam.students}
        self._by_loose_id: defaultdict[str, list[Seat]] = defaultdict(list)
        self._by_paper: defaultdict[str, list[Seat]] = defaultdict(list)
        for seat in exam.students:
            self._by_loose_id[loose_id(seat.student)].append(seat)
            self._by_paper[seat.paper].append(seat)

    def find_student(self, typed: str) -> str:
        """Return the exam's id for the student whose id a person typed, perhaps without its leading zeros."""
        seats = self._possible_seats(tidy(typed), paper="", name="")
        if len(seats) != 1:
            raise InputError(unknown("student", typed, self._by_id))
        return seats[0].student

    def find_paper(self, typed: str) -> str:
        """Return the code of the paper that a person typed, such as "A" for "a" or "A卷"."""
        code = tidy(typed).casefold().removesuffix("卷").strip()
        if code not in self._codes:
            raise InputError(unknown("paper", typed, self._codes.values()))
        return self._codes[code]

    def _possible_seats(self, student: str, paper: str, name: str) -> list[Seat]:
        """Return the seats that an id may stand for, even if a spreadsheet has changed it."""
        if student in self._by_id:
            return [self._by_id[student]]
        if ROUNDED_ID.fullmatch(student):
            # An id such as 2.02401E+11 has lost its last digits, so the paper and the name must tell.
            seats = self._by_paper.get(paper, [])
            if not name and len(seats) == 1:
                return seats
            return [seat for seat in seats if name == _without_spaces(seat.name)]
        return self._by_loose_id.get(loose_id(student), []) if student else []

    def _why_unmatched(self, student: str) -> Text:
        if not student:
            return Text("the student is empty", "学号为空")
        if ROUNDED_ID.fullmatch(student):
            return Text(f"a spreadsheet has rounded the id to {student}", f"学号被电子表格改写成了 {student}")
        ids_to_suggest = self._by_id if len(self.strays) < _MAX_SUGGESTIONS else ()
        # A near id is worth offering, but not a list of the whole class.
        cause = unknown("student", student, ids_to_suggest)
        return Text(cause.en.partition("; choose")[0], cause.zh.partition("；可选")[0])

    def note_remark(self, student: str, text: str) -> None:
        """Keep a remark, and the standing that it states. "Absent" does not overrule a standing such as "deferred"."""
        remark = text.strip()
        if not remark:
            return
        self.remarks.setdefault(student, []).append(remark)
        standing = standing_in(remark)
        if standing == "absent":
            self.standings.setdefault(student, standing)
        elif standing:
            self.standings[student] = standing

    def match_rows(self, table: Table, questions: dict[int, str]) -> Iterator[tuple[Seat, Row]]:
        """Yield each row that is a student's, with that student's seat.

        `questions` has the columns that the caller reads, each with the question that it belongs to.
        """
        id_at, name_at, paper_at, remark_at = map(table.column, ("student", "name", "paper", "remark"))
        stamp_at = stamp_column(table)
        about_student = columns_about_student(table)
        unread = [index for index in range(len(table.header.cells)) if index not in questions and index != remark_at]
        for line in table.above + table.header.comments:
            self._note_remark_outside_rows(table, line)

        causes, wrong_names = [], []
        for row in table.rows:
            # An unquoted comma pushes every later cell into the wrong column.
            if len(row.cells) > len(table.header.cells):
                raise table.error(
                    row,
                    Text(
                        "it has more cells than the header; put quotes around a cell that holds a comma",
                        "这一行的单元格比表头多；含有逗号的单元格要加上引号",
                    ),
                )
            student, name = tidy(row[id_at]), _without_spaces(row[name_at])
            if student and is_footer(Student(student, name)):
                self._note_remark_outside_rows(table, " ".join(row.cells))
                continue
            stamp = "" if self.anyway else tidy(row[stamp_at])
            if stamp:
                filled_in = dict.fromkeys(question for index, question in questions.items() if row[index].strip())
                self._stamp_check.check(table, row, stamp, filled_in)

            paper = self._codes.get(tidy(row[paper_at]).casefold(), "")
            seats = self._possible_seats(student, paper, name)
            if len(seats) != 1:
                if not (student and name):
                    self._note_remark_outside_rows(table, " ".join(row.cells))
                causes.append(self._why_unmatched(student))
                self.strays.append(Stray(self.source, row.number, causes[-1][current_language()], row.cells))
                continue
            [seat] = seats

            if stamp:
                self.stamped.add(seat.student)
            if row[paper_at].strip():
                try:
                    self.papers[seat.student] = self.find_paper(row[paper_at])
                except InputError as error:
                    raise table.error(row, error.cause) from None
            self._note_remarks_in_row(seat, row, remark_at, unread)
            # Sorting one column alone puts a student's answers beside a classmate's id.
            if name != _without_spaces(seat.name) and name in self._names:
                names = {"student": brief(seat.student), "own": brief(seat.name), "other": brief(name)}
                wrong_names.append(_WRONG_NAME.format(row=row.number, **names))
            self.matched_rows.append((seat.student, row, about_student))
            yield seat, row

        if table.rows and len(causes) == len(table.rows):
            raise table.error(table.rows[0], causes[0] + _NO_ROW_MATCHES)
        if wrong_names:
            listed = joined(wrong_names, Text("; ", "；"))
            table.warn(Text(brief(listed.en, 600), brief(listed.zh, 600)))

    def _note_remarks_in_row(self, seat: Seat, row: Row, remark_at: int | None, unread: Collection[int]) -> None:
        self.note_remark(seat.student, row[remark_at])
        for comment in row.comments:
            self.note_remark(seat.student, comment)
        # A remark is often typed wherever there is room: beside the name, under the total, or past the last column.
        for index in unread:
            if row[index] not in (seat.student, seat.name, seat.group) and hints_at_standing(row[index]):
                self.note_remark(seat.student, row[index])

    def _note_remark_outside_rows(self, table: Table, line: str) -> None:
        """Keep a line over or under the table, such as "Absent: 001, 002", as a remark on the students that it names.

        It sets no standing, because one line may say something else of each student.
        """
        if line.startswith(OUR_INSTRUCTIONS) or not hints_at_standing(line):
            return
        words = set(re.findall(r"[0-9A-Za-z]+", tidy(line)))
        named = [seat for seat in self._by_id.values() if seat.student in words or (seat.name and seat.name in line)]
        for seat in named:
            self.remarks.setdefault(seat.student, []).append(line.strip())
        if not named:
            table.warn(
                Text(
                    f"this line names no student, and sets no status: {brief(line.strip(), 200)}",
                    f"这行文字没有指明学生，未据此设置状态：{brief(line.strip(), 200)}",
                )
            )
