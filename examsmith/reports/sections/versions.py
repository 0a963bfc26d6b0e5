"""Whether any version was harder, in words that claim no more than the test shows."""

from collections.abc import Iterator

from examsmith.reports.blocks import Cell, Number, Paragraph, Section, Table, percent
from examsmith.reports.report import Comparison, Report, Version
from examsmith.reports.sections.questions import named
from examsmith.reports.versions import MIN_STUDENTS
from examsmith.reports.words import QUESTION, STUDENTS
from generator.text import Text, comma_separated

_WHOLE, _EARNED = Text("Whole paper", "全卷"), Text("Marks earned", "得分率")
_TEST = (Text("Adjusted p", "校正后 p 值"), Text("Verdict", "结论"))
_MOST_PAPERS_ABREAST = 6
_INTRODUCTIONS = {
    "one": Text("Everyone sat the same paper, so there is nothing to compare.", "所有学生使用同一份试卷，无需比较。"),
    "shared": Text(
        "A gap between papers shows a harder paper only if they were handed out at random. If they went by class, or "
        "one was the make-up sitting's, it may come from the students. A paper that fewer than {n} sat is not tested.",
        "只有随机分发试卷时，得分差异才能说明试卷难度不同；若按班级分发，或其中一份用于补考，差异也可能来自学生本身。"
        "作答不足 {n} 人的试卷不参加检验。",
    ),
    "own": Text(
        "Each student had a paper of their own. Where only one student had a problem, a harder problem cannot be told "
        "from a weaker student, so computed problems are not compared. Bank items are compared where at least {n} "
        "students drew each for the same question, allowing for those students' marks on the rest of the exam.",
        "本次考试一人一卷。一道题只有一人作答时，无法分辨是题目更难还是学生较弱，因此不比较计算类试题的各个版本。"
        "对于题库题，若同一题号下有多道题各被至少 {n} 人抽到，则在扣除学生其余各题水平的影响后加以比较。",
    ),
}
_UNTESTED = Text(
    "Whether any version was harder cannot be told from these marks.", "现有数据不足以判断各版本的难度是否有差异。"
)
_NO_EVIDENCE = Text(
    "Among the versions that could be compared, no gap is larger than chance would explain. "
    "That does not prove them equal.",
    "在可比较的版本之间，未发现超出随机波动的得分差异；这并不证明各版本难度完全相同。",
)
_EVIDENCE = Text(
    "Marks differ between versions by more than chance would explain: {where}. Read those versions side by side.",
    "以下各处不同版本的得分差异超出随机波动，建议对照复核：{where}。",
)
_NOTE = Text(
    "p is how often chance alone would give gaps this large, adjusted for the number of tests (Holm). Under 0.05 "
    "counts as a difference. With few students, only large gaps can be found.",
    "p 值是仅凭随机因素出现如此差异的概率，已按检验次数作 Holm 校正，小于 0.05 视为有差异。"
    "人数较少时，只能发现较大的差异。",
)


def _name(names: dict[str, Text], one: Comparison) -> Text:
    return _WHOLE if one.question is None else names[one.question]


def _verdict(one: Comparison) -> list[Cell]:
    if one.adjusted_p is None:
        return [None, Text("not tested", "未检验")]
    p = Number(one.adjusted_p, 3) if one.adjusted_p >= 0.001 else "< 0.001"
    return [p, Text("differs", "有差异") if one.differs else Text("no clear gap", "未见差异")]


def _finding(report: Report) -> Text:
    comparisons, numbers = report.versions.comparisons, {one.question: one.number for one in report.overall.questions}

    def place(one: Comparison) -> Text:
        tested = (version for version in one.versions if version.students >= MIN_STUDENTS)
        lowest = min(tested, key=lambda version: version.share if version.gap is None else version.gap).name
        if report.versions.design == "shared":
            lowest = Text("paper {code}", "{code} 卷").format(code=lowest)
        if one.question is None:
            return Text("the whole paper (lowest on {name})", "全卷（最低：{name}）").format(name=lowest)
        words = Text("question {n} (lowest on {name})", "第 {n} 题（最低：{name}）")
        return words.format(n=numbers[one.question], name=lowest)

    if differing := [place(one) for one in comparisons if one.differs]:
        return _EVIDENCE.format(where=comma_separated(differing))
    return _NO_EVIDENCE if any(one.p is not None for one in comparisons) else _UNTESTED


def points(report: Report) -> Iterator[Text]:
    if report.versions.design != "one":
        yield _finding(report)


def _papers(report: Report) -> Table:
    comparisons, names = report.versions.comparisons, named(report)
    papers = comparisons[0].versions
    heading = Text("Paper {code} (n = {n})", "{code} 卷（{n} 人）")
    header = [heading.format(code=paper.name, n=paper.students) for paper in papers]
    rows: list[list[Cell]] = []
    for one in comparisons:
        shares = {version.name: version.share for version in one.versions}
        cells: list[Cell] = [percent(shares.get(paper.name)) for paper in papers]
        if len(papers) > _MOST_PAPERS_ABREAST:
            header = [Text("Lowest paper", "最低的试卷"), _EARNED, Text("Highest paper", "最高的试卷"), _EARNED]
            ends = (pick(shares, key=shares.__getitem__) for pick in (min, max))
            cells = [cell for paper in ends for cell in (paper, percent(shares[paper]))]
        rows.append([_name(names, one), *cells, *_verdict(one)])
    return Table(
        Text("Share of the marks earned on each paper", "各卷得分率"), [QUESTION, *header, *_TEST], rows, _NOTE
    )


def _items(report: Report) -> Iterator[Table]:
    comparisons, names = report.versions.comparisons, named(report)

    def cells(version: Version) -> list[Cell]:
        return [version.name, version.students, percent(version.share), percent(version.share - (version.gap or 0))]

    columns = [STUDENTS, _EARNED, Text("Expected", "预期得分率")]
    yield Table(
        Text("The bank item that fell furthest short, for each question", "各题号下与预期相比得分最低的题库题"),
        [QUESTION, Text("Item", "题库题"), *columns, *_TEST],
        [[_name(names, one), *cells(one.versions[0]), *_verdict(one)] for one in comparisons],
        _NOTE,
    )
    yield Table(
        Text("Every bank item that was compared", "参加比较的全部题库题"),
        [QUESTION, Text("Item", "题库题"), *columns],
        [[_name(names, one), *cells(version)] for one in comparisons for version in one.versions],
        only="workbook",
    )


def section(report: Report) -> Section:
    design = report.versions.design
    blocks: list[Paragraph | Table] = [Paragraph(_INTRODUCTIONS[design].format(n=MIN_STUDENTS))]
    blocks += map(Paragraph, points(report))
    if report.versions.comparisons:
        blocks += [_papers(report)] if design == "shared" else _items(report)
    return Section(Text("Versions", "版本难度比较"), blocks)
