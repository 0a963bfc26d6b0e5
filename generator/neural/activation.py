"""Activation functions: their values and their derivatives at a few inputs."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from generator.errors import InputError
from generator.fields import Decimals, Model, Number
from generator.kind import Mistake, Solver
from generator.matrices import Vector
from generator.neural.shared.curve_figure import curve_figure
from generator.neural.shared.functions import MAX_EXPONENT, MAX_TANH_INPUT, RANGES, SLOPE, activate, derivative, sigmoid
from generator.neural.shared.marks import halves_each
from generator.real import Real, exp
from generator.text import Text
from generator.work import Work

TITLE = Text("Activation functions", "激活函数")
NAMES = {
    "relu": "ReLU",
    "leaky-relu": "leaky-ReLU, leaky ReLU, LReLU",
    "sigmoid": "sigmoid, σ",
    "tanh": "tanh",
    "relu-derivative": "ReLU', f', derivative, 导数, 导数值",
    "leaky-relu-derivative": "leaky-ReLU', LReLU', f', derivative, 导数, 导数值",
    "sigmoid-derivative": "sigmoid', σ', f', derivative, 导数, 导数值",
    "tanh-derivative": "tanh', f', derivative, 导数, 导数值",
    "input": "x, z",
}
MAX_ENTRIES = 8
_SLOPES = [0.05, 0.1, 0.2, 0.3]

Function = Literal["relu", "leaky-relu", "sigmoid", "tanh"]


def _check_no_repeats(functions: tuple[Function, ...]) -> tuple[Function, ...]:
    for index, function in enumerate(functions):
        if function in functions[:index]:
            raise InputError(Text(f"'{function}' is listed twice", f"“{function}”重复出现"), index)
    return functions


def _check_slope(slope: Real) -> Real:
    if not 0 < slope < 1:
        raise InputError(Text("should be above 0 and below 1", "应大于 0 且小于 1"))
    return slope


Functions = Annotated[
    tuple[Function, ...],
    Field(min_length=1),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    AfterValidator(_check_no_repeats),
]
Slope = Annotated[Number, AfterValidator(_check_slope)]


class Given(Model):
    input: tuple[Number, ...] = Field(min_length=1, max_length=MAX_ENTRIES)
    functions: Functions
    slope: Slope = SLOPE
    decimals: Decimals = 3


class Options(Model):
    functions: Functions = Field(
        ("relu", "leaky-relu"),
        description="some of relu, leaky-relu, sigmoid and tanh",
        title="激活函数，可从 relu、leaky-relu、sigmoid、tanh 中选几个",
    )
    entries: int = Field(
        4, ge=2, le=MAX_ENTRIES, description="how many inputs; half are negative", title="输入的个数，其中一半为负数"
    )
    slope: Slope | None = Field(
        None,
        description="of leaky ReLU below zero; if not set, 0.05, 0.1, 0.2 or 0.3",
        title="Leaky ReLU 负半轴的斜率；不填则从 0.05、0.1、0.2、0.3 中抽取",
    )
    decimals: Decimals = 3


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"functions": ["leaky-relu", "sigmoid"]},
    "hard": {"functions": ["leaky-relu", "sigmoid", "tanh"]},
}


def draw(rng: Random, options: Options) -> Given:
    if "tanh" in options.functions or "sigmoid" in options.functions:
        largest = MAX_TANH_INPUT if "tanh" in options.functions else MAX_EXPONENT
        sizes = [Fraction(tenths, 10) for tenths in range(3, 10 * largest + 1)]
    else:
        sizes = [Fraction(size) for size in range(1, 10)]
    # No size comes twice: f(-z) can be read off f(z).
    z = [-size if index % 2 else size for index, size in enumerate(rng.sample(sizes, options.entries))]
    rng.shuffle(z)
    slope = options.slope or (Real(rng.choice(_SLOPES)) if "leaky-relu" in options.functions else SLOPE)
    return Given(input=Vector(z), functions=options.functions, slope=slope, decimals=options.decimals)


def _activate(function: Function, z: Vector, slope: Real) -> Vector:
    """Return f(z). Here tanh counts as worked out from e^z and e^-z, since a table of tanh would be the answer."""
    a = activate(function, z, slope)
    if function != "tanh" or max(map(abs, z)) > 2 * MAX_EXPONENT:
        return a
    return Vector(ai.known_as("/", exp(zi) - exp(-zi), exp(zi) + exp(-zi)) for zi, ai in zip(z, a, strict=True))


def _derivative(function: Function, z: Real, a: Real, slope: Real) -> Real:
    """Return f'(z), where a = f(z). A ReLU's is read off z, whatever value the student found for it."""
    return derivative(function, z if "relu" in function else a, slope)


def solve(
    given: Given,
    work: Work,
    activate: Callable[[Function, Vector, Real], Vector] = _activate,
    differentiate: Callable[[Function, Real, Real, Real], Real] = _derivative,
) -> None:
    """Find each function's values and derivatives. Each argument after `work` is a step that a mistake may replace."""
    z = Vector(given.input)
    for function in given.functions:
        marks = halves_each(1 if function == "relu" else 2, len(z))
        a = work.part(function, activate(function, z, given.slope), marks, within=RANGES[function])
        slopes = Vector(differentiate(function, zi, ai, given.slope) for zi, ai in zip(z, a, strict=True))
        # A leaky ReLU has only two possible slopes, and a plain one's 0s and 1s can be guessed outright.
        slope_marks = halves_each(0.5 if "relu" in function else 2, len(z))
        work.part(f"{function}-derivative", slopes, slope_marks, optional=function == "relu", within=(0, 1))
        work.step("functions", function=function, a=a, slopes=slopes)


def _wrong_value(mistaken: Function, wrong: Callable[[Real, Real], Real]) -> Solver:
    """Return a solver that takes this function's value to be `wrong(z, slope)`."""

    def activate_wrongly(function: Function, z: Vector, slope: Real) -> Vector:
        return Vector(wrong(entry, slope) for entry in z) if function == mistaken else _activate(function, z, slope)

    return partial(solve, activate=activate_wrongly)


def _wrong_derivative(mistaken: Function, wrong: Callable[[Real, Real], Real]) -> Solver:
    """Return a solver that takes this function's derivative to be `wrong(z, f(z))`."""

    def differentiate_wrongly(function: Function, z: Real, a: Real, slope: Real) -> Real:
        return wrong(z, a) if function == mistaken else _derivative(function, z, a, slope)

    return partial(solve, differentiate=differentiate_wrongly)


MISTAKES = (
    Mistake(
        "relu-as-absolute-value",
        _wrong_value("relu", lambda z, slope: abs(z)),
        Text(
            "ReLU turns a negative input into 0; it does not drop the sign.", "ReLU 把负的输入变为 0，而不是去掉负号。"
        ),
        title=Text("ReLU taken as |z|", "ReLU 取了绝对值"),
    ),
    Mistake(
        "relu-as-step",
        _wrong_value("relu", lambda z, slope: derivative("relu", z)),
        Text(
            "0s and 1s are ReLU's derivative. ReLU itself passes a positive input on unchanged.",
            "0 和 1 是 ReLU 的导数；ReLU 本身把正的输入原样输出。",
        ),
        title=Text("ReLU's derivative given for its value", "把 ReLU 的导数当成了函数值"),
    ),
    Mistake(
        "leak-loses-sign",
        _wrong_value("leaky-relu", lambda z, slope: z if z > 0 else -slope * z),
        Text("A negative input stays negative: it is only scaled by the slope.", "负的输入乘以斜率后仍是负数。"),
        title=Text("Leaky ReLU lost the minus sign", "Leaky ReLU 丢了负号"),
    ),
    Mistake(
        "slope-on-every-entry",
        _wrong_value("leaky-relu", lambda z, slope: slope * z),
        Text(
            "Only negative inputs are multiplied by the slope; positive ones pass unchanged.",
            "只有负的输入才乘以斜率，正的输入保持不变。",
        ),
        title=Text("Positive inputs scaled too", "正的输入也乘了斜率"),
    ),
    Mistake(
        "leaky-derivative-as-relu",
        _wrong_derivative("leaky-relu", lambda z, a: derivative("relu", z)),
        Text(
            "Below zero, leaky ReLU's derivative is its slope, not 0. That is what keeps the neuron alive.",
            "输入为负时，Leaky ReLU 的导数是它的斜率而不是 0，这正是神经元不会“死亡”的原因。",
        ),
        title=Text("Derivative below zero taken as 0", "负半轴的导数写成了 0"),
    ),
    Mistake(
        "derivative-keeps-z",
        _wrong_derivative("leaky-relu", lambda z, a: Real(1) if z > 0 else a),
        Text(
            "The derivative of slope × z is the slope alone; it does not depend on z.",
            "“斜率 × z”的导数就是斜率本身，与 z 无关。",
        ),
        title=Text("Derivative taken as slope × z", "导数写成了斜率乘 z"),
    ),
    Mistake(
        "sigmoid-sign",
        _wrong_value("sigmoid", lambda z, slope: sigmoid(-z)),
        Text(
            "The exponent is -z, so a positive z gives more than 0.5 and a negative one less.",
            "指数是 -z，所以 z 为正时结果大于 0.5，为负时小于 0.5。",
        ),
        title=Text("Minus sign lost in the sigmoid", "sigmoid 的指数漏了负号"),
    ),
    Mistake(
        "sigmoid-for-tanh",
        _wrong_value("tanh", lambda z, slope: sigmoid(z)),
        Text("These are the sigmoid's values; tanh runs from -1 to 1.", "这是 sigmoid 的值；tanh 的值域是 (-1, 1)。"),
        title=Text("Sigmoid used for tanh", "把 tanh 算成了 sigmoid"),
    ),
    Mistake(
        "z-in-derivative",
        partial(solve, differentiate=lambda function, z, a, slope: derivative(function, z, slope)),
        Text(
            "z was put where the function's value belongs: σ' = σ(z)(1 - σ(z)) and tanh' = 1 - tanh²(z).",
            "把 z 代到了函数值的位置上：σ' = σ(z)(1 - σ(z))，tanh' = 1 - tanh²(z)。",
        ),
        title=Text("z used for f(z) in the derivative", "求导时把 z 当成了函数值"),
    ),
    Mistake(
        "tanh-derivative-as-sigmoid",
        _wrong_derivative("tanh", lambda z, a: derivative("sigmoid", a)),
        Text(
            "f(1 - f) is the sigmoid's derivative; that of tanh is 1 - tanh²(z).",
            "f(1 - f) 是 sigmoid 的导数；tanh 的导数是 1 - tanh²(z)。",
        ),
        title=Text("Sigmoid's derivative used for tanh", "tanh 套用了 sigmoid 的导数公式"),
    ),
    Mistake(
        "square-left-out",
        _wrong_derivative("tanh", lambda z, a: 1 - a),
        Text("The square was left out of 1 - tanh²(z).", "漏掉了 1 - tanh²(z) 中的平方。"),
        title=Text("Square left out of tanh's derivative", "tanh 的导数漏了平方"),
    ),
)

FIGURES = {"curves": lambda given, steps: curve_figure(given.functions, given.input, given.slope)}
