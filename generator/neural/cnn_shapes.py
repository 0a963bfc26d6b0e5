"""The size of each layer's output in a convolutional network, and how many parameters each layer has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import ceil, prod
from random import Random
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from generator.answers.numeric import Count, Volume
from generator.errors import InputError, NotApplicable
from generator.fields import Model
from generator.figures import Figure
from generator.kind import Mistake, Solver
from generator.matrices import Pair
from generator.neural.shared.cnn_layers import Conv, Dense, Layer, Pool
from generator.neural.shared.stack_figure import stack_figure
from generator.neural.shared.windows import Sliding
from generator.text import Text
from generator.work import Work

TITLE = Text("Sizes and parameters of a CNN", "卷积网络的尺寸与参数量")
NAMES = {
    "size": "size#, shape, output, 输出, 大小, 尺寸",
    "params": "param, parameter, total, 参数, 参数量, 参数个数, 总数, 合计",
    "flat": "length, flat, flatten, flattened, 长度, 展平",
    "total": "total, sum, param, parameter, 参数, 参数量, 总数, 合计, 总和",
    "shares": "biases, conv, fc, 卷积层, 全连接层",
}
# A longer vector makes the next product too much to do by hand.
_LONGEST_FLATTENED = 1500


def _read_three_sides(value: object) -> object:
    sides = value.replace("×", "x").split("x") if isinstance(value, str) else value
    if not isinstance(sides, list | tuple) or len(sides) != 3:
        raise InputError(
            Text("should be [height, width, channels], such as [32, 32, 3]", "应写成 [高, 宽, 通道数]，如 [32, 32, 3]")
        )
    return sides


_Side = Annotated[int, Field(ge=1, le=4096)]


class Given(Model):
    input: Annotated[tuple[_Side, _Side, _Side], BeforeValidator(_read_three_sides)]
    layers: Annotated[tuple[Layer, ...], Field(min_length=1, max_length=24)]

    @property
    def unbiased(self) -> list[int]:
        """The numbers of the layers that have weights but no biases."""
        return [n for n, layer in enumerate(self.layers, start=1) if not isinstance(layer, Pool) and not layer.bias]

    @model_validator(mode="after")
    def _check_layers(self) -> Self:
        volume, flattened = Volume(*self.input), False
        for index, layer in enumerate(self.layers):
            if isinstance(layer, Dense):
                flattened = True
                continue
            if flattened:
                raise InputError(
                    Text(
                        f"a {layer.type} layer cannot come after an fc layer",
                        f"“{layer.type}”层不能放在全连接层（“fc”）之后",
                    ),
                    "layers",
                    index,
                )
            try:
                layer.over(volume).check("kernel" if isinstance(layer, Conv) else "window")
            except InputError as error:
                raise error.under("layers", index) from None
            volume = Volume(*layer.over(volume).size, channels(layer, volume))
        return self


class Options(Model):
    blocks: int = Field(1, ge=1, le=3, description="pairs of a convolution and a pooling", title="“卷积 + 池化”的组数")
    dense: int = Field(1, ge=0, le=3, description="fully connected layers at the end", title="末尾全连接层的层数")
    stride: int = Field(
        1,
        ge=1,
        le=4,
        description="the first convolution's stride; above 1, its size needs rounding",
        title="第一个卷积层的步长；大于 1 时尺寸需要取整",
    )
    padding: bool = Field(False, description="pad the first convolution", title="第一个卷积层是否填充")
    overlap: bool = Field(
        False,
        description="the first pooling has a 3 × 3 window and a stride of 2",
        title="第一个池化层是否用 3 × 3 的窗口、步长 2",
    )
    square: bool = Field(True, description="the input is as high as it is wide", title="输入的高与宽是否相等")
    bias: bool = Field(True, description="the layers have biases", title="各层是否带偏置")


LEVELS: dict[str, dict[str, object]] = {
    "easy": {"dense": 0},
    "medium": {"stride": 2, "padding": True},
    "hard": {"blocks": 2, "dense": 2, "stride": 2, "padding": True, "overlap": True, "square": False},
}


def _draw_layers(rng: Random, options: Options) -> list[Conv | Pool]:
    """Draw the blocks, each a convolution and a pooling. The options shape only the first."""
    layers: list[Conv | Pool] = []
    widths = [4, 5, 6, 8, 10, 12, 16, 20, 24, 32]
    for block, filters in enumerate(sorted(rng.sample(widths, options.blocks))):
        first = block == 0
        kernel = rng.choice([k for k in (3, 5, 7) if k >= options.stride] if first else [3, 5])
        padding = rng.randint(1, kernel // 2) if first and options.padding else 0
        stride = options.stride if first else 1
        conv = {"filters": filters, "kernel": kernel, "stride": stride, "padding": padding, "bias": options.bias}
        pool = {"window": 3, "stride": 2} if first and options.overlap else {"window": 2}
        layers += [Conv.read(conv), Pool.read({**pool, "mode": rng.choice(["max", "average"])})]
    return layers


def _input_side(rng: Random, layers: list[Conv | Pool], side: int) -> int:
    """Work back from the last map's side to the input's, so that only a strided convolution's division is inexact."""
    for layer in reversed(layers):
        window, stride = (layer.kernel if isinstance(layer, Conv) else layer.window)[0], layer.stride[0]
        left_over = rng.randrange(1, stride) if isinstance(layer, Conv) and stride > 1 else 0
        side = (side - 1) * stride + window - 2 * layer.padding[0] + left_over
    return side


def draw(rng: Random, options: Options) -> Given:
    layers = _draw_layers(rng, options)
    if options.blocks > 1:
        last_sides = range(2, 8)
    elif options.dense:
        last_sides = range(3, 15)
    else:
        last_sides = range(5, 50)
    height, width = (_input_side(rng, layers, side) for side in rng.sample(last_sides, 2))
    hidden_units = rng.sample([30, 40, 50, 60, 80, 100], max(0, options.dense - 1))
    units = [*sorted(hidden_units, reverse=True), rng.randint(2, 10)]
    dense = [Dense(units=count, bias=options.bias) for count in units[: options.dense]]
    return Given.read({"input": [height, height if options.square else width, 3], "layers": [*layers, *dense]})


def worth_asking(given: Given, work: Work) -> bool:
    volumes = [step["output"] for step in work.steps["layers"] if isinstance(step["output"], Volume)]
    # With the channels unlike the sides, it is plain in which order a student wrote them.
    is_clear = all(volume.channels not in volume.sides[:2] for volume in volumes)
    return is_clear and work.steps.get("flat", 0) <= _LONGEST_FLATTENED


def channels(layer: Conv | Pool, volume: Volume) -> int:
    """Return how many channels the layer gives for an input of this size."""
    return layer.filters if isinstance(layer, Conv) else volume.channels


@dataclass(frozen=True)
class Formulas:
    """The textbook's formulas. A mistake replaces one of them."""

    size: Callable[[Sliding], Pair] = lambda sliding: sliding.size
    pooled_size: Callable[[Sliding], Pair] | None = None
    """If set, pooling layers use it in place of `size`."""
    channels: Callable[[Conv | Pool, Volume], int] = channels
    kernel_weights: Callable[[Conv, Volume], int] = lambda layer, volume: prod(layer.kernel) * volume.channels
    copies: Callable[[Volume], int] = lambda output: 1
    """How many times a convolution's parameters count."""
    pool_weights: Callable[[Pool, Volume], int] = lambda layer, volume: 0
    biases: Callable[[int], int] = lambda neurons: neurons
    length: Callable[[Volume], int] = lambda volume: prod(volume.sides)
    """The length of the flattened vector."""


def _conv_or_pool(
    number: int, layer: Conv | Pool, volume: Volume, work: Work, formulas: Formulas
) -> tuple[Volume, int]:
    """Ask for a convolution's or a pooling's output size and parameter count, and return both."""
    size = formulas.pooled_size if isinstance(layer, Pool) and formulas.pooled_size else formulas.size
    output = work.part(f"size{number}", Volume(*size(layer.over(volume)), formulas.channels(layer, volume)), marks=2)
    if isinstance(layer, Pool):
        count = formulas.pool_weights(layer, volume)
    else:
        biases = formulas.biases(layer.filters) if layer.bias else 0
        count = (layer.filters * formulas.kernel_weights(layer, volume) + biases) * formulas.copies(output)
    # A pooling's count is always 0, so it is asked only on request.
    count = work.part(f"params{number}", Count(count), marks=2, optional=isinstance(layer, Pool)).value
    work.step("layers", layer=layer, input=volume, sliding=layer.over(volume), output=output, count=count)
    return output, count


def solve(given: Given, work: Work, formulas: Formulas = Formulas()) -> None:
    volume, length, total = Volume(*given.input), None, 0
    for number, layer in enumerate(given.layers, start=1):
        if isinstance(layer, Dense):
            if length is None:
                length = work.part("flat", Count(formulas.length(volume))).value
                work.note(flat=length, flattened=volume, first_dense=number)
            biases = formulas.biases(layer.units) if layer.bias else 0
            count = work.part(f"params{number}", Count(length * layer.units + biases), marks=2).value
            work.step("layers", layer=layer, input=length, output=layer.units, count=count)
            length = layer.units
        else:
            volume, count = _conv_or_pool(number, layer, volume, work, formulas)
        total += count
    work.note(total=total)
    layers_with_weights = [layer for layer in given.layers if not isinstance(layer, Pool)]
    work.part("total", Count(total), optional=len(layers_with_weights) < 2)


def _solve_with(**wrong: Any) -> Solver:
    return partial(solve, formulas=Formulas(**wrong))


def _size_by(formula: Callable[[int, int, int, int], int]) -> Callable[[Sliding], Pair]:
    """Turn a formula in the input's side n, the window k, the stride s and the padding p into one for both sides."""

    def size(sliding: Sliding) -> Pair:
        height, width = map(formula, sliding.input, sliding.window, sliding.stride, sliding.padding)
        if min(height, width) < 1:
            raise NotApplicable
        return height, width

    return size


MISTAKES = (
    Mistake(
        "plus-one-forgotten",
        _solve_with(size=_size_by(lambda n, k, s, p: (n + 2 * p - k) // s)),
        Text(
            "The + 1 was left out: the division counts the window's moves, and its first place counts too.",
            "漏掉了“+ 1”；除法算出的是窗口移动的次数，起始位置也要算上。",
        ),
        title=Text("The + 1 left out", "边长漏加了 1"),
    ),
    Mistake(
        "rounded-up",
        _solve_with(size=_size_by(lambda n, k, s, p: ceil(Fraction(n + 2 * p - k, s)) + 1)),
        Text(
            "The division was rounded up; round it down, because a window that runs over the edge is dropped.",
            "除不尽时向上取整了；越过边界的窗口要舍去，应向下取整。",
        ),
        title=Text("Rounded up", "向上取整了"),
    ),
    Mistake(
        "padding-ignored",
        _solve_with(size=lambda sliding: replace(sliding, padding=(0, 0)).size),
        Text("The padding was left out; add 2p to the side first.", "漏掉了填充；应先把边长加上 2p。"),
        title=Text("Padding left out", "漏了填充"),
    ),
    Mistake(
        "padding-on-one-side",
        _solve_with(size=_size_by(lambda n, k, s, p: (n + p - k) // s + 1)),
        Text("The padding was added once; both ends are padded, so add 2p.", "填充只加了一次；两侧都有填充，应加 2p。"),
        title=Text("Padded on one side only", "只算了一侧的填充"),
    ),
    Mistake(
        "stride-ignored",
        _solve_with(size=lambda sliding: replace(sliding, stride=(1, 1)).size),
        Text(
            "The stride was taken as 1; divide by the layer's stride before adding 1.",
            "把步长当成了 1；应先除以本层的步长，再加 1。",
        ),
        title=Text("Stride taken as 1", "把步长当成了 1"),
    ),
    Mistake(
        "pooling-divides-by-window",
        _solve_with(pooled_size=_size_by(lambda n, k, s, p: (n + 2 * p) // k)),
        Text(
            "The side was divided by the window, which works only where the stride equals the window.",
            "直接用边长除以了窗口大小；只有步长等于窗口大小时才能这样算。",
        ),
        title=Text("Side divided by the window", "直接用边长除以窗口大小"),
    ),
    Mistake(
        "channels-multiplied",
        _solve_with(channels=lambda layer, volume: volume.channels * (layer.filters if isinstance(layer, Conv) else 1)),
        Text(
            "The filters were multiplied by the input's channels, but a filter sums over them and gives one map.",
            "把卷积核个数与输入通道数相乘了；每个卷积核对各通道求和，只得到一张特征图。",
        ),
        title=Text("Filters multiplied by channels", "通道数多乘了输入通道数"),
    ),
    Mistake(
        "channels-kept",
        _solve_with(channels=lambda layer, volume: volume.channels),
        Text(
            "The input's channels were kept, but a convolution gives one channel for each filter.",
            "沿用了输入的通道数；卷积层的输出通道数等于卷积核的个数。",
        ),
        title=Text("Input’s channels kept", "沿用了输入的通道数"),
    ),
    Mistake(
        "biases-left-out",
        _solve_with(biases=lambda neurons: 0),
        Text(
            "Only the weights were counted; each filter or neuron also has a bias.",
            "只数了权重；每个卷积核或神经元还有一个偏置。",
        ),
        title=Text("Biases left out", "漏算了偏置"),
    ),
    Mistake(
        "one-bias-a-layer",
        _solve_with(biases=lambda neurons: 1),
        Text(
            "One bias was counted for the whole layer, but each filter or neuron has its own.",
            "整层只算了一个偏置；每个卷积核或神经元各有一个。",
        ),
        title=Text("One bias for a whole layer", "整层只算了一个偏置"),
    ),
    Mistake(
        "kernel-depth-forgotten",
        _solve_with(kernel_weights=lambda layer, volume: prod(layer.kernel)),
        Text(
            "A filter was counted as one flat kernel, but it has a kernel for each channel of its input.",
            "漏乘了输入通道数；卷积核的深度等于本层输入的通道数。",
        ),
        title=Text("Kernel’s depth left out", "漏乘了输入通道数"),
    ),
    Mistake(
        "weights-not-shared",
        _solve_with(copies=lambda output: output.height * output.width),
        Text(
            "The parameters were counted again at each output position. Those are connections: the weights are shared.",
            "在每个输出位置都重复计算了参数，得到的是连接数；卷积核的权值是共享的。",
        ),
        title=Text("Connections counted as parameters", "把连接数当成了参数量"),
    ),
    Mistake(
        "pooling-has-weights",
        _solve_with(pool_weights=lambda layer, volume: prod(layer.window) * volume.channels),
        Text(
            "Weights were counted for the pooling windows, but taking a maximum or a mean needs none.",
            "给池化窗口也算了权重；取最大值或平均值不需要参数。",
        ),
        title=Text("Weights counted for pooling", "给池化层算了参数"),
    ),
    Mistake(
        "one-map-flattened",
        _solve_with(length=lambda volume: volume.height * volume.width),
        Text(
            "Only one map was flattened; the vector holds every channel, so multiply by their number.",
            "只展平了一张特征图；向量包含所有通道，还要乘以通道数。",
        ),
        title=Text("Only one map flattened", "只展平了一张特征图"),
    ),
)


def _sizes_figure(given: Given, steps: Mapping[str, Any]) -> Figure:
    stages: list[tuple[str, Volume | int]] = [("", Volume(*given.input))]
    for number, step in enumerate(steps["layers"], start=1):
        if number == steps.get("first_dense"):
            stages.append(("", steps["flat"]))
        stages.append((str(number), step["output"]))
    return stack_figure(stages)


FIGURES = {"stack": _sizes_figure}
