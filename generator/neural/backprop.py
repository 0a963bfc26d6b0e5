# mypy: ignore-errors
"""Backpropagation, and one step of gradient descent on one example."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from generator.errors import InputError, NotApplicable
from generator.fields import Number, VectorField
from generator.kind import Mistake, misread
from generator.matrices import Matrix, Vector, dot, flatten, shape, total, transpose
from generator.neural import fnn
from generator.neural.fnn import Layer
from generator.neural.shared.functions import RANGES, Activation, derivative, softmax_steps
from generator.neural.shared.losses import (
    LEAST_PROBABILITY,
    OTHER_BASE,
    cross_entropy,
    difference,
    half_squared_error,
    one_hot,
)
from generator.real import Real, ln
from generator.text import Text
from generator.work import Work

TITLE = Text("Backpropagation", "反向传播")
NAMES = {
    "z": "z#, net, net input, pre-activation, weighted sum, 净输入, 加权和, 激活前",
    "a": "a#, h, ŷ, output, activation, sigmoid, σ, relu, tanh, softmax, f, 输出, 激活值, 激活后",
    "loss": "L, E, J, loss, error, cost, MSE, cross-entropy, 损失, 误差, 交叉熵",
    "delta": "δ#, dL/dz, error term, 误差项",
    "dw": "dW#, dL/dW, ∇W, gradient, grad, 梯度",
    "w": "W#, weight, 权重, 权值",
    "b": "b#, bias, 偏置",
    "arriving": "dL/da, dL/dy",
}
MAX_LAYERS, MAX_NEURONS = 3, 6

Loss = Literal["squared", "cross-entropy"]


def _positive(rate: Real) -> Real:
    if rate <= 0:
        raise InputError("should be above 0")
    return rate


Rate = Annotated[Number, AfterValidator(_positive)]


def _check_pairing(activations: list[Activation], loss: Loss) -> None:
    for index, activation in enumerate(activations):
        if activation == "softmax" and (index < len(activations) - 1 or loss == "squared"):
            cause = "softmax may only be the last layer's, with 'loss: cross-entropy'"
            raise InputError(cause, "layers", index, "activation")
    if loss == "cross-entropy" and activations[-1] not in ("sigmoid", "softmax"):
        raise InputError(f"cross-entropy needs a sigmoid or softmax in the last layer, not {activations[-1]}", "loss")


class Given(fnn.Given):
    layers: tuple[Layer, ...] = Field(min_length=1, max_length=MAX_LAYERS)
    target: VectorField
    rate: Rate
    loss: Loss = "squared"

    def outcomes(self, a: Vector) -> Vector:
        """The probabilities that a cross-entropy sums over. A sigmoid stands for two, a and 1 - a."""
        return a if self.layers[-1].activation == "softmax" else flatten((entry, 1 - entry) for entry in a)

    def loss_at(self, a: Vector) -> Real:
        if self.loss == "squared":
            return half_squared_error(a, self.target)
        return cross_entropy(self.outcomes(a), self.outcomes(self.target))

    @model_validator(mode="after")
    def _can_be_trained(self) -> Self:
        if max(self.sizes) > MAX_NEURONS:
            place = "input" if len(self.input) > MAX_NEURONS else "layers"
            raise InputError(f"{max(self.sizes)} neurons in a layer are past the limit of {MAX_NEURONS}", place)
        if len(self.target) != self.sizes[-1]:
            raise InputError(f"it has {len(self.target)} entries, but the last layer has {self.sizes[-1]}", "target")
        for index, layer in enumerate(self.layers):
            if layer.slope < 0:
                raise InputError("should not be negative", "layers", index, "slope")
        _check_pairing([layer.activation for layer in self.layers], self.loss)
        if self.loss == "cross-entropy":
            self._check_probabilities()
        return self

    def _check_probabilities(self) -> None:
        if not all(0 <= wanted.value <= 1 for wanted in self.target):
            raise InputError("with cross-entropy, each entry is from 0 to 1", "target")
        if self.layers[-1].activation == "softmax" and total(self.target) != 1:
            raise InputError("after a softmax, the entries add up to 1, as in [0, 1]", "target")
        pairs = zip(self.outcomes(_output(self)), self.outcomes(self.target), strict=True)
        if any(wanted != 0 and probability < LEAST_PROBABILITY for probability, wanted in pairs):
            raise InputError("the network gives it a probability under 1e-9; use smaller weights", "target")


def _output(network: fnn.Given) -> Vector:
    a = network.input
    for layer in network.layers:
        a = layer.activate(layer.weigh(a))
    return a


class Options(fnn.Options):
    sizes: tuple[Annotated[int, Field(ge=1, le=4)], ...] = Field(
        (2, 3, 1), min_length=2, max_length=MAX_LAYERS + 1, description="neurons in each layer, the input first"
    )
    output: Activation = Field("identity", description="the last layer's activation")
    loss: Loss | None = Field(None, description="if not set, cross-entropy after a softmax, and otherwise squared")
    rate: Rate = Field(Real(Fraction(1, 2)), description="the learning rate")


LEVELS: dict[str, dict[str, object]] = {
    "easy": {"bias": False, "rate": 0.01},
    "medium": {"output": "sigmoid"},
    "hard": {"sizes": [2, 2, 2], "hidden": "tanh", "output": "softmax"},
}


def _draw_target(rng: Random, activation: Activation, a: Vector) -> Vector:
    match activation:
        case "softmax":
            return one_hot(rng.randint(1, len(a)), len(a))
        case "sigmoid" | "tanh":
            return tuple(Real(rng.choice((0 if activation == "sigmoid" else -1, 1))) for _ in a)
        case _:
            return tuple(Real(round(output.value) + rng.choice((-1, 1)) * rng.randint(2, 7)) for output in a)


def draw(rng: Random, options: Options) -> Given:
    network = fnn.draw(rng, options)
    last = network.layers[-1].activation
    loss = options.loss or ("cross-entropy" if last == "softmax" else "squared")
    data = {**dict(network), "target": _draw_target(rng, last, _output(network)), "rate": options.rate, "loss": loss}
    try:
        return Given.read(data)
    except InputError as error:
        raise InputError(error.cause, "options") from None


def _is_lively(activation: Activation, z: Vector) -> bool:
    """Whether the values are small, no sigmoid is nearly flat, and no neuron's working can be read off another's."""
    sizes = [abs(entry) for entry in z]
    return max(sizes) <= (2 if activation == "sigmoid" else 9) and len(set(sizes)) >= min(len(z), 2)


def worth_asking(given: Given, work: Work) -> bool:
    def shows(move: Real) -> bool:
        """A weight that is left as it was must not pass for one that has moved."""
        return move == 0 or move.places <= given.decimals or abs(move) >= Fraction(5, 10**given.decimals)

    for step in work.steps["backward"]:
        moves = [given.rate * slope for slope in (*flatten(step["gradient"]), *step["delta"])]
        live = [error for error in step["delta"] if error != 0]
        # Only a ReLU may stop the error, which it does equally often in every version.
        if 0 in step["arriving"] or len(set(live)) < min(len(live), 2) or not all(map(shows, moves)):
            return False
    # The logarithm of a small probability magnifies its rounding error.
    steady = given.loss == "squared" or min(given.outcomes(work.steps["layers"][-1]["a"])) >= Fraction(1, 20)
    return steady and all(_is_lively(step["layer"].activation, step["z"]) for step in work.steps["layers"])


def _slopes(layer: Layer, a: Vector) -> Vector:
    if layer.activation == "softmax":
        raise NotApplicable
    return tuple(derivative(layer.activation, entry, layer.slope) for entry in a)


def _outer(delta: Vector, a: Vector) -> Matrix:
    return tuple(tuple(error * entry for entry in a) for error in delta)


def _descend(values: Vector, gradient: Vector, rate: Real) -> Vector:
    return tuple(value - rate * slope for value, slope in zip(values, gradient, strict=True))


def _forward(given: Given, work: Work) -> list[Vector]:
    """The input, then each layer's output."""
    a = [given.input]
    for number, layer in enumerate(given.layers, start=1):
        z = work.part(f"z{number}", layer.weigh(a[-1]), optional=True)
        a.append(work.part(f"a{number}", layer.activate(z), within=RANGES[layer.activation]))
        softmax = softmax_steps(z) if layer.activation == "softmax" else None
        work.step("layers", layer=layer, before=a[-2], z=z, a=a[-1], softmax=softmax)
    return a


def solve(
    given: Given,
    work: Work,
    loss: Callable[[Given, Vector], Real] = Given.loss_at,
    error: Callable[[Given, Vector], Vector] = lambda given, a: difference(a, given.target),
    slopes: Callable[[Layer, Vector], Vector] = _slopes,
    outer: Callable[[Vector, Vector], Matrix] = _outer,
    backwards: Callable[[Matrix, Matrix], Matrix] = lambda old, new: transpose(old),
) -> None:
    a = _forward(given, work)
    with suppress(NotApplicable):
        work.note(loss=work.part("loss", loss(given, a[-1]), within=(0, None)))
    arriving = error(given, a[-1])
    for number, layer in reversed(list(enumerate(given.layers, start=1))):
        # Under a cross-entropy, the last activation's derivative cancels.
        cancels = given.loss == "cross-entropy" and number == len(given.layers)
        local = None if cancels else slopes(layer, a[number])
        delta = arriving if local is None else tuple(g * slope for g, slope in zip(arriving, local, strict=True))
        delta = work.part(f"delta{number}", delta, marks=2)
        gradient = work.part(f"dw{number}", outer(delta, a[number - 1]), optional=True)
        rows = zip(layer.weights, gradient, strict=True)
        weights = work.part(f"w{number}", tuple(_descend(*pair, given.rate) for pair in rows), marks=2)
        bias = work.part(f"b{number}", _descend(layer.bias, delta, given.rate), marks=0.5, optional=not given.has_bias)
        facts = {"arriving": arriving, "slopes": local, "delta": delta, "gradient": gradient}
        work.step("backward", number=number, layer=layer, weights=weights, bias=bias, **facts)
        arriving = tuple(dot(row, delta) for row in backwards(layer.weights, weights))


def _turned_if_square(matrix: Matrix) -> Matrix:
    rows, columns = shape(matrix)
    return transpose(matrix) if rows == columns else matrix


def _only_for(loss: Loss, given: Given) -> None:
    if given.loss != loss:
        raise NotApplicable


def _without_half(given: Given, work: Work) -> None:
    _only_for("squared", given)
    solve(
        given,
        work,
        loss=lambda given, a: 2 * given.loss_at(a),
        error=lambda given, a: tuple(2 * error for error in difference(a, given.target)),
    )


def _to_base_ten(given: Given, work: Work) -> None:
    _only_for("cross-entropy", given)
    solve(given, work, loss=lambda given, a: given.loss_at(a) / ln(Real(10)))


def _derivative_kept(given: Given, a: Vector) -> Vector:
    _only_for("cross-entropy", given)
    return tuple((output - y) * derivative("sigmoid", output) for output, y in zip(a, given.target, strict=True))


MISTAKES = (
    Mistake(
        "half-left-out",
        _without_half,
        Text(
            "The loss has a factor of 1/2, which cancels the 2 that the square gives its derivative.",
            "损失中有系数 1/2，求导时它与平方产生的 2 相消。",
        ),
    ),
    Mistake("log-base-10", _to_base_ten, OTHER_BASE.format(base=10)),
    Mistake(
        "error-reversed",
        partial(solve, error=lambda given, a: difference(given.target, a)),
        Text(
            "Here δ is ∂L/∂z, so it starts from the output minus the target, a - y, not y - a.",
            "这里 δ = ∂L/∂z，应从“输出减目标”即 a - y 算起，而不是 y - a。",
        ),
    ),
    Mistake(
        "derivative-left-out",
        partial(solve, slopes=lambda layer, a: (Real(1),) * len(a)),
        Text(
            "The error was not multiplied by the derivative of the layer's activation.",
            "误差没有乘以该层激活函数的导数。",
        ),
    ),
    Mistake(
        "output-for-derivative",
        partial(solve, slopes=lambda layer, a: _slopes(layer, a) if layer.activation == "identity" else a),
        Text(
            "The error was multiplied by the activation's value f(z), not by its derivative f'(z).",
            "误差乘的是激活值 f(z)，而应当乘导数 f'(z)。",
        ),
    ),
    Mistake(
        "derivative-counted-twice",
        partial(solve, error=_derivative_kept),
        Text(
            "With cross-entropy, a - y is already ∂L/∂z for the last layer; it is not multiplied by a(1 - a).",
            "使用交叉熵时，a - y 已经是输出层的 ∂L/∂z，不必再乘 a(1 - a)。",
        ),
    ),
    Mistake(
        "new-weights-used",
        partial(solve, backwards=lambda old, new: transpose(new)),
        Text(
            "The error was passed back through the updated weights. Every gradient uses the old ones.",
            "用更新后的权重回传了误差；所有梯度都应使用更新前的权重计算。",
        ),
    ),
    Mistake(
        "weights-not-transposed",
        partial(solve, backwards=lambda old, new: _turned_if_square(transpose(old))),
        Text(
            "The error goes back through the transpose of W: a neuron's outgoing weights are one column.",
            "误差要经 W 的转置回传：一个神经元连向下一层的权重是 W 的一列。",
        ),
    ),
    Mistake(
        "gradient-transposed",
        partial(solve, outer=lambda delta, a: _turned_if_square(_outer(delta, a))),
        Text(
            "The gradient was transposed: row j, column i is neuron j's δ times input i.",
            "梯度矩阵写成了转置：第 j 行第 i 列应是神经元 j 的 δ 乘以第 i 个输入。",
        ),
    ),
    Mistake(
        "gradient-added",
        misread(solve, lambda given: {"rate": -given.rate}),
        Text(
            "The gradient was added. It points uphill, so descent subtracts it.",
            "把梯度加上去了；梯度指向损失增大的方向，梯度下降应当减去它。",
        ),
    ),
    Mistake(
        "rate-left-out",
        misread(solve, lambda given: {"rate": Real(1)}),
        Text("The gradient was not multiplied by the learning rate.", "梯度没有乘以学习率。"),
    ),
)

FIGURES = fnn.FIGURES
