"""The response file: one row a student, or one row an answer."""

from collections import defaultdict
from collections.abc import Iterator

from examsmith.exams.exam import Exam
from examsmith.grading import stamps
from examsmith.grading.entries import Column, Script
from examsmith.grading.remarks import is_remark_and_no_answer
from examsmith.grading.student_rows import StudentRows, columns_about_student
from examsmith.running.notices import warn_of
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import brief, unknown
from generator.keyboard import even_out
from generator.text import Text
from graders.reading.brackets import unclosed

_REPEATED = Text(
    "The student has several rows, and they differ here ({rows}).", "该生有多行作答，此处不一致（{rows}）。"
)


def empty_form(exam: Exam) -> list[list[str]]:
    columns = [".".join(part) for part in exam.parts()]
    stamp = stamps.stamps(exam)
    rows = [
        [seat.student, seat.name, seat.paper, *[""] * len(columns), "", stamp[seat.paper]] for seat in exam.students
    ]
    return [["student", "name", "paper", *columns, "remark", stamps.HEADING], *rows]


def _is_torn(row: Row) -> bool:
    """Whether a bracket opens in one cell and closes in another."""
    excess = list(map(unclosed, row.cells))
    return any(excess) and sum(excess) == 0


class Responses:
    """Gathers the answers in the files that are graded together."""

    def __init__(self, exam: Exam) -> None:
        self._names = [".".join(part) for part in exam.parts()]
        self._parts = {tidy(name).casefold(): name for name in self._names}
        numbers = {question: number for number, question in enumerate(exam.questions(), start=1)}
        self._parts = {
            f"{numbers[question]}.{part}".casefold(): f"{question}.{part}" for question, part in exam.parts()
        } | self._parts
        self._written: defaultdict[str, defaultdict[Column, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
        """By student, part and the row that it stands in."""
        self._by_source: defaultdict[str, defaultdict[str, list[Column]]] = defaultdict(lambda: defaultdict(list))

    def _part(self, table: Table, row: Row, name: str) -> Column:
        part = self._parts.get(tidy(name).casefold())
        if part is None:
            raise table.error(row, unknown("part", name, self._names))
        return part

    def _columns(self, table: Table) -> dict[Column, int]:
        header, columns = table.header, dict[Column, int]()
        labels = columns_about_student(table)
        for index, heading in enumerate(header.cells):
            if index in labels:
                continue
            if "." in tidy(heading).rstrip("."):
                if columns.setdefault(self._part(table, header, heading), index) != index:
                    raise table.error(header, f"two columns are headed '{brief(heading)}'")
            elif any(row[index].strip() for row in table.rows):
                table.warn(f"column {index + 1} ('{brief(heading)}') is no part, and was not read")
        if not columns:
            cause = f"no column is headed by a part, such as {self._names[0]}, for answers"
            raise table.error(header, f"{cause}, or by a question's id or number, for marks")
        if missing := [name for name in self._names if name not in columns]:
            cause = f"there is no column for {brief(', '.join(missing), 200)}; add it, empty if nobody answered"
            raise table.error(header, cause)
        return columns

    def _rows(self, table: Table, register: StudentRows) -> Iterator[tuple[str, Row, dict[Column, str]]]:
        question, part, answer = map(table.column, ("question", "part", "answer"))
        if question is not None and part is not None and answer is not None:
            for seat, row in register.match_rows(table, dict.fromkeys((question, part, answer), "")):
                if row[answer].strip():
                    asked = self._part(table, row, f"{tidy(row[question])}.{tidy(row[part])}")
                    yield seat.student, row, {asked: row[answer]}
            return
        columns = self._columns(table)
        for seat, row in register.match_rows(table, {index: name.partition(".")[0] for name, index in columns.items()}):
            if _is_torn(row):
                table.warn(
                    f"in row {row.number}, a comma may have split an answer over several cells; put quotes around it"
                )
            yield seat.student, row, {name: row[index] for name, index in columns.items() if row[index].strip()}

    def read(self, table: Table, register: StudentRows) -> None:
        for student, row, answers in self._rows(table, register):
            if all(map(is_remark_and_no_answer, answers.values())):
                for text in answers.values():
                    register.note_remark(student, text)
                continue
            if register.standings.get(student) == "absent":
                raise table.error(row, "the student is marked absent, and has answers too")
            for part, text in answers.items():
                if is_remark_and_no_answer(text):
                    # Among her answers it may be one too, so it is listed and sets no status.
                    register.remarks.setdefault(student, []).append(text.strip())
                self._written[student][part][table.place(row)] = text
                self._by_source[register.source][student].append(part)

    def scripts(self, source: str) -> dict[str, Script]:
        """Give one file's answers. Where a student's rows differ, a person must choose."""
        scripts, repeated = {}, []
        for student, parts in self._by_source[source].items():
            script = scripts[student] = Script()
            for part in parts:
                rows = self._written[student][part]
                texts = list(rows.values())
                if len(texts) > 1:
                    repeated.append(student)
                    texts = list({even_out(text): text for text in texts}.values())
                if len(texts) > 1:
                    script.doubts[part] = _REPEATED.format(rows=brief("; ".join(rows), 200))
                script.answers[part] = "\n‖\n".join(texts)
        warn_of(repeated, "repeated students, whose answers go to review where they differ")
        return scripts
