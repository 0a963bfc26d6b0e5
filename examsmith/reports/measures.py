"""The formulas of classical test theory, and a test of whether groups differ. None means "cannot be computed"."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import erfc, exp, fsum, lgamma, log, sqrt
from random import Random
from statistics import correlation, fmean, linear_regression, variance

from generator.real import round_half_up

TAIL = Fraction(27, 100)
MAX_SHUFFLED = 300
"""With more values than this, the chi-square limit stands in for shuffling."""
_SHUFFLES, _ENOUGH = 9999, 30


def varies(values: Sequence[object]) -> bool:
    return any(value != values[0] for value in values)


def contrast(totals: Sequence[Fraction]) -> list[Fraction] | None:
    """Weights whose sum with a question's shares is the upper 27%'s mean less the lower 27%'s.

    Students who tie at a group's edge share the places that are left, so the roster's order does not matter.
    """
    if not varies(totals):
        return None
    size, counts = max(1, int(round_half_up(TAIL * len(totals), 0))), Counter(totals)
    weights, rising = dict.fromkeys(counts, Fraction(0)), sorted(counts)
    for sign, order in ((-1, rising), (1, rising[::-1])):
        left = Fraction(size)
        for total in order:
            places = min(left, Fraction(counts[total]))
            weights[total] += sign * places / counts[total] / size
            left -= places
    return [weights[total] for total in totals]


def pearson(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    return correlation(xs, ys) if varies(xs) and varies(ys) else None


def cronbach_alpha(columns: Sequence[Sequence[Fraction]], totals: Sequence[Fraction]) -> Fraction | None:
    """A question on which all have the same mark measures nothing, and is not counted."""
    columns = [column for column in columns if varies(column)]
    if len(columns) < 2 or len(totals) < 3 or not varies(totals):
        return None
    return Fraction(len(columns), len(columns) - 1) * (1 - sum(map(variance, columns)) / variance(totals))


def residuals(xs: Sequence[float], ys: Sequence[float]) -> list[float]:
    """What the least-squares line on xs leaves of ys."""
    slope, intercept = linear_regression(xs, ys) if varies(xs) else (0, fmean(ys))
    return [round(y - slope * x - intercept, 12) for x, y in zip(xs, ys, strict=True)]


def chi_square_tail(x: float, freedom: int) -> float:
    if x <= 0:
        return 1.0
    half, start = x / 2, freedom % 2 / 2
    terms = (exp((start + i) * log(half) - half - lgamma(start + i + 1)) for i in range(freedom // 2))
    return min(1.0, fsum(terms) + (erfc(sqrt(half)) if freedom % 2 else 0))


def difference_p(groups: Sequence[Sequence[float]]) -> float | None:
    """How often the groups' means would lie this far apart if the values were dealt to them at random.

    Marks are far from normal and often only 0 or full, so this is a permutation test on one-way ANOVA's sum of squares.
    """
    values = sorted(value for group in groups for value in group)
    if len(groups) < 2 or not varies(values):
        return None
    mean, sizes = fmean(values), sorted(map(len, groups))
    values = [value - mean for value in values]
    seen = fsum(len(group) * (fmean(group) - mean) ** 2 for group in groups)
    spread = fsum(value**2 for value in values)
    if len(values) > MAX_SHUFFLED:
        return chi_square_tail((len(values) - 1) * seen / spread, len(groups) - 1)
    rng, as_far = Random(0), 0
    for shuffles in range(1, _SHUFFLES + 1):
        rng.shuffle(values)
        between, start = 0.0, 0
        for size in sizes:
            between += sum(values[start : start + size]) ** 2 / size
            start += size
        as_far += between >= seen - 1e-9 * spread
        # Besag and Clifford's rule: a large p needs few shuffles.
        if as_far == _ENOUGH:
            return as_far / shuffles
    return (as_far + 1) / (_SHUFFLES + 1)


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Each p, raised to allow for the number of tests."""
    ranked = sorted((p, index) for index, p in enumerate(ps) if p is not None)
    adjusted: list[float | None] = [None] * len(ps)
    highest = 0.0
    for rank, (p, index) in enumerate(ranked):
        adjusted[index] = highest = min(1.0, max(highest, p * (len(ranked) - rank)))
    return adjusted
