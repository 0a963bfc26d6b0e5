# mypy: ignore-errors
"""Sliding a window over a padded grid: what convolution and pooling share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from typing import Any

from generator.errors import InputError, NotApplicable
from generator.fields import write_number
from generator.figures import Caption, Figure, Shape, text_width, with_minus_signs
from generator.kind import Mistake, misread
from generator.matrices import Matrix, Pair, flatten, reshape, shape, transpose
from generator.real import Real
from generator.text import Text

Patch = tuple[tuple[Real | None, ...], ...]


@dataclass(frozen=True)
class Sliding:
    """How a window moves. Positions count from the unpadded input's top left cell."""

    input: Pair
    window: Pair
    stride: Pair
    padding: Pair
    dilation: Pair = (1, 1)
    ceil: bool = False

    def span(self, axis: int) -> int:
        return self.dilation[axis] * (self.window[axis] - 1) + 1

    def starts(self, axis: int) -> range:
        length, stride, padding = self.input[axis], self.stride[axis], self.padding[axis]
        last = length + padding - self.span(axis)
        if self.ceil:
            last = min(last + stride - 1, length - 1)
        return range(-padding, last + 1, stride)

    @property
    def size(self) -> Pair:
        return len(self.starts(0)), len(self.starts(1))

    @property
    def tiles(self) -> bool:
        """Whether the last window ends at the padded edge, so that none could run over it."""
        room = [self.input[axis] + 2 * self.padding[axis] - self.span(axis) for axis in (0, 1)]
        return not any(length % stride for length, stride in zip(room, self.stride, strict=True))

    @property
    def can_be_drawn(self) -> bool:
        return all(self.input[axis] + 2 * self.padding[axis] <= 14 for axis in (0, 1))

    def corners(self) -> list[Pair]:
        """Each window's top left corner, row by row."""
        if not (corners := list(product(self.starts(0), self.starts(1)))):
            raise NotApplicable
        return corners

    def covered(self, corner: Pair, axis: int) -> range:
        """The rows or columns that a window reads; it ends at the padded edge."""
        end = min(corner[axis] + self.span(axis), self.input[axis] + self.padding[axis])
        return range(corner[axis], end, self.dilation[axis])

    def patch(self, matrix: Matrix, corner: Pair, pad: Real | None) -> Patch:
        return tuple([tuple([matrix[at[0]][at[1]] if at else pad for at in row]) for row in _places(self, corner)])

    def check(self, name: str) -> None:
        if 0 in self.size:
            padded = " × ".join(str(self.input[axis] + 2 * self.padding[axis]) for axis in (0, 1))
            spans = f"{'with its dilation ' * (self.dilation != (1, 1))}it spans {self.span(0)} × {self.span(1)} cells"
            raise InputError(f"{spans}, but the padded input is {padded}", name)


@lru_cache(maxsize=256)
def _places(sliding: Sliding, corner: Pair) -> list[list[Pair | None]]:
    """The cells that a window reads, with None for padding. They are the same on every paper."""
    (rows, columns), down, across = sliding.input, sliding.covered(corner, 0), sliding.covered(corner, 1)
    return [[(i, j) if 0 <= i < rows and 0 <= j < columns else None for j in across] for i in down]


def sliding_mistakes(solve: Callable[..., None], windows: Callable[[Any], tuple[list[Any], Pair]]) -> list[Mistake]:
    """The ways to move a window wrongly. `solve` takes the function that cuts out the windows as `cut`."""

    def by_column(given: Any) -> tuple[list[Any], Pair]:
        patches, (rows, columns) = windows(given)
        return list(flatten(transpose(reshape(patches, columns)))), (columns, rows)

    return [
        Mistake(
            "stride-ignored",
            misread(solve, lambda given: {"stride": (1, 1)}),
            Text(
                "The window was moved one cell at a time; move it by the stride, both across and down.",
                "窗口每次只移动了一格；向右、向下都应按步长移动。",
            ),
        ),
        Mistake(
            "padding-ignored",
            misread(solve, lambda given: {"padding": (0, 0)}),
            Text(
                "The padding was left out; put it around the input before placing the first window.",
                "漏掉了填充；应先在输入四周填充，再放置第一个窗口。",
            ),
        ),
        Mistake(
            "output-transposed",
            partial(solve, cut=by_column),
            Text(
                "Moving the window to the right fills one row of the output, not one column.",
                "窗口向右移动得到的是输出的同一行，而不是同一列。",
            ),
        ),
    ]


# Versions share most of their cells, and to find one is quicker than to make it.
_shape, _caption = lru_cache(maxsize=2048)(Shape), lru_cache(maxsize=8192)(Caption)


def window_figure(matrix: Matrix, sliding: Sliding, pad: str, letter: str = "y") -> Figure:
    """The padded input with the window on it, once for each of its first moves: right, then down."""
    rows, columns = shape(matrix)
    top, left = sliding.padding
    texts = [[with_minus_signs(str(write_number(cell))) for cell in row] for row in matrix]
    side = max(18, 6 + max(text_width(text, 9) for row in texts for text in row))
    width, height = (columns + 2 * left) * side, (rows + 2 * top) * 18
    moves = [(i, j) for i, j in ((0, 0), (0, 1), (1, 0)) if i < sliding.size[0] and j < sliding.size[1]]
    moves = moves[: max(1, int(480 // (width + 24)))]
    shapes, frames, captions = [], [], []
    for number, (down, right) in enumerate(moves):
        corner = sliding.starts(0)[down], sliding.starts(1)[right]
        read_rows, read_columns = sliding.covered(corner, 0), sliding.covered(corner, 1)
        x0, y0 = 2 + number * (width + 24) + (left + 0.5) * side, 2 + (top + 0.5) * 18
        for i, j in product(range(-top, rows + top), range(-left, columns + left)):
            inside, read = 0 <= i < rows and 0 <= j < columns, i in read_rows and j in read_columns
            centre = x0 + j * side, y0 + i * 18
            shapes.append(_shape(centre, side, 18, False, "grey" if read else "none", "plain" if inside else "dashed"))
            if text := texts[i][j] if inside else pad:
                captions.append(_caption(centre, text, 9))
        centre = x0 + side * (read_columns[0] + read_columns[-1]) / 2, y0 + 9 * (read_rows[0] + read_rows[-1])
        frame = side * (read_columns[-1] - read_columns[0] + 1), 18 * (read_rows[-1] - read_rows[0] + 1)
        frames.append(Shape(centre, *frame, fill="none", style="bold"))
        under = 2 + number * (width + 24) + width / 2, height + 12
        captions.append(Caption(under, letter, style="italic", subscript=f"{down + 1},{right + 1}"))
    return Figure(len(moves) * (width + 24) - 20, height + 22, (), (*shapes, *frames), tuple(captions))
