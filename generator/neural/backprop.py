"""Backpropagation: a forward pass, the loss, and one step of gradient descent on one example.

The network is that of `fnn`. A layer's δ is ∂L/∂z, so the gradient of its weights is δ times its input.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from generator.errors import InputError, NotApplicable
from generator.fields import Number, VectorField
from generator.kind import Mistake, misread
from generator.matrices import Matrix, Vector, flatten, total
from generator.neural import fnn
from generator.neural.fnn import Layer
from generator.neural.shared.functions import RANGES, Activation, derivative, softmax_steps
from generator.neural.shared.losses import LEAST_PROBABILITY, OTHER_BASE, cross_entropy, one_hot
from generator.neural.shared.marks import halves_each
from generator.neural.shared.transposing import transposed_if_square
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


def _check_positive(rate: Real) -> Real:
    if rate <= 0:
        raise InputError(Text("should be above 0", "应大于 0"))
    return rate


Rate = Annotated[Number, AfterValidator(_check_positive)]


def _check_loss_suits_activations(activations: list[Activation], loss: Loss) -> None:
    for index, activation in enumerate(activations):
        if activation == "softmax" and (index < len(activations) - 1 or loss == "squared"):
            cause = Text(
                "softmax may only be the last layer's, with 'loss: cross-entropy'",
                "softmax 只能用于输出层，且须写明“loss: cross-entropy”",
            )
            raise InputError(cause, "layers", index, "activation")
    if loss == "cross-entropy" and activations[-1] not in ("sigmoid", "softmax"):
        raise InputError(
            Text(
                f"cross-entropy needs a sigmoid or softmax in the last layer, not {activations[-1]}",
                f"使用交叉熵时，输出层须为 sigmoid 或 softmax，不能是 {activations[-1]}",
            ),
            "loss",
        )


class Given(fnn.Given):
    layers: tuple[Layer, ...] = Field(min_length=1, max_length=MAX_LAYERS)
    target: VectorField
    rate: Rate
    loss: Loss = "squared"

    def outcomes(self, a: Vector) -> Vector:
        """Return the probabilities that a cross-entropy sums over. A sigmoid's output stands for two: a and 1 - a."""
        if self.layers[-1].activation == "softmax":
            return a
        return Vector(flatten((entry, 1 - entry) for entry in a))

    def loss_at(self, a: Vector) -> Real:
        """Return the loss if the network's output is `a`."""
        if self.loss == "squared":
            error = a - self.target
            return total(error * error) / 2
        return cross_entropy(self.outcomes(a), self.outcomes(self.target))

    @model_validator(mode="after")
    def _check_trainable(self) -> Self:
        if max(self.sizes) > MAX_NEURONS:
            place = "input" if len(self.input) > MAX_NEURONS else "layers"
            raise InputError(
                Text(
                    f"{max(self.sizes)} neurons in a layer are past the limit of {MAX_NEURONS}",
                    f"某一层有 {max(self.sizes)} 个神经元，超过了上限 {MAX_NEURONS}",
                ),
                place,
            )
        if len(self.target) != self.sizes[-1]:
            raise InputError(
                Text(
                    f"it has {len(self.target)} entries, but the last layer has {self.sizes[-1]}",
                    f"它有 {len(self.target)} 个分量，而输出层有 {self.sizes[-1]} 个神经元",
                ),
                "target",
            )
        for index, layer in enumerate(self.layers):
            if layer.slope < 0:
                raise InputError(Text("should not be negative", "不能为负数"), "layers", index, "slope")
        _check_loss_suits_activations([layer.activation for layer in self.layers], self.loss)
        if self.loss == "cross-entropy":
            self._check_probabilities()
        return self

    def _check_probabilities(self) -> None:
        if not all(0 <= label <= 1 for label in self.target):
            raise InputError(
                Text("with cross-entropy, each entry is from 0 to 1", "使用交叉熵时，每个分量都应在 0 到 1 之间"),
                "target",
            )
        if self.layers[-1].activation == "softmax" and total(self.target) != 1:
            raise InputError(
                Text(
                    "after a softmax, the entries add up to 1, as in [0, 1]",
                    "输出层为 softmax 时，各分量之和应为 1，如 [0, 1]",
                ),
                "target",
            )
        pairs = zip(self.outcomes(_network_output(self)), self.outcomes(self.target), strict=True)
        if any(label != 0 and probability < LEAST_PROBABILITY for probability, label in pairs):
            raise InputError(
                Text(
                    "the network gives it a probability under 1e-9; use smaller weights",
                    "网络给出的概率小于 1e-9；请改用较小的权重",
                ),
                "target",
            )


def _network_output(network: fnn.Given) -> Vector:
    a = network.input
    for layer in network.layers:
        a = layer.activate(layer.weights @ a + layer.bias)
    return a


class Options(fnn.Options):
    sizes: tuple[Annotated[int, Field(ge=1, le=4)], ...] = Field(
        (2, 3, 1),
        min_length=2,
        max_length=MAX_LAYERS + 1,
        description="neurons in each layer, the input first",
        title="各层的神经元个数，从输入层写起",
    )
    output: Activation = Field("identity", description="the last layer's activation", title="输出层的激活函数")
    loss: Loss | None = Field(
        None,
        description="if not set, cross-entropy after a softmax, and otherwise squared",
        title="损失函数；不填时，softmax 之后用交叉熵，其余用平方误差",
    )
    rate: Rate = Field(Real(0.5), description="the learning rate", title="学习率")


LEVELS: dict[str, dict[str, object]] = {
    "easy": {"bias": False, "rate": 0.01},
    "medium": {"output": "sigmoid"},
    "hard": {"sizes": [2, 2, 2], "hidden": "tanh", "output": "softmax"},
}


def _draw_target(rng: Random, activation: Activation, a: Vector) -> Vector:
    """Draw a target that suits the last layer's activation, whose output is `a`."""
    match activation:
        case "softmax":
            return one_hot(rng.randint(1, len(a)), len(a))
        case "sigmoid":
            return Vector(rng.choice((0, 1)) for _ in a)
        case "tanh":
            return Vector(rng.choice((-1, 1)) for _ in a)
        case _:
            return Vector(round(output.value) + rng.choice((-1, 1)) * rng.randint(2, 7) for output in a)


def draw(rng: Random, options: Options) -> Given:
    network = fnn.draw(rng, options)
    last = network.layers[-1].activation
    loss = options.loss or ("cross-entropy" if last == "softmax" else "squared")
    target = _draw_target(rng, last, _network_output(network))
    try:
        return Given.read({**dict(network), "target": target, "rate": options.rate, "loss": loss})
    except InputError as error:
        raise InputError(error.cause, "options") from None


def worth_asking(given: Given, work: Work) -> bool:
    """Tell whether the values are small and varied, and every update is large enough to show after rounding."""
    for step in work.steps["layers"]:
        sizes = [abs(entry) for entry in step["z"]]
        # Past 2 a sigmoid is nearly flat. Neurons with equal sizes can be read off one another.
        largest = 2 if step["layer"].activation == "sigmoid" else 9
        if max(sizes) > largest or len(set(sizes)) < min(len(sizes), 2):
            return False
    least_visible = Real(5) / 10**given.decimals
    for step in work.steps["backward"]:
        errors = [error for error in step["delta"] if error != 0]
        # Only a ReLU may stop the error, which it does equally often in every version.
        if 0 in step["arriving"] or len(set(errors)) < min(len(errors), 2):
            return False
        # A weight that is left as it was must not pass for one that was updated.
        updates = given.rate * Vector((*flatten(step["gradient"]), *step["delta"]))
        if any(update.places > given.decimals and 0 < abs(update) < least_visible for update in updates):
            return False
    # The logarithm of a small probability magnifies its rounding error.
    return given.loss == "squared" or min(given.outcomes(work.steps["layers"][-1]["a"])) >= 0.05


def _derivatives(layer: Layer, a: Vector) -> Vector:
    """Return f'(z) for each neuron of a layer whose output is `a`."""
    if layer.activation == "softmax":
        raise NotApplicable
    return Vector(derivative(layer.activation, entry, layer.slope) for entry in a)


def _outer_product(delta: Vector, a: Vector) -> Matrix:
    return Matrix(error * a for error in delta)


def _forward(given: Given, work: Work) -> list[Vector]:
    """Run the forward pass, and return the input followed by each layer's output."""
    a = [given.input]
    for number, layer in enumerate(given.layers, start=1):
        marks = halves_each(1, len(layer.bias))
        z = work.part(f"z{number}", layer.weights @ a[-1] + layer.bias, marks, optional=True)
        a.append(work.part(f"a{number}", layer.activate(z), marks, within=RANGES[layer.activation]))
        softmax = softmax_steps(z) if layer.activation == "softmax" else None
        work.step("layers", layer=layer, before=a[-2], z=z, a=a[-1], softmax=softmax)
    return a


def solve(
    given: Given,
    work: Work,
    loss: Callable[[Given, Vector], Real] = Given.loss_at,
    output_error: Callable[[Given, Vector], Vector] = lambda given, a: a - given.target,
    derivatives: Callable[[Layer, Vector], Vector] = _derivatives,
    weight_gradient: Callable[[Vector, Vector], Matrix] = _outer_product,
    pass_back: Callable[[Matrix, Matrix, Vector], Vector] = lambda old, new, delta: old.T @ delta,
) -> None:
    """Go forward, then back from the last layer. Each argument after `work` is a step that a mistake may replace."""
    a = _forward(given, work)
    # No loss may follow from a student's own output, but the gradients still do.
    with suppress(NotApplicable):
        work.note(loss=work.part("loss", loss(given, a[-1]), within=(0, None)))
    arriving = output_error(given, a[-1])
    for number, layer in reversed(list(enumerate(given.layers, start=1))):
        if given.loss == "cross-entropy" and number == len(given.layers):
            # The last activation's derivative cancels against that of the loss.
            slopes, delta = None, arriving
        else:
            slopes = derivatives(layer, a[number])
            delta = arriving * slopes
        neurons, links = len(layer.bias), len(flatten(layer.weights))
        delta = work.part(f"delta{number}", delta, halves_each(2, neurons))
        gradient = work.part(f"dw{number}", weight_gradient(delta, a[number - 1]), halves_each(1, links), optional=True)
        weights = work.part(f"w{number}", layer.weights - given.rate * gradient, halves_each(2, links))
        bias = work.part(
            f"b{number}", layer.bias - given.rate * delta, halves_each(0.5, neurons), optional=not given.has_bias
        )
        gradients = {"arriving": arriving, "slopes": slopes, "delta": delta, "gradient": gradient}
        work.step("backward", number=number, layer=layer, weights=weights, bias=bias, **gradients)
        arriving = pass_back(layer.weights, weights, delta)


def _require_loss(loss: Loss, given: Given) -> None:
    """Stop a mistake that can be made only with this loss, if the problem has the other."""
    if given.loss != loss:
        raise NotApplicable


def _solve_without_half(given: Given, work: Work) -> None:
    _require_loss("squared", given)
    solve(given, work, loss=lambda given, a: 2 * given.loss_at(a), output_error=lambda given, a: 2 * (a - given.target))


def _solve_to_base_ten(given: Given, work: Work) -> None:
    _require_loss("cross-entropy", given)
    solve(given, work, loss=lambda given, a: given.loss_at(a) / ln(10))


def _error_times_derivative(given: Given, a: Vector) -> Vector:
    _require_loss("cross-entropy", given)
    return (a - given.target) * (a * (1 - a))


MISTAKES = (
    Mistake(
        "half-left-out",
        _solve_without_half,
        Text(
            "The loss has a factor of 1/2, which cancels the 2 that the square gives its derivative.",
            "损失中有系数 1/2，求导时它与平方产生的 2 相消。",
        ),
        title=Text("Factor 1/2 left out", "损失漏了系数 1/2"),
    ),
    Mistake(
        "log-base-10",
        _solve_to_base_ten,
        OTHER_BASE.format(base=10),
        title=Text("Logarithm to base 10", "用了以 10 为底的对数"),
    ),
    Mistake(
        "error-reversed",
        partial(solve, output_error=lambda given, a: given.target - a),
        Text(
            "Here δ is ∂L/∂z, so it starts from the output minus the target, a - y, not y - a.",
            "这里 δ = ∂L/∂z，应从“输出减目标”即 a - y 算起，而不是 y - a。",
        ),
        title=Text("Error taken as y − a", "误差写成了 y − a"),
    ),
    Mistake(
        "derivative-left-out",
        partial(solve, derivatives=lambda layer, a: Vector([1] * len(a))),
        Text(
            "The error was not multiplied by the derivative of the layer's activation.",
            "误差没有乘以该层激活函数的导数。",
        ),
        title=Text("Activation's derivative left out", "漏乘了激活函数的导数"),
    ),
    Mistake(
        "output-for-derivative",
        partial(solve, derivatives=lambda layer, a: _derivatives(layer, a) if layer.activation == "identity" else a),
        Text(
            "The error was multiplied by the activation's value f(z), not by its derivative f'(z).",
            "误差乘的是激活值 f(z)，而应当乘导数 f'(z)。",
        ),
        title=Text("f(z) used for f′(z)", "把激活值当成了导数"),
    ),
    Mistake(
        "derivative-counted-twice",
        partial(solve, output_error=_error_times_derivative),
        Text(
            "With cross-entropy, a - y is already ∂L/∂z for the last layer; it is not multiplied by a(1 - a).",
            "使用交叉熵时，a - y 已经是输出层的 ∂L/∂z，不必再乘 a(1 - a)。",
        ),
        title=Text("Extra factor a(1 − a)", "多乘了 a(1 − a)"),
    ),
    Mistake(
        "new-weights-used",
        partial(solve, pass_back=lambda old, new, delta: new.T @ delta),
        Text(
            "The error was passed back through the updated weights. Every gradient uses the old ones.",
            "用更新后的权重回传了误差；所有梯度都应使用更新前的权重计算。",
        ),
        title=Text("Passed back through the new weights", "用更新后的权重回传误差"),
    ),
    Mistake(
        "weights-not-transposed",
        partial(solve, pass_back=lambda old, new, delta: transposed_if_square(old.T) @ delta),
        Text(
            "The error goes back through the transpose of W: a neuron's outgoing weights are one column.",
            "误差要经 W 的转置回传：一个神经元连向下一层的权重是 W 的一列。",
        ),
        title=Text("W not transposed going back", "回传时 W 没有转置"),
    ),
    Mistake(
        "gradient-transposed",
        partial(solve, weight_gradient=lambda delta, a: transposed_if_square(_outer_product(delta, a))),
        Text(
            "The gradient was transposed: row j, column i is neuron j's δ times input i.",
            "梯度矩阵写成了转置：第 j 行第 i 列应是神经元 j 的 δ 乘以第 i 个输入。",
        ),
        title=Text("Gradient transposed", "梯度矩阵写成了转置"),
    ),
    Mistake(
        "gradient-added",
        misread(solve, lambda given: {"rate": -given.rate}),
        Text(
            "The gradient was added. It points uphill, so descent subtracts it.",
            "把梯度加上去了；梯度指向损失增大的方向，梯度下降应当减去它。",
        ),
        title=Text("Gradient added", "更新时加上了梯度"),
    ),
    Mistake(
        "rate-left-out",
        misread(solve, {"rate": Real(1)}),
        Text("The gradient was not multiplied by the learning rate.", "梯度没有乘以学习率。"),
        title=Text("Learning rate left out", "漏乘了学习率"),
    ),
)

FIGURES = fnn.FIGURES
