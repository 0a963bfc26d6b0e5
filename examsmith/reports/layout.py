"""Puts a report's sections in the order of a university's 试卷分析报告, with the main findings first."""

from examsmith.reports.blocks import Document, Paragraph, Section, heading_line
from examsmith.reports.report import Report
from examsmith.reports.sections import objectives, overview, questions, students, versions
from examsmith.reports.words import class_name
from generator.text import Text

_PROVISIONAL = Text(
    "Provisional: marks are still in review for {n} of the {sat} who sat. They are left out of every figure that "
    "needs a total, and not counted as zero. Finish the review and make the report again before filing it.",
    "暂定报告：实考 {sat} 人中有 {n} 人尚有待评阅的题目。凡用到总分的统计均未计入这些学生，也未按零分计。"
    "请评阅完毕后重新生成报告，再行归档。",
)


def lay_out(report: Report) -> Document:
    """Word the report's figures as paragraphs and tables."""
    findings = [
        *overview.findings(report),
        *questions.findings(report),
        *versions.findings(report),
        *objectives.findings(report),
    ]
    sections = [
        Section(Text("Findings", "主要结论"), [Paragraph(finding, "point") for finding in findings]),
        overview.section(report),
        questions.section(report),
        questions.mistakes_section(report),
        versions.section(report),
        objectives.section(report),
        students.section(report),
    ]
    title = Text("{title}: analysis of results", "{title}\u3000试卷分析报告").format(title=report.title)
    subtitle = [report.school, report.term, report.course]
    if report.overall.group is not None:
        subtitle.append(class_name(report.overall.group))
    summary = report.overall.summary
    warning = _PROVISIONAL.format(n=summary.provisional, sat=summary.sat) if summary.provisional else None
    return Document(title, heading_line(*subtitle), report.language, sections, warning)
