"""Tests whether one version of the exam, or of a question, was harder than another.

Where several students share each paper, the papers are compared. Where each has a paper of their own, only bank items
can be compared, because only those are drawn by several students.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from examsmith.exams.exam import Exam, Stored, imprint_of
from examsmith.reports.measures import holm_adjusted, p_value_of_difference, residuals
from examsmith.reports.report import Comparison, Version, Versions
from examsmith.reports.scores import StudentScores
from examsmith.reports.topics import is_bank_item
from generator.errors import brief
from generator.items import Item
from generator.text import Text

MIN_STUDENTS = 5
"""A version that fewer students had is not tested."""
SIGNIFICANCE_LEVEL = 0.05


def _compare_papers(columns: Sequence[str], students: Sequence[StudentScores]) -> Iterator[Comparison]:
    """Compare the papers on the total, and then on each question or group."""
    for question in (None, *columns):
        shares_by_paper = defaultdict(list)
        for student in students:
            mark = student.total if question is None else student.questions.get(question)
            if mark:
                shares_by_paper[student.result.paper].append(float(mark.share))
        if shares_by_paper:
            in_order = sorted(shares_by_paper.items())
            versions = tuple(Version(Text(code, code), len(shares), fmean(shares)) for code, shares in in_order)
            tested = [shares for shares in shares_by_paper.values() if len(shares) >= MIN_STUDENTS]
            yield Comparison(question, versions, p_value_of_difference(tested))


def _item_name(problem: Stored) -> Text:
    """Return the bank item's id, or the start of its text if it has none."""
    item = Item.read(problem["given"])
    return Text(item.id, item.id) if item.id else Text(brief(item.text.en, 60), brief(item.text.zh, 30))


def _compare_bank_items(exam: Exam, students: Sequence[StudentScores]) -> Iterator[Comparison]:
    """Compare the items that stood as each question, and put the hardest first.

    An item may have gone to weaker students by chance. So what is compared is each student's gap: how far their share
    of this question's marks lies above what their other marks predict.
    """
    papers = {paper.code: paper.problems for paper in exam.papers}
    for index, question in enumerate(exam.questions()):
        asked = [student for student in students if question in student.questions and student.result.paper in papers]
        if not asked or not is_bank_item(exam.papers[0].problems[index]):
            continue
        problems = [papers[student.result.paper][index] for student in asked]
        shares = [float(student.questions[question].share) for student in asked]
        gaps = residuals([student.share_without(question) for student in asked], shares)
        places_by_item = defaultdict(list)
        for place, problem in enumerate(problems):
            places_by_item[imprint_of(problem)].append(place)
        tested = [places for places in places_by_item.values() if len(places) >= MIN_STUDENTS]
        if len(tested) < 2:
            continue
        versions, gaps_by_item = [], []
        for places in tested:
            item_share = fmean(shares[place] for place in places)
            item_gaps = [gaps[place] for place in places]
            versions.append(Version(_item_name(problems[places[0]]), len(places), item_share, fmean(item_gaps)))
            gaps_by_item.append(item_gaps)
        versions.sort(key=lambda version: version.gap or 0)
        yield Comparison(question, tuple(versions), p_value_of_difference(gaps_by_item))


def compare_versions(exam: Exam, columns: Sequence[str], students: Sequence[StudentScores]) -> Versions:
    """Make the comparisons that the exam's design allows, among the students whose totals are final."""
    papers_sat = [student.result.paper for student in students if student.result.questions]
    different_papers = len(set(papers_sat))
    if different_papers == 1:
        return Versions("one", ())
    is_shared = exam.is_shared or len(papers_sat) >= MIN_STUDENTS * different_papers
    with_total = [student for student in students if student.total]
    comparisons = list(_compare_papers(columns, with_total) if is_shared else _compare_bank_items(exam, with_total))
    adjusted = holm_adjusted([comparison.p for comparison in comparisons])
    judged = [
        replace(comparison, adjusted_p=p, differs=p is not None and p < SIGNIFICANCE_LEVEL)
        for comparison, p in zip(comparisons, adjusted, strict=True)
    ]
    return Versions("shared" if is_shared else "own", tuple(judged))
