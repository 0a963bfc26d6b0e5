"""The things that an answer sheet is made of, and how they are put together. All lengths are in millimetres."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from examsmith.exams.answer_sheets.geometry import CLEAR_MARGIN
from generator.figures import text_width
from graders.facets.sheet import Spot

MM_IN_A_POINT = 25.4 / 72
CLEAR = CLEAR_MARGIN + 0.3
"""How far print keeps from a box."""
# The estimate of a text's width is made for figures, and is too generous for running text.
_LATIN_SHARE = 0.85
_TEX_COMMAND = re.compile(r"\\[A-Za-z]+")
_MARKUP = re.compile(r"[$*{}^_\\]")


class Label(NamedTuple):
    """Text, which is wrapped and shrunk to stay within its room."""

    text: str
    size: float = 9
    """In points."""
    align: Literal["left", "center", "right"] = "left"
    style: Literal["plain", "bold", "markdown", "turned"] = "plain"


class Stroke(NamedTuple):
    """A rectangle, an oval, or a line from one corner of its room to the other."""

    shape: Literal["rectangle", "oval", "line", "dashes"]
    thickness: float = 0.2


class Place(NamedTuple):
    """A box to write in."""

    question: str
    part: str
    spot: Spot


class Room(NamedTuple):
    """A region that is not drawn, but that the layout records."""

    use: Literal["frame", "printed", "score", "identity", "id-cell"]
    questions: tuple[str, ...] = ()


Thing = Label | Stroke | Place | Room


class Placed(NamedTuple):
    thing: Thing
    x: float
    y: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def is_area(self) -> bool:
        return isinstance(self.thing, Place) and self.thing.spot.type == "area"


@dataclass
class Drawing:
    """Some things, measured from their common top left corner. It grows to hold whatever is added."""

    width: float = 0
    height: float = 0
    contents: "list[tuple[Thing | Drawing, float, float, float, float]]" = field(default_factory=list)
    """Things and smaller drawings, each with its corner and its size."""

    def add(self, thing: "Thing | Drawing", x: float, y: float, width: float, height: float) -> None:
        self.contents.append((thing, x, y, width, height))
        self.width, self.height = max(self.width, x + width), max(self.height, y + height)

    def put(self, other: "Drawing", x: float, y: float) -> None:
        """Add another drawing, with its corner at this point. That one must not be changed afterwards."""
        self.add(other, x, y, other.width, other.height)

    def things(self, left: float = 0, top: float = 0) -> list[Placed]:
        """List every thing, as it stands if the drawing's corner is at this point."""
        things = []
        for thing, x, y, width, height in self.contents:
            if isinstance(thing, Drawing):
                things += thing.things(left + x, top + y)
            else:
                things.append(Placed(thing, left + x, top + y, width, height))
        return things

    def add_cell(self, text: str, x: float, y: float, width: float, height: float, size: float = 9) -> None:
        """Add a cell of a table, with any text in its middle."""
        self.add(Stroke("rectangle"), x, y, width, height)
        if text:
            self.add(Label(text, size, "center"), x + 0.3, y, width - 0.6, height)


@lru_cache(maxsize=4096)
def width_of(text: str, size: float = 9) -> float:
    """Estimate the width of plain text or Markdown on one line."""
    shown = _MARKUP.sub("", _TEX_COMMAND.sub("x", text))
    latin = "".join(filter(str.isascii, shown))
    return (text_width(shown, size) - (1 - _LATIN_SHARE) * text_width(latin, size)) * MM_IN_A_POINT + 1


def line_height(size: float) -> float:
    return round(size * MM_IN_A_POINT * 1.4, 1)


def paragraph(label: Label, width: float, most_lines: int) -> Drawing:
    """Give a text the lines that it needs at this width. If it needs more than `most_lines`, it will be shrunk."""
    needed = width_of(label.text, label.size) * (1.08 if label.style == "bold" else 1)
    lines = min(most_lines, int(needed // (width + 0.01)) + 1)
    drawing = Drawing()
    drawing.add(label, 0, 0, min(needed, width) if label.align == "left" else width, lines * line_height(label.size))
    return drawing


def stacked(drawings: Iterable[Drawing], gap: float) -> Drawing:
    """Put drawings one under another."""
    stack = Drawing()
    for drawing in drawings:
        if drawing.contents:
            stack.put(drawing, 0, stack.height + gap if stack.contents else 0)
    return stack


def in_rows(drawings: Sequence[Drawing], width: float, gap: float) -> list[Drawing]:
    """Put drawings side by side in their order, and begin a new row whenever this width is used up."""
    rows: list[Drawing] = []
    for drawing in drawings:
        if rows and rows[-1].width + gap + drawing.width <= width + 0.01:
            rows[-1].put(drawing, rows[-1].width + gap, 0)
        else:
            rows.append(stacked([drawing], gap))
    return rows


def in_stacks(rows: Sequence[Drawing], height: float, gap: float) -> list[Drawing]:
    """Put rows one under another, and begin a new stack whenever this height is used up."""
    stacks: list[Drawing] = []
    for row in rows:
        if stacks and stacks[-1].height + gap + row.height <= height:
            stacks[-1].put(row, 0, stacks[-1].height + gap)
        else:
            stacks.append(stacked([row], gap))
    return stacks
