"""A report's sections, in the order of a university's 试卷分析报告."""

from examsmith.grading.results import STATUS_NAMES
from examsmith.reports.blocks import Cell, Document, Paragraph, Section, Table, decimal, joined, marks
from examsmith.reports.report import Report
from examsmith.reports.sections import objectives, overview, questions, versions
from examsmith.reports.words import CLASS, class_name, objective_label
from generator.text import Text

_PROVISIONAL = Text(
    "Provisional: marks are still in review for {n} of the {sat} who sat. They are left out of every figure that "
    "needs a total, and not counted as zero. Finish the review and make the report again before filing it.",
    "暂定报告：实考 {sat} 人中有 {n} 人尚有待评阅的题目。凡用到总分的统计均未计入这些学生，也未按零分计。"
    "请评阅完毕后重新生成报告，再行归档。",
)


def _students(report: Report) -> Section:
    header: list[Cell] = [Text("Student ID", "学号"), Text("Name", "姓名"), CLASS, Text("Paper", "试卷")]
    header += [Text("Status", "状态"), Text("Total", "总分")]
    header += [objective_label(one.objective) for one in report.overall.objectives]
    header += [Text("Q{n}", "第 {n} 题").format(n=one.number) for one in report.overall.questions]
    rows: list[list[Cell]] = [
        [
            *(one.student, one.name, one.group, one.paper, STATUS_NAMES[one.status], marks(one.total)),
            *(decimal(share, 3) for share in one.objectives.values()),
            *map(marks, one.scores.values()),
        ]
        for one in report.students
    ]
    title = Text("Each student's marks and attainment", "学生成绩与个人达成度")
    return Section(Text("Students", "学生明细"), [Table(title, header, rows, only="workbook")])


def lay_out(report: Report) -> Document:
    summary, group = report.overall.summary, report.overall.group
    points = [*overview.points(report), *questions.points(report), *versions.points(report), *objectives.points(report)]
    sections = [
        Section(Text("Findings", "主要结论"), [Paragraph(point, "point") for point in points]),
        overview.section(report),
        questions.section(report),
        questions.mistakes(report),
        versions.section(report),
        objectives.section(report),
        _students(report),
    ]
    return Document(
        Text("{title}: analysis of results", "{title}\u3000试卷分析报告").format(title=report.title),
        joined(report.school, report.term, report.course, *([] if group is None else [class_name(group)])),
        report.language,
        sections,
        _PROVISIONAL.format(n=summary.provisional, sat=summary.sat) if summary.provisional else None,
    )
