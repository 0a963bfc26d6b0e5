from fractions import Fraction
from itertools import permutations
from random import Random

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from examsmith.reports.measures import chi_square_tail, contrast, difference_p, holm, residuals


def test_ties_get_the_mean_over_every_way_to_break_them():
    totals, shares = [5, 5, 5, 3, 3, 1], [1, 0, 0, 1, 0, 0]
    orders = [sorted(order, key=totals.__getitem__) for order in permutations(range(6))]
    expected = np.mean([(sum(shares[i] for i in o[-2:]) - sum(shares[i] for i in o[:2])) / 2 for o in orders])
    assert float(np.dot(contrast(list(map(Fraction, totals))), shares)) == approx(expected)


@pytest.mark.parametrize("freedom", [1, 2, 3, 8, 25, 1500])
def test_chi_square_tail(freedom):
    for x in (0, 0.3, freedom, 1.2 * freedom + 9):
        assert chi_square_tail(x, freedom) == approx(stats.chi2.sf(x, freedom))


def test_small_groups_agree_with_the_exact_test():
    exact = stats.fisher_exact([[9, 1], [2, 8]]).pvalue
    assert difference_p([[1] * 9 + [0], [1] * 2 + [0] * 8]) == approx(exact, rel=0.5)
    assert difference_p([[1] * 5, [0] * 5]) == approx(2 / 252, rel=0.5)
    assert difference_p([[1, 0], [0, 1]]) == 1
    assert difference_p([[1, 1], [1, 1]]) is None


def test_large_groups_agree_with_anova():
    rng = Random(1)
    groups = [[rng.gauss(shift, 1) for _ in range(300)] for shift in (0, 0.1, 0.2)]
    assert difference_p(groups) == approx(stats.f_oneway(*groups).pvalue, rel=0.1)


def test_holm():
    assert holm([0.04, None, 0.01, 0.03, 0.9]) == approx([0.09, None, 0.04, 0.09, 0.9])


def test_residuals():
    xs, ys = [0.1, 0.5, 0.6, 0.9], [0, 1, 0, 1]
    assert residuals(xs, ys) == approx(ys - np.polyval(np.polyfit(xs, ys, 1), xs))
