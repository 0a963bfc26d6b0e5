"""A sheet as rows of text, with what its cells show beyond their text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from xlsxwriter.utility import xl_range

from generator.errors import brief


class Look(Enum):
    DATE = auto()
    FRACTION = auto()
    """Its text is the decimal."""
    RAISED = auto()
    """It has a superscript or a subscript. Its text has ^ before a superscript."""
    STRUCK = auto()
    NO_VALUE = auto()
    """It holds an error, or a formula that was never worked out. Its text is the formula, or else the error."""


def superscript(text: str) -> str:
    return f"^{text}" if text.isalnum() else f"^({text})"


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]
    sheet: str = ""
    looks: dict[int, Look] = field(default_factory=dict)
    """By column, for the few cells that have one."""
    comments: list[str] = field(default_factory=list)
    """Those that are pinned to its cells (批注)."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def is_filled(self) -> bool:
        return any(map(str.strip, self.cells))

    def loss(self, column: int | None) -> str | None:
        """Say what a spreadsheet has done to this cell, if it has lost what was typed there."""
        look = None if column is None else self.looks.get(column)
        if look is Look.DATE:
            return f"the spreadsheet has made the date {self[column][:10]} of a cell; format it as text"
        if look is Look.NO_VALUE:
            return f"'{brief(self[column])}' is an error, or a formula with no result; type the value in its place"
        return None


@dataclass(frozen=True)
class Merge:
    rows: range
    """Numbered from 1."""
    columns: range
    """Numbered from 0."""

    def __str__(self) -> str:
        return str(xl_range(self.rows[0] - 1, self.columns[0], self.rows[-1] - 1, self.columns[-1]))


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    name: str = ""
    merges: Sequence[Merge] = ()
    hidden_rows: frozenset[int] = frozenset()
    is_hidden: bool = False
    is_text: bool = False
    lacks_last_line_break: bool = False


Place = tuple[int, int]
"""A row from 1, and a column from 0."""


@dataclass
class Styling:
    """What a workbook says of one sheet, apart from its values."""

    number_formats: dict[Place, str] = field(default_factory=dict)
    texts: dict[Place, str] = field(default_factory=dict)
    """Those that take the place of the stored value."""
    looks: dict[Place, Look] = field(default_factory=dict)
    comments: dict[Place, str] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)


Stylings = Mapping[str, Styling]
"""By the sheet's name."""
