"""One decoding step of Seq2Seq with attention.

The decoder's state s is scored against each encoder state h_i. Softmax turns the scores into weights, and the
context is the weighted sum of the encoder states.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from operator import matmul
from random import Random
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from generator.answers.numeric import PROBABILITY
from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, MatrixField, Model, VectorField
from generator.figures import Caption, Figure, with_minus_signs
from generator.graph_figure import Edge, Vertex, graph_figure
from generator.kind import Mistake, Solver, misread
from generator.matrices import Matrix, Vector, elementwise, flatten, random_matrix, random_vector, shape
from generator.neural.attention import mistake_like
from generator.neural.shared.functions import MAX_EXPONENT, is_instructive, normalise, softmax, softmax_steps
from generator.neural.shared.marks import halves_each
from generator.neural.shared.transposing import transposed_fields
from generator.real import MAX_DECIMALS, Real, sqrt, tanh
from generator.text import Text
from generator.work import Work

TITLE = Text("Seq2Seq attention", "Seq2Seq 注意力")
NAMES = {
    "query": "q, query, 查询",
    "sums": "z",
    "hidden": "tanh",
    "scores": "e, score, 得分, 分数",
    "weights": "α, a, softmax, weight, 权重",
    "context": "c, context, 上下文, 上下文向量",
}
MAX_STATES = MAX_WIDTH = 8
_TRIES_PER_MATRIX = 3

Score = Literal["dot", "scaled", "general", "additive"]
_FIELDS_BY_SCORE = {"dot": (), "scaled": (), "general": ("w",), "additive": ("ws", "wh", "v")}


class Given(Model):
    encoder: MatrixField
    decoder: VectorField
    score: Score = "dot"
    w: MatrixField | None = None
    ws: MatrixField | None = None
    wh: MatrixField | None = None
    v: VectorField | None = None
    decimals: Decimals = 3

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        states, width = shape(self.encoder)
        decoder_width = len(self.decoder)
        if not 2 <= states <= MAX_STATES:
            raise InputError(
                Text(
                    f"needs 2 to {MAX_STATES} states, one a row, but has {states}",
                    f"每个隐状态写一行，应有 2 到 {MAX_STATES} 个，现在是 {states} 个",
                ),
                "encoder",
            )
        for name, length in (("encoder", width), ("decoder", decoder_width), ("v", len(self.v or ()))):
            if length > MAX_WIDTH:
                raise InputError(
                    Text(
                        f"a vector has {length} entries; the limit is {MAX_WIDTH}",
                        f"向量有 {length} 个分量，上限是 {MAX_WIDTH} 个",
                    ),
                    name,
                )
        for name in flatten(_FIELDS_BY_SCORE.values()):
            if name in _FIELDS_BY_SCORE[self.score] and getattr(self, name) is None:
                raise InputError(
                    Text(
                        f"'{name}' is missing; the {self.score} score needs it",
                        f"缺少“{name}”；打分方式 {self.score} 要用到它",
                    )
                )
            if name not in _FIELDS_BY_SCORE[self.score] and getattr(self, name) is not None:
                raise InputError(
                    Text(
                        f"the {self.score} score does not use it; set 'score' to one that does",
                        f"打分方式 {self.score} 用不到它；请删去，或修改“score”",
                    ),
                    name,
                )
        if not _FIELDS_BY_SCORE[self.score] and decoder_width != width:
            raise InputError(
                Text(
                    f"has {decoder_width} entries, but an encoder state has {width}",
                    f"它有 {decoder_width} 个分量，而编码器的隐状态是 {width} 维的",
                ),
                "decoder",
            )
        hidden = len(self.v or ())
        for name, size in (("w", (decoder_width, width)), ("ws", (hidden, decoder_width)), ("wh", (hidden, width))):
            found = getattr(self, name)
            if found and shape(found) != size:
                wanted, actual = "{} × {}".format(*size), "{} × {}".format(*shape(found))
                raise InputError(
                    Text(f"should be {wanted}, but is {actual}", f"大小应为 {wanted}，现在是 {actual}"), name
                )
        return self


class Options(Model):
    states: int = Field(3, ge=2, le=5, description="how many encoder states", title="编码器隐状态的个数")
    dimension: int = Field(2, ge=2, le=3, description="entries in each state", title="隐状态的维数")
    score: Score = Field(
        "dot",
        description="dot, scaled (by √d), general (sᵀWh) or additive (vᵀtanh(...))",
        title="打分方式：dot（点积）、scaled（缩放点积）、general（双线性）或 additive（加性）",
    )
    decimals: int = Field(
        3, ge=2, le=MAX_DECIMALS, description="places that inexact values are rounded to", title="保留的小数位数"
    )


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"states": 4, "score": "general"},
    "hard": {"score": "additive"},
}


def draw(rng: Random, options: Options) -> Given:
    d, small = options.dimension, [-1, -1, 1, 1, 2]
    entries = small if _FIELDS_BY_SCORE[options.score] else [-2, -1, -1, 1, 1, 2, 2, 3]
    encoder = random_matrix(rng, (options.states, d), entries, zeros=options.states * d // 3)
    if len(set(encoder)) < len(encoder) or not all(map(any, encoder)):
        raise NotApplicable
    given = Given(encoder=encoder, decoder=random_vector(rng, d, small), decimals=options.decimals)
    if options.score == "general":
        for _ in range(_TRIES_PER_MATRIX):
            w = random_matrix(rng, (d, d), small, zeros=d - 1)
            scores = encoder @ (given.decoder @ w)
            # Most draws fail here, and this is much cheaper than solving them.
            if len(set(scores)) == len(scores) and max(scores) - min(scores) <= MAX_EXPONENT:
                return given.but(score="general", w=w)
        raise NotApplicable
    if options.score == "additive":
        # Halves keep tanh away from its flat ends.
        halves = [-1, -0.5, 0.5, 1]
        ws, wh = (random_matrix(rng, (2, d), halves, zeros=d - 1) for _ in range(2))
        return given.but(score="additive", ws=ws, wh=wh, v=random_vector(rng, 2, small))
    return given.but(score=options.score)


def worth_asking(given: Given, work: Work) -> bool:
    """Tell whether the scores are small and all differ, and no step can be skipped or guessed."""
    scores = work.steps["scores"]
    return (
        is_instructive("softmax", scores)
        and len(set(scores)) == len(scores)
        and min(work.steps["weights"]) >= 0.01
        and all(len(set(column)) > 1 for column in given.encoder.T)
        and all(is_instructive("tanh", row) for row in work.steps.get("sums", ()))
        and flatten(work.steps.get("sums", ())).count(Real(0)) <= 1
        and all(entry != 0 for entry in work.steps.get("query", ()))
        and (given.w is None or given.w != given.w.T)
        # Six times a rounded 1/√3 would be off by more than the tolerance.
        and all(abs(raw) <= 5 for raw in work.steps["raw"])
    )


def _raw_scores(given: Given, work: Work, activation: Callable[[Real], Real]) -> Vector:
    """Score each encoder state h against the decoder's state s, before any scaling."""
    if given.ws and given.wh and given.v:
        # The additive score: vᵀ tanh(W_s s + W_h h).
        from_decoder = given.ws @ given.decoder
        from_encoder = given.encoder @ given.wh.T
        entries = len(flatten(from_encoder))
        sums = work.part("sums", from_encoder + from_decoder, halves_each(2, entries))
        hidden = work.part("hidden", elementwise(activation, sums), halves_each(1, entries), within=(-1, 1))
        work.note(shared=from_decoder, own=from_encoder, sums=sums, hidden=hidden)
        return hidden @ given.v
    # The general score sᵀWh, or the dot product.
    query = given.decoder
    if given.w:
        query = work.part("query", given.decoder @ given.w, halves_each(1, len(given.w[0])))
    work.note(query=query)
    return given.encoder @ query


def solve(
    given: Given,
    work: Work,
    activation: Callable[[Real], Real] = tanh,
    weigh: Callable[[Vector], Vector] = softmax,
    mix: Callable[[Vector, Matrix], Vector] = matmul,
) -> None:
    """Find the scores, weights and context. Each argument after `work` is a step that a mistake may replace."""
    raw = _raw_scores(given, work, activation)
    root = sqrt(len(given.decoder)) if given.score == "scaled" else Real(1)
    states, width = shape(given.encoder)
    scores = work.part("scores", raw / root, halves_each(2, states))
    weights = work.part("weights", weigh(scores), halves_each(3, states), within=PROBABILITY)
    context = work.part("context", mix(weights, given.encoder), halves_each(2, width))
    work.note(raw=raw, scores=scores, softmax=softmax_steps(scores), weights=weights, context=context)


def _misread_score(right: Score, wrong: Score) -> Solver:
    """Return a solver that uses the wrong score where the problem has the right one."""
    return misread(solve, lambda given: {"score": wrong} if given.score == right else {})


MISTAKES = (
    Mistake(
        "matrix-transposed",
        misread(solve, lambda given: transposed_fields(given, "w", "ws", "wh")),
        Text(
            "Rows and columns were mixed up: in sᵀW the vector meets the columns of W, in Wh its rows.",
            "混淆了行与列：sᵀW 是向量与 W 的各列作点积，Wh 是与 W 的各行作点积。",
        ),
        title=Text("Rows and columns of W mixed up", "权重矩阵的行列用反了"),
    ),
    Mistake(
        "tanh-forgotten",
        partial(solve, activation=lambda z: z),
        Text("tanh was left out; it is applied to each entry of the sum.", "漏掉了 tanh；应对和的每个分量取 tanh。"),
        title=Text("tanh left out", "漏了 tanh"),
    ),
    mistake_like("scale-forgotten", _misread_score("scaled", "dot")),
    mistake_like("scaled-unasked", _misread_score("dot", "scaled")),
    mistake_like("softmax-without-exp", partial(solve, weigh=normalise)),
    mistake_like("softmax-skipped", partial(solve, weigh=lambda scores: scores)),
    Mistake(
        "best-state-only",
        partial(solve, mix=lambda weights, states: states[weights.index(max(weights))]),
        Text(
            "Only the state with the largest weight was taken; the context mixes all the encoder states.",
            "只取了权重最大的隐状态；上下文向量是编码器所有隐状态的加权和。",
        ),
        title=Text("Only the best state taken", "只取了权重最大的隐状态"),
    ),
    Mistake(
        "sum-averaged",
        partial(solve, mix=lambda weights, states: weights @ states / len(states)),
        Text(
            "The weighted sum was divided by the number of states, but the weights already add up to 1.",
            "加权求和后又除以了隐状态的个数；权重之和已经是 1，不必再除。",
        ),
        title=Text("Weighted sum averaged again", "加权求和后又取了平均"),
    ),
)


def _alignment_figure(given: Given, steps: Mapping[str, Any]) -> Figure:
    """Draw the encoder states in a row, each with its weight on an arrow to the context."""
    count, weights = len(given.encoder), steps["weights"]
    states = {f"h{i + 1}": Vertex((14 + 60 * i, 92), "", shaded=weights[i] == max(weights)) for i in range(count)}
    vertices = states | {"ct": Vertex((14 + 30 * (count - 1), 14), "")}
    labels = {name: with_minus_signs(weight.show(given.decimals)) for name, weight in zip(states, weights, strict=True)}
    edges = [Edge(name, "ct", weight, directed=True, label_at=0.3) for name, weight in labels.items()]
    edges += [Edge(f"h{i}", f"h{i + 1}", directed=True) for i in range(1, count)]
    figure = graph_figure(vertices, edges, "\n".join(f"{name} --{weight}--> c_t" for name, weight in labels.items()))
    names = (Caption(vertex.at, name[0], style="italic", subscript=name[1:]) for name, vertex in vertices.items())
    return replace(figure, captions=(*figure.captions, *names))


FIGURES = {"alignment": _alignment_figure}
