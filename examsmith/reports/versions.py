"""Whether one version of the exam, or of a question, was harder than another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from examsmith.exams.exam import Exam, Stored, imprint_of
from examsmith.reports.measures import difference_p, holm, residuals
from examsmith.reports.report import Comparison, Version, Versions
from examsmith.reports.scores import Scores
from examsmith.reports.topics import is_bank_item
from generator.errors import brief
from generator.items import Item
from generator.text import Text

MIN_STUDENTS = 5
"""A version that fewer had is not tested."""
LEVEL = 0.05


def _by_paper(exam: Exam, final: Sequence[Scores]) -> Iterator[Comparison]:
    for question in (None, *exam.questions()):
        shares = defaultdict(list)
        for one in final:
            if mark := one.total if question is None else one.questions.get(question):
                shares[one.result.paper].append(float(mark.share))
        if shares:
            versions = [Version(Text(code, code), len(some), fmean(some)) for code, some in sorted(shares.items())]
            p = difference_p([some for some in shares.values() if len(some) >= MIN_STUDENTS])
            yield Comparison(question, tuple(versions), p)


def _item_name(problem: Stored) -> Text:
    item = Item.read(problem["given"])
    return Text(item.id, item.id) if item.id else Text(brief(item.text.en, 60), brief(item.text.zh, 30))


def _by_item(exam: Exam, final: Sequence[Scores]) -> Iterator[Comparison]:
    papers = {paper.code: paper.problems for paper in exam.papers}
    for index, question in enumerate(exam.questions()):
        sat = [one for one in final if question in one.questions and one.result.paper in papers]
        if not sat or not is_bank_item(exam.papers[0].problems[index]):
            continue
        problems = [papers[one.result.paper][index] for one in sat]
        shares = [float(one.questions[question].share) for one in sat]
        gaps = residuals([one.rest(question) for one in sat], shares)
        drew = defaultdict(list)
        for place, problem in enumerate(problems):
            drew[imprint_of(problem)].append(place)
        groups = [places for places in drew.values() if len(places) >= MIN_STUDENTS]
        if len(groups) > 1:
            versions = [
                Version(_item_name(problems[at[0]]), len(at), fmean(shares[i] for i in at), fmean(gaps[i] for i in at))
                for at in groups
            ]
            versions.sort(key=lambda version: version.gap or 0)
            yield Comparison(question, tuple(versions), difference_p([[gaps[i] for i in at] for at in groups]))


def compare_versions(exam: Exam, cohort: Sequence[Scores]) -> Versions:
    papers = [one.result.paper for one in cohort if one.result.questions]
    if len(set(papers)) == 1:
        return Versions("one", ())
    shared = exam.is_shared or len(papers) >= MIN_STUDENTS * len(set(papers))
    found = list((_by_paper if shared else _by_item)(exam, [one for one in cohort if one.total]))
    tested = [
        replace(one, adjusted_p=p, differs=p is not None and p < LEVEL)
        for one, p in zip(found, holm([one.p for one in found]), strict=True)
    ]
    return Versions("shared" if shared else "own", tuple(tested))
