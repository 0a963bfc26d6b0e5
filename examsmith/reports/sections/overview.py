"""Who sat, how the totals fell, and how far they can be trusted."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from examsmith.grading.results import PASS_PERCENT
from examsmith.reports.analysis import BANDS
from examsmith.reports.blocks import Cell, Plot, Section, Table, decimal, marks, percent
from examsmith.reports.items import FEW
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
    "满分 {max} 分，平均分 {mean}，及格率 {rate}（及格线 {line} 分），最高分 {highest}，最低分 {lowest}。",
)
_RELIABILITY = Text(
    "Reliability (Cronbach's α) is {alpha}: {verdict}.{error}", "试卷信度（Cronbach α）为 {alpha}，{verdict}。{error}"
)
_ERROR = Text(" A student's total has a standard error of about {n} marks.", "学生总分的测量标准误约为 {n} 分。")
_VERDICTS = (
    (Fraction(8, 10), Text("good", "信度良好")),
    (Fraction(7, 10), Text("acceptable for a course exam", "对课程考试而言可以接受")),
    (Fraction(5, 10), Text("modest, as is usual with few questions", "信度一般，题量较少时较常见")),
)
_LOW = Text("low, so the questions rank the students differently", "信度偏低，各题对学生的排序不太一致")
_FEW = Text(
    "With fewer than {n} final totals, discrimination and reliability are too unsteady to judge the exam by.",
    "计入统计的学生不足 {n} 人，区分度和信度很不稳定，不宜据此评价试卷。",
).format(n=FEW)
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
_BAND_NAMES = [f"{low}–{high - 1}" if low else f"< {high}" for low, high in zip(BANDS, (101, *BANDS), strict=False)]
_GRADES = map(Text, ("Excellent", "Good", "Fair", "Pass", "Fail"), ("优秀", "良好", "中等", "及格", "不及格"))
_BANDS = list(zip(_BAND_NAMES, _GRADES, strict=True))


def points(report: Report) -> Iterator[Text]:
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
    if summary.counted < FEW:
        yield _FEW
    elif summary.alpha is not None:
        verdict = next((words for least, words in _VERDICTS if round_half_up(summary.alpha, 2) >= least), _LOW)
        error = _ERROR.format(n=decimal(summary.standard_error, 1)) if summary.standard_error else ""
        yield _RELIABILITY.format(alpha=decimal(summary.alpha), verdict=verdict, error=error)


def _attendance(one: Summary) -> dict[Text, Cell]:
    return {
        Text("Enrolled", "应考"): one.enrolled,
        Text("Sat", "实考"): one.sat,
        Text("Absent", "缺考"): one.absent,
        Text("In review", "待评阅"): one.provisional,
        Text("Counted", "计入统计"): one.counted,
        Text("Pass rate", "及格率"): percent(one.pass_rate),
    }


def _spread(one: Summary) -> dict[Text, Cell]:
    return {
        MEAN: decimal(one.mean, 1),
        Text("Median", "中位数"): marks(one.median),
        Text("SD", "标准差"): decimal(one.standard_deviation, 1),
        Text("Highest", "最高分"): marks(one.highest),
        Text("Lowest", "最低分"): marks(one.lowest),
        Text("Difficulty", "难度"): decimal(one.difficulty),
        Text("α", "信度 α"): decimal(one.alpha),
        Text("SEM", "测量标准误"): decimal(one.standard_error, 1),
    }


def _bands(one: Summary) -> dict[Text, Cell]:
    return {Text(name, name): band.students for name, band in zip(_BAND_NAMES[::-1], one.bands[::-1], strict=True)}


def _distribution(summary: Summary) -> Table:
    rows: list[list[Cell]] = [
        [name, grade, band.students, percent(Fraction(band.students, summary.counted))]
        for (name, grade), band in zip(_BANDS, summary.bands, strict=True)
    ]
    title, header = (
        Text("Distribution of totals", "成绩分布"),
        [Text("Band", "分数段"), Text("Grade", "等级"), STUDENTS, SHARE],
    )
    return Table(title, header, rows[::-1], _BANDS_NOTE, Plot(title, (2,)))


def section(report: Report) -> Section:
    def by_class(title: Text, columns: Callable[[Summary], dict[Text, Cell]], note: Text | None = None) -> Table:
        rows = [[class_name(one.group), *columns(one.summary).values()] for one in (*report.classes, report.overall)]
        return Table(title, [CLASS, *columns(report.overall.summary)], rows, note, has_total=bool(report.classes))

    tables = [by_class(Text("Attendance and pass rate", "考试人数与及格率"), _attendance, _LEFT_OUT)]
    if report.overall.summary.counted:
        tables += [by_class(Text("Totals and reliability", "总分统计与信度"), _spread, _SPREAD_NOTE)]
        tables += [_distribution(report.overall.summary)]
        tables += (
            [by_class(Text("Students in each band, by class", "各班分数段人数"), _bands)] if report.classes else []
        )
    return Section(Text("Results", "成绩总体情况"), tables)
