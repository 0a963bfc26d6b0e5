"""Reads the students' typed answers from a response file, and makes the empty form for one.

The file has one of two layouts. The wide one has a row for each student, and a column for each part, headed like
"fnn.z1". The long one has a row for each answer, with the columns "question", "part" and "answer".
"""

from collections import defaultdict
from collections.abc import Iterator

from examsmith.exams.exam import Exam
from examsmith.grading import stamps
from examsmith.grading.entries import Script
from examsmith.grading.remarks import is_remark_and_no_answer
from examsmith.grading.results import Column
from examsmith.grading.student_rows import StudentRows, columns_about_student
from examsmith.running.notices import warn_of
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import brief, unknown
from generator.keyboard import even_out
from generator.text import Language, Text, joined
from graders.reading.brackets import count_unclosed

_ROWS_DIFFER = Text(
    "The student has several rows, and they differ here ({rows}).", "该生有多行作答，此处不一致（{rows}）。"
)
_BETWEEN_RIVAL_ANSWERS = "\n‖\n"
_HEADINGS = (Text("student", "学号"), Text("name", "姓名"), Text("paper", "试卷"), Text("remark", "备注"))
_NO_COLUMNS = Text(
    "no column is headed by a part, such as {part}, for answers, "
    "or by a question's id or number, a section or a range of questions, for marks",
    "没有可以读取的列：录入作答时，表头应为小问名（如“{part}”）；登分时，表头应为题号、大题或题号范围",
)
_MISSING_COLUMNS = Text(
    "there is no column for {parts}; add it, empty if nobody answered",
    "缺少 {parts} 的列；请补上，无人作答的列留空即可",
)


def empty_form(exam: Exam, language: Language = "en") -> list[list[str]]:
    """Return the rows of a response file in the wide layout, with no answers in it. `language` is the header's."""
    columns = [f"{question}.{part}" for question, part in exam.parts()]
    paper_stamps = stamps.paper_stamps(exam)
    no_answers = [""] * len(columns)
    student, name, paper, remark = (heading[language] for heading in _HEADINGS)
    rows = [[student, name, paper, *columns, remark, stamps.HEADING]]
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
        self._answers: defaultdict[tuple[str, Column], dict[Text, str]] = defaultdict(dict)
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
                    raise table.error(
                        header,
                        Text(f"two columns are headed '{brief(heading)}'", f"有两列的表头都是“{brief(heading)}”"),
                    )
                indexes[column] = index
            elif any(row[index].strip() for row in table.rows):
                table.warn(
                    Text(
                        f"column {index + 1} ('{brief(heading)}') is no part, and was not read",
                        f"第 {index + 1} 列（“{brief(heading)}”）不是小问，未读取",
                    )
                )
        if not indexes:
            raise table.error(header, _NO_COLUMNS.format(part=self._columns[0]))
        if missing := [column for column in self._columns if column not in indexes]:
            raise table.error(header, _MISSING_COLUMNS.format(parts=brief(", ".join(missing), 200)))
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
                    Text(
                        f"in row {row.number}, a comma may have split an answer over several cells; "
                        "put quotes around it",
                        f"第 {row.number} 行可能有一处作答被逗号拆到了几个单元格里，请给它加上引号",
                    )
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
                raise table.error(
                    row, Text("the student is marked absent, and has answers too", "该生记为缺考，却又有作答")
                )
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
                    rows = joined(by_place, Text("; ", "；"))
                    script.doubts[column] = _ROWS_DIFFER.format(rows=Text(brief(rows.en, 200), brief(rows.zh, 200)))
                script.answers[column] = _BETWEEN_RIVAL_ANSWERS.join(texts)
        warn_of(
            repeated_students,
            Text(
                "repeated students, whose answers go to review where they differ",
                "以下学生出现了不止一次，不一致的作答已转人工评阅",
            ),
        )
        return scripts
