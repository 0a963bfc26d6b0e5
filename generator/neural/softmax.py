"""Softmax with a temperature, its cross-entropy loss, and that loss's gradient."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from generator.answers.numeric import PROBABILITY
from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, Model, Number
from generator.kind import Mistake, misread
from generator.matrices import Vector
from generator.neural.shared.functions import activate, is_instructive, normalise, softmax, softmax_steps
from generator.neural.shared.losses import LEAST_PROBABILITY, OTHER_BASE, cross_entropy, one_hot
from generator.neural.shared.marks import halves_each
from generator.real import Real, ln
from generator.text import Text
from generator.work import Work

TITLE = Text("Softmax and cross-entropy", "Softmax 与交叉熵")
NAMES = {
    "scaled": "z/T, scaled, scaled logits, 缩放后, 缩放后的得分",
    "probabilities": "p, ŷ, softmax, probability, probabilities, 概率",
    "loss": "L, CE, loss, cross-entropy, 损失, 交叉熵",
    "gradient": "dL/dz, p-y, gradient, grad, 梯度",
    "temperature": "T",
}
MAX_CLASSES = 8
# Drawn logits are multiples of one of these: the coarsest that is at most a quarter of the temperature.
_SPACINGS = [Fraction(1, parts) for parts in (1, 2, 10, 100, 1000)]


def _check_temperature(temperature: Real) -> Real:
    if not 0.01 <= temperature <= 100:
        raise InputError(Text("should be from 0.01 to 100", "应在 0.01 到 100 之间"))
    return temperature


Temperature = Annotated[Number, AfterValidator(_check_temperature)]


class Given(Model):
    logits: tuple[Number, ...] = Field(min_length=2, max_length=MAX_CLASSES)
    temperature: Temperature = Real(1)
    target: int | None = None
    gradient: bool = False
    decimals: Decimals = 3

    @property
    def scaled(self) -> Vector:
        return Vector(self.logits) / self.temperature

    @model_validator(mode="after")
    def _check_target(self) -> Self:
        if self.target is None:
            if self.gradient:
                raise InputError(
                    Text(
                        "there is no loss to differentiate without a 'target'", "没有填“target”就没有损失，无法求梯度"
                    ),
                    "gradient",
                )
        elif not 1 <= self.target <= len(self.logits):
            raise InputError(
                Text(
                    f"should be a class from 1 to {len(self.logits)}, but is {self.target}",
                    f"应为 1 到 {len(self.logits)} 之间的类别号，现在是 {self.target}",
                ),
                "target",
            )
        elif softmax(self.scaled)[self.target - 1] < LEAST_PROBABILITY:
            raise InputError(
                Text(
                    "this class's probability is under 1e-9; bring the logits closer together",
                    "该类别的概率小于 1e-9；请缩小各得分之间的差距",
                ),
                "target",
            )
        return self


class Options(Model):
    classes: int = Field(3, ge=2, le=6, description="how many logits", title="类别数")
    temperature: Temperature = Field(
        Real(1), description="what the logits are divided by", title="温度，各得分都要除以它"
    )
    loss: bool = Field(
        True,
        description="whether there is a true class, and its cross-entropy is asked for",
        title="是否给出真实类别并求交叉熵",
    )
    gradient: bool = Field(
        False, description="whether the loss's gradient is asked for too", title="是否还要求损失的梯度"
    )
    decimals: Decimals = 3


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"classes": 4, "temperature": 2},
    "hard": {"classes": 5, "temperature": 0.5, "gradient": True},
}


def draw(rng: Random, options: Options) -> Given:
    temperature = options.temperature.value
    spacing = next(spacing for spacing in _SPACINGS if 4 * spacing <= temperature)
    # Scaled, the logits lie between -2 and 3. No logit is 0, whose exponential needs no working.
    lowest, highest = -int(2 * temperature / spacing), int(3 * temperature / spacing)
    multiples = [multiple for multiple in range(lowest, highest + 1) if multiple != 0]
    return Given(
        logits=Vector(multiple * spacing for multiple in rng.sample(multiples, options.classes)),
        temperature=options.temperature,
        target=rng.randint(1, options.classes) if options.loss else None,
        gradient=options.gradient and options.loss,
        decimals=options.decimals,
    )


def worth_asking(given: Given, work: Work) -> bool:
    p = work.steps["p"]
    # The logarithm of a small probability magnifies its rounding error.
    has_steady_loss = given.target is None or 0.1 <= p[given.target - 1] <= 0.9
    return has_steady_loss and min(p) >= 0.01 and is_instructive("softmax", given.scaled)


def solve(
    given: Given,
    work: Work,
    softmax: Callable[[Vector], Vector] = softmax,
    loss: Callable[[Vector, Vector], Real] = cross_entropy,
    gradient: Callable[[Vector, Vector, Real], Vector] = lambda p, y, temperature: (p - y) / temperature,
) -> None:
    """Find the probabilities, loss and gradient. Each argument after `work` is a step that a mistake may replace."""
    scaled, classes = Vector(given.logits), len(given.logits)
    if given.temperature != 1:
        scaled = work.part("scaled", given.scaled, halves_each(0.5, classes))
    p = work.part("probabilities", softmax(scaled), halves_each(3, classes), within=PROBABILITY)
    work.note(softmax=softmax_steps(scaled), p=p)
    if given.target is not None:
        y = one_hot(given.target, len(p))
        # No loss may follow from a student's own probabilities, but the gradient still does.
        with suppress(NotApplicable):
            work.note(loss=work.part("loss", loss(p, y), marks=2, within=(0, None)))
        if given.gradient:
            work.note(y=y, gradient=work.part("gradient", gradient(p, y, given.temperature), halves_each(2, classes)))


def _logarithm_to_base(base: int) -> Mistake:
    wrong = partial(solve, loss=lambda p, y: cross_entropy(p, y) / ln(base))
    title = Text(f"Logarithm to base {base}", f"用了以 {base} 为底的对数")
    return Mistake(f"log-base-{base}", wrong, OTHER_BASE.format(base=base), title=title)


MISTAKES = (
    Mistake(
        "temperature-ignored",
        misread(solve, lambda given: {"logits": given.temperature * Vector(given.logits)}),
        Text("The logits were not divided by the temperature.", "没有把得分除以温度。"),
        title=Text("Temperature ignored", "没有除以温度"),
    ),
    Mistake(
        "temperature-multiplied",
        # The solver still divides by the temperature, which leaves one factor of it.
        misread(solve, lambda given: {"logits": given.temperature**2 * Vector(given.logits)}),
        Text(
            "The logits were multiplied by the temperature. They are divided, so a high one evens them out.",
            "把得分乘以了温度；应当除以温度，因此温度越高，分布越平缓。",
        ),
        title=Text("Multiplied by the temperature", "乘以了温度"),
    ),
    Mistake(
        "softmax-without-exp",
        partial(solve, softmax=normalise),
        Text("Take the exponential of each entry before dividing by the sum.", "应先对每个分量取指数，再除以总和。"),
        title=Text("Softmax without exponentials", "softmax 没有取指数"),
    ),
    Mistake(
        "sigmoid-of-each",
        partial(solve, softmax=partial(activate, "sigmoid")),
        Text(
            "Each entry went through a sigmoid by itself. Softmax divides by one sum, so its outputs add up to 1.",
            "对每个分量单独用了 sigmoid；softmax 的各分量除以同一个总和，输出之和为 1。",
        ),
        title=Text("Sigmoid used for softmax", "把 softmax 算成了 sigmoid"),
    ),
    _logarithm_to_base(10),
    _logarithm_to_base(2),
    Mistake(
        "loss-sign",
        partial(solve, loss=lambda p, y: -cross_entropy(p, y)),
        Text(
            "The minus sign of -ln p was lost; a cross-entropy is never negative.",
            "漏掉了 -ln p 的负号；交叉熵不会是负数。",
        ),
        title=Text("Minus sign of the loss lost", "损失漏了负号"),
    ),
    Mistake(
        "predicted-class",
        partial(solve, loss=lambda p, y: cross_entropy(p, one_hot(p.index(max(p)) + 1, len(p)))),
        Text(
            "The largest probability was used, but the loss looks at that of the true class.",
            "用了最大的概率；损失取决于真实类别的概率。",
        ),
        title=Text("Loss taken from the largest probability", "用最大的概率算了损失"),
    ),
    Mistake(
        "loss-weighted-by-p",
        partial(solve, loss=lambda p, y: cross_entropy(p, p * y)),
        Text(
            "The logarithm was multiplied by p, as in an entropy. Its weight is the label: 1 for the true class.",
            "像求熵那样把对数乘以了 p；对数前的系数是标签，真实类别的标签为 1。",
        ),
        title=Text("Logarithm multiplied by p", "对数前多乘了 p"),
    ),
    Mistake(
        "gradient-reversed",
        partial(solve, gradient=lambda p, y, temperature: (y - p) / temperature),
        Text(
            "The gradient has p - y, not y - p: raising the true class's logit lowers the loss.",
            "梯度中是 p - y 而不是 y - p：增大真实类别的得分会使损失减小。",
        ),
        title=Text("Gradient taken as y − p", "梯度写成了 y − p"),
    ),
    Mistake(
        "gradient-without-temperature",
        partial(solve, gradient=lambda p, y, temperature: p - y),
        Text(
            "p - y is the gradient with respect to z/T. The chain rule adds a factor of 1/T.",
            "p - y 是对 z/T 的梯度；由链式法则，还要乘以 1/T。",
        ),
        title=Text("Gradient not divided by T", "梯度没有除以温度"),
    ),
)
