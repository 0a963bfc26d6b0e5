"""Attainment of the course objectives (课程目标达成度)."""

from collections.abc import Iterator

from examsmith.reports.blocks import Cell, Number, Paragraph, Plot, Section, Table, decimal, marks, percent
from examsmith.reports.report import Attainment, Report
from examsmith.reports.sections.by_class import by_class
from examsmith.reports.words import (
    MARKS,
    MEAN,
    NUMBERS,
    OBJECTIVE,
    STUDENTS,
    class_name,
    objective_label,
    ranges,
    titled,
)
from generator.real import round_half_up
from generator.text import Text, comma_separated

_TITLE = Text("Course objectives", "课程目标达成度")
_NONE = Text(
    "No course objectives are set. Add “objectives” to the exam's blueprint.yaml and make the report again.",
    "尚未设定课程目标。在考试文件夹的 blueprint.yaml 中填写 objectives 后重新生成报告即可。",
)
_NOTE = Text(
    "Attainment is the mean earned over the marks available, in this exam alone. A question that serves several "
    "objectives is shared among them by weight. “Students at target” reached the target themselves.",
    "达成度 = 平均得分 ÷ 分值，仅依据本次考试。一道题支撑多个目标时，按权重分摊。"
    "达标比例为个人达成度不低于期望值的学生所占比例。",
)
_MET = {True: Text("met", "达成"), False: Text("not met", "未达成"), None: Text("no marks", "无数据")}


def _attainment(one: Attainment) -> Number | None:
    """With more places where three would round a miss up to the target."""
    if one.attainment is None or one.met:
        return decimal(one.attainment, 3)
    return Number(one.attainment, next((n for n in range(3, 8) if round_half_up(one.attainment, n) < one.target), 8))


def points(report: Report) -> Iterator[Text]:
    objectives = report.overall.objectives
    if met := [objective_label(one.objective) for one in objectives if one.met]:
        yield Text("Course objectives met: {names}.", "已达成的课程目标：{names}。").format(names=comma_separated(met))
    for index, one in enumerate(objectives):
        label = objective_label(one.objective)
        if one.met is False:
            missed = Text(
                "{name} is not met: {value} against a target of {target}.",
                "{name} 未达成：达成度 {value}，期望值 {target}。",
            )
            yield missed.format(name=label, value=_attainment(one), target=decimal(one.target))
        elif short := [class_name(some.group) for some in report.classes if some.objectives[index].met is False]:
            partly = Text(
                "{name} is met overall, but not in: {classes}.", "{name} 总体达成，但以下班级未达成：{classes}。"
            )
            yield partly.format(name=label, classes=comma_separated(short))


def section(report: Report) -> Section:
    if not (objectives := report.overall.objectives):
        return Section(_TITLE, [Paragraph(_NONE)])
    header = [OBJECTIVE, NUMBERS, MARKS, STUDENTS, MEAN, Text("Attainment", "达成度"), Text("Target", "期望值")]
    header += [Text("Verdict", "结论"), Text("Students at target", "达标比例")]
    labels = [objective_label(one.objective) for one in objectives]
    rows: list[list[Cell]] = [
        [
            *(label, ranges(one.questions), marks(one.available), one.students, decimal(one.mean)),
            *(_attainment(one), decimal(one.target), _MET[one.met], percent(one.reaching)),
        ]
        for label, one in zip(labels, objectives, strict=True)
    ]
    plot = Plot(Text("Attainment against target", "达成度与期望值"), (5, 6), of_shares=True)
    attained, reaching = (
        Text("Attainment, by class", "各班达成度"),
        Text("Students at target, by class", "各班达标比例"),
    )
    blocks: list[Paragraph | Table] = [Paragraph(titled(one.objective, one.title), "point") for one in objectives]
    blocks.append(Table(Text("Attainment of each objective", "各课程目标的达成情况"), header, rows, _NOTE, plot))
    blocks += by_class(report, attained, labels, lambda one: list(map(_attainment, one.objectives)))
    blocks += by_class(report, reaching, labels, lambda one: [percent(each.reaching) for each in one.objectives])
    return Section(_TITLE, blocks)
