"""A Transformer's "add and norm": LayerNorm(x + Sublayer(x)).

Each row is a token, and is normalised by its own mean and variance.
"""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, MatrixField, Model, Number, VectorField
from generator.figures import Figure
from generator.graph_figure import Edge, Vertex, graph_figure
from generator.kind import Mistake, misread
from generator.matrices import Matrix, Vector, flatten, random_matrix, random_vector, shape, total
from generator.neural.shared.marks import halves_each
from generator.real import MAX_DECIMALS, Real, round_half_up, sqrt
from generator.text import Text
from generator.work import Work

TITLE = Text("Residual connection and layer normalisation", "残差连接与层归一化")
NAMES = {
    "sum": "z, sum, residual, 残差",
    "mean": "μ, u, mean, average, 均值, 平均值",
    "variance": "σ², s², var, variance, 方差",
    "normalised": "n, x̂, normalised, normalized, 归一化, 标准化",
    "output": "y, LN, LayerNorm, output, 输出",
    "spread": "σ, ε, std, sd, standard deviation, 标准差",
}
MAX_TOKENS = MAX_WIDTH = 8


def _as_rows(value: object) -> object:
    """Take a plain vector for a matrix with one token."""
    return [value] if isinstance(value, list | tuple) and value and not isinstance(value[0], list | tuple) else value


Tokens = Annotated[MatrixField, BeforeValidator(_as_rows)]


class Given(Model):
    x: Tokens
    sublayer: Tokens | None = None
    gamma: VectorField | None = None
    beta: VectorField | None = None
    epsilon: Number = Real(0)
    decimals: Decimals = 3

    @property
    def sums(self) -> Matrix:
        """What is normalised: x, plus the sublayer's output if there is one."""
        return self.x if self.sublayer is None else self.x + self.sublayer

    @property
    def affine(self) -> tuple[Vector, Vector] | None:
        """The scale γ and the shift β, or None if the problem has neither."""
        if not self.gamma and not self.beta:
            return None
        width = len(self.x[0])
        return self.gamma or Vector([1] * width), self.beta or Vector([0] * width)

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        tokens, width = shape(self.x)
        if tokens > MAX_TOKENS or not 2 <= width <= MAX_WIDTH:
            cause = Text(
                f"should have up to {MAX_TOKENS} tokens of 2 to {MAX_WIDTH} entries, but is {tokens} × {width}",
                f"最多 {MAX_TOKENS} 个词元，每个 2 到 {MAX_WIDTH} 维，现在是 {tokens} × {width}",
            )
            raise InputError(cause, "x")
        if self.sublayer and shape(self.sublayer) != (tokens, width):
            raise InputError(
                Text(
                    f"is added to x, so it should be {tokens} × {width} too",
                    f"它要与 x 相加，大小也应为 {tokens} × {width}",
                ),
                "sublayer",
            )
        for name, vector in (("gamma", self.gamma), ("beta", self.beta)):
            if vector and len(vector) != width:
                raise InputError(
                    Text(
                        f"has {len(vector)} entries, but a token has {width}",
                        f"它有 {len(vector)} 个分量，而词元是 {width} 维的",
                    ),
                    name,
                )
        if self.epsilon < 0:
            raise InputError(Text("should not be negative", "不能为负数"), "epsilon")
        for index, row in enumerate(self.sums):
            if self.epsilon == 0 and len(set(row)) == 1:
                raise InputError(
                    Text(
                        "this token's variance is 0, so 'epsilon' must be above 0",
                        "这个词元的方差为 0，所以“epsilon”必须大于 0",
                    ),
                    "x",
                    index,
                )
        return self


class Options(Model):
    tokens: int = Field(1, ge=1, le=3, description="how many tokens", title="词元个数")
    dimension: int = Field(4, ge=3, le=6, description="entries in each token", title="每个词元的维数")
    residual: bool = Field(True, description="add a sublayer's output first", title="是否先做残差连接")
    affine: bool = Field(False, description="scale by γ and shift by β", title="是否用 γ 缩放、用 β 平移")
    decimals: int = Field(
        3, ge=2, le=MAX_DECIMALS, description="places that inexact values are rounded to", title="保留的小数位数"
    )


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"affine": True},
    "hard": {"tokens": 2, "affine": True},
}


def _suits_a_calculator(deviations: Vector, decimals: int) -> bool:
    """Tell whether the root takes work, and even a rounded 1/σ keeps the result within the tolerance."""
    spread = sqrt(_variance(deviations))
    if spread.places <= decimals or spread < 1:
        return False
    factor = round_half_up(1 / round_half_up(spread.value, decimals), decimals)
    return all(abs(x * factor - x / spread) <= Real(2) / 10**decimals for x in deviations)


def _draw_token(rng: Random, options: Options) -> Vector:
    """Draw a token whose mean is a whole number, by drawing its deviations from the mean first."""
    while True:
        free = random_vector(rng, options.dimension - 1, [-4, -3, -2, -1, 1, 2, 3, 4])
        deviations = Vector((*free, -total(free)))
        if (
            0 < abs(deviations[-1]) <= 4
            and len(set(deviations)) > 2
            and _suits_a_calculator(deviations, options.decimals)
        ):
            mean = rng.choice([-3, -2, -1, 2, 3, 4, 5])
            return deviations + mean


def _draw_token_by_hand(rng: Random, options: Options) -> Vector:
    """Draw a token whose mean and standard deviation are whole numbers. With three entries there is none."""
    if options.dimension == 3:
        return _draw_token(rng, options)
    while True:
        free = rng.choices(range(-7, 8), k=options.dimension - 1)
        deviations = [*free, -sum(free)]
        squares = sum(x * x for x in deviations)
        has_whole_root = any(squares == options.dimension * spread**2 for spread in (2, 3, 4, 5))
        if has_whole_root and all(0 < abs(x) <= 7 for x in deviations) and len(set(deviations)) > 2:
            return Vector(deviations) + rng.choice([-3, -2, -1, 2, 3, 4])


def draw_by_hand(rng: Random, options: Options) -> Given:
    """Draw a problem whose variances are squares."""
    return draw(rng, options, _draw_token_by_hand)


def draw(rng: Random, options: Options, draw_token: Callable[[Random, Options], Vector] = _draw_token) -> Given:
    x = Matrix(draw_token(rng, options) for _ in range(options.tokens))
    given = Given(x=x, decimals=options.decimals)
    if options.residual:
        sublayer = random_matrix(rng, shape(x), [-3, -2, -1, 1, 2, 3])
        given = given.but(x=x - sublayer, sublayer=sublayer)
    if options.affine:
        gamma = random_vector(rng, options.dimension, [0.5, 2, 2, 3])
        given = given.but(gamma=gamma, beta=random_vector(rng, options.dimension, [-2, -1, 1, 2], zeros=1))
    return given


def worth_asking(given: Given, work: Work) -> bool:
    """Tell whether the tokens' means all differ, the entries have one digit, and γ is not one number repeated."""
    means_differ = len(set(work.steps["means"])) == len(given.x)
    return means_differ and all(abs(x) <= 9 for x in flatten(given.x)) and len(set(given.gamma or ())) != 1


def _variance(deviations: Vector) -> Real:
    return deviations @ deviations / len(deviations)


def _normalise_rows(
    z: Matrix,
    epsilon: Real,
    work: Work,
    variance: Callable[[Vector], Real] = _variance,
    root: Callable[[Real], Real] = sqrt,
) -> Matrix:
    """Ask for each row's mean μ and variance σ², and return (z - μ) / √(σ² + ε)."""
    means = work.part("mean", Vector(total(row) / len(row) for row in z), halves_each(1, len(z)))
    # A student's own means may be those of the columns, and then nothing follows from them.
    if len(means) != len(z):
        raise NotApplicable
    deviations = Matrix(row - mean for row, mean in zip(z, means, strict=True))
    variances = work.part("variance", Vector(map(variance, deviations)), halves_each(2, len(z)), within=(0, None))
    # Nor does anything follow from a negative variance.
    if len(variances) != len(z) or min(variances) + epsilon <= 0:
        raise NotApplicable
    spreads = Vector(map(root, variances + epsilon))
    work.note(means=means, deviations=deviations, variances=variances, spreads=spreads)
    return Matrix(row / spread for row, spread in zip(deviations, spreads, strict=True))


def solve(
    given: Given,
    work: Work,
    normalise: Callable[[Matrix, Real, Work], Matrix] = _normalise_rows,
    rescale: Callable[[Matrix, Vector, Vector], Matrix] = lambda n, gamma, beta: n * gamma + beta,
) -> None:
    """Add, normalise, then scale and shift. Each argument after `work` is a step that a mistake may replace."""
    entries = len(flatten(given.x))
    z = work.part("sum", given.sums, halves_each(1, entries)) if given.sublayer else given.x
    normalised = work.part("normalised", normalise(z, given.epsilon, work), halves_each(3, entries))
    work.note(z=z, normalised=normalised)
    if given.affine:
        gamma, beta = given.affine
        work.note(output=work.part("output", rescale(normalised, gamma, beta), halves_each(2, entries)))


def _solve_across_tokens(given: Given, work: Work) -> None:
    if len(given.x) == 1:
        raise NotApplicable
    solve(given, work, normalise=lambda z, epsilon, work: _normalise_rows(z.T, epsilon, work).T)


def _without_residual(given: Given) -> dict[str, object]:
    return {"x": Matrix([0] * len(row) for row in given.x)} if given.sublayer else {}


MISTAKES = (
    Mistake(
        "residual-forgotten",
        misread(solve, _without_residual),
        Text(
            "The input was not added to the sublayer's output; it is their sum that is normalised.",
            "没有把输入加到子层的输出上；应对二者之和做归一化。",
        ),
        title=Text("Residual left out", "漏了残差连接"),
    ),
    Mistake(
        "across-tokens",
        _solve_across_tokens,
        Text(
            "This is batch normalisation, down the columns; layer normalisation works within each token's row.",
            "按列计算是批归一化；层归一化在每个词元自己的一行内计算。",
        ),
        title=Text("Normalised down the columns", "按列做了归一化"),
    ),
    Mistake(
        "sample-variance",
        partial(solve, normalise=partial(_normalise_rows, variance=lambda row: row @ row / (len(row) - 1))),
        Text(
            "The sum of squares was divided by d − 1; layer normalisation divides by d.",
            "平方和除以了 d − 1；层归一化除以 d。",
        ),
        title=Text("Variance divided by d − 1", "方差除以了 d − 1"),
    ),
    Mistake(
        "deviation-for-variance",
        partial(solve, normalise=partial(_normalise_rows, variance=lambda row: sqrt(_variance(row)))),
        Text("This is the standard deviation; the variance is its square.", "这是标准差；方差是它的平方。"),
        title=Text("Standard deviation given for variance", "把标准差当成了方差"),
    ),
    Mistake(
        "divided-by-variance",
        partial(solve, normalise=partial(_normalise_rows, root=lambda variance: variance)),
        Text(
            "The deviations were divided by the variance, not by its square root.", "除以了方差；应除以方差的平方根。"
        ),
        title=Text("Divided by the variance", "除以了方差，没有开方"),
    ),
    Mistake(
        "shifted-before-scaling",
        partial(solve, rescale=lambda n, gamma, beta: (n + beta) * gamma),
        Text("β was added before multiplying by γ; multiply first.", "先加 β 再乘了 γ；应先乘 γ，再加 β。"),
        title=Text("β added before scaling", "先加 β 后乘 γ"),
    ),
    Mistake(
        "shift-forgotten",
        partial(solve, rescale=lambda n, gamma, beta: n * gamma),
        Text("β was not added.", "没有加上 β。"),
        title=Text("β left out", "漏加了 β"),
    ),
)


def _block_figure(given: Given, steps: Mapping[str, Any]) -> Figure:
    places = {"x": (14, 46), "F(x)": (76, 14), "+": (138, 46), "LayerNorm": (222, 46)}
    arrows = [("x", "F(x)"), ("F(x)", "+"), ("x", "+"), ("+", "LayerNorm")]
    edges = [Edge(start, end, "z" if start == "+" else "", directed=True) for start, end in arrows]
    return graph_figure({name: Vertex(at, name) for name, at in places.items()}, edges, "x + F(x) -> LayerNorm")


FIGURES = {"block": _block_figure}
