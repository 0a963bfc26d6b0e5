"""What flows through a convolutional network: feature maps as stacked sheets, vectors as bars."""

from collections.abc import Sequence
from math import sqrt

from generator.answers.numeric import Volume
from generator.figures import Caption, Figure, Line, Shape, text_width

_MIDDLE, _LARGEST, _OFFSET = 38, 44, 3


def stack_figure(stages: Sequence[tuple[str, Volume | int]]) -> Figure:
    """Each stage is the label of the arrow that leads to it, and its size. The first has no arrow."""
    volumes = [stage for _, stage in stages if isinstance(stage, Volume)]
    longest = max(max(volume.height, volume.width) for volume in volumes)
    depths = sorted({volume.channels for volume in volumes})
    lines, shapes, captions = [], [], []
    left = edge = 2.0
    for index, (label, stage) in enumerate(stages):
        if isinstance(stage, Volume):
            # Neither scale is linear, or the last maps would vanish and the deepest fill the page.
            height, width = (max(6, _LARGEST * sqrt(side / longest)) for side in stage.sides[:2])
            sheets, text = min(stage.channels, 3 + depths.index(stage.channels), 6), "×".join(map(str, stage.sides))
        else:
            height, width, sheets, text = min(64, 12 + 2 * sqrt(stage)), 6, 1, str(stage)
        spread = _OFFSET * (sheets - 1)
        room = max(width + spread + 22, text_width(text, 8) + 6)
        x = left + room / 2
        for sheet in range(sheets):
            shift = _OFFSET * sheet - spread / 2
            shapes.append(Shape((x + shift, _MIDDLE + shift), width, height, fill="grey" if sheet % 2 else "white"))
        captions.append(Caption((x, 2 * _MIDDLE + 4), text, 8))
        if index:
            tip = x - (width + spread) / 2 - 3, _MIDDLE
            lines += [Line((edge + 3, _MIDDLE), tip), *(Line((tip[0] - 4, _MIDDLE + dy), tip) for dy in (-2, 2))]
            captions.append(Caption(((edge + tip[0] + 3) / 2, _MIDDLE - 8), label, 8))
        left, edge = left + room, x + (width + spread) / 2
    return Figure(left + 2, 2 * _MIDDLE + 12, tuple(lines), tuple(shapes), tuple(captions))
