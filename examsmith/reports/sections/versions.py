"""The report's section on whether any version was harder, in words that claim no more than the test shows."""

from collections.abc import Iterator
from operator import attrgetter

from examsmith.reports.blocks import Cell, Number, Paragraph, Section, Table, percent
from examsmith.reports.report import Comparison, Report
from examsmith.reports.sections.questions import question_labels
from examsmith.reports.versions import MIN_STUDENTS
from examsmith.reports.words import QUESTION, STUDENTS, name_questions
from generator.text import Text, comma_separated

_WHOLE, _EARNED = Text("Whole paper", "全卷"), Text("Marks earned", "得分率")
_TEST_COLUMNS = (Text("Adjusted p", "校正后 p 值"), Text("Verdict", "结论"))
_MOST_PAPERS_LISTED = 6
_SMALLEST_P_SHOWN = 0.001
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
        "本次考试一人一卷。一道题只有一人作答时，无法分辨是题目更难还是学生较弱，因此计算题不作比较。"
        "同一题号抽到的几道题库题，若各有至少 {n} 人作答，则在排除学生水平差异后加以比较。",
    ),
}
_UNTESTED = Text(
    "Whether any version was harder cannot be told from these marks.", "现有数据不足以判断各卷难度是否有差异。"
)
_NO_EVIDENCE = Text(
    "Among the versions that could be compared, no gap is larger than chance would explain. "
    "That does not prove them equal.",
    "可比较的各卷之间得分无显著差异，但不能据此认定各卷难度完全相同。",
)
_EVIDENCE = Text(
    "Marks differ between versions by more than chance would explain: {where}. Read those versions side by side.",
    "以下各处在不同试卷上的得分差异显著，建议对照复核：{where}。",
)
_NOTE = Text(
    "p is how often chance alone would give gaps this large, adjusted for the number of tests (Holm). Under 0.05 "
    "counts as a difference. With few students, only large gaps can be found.",
    "p 值是仅凭随机因素出现如此差异的概率，已按检验次数作 Holm 校正，小于 0.05 视为差异显著。"
    "人数较少时，只能发现较大的差异。",
)


def _test_cells(comparison: Comparison) -> list[Cell]:
    """Return the cells under `_TEST_COLUMNS`: the p-value and the verdict."""
    p = comparison.adjusted_p
    if p is None:
        return [None, Text("not tested", "未检验")]
    verdict = Text("differs", "差异显著") if comparison.differs else Text("no clear gap", "无显著差异")
    return [Number(p, 3) if p >= _SMALLEST_P_SHOWN else f"< {_SMALLEST_P_SHOWN}", verdict]


def _where_it_differs(report: Report, comparison: Comparison) -> Text:
    """Name the question, and the version of it on which the students did worst."""
    tested = [version for version in comparison.versions if version.students >= MIN_STUDENTS]
    lowest = min(tested, key=lambda version: version.share if version.gap is None else version.gap).name
    if report.versions.design == "shared":
        lowest = Text("paper {code}", "{code} 卷").format(code=lowest)
    if comparison.question is None:
        return Text("the whole paper (lowest on {name})", "全卷（最低：{name}）").format(name=lowest)
    question = name_questions([each for each in report.overall.questions if each.question == comparison.question])
    return Text("{question} (lowest on {name})", "{question}（最低：{name}）").format(question=question, name=lowest)


def findings(report: Report) -> Iterator[Text]:
    """Say in one sentence whether the versions differ, if there were several."""
    if report.versions.design == "one":
        return
    comparisons = report.versions.comparisons
    differences = [_where_it_differs(report, comparison) for comparison in comparisons if comparison.differs]
    if differences:
        yield _EVIDENCE.format(where=comma_separated(differences))
    elif any(comparison.p is not None for comparison in comparisons):
        yield _NO_EVIDENCE
    else:
        yield _UNTESTED


def _table_of_papers(report: Report) -> Table:
    """Return a table with a column for each paper, or for the lowest and the highest if there are many."""
    comparisons, labels = report.versions.comparisons, question_labels(report)
    papers = comparisons[0].versions
    lists_every_paper = len(papers) <= _MOST_PAPERS_LISTED
    if lists_every_paper:
        heading = Text("Paper {code} (n = {n})", "{code} 卷（{n} 人）")
        header = [heading.format(code=paper.name, n=paper.students) for paper in papers]
    else:
        header = [Text("Lowest paper", "最低的试卷"), _EARNED, Text("Highest paper", "最高的试卷"), _EARNED]
    rows: list[list[Cell]] = []
    for comparison in comparisons:
        shares = {version.name: version.share for version in comparison.versions}
        cells: list[Cell]
        if lists_every_paper:
            cells = [percent(shares.get(paper.name)) for paper in papers]
        else:
            lowest = min(comparison.versions, key=attrgetter("share"))
            highest = max(comparison.versions, key=attrgetter("share"))
            cells = [lowest.name, percent(lowest.share), highest.name, percent(highest.share)]
        label = _WHOLE if comparison.question is None else labels[comparison.question]
        rows.append([label, *cells, *_test_cells(comparison)])
    title = Text("Share of the marks earned on each paper", "各卷得分率")
    return Table(title, [QUESTION, *header, *_TEST_COLUMNS], rows, _NOTE)


def _tables_of_bank_items(report: Report) -> list[Table]:
    """Return a table of each question's hardest item, and for the workbook one of all the items."""
    labels = question_labels(report)
    hardest_items, all_items = [], []
    for comparison in report.versions.comparisons:
        assert comparison.question is not None
        rows: list[list[Cell]] = []
        for item in comparison.versions:
            expected = item.share - (item.gap or 0)
            rows.append([labels[comparison.question], item.name, item.students, percent(item.share), percent(expected)])
        hardest_items.append([*rows[0], *_test_cells(comparison)])
        all_items += rows
    header = [QUESTION, Text("Item", "题库题"), STUDENTS, _EARNED, Text("Expected", "预期得分率")]
    hardest = Text("The bank item that fell furthest short, for each question", "各题号下与预期相比得分最低的题库题")
    return [
        Table(hardest, [*header, *_TEST_COLUMNS], hardest_items, _NOTE),
        Table(Text("Every bank item that was compared", "参加比较的全部题库题"), header, all_items, only="workbook"),
    ]


def section(report: Report) -> Section:
    design = report.versions.design
    blocks: list[Paragraph | Table] = [Paragraph(_INTRODUCTIONS[design].format(n=MIN_STUDENTS))]
    blocks += map(Paragraph, findings(report))
    if report.versions.comparisons:
        blocks += [_table_of_papers(report)] if design == "shared" else _tables_of_bank_items(report)
    return Section(Text("Versions", "各卷难度比较"), blocks)
