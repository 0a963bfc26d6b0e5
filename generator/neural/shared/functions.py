"""Activation functions and their derivatives, and tests of whether an input to one makes a good exercise."""

from collections.abc import Sequence
from typing import Literal

from generator.answers.numeric import ANY_VALUE, PROBABILITY, Range
from generator.matrices import Vector, total
from generator.real import Real, exp, tanh

# A pointwise function takes each entry of a vector by itself. Softmax needs them all.
Pointwise = Literal["identity", "relu", "leaky-relu", "sigmoid", "tanh"]
Activation = Literal[Pointwise, "softmax"]

# The values that each function can take. An answer outside them is wrong, however near to the key.
RANGES: dict[Activation, Range] = {
    "identity": ANY_VALUE,
    "relu": (0, None),
    "leaky-relu": ANY_VALUE,
    "sigmoid": PROBABILITY,
    "tanh": (-1, 1),
    "softmax": PROBABILITY,
}
# Leaky ReLU's slope below zero, unless a problem gives another.
SLOPE = Real(0.01)
# The largest exponent that suits work by hand. Past it, exponentials rounded to three places are too coarse.
MAX_EXPONENT = 4
# Past this, tanh is too near to ±1 to show anything.
MAX_TANH_INPUT = 2
# Below this, the sigmoid's e^(-z) is needlessly huge.
_VERY_NEGATIVE = -50


def relu(z: Real) -> Real:
    return z if z > 0 else z.derive(0)


def sigmoid(z: Real) -> Real:
    return 1 / (1 + exp(-z)) if z > _VERY_NEGATIVE else exp(z) / (1 + exp(z))


def _shifted_exponentials(z: Vector) -> tuple[Real, Vector]:
    """Return a shift, and e^(z - shift). The shift leaves softmax as it is, and keeps the powers easy to write."""
    shift = Real(0) if -MAX_EXPONENT <= max(z) <= 2 * MAX_EXPONENT else max(z)
    return shift, Vector(map(exp, z - shift))


def normalise(values: Vector) -> Vector:
    """Divide the values by their sum."""
    return values / total(values)


def softmax(z: Vector) -> Vector:
    _, powers = _shifted_exponentials(z)
    return normalise(powers)


def softmax_steps(z: Vector) -> dict[str, object]:
    """Return the values on the way to softmax(z), for a worked solution."""
    shift, powers = _shifted_exponentials(z)
    return {"z": z, "shift": shift, "powers": powers, "sum": total(powers)}


def activate(activation: Activation, z: Vector, slope: Real = SLOPE) -> Vector:
    """Apply the function of that name to z. Only leaky ReLU uses the slope."""
    match activation:
        case "identity":
            return z
        case "relu":
            return Vector(map(relu, z))
        case "leaky-relu":
            return Vector(entry if entry >= 0 else slope * entry for entry in z)
        case "sigmoid":
            return Vector(map(sigmoid, z))
        case "tanh":
            return Vector(map(tanh, z))
        case "softmax":
            return softmax(z)


def derivative(activation: Pointwise, a: Real, slope: Real = SLOPE) -> Real:
    """Return f'(z), worked out from a = f(z) as it is by hand.

    At a ReLU's kink it is the slope on the left. A leaky ReLU's slope must not be negative.
    """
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


def is_instructive(activation: Activation, z: Sequence[Real]) -> bool:
    """Tell whether applying the function to z can be done by hand, and shows what the function does."""
    match activation:
        case "identity":
            return True
        case "relu" | "leaky-relu":
            if len(z) == 1:
                return z[0] > 0
            clipped = sum(entry <= 0 for entry in z)
            return min(z) < 0 and clipped <= len(z) / 2
        case "sigmoid":
            return max(map(abs, z)) <= MAX_EXPONENT
        case "tanh":
            return max(map(abs, z)) <= MAX_TANH_INPUT
        case "softmax":
            # Entries that are close together give nearly equal outputs, which can be guessed.
            return max(map(abs, z)) <= MAX_EXPONENT and max(z) >= 0 and max(z) - min(z) >= 0.25


def clips_fairly(activation: Activation, z: Vector) -> bool:
    """Tell whether a ReLU would clip a third of the entries. Any other function passes.

    Each clipped entry saves work in the next layer, so every version of a problem must clip the same number.
    """
    return "relu" not in activation or sum(entry < 0 for entry in z) == (len(z) + 1) // 3
