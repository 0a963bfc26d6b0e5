"""A figure, laid out once in points (y runs down), to be written as SVG or TikZ."""

from dataclasses import dataclass
from typing import Literal, Self

Point = tuple[float, float]


@dataclass(frozen=True)
class Line:
    start: Point
    end: Point
    style: Literal["plain", "dashed", "bold"] = "plain"


@dataclass(frozen=True)
class Shape:
    centre: Point
    width: float
    height: float
    round: bool = False
    fill: Literal["white", "grey", "none"] = "white"
    style: Literal["plain", "dashed", "bold", "none"] = "plain"


@dataclass(frozen=True)
class Caption:
    """Plain text, centred on the point unless `align` says which of its ends is there."""

    at: Point
    text: str
    size: float = 10
    align: Literal["start", "middle", "end"] = "middle"
    style: Literal["plain", "bold", "italic"] = "plain"
    subscript: str = ""


@dataclass(frozen=True)
class TreeNode:
    name: str
    children: tuple[str, ...]
    value: str
    maximises: bool


@dataclass(frozen=True)
class Figure:
    """Lines are drawn first, then shapes, then captions. `outline` stands in where no picture can be shown."""

    width: float
    height: float
    lines: tuple[Line, ...] = ()
    shapes: tuple[Shape, ...] = ()
    captions: tuple[Caption, ...] = ()
    outline: str = ""
    source: str = ""
    """The file, if this is a teacher's picture."""
    image: bytes = b""
    tree: tuple[TreeNode, ...] = ()
    """The nodes of a game tree, the root first, for a page that draws it to be clicked."""

    @classmethod
    def standing_for(cls, source: str) -> Self:
        """A frame with the file's name, for whoever has the file to replace."""
        width = text_width(source) + 20
        frame, name = Shape((width / 2, 15), width - 2, 28, style="dashed"), Caption((width / 2, 15), source)
        return cls(width, 30, shapes=(frame,), captions=(name,), outline=f"[{source}]", source=source)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def with_minus_signs(text: str) -> str:
    return text.replace("-", "−")


def text_width(text: str, size: float = 10) -> float:
    """A generous estimate: layout happens before any font is known."""
    return size * sum(
        1.0 if ord(char) >= 0x2E80 else 0.3 if char in " .,()" else 0.76 if char.isupper() or char in "¬∧∨→↔" else 0.58
        for char in text
    )
