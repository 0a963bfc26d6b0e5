# mypy: ignore-errors
"""Activation functions."""

from fractions import Fraction
from typing import Literal

from generator.answers.numeric import ANY_VALUE, PROBABILITY, Range
from generator.matrices import Vector, total
from generator.real import Real, exp, tanh

Pointwise = Literal["identity", "relu", "leaky-relu", "sigmoid", "tanh"]
Activation = Literal[Pointwise, "softmax"]

RANGES: dict[Activation, Range] = {
    "identity": ANY_VALUE,
    "relu": (0, None),
    "leaky-relu": ANY_VALUE,
    "sigmoid": PROBABILITY,
    "tanh": (-1, 1),
    "softmax": PROBABILITY,
}
SLOPE = Real(Fraction(1, 100))
# Past this, exponentials rounded to three places are too coarse to work with.
BY_HAND = 4


def relu(z: Real) -> Real:
    return z.derive(max(z.value, 0))


def sigmoid(z: Real) -> Real:
    return 1 / (1 + exp(-z)) if z > -50 else exp(z) / (1 + exp(z))


def softmax_shift(z: Vector) -> Real:
    """What to take off every entry, so that the exponentials are neither huge nor all tiny."""
    return Real(0) if -BY_HAND <= max(z) <= 2 * BY_HAND else max(z)


def exponentials(z: Vector) -> Vector:
    shift = softmax_shift(z)
    return tuple(exp(entry - shift) for entry in z)


def normalise(values: Vector) -> Vector:
    whole = total(values)
    return tuple(value / whole for value in values)


def softmax(z: Vector) -> Vector:
    return normalise(exponentials(z))


def softmax_steps(z: Vector) -> dict[str, object]:
    powers = exponentials(z)
    return {"z": z, "shift": softmax_shift(z), "powers": powers, "sum": total(powers)}


def activate(activation: Activation, z: Vector, slope: Real = SLOPE) -> Vector:
    match activation:
        case "identity":
            return z
        case "relu":
            return tuple(map(relu, z))
        case "leaky-relu":
            return tuple(entry if entry >= 0 else slope * entry for entry in z)
        case "sigmoid":
            return tuple(map(sigmoid, z))
        case "tanh":
            return tuple(map(tanh, z))
        case "softmax":
            return softmax(z)


def derivative(activation: Pointwise, a: Real, slope: Real = SLOPE) -> Real:
    """f'(z), from a = f(z) as it is done by hand. At a kink it is the slope on the left, which may not be negative."""
    match activation:
        case "identity":
            return Real(1)
        case "relu":
            return Real(1 if a > 0 else 0)
        case "leaky-relu":
            return Real(1) if a > 0 else slope
        case "sigmoid":
            return a * (1 - a)
        case "tanh":
            return 1 - a * a


def is_instructive(activation: Activation, z: Vector) -> bool:
    """Whether applying the function to z can be done by hand, and shows what the function does."""
    match activation:
        case "identity":
            return True
        case "relu" | "leaky-relu":
            clipped = sum(entry <= 0 for entry in z)
            return min(z) < 0 and clipped <= len(z) / 2 if len(z) > 1 else z[0] > 0
        case "sigmoid" | "tanh":
            return all(abs(entry) <= (BY_HAND if activation == "sigmoid" else 2) for entry in z)
        case "softmax":
            return all(abs(entry) <= BY_HAND for entry in z) and max(z) >= 0 and max(z) - min(z) >= Fraction(1, 4)
