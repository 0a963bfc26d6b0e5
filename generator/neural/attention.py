# mypy: ignore-errors
"""Dot-product attention: softmax(QKᵀ/√d)V."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from generator.answers.numeric import PROBABILITY, Numbers
from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, MatrixField, Model
from generator.kind import Mistake, Solver, misread
from generator.matrices import Matrix, Pair, dot, elementwise, flatten, matmul, random_matrix, shape, transpose
from generator.neural.shared.functions import BY_HAND, is_instructive, normalise, softmax, softmax_steps
from generator.real import MINUS_INFINITY, Real, sqrt
from generator.text import Text
from generator.work import Work

TITLE = Text("Attention", "注意力机制")
NAMES = {
    "q": "Q, query, queries, 查询",
    "k": "K, key, 键",
    "v": "V, value, 值",
    "scores": "S, e, score, 得分, 分数",
    "weights": "α, A, softmax, weight, 权重",
    "output": "O, Z, y, output, attention, 输出",
    "width": "d, d_k",
}
MAX_TOKENS = 16

Mask = frozenset[Pair]
_DIRECT, _PROJECTED = ("q", "k", "v"), ("x", "wq", "wk", "wv")


class Given(Model):
    q: MatrixField | None = None
    k: MatrixField | None = None
    v: MatrixField | None = None
    x: MatrixField | None = None
    wq: MatrixField | None = None
    wk: MatrixField | None = None
    wv: MatrixField | None = None
    projection: Literal["xW", "Wx"] = "xW"
    scale: bool = True
    causal: bool = False
    query: int | None = Field(None, ge=1)
    decimals: Decimals = 3

    def matrix(self, name: str) -> Matrix:
        found: Matrix | None = getattr(self, name)
        if found is None:
            raise InputError(f"'{name}' is missing; give q, k and v, or x, wq, wk and wv")
        return found

    def weights(self, name: str) -> Matrix:
        """A projection's matrix, turned so that it multiplies rows."""
        return transpose(self.matrix(f"w{name}")) if self.projection == "Wx" else self.matrix(f"w{name}")

    def size(self, name: str) -> Pair:
        return shape(self.matrix(name)) if self.x is None else (len(self.x), len(self.weights(name)[0]))

    @property
    def rows(self) -> range:
        """The queries that are asked for, counted from 0."""
        return range(self.query - 1, self.query) if self.query else range(self.size("q")[0])

    @model_validator(mode="after")
    def _fits(self) -> Self:
        projected = any(getattr(self, name) for name in _PROJECTED)
        if projected and any(getattr(self, name) for name in _DIRECT):
            raise InputError("give q, k and v, or x, wq, wk and wv, but not both")
        for name in _DIRECT if projected else ():
            width = len(self.matrix("x")[0])
            if len(self.weights(name)) != width:
                side = "columns" if self.projection == "Wx" else "rows"
                raise InputError(f"with projection {self.projection} it needs {width} {side}, like a token", f"w{name}")
        (queries, q_width), (keys, k_width), (values, _) = map(self.size, _DIRECT)
        if q_width != k_width:
            raise InputError(f"a query has {q_width} entries, but a key has {k_width}", "wk" if projected else "k")
        if keys != values:
            raise InputError(f"there are {keys} keys, but {values} values", "v")
        if max(queries, keys) > MAX_TOKENS:
            raise InputError(f"there are more than the limit of {MAX_TOKENS} tokens")
        if self.query and self.query > queries:
            raise InputError(f"there is no token {self.query}: there are {queries}", "query")
        return self


class Options(Model):
    tokens: int = Field(3, ge=2, le=4, description="how many tokens")
    dimension: int = Field(2, ge=2, le=4, description="entries in each token, query, key and value")
    projection: Annotated[Literal["none", "xW", "Wx"], BeforeValidator(lambda value: value or "none")] = Field(
        "none", description="none gives Q, K and V; xW or Wx has them worked out"
    )
    scale: bool = Field(True, description="divide the scores by √d")
    causal: bool = Field(False, description="mask later tokens")
    query: Annotated[int | None, BeforeValidator(lambda value: None if value in ("all", "none") else value)] = Field(
        None, description="the token whose row is asked for, or all"
    )
    decimals: Decimals = 3

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.decimals == 0:
            raise InputError("weights lie between 0 and 1, so they need decimal places", "decimals")
        if self.query is not None and not 1 <= self.query <= self.tokens:
            raise InputError(f"should be a token's number from 1 to {self.tokens}, or all", "query")
        if self.causal and self.query == 1:
            raise InputError("under a causal mask token 1 sees only itself; choose a later one", "query")
        return self


LEVELS: dict[str, dict[str, object]] = {
    "easy": {"scale": False, "query": 2},
    "medium": {"projection": "Wx", "query": 2},
    "hard": {"projection": "xW", "causal": True},
}


def draw(rng: Random, options: Options, x: Matrix | None = None) -> Given:
    """With `x`, it draws another head for those tokens."""
    tokens, square = (options.tokens, options.dimension), (options.dimension, options.dimension)
    rest = options.model_dump(include={"scale", "causal", "query", "decimals"})

    def matrix(size: Pair, values: list[int]) -> Matrix:
        for _ in range(100):
            rows = random_matrix(rng, size, values, zeros=size[0] * size[1] * options.dimension // 6)
            if len(set(rows)) == len(rows) and all(any(cell != 0 for cell in row) for row in rows):
                return rows
        raise NotApplicable

    small, larger = [-1, 1, 1, 2], [-2, -1, 1, 2, 3]
    if options.projection == "none":
        return Given(q=matrix(tokens, small), k=matrix(tokens, small), v=matrix(tokens, larger), **rest)
    x = x or matrix(tokens, small)
    wq, wk, wv = matrix(square, small), matrix(square, small), matrix(square, larger)
    given = Given(x=x, wq=wq, wk=wk, wv=wv, projection=options.projection, **rest)
    # Most draws fail here, and this is much cheaper than solving them.
    q, k = matmul(x, given.weights("q")), matmul(x, given.weights("k"))
    limit = BY_HAND**2 * (options.dimension if options.scale else 1)
    if wq == wk or any(dot(q[i], key).value ** 2 > limit for i in given.rows for key in k):
        raise NotApplicable
    return given


def worth_asking(given: Given, work: Work) -> bool:
    seen = [tuple(score for score in row if score != MINUS_INFINITY) for row in work.steps["masked"]]
    return (
        all(abs(score) <= BY_HAND for score in flatten(work.steps["scores"]))
        # Six times a rounded 1/√3 is more than two units out.
        and (work.steps["root"].places == 0 or all(abs(raw) <= 5 for raw in flatten(work.steps["raw"])))
        and all(is_instructive("softmax", row) if len(row) > 1 else row[0] >= 0 for row in seen)
        and all(abs(value) <= 6 for value in flatten(work.steps["v"]))
        and all(len(set(column)) > 1 for column in transpose(work.steps["v"]))
        and min(weight for weight in flatten(work.steps["weights"]) if weight != 0) >= Fraction(1, 100)
    )


def compare(q: Matrix, k: Matrix) -> Matrix:
    return matmul(q, transpose(k))


def hide(scores: Matrix, mask: Mask, by: Real = MINUS_INFINITY) -> Matrix:
    if not mask:
        return scores
    return tuple(tuple(by if (i, j) in mask else x for j, x in enumerate(row)) for i, row in enumerate(scores))


def attend(scores: Matrix, mask: Mask) -> Matrix:
    return hide(tuple(map(softmax, hide(scores, mask))), mask, Real(0))


def project(given: Given, work: Work) -> tuple[Matrix, Matrix, Matrix]:
    """The queries that are asked for, the keys and the values."""
    if given.x is None:
        return tuple(given.matrix("q")[i] for i in given.rows), given.matrix("k"), given.matrix("v")
    return (
        work.part("q", matmul(tuple(given.x[i] for i in given.rows), given.weights("q"))),
        work.part("k", matmul(given.x, given.weights("k"))),
        work.part("v", matmul(given.x, given.weights("v"))),
    )


def one_head(
    given: Given,
    work: Work,
    qkv: Sequence[Matrix],
    parts: Sequence[str] = ("scores", "weights", "output"),
    compare: Callable[[Matrix, Matrix], Matrix] = compare,
    divisor: Callable[[Real], Real] = sqrt,
    attend: Callable[[Matrix, Mask], Matrix] = attend,
    mix_keys: bool = False,
) -> dict[str, Any]:
    """Ask for the scores, the weights and the output under the names in `parts`, and return the steps."""
    q, k, v = qkv
    mask = frozenset((i, j) for i, token in enumerate(given.rows) for j in range(token + 1, len(k)) if given.causal)
    raw = compare(q, k)
    root = divisor(Real(len(k[0]))) if given.scale else Real(1)
    scaled = Numbers(elementwise(lambda score: score / root, raw), given.decimals, masked=mask)
    scores = work.part(parts[0], scaled, marks=2).cells
    weights = work.part(parts[1], attend(scores, mask), marks=3, within=PROBABILITY)
    output = work.part(parts[2], matmul(weights, k if mix_keys else v), marks=2)
    masked = hide(scores, mask)
    steps = {"q": q, "k": k, "v": v, "raw": raw, "root": root, "scores": scores, "masked": masked, "weights": weights}
    return steps | {"output": output, "softmaxes": [softmax_steps(row) for row in masked]}


def solve(given: Given, work: Work, **slips: Any) -> None:
    work.note(**one_head(given, work, project(given, work), **slips))


def mistake_like(name: str, wrong: Solver) -> Mistake:
    """One of the mistakes below, as it is made in another kind of attention."""
    return next(replace(mistake, solve=wrong) for mistake in MISTAKES if mistake.name == name)


def _square(*matrices: Matrix) -> None:
    if any(len(matrix) != len(matrix[0]) for matrix in matrices):
        raise NotApplicable


def _other_projection(given: Given) -> dict[str, object]:
    turned = {name: getattr(given, name) for name in _PROJECTED[1:] if getattr(given, name)}
    return {name: transpose(matrix) for name, matrix in turned.items() if len(matrix) == len(matrix[0])}


def _keys_first(q: Matrix, k: Matrix) -> Matrix:
    _square(compare(q, k))
    return compare(k, q)


def _by_column(scores: Matrix, mask: Mask) -> Matrix:
    if len(scores) == 1:
        raise NotApplicable
    return hide(transpose(tuple(map(softmax, transpose(hide(scores, mask))))), mask, Real(0))


def _keys_for_values(given: Given, work: Work) -> None:
    solve(given, work, mix_keys=given.size("k") == given.size("v"))


MISTAKES = (
    Mistake(
        "projection-transposed",
        misread(solve, _other_projection),
        Text(
            "xW and Wx were mixed up: in xW a token meets the columns of W, in Wx its rows.",
            "混淆了 xW 与 Wx：xW 是词元与 W 的各列作点积，Wx 是与 W 的各行作点积。",
        ),
    ),
    Mistake(
        "scale-forgotten",
        misread(solve, lambda given: {"scale": False}),
        Text("The dot products were not divided by √d.", "点积没有除以 √d。"),
    ),
    Mistake(
        "scaled-unasked",
        misread(solve, lambda given: {"scale": True}),
        Text(
            "The dot products were divided by √d, but this problem does not scale them.",
            "点积除以了 √d；本题不做缩放。",
        ),
    ),
    Mistake(
        "divided-by-d",
        partial(solve, divisor=lambda d: d),
        Text("The dot products were divided by d, not by its square root.", "点积除以了 d；应除以 √d。"),
    ),
    Mistake(
        "queries-and-keys-swapped",
        partial(solve, compare=_keys_first),
        Text(
            "This is K times Q transposed; each row of the scores belongs to one query, each column to one key.",
            "算成了 K 乘 Q 的转置；得分矩阵的每一行对应一个查询，每一列对应一个键。",
        ),
    ),
    Mistake(
        "softmax-without-exp",
        partial(solve, attend=lambda scores, mask: tuple(map(normalise, hide(scores, mask, Real(0))))),
        Text(
            "The scores were divided by their sum; softmax takes the exponential of each one first.",
            "直接除以了得分之和；softmax 要先对每个得分取指数。",
        ),
    ),
    Mistake(
        "softmax-by-column",
        partial(solve, attend=_by_column),
        Text(
            "Softmax was taken down the columns, but it is each row, one query's weights, that sums to 1.",
            "按列做了 softmax；应按行计算，每个查询的权重之和为 1。",
        ),
    ),
    Mistake(
        "softmax-skipped",
        partial(solve, attend=lambda scores, mask: hide(scores, mask, Real(0))),
        Text(
            "The scores were used as weights; softmax must first make them positive and sum to 1.",
            "把得分直接当作了权重；应先经过 softmax，使权重为正且和为 1。",
        ),
    ),
    Mistake(
        "mask-forgotten",
        partial(solve, attend=lambda scores, mask: attend(scores, frozenset())),
        Text(
            "The mask was left out: a token gives no weight to later tokens.",
            "漏掉了掩码；每个词元对其后词元的权重应为 0。",
        ),
    ),
    Mistake(
        "mask-after-softmax",
        partial(solve, attend=lambda scores, mask: hide(attend(scores, frozenset()), mask, Real(0))),
        Text(
            "The mask was applied after the softmax, so the rows do not sum to 1; mask the scores first.",
            "在 softmax 之后才加掩码，各行之和不再是 1；应先对得分加掩码。",
        ),
    ),
    Mistake(
        "mask-as-zero",
        partial(solve, attend=lambda scores, mask: attend(hide(scores, mask, Real(0)), frozenset())),
        Text(
            "Masked scores were set to 0, whose exponential is 1; they become -∞, whose exponential is 0.",
            "把被掩住的得分设成了 0，其指数为 1；应设为 -∞，其指数才是 0。",
        ),
    ),
    Mistake(
        "keys-for-values",
        _keys_for_values,
        Text(
            "The weights were applied to the keys, but the output mixes the values.",
            "对键做了加权求和；输出应是值向量的加权和。",
        ),
    ),
)
