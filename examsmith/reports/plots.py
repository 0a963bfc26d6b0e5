"""Bar charts as SVG. Two series differ in lightness and outline, so they survive a black and white printer."""

from collections.abc import Iterator
from html import escape
from math import ceil, floor

from examsmith.reports.blocks import Cell, Number, Plot, Table, written
from generator.figures import text_width
from generator.text import Language

WIDTH, HEIGHT = 640, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 630, 40, 212
_FILLS = ("#3d5a80", "#dde3ea")
# At the normal weight, the bundled font comes out hair-thin in Word's PNG.
_FONT = 'font-family="Noto Sans CJK SC, Microsoft YaHei, PingFang SC, sans-serif" font-weight="500"'


def _value(cell: Cell) -> float | None:
    return float(cell.value) if isinstance(cell, Number) else cell if isinstance(cell, int) else None


def _text(x: float, y: float, text: str, anchor: str = "middle", size: int = 12) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">{escape(text)}</text>'


def _bar(x: float, y: float, width: float, height: float, fill: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{fill}" stroke="#222" stroke-width="0.7"/>'


def _ticks(plot: Plot, values: list[float]) -> list[float]:
    if plot.of_shares:
        return [step / 5 for step in range(floor(5 * min([0, *values])), 6)]
    highest = max([1, *values])
    step = next(unit * 10**power for power in range(9) for unit in (1, 2, 5) if 6 * unit * 10**power >= highest)
    return [step * index for index in range(ceil(highest / step) + 1)]


def _fitted(label: str, room: float) -> str:
    cut = label[:40]
    while len(cut) > 3 and text_width(cut) > room:
        cut = cut[:-1]
    return label if cut == label else cut + "…"


def _shapes(table: Table, plot: Plot, language: Language) -> Iterator[str]:
    rows = table.rows[: len(table.rows) - table.has_total]
    ticks = _ticks(plot, [value for row in rows for at in plot.columns if (value := _value(row[at])) is not None])

    def height(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    for tick in ticks:
        yield f'<path d="M{_LEFT} {height(tick):.1f}H{_RIGHT}" stroke="{"#ddd" if tick else "#222"}"/>'
        yield _text(_LEFT - 6, height(tick) + 4, f"{tick:g}".replace("-", "−"), "end", 11)
    x = float(_LEFT)
    for column, fill in zip(plot.columns, _FILLS, strict=False):
        name = written(table.header[column], language)
        yield _bar(x, 6, 11, 11, fill) + _text(x + 16, 16, name, "start")
        x += 50 + 1.15 * text_width(name)
    room = (_RIGHT - _LEFT) / len(rows)
    width = min(64, 0.74 * room / len(plot.columns))
    for index, row in enumerate(rows):
        middle = _LEFT + room * (index + 0.5)
        if index % ceil(22 / room) == 0:
            yield _text(middle, _BOTTOM + 18, _fitted(written(row[0], language), max(20, 0.8 * room)))
        for place, (column, fill) in enumerate(zip(plot.columns, _FILLS, strict=False)):
            if (value := _value(row[column])) is not None:
                left, top = middle + width * (place - len(plot.columns) / 2), height(max(value, 0))
                yield _bar(left, top, width, abs(height(value) - height(0)), fill)
                if width >= 24:
                    yield _text(left + width / 2, top - 4, written(row[column], language), size=11)


def description(table: Table, plot: Plot, language: Language) -> str:
    """For a reader who cannot see it."""
    title, source = plot.title[language], table.title[language]
    if language == "zh":
        return f"柱状图：{title}。数据见“{source}”表。"
    return f"Bar chart: {title}. Its figures are in the table “{source}”."


def svg(table: Table, plot: Plot, language: Language) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'role="img" aria-label="{escape(description(table, plot, language))}" {_FONT}>'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>{"".join(_shapes(table, plot, language))}</svg>'
    )
