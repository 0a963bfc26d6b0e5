# mypy: ignore-errors
"""Loss functions."""

from fractions import Fraction

from generator.errors import NotApplicable
from generator.matrices import Vector, total
from generator.real import Real, ln
from generator.text import Text

# A worked solution cannot print a smaller probability.
LEAST_PROBABILITY = Fraction(1, 10**9)

# What to tell a student who took the logarithm to another base.
OTHER_BASE = Text(
    "The logarithm was taken to base {base}; this loss uses the natural logarithm, ln.",
    "用了以 {base} 为底的对数；这里的损失用自然对数 ln。",
)


def one_hot(number: int, classes: int) -> Vector:
    """Classes are numbered from 1."""
    return tuple(Real(int(other == number)) for other in range(1, classes + 1))


def difference(a: Vector, y: Vector) -> Vector:
    return tuple(output - wanted for output, wanted in zip(a, y, strict=True))


def half_squared_error(a: Vector, y: Vector) -> Real:
    return total(error * error for error in difference(a, y)) / 2


def cross_entropy(p: Vector, y: Vector) -> Real:
    """Raises NotApplicable where a student's p has no logarithm, so that no loss follows from it."""
    terms = [(wanted, probability) for wanted, probability in zip(y, p, strict=True) if wanted != 0]
    if any(probability <= 0 for _, probability in terms):
        raise NotApplicable
    return -total(wanted * ln(probability) for wanted, probability in terms)
