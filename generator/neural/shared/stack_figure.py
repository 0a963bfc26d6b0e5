"""The figure of what flows through a convolutional network: feature maps as stacked sheets, vectors as bars."""

from collections.abc import Sequence
from math import sqrt

from generator.answers.numeric import Volume
from generator.figures import Caption, Figure, Line, Shape, text_width

# In points: the height of the arrows, the side of the largest sheet, and how far a sheet lies from the one behind it.
_MIDDLE, _LARGEST_SIDE, _SHEET_OFFSET = 38, 44, 3
_FEWEST_SHEETS, _MOST_SHEETS = 3, 6


def stack_figure(stages: Sequence[tuple[str, Volume | int]]) -> Figure:
    """Draw the stages from left to right, joined by arrows.

    A stage is the label of the arrow that leads to it, and its size: a Volume, or a vector's length.
    """
    volumes = [size for _, size in stages if isinstance(size, Volume)]
    longest = max(max(volume.height, volume.width) for volume in volumes)
    depths = sorted({volume.channels for volume in volumes})
    lines, shapes, captions = [], [], []
    left = previous_edge = 2.0
    for index, (label, size) in enumerate(stages):
        if isinstance(size, Volume):
            # Neither scale is linear, or the last maps would vanish and the deepest fill the page.
            height, width = (max(6, _LARGEST_SIDE * sqrt(side / longest)) for side in (size.height, size.width))
            sheets = min(size.channels, _FEWEST_SHEETS + depths.index(size.channels), _MOST_SHEETS)
            text = "×".join(map(str, size.sides))
        else:
            height, width = min(64, 12 + 2 * sqrt(size)), 6
            sheets, text = 1, str(size)
        spread = _SHEET_OFFSET * (sheets - 1)
        room = max(width + spread + 22, text_width(text, 8) + 6)
        x = left + room / 2
        for sheet in range(sheets):
            shift = _SHEET_OFFSET * sheet - spread / 2
            shapes.append(Shape((x + shift, _MIDDLE + shift), width, height, fill="grey" if sheet % 2 else "white"))
        captions.append(Caption((x, 2 * _MIDDLE + 4), text, 8))
        if index > 0:
            tip = x - (width + spread) / 2 - 3, _MIDDLE
            arrowhead = [Line((tip[0] - 4, _MIDDLE + dy), tip) for dy in (-2, 2)]
            lines += [Line((previous_edge + 3, _MIDDLE), tip), *arrowhead]
            captions.append(Caption(((previous_edge + tip[0] + 3) / 2, _MIDDLE - 8), label, 8))
        left += room
        previous_edge = x + (width + spread) / 2
    return Figure(left + 2, 2 * _MIDDLE + 12, tuple(lines), tuple(shapes), tuple(captions))
