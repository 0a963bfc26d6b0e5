"""Writes marks.xlsx (登分表), the empty form in which markers enter the marks that they gave on paper.

It has a title, a line of instructions, a header, and a row for each student. Its columns are those of the paper's score
table: sections or questions. `marks_sheet` reads it back.
"""

from fractions import Fraction

from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from examsmith.exams.blueprint import Blueprint
from examsmith.exams.exam import Exam
from examsmith.exams.item_runs import runs_of
from examsmith.grading import stamps
from examsmith.grading.results import Column, group_of, is_group, questions_in
from examsmith.grading.sections import sections_of, short_name
from examsmith.tables.writing import add_sheet, workbook_bytes
from generator.text import Text
from graders.verdict import round_marks

NAME, BY_QUESTION = "marks.xlsx", "marks-by-question.xlsx"

OUR_INSTRUCTIONS = ("Enter each question's mark,", "请逐题登分，", "Enter each section's mark,", "请按大题登分，")
"""How the form's instructions begin, in every release. A reader knows our form by them."""

_BY_QUESTION = Text("Enter each question's mark, and 0 for no answer. ", "请逐题登分，未作答的题填 0。")
_BY_SECTION = Text("Enter each section's mark, and 0 for no answer. ", "请按大题登分，未作答的大题填 0。")
_ON_REMARKS = Text(
    "Under remark, write absent, deferred, exempt or disqualified where that applies.",
    "缺考、缓考、免考或作弊的学生，请在备注栏注明。",
)
_STUDENT_HEADINGS = (Text("student", "学号"), Text("name", "姓名"), Text("class", "班级"), Text("paper", "试卷"))
_HEADING = Text("{name}\n({marks} marks)", "{name}\n（{marks} 分）")
_TOTAL = Text("total", "总分")
_REMARK = Text("remark", "备注")
_OUT_OF_RANGE = Text("Enter a number from 0 to {marks}.", "请输入 0 到 {marks} 之间的分数。")

_TITLE_ROW, _INSTRUCTIONS_ROW, _HEADER_ROW, _FIRST_STUDENT_ROW = range(4)


def _question_names(exam: Exam) -> dict[Column, str]:
    return {question: f"{number}. {question}" for number, question in enumerate(exam.questions(), start=1)}


def _score_box_names(exam: Exam, blueprint: Blueprint) -> dict[Column, str]:
    """Name what the paper has a score box for: each section, each run of short questions, or each question."""
    sections, by_question = sections_of(blueprint), _question_names(exam)
    has_score_table = blueprint.layout == "university"
    has_section_boxes = blueprint.answer_sheet and all(section.title.en for section in sections)
    if sections and (has_score_table or has_section_boxes):
        return {section.column: " ".join(section.heading[exam.language].split()) for section in sections}
    if not has_score_table:
        return by_question
    runs = [group_of(slot.id for slot in run) for run in runs_of(blueprint.slots(), exam.papers[0].posed())]
    return {run: by_question.get(run) or short_name(run, exam.questions()) for run in runs}


def marks_forms(exam: Exam, blueprint: Blueprint | None) -> dict[str, bytes]:
    """Return the empty forms by file name. If the score table groups questions, a second form has them all."""
    names = _score_box_names(exam, blueprint) if blueprint else _question_names(exam)
    forms = {NAME: _form(exam, names)}
    if any(map(is_group, names)):
        forms[BY_QUESTION] = _form(exam, _question_names(exam))
    return forms


def _form(exam: Exam, names: dict[Column, str]) -> bytes:
    """Return an .xlsx file with a column for each of these questions or groups, under its name."""
    language = exam.language
    paper_stamps = stamps.paper_stamps(exam)
    marks_by_paper = [paper.worth() for paper in exam.papers]

    max_marks = {}
    for column in names:
        worths = (sum((marks[question] for question in questions_in(column)), Fraction(0)) for marks in marks_by_paper)
        max_marks[column] = round_marks(max(worths), 2)
    question_headings = [_HEADING.format(name=names[column], marks=marks) for column, marks in max_marks.items()]
    instructions = (_BY_SECTION if any(map(is_group, names)) else _BY_QUESTION) + _ON_REMARKS
    headings = [heading[language] for heading in (*_STUDENT_HEADINGS, *question_headings, _TOTAL, _REMARK)]

    first_mark_column = len(_STUDENT_HEADINGS)
    total_column = first_mark_column + len(max_marks)
    last_mark_column = total_column - 1
    stamp_column = len(headings)
    last_row = _HEADER_ROW + len(exam.students)

    def fill(workbook: Workbook) -> None:
        sheet = add_sheet(workbook, Text("marks", "登分表")[language])
        text_format = workbook.add_format({"num_format": "@", "border": 1})
        mark_format = workbook.add_format({"border": 1})
        heading_format = workbook.add_format({"bold": True, "border": 1, "text_wrap": True, "align": "center"})
        red = workbook.add_format({"bg_color": "#FFC7CE"})

        sheet.write(_TITLE_ROW, 0, exam.title, workbook.add_format({"bold": True, "font_size": 14}))
        sheet.write(_INSTRUCTIONS_ROW, 0, instructions[language])
        sheet.write_row(_HEADER_ROW, 0, headings, heading_format)
        sheet.write(_HEADER_ROW, stamp_column, stamps.HEADING)
        sheet.set_column(stamp_column, stamp_column, options={"hidden": True})

        for row, seat in enumerate(exam.students, start=_FIRST_STUDENT_ROW):
            sheet.write_row(row, 0, [seat.student, seat.name, seat.group, seat.paper], text_format)
            sheet.write_row(row, first_mark_column, [""] * (stamp_column - first_mark_column), mark_format)
            sheet.write(row, stamp_column, paper_stamps[seat.paper])
            mark_cells = xl_range(row, first_mark_column, row, last_mark_column)
            sheet.write_formula(row, total_column, f'=IF(COUNT({mark_cells}),SUM({mark_cells}),"")', mark_format, "")

        for column, marks in enumerate(max_marks.values(), start=first_mark_column):
            cells = (_FIRST_STUDENT_ROW, column, last_row, column)
            limits = {"minimum": 0, "maximum": marks}
            refusal = {"error_message": _OUT_OF_RANGE.format(marks=marks)[language]}
            sheet.data_validation(*cells, {"validate": "decimal", "criteria": "between", **limits, **refusal})
            # Pasting gets past a validation, but not past a colour.
            sheet.conditional_format(*cells, {"type": "cell", "criteria": "not between", **limits, "format": red})

        longest_name = max(map(cell_len, names.values()))
        sheet.set_column(0, 2, width=15)
        sheet.set_column(first_mark_column, last_mark_column, width=min(34, max(11, longest_name + 4)))
        sheet.set_row(_HEADER_ROW, height=32)
        sheet.freeze_panes(_FIRST_STUDENT_ROW, 2)
        sheet.autofilter(_HEADER_ROW, 0, last_row, stamp_column)
        sheet.repeat_rows(_HEADER_ROW)
        sheet.set_landscape()
        sheet.fit_to_pages(width=1, height=0)

    return workbook_bytes(fill)
