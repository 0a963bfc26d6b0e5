"""Reads the students' typed answers from a response file, and makes the empty form for one.

The file has one of two layouts. The wide one has a row for each student, and a column for each part, headed like
"fnn.z1". The long one has a row for each answer, with the columns "question", "part" and "answer".
"""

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
from graders.reading.brackets import count_unclosed

_ROWS_DIFFER = Text(
    "The student has several rows, and they differ here ({rows}).", "该生有多行作答，此处不一致（{rows}）。"
)
_BETWEEN_RIVAL_ANSWERS = "\n‖\n"


def empty_form(exam: Exam) -> list[list[str]]:
    """Return the rows of a response file in the wide layout, with no answers in it."""
    columns = [f"{question}.{part}" for question, part in exam.parts()]
    paper_stamps = stamps.paper_stamps(exam)
    no_answers = [""] * len(columns)
    rows = [["student", "name", "paper", *columns, "remark", stamps.HEADING]]
    for seat in exam.students:
        rows.append([seat.student, seat.name, seat.paper, *no_answers, "", paper_stamps[seat.paper]])
    return rows


class Responses:
    """Gathers the answers in the files that are graded together. `read` each table, then ask for the `scripts`."""

    def __init__(self, exam: Exam) -> None:
        parts = exam.parts()
        numbers = {question: number for number, question in enumerate(exam.questions(), start=1)}
        self._columns = [f"{question}.{part}" for question, part in parts]
        # A part may be headed "2.z1" as well as "fnn.z1".
        by_number = {f"{numbers[question]}.{part}".casefold(): f"{question}.{part}" for question, part in parts}
        by_id = {tidy(column).casefold(): column for column in self._columns}
        self._column_by_heading = by_number | by_id
        self._answers: defaultdict[tuple[str, Column], dict[str, str]] = defaultdict(dict)
        """For a student and a part, each answer that was read, by the place of its row."""
        self._answered: defaultdict[str, defaultdict[str, list[Column]]] = defaultdict(lambda: defaultdict(list))
        """For a file and a student, the parts that are answered there."""

    def _find_part(self, table: Table, row: Row, heading: str) -> Column:
        column = self._column_by_heading.get(tidy(heading).casefold())
        if column is None:
            raise table.error(row, unknown("part", heading, self._columns))
        return column

    def _part_indexes(self, table: Table) -> dict[Column, int]:
        """Return where each part stands in a table of the wide layout. Every part must have a column."""
        header = table.header
        about_student = columns_about_student(table)
        indexes: dict[Column, int] = {}
        for index, heading in enumerate(header.cells):
            if index in about_student:
                continue
            if "." in tidy(heading).rstrip("."):
                column = self._find_part(table, header, heading)
                if column in indexes:
                    raise table.error(header, f"two columns are headed '{brief(heading)}'")
                indexes[column] = index
            elif any(row[index].strip() for row in table.rows):
                table.warn(f"column {index + 1} ('{brief(heading)}') is no part, and was not read")
        if not indexes:
            cause = f"no column is headed by a part, such as {self._columns[0]}, for answers"
            raise table.error(header, f"{cause}, or by a question's id or number, for marks")
        if missing := [column for column in self._columns if column not in indexes]:
            cause = f"there is no column for {brief(', '.join(missing), 200)}; add it, empty if nobody answered"
            raise table.error(header, cause)
        return indexes

    def _answers_by_row(self, table: Table, student_rows: StudentRows) -> Iterator[tuple[str, Row, dict[Column, str]]]:
        """Yield each row of either layout, with its student and the answers in it."""
        question_at, part_at, answer_at = map(table.column, ("question", "part", "answer"))
        if question_at is not None and part_at is not None and answer_at is not None:
            # In the long layout, no column belongs to one question.
            for seat, row in student_rows.match_rows(table, {question_at: "", part_at: "", answer_at: ""}):
                if row[answer_at].strip():
                    column = self._find_part(table, row, f"{tidy(row[question_at])}.{tidy(row[part_at])}")
                    yield seat.student, row, {column: row[answer_at]}
            return
        indexes = self._part_indexes(table)
        questions = {index: column.partition(".")[0] for column, index in indexes.items()}
        for seat, row in student_rows.match_rows(table, questions):
            open_brackets = [count_unclosed(cell) for cell in row.cells]
            bracket_closes_in_another_cell = any(open_brackets) and sum(open_brackets) == 0
            if bracket_closes_in_another_cell:
                table.warn(
                    f"in row {row.number}, a comma may have split an answer over several cells; put quotes around it"
                )
            yield seat.student, row, {column: row[index] for column, index in indexes.items() if row[index].strip()}

    def read(self, table: Table, student_rows: StudentRows) -> None:
        """Gather the answers in one table. A row that holds only words such as "absent" is taken as a remark."""
        for student, row, answers in self._answers_by_row(table, student_rows):
            if all(map(is_remark_and_no_answer, answers.values())):
                for text in answers.values():
                    student_rows.note_remark(student, text)
                continue
            if student_rows.standings.get(student) == "absent":
                raise table.error(row, "the student is marked absent, and has answers too")
            for column, text in answers.items():
                if is_remark_and_no_answer(text):
                    # Beside real answers it may be an answer too, so it is listed but sets no status.
                    student_rows.remarks.setdefault(student, []).append(text.strip())
                self._answers[student, column][table.place(row)] = text
                self._answered[student_rows.source][student].append(column)

    def scripts(self, source: str) -> dict[str, Script]:
        """Return one file's answers, by student. Where a student's rows differ, all are kept for a person to choose."""
        scripts = {}
        repeated_students = []
        for student, columns in self._answered[source].items():
            script = scripts[student] = Script()
            for column in columns:
                by_place = self._answers[student, column]
                texts = list(by_place.values())
                if len(texts) > 1:
                    repeated_students.append(student)
                    # Answers that differ only in their spacing are one answer.
                    texts = list({even_out(text): text for text in texts}.values())
                if len(texts) > 1:
                    script.doubts[column] = _ROWS_DIFFER.format(rows=brief("; ".join(by_place), 200))
                script.answers[column] = _BETWEEN_RIVAL_ANSWERS.join(texts)
        warn_of(repeated_students, "repeated students, whose answers go to review where they differ")
        return scripts
