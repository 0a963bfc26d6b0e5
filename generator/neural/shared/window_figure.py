"""The figure for convolution and pooling: the padded input, with the window shaded at its first few places."""

from functools import lru_cache
from itertools import product

from generator.fields import write_number
from generator.figures import Caption, Figure, Shape, text_width, with_minus_signs
from generator.matrices import Rows, shape
from generator.neural.shared.windows import Sliding

# Lengths are in points.
_CELL_HEIGHT, _GAP, _MARGIN, _PAGE_WIDTH = 18, 24, 2, 480
_FONT_SIZE = 9
# The output cells that are shown: the first, the one to its right and the one below it.
_FIRST_OUTPUTS = ((0, 0), (0, 1), (1, 0))

# Versions of a problem share most of their cells, and to look one up is quicker than to make it.
_cached_shape = lru_cache(maxsize=2048)(Shape)
_cached_caption = lru_cache(maxsize=8192)(Caption)


def window_figure(matrix: Rows, sliding: Sliding, padding_text: str, output_letter: str = "y") -> Figure:
    """Draw one copy of the input for each place of the window, as many as fit side by side."""
    rows, columns = shape(matrix)
    top, left = sliding.padding
    texts = {(i, j): with_minus_signs(str(write_number(matrix[i][j]))) for i, j in product(range(rows), range(columns))}
    cell_width = max(_CELL_HEIGHT, 6 + max(text_width(text, _FONT_SIZE) for text in texts.values()))
    width, height = (columns + 2 * left) * cell_width, (rows + 2 * top) * _CELL_HEIGHT
    outputs = [(i, j) for i, j in _FIRST_OUTPUTS if i < sliding.size[0] and j < sliding.size[1]]
    outputs = outputs[: max(1, int(_PAGE_WIDTH // (width + _GAP)))]

    cells, frames, captions = [], [], []
    for copy, (output_row, output_column) in enumerate(outputs):
        corner = sliding.starts(0)[output_row], sliding.starts(1)[output_column]
        read_rows, read_columns = sliding.covered(corner, 0), sliding.covered(corner, 1)
        left_edge = _MARGIN + copy * (width + _GAP)
        # The centre of the input's first cell.
        x0, y0 = left_edge + (left + 0.5) * cell_width, _MARGIN + (top + 0.5) * _CELL_HEIGHT
        for i, j in product(range(-top, rows + top), range(-left, columns + left)):
            centre = x0 + j * cell_width, y0 + i * _CELL_HEIGHT
            fill = "grey" if i in read_rows and j in read_columns else "none"
            style = "plain" if (i, j) in texts else "dashed"
            cells.append(_cached_shape(centre, cell_width, _CELL_HEIGHT, fill=fill, style=style))
            if text := texts.get((i, j), padding_text):
                captions.append(_cached_caption(centre, text, _FONT_SIZE))

        frame_x = x0 + cell_width * (read_columns[0] + read_columns[-1]) / 2
        frame_y = y0 + _CELL_HEIGHT * (read_rows[0] + read_rows[-1]) / 2
        frame_width = cell_width * (read_columns[-1] - read_columns[0] + 1)
        frame_height = _CELL_HEIGHT * (read_rows[-1] - read_rows[0] + 1)
        frames.append(Shape((frame_x, frame_y), frame_width, frame_height, fill="none", style="bold"))
        below = left_edge + width / 2, height + 12
        subscript = f"{output_row + 1},{output_column + 1}"
        captions.append(Caption(below, output_letter, style="italic", subscript=subscript))
    return Figure(len(outputs) * (width + _GAP) - 20, height + 22, (), (*cells, *frames), tuple(captions))
