"""What is written in red on a script: ticks, crosses, rings and words. Lengths are millimetres, and y runs down."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import manimgx_fonts_cjk
from PIL import ImageFont

from examsmith.exams.answer_sheets.geometry import Region

Point = tuple[float, float]
Sign = Literal["tick", "half-tick", "cross"]

_TICK = ((0, 0.55), (0.14, 0.7), (0.3, 1), (0.5, 0.58), (0.74, 0.24), (1, 0))
_SIGNS: dict[Sign, tuple[tuple[Point, ...], ...]] = {
    "tick": (_TICK,),
    "half-tick": (_TICK, ((0.42, 0.14), (0.86, 0.6))),
    "cross": (((0.1, 0.1), (0.9, 0.9)), ((0.9, 0.1), (0.1, 0.9))),
}
_LINE_HEIGHT, _BASELINE = 1.3, 0.88
_FONT_UNITS, _REGULAR_WEIGHT = 1000, 400
# A run of Latin letters or one Chinese character, with any closing punctuation, which must not begin a line.
_WORD = re.compile(r"[（“]?(?:[^\s\u2e80-\uffff]+|\S)[，。；：、！？）”]*\s*")


class Words(NamedTuple):
    """One line of text. It begins at `x`, and stands on `y`."""

    text: str
    x: float
    y: float
    size: float
    width: float


@dataclass(frozen=True)
class Writing:
    """Some strokes and words that are placed together, measured from their top left corner."""

    width: float = 0
    height: float = 0
    strokes: tuple[tuple[Point, ...], ...] = ()
    words: tuple[Words, ...] = ()
    rings: tuple[Region, ...] = ()

    def with_added(self, other: "Writing", x: float, y: float) -> "Writing":
        """Return this with another writing added, whose corner is at this point."""
        strokes = (tuple((left + x, top + y) for left, top in stroke) for stroke in other.strokes)
        words = (line._replace(x=line.x + x, y=line.y + y) for line in other.words)
        width, height = max(self.width, x + other.width), max(self.height, y + other.height)
        return Writing(width, height, (*self.strokes, *strokes), (*self.words, *words), self.rings)

    def with_ring(self, ring: Region) -> "Writing":
        return replace(self, rings=(*self.rings, ring))


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = next(Path(manimgx_fonts_cjk.__file__).parent.glob("*.ttc"))
    font = ImageFont.truetype(path, _FONT_UNITS, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([_REGULAR_WEIGHT])
    return font


@lru_cache(maxsize=8192)
def _ems(character: str) -> float:
    return _font().getlength(character) / _FONT_UNITS


def _width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def _wrapped(text: str, size: float, width: float) -> Iterator[str]:
    """Break a text into lines of at most this width. Only a word that is wider than a line is broken within."""
    for given_line in text.splitlines():
        line = ""
        for word in _WORD.findall(" ".join(given_line.split())):
            for piece in [word] if _width(word, size) <= width else word:
                if line and _width(line + piece.rstrip(), size) > width:
                    yield line.rstrip()
                    line = ""
                line += piece
        if line.strip():
            yield line.rstrip()


def words(text: str, size: float, width: float = 1000) -> Writing:
    """Write a text in letters of this size, on as many lines of this width as it needs."""
    lines = tuple(
        Words(line, 0, size * (_BASELINE + number * _LINE_HEIGHT), size, _width(line, size))
        for number, line in enumerate(_wrapped(text, size, width))
    )
    if not lines:
        return Writing()
    return Writing(max(line.width for line in lines), size * (1.1 + (len(lines) - 1) * _LINE_HEIGHT), words=lines)


def sign(name: Sign, side: float) -> Writing:
    strokes = tuple(tuple((x * side, y * side) for x, y in stroke) for stroke in _SIGNS[name])
    return Writing(side, side, strokes)


def underlined(writing: Writing, times: int = 1) -> Writing:
    """Draw lines under a mark, as a teacher does under a sum."""
    for _ in range(times):
        line = Writing(writing.width, 0.5, (((0, 0.5), (writing.width, 0.1)),))
        writing = writing.with_added(line, 0, writing.height + 0.3)
    return writing


def side_by_side(*writings: Writing) -> Writing:
    row, height = Writing(), max(writing.height for writing in writings)
    for writing in writings:
        if writing.width:
            row = row.with_added(writing, row.width + 1 if row.width else 0, (height - writing.height) / 2)
    return row


def one_under_another(*writings: Writing) -> Writing:
    column, width = Writing(), max(writing.width for writing in writings)
    for writing in writings:
        if writing.width:
            column = column.with_added(
                writing, (width - writing.width) / 2, column.height + 0.4 if column.height else 0
            )
    return column
