"""Writes review.xlsx, in which a marker decides the answers that the program cannot, and reads it back.

Each row is one case of the `review_queue`. Its hidden last cell is a *ticket*, which says what the row was written for.
By it the reader tells which rows the marker has edited, and whether a student's answer has changed in the meantime.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rich.cells import cell_len
from xlsxwriter import Workbook

from examsmith.documents.text_writer import TextWriter
from examsmith.exams.exam import ProblemCache
from examsmith.exams.style import Style
from examsmith.grading.change_log import GivenMark
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry, Ruling
from examsmith.grading.log_wording import word_reason, word_value
from examsmith.grading.marks_sheet import mark_step
from examsmith.grading.remarks import hints_at_standing
from examsmith.grading.results import Column, is_group, questions_in
from examsmith.grading.review_queue import Case, checked_ruling, digest, first_question, problem_and_answer_digest
from examsmith.grading.sections import long_name, sections_of, short_name
from examsmith.tables.reading import Row, Table, tidy
from examsmith.tables.writing import add_sheet, workbook_bytes
from generator import wording
from generator.errors import InputError, brief, raise_all
from generator.text import Text
from graders.verdict import round_marks

NAME = "review.xlsx"

_TICKET_HEADING = "examsmith review"
# Each column's heading and width. A width of 0 hides it.
_COLUMNS = {
    "part": (Text("part", "题目"), 22),
    "answer": (Text("answer", "学生作答"), 36),
    "max_marks": (Text("out of", "满分"), 7),
    "mark": (Text("mark", "得分"), 8),
    "reading": (Text("or read it as", "或改录为"), 18),
    "comment": (Text("comment", "评语"), 18),
    "why": (Text("why it is here", "送审原因"), 34),
    "key": (Text("key and rubric", "参考答案与评分要点"), 40),
    "statement": (Text("statement", "题干"), 76),
    "count": (Text("how many", "人数"), 7),
    "students": (Text("students", "学号"), 16),
    "ticket": (Text(_TICKET_HEADING, _TICKET_HEADING), 0),
}
_COLUMNS_READ_BACK = ("mark", "reading", "comment", "students", "ticket")

_CELL_FORMAT = {"text_wrap": True, "valign": "top", "border": 1, "border_color": "#BFBFBF"}
_YELLOW = {"bg_color": "#FFF9DB"}
_AS_TEXT = {"num_format": "@"}
_COLUMN_FORMATS: dict[str, dict[str, Any]] = {
    "mark": _YELLOW,
    "reading": _YELLOW | _AS_TEXT,
    "comment": _YELLOW | _AS_TEXT,
    "statement": {"font_name": "Consolas", "font_size": 9},
    "students": _AS_TEXT,
}
_INSTRUCTIONS_ROW, _HEADER_ROW, _FIRST_CASE_ROW = range(3)
# In points.
_LINE_HEIGHT, _ROW_PADDING, _MAX_ROW_HEIGHT = 13, 16, 400

_TO_REVIEW = Text("to review", "待评阅")
_SETTLED = Text("settled", "已评阅")
_INSTRUCTIONS = Text(
    "Fill in a yellow cell: a mark, or the answer retyped for the program to mark. It holds for the whole row. "
    "Save, and run examsmith grade again or upload it.",
    "请填写黄色单元格：直接给分，或改录答案后交由程序评分，对该行所列的全部学生生效。"
    "保存后再次运行 examsmith grade，或在网页上传。",
)
_REPLACES_NEWER = Text(
    "row {row} replaces a mark that {student} has been given meanwhile ({mark}, from {why})",
    "第 {row} 行覆盖了 {student} 在此期间得到的分数（{mark}，来自 {why}）",
)
_EARLIER_ANSWERS = Text("Her earlier answers:", "该生前面的作答：")

# "12|fnn.z1|3/2|5d41402abc4b|7d793037a076": the length of the change log when the row was written, the part, its
# marks, the digest of the problem and the answer, and the digest of the yellow cells as they were written.
_TICKET = re.compile(r"(\d{1,9})\|([\w.+-]+)\|(\d{1,30}(?:/[1-9]\d{0,30})?)\|(\w+)\|(\w+)")


def _yellow_cells_digest(mark: object, reading: str, comment: str) -> str:
    """Digest the cells that a marker fills in, without regard to their spacing."""
    return digest(*(" ".join(str(cell).split()) for cell in (mark, reading, comment)))


def _question_cells(case: Case, style: Style) -> dict[str, str]:
    """Return the cells that say what was asked. A group of questions is only named: its marker has the paper."""
    language, problem = style.language, case.problem
    questions = [slot.id for slot in style.blueprint.slots()]
    if is_group(case.column):
        name = long_name(case.column, questions, sections_of(style.blueprint))
        return {"part": name[language], "key": "", "statement": ""}
    writer = TextWriter(language)
    question, _, part = case.column.partition(".")
    if part:
        prompt = writer.phrase(wording.asks(problem, language, style.own.overlay)[part])
        key = problem.answers[part].key(language)
    else:
        prompt = ""
        key = "\n".join(f"{name}: {answer.key(language)}" for name, answer in problem.answers.items())

    statement = writer.passage(wording.statement(problem, language, style.own.overlay))
    heading = f"{questions.index(question) + 1}. {case.column}\n{prompt}".strip()
    return {"part": heading, "key": key, "statement": re.sub(r"\n+", "\n", statement)}


def _case_cells(case: Case, style: Style, log_length: int) -> dict[str, Any]:
    """Return the cells of a case's row, by the names in `_COLUMNS`."""
    language, problem, marked = style.language, case.problem, case.marked
    why = [case.cause[language]]
    if case.earlier:
        why.append(_EARLIER_ANSWERS[language])
        why += [f"{name}: {text}" for name, text in case.earlier.items()]

    ruling = case.ruling or Ruling(share=None, by="")
    mark = "" if ruling.share is None else round_marks(ruling.share * marked.max, 2)
    ticket = (
        log_length,
        case.column,
        marked.max,
        problem_and_answer_digest(problem, marked.answer),
        _yellow_cells_digest(mark, ruling.reading, ruling.comment),
    )
    return {
        **_question_cells(case, style),
        "answer": marked.answer,
        "max_marks": round_marks(marked.max, 2),
        "mark": mark,
        "reading": ruling.reading,
        "comment": ruling.comment,
        "why": "\n".join(why).strip(),
        "count": len(case.students),
        "students": "\n".join(case.students),
        "ticket": "|".join(map(str, ticket)),
    }


def _row_height(cells: dict[str, Any]) -> int:
    """Estimate the height that a row's text needs, since not every spreadsheet fits a row to it."""
    most_lines = 0
    for name, (_, width) in _COLUMNS.items():
        if name not in ("students", "ticket"):
            wrapped_lines = sum(1 + cell_len(line) // width for line in str(cells[name]).splitlines())
            most_lines = max(most_lines, wrapped_lines)
    return min(_MAX_ROW_HEIGHT, _ROW_PADDING + _LINE_HEIGHT * most_lines)


def review_book(cases: Sequence[Case], style: Style, log_length: int) -> bytes:
    """Return the workbook, with a sheet of open cases and one of settled cases.

    `log_length` is the present length of the change log. It tells this workbook's rows from those of an earlier one.
    """
    language = style.language
    mark_column = list(_COLUMNS).index("mark")
    open_cases = [case for case in cases if case.is_open]
    settled_cases = [case for case in cases if not case.is_open]

    def fill(workbook: Workbook) -> None:
        formats = {name: workbook.add_format(_CELL_FORMAT | _COLUMN_FORMATS.get(name, {})) for name in _COLUMNS}
        heading_format = workbook.add_format(_CELL_FORMAT | {"bold": True})
        for title, its_cases in ((_TO_REVIEW, open_cases), (_SETTLED, settled_cases)):
            sheet = add_sheet(workbook, title[language])
            sheet.write(_INSTRUCTIONS_ROW, 0, _INSTRUCTIONS[language])
            for column, (heading, width) in enumerate(_COLUMNS.values()):
                sheet.write(_HEADER_ROW, column, heading[language], heading_format)
                sheet.set_column(column, column, width or None, options={"hidden": width == 0})
            for row, case in enumerate(its_cases, start=_FIRST_CASE_ROW):
                cells = _case_cells(case, style, log_length)
                sheet.set_row(row, _row_height(cells))
                for column, name in enumerate(_COLUMNS):
                    sheet.write(row, column, cells[name], formats[name])
            last_row = _HEADER_ROW + len(its_cases)
            # Column C holds the marks that the row is out of.
            limits = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": "=$C3"}
            sheet.data_validation(_FIRST_CASE_ROW, mark_column, last_row + 1, mark_column, limits)
            sheet.autofilter(_HEADER_ROW, 0, last_row, len(_COLUMNS) - 1)
            sheet.freeze_panes(_FIRST_CASE_ROW, 2)

    return workbook_bytes(fill)


def is_review_header(row: Row) -> bool:
    return _TICKET_HEADING in map(tidy, row.cells)


def _find_columns(table: Table) -> list[int]:
    """Return where each of `_COLUMNS_READ_BACK` stands, since a marker may have moved columns."""
    headings = [tidy(cell) for cell in table.header.cells]
    columns = []
    for name in _COLUMNS_READ_BACK:
        heading, _ = _COLUMNS[name]
        found = [index for index, text in enumerate(headings) if text in (heading.en, heading.zh)]
        if len(found) != 1:
            raise table.error(
                table.header,
                Text(
                    f"there should be one column headed '{heading.en}' or '{heading.zh}'",
                    f"应当恰有一列的表头是“{heading.zh}”或“{heading.en}”",
                ),
            )
        columns.append(found[0])
    return columns


class _ReviewReader:
    """Reads the rows of one sheet into an entry."""

    def __init__(self, table: Table, editor: RecordEditor, entry: Entry) -> None:
        self.table = table
        self.editor = editor
        self.entry = entry
        self.columns = _find_columns(table)
        self.columns_without_heading = [index for index, cell in enumerate(table.header.cells) if not cell.strip()]
        self.problem_at = ProblemCache(editor.exam)
        self.exam_students = {seat.student for seat in editor.exam.students}
        self.exam_columns = set(editor.exam.columns())
        self.last_log_line = {(change.student, change.what): line for line, change in enumerate(editor.record.log)}
        self.rows_read_before: list[Row] = []

    def read_row(self, row: Row) -> None:
        """Give the row's ruling to each of its students, if the marker has edited it since it was last read."""
        editor = self.editor
        mark, reading, comment, student_list, ticket = (row[index].strip() for index in self.columns)
        ticket_fields = _TICKET.fullmatch(ticket)
        if not ticket_fields:
            if mark or reading:
                raise InputError(
                    Text(
                        "its hidden last cell is lost, so the mark is nobody's; copy whole rows only",
                        "这一行末尾的隐藏单元格已丢失，无法确定分数属于谁；复制时请复制整行",
                    )
                )
            return
        log_length, column, max_marks, judged_digest, cells_as_written = ticket_fields.groups()
        students = [tidy(line) for line in student_list.splitlines() if line.strip()]
        cells_now = _yellow_cells_digest(mark, reading, comment)
        is_edited = cells_now != cells_as_written

        notes = [row[index] for index in self.columns_without_heading]
        if is_edited:
            notes.append(comment)
        if any(map(hints_at_standing, notes)):
            self.table.warn(
                Text(
                    f"row {row.number} has a remark that sets no status here; a regrade can set one",
                    f"第 {row.number} 行的备注不会改变考试状态，可以通过重评来设置",
                )
            )

        # Neither an untouched row in a colleague's copy, nor an edit that is read again, may undo what has come since.
        if not is_edited:
            return
        row_id = digest(self.entry.source, ticket, students)
        if editor.record.seen.get(row_id) == cells_now:
            self.rows_read_before.append(row)
            return
        self.entry.seen[row_id] = cells_now

        is_known = self.exam_students.issuperset(students) and self.exam_columns.issuperset(questions_in(column))
        if not students or not is_known:
            raise InputError(
                Text(
                    f"this exam has no students '{brief(student_list)}' with a part {brief(column)}",
                    f"本场考试中找不到学生“{brief(student_list)}”的 {brief(column)}",
                )
            )
        step = mark_step(editor.paper_sat(students[0]), column, editor.record.rules)
        ruling = checked_ruling(column, Fraction(max_marks), step, mark, reading, comment, editor.who)
        for student in students:
            problem = self.problem_at(editor.paper_of(student), first_question(column))
            if problem_and_answer_digest(problem, editor.record.answer(student, column)) != judged_digest:
                self.table.warn(
                    Text(
                        f"row {row.number} does not apply to {student}, whose answer or paper has changed",
                        f"{student} 的作答或试卷已有变动，第 {row.number} 行对该生不生效",
                    )
                )
                continue
            self._warn_of_newer_mark(row, student, column, ruling, int(log_length))
            self.entry.rulings.setdefault(student, {})[column] = editor.tie_to_answer(student, column, ruling)

    def _warn_of_newer_mark(
        self, row: Row, student: str, column: Column, ruling: Ruling | None, log_length: int
    ) -> None:
        """Warn if the ruling replaces another mark that was given after the workbook was written."""
        line = self.last_log_line.get((student, short_name(column, self.editor.exam.questions())))
        if line is None or line < log_length:
            return
        newer = self.editor.record.log[line]
        this_mark = GivenMark.of(ruling).describe(self.editor.max_marks(student, column)) if ruling else ""
        if newer.after not in ("", this_mark):
            mark, why = word_value(column, brief(newer.after)), word_reason(brief(newer.why))
            self.table.warn(_REPLACES_NEWER.format(row=row.number, student=student, mark=mark, why=why))


def read_review(table: Table, editor: RecordEditor, entry: Entry) -> None:
    """Put into the entry what has been filled in since the workbook was last read."""
    reader = _ReviewReader(table, editor, entry)
    faults = []
    for row in table.rows:
        try:
            reader.read_row(row)
        except InputError as error:
            faults.append(table.error(row, error.cause))
    raise_all(faults)
    table.warn_of_rows(
        reader.rows_read_before, Text("were read before, and are not applied again", "此前已经读取过，不再重复生效")
    )
