"""Sliding a window over a padded grid, as convolution and pooling both do.

Sizes and places are pairs of (rows, columns), so axis 0 runs down and axis 1 across.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from typing import Any, Literal

from generator.errors import InputError, NotApplicable
from generator.kind import Mistake, misread
from generator.matrices import Pair, Rows, flatten, reshape, transpose
from generator.real import Real
from generator.text import Text

PoolingMode = Literal["max", "average"]
Patch = tuple[tuple[Real | None, ...], ...]
"""The cells under one window. None is padding that has no value."""

# A figure has room for so many cells each way.
_MAX_DRAWN_SIDE = 14


def with_default_stride(data: Any) -> Any:
    """Fill in the stride of a pooling that a teacher typed without one: the window moves by its own size."""
    return {"stride": data.get("window", 1), **data} if isinstance(data, dict) else data


@dataclass(frozen=True)
class Sliding:
    """How a window moves over an input. Places count from the top left cell of the input without its padding."""

    input: Pair
    window: Pair
    stride: Pair
    padding: Pair
    dilation: Pair = (1, 1)
    ceil: bool = False
    """Whether a last window that runs over the padded edge is kept."""

    def span(self, axis: int) -> int:
        """Return how many cells the window stretches over, with the gaps that dilation leaves."""
        return self.dilation[axis] * (self.window[axis] - 1) + 1

    def starts(self, axis: int) -> range:
        """Return the rows or the columns at which a window starts."""
        length, stride, padding = self.input[axis], self.stride[axis], self.padding[axis]
        last = length + padding - self.span(axis)
        if self.ceil:
            last = min(last + stride - 1, length - 1)
        return range(-padding, last + 1, stride)

    @property
    def size(self) -> Pair:
        """The rows and columns of the output."""
        return len(self.starts(0)), len(self.starts(1))

    @property
    def tiles(self) -> bool:
        """Whether the last window ends at the padded edge, so that none could run over it."""
        room = [self.input[axis] + 2 * self.padding[axis] - self.span(axis) for axis in (0, 1)]
        return not any(length % stride for length, stride in zip(room, self.stride, strict=True))

    @property
    def can_be_drawn(self) -> bool:
        return all(self.input[axis] + 2 * self.padding[axis] <= _MAX_DRAWN_SIDE for axis in (0, 1))

    def corners(self) -> list[Pair]:
        """List each window's top left corner, row by row. Raises NotApplicable if no window fits."""
        corners = list(product(self.starts(0), self.starts(1)))
        if not corners:
            raise NotApplicable
        return corners

    def covered(self, corner: Pair, axis: int) -> range:
        """Return the rows or the columns that the window at this corner reads. They stop at the padded edge."""
        end = min(corner[axis] + self.span(axis), self.input[axis] + self.padding[axis])
        return range(corner[axis], end, self.dilation[axis])

    def patches(self, matrix: Rows, padding_value: Real | None) -> list[Patch]:
        """Cut out the cells under each window, row by row."""
        cells = (*flatten(matrix), padding_value)
        patches = []
        for window in _cell_numbers(self):
            patches.append(tuple([tuple(map(cells.__getitem__, row)) for row in window]))
        return patches

    def check(self, field: str) -> None:
        """Raise an InputError about this field if the window is larger than the padded input."""
        if 0 in self.size:
            padded = " × ".join(str(self.input[axis] + 2 * self.padding[axis]) for axis in (0, 1))
            span = f"{self.span(0)} × {self.span(1)}"
            cause = Text(
                f"it spans {span} cells, but the padded input is {padded}",
                f"覆盖范围为 {span}，而填充后的输入只有 {padded}",
            )
            if self.dilation != (1, 1):
                cause = Text("with its dilation ", "算上空洞，") + cause
            raise InputError(cause, field)


@lru_cache(maxsize=256)
def _cell_numbers(sliding: Sliding) -> list[list[list[int]]]:
    """For each window, give the cells that it reads as their numbers in the flattened input, and padding as -1.

    They are the same on every paper, so they are cached.
    """
    rows, columns = sliding.input
    windows = []
    for corner in sliding.corners():
        across = sliding.covered(corner, 1)
        window = []
        for i in sliding.covered(corner, 0):
            window.append([i * columns + j if 0 <= i < rows and 0 <= j < columns else -1 for j in across])
        windows.append(window)
    return windows


def sliding_mistakes(solve: Callable[..., None], windows: Callable[[Any], tuple[list[Any], Pair]]) -> list[Mistake]:
    """List the ways to move a window wrongly.

    `windows` cuts out a problem's windows and gives the output's size. `solve` must take a stand-in for it as `cut`.
    """

    def by_column(given: Any) -> tuple[list[Any], Pair]:
        patches, (rows, columns) = windows(given)
        return list(flatten(transpose(reshape(patches, columns)))), (columns, rows)

    return [
        Mistake(
            "stride-ignored",
            misread(solve, {"stride": (1, 1)}),
            Text(
                "The window was moved one cell at a time; move it by the stride, both across and down.",
                "窗口每次只移动了一格；向右、向下都应按步长移动。",
            ),
            title=Text("Stride taken as 1", "把步长当成了 1"),
        ),
        Mistake(
            "padding-ignored",
            misread(solve, {"padding": (0, 0)}),
            Text(
                "The padding was left out; put it around the input before placing the first window.",
                "漏掉了填充；应先在输入四周填充，再放置第一个窗口。",
            ),
            title=Text("Padding left out", "漏了填充"),
        ),
        Mistake(
            "output-transposed",
            partial(solve, cut=by_column),
            Text(
                "Moving the window to the right fills one row of the output, not one column.",
                "窗口向右移动得到的是输出的同一行，而不是同一列。",
            ),
            title=Text("Output transposed", "输出的行列写反了"),
        ),
    ]
