"""The report's section on the results as a whole: who sat, how the totals fell, and how reliable they are."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from examsmith.grading.results import PASS_PERCENT
from examsmith.reports.blocks import Cell, Plot, Section, Table, decimal, marks, percent
from examsmith.reports.items import ENOUGH_STUDENTS
from examsmith.reports.report import Report, Summary
from examsmith.reports.words import CLASS, MEAN, SHARE, STUDENTS, class_name
from generator.real import round_half_up
from generator.text import Text

_SAT = Text(
    "Of {enrolled} enrolled, {sat} sat and {absent} were absent.",
    "应考 {enrolled} 人，实考 {sat} 人，缺考 {absent} 人。",
)
_SET_ASIDE = Text(
    "Besides, {deferred} deferred, {exempt} exempt and {disqualified} disqualified are in no figure.",
    "另有缓考 {deferred} 人、免考 {exempt} 人、取消资格 {disqualified} 人，均不计入统计。",
)
_MEAN = Text(
    "The mean is {mean} out of {max}, and {rate} passed (at least {line} marks). "
    "Totals run from {lowest} to {highest}.",
    "本卷满分 {max} 分，平均 {mean} 分，最高 {highest} 分，最低 {lowest} 分，及格率 {rate}（及格线 {line} 分）。",
)
_RELIABILITY = Text(
    "Reliability (Cronbach's α) is {alpha}: {verdict}.{error}", "试卷信度（Cronbach α）为 {alpha}，{verdict}。{error}"
)
_STANDARD_ERROR = Text(
    " A student's total has a standard error of about {n} marks.", "学生总分的测量标准误约为 {n} 分。"
)
# The least α that earns each verdict.
_RELIABILITY_FROM = (
    (Fraction(8, 10), Text("good", "信度较高")),
    (Fraction(7, 10), Text("acceptable for a course exam", "达到课程考试的一般要求")),
    (Fraction(5, 10), Text("modest, as is usual with few questions", "信度一般，题量较少时较常见")),
)
_LOW_RELIABILITY = Text("low, so the questions rank the students differently", "信度偏低，各题得分的一致性较差")
_TOO_FEW = Text(
    "With fewer than {n} final totals, discrimination and reliability are too unsteady to judge the exam by.",
    "计入统计的学生不足 {n} 人，区分度和信度很不稳定，不宜据此评价试卷。",
).format(n=ENOUGH_STUDENTS)
_LEFT_OUT = Text(
    "Absent students are in no figure, and are not counted as zero.", "缺考学生不计入任何统计，也不按零分计。"
)
_BANDS_NOTE = Text(
    "Bands are by percentage of full marks, unrounded: 89.5% is in 80–89.",
    "分数段按百分制折算，不作四舍五入：89.5 分计入 80–89。",
)
_SPREAD_NOTE = Text(
    "SD is the sample standard deviation. Difficulty is the mean over full marks. SEM is the standard error of "
    "measurement, SD × √(1 − α).",
    "标准差为样本标准差；难度 = 平均分 ÷ 满分；测量标准误 = 标准差 × √(1 − α)。",
)
# The bands' names and grades, by their lower edges.
_BANDS = {
    90: ("90–100", Text("Excellent", "优秀")),
    80: ("80–89", Text("Good", "良好")),
    70: ("70–79", Text("Fair", "中等")),
    60: ("60–69", Text("Pass", "及格")),
    0: ("< 60", Text("Fail", "不及格")),
}


def findings(report: Report) -> Iterator[Text]:
    """Say how many sat and passed, and how reliable the exam was."""
    summary = report.overall.summary
    yield _SAT.format(enrolled=summary.enrolled, sat=summary.sat, absent=summary.absent)
    if summary.deferred or summary.exempt or summary.disqualified:
        yield _SET_ASIDE.format(deferred=summary.deferred, exempt=summary.exempt, disqualified=summary.disqualified)
    if summary.counted:
        yield _MEAN.format(
            mean=decimal(summary.mean, 1),
            max=marks(report.max),
            rate=percent(summary.pass_rate),
            line=marks(report.max * PASS_PERCENT / 100),
            lowest=marks(summary.lowest),
            highest=marks(summary.highest),
        )
    if summary.counted < ENOUGH_STUDENTS:
        yield _TOO_FEW
    elif summary.alpha is not None:
        as_printed = round_half_up(summary.alpha, 2)
        verdict = next((words for least, words in _RELIABILITY_FROM if as_printed >= least), _LOW_RELIABILITY)
        error = _STANDARD_ERROR.format(n=decimal(summary.standard_error, 1)) if summary.standard_error else ""
        yield _RELIABILITY.format(alpha=decimal(summary.alpha), verdict=verdict, error=error)


def _attendance_columns(summary: Summary) -> dict[Text, Cell]:
    return {
        Text("Enrolled", "应考"): summary.enrolled,
        Text("Sat", "实考"): summary.sat,
        Text("Absent", "缺考"): summary.absent,
        Text("In review", "待评阅"): summary.provisional,
        Text("Counted", "计入统计"): summary.counted,
        Text("Pass rate", "及格率"): percent(summary.pass_rate),
    }


def _spread_columns(summary: Summary) -> dict[Text, Cell]:
    return {
        MEAN: decimal(summary.mean, 1),
        Text("Median", "中位数"): marks(summary.median),
        Text("SD", "标准差"): decimal(summary.standard_deviation, 1),
        Text("Highest", "最高分"): marks(summary.highest),
        Text("Lowest", "最低分"): marks(summary.lowest),
        Text("Difficulty", "难度"): decimal(summary.difficulty),
        Text("α", "信度 α"): decimal(summary.alpha),
        Text("SEM", "测量标准误"): decimal(summary.standard_error, 1),
    }


def _band_columns(summary: Summary) -> dict[Text, Cell]:
    columns: dict[Text, Cell] = {}
    for band in reversed(summary.bands):
        name, _ = _BANDS[band.low]
        columns[Text(name, name)] = band.students
    return columns


def _distribution_table(summary: Summary) -> Table:
    rows: list[list[Cell]] = []
    for band in reversed(summary.bands):
        name, grade = _BANDS[band.low]
        rows.append([name, grade, band.students, percent(Fraction(band.students, summary.counted))])
    title = Text("Distribution of totals", "成绩分布")
    header = [Text("Band", "分数段"), Text("Grade", "等级"), STUDENTS, SHARE]
    return Table(title, header, rows, _BANDS_NOTE, Plot(title, (header.index(STUDENTS),)))


def _summary_table(
    report: Report, title: Text, columns_of: Callable[[Summary], dict[Text, Cell]], note: Text | None = None
) -> Table:
    """Return a table with a row for each class and one for everyone. `columns_of` gives a row's cells by heading."""
    cohorts = (*report.classes, report.overall)
    rows = [[class_name(cohort.group), *columns_of(cohort.summary).values()] for cohort in cohorts]
    return Table(title, [CLASS, *columns_of(report.overall.summary)], rows, note, has_total=bool(report.classes))


def section(report: Report) -> Section:
    attendance = Text("Attendance and pass rate", "考试人数与及格率")
    spread = Text("Totals and reliability", "总分统计与信度")
    bands = Text("Students in each band, by class", "各班分数段人数")
    tables = [_summary_table(report, attendance, _attendance_columns, _LEFT_OUT)]
    if report.overall.summary.counted:
        tables.append(_summary_table(report, spread, _spread_columns, _SPREAD_NOTE))
        tables.append(_distribution_table(report.overall.summary))
        if report.classes:
            tables.append(_summary_table(report, bands, _band_columns))
    return Section(Text("Results", "成绩总体情况"), tables)
