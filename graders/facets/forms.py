"""An answer as the blanks that an LMS can grade by itself. Each export draws these in its own format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from generator.answers.numeric import ANY_VALUE, Range


@dataclass(frozen=True)
class Number:
    """A blank for a number."""

    label: str
    value: str
    """The right value as a decimal. An inexact one has more places than the student is asked for."""
    tolerance: Fraction = Fraction(0)
    within: Range = ANY_VALUE
    """A value outside this range is wrong, however near it is."""


@dataclass(frozen=True)
class Word:
    """A blank for a short text, with every spelling that is right. The first is the key."""

    label: str
    accepted: tuple[str, ...]


@dataclass(frozen=True)
class Pick:
    """A choice among options."""

    label: str
    options: tuple[str, ...]
    right: tuple[str, ...]
    """If `several` are to be ticked, all of these are needed. Otherwise any one will do."""
    several: bool = False
    ticking_all_earns_nothing: bool = False


Field = Number | Word | Pick
"""Labels and options are plain text."""


@dataclass(frozen=True)
class Form:
    """One part's fields in rows. They share the part's marks equally. None is a cell that is not asked for."""

    rows: tuple[tuple[Field | None, ...], ...]
    joined: Callable[[Sequence[str]], str] = ", ".join
    """Puts what a student entered in the fields together, as text that the answer type can read."""
    note: str = ""
    """Tells the student how to fill the fields in."""
    shows_shape: bool = False
    """Whether the fields are laid out as an array, which gives the array's size away."""
    asks_shape: bool = False
    """Whether the fields ask for such a size."""
    replaces_ask: bool = False
    """Whether the part's wording only says how to write several answers in one box, and so is not needed."""
    takes_bounds: bool = False
    """Whether a student may well type a < in a field, which some downloads lose."""

    @cached_property
    def layout(self) -> list[list[object]]:
        """The sort and the label of each field, by rows. Two forms with one layout look the same to a student."""
        return [[field and (type(field), field.label) for field in row] for row in self.rows]

    @cached_property
    def fields(self) -> list[Field]:
        """The fields that are asked for, row by row."""
        return [field for row in self.rows for field in row if field]

    def answer(self, entries: Sequence[str]) -> str:
        """Turn what was entered in the `fields` into an answer. Several ticks are one entry, with commas."""
        entries = [entry.strip() for entry in entries]
        return self.joined(entries) if any(entries) else ""


def one_field(field: Field) -> Form:
    """Make the form of an answer that has a single field."""
    return Form(((field,),))


def as_one_cell(entry: str) -> str:
    """Write what was typed in a number's blank so that it cannot run into the next. An empty blank becomes "?"."""
    if " " in entry or ";" in entry:
        return f"({entry})"
    return entry.replace(",", ".") or "?"
