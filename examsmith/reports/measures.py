"""The statistics behind the report: the formulas of classical test theory, and a test of whether groups differ.

Marks stay exact fractions where they can, so that a figure on an edge rounds as it does by hand. The rest is NumPy's.
A result of None means that the figure cannot be computed, as when everyone has the same mark.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from statistics import variance

from generator.real import round_half_up

GROUP_SHARE = Fraction(27, 100)
"""Discrimination compares this share of the students at the top with the same share at the bottom."""
MAX_SHUFFLED = 300
"""With more values than this, the χ² distribution stands in for shuffling."""
_MOST_SHUFFLES = 9999
# Shuffling stops once so many have given as large a gap (Besag and Clifford's rule), since a large p needs few.
_ENOUGH_AS_LARGE = 30
_ROUNDING_ERROR = 1e-9


def varies(values: Sequence[object]) -> bool:
    return any(value != values[0] for value in values)


def discrimination_weights(totals: Sequence[Fraction]) -> list[Fraction] | None:
    """Return a weight for each student, such that the weighted sum of a question's shares is its discrimination.

    That is the mean share in the top 27% by total, less the mean in the bottom 27%. Students who tie at a group's edge
    divide the places that are left among them, so the roster's order does not matter.
    """
    if not varies(totals):
        return None
    group_size = max(1, int(round_half_up(GROUP_SHARE * len(totals), 0)))
    students_with = Counter(totals)
    weight_of = dict.fromkeys(students_with, Fraction(0))
    lowest_first = sorted(students_with)
    for sign, order in ((-1, lowest_first), (1, lowest_first[::-1])):
        places_left = group_size
        for total in order:
            places = min(places_left, students_with[total])
            weight_of[total] += Fraction(sign * places, students_with[total] * group_size)
            places_left -= places
    return [weight_of[total] for total in totals]


def correlation(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    """Return Pearson's r."""
    import numpy as np

    return float(np.corrcoef(xs, ys)[0, 1]) if varies(xs) and varies(ys) else None


def cronbach_alpha(questions: Sequence[Sequence[Fraction]], totals: Sequence[Fraction]) -> Fraction | None:
    """Return the exam's reliability, from the students' marks for each question and their totals.

    A question on which all have the same mark measures nothing, and is not counted.
    """
    questions = [marks for marks in questions if varies(marks)]
    count = len(questions)
    if count < 2 or len(totals) < 3 or not varies(totals):
        return None
    return Fraction(count, count - 1) * (1 - sum(map(variance, questions)) / variance(totals))


def residuals(xs: Sequence[float], ys: Sequence[float]) -> list[float]:
    """Return how far each y lies above the least-squares line, or above the mean if the xs are all the same."""
    import numpy as np

    line = np.polyfit(xs, ys, deg=1 if varies(xs) else 0)
    # Rounding keeps values that are equal on paper from differing in their last bits.
    return [round(float(gap), 12) for gap in np.subtract(ys, np.polyval(line, xs))]


def chi_square_tail(x: float, degrees_of_freedom: int) -> float:
    """Return the chance that a χ² variable is at least x."""
    from mpmath import MPContext

    # mpmath changes its context's precision as it works, so the server's threads cannot share one.
    return float(MPContext().gammainc(degrees_of_freedom / 2, x / 2, regularized=True))


def p_value_of_difference(groups: Sequence[Sequence[float]]) -> float | None:
    """Return how often the groups' means would lie this far apart if the values were dealt to them at random.

    Marks are far from normal and often only 0 or full, so this is a permutation test. Its measure of the gap is the sum
    of squares between the groups, as in one-way ANOVA.
    """
    import numpy as np

    values = sorted(value for group in groups for value in group)
    if len(groups) < 2 or not varies(values):
        return None
    mean = np.mean(values)
    deviations = np.subtract(values, mean)
    total_squares = float(deviations @ deviations)
    observed = float(sum(len(group) * (np.mean(group) - mean) ** 2 for group in groups))
    if len(values) > MAX_SHUFFLED:
        return chi_square_tail((len(values) - 1) * observed / total_squares, len(groups) - 1)

    sizes = np.sort([len(group) for group in groups])
    starts = np.cumsum(sizes) - sizes
    # The seed is fixed, so the same marks give the same p-value each time.
    rng, shuffled, as_large = Random(0), deviations.tolist(), 0
    for shuffles in range(1, _MOST_SHUFFLES + 1):
        rng.shuffle(shuffled)
        group_sums = np.add.reduceat(shuffled, starts)
        if group_sums @ (group_sums / sizes) >= observed - _ROUNDING_ERROR * total_squares:
            as_large += 1
        if as_large == _ENOUGH_AS_LARGE:
            return as_large / shuffles
    # The real groups count as one more shuffle, so p is never 0.
    return (as_large + 1) / (_MOST_SHUFFLES + 1)


def holm_adjusted(p_values: Sequence[float | None]) -> list[float | None]:
    """Raise each p-value to allow for the number of tests, by Holm's method. None is a test that was not made."""
    smallest_first = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, index) in enumerate(smallest_first):
        tests_left = len(smallest_first) - rank
        highest = max(highest, p * tests_left)
        adjusted[index] = min(1.0, highest)
    return adjusted
