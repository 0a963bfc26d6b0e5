"""The cross-entropy loss and what goes with it, for the softmax and backpropagation kinds."""

from generator.errors import NotApplicable
from generator.matrices import Vector, total
from generator.real import Real, ln
from generator.text import Text

# A worked solution cannot print a smaller probability.
LEAST_PROBABILITY = Real(1e-9)

# What to tell a student who took the logarithm to another base.
OTHER_BASE = Text(
    "The logarithm was taken to base {base}; this loss uses the natural logarithm, ln.",
    "用了以 {base} 为底的对数；这里的损失用自然对数 ln。",
)


def one_hot(true_class: int, classes: int) -> Vector:
    """Return the label that is 1 at the true class and 0 elsewhere. Classes are numbered from 1."""
    return Vector(1 if number == true_class else 0 for number in range(1, classes + 1))


def cross_entropy(p: Vector, y: Vector) -> Real:
    """Return -Σ y ln p, for the probabilities p and the label y.

    Raises NotApplicable if a student's own p has no logarithm, since no loss follows from it.
    """
    terms = [(label, probability) for label, probability in zip(y, p, strict=True) if label != 0]
    if any(probability <= 0 for _, probability in terms):
        raise NotApplicable
    return -total(label * ln(probability) for label, probability in terms)
