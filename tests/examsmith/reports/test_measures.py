from fractions import Fraction
from itertools import permutations
from random import Random

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from examsmith.reports import measures
from examsmith.reports.measures import (
    chi_square_tail,
    discrimination_weights,
    holm_adjusted,
    p_value_of_difference,
    residuals,
)


def test_ties_get_the_mean_over_every_way_to_break_them():
    totals, shares = [5, 5, 5, 3, 3, 1], [1, 0, 0, 1, 0, 0]
    orders = [sorted(order, key=totals.__getitem__) for order in permutations(range(6))]
    expected = np.mean([(sum(shares[i] for i in o[-2:]) - sum(shares[i] for i in o[:2])) / 2 for o in orders])
    assert float(np.dot(discrimination_weights(list(map(Fraction, totals))), shares)) == approx(expected)


@pytest.mark.parametrize("freedom", [1, 2, 3, 8, 25, 1500])
def test_chi_square_tail(freedom):
    for x in (0, 0.3, freedom, 1.2 * freedom + 9, freedom + 500):
        assert chi_square_tail(x, freedom) == approx(stats.chi2.sf(x, freedom), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    "groups", [[[1] * 5 + [0] * 2, [1] * 2 + [0] * 5], [[0.1, 0.5], [0.3, 0.9, 0.8], [0.2, 0.4, 0]]], ids=["2", "3"]
)
def test_shuffling_agrees_with_the_exact_test(monkeypatch, groups):
    """One run stops after 30 hits, and so is good to a fifth. The mean of 1/p over 400 runs is good to 1%."""
    if len(groups) == 2:
        exact = stats.fisher_exact([[group.count(1), group.count(0)] for group in groups]).pvalue
    else:
        exact = stats.permutation_test(groups, f_ratio, n_resamples=np.inf, alternative="greater").pvalue
    one_stream = Random(1)
    monkeypatch.setattr(measures, "Random", lambda seed: one_stream)
    assert np.mean([1 / p_value_of_difference(groups) for _ in range(400)]) == approx(1 / exact, rel=0.03)


def f_ratio(*groups, axis):
    return stats.f_oneway(*groups, axis=axis).statistic


def test_the_extremes_of_shuffling():
    assert p_value_of_difference([[1] * 15, [0] * 15]) == 1 / 10_000
    assert p_value_of_difference([[1, 0], [0, 1]]) == 1
    assert p_value_of_difference([[1, 1], [1, 1]]) is None
    assert p_value_of_difference([[1, 0]]) is None


def test_large_groups_agree_with_kruskal_wallis():
    """On ranks, the two tests have the same statistic and the same χ² limit."""
    rng = Random(1)
    groups = [[rng.gauss(shift, 1) for _ in range(size)] for shift, size in ((0, 100), (0.1, 200), (0.3, 300))]
    ranks = np.split(stats.rankdata(np.concatenate(groups)), [100, 300])
    assert p_value_of_difference(ranks) == approx(stats.kruskal(*groups).pvalue, rel=1e-9)


def test_holm():
    assert holm_adjusted([0.04, None, 0.01, 0.03, 0.9]) == approx([0.09, None, 0.04, 0.09, 0.9])


def test_residuals():
    xs, ys = [0.1, 0.5, 0.6, 0.9], [0, 1, 0, 1]
    line = stats.linregress(xs, ys)
    assert residuals(xs, ys) == approx(ys - line.slope * np.array(xs) - line.intercept)
    assert residuals([0.5] * 4, ys) == [-0.5, 0.5, -0.5, 0.5]
