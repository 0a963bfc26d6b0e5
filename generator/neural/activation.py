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
from generator.real import Real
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
            raise InputError(f"'{function}' is listed twice", index)
    return functions


def _check_slope(slope: Real) -> Real:
    if not 0 < slope < 1:
        raise InputError("should be above 0 and below 1")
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
    functions: Functions = Field(("relu", "leaky-relu"), description="some of relu, leaky-relu, sigmoid and tanh")
    entries: int = Field(4, ge=2, le=MAX_ENTRIES, description="how many inputs; half are negative")
    slope: Slope | None = Field(None, description="of leaky ReLU below zero; if not set, 0.05, 0.1, 0.2 or 0.3")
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


def _derivative(function: Function, z: Real, a: Real, slope: Real) -> Real:
    """Return f'(z), where a = f(z). A ReLU's is read off z, whatever value the student found for it."""
    return derivative(function, z if "relu" in function else a, slope)


def solve(
    given: Given,
    work: Work,
    activate: Callable[[Function, Vector, Real], Vector] = activate,
    differentiate: Callable[[Function, Real, Real, Real], Real] = _derivative,
) -> None:
    """Find each function's values and derivatives. Each argument after `work` is a step that a mistake may replace."""
    z = Vector(given.input)
    for function in given.functions:
        marks = 1 if function == "relu" else 2
        a = work.part(function, activate(function, z, given.slope), marks, within=RANGES[function])
        slopes = Vector(differentiate(function, zi, ai, given.slope) for zi, ai in zip(z, a, strict=True))
        # A leaky ReLU has only two possible slopes, and a plain one's 0s and 1s can be guessed outright.
        slope_marks = 0.5 if "relu" in function else 2
        work.part(f"{function}-derivative", slopes, slope_marks, optional=function == "relu", within=(0, 1))
        work.step("functions", function=function, a=a, slopes=slopes)


def _wrong_value(mistaken: Function, wrong: Callable[[Real, Real], Real]) -> Solver:
    """Return a solver that takes this function's value to be `wrong(z, slope)`."""

    def activate_wrongly(function: Function, z: Vector, slope: Real) -> Vector:
        return Vector(wrong(entry, slope) for entry in z) if function == mistaken else activate(function, z, slope)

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
    ),
    Mistake(
        "relu-as-step",
        _wrong_value("relu", lambda z, slope: derivative("relu", z)),
        Text(
            "0s and 1s are ReLU's derivative. ReLU itself passes a positive input on unchanged.",
            "0 和 1 是 ReLU 的导数；ReLU 本身把正的输入原样输出。",
        ),
    ),
    Mistake(
        "leak-loses-sign",
        _wrong_value("leaky-relu", lambda z, slope: z if z > 0 else -slope * z),
        Text("A negative input stays negative: it is only scaled by the slope.", "负的输入乘以斜率后仍是负数。"),
    ),
    Mistake(
        "slope-on-every-entry",
        _wrong_value("leaky-relu", lambda z, slope: slope * z),
        Text(
            "Only negative inputs are multiplied by the slope; positive ones pass unchanged.",
            "只有负的输入才乘以斜率，正的输入保持不变。",
        ),
    ),
    Mistake(
        "leaky-derivative-as-relu",
        _wrong_derivative("leaky-relu", lambda z, a: derivative("relu", z)),
        Text(
            "Below zero, leaky ReLU's derivative is its slope, not 0. That is what keeps the neuron alive.",
            "输入为负时，Leaky ReLU 的导数是它的斜率而不是 0，这正是神经元不会“死亡”的原因。",
        ),
    ),
    Mistake(
        "derivative-keeps-z",
        _wrong_derivative("leaky-relu", lambda z, a: Real(1) if z > 0 else a),
        Text(
            "The derivative of slope × z is the slope alone; it does not depend on z.",
            "“斜率 × z”的导数就是斜率本身，与 z 无关。",
        ),
    ),
    Mistake(
        "sigmoid-sign",
        _wrong_value("sigmoid", lambda z, slope: sigmoid(-z)),
        Text(
            "The exponent is -z, so a positive z gives more than 0.5 and a negative one less.",
            "指数是 -z，所以 z 为正时结果大于 0.5，为负时小于 0.5。",
        ),
    ),
    Mistake(
        "sigmoid-for-tanh",
        _wrong_value("tanh", lambda z, slope: sigmoid(z)),
        Text("These are the sigmoid's values; tanh runs from -1 to 1.", "这是 sigmoid 的值；tanh 的值域是 (-1, 1)。"),
    ),
    Mistake(
        "z-in-derivative",
        partial(solve, differentiate=lambda function, z, a, slope: derivative(function, z, slope)),
        Text(
            "z was put where the function's value belongs: σ' = σ(z)(1 - σ(z)) and tanh' = 1 - tanh²(z).",
            "把 z 代到了函数值的位置上：σ' = σ(z)(1 - σ(z))，tanh' = 1 - tanh²(z)。",
        ),
    ),
    Mistake(
        "tanh-derivative-as-sigmoid",
        _wrong_derivative("tanh", lambda z, a: derivative("sigmoid", a)),
        Text(
            "f(1 - f) is the sigmoid's derivative; that of tanh is 1 - tanh²(z).",
            "f(1 - f) 是 sigmoid 的导数；tanh 的导数是 1 - tanh²(z)。",
        ),
    ),
    Mistake(
        "square-left-out",
        _wrong_derivative("tanh", lambda z, a: 1 - a),
        Text("The square was left out of 1 - tanh²(z).", "漏掉了 1 - tanh²(z) 中的平方。"),
    ),
)

FIGURES = {"curves": lambda given, steps: curve_figure(given.functions, given.input, given.slope)}
