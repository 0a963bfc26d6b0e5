"""Draws the report's bar charts as SVG, from the columns of a table that its `plot` names.

Two series differ in lightness and have outlines, so they can be told apart on a black and white printer.
"""

from collections.abc import Iterator
from html import escape
from math import ceil, floor

from examsmith.reports.blocks import Cell, Number, Plot, Table, cell_text
from generator.figures import text_width, with_minus_signs
from generator.text import Language, Text

# Lengths are in pixels, and y runs down.
WIDTH, HEIGHT = 640, 240
# The edges of the area in which the bars stand.
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 630, 40, 212
_WIDEST_BAR = 64
_NARROWEST_BAR_WITH_A_FIGURE = 24
_ROOM_FOR_A_LABEL = 22
# How much of a row's room its bars take together, and how much its label may take.
_BARS_SHARE, _LABEL_SHARE = 0.74, 0.8
_MOST_STEPS = 6
_STEPS_FROM_0_TO_1 = 5
_LONGEST_LABEL, _SHORTEST_LABEL = 40, 3

_FILLS = ("#3d5a80", "#dde3ea")
# At the normal weight, the bundled font comes out hair-thin in Word's PNG.
_FONT = 'font-family="Noto Sans CJK SC, Microsoft YaHei, PingFang SC, sans-serif" font-weight="500"'


def _value_of(cell: Cell) -> float | None:
    if isinstance(cell, Number):
        return float(cell.value)
    return cell if isinstance(cell, int) else None


def _text(x: float, y: float, text: str, anchor: str = "middle", size: int = 12) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">{escape(text)}</text>'


def _bar(x: float, y: float, width: float, height: float, fill: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{fill}" stroke="#222" stroke-width="0.7"/>'


def _ticks(plot: Plot, values: list[float]) -> list[float]:
    """Return the values at which lines cross the chart, from the lowest to the highest."""
    if plot.of_shares:
        # Discrimination can be negative.
        lowest_step = floor(_STEPS_FROM_0_TO_1 * min([0, *values]))
        return [step / _STEPS_FROM_0_TO_1 for step in range(lowest_step, _STEPS_FROM_0_TO_1 + 1)]
    highest = max([1, *values])
    round_numbers = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]
    step = min(number for number in round_numbers if _MOST_STEPS * number >= highest)
    return [step * index for index in range(ceil(highest / step) + 1)]


def _shorten(label: str, room: float) -> str:
    short = label[:_LONGEST_LABEL]
    while len(short) > _SHORTEST_LABEL and text_width(short) > room:
        short = short[:-1]
    return label if short == label else short + "…"


def _chart_elements(table: Table, plot: Plot, language: Language) -> Iterator[str]:
    """Yield the grid, then the legend, then each row's label and bars."""
    rows = table.rows[:-1] if table.has_total else table.rows
    series = list(zip(plot.columns, _FILLS, strict=False))
    values = [_value_of(row[column]) for row in rows for column in plot.columns]
    ticks = _ticks(plot, [value for value in values if value is not None])

    def y_of(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    for tick in ticks:
        colour = "#222" if tick == 0 else "#ddd"
        yield f'<path d="M{_LEFT} {y_of(tick):.1f}H{_RIGHT}" stroke="{colour}"/>'
        yield _text(_LEFT - 6, y_of(tick) + 4, with_minus_signs(f"{tick:g}"), anchor="end", size=11)

    legend_x = float(_LEFT)
    for column, fill in series:
        name = cell_text(table.header[column], language)
        yield _bar(legend_x, y=6, width=11, height=11, fill=fill)
        yield _text(legend_x + 16, y=16, text=name, anchor="start")
        legend_x += 50 + 1.15 * text_width(name)

    room = (_RIGHT - _LEFT) / len(rows)
    width = min(_WIDEST_BAR, _BARS_SHARE * room / len(plot.columns))
    rows_a_label = ceil(_ROOM_FOR_A_LABEL / room)
    for index, row in enumerate(rows):
        middle = _LEFT + room * (index + 0.5)
        if index % rows_a_label == 0:
            label = _shorten(cell_text(row[0], language), max(20, _LABEL_SHARE * room))
            yield _text(middle, _BOTTOM + 18, label)
        for place, (column, fill) in enumerate(series):
            value = _value_of(row[column])
            if value is None:
                continue
            left, top = middle + width * (place - len(plot.columns) / 2), y_of(max(value, 0))
            yield _bar(left, top, width, abs(y_of(value) - y_of(0)), fill)
            if width >= _NARROWEST_BAR_WITH_A_FIGURE:
                yield _text(left + width / 2, top - 4, cell_text(row[column], language), size=11)


def chart_description(table: Table, language: Language) -> str:
    """Describe the table's chart for a reader who cannot see it."""
    assert table.plot
    words = Text("Bar chart: {title}. Its figures are in the table “{table}”.", "柱状图：{title}。数据见“{table}”表。")
    return words.format(title=table.plot.title, table=table.title)[language]


def chart_svg(table: Table, language: Language) -> str:
    assert table.plot
    elements = "".join(_chart_elements(table, table.plot, language))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'role="img" aria-label="{escape(chart_description(table, language))}" {_FONT}>'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>{elements}</svg>'
    )
