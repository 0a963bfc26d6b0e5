"""The keys of numeric answers: numbers and arrays, sizes, volumes and counts."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from generator import tex
from generator.answers.answer import Answer
from generator.matrices import Pair, Rows, flatten, shape
from generator.real import Rational
from generator.text import Language

Range = tuple[int | None, int | None]
"""The least and the greatest value of a function. None is no limit."""

ANY_VALUE: Range = (None, None)

PROBABILITY: Range = (0, 1)


@dataclass(frozen=True)
class Numbers(Answer):
    """A number, a vector or a matrix. Where `masked` is given, -inf is a value, and the right one in those cells."""

    cells: Rows
    decimals: int
    masked: frozenset[Pair] | None = None
    grid: bool = False
    """Whether the student must find the shape, which may then be any, even 1×1."""
    within: Range = field(default=ANY_VALUE, compare=False)

    follows = True

    @property
    def unit(self) -> Fraction:
        return Fraction(1, 10**self.decimals)

    @property
    def leeway(self) -> int:
        """How many units of the last place an inexact value may be off."""
        return 2 if self.decimals >= 2 else 1

    @property
    def tolerance(self) -> Fraction:
        return self.leeway * self.unit

    def allows(self, value: Rational) -> bool:
        least, greatest = self.within
        return (least is None or value >= least) and (greatest is None or value <= greatest)

    def key(self, language: Language) -> str:
        return plain(self.cells, self.decimals)

    def markdown(self, language: Language) -> str:
        if len(self.cells) == 1:
            # A long vector is set entry by entry, so that it can run on to the next line of its box.
            return "$" + self.key(language).replace(", ", ",$ $" if len(self.cells[0]) > 4 else ", ") + "$"
        return f"$$\n{tex.matrix(self.cells, self.decimals)}\n$$"

    def lines(self) -> int:
        return 4 if self.grid else 3 if len(self.cells) > 1 else 1

    def apart(self, other: Self) -> bool:
        if shape(self.cells) != shape(other.cells):
            return True
        pairs = zip(flatten(self.cells), flatten(other.cells), strict=True)
        return any(a != b if a.places <= self.decimals else abs(a - b) >= 10 * self.unit for a, b in pairs)


def plain(cells: Rows, decimals: int) -> str:
    """A number, a vector or a matrix as it can be typed."""
    rows = [", ".join(tex.number(cell, decimals).replace(r"\infty", "inf") for cell in row) for row in cells]
    if shape(cells) == (1, 1):
        return rows[0]
    return f"[{rows[0]}]" if len(rows) == 1 else "[" + ", ".join(f"[{row}]" for row in rows) + "]"


@dataclass(frozen=True)
class Size(Answer):
    sides: tuple[int, ...]

    def key(self, language: Language) -> str:
        return "x".join(map(str, self.sides))

    def markdown(self, language: Language) -> str:
        return " × ".join(map(str, self.sides))


@dataclass(frozen=True)
class Volume(Answer):
    """The size of a stack of feature maps."""

    height: int
    width: int
    channels: int

    follows = True

    @property
    def sides(self) -> tuple[int, int, int]:
        return self.height, self.width, self.channels

    def key(self, language: Language) -> str:
        return "x".join(map(str, self.sides))

    def markdown(self, language: Language) -> str:
        return " × ".join(map(str, self.sides))


@dataclass(frozen=True)
class Count(Answer):
    """A whole number of things, so that 48,120 can only be one number."""

    value: int

    follows = True

    def key(self, language: Language) -> str:
        return str(self.value)
