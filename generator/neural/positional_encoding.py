"""Sinusoidal positional encoding: the sine and cosine of position / base^(2i/d), added to a token's embedding."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import add, mul, truediv
from random import Random
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from generator.errors import InputError
from generator.fields import Decimals, MatrixField, Model, Number
from generator.kind import Mistake, misread
from generator.matrices import Matrix, Vector, flatten, random_matrix, shape
from generator.neural.shared.marks import halves_each
from generator.real import MAX_DECIMALS, Real, cos, pi, sin, sqrt
from generator.text import Text
from generator.work import Work

TITLE = Text("Positional encoding", "位置编码")
NAMES = {
    "angles": "θ, angle, 角, 角度",
    "encoding": "PE, encoding, 编码, 位置编码",
    "input": "x, input, 输入",
    "embedding": "embedding, 嵌入, 词向量",
}
MAX_POSITIONS, MAX_DIMENSION, MAX_POSITION, MAX_BASE = 8, 64, 10_000, 10**6

Layout = Literal["interleaved", "halves"]
Wave = Callable[[Real], Real]


def _check_even(dimension: int) -> int:
    if dimension % 2:
        raise InputError(
            Text(
                f"sines and cosines come in pairs, so it should be even, but is {dimension}",
                f"正弦与余弦成对出现，所以应为偶数，现在是 {dimension}",
            )
        )
    return dimension


Dimension = Annotated[int, Field(ge=2, le=MAX_DIMENSION), AfterValidator(_check_even)]


class Given(Model):
    positions: tuple[Annotated[int, Field(ge=0, le=MAX_POSITION)], ...] = Field(min_length=1, max_length=MAX_POSITIONS)
    dimension: Dimension
    base: Number = Real(10_000)
    layout: Layout = "interleaved"
    embeddings: MatrixField | None = None
    scale: bool = False
    decimals: Decimals = 3

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if not 2 <= self.base <= MAX_BASE or self.base.places:
            raise InputError(
                Text(f"should be a whole number from 2 to {MAX_BASE:,}", f"应为 2 到 {MAX_BASE:,} 之间的整数"), "base"
            )
        size = len(self.positions), self.dimension
        if self.embeddings and shape(self.embeddings) != size:
            wanted, found = "{} × {}".format(*size), "{} × {}".format(*shape(self.embeddings))
            cause = Text(
                f"should be {wanted}, a row for each position, but is {found}",
                f"每个位置写一行，大小应为 {wanted}，现在是 {found}",
            )
            raise InputError(cause, "embeddings")
        if self.scale and not self.embeddings:
            raise InputError(Text("there are no 'embeddings' to scale", "没有填“embeddings”，无从缩放"), "scale")
        return self


class Options(Model):
    tokens: int = Field(1, ge=1, le=4, description="how many positions", title="位置的个数")
    dimension: Dimension = Field(4, description="entries in an embedding; even", title="词嵌入的维数，须为偶数")
    base: int = Field(
        100, ge=2, le=MAX_BASE, description="the number whose powers divide the position", title="分母中的底数"
    )
    layout: Layout = Field(
        "interleaved",
        description="interleaved (sin, cos, sin, ...) or halves (all sines first)",
        title="interleaved 表示正弦、余弦交替排列；halves 表示正弦全部在前",
    )
    scale: bool = Field(False, description="multiply the embeddings by √d", title="词嵌入是否乘以 √d")
    decimals: int = Field(
        3, ge=2, le=MAX_DECIMALS, description="places that inexact values are rounded to", title="保留的小数位数"
    )


# At each level the divisors are powers of ten, so the angles are exact. Positions have one digit, and with the usual
# base of 10000 the slower waves would barely have left sin 0 and cos 0, which can be guessed.
LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"tokens": 2, "scale": True},
    "hard": {"tokens": 2, "dimension": 6, "base": 1000, "scale": True},
}


def draw(rng: Random, options: Options) -> Given:
    tenths = [Fraction(n, 10) for n in range(-9, 10) if n]
    return Given(
        positions=tuple(sorted(rng.sample(range(1, 10), options.tokens))),
        embeddings=random_matrix(rng, (options.tokens, options.dimension), tenths),
        **options.model_dump(exclude={"tokens"}),
    )


def _encode(angles: Vector, layout: Layout, waves: tuple[Wave, Wave]) -> Vector:
    """Return one position's encoding: the sine and the cosine of each angle, in the layout's order."""
    sine, cosine = waves
    sines, cosines = map(sine, angles), map(cosine, angles)
    if layout == "halves":
        return Vector((*sines, *cosines))
    return Vector(flatten(zip(sines, cosines, strict=True)))


def solve(
    given: Given,
    work: Work,
    exponent: Callable[[int, int], Fraction] = lambda i, d: Fraction(2 * i, d),
    angle: Callable[[Real, Real], Real] = truediv,
    waves: tuple[Wave, Wave] = (sin, cos),
    combine: Callable[[Vector, Vector], Vector] = add,
) -> None:
    """Encode each position. Each argument after `work` is a step that a mistake may replace."""
    d = given.dimension
    divisors = Vector(given.base ** exponent(i, d) for i in range(d // 2))
    rows = []
    for position in given.positions:
        rows.append([angle(Real(position), divisor) for divisor in divisors])
    entries = len(rows) * d
    angles = work.part("angles", Matrix(rows), halves_each(1, entries // 2))
    encoding = Matrix(_encode(row, given.layout, waves) for row in angles)
    encoding = work.part("encoding", encoding, halves_each(3, entries), within=(-1, 1))
    work.note(divisors=divisors, angles=angles, encoding=encoding)
    if given.embeddings:
        scaled = given.embeddings * (sqrt(d) if given.scale else 1)
        inputs = work.part("input", Matrix(map(combine, scaled, encoding)), halves_each(2, entries))
        work.note(scaled=scaled, input=inputs)


def _in_degrees(wave: Wave) -> Wave:
    return lambda angle: wave(angle * (pi() / 180))


MISTAKES = (
    Mistake(
        "exponent-halved",
        partial(solve, exponent=lambda i, d: Fraction(i, d)),
        Text("The exponent was taken as i/d; it is 2i/d.", "指数用成了 i/d；应为 2i/d。"),
        title=Text("Exponent taken as i/d", "指数用成了 i/d"),
    ),
    Mistake(
        "entry-for-pair",
        partial(solve, exponent=lambda i, d: Fraction(4 * i, d)),
        Text(
            "i was taken as an entry's index; it counts the sine and cosine pairs: 0, 1, 2, ...",
            "把 i 当成了分量的下标；i 是正弦、余弦对的序号，依次取 0、1、2……",
        ),
        title=Text("i taken as the entry's index", "把 i 当成了分量的下标"),
    ),
    Mistake(
        "position-multiplied",
        partial(solve, angle=mul),
        Text("The position was multiplied by the power; it is divided by it.", "位置乘以了底数的幂；应除以它。"),
        title=Text("Position multiplied by the power", "把除法算成了乘法"),
    ),
    Mistake(
        "degrees",
        partial(solve, waves=(_in_degrees(sin), _in_degrees(cos))),
        Text("The angles were taken in degrees; they are in radians.", "按角度制计算了；这里的角是弧度制。"),
        title=Text("Angles taken in degrees", "按角度制计算了"),
    ),
    Mistake(
        "sine-and-cosine-swapped",
        partial(solve, waves=(cos, sin)),
        Text(
            "Sine and cosine were swapped: entries count from 0, and entry 0 is a sine.",
            "正弦与余弦写反了：分量从 0 开始编号，第 0 个分量是正弦。",
        ),
        title=Text("Sine and cosine swapped", "正弦与余弦写反了"),
    ),
    Mistake(
        "other-layout",
        misread(solve, lambda given: {"layout": "interleaved" if given.layout == "halves" else "halves"}),
        Text(
            "The sines and cosines are in the wrong places; the formula's indices say where each one goes.",
            "正弦值与余弦值的排列顺序不对；应按公式中的下标排列。",
        ),
        title=Text("Sines and cosines in the wrong order", "正弦、余弦的位置排错了"),
    ),
    Mistake(
        "scale-forgotten",
        misread(solve, {"scale": False}),
        Text("The embedding was not multiplied by √d.", "词嵌入没有乘以 √d。"),
        title=Text("Embedding not multiplied by √d", "词嵌入漏乘了 √d"),
    ),
    Mistake(
        "concatenated",
        partial(solve, combine=lambda x, encoding: Vector((*x, *encoding))),
        Text(
            "The encoding was appended to the embedding; the two are added entry by entry.",
            "把位置编码拼接在了词嵌入后面；二者应逐元素相加。",
        ),
        title=Text("Encoding appended, not added", "把相加做成了拼接"),
    ),
)
