"""One block of a convolutional network: several filters, ReLU, then pooling.

The first and last stages are solved by the `convolution` and `pooling` kinds, and share their mistakes.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from generator.answers.numeric import Numbers
from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, Margins, Model, Number, Sides
from generator.kind import Mistake, Solver, misread, run
from generator.matrices import Matrix, Pair, Rows, elementwise, flatten, random_matrix, shape
from generator.neural import convolution, pooling
from generator.neural.shared.functions import relu
from generator.neural.shared.window_figure import window_figure
from generator.neural.shared.windows import PoolingMode, Sliding, with_default_stride
from generator.real import Real
from generator.text import Text
from generator.weights import marks_for
from generator.work import Work

TITLE = Text("Convolution, ReLU and pooling", "卷积、ReLU 与池化")
NAMES = {
    "z": "Z#, conv, convolution, 卷积",
    "a": "A#, ReLU, 激活",
    "y": "Y#, pool, pooled, pooling, maxpool, 池化",
}
_TRIES_PER_FILTER = 12


class Filter(Model):
    kernel: convolution.Channels
    bias: Number = Real(0)


class Pool(Model):
    window: Sides
    stride: Sides
    mode: PoolingMode = "max"

    _default_stride = model_validator(mode="before")(with_default_stride)

    def over(self, size: Pair) -> Sliding:
        """Return how the window slides over a feature map of this size."""
        return Sliding(size, self.window, self.stride, (0, 0))


def _check_pool(pool: Pool, size: Pair, *place: str) -> None:
    if 0 in pool.over(size).size:
        window = f"{pool.window[0]} × {pool.window[1]}"
        raise InputError(
            Text(
                f"it spans {window} cells, but the convolution gives {size[0]} × {size[1]}",
                f"窗口为 {window}，而卷积的结果只有 {size[0]} × {size[1]}",
            ),
            *place,
        )


class Given(Model):
    input: convolution.Channels
    filters: Annotated[tuple[Filter, ...], Field(min_length=1, max_length=4)]
    stride: Sides = (1, 1)
    padding: Margins = (0, 0)
    pool: Pool
    decimals: Decimals = 3

    def convolving(self, filter_: Filter) -> convolution.Given:
        """Return the convolution with one filter, as a problem of its own."""
        shared = {"input": self.input, "stride": self.stride, "padding": self.padding, "decimals": self.decimals}
        return convolution.Given.model_construct(**dict(filter_), **shared)  # type: ignore[arg-type]

    def pooling_of(self, feature_map: Rows) -> pooling.Given:
        """Return the pooling of one feature map, as a problem of its own."""
        return pooling.Given.model_construct(input=Matrix(feature_map), decimals=self.decimals, **dict(self.pool))

    @property
    def sliding(self) -> Sliding:
        return self.convolving(self.filters[0]).sliding

    @property
    def whole(self) -> bool:
        """Whether every value on the way is an integer, so that nothing need be said about rounding."""
        return self.pool.mode == "max" and all(self.convolving(filter_).whole for filter_ in self.filters)

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        for index, filter_ in enumerate(self.filters):
            try:
                self.convolving(filter_).check()
            except InputError as error:
                raise (error.under("filters", index) if error.path == ("kernel",) else error) from None
            if shape(filter_.kernel[0]) != self.sliding.window:
                raise InputError(
                    Text("it differs in size from the first filter's", "大小与第一个卷积核不同"),
                    "filters",
                    index,
                    "kernel",
                )
        _check_pool(self.pool, self.sliding.size, "pool", "window")
        pooling.check(self.pool.over(self.sliding.size), self.pool.mode)
        return self


class Options(Model):
    size: Sides = Field((4, 4), description="the input's rows and columns", title="输入的行数和列数")
    channels: int = Field(1, ge=1, le=3, description="input channels", title="输入通道数")
    filters: int = Field(2, ge=1, le=4, description="filters, each of which gives one feature map", title="卷积核个数")
    kernel_size: Sides = Field((2, 2), description="a kernel's rows and columns", title="卷积核的行数和列数")
    stride: Sides = Field((1, 1), description="cells that a kernel moves", title="卷积的步长")
    padding: Margins = Field((0, 0), description="rings of zeros around the input", title="四周补 0 的圈数")
    bias: bool = Field(True, description="each filter has a bias", title="卷积核是否带偏置")
    window: Sides = Field((2, 2), description="the pooling window's rows and columns", title="池化窗口的行数和列数")
    pool_stride: Sides | None = Field(
        None,
        description="cells that the pooling window moves; its size if not set",
        title="池化的步长；不填则等于窗口大小",
    )
    mode: PoolingMode = Field("max", description="max or average", title="max（最大池化）或 average（平均池化）")
    decimals: Decimals = 3

    @property
    def pool(self) -> Pool:
        return Pool(window=self.window, stride=self.pool_stride or self.window, mode=self.mode)

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        sliding = Sliding(self.size, self.kernel_size, self.stride, self.padding)
        sliding.check("kernel_size")
        _check_pool(self.pool, sliding.size, "window")
        if self.kernel_size == (1, 1) and self.channels == 1:
            raise InputError(
                Text(
                    "on one channel, a kernel of one cell only scales the input",
                    "输入只有一个通道时，1 × 1 的卷积核只是把输入乘以一个数",
                ),
                "kernel_size",
            )
        if self.window == (1, 1):
            raise InputError(Text("a window of one cell pools nothing", "1 × 1 的窗口起不到池化的作用"), "window")
        if any(padding >= side for padding, side in zip(self.padding, self.kernel_size, strict=True)):
            raise InputError(
                Text(
                    "it should be less than the kernel, or a window would hold nothing but zeros",
                    "填充应小于卷积核，否则有的窗口里全是 0",
                ),
                "padding",
            )
        cells = len(sliding.corners())
        if not 4 <= cells <= 36:
            raise InputError(
                Text(
                    f"a drawn feature map should have 4 to 36 cells, but these options give {cells}",
                    f"随机出题时特征图应有 4 至 36 个元素，按这些选项却有 {cells} 个",
                ),
                "size",
            )
        return self


LEVELS: dict[str, dict[str, object]] = {
    "easy": {"size": 5, "filters": 1, "bias": False},
    "medium": {"pool_stride": 1},
    "hard": {"size": [3, 4], "channels": 2, "pool_stride": 1, "mode": "average"},
}


def _draw_filter(rng: Random, options: Options, given: Given) -> Filter:
    """Draw one filter that suits the input. If all were drawn at once, they would seldom all suit it."""
    zeros = options.kernel_size[0] * options.kernel_size[1] // 3
    for _ in range(_TRIES_PER_FILTER):
        kernel = tuple(random_matrix(rng, options.kernel_size, [-2, -1, -1, 1, 1, 2], zeros) for _ in given.input)
        bias = rng.choice([-2, -1, 1, 2, 3])
        filter_ = Filter.model_construct(kernel=kernel, bias=Real(bias if options.bias else 0))
        z = flatten(run(convolution.solve, given.convolving(filter_)).steps["sums"])
        # ReLU clips about a third of every version's cells.
        clipped, third = sum(cell <= 0 for cell in z), len(z) // 3
        if min(z) < 0 and third <= clipped <= third + 1:
            return filter_
    raise NotApplicable


def draw(rng: Random, options: Options) -> Given:
    x = tuple(random_matrix(rng, options.size, [-2, -1, 1, 2, 3, 4]) for _ in range(options.channels))
    settings = {"stride": options.stride, "padding": options.padding, "decimals": options.decimals}
    without_filters = Given.model_construct(input=x, filters=(), pool=options.pool, **settings)  # type: ignore[arg-type]
    filters = [_draw_filter(rng, options, without_filters) for _ in range(options.filters)]
    return Given.read({**dict(without_filters), "filters": filters})


def worth_asking(given: Given, work: Work) -> bool:
    """Tell whether the filters' outputs and biases all differ, and few cells can be guessed."""
    outputs = [step["pooled"]["output"] for step in work.steps["filters"]]
    biases = {filter_.bias for filter_ in given.filters}
    return (
        len(set(outputs)) == len(outputs)
        and (len(biases) == len(outputs) or biases == {0})
        and all(sum(cell in (0, 1) for cell in flatten(y)) <= len(flatten(y)) // 4 for y in outputs)
    )


@lru_cache(maxsize=256)
def _convolved(convolve: Solver, given: convolution.Given, keep: int) -> dict[str, Any]:
    """Return the steps of one convolution.

    They are cached, because marking reruns the block for every part and mistake, and no answer of the student's
    changes this stage. Reals that round at every step equal those that do not, so `keep` tells them apart.
    """
    return run(convolve, given).steps


def _pool(given: Given, z: Rows, a: Rows, solver: Solver = pooling.solve) -> dict[str, Any]:
    """Return the steps of pooling a feature map, which is z before ReLU and a after it."""
    return run(solver, given.pooling_of(a)).steps


def solve(
    given: Given,
    work: Work,
    convolve: Solver = convolution.solve,
    activate: Callable[[Real], Real] = relu,
    pool: Callable[[Given, Rows, Rows], dict[str, Any]] = _pool,
) -> None:
    """Take each filter through the block. Each argument after `work` is a step that a mistake may replace."""
    as_grid = partial(Numbers, decimals=given.decimals, grid=True)
    for number, filter_ in enumerate(given.filters, start=1):
        convolved = _convolved(convolve, given.convolving(filter_), filter_.bias.keep)
        z = work.part(f"z{number}", as_grid(convolved["sums"]), marks_for(len(convolved["windows"]), about=5)).cells
        a = work.part(f"a{number}", as_grid(elementwise(activate, z)), marks=2).cells
        pooled = pool(given, z, a)
        work.part(f"y{number}", as_grid(pooled["output"]), marks_for(len(flatten(pooled["output"])), about=2))
        work.step("filters", convolved=convolved, a=a, pooled=pooled)


def _pool_before_relu(given: Given, z: Rows, a: Rows) -> dict[str, Any]:
    pooled = run(pooling.solve, given.pooling_of(z)).steps
    return {"output": elementwise(relu, pooled["output"])}


def _pooling_mistakes(*names: str) -> list[Mistake]:
    """Return these mistakes of the pooling kind, as they are made inside the block."""
    return [
        replace(mistake, solve=partial(solve, pool=partial(_pool, solver=mistake.solve)))
        for mistake in pooling.MISTAKES
        if mistake.name in names
    ]


def _said_of_pooling(mistake: Mistake) -> Mistake:
    """Name the stage in a mistake that could be made in the convolution too."""
    title = Text("Pooling: {title}", "池化时{title}").format(title=mistake.title)
    return replace(mistake, name=f"pool-{mistake.name}", title=title)


def _first_bias_for_all(given: Given) -> dict[str, object]:
    return {"filters": tuple(filter_.but(bias=given.filters[0].bias) for filter_ in given.filters)}


_CONVOLUTION_MISTAKES = (
    "kernel-flipped",
    "kernel-transposed",
    "stride-ignored",
    "padding-ignored",
    "output-transposed",
    "bias-left-out",
    "bias-per-channel",
    "first-channel-only",
)

MISTAKES = (
    *(
        replace(mistake, solve=partial(solve, convolve=mistake.solve))
        for mistake in convolution.MISTAKES
        if mistake.name in _CONVOLUTION_MISTAKES
    ),
    Mistake(
        "first-bias-reused",
        misread(solve, _first_bias_for_all),
        Text(
            "The first filter's bias was used again; each filter has its own.",
            "沿用了第一个卷积核的偏置；每个卷积核有各自的偏置。",
        ),
        title=Text("First filter’s bias used again", "沿用了第一个卷积核的偏置"),
    ),
    Mistake(
        "relu-skipped",
        partial(solve, activate=lambda z: z),
        Text("The negative values were kept, but ReLU turns each into 0.", "保留了负数；ReLU 应把负数都变为 0。"),
        title=Text("ReLU left out", "漏了 ReLU"),
    ),
    Mistake(
        "relu-as-absolute-value",
        partial(solve, activate=abs),
        Text(
            "The minus signs were dropped, but ReLU turns a negative value into 0.",
            "对负数取了绝对值；ReLU 应把负数变为 0。",
        ),
        title=Text("ReLU taken as the absolute value", "ReLU 取了绝对值"),
    ),
    Mistake(
        "pooled-before-relu",
        partial(solve, pool=_pool_before_relu),
        Text(
            "The map was pooled before ReLU, so its negative values went into the averages; pool what ReLU gives.",
            "先池化再做了 ReLU，负数也被算进了平均值；应对 ReLU 的结果做池化。",
        ),
        title=Text("Pooled before ReLU", "先池化后做 ReLU"),
    ),
    *_pooling_mistakes("average-for-max", "max-for-average", "sum-not-divided"),
    *map(_said_of_pooling, _pooling_mistakes("stride-ignored", "stride-as-window")),
)

FIGURES = {
    "kernel": lambda given, steps: window_figure(given.input[0], given.sliding, "0", "z"),
    "pool": lambda given, steps: window_figure(steps["filters"][0]["a"], given.pool.over(given.sliding.size), ""),
}
