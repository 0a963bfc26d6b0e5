"""Which thresholds make a neuron fit its examples? It fires when w · x > θ, so the answer is an interval."""

from random import Random
from typing import Self

from examsmith import kinds
from examsmith.kinds import Field, InputError, MatrixField, Mistake, Model, NotApplicable, Text, VectorField, Work

from .interval import INTERVAL, Interval

TITLE = Text("The threshold of a neuron", "神经元的阈值")
ANSWER_TYPES = [INTERVAL]


class Given(Model):
    weights: VectorField
    firing: MatrixField
    """The inputs on which the neuron should fire, one a row."""
    silent: MatrixField

    @kinds.model_validator(mode="after")
    def _fits(self) -> Self:
        if any(len(x) != len(self.weights) for x in (*self.firing, *self.silent)):
            raise InputError("there should be one for each entry of an input", "weights")
        if max(self.silent @ self.weights) >= min(self.firing @ self.weights):
            raise InputError("no threshold separates the inputs with these", "weights")
        return self


class Options(Model):
    inputs: int = Field(2, ge=2, le=4, description="how many inputs the neuron has")


LEVELS = {"easy": {"inputs": 2}, "medium": {"inputs": 3}, "hard": {"inputs": 4}}


def draw(rng: Random, options: Options) -> Given:
    values = [-3, -2, -1, 1, 2, 3]
    weights = kinds.random_vector(rng, options.inputs, values)
    inputs = sorted(kinds.random_matrix(rng, (4, options.inputs), values), key=lambda x: x @ weights)
    if len({x @ weights for x in inputs}) < 4:
        raise NotApplicable
    return Given(weights=weights, silent=rng.sample(inputs[:2], 2), firing=rng.sample(inputs[2:], 2))


def solve(given: Given, work: Work, fires_at_threshold: bool = False) -> None:
    firing = work.part("firing", given.firing @ given.weights)
    silent = work.part("silent", given.silent @ given.weights)
    signs = ("<", "≤") if fires_at_threshold else ("≤", "<")
    work.part("threshold", Interval(max(silent), *signs, min(firing)), marks=2)
    work.note(firing=firing, silent=silent)


MISTAKES = (
    Mistake(
        "fires-at-threshold",
        lambda given, work: solve(given, work, fires_at_threshold=True),
        Text("The neuron stays silent when z equals θ.", "z 等于 θ 时，神经元不激活。"),
    ),
)
