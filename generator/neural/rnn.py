"""A recurrent network run over a short sequence: h_t = σ(W_h h_(t-1) + W_x x_t + b)."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, MatrixField, Model, VectorField, arrays_in
from generator.kind import Mistake, misread
from generator.matrices import Matrix, Vector, elementwise, flatten, random_matrix, random_vector, shape
from generator.neural.fnn import Layer
from generator.neural.shared.functions import RANGES, Activation, activate, clips_fairly, is_instructive, softmax_steps
from generator.neural.shared.marks import halves_each
from generator.neural.shared.transposing import transposed_fields
from generator.neural.shared.unrolled_figure import unrolled_figure
from generator.real import Real
from generator.text import Text
from generator.work import Work

TITLE = Text("Recurrent network", "循环神经网络")
NAMES = {
    "z": "z#, net, net input, pre-activation, weighted sum, 净输入, 加权和, 激活前",
    "h": "h#, hidden state, tanh, relu, 隐状态, 隐藏状态",
    "y": "y#, ŷ, o, output, softmax, 输出",
}
MAX_STEPS, MAX_WIDTH = 6, 6
_TRIES = 12

HiddenActivation = Literal["tanh", "relu", "sigmoid", "identity"]


class Given(Model):
    inputs: MatrixField
    wh: MatrixField
    wx: MatrixField
    bias: VectorField
    h0: VectorField
    activation: HiddenActivation = "tanh"
    output: Layer | None = None
    decimals: Decimals = 3

    @model_validator(mode="before")
    @classmethod
    def _fill_in_defaults(cls, data: Any) -> Any:
        """Take a bare number for an input of one entry, and a missing bias or first state for zeros."""
        if not isinstance(data, dict):
            return data
        if isinstance(data.get("inputs"), list | tuple):
            data = {**data, "inputs": [x if isinstance(x, list | tuple) else [x] for x in data["inputs"]]}
        zeros = [0] * len(data["wh"]) if isinstance(data.get("wh"), list | tuple) else [0]
        return {"bias": zeros, "h0": zeros, **data}

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        steps, width = shape(self.inputs)
        units = len(self.wh)
        if steps > MAX_STEPS or width > MAX_WIDTH:
            raise InputError(
                Text(
                    f"the limit is {MAX_STEPS} steps of {MAX_WIDTH} entries, one row a step",
                    f"每个时刻写一行，最多 {MAX_STEPS} 行，每行最多 {MAX_WIDTH} 个数",
                ),
                "inputs",
            )
        if units > MAX_WIDTH or len(self.wh[0]) != units:
            raise InputError(
                Text(
                    f"should be square, and at most {MAX_WIDTH} × {MAX_WIDTH}",
                    f"应为方阵，且不超过 {MAX_WIDTH} × {MAX_WIDTH}",
                ),
                "wh",
            )
        if shape(self.wx) != (units, width):
            raise InputError(
                Text(
                    f"should be {units} × {width}: a row for each unit, a column for each input entry",
                    f"大小应为 {units} × {width}：每个隐藏单元一行，每个输入分量一列",
                ),
                "wx",
            )
        for name, vector in (("bias", self.bias), ("h0", self.h0)):
            if len(vector) != units:
                raise InputError(
                    Text(
                        f"it has {len(vector)} entries, but 'wh' has {units} rows",
                        f"它有 {len(vector)} 个分量，而“wh”有 {units} 行",
                    ),
                    name,
                )
        if self.output and (len(self.output.weights) > MAX_WIDTH or len(self.output.weights[0]) != units):
            raise InputError(
                Text(
                    f"should have at most {MAX_WIDTH} rows, each of {units} weights",
                    f"最多 {MAX_WIDTH} 行，每行应有 {units} 个权重",
                ),
                "output",
                "weights",
            )
        return self

    @property
    def has_bias(self) -> bool:
        return any(self.bias)

    @property
    def whole(self) -> bool:
        """Whether every value on the way is an integer, so that nothing need be said about rounding."""
        activations = {self.activation, self.output.activation if self.output else "identity"}
        has_decimals = any(cell.places for array in arrays_in(self) for cell in flatten(array))
        return activations <= {"identity", "relu"} and not has_decimals

    def net_input(self, h: Vector, x: Vector) -> Vector:
        """Return z for the previous state h and the input x."""
        return self.wh @ h + self.wx @ x + self.bias


_Width = Annotated[int, Field(ge=1, le=4)]


class Options(Model):
    steps: int = Field(2, ge=2, le=4, description="the length of the sequence", title="序列长度")
    width: _Width = Field(2, description="entries in each input", title="输入的维数")
    units: _Width = Field(2, description="entries in the hidden state", title="隐状态的维数")
    activation: HiddenActivation = Field("tanh", description="the hidden state's activation", title="隐状态的激活函数")
    bias: bool = Field(True, description="whether there is a bias", title="是否有偏置")
    start: Literal["zero", "drawn"] = Field(
        "zero", description="the state before the first step", title="初始隐状态：zero 为零向量，drawn 为随机抽取"
    )
    output: Activation | None = Field(
        None,
        description="the activation of a two-neuron output layer, if there is one",
        title="输出层（两个神经元）的激活函数；不填则没有输出层",
    )
    decimals: Decimals = 3


LEVELS: dict[str, dict[str, object]] = {
    "easy": {"activation": "relu"},
    "medium": {"start": "drawn"},
    "hard": {"steps": 3, "start": "drawn", "output": "softmax"},
}


def _suits_hand_work(activation: Activation, z: Vector) -> bool:
    """Tell whether the entries of z are neither tiny nor large, differ in size, and show what the activation does."""
    sizes = set(map(abs, z))
    is_varied = len(sizes) == len(z) and min(sizes) >= 0.2 and max(sizes) <= 20
    return clips_fairly(activation, z) and is_varied and is_instructive(activation, z)


def _draw_input(rng: Random, network: Given, h: Vector, earlier: list[Vector]) -> Vector:
    """Draw the input that follows the state h. It differs from the input before it."""
    for _ in range(_TRIES):
        x = random_vector(rng, len(network.wx[0]), [-2, -1, 1, 2, 3])
        if x not in earlier[-1:] and _suits_hand_work(network.activation, network.net_input(h, x)):
            return x
    raise NotApplicable


def _draw_output(rng: Random, activation: Activation, h: Vector) -> Layer:
    for _ in range(_TRIES):
        weights = random_matrix(rng, (2, len(h)), [-2, -1, 1, 2])
        layer = Layer(weights=weights, bias=Vector([0, 0]), activation=activation)
        if _suits_hand_work(activation, weights @ h):
            return layer
    raise NotApplicable


def draw(rng: Random, options: Options) -> Given:
    units = options.units
    # Halves keep a tanh or a sigmoid away from its flat ends.
    values: list[float] = [-1, -0.5, 0.5, 1] if options.activation in ("tanh", "sigmoid") else [-2, -1, 1, 2]
    if options.start == "zero":
        first_state: list[float] = [0]
    else:
        first_state = [1, 2] if options.activation == "relu" else values
    network = Given.model_construct(
        inputs=Matrix(),
        wh=random_matrix(rng, (units, units), values),
        wx=random_matrix(rng, (units, options.width), values),
        bias=random_vector(rng, units, values if options.bias else [0]),
        h0=random_vector(rng, units, first_state),
        activation=options.activation,
        decimals=options.decimals,
    )
    # Transposing W_h, or swapping it with W_x, must change the answer.
    if units > 1 and network.wh in (network.wh.T, network.wx):
        raise NotApplicable
    h, inputs = network.h0, list[Vector]()
    for _ in range(options.steps):
        inputs.append(_draw_input(rng, network, h, inputs))
        h = activate(network.activation, network.net_input(h, inputs[-1]))
    return network.but(inputs=Matrix(inputs), output=_draw_output(rng, options.output, h) if options.output else None)


def solve(
    given: Given, work: Work, next_state: Callable[[Vector, Vector, Vector], Vector] = lambda state, z, h: h
) -> None:
    """Run the network step by step. A mistake may replace `next_state`, which says what is fed back."""
    # Copying z out again is not worth a mark, and a ReLU's zeros can be guessed.
    h_is_z = given.activation == "identity"
    units = len(given.wh)
    h_marks = halves_each(0.5 if given.activation == "relu" else 1, units)
    state = given.h0
    for t, x in enumerate(given.inputs, start=1):
        z = work.part(f"z{t}", given.net_input(state, x), halves_each(2, units))
        h = work.part(f"h{t}", activate(given.activation, z), h_marks, optional=h_is_z, within=RANGES[given.activation])
        work.step("times", x=x, before=state, z=z, h=h)
        if layer := given.output:
            scores = layer.weights @ h + layer.bias
            is_last = t == len(given.inputs)
            marks = halves_each(2, len(scores))
            y = work.part(f"y{t}", layer.activate(scores), marks, optional=not is_last, within=RANGES[layer.activation])
            softmax = softmax_steps(scores) if layer.activation == "softmax" else None
            work.step("outputs", scores=scores, y=y, softmax=softmax)
        state = next_state(state, z, h)


MISTAKES = (
    Mistake(
        "state-left-out",
        misread(solve, lambda given: {"wh": elementwise(lambda weight: Real(0), given.wh)}),
        Text(
            "The term with the previous hidden state was left out. It is the network's only memory.",
            "漏掉了上一时刻隐状态的那一项；网络正是靠它记住之前的输入。",
        ),
        title=Text("Previous state left out", "漏了上一时刻的隐状态"),
    ),
    Mistake(
        "state-not-updated",
        partial(solve, next_state=lambda state, z, h: state),
        Text(
            "The initial state was used again; each step takes the state from the step just before it.",
            "又用了初始状态；每一步都应使用上一步刚算出的隐状态。",
        ),
        title=Text("Initial state used again", "一直沿用初始状态"),
    ),
    Mistake(
        "z-passed-on",
        partial(solve, next_state=lambda state, z, h: z),
        Text(
            "The previous step's z was fed back, but the state is h, after the activation.",
            "把上一步的 z 传给了下一步；应传递激活后的隐状态 h。",
        ),
        title=Text("z fed back for h", "把激活前的 z 传给了下一步"),
    ),
    Mistake(
        "bias-left-out",
        misread(solve, lambda given: {"bias": Vector([0] * len(given.bias))}),
        Text("The bias was left out; it is added at every step.", "漏加了偏置；每一步都要加上它。"),
        title=Text("Bias left out", "漏加了偏置"),
    ),
    Mistake(
        "matrices-swapped",
        misread(solve, lambda given: {"wh": given.wx, "wx": given.wh} if shape(given.wx) == shape(given.wh) else {}),
        Text(
            "The matrices were swapped: the one marked h multiplies the state, and the one marked x the input.",
            "两个权重矩阵用反了：下标为 h 的乘上一时刻的隐状态，下标为 x 的乘当前输入。",
        ),
        title=Text("The two matrices swapped", "两个权重矩阵用反了"),
    ),
    Mistake(
        "weights-transposed",
        misread(solve, lambda given: transposed_fields(given, "wh", "wx")),
        Text(
            "Columns of the matrices were used, but a unit's weights are one row.",
            "用了权重矩阵的列；一个单元的权重是矩阵的一行。",
        ),
        title=Text("Columns used for rows", "权重矩阵的行列用反了"),
    ),
    Mistake(
        "activation-skipped",
        misread(solve, {"activation": "identity"}),
        Text("The activation was not applied: h = σ(z).", "没有经过激活函数：h = σ(z)。"),
        title=Text("Activation skipped", "漏了激活函数"),
    ),
    Mistake(
        "sigma-as-sigmoid",
        misread(solve, {"activation": "sigmoid"}),
        Text(
            "σ was taken for the sigmoid, but here it stands for the activation that the problem names.",
            "把 σ 当成了 sigmoid；这里的 σ 是题目指定的激活函数。",
        ),
        title=Text("σ taken for the sigmoid", "把 σ 当成了 sigmoid"),
    ),
)

FIGURES = {"unrolled": lambda given, steps: unrolled_figure(len(given.inputs), given.output is not None)}
