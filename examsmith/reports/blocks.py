"""A report as every format sees it: sections of paragraphs and tables, in both languages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from generator.real import fixed, round_half_up
from generator.text import Language, Text

Value = Fraction | float

_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Number:
    value: Value
    places: int = 2
    percent: bool = False

    def __str__(self) -> str:
        # Through its decimal form, so that a float such as 0.285 rounds up as it reads.
        exact = Fraction(str(self.value)) if isinstance(self.value, float) else self.value
        return (fixed(exact * 100, self.places) + "%" if self.percent else fixed(exact, self.places)).replace("-", "−")


Cell = str | Text | int | Number | None
"""None is a figure that cannot be computed."""


def decimal(value: Value | None, places: int = 2) -> Number | None:
    return None if value is None else Number(value, places)


def percent(share: Value | None) -> Number | None:
    return None if share is None else Number(share, 1, percent=True)


def marks(value: Fraction | None) -> Number | None:
    """With no trailing zeros."""
    if value is None:
        return None
    denominator = value.denominator if value.denominator <= 2 else round_half_up(value, 2).denominator
    return Number(value, next(places for places in range(3) if 10**places % denominator == 0))


def written(cell: Cell, language: Language) -> str:
    text = "—" if cell is None else cell[language] if isinstance(cell, Text) else str(cell)
    return _NOT_XML.sub(" ", text)


@dataclass(frozen=True)
class Plot:
    """Bars for some of a table's columns, named by its first."""

    title: Text
    columns: tuple[int, ...]
    of_shares: bool = False
    """Whether the axis runs to 1."""


@dataclass(frozen=True)
class Table:
    title: Text
    header: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    note: Text | None = None
    plot: Plot | None = None
    has_total: bool = False
    """Whether the last row sums up the others."""
    only: Literal["pages", "workbook"] | None = None


@dataclass(frozen=True)
class Paragraph:
    text: Text
    role: Literal["text", "point"] = "text"


@dataclass(frozen=True)
class Section:
    title: Text
    """Always our own words, so it can name a sheet."""
    blocks: Sequence[Paragraph | Table]


@dataclass(frozen=True)
class Document:
    title: Text
    subtitle: Text
    language: Language
    sections: Sequence[Section]
    warning: Text | None = None
    """Stands first on the page, and on every sheet."""


def joined(*texts: Text) -> Text:
    """Those that are not empty, as a heading's line."""
    return Text(" · ".join(text.en for text in texts if text.en), "\u3000".join(text.zh for text in texts if text.zh))
