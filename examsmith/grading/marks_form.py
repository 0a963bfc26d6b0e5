"""The marks-entry workbook (登分表), for an exam that is marked on paper."""

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from examsmith.exams.exam import Exam
from examsmith.grading import stamps
from examsmith.tables.writing import add_sheet, workbook_bytes
from generator.text import Text
from graders.verdict import shown

_LABELS = (Text("student", "学号"), Text("name", "姓名"), Text("class", "班级"), Text("paper", "试卷"))
_TOTAL, _REMARK = Text("total", "总分"), Text("remark", "备注")
# How the second line of the form begins, in any release.
OUR_INSTRUCTIONS = ("Enter each question's mark,", "请逐题登分，")
_HOW = Text(
    "Enter each question's mark, and 0 for no answer. "
    "Under remark, write absent, deferred, exempt or disqualified where that applies.",
    "请逐题登分，未作答的题填 0。缺考、缓考、免考或作弊的学生，请在备注栏注明。",
)
_HEADING = Text("{number}. {question}\n({marks} marks)", "{number}. {question}\n（{marks} 分）")
_OUT_OF_RANGE = Text("Enter a number from 0 to {marks}.", "请输入 0 到 {marks} 之间的分数。")


def marks_form(exam: Exam) -> bytes:
    language, worth = exam.language, [paper.worth() for paper in exam.papers]
    most = {question: shown(max(paper[question] for paper in worth), 2) for question in exam.questions()}
    first, last, bottom = len(_LABELS), len(_LABELS) + len(most) - 1, len(exam.students) + 2
    headings = [
        _HEADING.format(number=number, question=question, marks=marks)
        for number, (question, marks) in enumerate(most.items(), start=1)
    ]

    stamp = stamps.stamps(exam)

    def fill(workbook: Workbook) -> None:
        sheet = add_sheet(workbook, Text("marks", "登分表")[language])
        text, cell = workbook.add_format({"num_format": "@", "border": 1}), workbook.add_format({"border": 1})
        heading = workbook.add_format({"bold": True, "border": 1, "text_wrap": True, "align": "center"})
        red = workbook.add_format({"bg_color": "#FFC7CE"})
        sheet.write(0, 0, exam.title, workbook.add_format({"bold": True, "font_size": 14}))
        sheet.write(1, 0, _HOW[language])
        sheet.write_row(2, 0, [words[language] for words in (*_LABELS, *headings, _TOTAL, _REMARK)], heading)
        sheet.write(2, last + 3, stamps.HEADING)
        sheet.set_column(last + 3, last + 3, None, None, {"hidden": True})
        for row, seat in enumerate(exam.students, start=3):
            sheet.write_row(row, 0, [seat.student, seat.name, seat.group, seat.paper], text)
            sheet.write_row(row, first, [""] * (len(most) + 2), cell)
            sheet.write(row, last + 3, stamp[seat.paper])
            marks = xl_range(row, first, row, last)
            sheet.write_formula(row, last + 1, f'=IF(COUNT({marks}),SUM({marks}),"")', cell, "")
        for column, marks in enumerate(most.values(), start=first):
            cells, limits = (3, column, bottom, column), {"minimum": 0, "maximum": marks}
            refusal = {"error_message": _OUT_OF_RANGE.format(marks=marks)[language]}
            sheet.data_validation(*cells, {"validate": "decimal", "criteria": "between", **limits, **refusal})
            # Pasting gets past a validation, but not past a colour.
            sheet.conditional_format(*cells, {"type": "cell", "criteria": "not between", **limits, "format": red})
        sheet.set_column(0, 2, 15)
        sheet.set_column(first, last, min(24, max(map(len, most)) + 6))
        sheet.set_row(2, 32)
        sheet.freeze_panes(3, 2)
        sheet.autofilter(2, 0, bottom, last + 3)
        sheet.repeat_rows(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    return workbook_bytes(fill)
