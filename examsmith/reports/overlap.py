"""The sheet of the coverage table that says how much of one paper repeats another (A、B 卷重复率)."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from examsmith.exams.exam import Paper, imprint_of, marks_of
from examsmith.reports.blocks import Cell, Section, Table, marks, percent
from examsmith.reports.words import number_ranges
from generator.text import Text

_HEADER = (
    Text("Papers", "试卷"),
    Text("Marks on the same problem", "相同试题分值"),
    Text("Overlap", "重复率"),
    Text("Repeated questions", "重复的题号"),
    Text("Marks on the same kind", "同类试题分值"),
    Text("Share of the same kind", "同类试题占比"),
)
_NOTE = Text(
    "Marks and numbers are the second paper's. The same problem has the same data, or is the same bank item in any "
    "order of options, wherever it stands on the paper. The same kind needs the same method, whatever its data; "
    "all bank items are one kind.",
    "分值和题号均按后一份试卷计。相同试题指数据完全相同的题，或题库中的同一道题（不论选项顺序和所在位置）；"
    "同类试题指解法相同的题，数据可以不同，题库中的概念题算作一类。",
)


def overlap_section(papers: Sequence[Paper]) -> Section:
    """Return a table with a row for each pair of papers."""
    # Two problems that count as the same have the same imprint.
    imprints = {paper.code: [imprint_of(problem) for problem in paper.problems] for paper in papers}
    rows: list[list[Cell]] = []
    for first, second in combinations(papers, 2):
        first_imprints = set(imprints[first.code])
        first_kinds = {problem["kind"] for problem in first.problems}
        repeated = []
        total = same_problem = same_kind = Fraction(0)
        for index, problem in enumerate(second.problems):
            worth = marks_of(problem)
            total += worth
            if imprints[second.code][index] in first_imprints:
                repeated.append(index + 1)
                same_problem += worth
            if problem["kind"] in first_kinds:
                same_kind += worth
        rows.append(
            [
                f"{first.code} / {second.code}",
                marks(same_problem),
                percent(same_problem / total),
                number_ranges(repeated) if repeated else Text("none", "无"),
                marks(same_kind),
                percent(same_kind / total),
            ]
        )
    table = Table(Text("Overlap between papers", "各卷重复率"), _HEADER, rows, _NOTE)
    return Section(Text("Overlap", "重复率"), [table])
