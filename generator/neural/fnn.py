"""The forward pass of a feed-forward network: for each layer, z = Wa + b and then a = f(z)."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, MatrixField, Model, Number, VectorField, arrays_in
from generator.kind import Mistake, Solver, misread
from generator.matrices import Vector, flatten, random_matrix, random_vector
from generator.neural.shared.functions import (
    RANGES,
    SLOPE,
    Activation,
    activate,
    clips_fairly,
    is_instructive,
    normalise,
    softmax_steps,
)
from generator.neural.shared.marks import halves_each
from generator.neural.shared.network_figure import network_figure
from generator.neural.shared.transposing import transposed_fields
from generator.text import Text
from generator.work import Work

TITLE = Text("Feed-forward network", "前馈神经网络")
NAMES = {
    "z": "z#, net, net input, pre-activation, weighted sum, 净输入, 加权和, 激活前",
    "a": "a#, h, y, ŷ, output, activation, sigmoid, σ, relu, tanh, softmax, f, 输出, 激活值, 激活后",
}
MAX_LAYERS = 8
_TRIES_PER_LAYER = 200
_LARGEST_DRAWN_Z = 20


class Layer(Model):
    weights: MatrixField
    bias: VectorField
    activation: Activation = "identity"
    slope: Number = SLOPE

    @model_validator(mode="before")
    @classmethod
    def _default_bias(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("weights"), list | tuple):
            return {"bias": [0] * len(data["weights"]), **data}
        return data

    @model_validator(mode="after")
    def _check_bias_length(self) -> Self:
        if len(self.bias) != len(self.weights):
            raise InputError(
                Text(
                    f"it has {len(self.bias)} entries, but 'weights' has {len(self.weights)} rows",
                    f"它有 {len(self.bias)} 个分量，而“weights”有 {len(self.weights)} 行",
                ),
                "bias",
            )
        return self

    def activate(self, z: Vector) -> Vector:
        return activate(self.activation, z, self.slope)


class Given(Model):
    input: VectorField
    layers: tuple[Layer, ...] = Field(min_length=1, max_length=MAX_LAYERS)
    decimals: Decimals = 3

    @property
    def sizes(self) -> list[int]:
        """The number of neurons in each layer, the input first."""
        return [len(self.input), *(len(layer.weights) for layer in self.layers)]

    @property
    def has_bias(self) -> bool:
        return any(any(layer.bias) for layer in self.layers)

    @property
    def whole(self) -> bool:
        """Whether every value on the way is an integer, so that nothing need be said about rounding."""
        exact = all(layer.activation in ("identity", "relu") for layer in self.layers)
        return exact and not any(cell.places for array in arrays_in(self) for cell in flatten(array))

    @property
    def can_be_drawn(self) -> bool:
        """Whether the network is small enough for a figure to show a weight on every edge."""
        return max(self.sizes) <= 4 and len(self.layers) <= 3

    @model_validator(mode="after")
    def _check_layer_sizes(self) -> Self:
        for index, (inputs, layer) in enumerate(zip(self.sizes, self.layers, strict=False)):
            if len(layer.weights[0]) != inputs:
                cause = Text(
                    f"each row is one neuron and needs {inputs} weights, not {len(layer.weights[0])}",
                    f"每一行对应一个神经元，应有 {inputs} 个权重，现在是 {len(layer.weights[0])} 个",
                )
                raise InputError(cause, "layers", index, "weights")
        return self


class Options(Model):
    sizes: tuple[Annotated[int, Field(ge=1, le=6)], ...] = Field(
        (2, 3, 2),
        min_length=2,
        max_length=5,
        description="neurons in each layer, the input first",
        title="各层的神经元个数，从输入层写起",
    )
    activation: Activation | None = Field(
        None,
        description="the activation of every layer, in place of the next two",
        title="各层统一使用的激活函数，填写后下面两项不起作用",
    )
    hidden: Activation = Field("relu", description="the hidden layers' activation", title="隐藏层的激活函数")
    output: Activation = Field("relu", description="the last layer's activation", title="输出层的激活函数")
    bias: bool = Field(True, description="whether the layers have biases", title="是否有偏置")
    slope: Number = Field(SLOPE, description="of leaky ReLU below zero", title="Leaky ReLU 负半轴的斜率")
    decimals: Decimals = 3


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"sizes": [3, 3, 2], "output": "sigmoid"},
    "hard": {"sizes": [3, 3, 3], "hidden": "tanh", "output": "softmax"},
}


def _draw_layer(rng: Random, options: Options, a: Vector, neurons: int, activation: Activation) -> Layer:
    """Draw a layer that turns the input `a` into small, varied values."""
    for _ in range(_TRIES_PER_LAYER):
        weights = random_matrix(rng, (neurons, len(a)), [-2, -1, -1, 1, 1, 2])
        bias = random_vector(rng, neurons, [-2, -1, 1, 2] if options.bias else [0])
        z = weights @ a + bias
        if (
            clips_fairly(activation, z)
            and len(set(z)) >= min(neurons, 3)
            and all(0 < abs(entry) <= _LARGEST_DRAWN_Z for entry in z)
            and is_instructive(activation, z)
        ):
            return Layer.model_construct(weights=weights, bias=bias, activation=activation, slope=options.slope)
    raise NotApplicable


def draw(rng: Random, options: Options) -> Given:
    inputs, *layer_sizes = options.sizes
    a = x = random_vector(rng, inputs, [-2, -1, 1, 1, 2, 3])
    layers = []
    for number, neurons in enumerate(layer_sizes, start=1):
        activation = options.activation or (options.output if number == len(layer_sizes) else options.hidden)
        if activation == "softmax" and neurons == 1:
            raise InputError(
                Text("a softmax layer needs at least two neurons", "softmax 层至少要有两个神经元"), "options", "sizes"
            )
        layer = _draw_layer(rng, options, a, neurons, activation)
        layers.append(layer)
        a = layer.activate(layer.weights @ a + layer.bias)
    return Given(input=x, layers=tuple(layers), decimals=options.decimals)


def solve(
    given: Given,
    work: Work,
    activate: Callable[[Layer, Vector], Vector] = Layer.activate,
    pass_on: Callable[[Vector, Vector], Vector] = lambda z, a: a,
) -> None:
    """Run the forward pass. Each argument after `work` is a step that a mistake may replace."""
    x = given.input
    for number, layer in enumerate(given.layers, start=1):
        z = work.part(f"z{number}", layer.weights @ x + layer.bias, halves_each(2, len(layer.bias)))
        # Copying z out again is worth less than applying a function to it.
        marks = halves_each(0.5 if layer.activation == "identity" else 1, len(z))
        a = work.part(f"a{number}", activate(layer, z), marks, within=RANGES[layer.activation])
        softmax = softmax_steps(z) if layer.activation == "softmax" else None
        work.step("layers", layer=layer, before=x, z=z, a=a, softmax=softmax)
        x = pass_on(z, a)


def _misread_layers(changes: Callable[[Layer], dict[str, object]]) -> Solver:
    """Return a solver that makes these changes to every layer first."""
    return misread(solve, lambda given: {"layers": tuple(layer.but(**changes(layer)) for layer in given.layers)})


def _wrong_activation(activation: Activation, wrong: Callable[[Vector], Vector]) -> Solver:
    """Return a solver that applies `wrong` in the layers that have this activation."""
    return partial(solve, activate=lambda layer, z: wrong(z) if layer.activation == activation else layer.activate(z))


MISTAKES = (
    Mistake(
        "bias-left-out",
        _misread_layers(lambda layer: {"bias": Vector([0] * len(layer.bias))}),
        Text("The bias was left out: z = Wa + b.", "漏加了偏置：z = Wa + b。"),
        title=Text("Bias left out", "漏加了偏置"),
    ),
    Mistake(
        "bias-subtracted",
        _misread_layers(lambda layer: {"bias": -layer.bias}),
        Text("The bias was subtracted like a threshold, but it is added.", "把偏置当作阈值减去了；偏置应当加上。"),
        title=Text("Bias subtracted", "减去了偏置"),
    ),
    Mistake(
        "weights-transposed",
        _misread_layers(lambda layer: transposed_fields(layer, "weights")),
        Text(
            "A column of W was used for each neuron, but a neuron's weights are one row.",
            "每个神经元用了 W 的一列；一个神经元的权重是 W 的一行。",
        ),
        title=Text("Columns of W used for rows", "权重矩阵的行列用反了"),
    ),
    Mistake(
        "activation-skipped",
        partial(solve, activate=lambda layer, z: z),
        Text("The activation function was not applied: a = f(z).", "没有经过激活函数：a = f(z)。"),
        title=Text("Activation skipped", "漏了激活函数"),
    ),
    Mistake(
        "z-passed-on",
        partial(solve, pass_on=lambda z, a: z),
        Text(
            "The layer was fed the previous layer's z, but its input is that layer's output a.",
            "把上一层的 z 当作了输入；应使用上一层激活后的输出 a。",
        ),
        title=Text("z passed to the next layer", "把激活前的 z 传给了下一层"),
    ),
    Mistake(
        "relu-as-absolute-value",
        _wrong_activation("relu", lambda z: Vector(map(abs, z))),
        Text("ReLU turns a negative value into 0, not into its absolute value.", "ReLU 把负数变为 0，而不是取绝对值。"),
        title=Text("ReLU taken as |z|", "ReLU 取了绝对值"),
    ),
    Mistake(
        "leaky-as-relu",
        _wrong_activation("leaky-relu", partial(activate, "relu")),
        Text(
            "Leaky ReLU multiplies a negative value by the slope; it does not make it 0.",
            "Leaky ReLU 把负数乘以斜率，而不是变为 0。",
        ),
        title=Text("ReLU used for leaky ReLU", "把 Leaky ReLU 算成了 ReLU"),
    ),
    Mistake(
        "sigmoid-sign",
        _wrong_activation("sigmoid", lambda z: activate("sigmoid", -z)),
        Text(
            "The minus sign in 1/(1 + e^(-z)) was lost; a positive z gives more than 0.5.",
            "漏掉了 1/(1 + e^(-z)) 中的负号；z 为正时结果应大于 0.5。",
        ),
        title=Text("Minus sign lost in the sigmoid", "sigmoid 的指数漏了负号"),
    ),
    Mistake(
        "sigmoid-for-tanh",
        _wrong_activation("tanh", partial(activate, "sigmoid")),
        Text(
            "The sigmoid was used in place of tanh, which runs from -1 to 1 and has the sign of z.",
            "把 tanh 算成了 sigmoid；tanh 的值在 -1 与 1 之间，且与 z 同号。",
        ),
        title=Text("Sigmoid used for tanh", "把 tanh 算成了 sigmoid"),
    ),
    Mistake(
        "softmax-without-exp",
        _wrong_activation("softmax", normalise),
        Text(
            "The entries were divided by their sum; softmax takes the exponential of each one first.",
            "直接除以了各分量之和；softmax 要先对每个分量取指数。",
        ),
        title=Text("Softmax without exponentials", "softmax 没有取指数"),
    ),
)

FIGURES = {
    "network": lambda given, steps: network_figure(
        given.input, [(layer.weights, layer.bias, layer.activation) for layer in given.layers]
    )
}
