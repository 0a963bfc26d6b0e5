"""The report's last section, which only the workbook has: each student's marks and attainment."""

from examsmith.grading.results import STATUS_NAMES
from examsmith.reports.blocks import Cell, Section, Table, decimal, marks
from examsmith.reports.report import Report
from examsmith.reports.words import CLASS, column_heading, objective_label
from generator.text import Text


def section(report: Report) -> Section:
    header: list[Cell] = [Text("Student ID", "学号"), Text("Name", "姓名"), CLASS, Text("Paper", "试卷")]
    header += [Text("Status", "状态"), Text("Total", "总分")]
    header += [objective_label(attainment.objective) for attainment in report.overall.objectives]
    header += map(column_heading, report.overall.questions)
    rows = []
    for student in report.students:
        row: list[Cell] = [student.student, student.name, student.group, student.paper]
        row += [STATUS_NAMES[student.status], marks(student.total)]
        row += [decimal(share, 3) for share in student.objectives.values()]
        row += [marks(score) for score in student.scores.values()]
        rows.append(row)
    title = Text("Each student's marks and attainment", "学生成绩与个人达成度")
    return Section(Text("Students", "学生明细"), [Table(title, header, rows, only="workbook")])
