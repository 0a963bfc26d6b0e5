"""review.xlsx: all that awaits a person, for her to fill in."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rich.cells import cell_len
from xlsxwriter import Workbook

from examsmith.documents.text_writer import TextWriter
from examsmith.exams.exam import ProblemCache
from examsmith.exams.style import Style
from examsmith.grading.change_log import Said
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry, Ruling
from examsmith.grading.remarks import hints_at_standing
from examsmith.grading.review_queue import Case, checked_ruling, digest, problem_and_answer_digest
from examsmith.tables.reading import Row, Table, tidy
from examsmith.tables.writing import add_sheet, workbook_bytes
from generator import wording
from generator.errors import InputError, brief, raise_all
from generator.text import Text
from graders.verdict import shown

NAME = "review.xlsx"

_COLUMNS = {
    "part": (Text("part", "题目"), 22),
    "answer": (Text("answer", "学生作答"), 36),
    "most": (Text("out of", "满分"), 7),
    "mark": (Text("mark", "得分"), 8),
    "reading": (Text("or read it as", "或改录为"), 18),
    "comment": (Text("comment", "评语"), 18),
    "why": (Text("why it is here", "送审原因"), 34),
    "key": (Text("key and rubric", "参考答案与评分要点"), 40),
    "statement": (Text("statement", "题干"), 76),
    "count": (Text("how many", "人数"), 7),
    "students": (Text("students", "学号"), 16),
    "ticket": (Text("examsmith review", "examsmith review"), 0),
}
_ENTERED = ("mark", "reading", "comment")
_SHEETS = {True: Text("to review", "待评阅"), False: Text("settled", "已评阅")}
_HOW = Text(
    "Fill in a yellow cell: a mark, or the answer retyped for the program to mark. It holds for the whole row. "
    "Save, and run examsmith grade again or upload it.",
    "请填写黄色单元格：直接给分，或改录答案后交由程序评分，对该行所列的全部学生生效。"
    "保存后再次运行 examsmith grade，或在网页上传。",
)
_EARLIER = Text("Her earlier answers:", "该生前面的作答：")
_TICKET = re.compile(r"(\d{1,9})\|([\w.-]+)\|(\d{1,30}(?:/[1-9]\d{0,30})?)\|(\w+)\|(\w+)")
_TALLEST = 400


def _entered(mark: object, reading: str, comment: str) -> str:
    return digest(*(" ".join(str(cell).split()) for cell in (mark, reading, comment)))


def _cells(case: Case, style: Style, edition: int) -> dict[str, Any]:
    language, write, problem, marked = style.language, TextWriter(style.language), case.problem, case.marked
    question, _, part = case.column.partition(".")
    asks = wording.asks(problem, language, style.own.overlay)
    keys = {name: answer.key(language) for name, answer in problem.answers.items()}
    number = next(slot.number for slot in style.blueprint.slots() if slot.id == question)
    ruling = case.ruling or Ruling(None, "")
    mark = "" if ruling.share is None else shown(ruling.share * marked.max, 2)
    earlier = [_EARLIER[language], *(f"{name}: {text}" for name, text in case.earlier.items())] * bool(case.earlier)
    ticket = (
        edition,
        case.column,
        marked.max,
        problem_and_answer_digest(problem, marked.answer),
        _entered(mark, ruling.reading, ruling.comment),
    )
    return {
        "part": f"{number}. {case.column}\n{write.phrase(asks[part]) if part else ''}".strip(),
        "answer": marked.answer,
        "most": shown(marked.max, 2),
        "mark": mark,
        "reading": ruling.reading,
        "comment": ruling.comment,
        "why": "\n".join([case.cause[language], *earlier]).strip(),
        "key": keys[part] if part else "\n".join(f"{name}: {key}" for name, key in keys.items()),
        "statement": re.sub(r"\n+", "\n", write.passage(wording.statement(problem, language, style.own.overlay))),
        "count": len(case.students),
        "students": "\n".join(case.students),
        "ticket": "|".join(map(str, ticket)),
    }


def _height(cells: dict[str, Any]) -> int:
    """Spreadsheets do not all fit a row to its text by themselves."""
    texts = [(str(cells[name]), width) for name, (_, width) in _COLUMNS.items() if width and name != "students"]
    lines = max(sum(1 + cell_len(line) // width for line in text.splitlines()) for text, width in texts)
    return min(_TALLEST, 16 + 13 * lines)


def review_book(cases: Sequence[Case], style: Style, edition: int) -> bytes:
    """`edition` is the length of the log, and tells this workbook's rows from an earlier one's."""
    language, mark = style.language, list(_COLUMNS).index("mark")

    def fill(workbook: Workbook) -> None:
        plain = {"text_wrap": True, "valign": "top", "border": 1, "border_color": "#BFBFBF"}
        yellow, text = {"bg_color": "#FFF9DB"}, {"num_format": "@"}
        looks: dict[str, dict[str, Any]] = {
            "mark": yellow,
            "reading": yellow | text,
            "comment": yellow | text,
            "students": text,
        }
        looks["statement"] = {"font_name": "Consolas", "font_size": 9}
        formats = {name: workbook.add_format(plain | looks.get(name, {})) for name in _COLUMNS}
        for is_open, title in _SHEETS.items():
            sheet = add_sheet(workbook, title[language])
            sheet.write(0, 0, _HOW[language])
            for column, (heading, width) in enumerate(_COLUMNS.values()):
                sheet.write(1, column, heading[language], workbook.add_format(plain | {"bold": True}))
                sheet.set_column(column, column, width or None, None, {"hidden": not width})
            rows = [_cells(case, style, edition) for case in cases if case.is_open == is_open]
            for row, cells in enumerate(rows, start=2):
                sheet.set_row(row, _height(cells))
                for column, name in enumerate(_COLUMNS):
                    sheet.write(row, column, cells[name], formats[name])
            limits = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": "=$C3"}
            sheet.data_validation(2, mark, len(rows) + 2, mark, limits)
            sheet.autofilter(1, 0, len(rows) + 1, len(_COLUMNS) - 1)
            sheet.freeze_panes(2, 2)

    return workbook_bytes(fill)


def is_review_header(row: Row) -> bool:
    return _COLUMNS["ticket"][0].en in map(tidy, row.cells)


def _columns(table: Table) -> dict[str, int]:
    headings, columns = list(map(tidy, table.header.cells)), {}
    for name in (*_ENTERED, "students", "ticket"):
        heading = _COLUMNS[name][0]
        found = [index for index, text in enumerate(headings) if text in (heading.en, heading.zh)]
        if len(found) != 1:
            raise table.error(table.header, f"there should be one column headed '{heading.en}' or '{heading.zh}'")
        columns[name] = found[0]
    return columns


class _Reader:
    def __init__(self, table: Table, editor: RecordEditor, entry: Entry) -> None:
        self.table, self.editor, self.entry = table, editor, entry
        self.columns, self.solved = _columns(table), ProblemCache(editor.exam)
        self.unheaded = [index for index, heading in enumerate(table.header.cells) if not heading.strip()]
        self.students, self.parts = {seat.student for seat in editor.exam.students}, set(editor.exam.columns())
        self.read_before: list[Row] = []
        self.changed = {(one.student, one.what): (index, one) for index, one in enumerate(editor.record.log)}

    def read(self, row: Row) -> None:
        mark, reading, comment, listed, ticket = (row[index].strip() for index in self.columns.values())
        if not (found := _TICKET.fullmatch(ticket)):
            if mark or reading:
                raise InputError("its hidden last cell is lost, so the mark is nobody's; copy whole rows only")
            return
        edition, column, most, judged, as_written = found.groups()
        students = [tidy(line) for line in listed.splitlines() if line.strip()]
        name, entered = digest(self.entry.source, ticket, students), _entered(mark, reading, comment)
        is_new = entered != as_written
        if (is_new and hints_at_standing(comment)) or any(hints_at_standing(row[index]) for index in self.unheaded):
            self.table.warn(f"row {row.number} has a remark that sets no status here; a regrade can set one")
        # Neither a workbook that is read again nor a colleague's untouched row may undo what has come since.
        if not is_new:
            return
        if entered == self.editor.record.seen.get(name):
            self.read_before.append(row)
            return
        self.entry.seen[name] = entered
        ruling = checked_ruling(column, Fraction(most), mark, reading, comment, self.editor.who)
        if not students or not self.students.issuperset(students) or column not in self.parts:
            raise InputError(f"this exam has no students '{brief(listed)}' with a part {brief(column)}")
        for student in students:
            problem = self.solved(self.editor.paper_of(student), column.partition(".")[0])
            if problem_and_answer_digest(problem, self.editor.record.answer(student, column)) != judged:
                self.table.warn(f"row {row.number} does not apply to {student}, whose answer or paper has changed")
                continue
            index, last = self.changed.get((student, column), (-1, None))
            said = Said.of(ruling).text(self.editor.max_marks(student, column)) if ruling else ""
            if last and index >= int(edition) and last.after not in ("", said):
                other = f"{brief(last.after)}, from {brief(last.why)}"
                self.table.warn(f"row {row.number} replaces a mark that {student} has been given meanwhile ({other})")
            self.entry.rulings.setdefault(student, {})[column] = self.editor.tie_to_answer(student, column, ruling)


def read_review(table: Table, editor: RecordEditor, entry: Entry) -> None:
    """Put into the entry what has been filled in since the workbook was last read."""
    reader, faults = _Reader(table, editor, entry), []
    for row in table.rows:
        try:
            reader.read(row)
        except InputError as error:
            faults.append(table.error(row, error.cause))
    raise_all(faults)
    table.warn_of_rows(reader.read_before, "were read before, and are not applied again")
