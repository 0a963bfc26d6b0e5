"""Pooling: slide a window over an input, and keep the largest value or the mean of each window."""

from collections.abc import Callable
from functools import partial
from itertools import product
from random import Random
from typing import Self

from pydantic import Field, model_validator

from generator.answers.numeric import Numbers
from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, Margins, MatrixField, Model, Sides
from generator.kind import Mistake, misread
from generator.matrices import Pair, flatten, reshape, shape, total
from generator.neural.shared.window_figure import window_figure
from generator.neural.shared.windows import Patch, PoolingMode, Sliding, sliding_mistakes, with_default_stride
from generator.real import Real
from generator.text import Text
from generator.weights import marks_for
from generator.work import Work

TITLE = Text("Pooling", "池化")
NAMES = {
    "output": "Y, R, output, pooled, maxpool, 输出, 池化",
}
MAX_CELLS_READ = 30_000


def check(sliding: Sliding, mode: PoolingMode) -> None:
    """Raise an InputError if the window does not suit the input, or the work is past the limit."""
    sliding.check("window")
    if mode == "max" and any(padding >= side for padding, side in zip(sliding.padding, sliding.window, strict=True)):
        raise InputError(
            Text(
                "it should be less than the window, or a window would hold nothing but padding",
                "填充应小于窗口，否则有的窗口里全是填充",
            ),
            "padding",
        )
    if len(sliding.corners()) * sliding.window[0] * sliding.window[1] > MAX_CELLS_READ:
        raise InputError(
            Text(
                f"the windows hold more than the limit of {MAX_CELLS_READ:,} cells",
                f"各窗口的元素总数超过了上限 {MAX_CELLS_READ:,}",
            )
        )


class Given(Model):
    input: MatrixField
    window: Sides
    stride: Sides
    mode: PoolingMode = "max"
    padding: Margins = (0, 0)
    ceil: bool = False
    decimals: Decimals = 3

    @property
    def sliding(self) -> Sliding:
        return Sliding(shape(self.input), self.window, self.stride, self.padding, ceil=self.ceil)

    @property
    def whole(self) -> bool:
        """Whether the output holds only integers, so that nothing need be said about rounding."""
        return self.mode == "max" and not any(cell.places for cell in flatten(self.input))

    _default_stride = model_validator(mode="before")(with_default_stride)

    @model_validator(mode="after")
    def _check_window(self) -> Self:
        check(self.sliding, self.mode)
        return self


class Options(Model):
    size: Sides = Field((4, 4), description="the input's rows and columns", title="输入的行数和列数")
    window: Sides = Field((2, 2), description="the window's rows and columns", title="窗口的行数和列数")
    stride: Sides | None = Field(
        None, description="cells that the window moves; the window's size if not set", title="步长；不填则等于窗口大小"
    )
    mode: PoolingMode = Field("max", description="max or average", title="max（最大池化）或 average（平均池化）")
    padding: Margins = Field((0, 0), description="rings of padding around the input", title="四周填充的圈数")
    ceil: bool = Field(False, description="keep windows that run over the edge", title="是否保留越过边界的窗口")
    decimals: Decimals = 3

    @property
    def sliding(self) -> Sliding:
        return Sliding(self.size, self.window, self.stride or self.window, self.padding, ceil=self.ceil)

    @model_validator(mode="after")
    def _check_window(self) -> Self:
        check(self.sliding, self.mode)
        return self


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"size": 5, "window": 3, "stride": 2, "padding": 1},
    "hard": {"size": 5, "window": 3, "stride": 2, "padding": 1, "mode": "average"},
}


def _cells_of_a_padded_window(rng: Random, options: Options) -> list[Pair]:
    """Choose a window that reaches into the padding, and list the places of the input's cells in it."""
    sliding = options.sliding
    corner = rng.choice([corner for corner in sliding.corners() if min(corner) < 0])
    places = product(sliding.covered(corner, 0), sliding.covered(corner, 1))
    return [(i, j) for i, j in places if 0 <= i < options.size[0] and 0 <= j < options.size[1]]


def draw(rng: Random, options: Options) -> Given:
    rows, columns = options.size
    if options.mode == "average":
        values = range(-9, 13)
    elif any(options.padding):
        # Negative numbers show whether padding was allowed to win a max.
        values = range(-30, 21)
    else:
        values = range(2, 51)
    count = rows * columns
    cells = rng.sample(values, count) if count <= len(values) else rng.choices(values, k=count)
    if options.mode == "max" and any(options.padding):
        # By chance, few inputs would have a window with no positive number.
        for i, j in _cells_of_a_padded_window(rng, options):
            cells[i * columns + j] = -abs(cells[i * columns + j])
    settings = options.model_dump(exclude={"size"}, exclude_none=True)
    return Given.read({**settings, "input": reshape([Real(cell) for cell in cells], columns)})


def worth_asking(given: Given, work: Work) -> bool:
    """Tell whether few cells can be guessed, and the largest value is not in the same place in every window."""
    output = flatten(work.steps["output"])
    if given.mode == "average" or len(output) == 1:
        return sum(cell in (0, 1) for cell in output) <= len(output) // 4
    places_of_max = {flatten(step["patch"]).index(step["value"]) for step in work.steps["windows"]}
    # A padded problem needs a window whose largest value loses to zero.
    return len(places_of_max) > 1 and (not any(given.padding) or min(output) < 0)


def _input_cells(patch: Patch) -> list[Real]:
    """List a window's cells without its padding."""
    return [cell for row in patch for cell in row if cell is not None]


def pool(given: Given, patch: Patch) -> Real:
    """Return one window's value. Padding never wins a max, but counts as 0 in a mean."""
    cells = _input_cells(patch)
    return max(cells) if given.mode == "max" else total(cells) / len(flatten(patch))


def windows(given: Given) -> tuple[list[Patch], Pair]:
    """Cut out the windows row by row, and give the size of the output."""
    sliding = given.sliding
    return sliding.patches(given.input, None), sliding.size


def solve(
    given: Given,
    work: Work,
    pool: Callable[[Given, Patch], Real] = pool,
    cut: Callable[[Given], tuple[list[Patch], Pair]] = windows,
) -> None:
    """Pool the input. Each argument after `work` is a step that a mistake may replace."""
    patches, size = cut(given)
    values = [pool(given, patch) for patch in patches]
    for patch, value in zip(patches, values, strict=True):
        cells = _input_cells(patch)
        work.step("windows", patch=patch, cells=cells, sum=total(cells), value=value)
    output = reshape(values, size[1])
    work.note(size=size, output=output)
    work.part(
        "output", Numbers(output, given.decimals, grid=True), marks=marks_for(len(values), about=min(len(values), 8))
    )


def _solve_with(mode: PoolingMode, wrong: Callable[[Given, list[Real], Patch], Real], given: Given, work: Work) -> None:
    """Take `wrong(given, input cells, patch)` for each window's value, if the problem pools in this mode."""
    if given.mode != mode:
        raise NotApplicable
    solve(given, work, pool=lambda given, patch: wrong(given, _input_cells(patch), patch))


MISTAKES = (
    Mistake(
        "average-for-max",
        misread(solve, {"mode": "average"}),
        Text(
            "Each window was averaged, but max pooling keeps its largest value.",
            "对窗口求了平均；最大池化应取窗口内的最大值。",
        ),
        title=Text("Mean taken for the maximum", "把最大池化做成了平均池化"),
    ),
    Mistake(
        "max-for-average",
        partial(_solve_with, "average", lambda given, cells, patch: max(cells, default=Real(0))),
        Text(
            "The largest value was kept, but average pooling takes the mean.",
            "取了窗口内的最大值；平均池化应求平均值。",
        ),
        title=Text("Maximum taken for the mean", "把平均池化做成了最大池化"),
    ),
    *sliding_mistakes(solve, windows),
    Mistake(
        "stride-as-window",
        misread(solve, lambda given: {"stride": given.window}),
        Text(
            "The window was moved by its own width, but here the stride differs from the window's size.",
            "按窗口的宽度移动了窗口；本题的步长与窗口大小不同。",
        ),
        title=Text("Stride taken as the window’s size", "把窗口大小当成了步长"),
    ),
    Mistake(
        "padding-wins-max",
        partial(_solve_with, "max", lambda given, cells, patch: max(cell or Real(0) for cell in flatten(patch))),
        Text(
            "The padding was counted as 0, but it never wins a max: a window of negative values gives a negative one.",
            "把填充当作 0 参与了比较；填充不参与取最大值，窗口内全为负数时结果也是负数。",
        ),
        title=Text("Padding counted as 0 in a maximum", "把填充当作 0 参与比较"),
    ),
    Mistake(
        "padding-not-in-divisor",
        partial(_solve_with, "average", lambda given, cells, patch: total(cells) / len(cells)),
        Text(
            "The sum was divided by the number of input cells, but here padded cells count too, as zeros.",
            "除数只算了输入中的元素；本题的填充按 0 计，也要计入元素个数。",
        ),
        title=Text("Padding left out of the divisor", "除数没有计入填充"),
    ),
    Mistake(
        "edge-in-divisor",
        partial(_solve_with, "average", lambda given, cells, patch: total(cells) / (given.window[0] * given.window[1])),
        Text(
            "A window that runs over the edge was divided by its full size; count only the cells that it covers.",
            "越过边界的窗口仍按完整大小作除数；只应计入它实际覆盖的元素。",
        ),
        title=Text("Cells past the edge in the divisor", "除数计入了边界外的位置"),
    ),
    Mistake(
        "sum-not-divided",
        partial(_solve_with, "average", lambda given, cells, patch: total(cells)),
        Text("Each window was summed but not divided by its number of cells.", "只对窗口求了和，没有除以元素个数。"),
        title=Text("Sum not divided", "只求和，没有求平均"),
    ),
    Mistake(
        "partial-windows-kept",
        misread(solve, {"ceil": True}),
        Text(
            "Windows that run over the edge were kept, but here they are dropped.", "保留了越过边界的窗口；本题应舍去。"
        ),
        title=Text("Windows over the edge kept", "保留了越界的窗口"),
    ),
    Mistake(
        "partial-windows-dropped",
        misread(solve, {"ceil": False}),
        Text(
            "Windows that run over the edge were dropped, but here they are kept.", "舍去了越过边界的窗口；本题应保留。"
        ),
        title=Text("Windows over the edge dropped", "舍去了越界的窗口"),
    ),
    Mistake(
        "sign-ignored",
        partial(_solve_with, "max", lambda given, cells, patch: max(cells, key=abs)),
        Text(
            "The value farthest from zero was kept; compare values with their signs, so that -2 beats -9.",
            "取了绝对值最大的元素；应带符号比较，例如 -2 大于 -9。",
        ),
        title=Text("Largest absolute value taken", "取了绝对值最大的数"),
    ),
)

FIGURES = {
    "windows": lambda given, steps: window_figure(given.input, given.sliding, "0" if given.mode == "average" else "")
}
