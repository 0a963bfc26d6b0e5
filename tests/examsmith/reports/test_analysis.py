import json
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from examsmith.grading.results import PartResult, QuestionResult
from examsmith.reports.analysis import analyse
from generator.concepts.concept import built_in
from generator.errors import InputError
from generator.registry import find_kind
from tests.examsmith.reports.classes import SMALL, dealt, on_paper, own_codes, simulated

MAXIMA = np.array([2, 8, 10, 5])


def report(rows, **how):
    return analyse(*dealt(), [on_paper(number, row, **how) for number, row in enumerate(rows)])


def test_everyone_and_each_class_agree_with_numpy():
    rng = Random(1)
    # Thousandths of a mark keep the totals from tying.
    rows = [[Fraction(int(1000 * m * (a + rng.random()) / 2), 1000) for m in MAXIMA] for a in np.linspace(0, 1, 90)]
    results = [on_paper(n, row, group="xyz"[n % 3]) for n, row in enumerate(rows)]
    found, marks = analyse(*dealt(), results), np.array(rows, dtype=float)
    for cohort, x in zip((found.overall, *found.classes), (marks, marks[::3], marks[1::3], marks[2::3]), strict=True):
        total, one, size = x.sum(1), cohort.summary, round(0.27 * len(x))
        alpha = 4 / 3 * (1 - x.var(0).sum() / total.var())
        assert [one.mean, one.median, one.standard_deviation, one.highest, one.lowest, one.pass_rate] == approx(
            [total.mean(), np.median(total), total.std(ddof=1), total.max(), total.min(), (total >= 15).mean()]
        )
        assert [one.alpha, one.standard_error] == approx([alpha, total.std(ddof=1) * (1 - alpha) ** 0.5])
        assert [b.students for b in one.bands[::-1]] == list(np.histogram(4 * total, [0, 60, 70, 80, 90, 100])[0])
        ranked = x[total.argsort()] / MAXIMA
        assert [q.difficulty for q in cohort.questions] == approx(x.mean(0) / MAXIMA)
        assert [q.discrimination for q in cohort.questions] == approx(ranked[-size:].mean(0) - ranked[:size].mean(0))
        assert [q.correlation for q in cohort.questions] == approx([stats.pearsonr(c, total - c)[0] for c in x.T])
        earned = (x @ [1, 0.25, 0, 0] / 4, x @ [0, 0.75, 1, 0] / 16)
        for objective, own, target in zip(cohort.objectives, earned, (0.7, 0.6), strict=True):
            assert [objective.attainment, objective.reaching] == approx([own.mean(), (own >= target).mean()])
            assert objective.met == (own.mean() >= target)
    assert analyse(*dealt(), results, "y").overall == found.classes[1]


def test_neither_absence_nor_review_is_zero():
    found = report([(2, 8, 10, 5), (2, 4, 5, 4), (), (0, 0, None, 5)])
    one = found.overall.summary
    assert (one.enrolled, one.sat, one.absent, one.provisional, one.counted, one.mean) == (4, 3, 1, 1, 2, 20)
    assert [q.students for q in found.overall.questions] == [3, 3, 2, 3]
    assert found.overall.questions[2].flags == ("pending",)
    assert [objective.students for objective in found.overall.objectives] == [3, 2]
    assert [(row.status, row.total) for row in found.students[2:]] == [("absent", None), ("provisional", None)]


def test_the_edges_of_bands_and_targets_are_exact():
    found = report([(2, Fraction(16, 5), Fraction(49, 5), 0), (2, Fraction(16, 5), Fraction(979, 100), 0)])
    assert [band.students for band in found.overall.summary.bands] == [0, 0, 0, 1, 1]
    assert (found.overall.objectives[0].attainment, found.overall.objectives[0].met) == (Fraction(7, 10), True)


def test_void_and_full_marks_questions_leave_reliability_alone():
    rows = [(0, 8, 1, 0), (0, 8, 6, 2), (0, 8, 9, 5), (0, 8, 4, 4)]
    found, x = report(rows, maxima=(0, 8, 10, 5)), np.array(rows)[:, 2:]
    assert found.max == 23
    assert [q.flags for q in found.overall.questions[:2]] == [("void",), ("same",)]
    assert found.overall.summary.alpha == approx(2 * (1 - x.var(0).sum() / x.sum(1).var()))
    assert (found.overall.objectives[0].available, found.overall.objectives[0].questions) == (2, (2,))


def test_a_wrong_key_is_flagged():
    found = report([(2 * (n < 6), n / 4, n / 3, 5 - (n == 0)) for n in range(30)])
    assert [q.flags for q in found.overall.questions] == [("hard", "reversed"), (), (), ("easy",)]


def test_a_mistake_counts_once_a_student():
    mistake = find_kind("pooling").mistakes[0]
    wrong = PartResult("1", "wrong", Fraction(0), Fraction(4), mistake=mistake.name)
    results = [on_paper(n, (2, 8, 10, 5)) for n in range(3)]
    results[0].questions["pool"] = QuestionResult(Fraction(0), Fraction(8), {"a": wrong, "b": wrong})
    results[1].questions["pool"] = QuestionResult(Fraction(4), Fraction(4), {"a": replace(wrong, score=Fraction(4))})
    (found,) = analyse(*dealt(), results).overall.mistakes
    assert (found.question, found.advice, found.students, found.out_of) == ("pool", mistake.advice, 1, 2)


def differing(style, exam, results):
    return {one.question: one for one in analyse(style, exam, results).versions.comparisons if one.differs}


def test_a_harder_question_on_one_paper_is_found():
    style, exam = dealt()
    assert not differing(style, exam, simulated(exam, 120))
    harder = simulated(
        exam, 120, handicap=lambda paper, problem: 3 * (paper.code == "B" and problem["question"] == "own")
    )
    assert differing(style, exam, harder).keys() - {None} == {"own"}


def test_a_harder_bank_item_is_found_among_own_papers():
    item, other = [one.id for one in built_in() if (one.type, one.level, one.revealed_by) == ("single", "easy", None)][
        :2
    ]
    style, exam = dealt(SMALL.replace("topic: games", f"item: [{item}, {other}]"), own_codes(60))
    assert not differing(style, exam, simulated(exam, 60))
    harder = simulated(exam, 60, handicap=lambda paper, problem: 9 if problem["given"].get("id") == item else -2)
    assert differing(style, exam, harder)["choice"].versions[0].name.en == item


def test_a_make_up_paper_that_two_sat_is_not_tested():
    results = [on_paper(n, (0, 0, 0, n) if n < 2 else (2, 8, 9, 5), paper="BA"[n >= 2]) for n in range(30)]
    versions = analyse(*dealt(), results).versions
    assert versions.design == "shared"
    assert {one.p for one in versions.comparisons} == {None}


def test_data_is_json():
    data = json.loads(json.dumps(report([(2, 8, 10, 5), (1, 4, 5, 0)]).data(), allow_nan=False))
    assert (data["title"], data["overall"]["summary"]["mean"]) == ("Quiz", 17.5)
    assert data["students"][1]["objectives"] == {"1": 0.5, "2": 0.5}


def test_nothing_to_report_is_refused():
    with pytest.raises(InputError, match="class 'b'"):
        analyse(*dealt(), [on_paper(1, (1, 1, 1, 1), group="a")], "b")
    with pytest.raises(InputError, match="nobody has a mark"):
        report([()])
    with pytest.raises(InputError, match="void"):
        report([(0, 0, 0, 0)], maxima=(0, 0, 0, 0))
