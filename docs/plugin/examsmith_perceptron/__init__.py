"""One step of perceptron learning: w ← w + η (t − y) x."""

from random import Random
from typing import Self

from examsmith import kinds
from examsmith.kinds import Field, InputError, Mistake, Model, Number, Real, Text, VectorField, Work, misread

TITLE = Text("Perceptron learning", "感知机学习")


class Given(Model):
    input: VectorField
    weights: VectorField
    target: int = Field(ge=0, le=1)
    rate: Number = Real(1)
    decimals: kinds.Decimals = 3

    @kinds.model_validator(mode="after")
    def _fits(self) -> Self:
        if len(self.weights) != len(self.input):
            raise InputError(f"there should be one for each of the {len(self.input)} inputs", "weights")
        return self


class Options(Model):
    inputs: int = Field(3, ge=2, le=6, description="how many inputs the perceptron has")
    rate: Number = Field(Real(1), description="the learning rate")


LEVELS = {"easy": {"inputs": 2, "rate": 2}, "medium": {"rate": 0.5}, "hard": {"inputs": 4, "rate": 0.2}}


def draw(rng: Random, options: Options) -> Given:
    x, w = (kinds.random_vector(rng, options.inputs, [-4, -3, -2, -1, 1, 2, 3, 4]) for _ in range(2))
    # The target is the class that the perceptron does not give, so that there is something to learn.
    return Given(input=x, weights=w, target=0 if w @ x > 0 else 1, rate=options.rate)


def solve(given: Given, work: Work) -> None:
    # work.part returns the exact value for the key, and the student's own for follow-through.
    z = work.part("z", given.weights @ given.input)
    y = 1 if z > 0 else 0
    step = given.rate * (given.target - y)
    weights = work.part("weights", given.weights + step * given.input, marks=2)
    after = work.part("after", weights @ given.input)
    work.note(z=z, y=y, step=step, weights=weights, after=after)


MISTAKES = (
    Mistake(
        "sign-reversed",
        misread(solve, lambda given: {"rate": -given.rate}),
        Text("The error is t − y, not y − t.", "误差是 t − y，而不是 y − t。"),
        title=Text("Error taken as y − t", "误差写成了 y − t"),
    ),
    Mistake(
        "rate-left-out",
        misread(solve, {"rate": Real(1)}),
        Text("Multiply the change by the learning rate.", "修正量还要乘以学习率。"),
        title=Text("Learning rate left out", "漏乘学习率"),
    ),
)
