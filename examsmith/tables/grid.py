"""The form that every sheet has once it is read, whatever its file's format: rows of text, and notes on odd cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from xlsxwriter.utility import xl_range

from generator.errors import brief
from generator.text import Text


class Look(Enum):
    """Something that a cell shows on the screen, and that its text alone does not tell."""

    DATE = auto()
    """It holds a date, which the spreadsheet may have made of something like 1/2."""
    FRACTION = auto()
    """It shows a fraction. Its text is the decimal."""
    RAISED = auto()
    """It has a superscript or a subscript. Its text has ^ before a superscript."""
    STRUCK = auto()
    """Its text is struck through."""
    NO_VALUE = auto()
    """It holds an error, or a formula that was never worked out. Its text is the formula, or else the error."""


def superscript(text: str) -> str:
    """Write raised text as it would be typed: ^2, or ^(n+1)."""
    return f"^{text}" if text.isalnum() else f"^({text})"


@dataclass(frozen=True)
class Row:
    """One row of a sheet."""

    number: int
    """As the spreadsheet shows it, from 1."""
    cells: list[str]
    sheet: str = ""
    looks: dict[int, Look] = field(default_factory=dict)
    """By column, for the few cells that have one."""
    comments: list[str] = field(default_factory=list)
    """The comments (批注) that are pinned to its cells."""

    def __getitem__(self, column: int | None) -> str:
        """Return a cell's text. A column that is missing (None), or past the row's end, reads as empty."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def is_filled(self) -> bool:
        return any(map(str.strip, self.cells))

    def loss(self, column: int | None) -> Text | None:
        """Return a message if the spreadsheet has lost what was typed in this cell, and otherwise None."""
        look = None if column is None else self.looks.get(column)
        if look is Look.DATE:
            return Text(
                f"the spreadsheet has made the date {self[column][:10]} of a cell; format it as text",
                f"电子表格把一个单元格改成了日期 {self[column][:10]}，请将其格式设为“文本”后重新输入",
            )
        if look is Look.NO_VALUE:
            return Text(
                f"'{brief(self[column])}' is an error, or a formula with no result; type the value in its place",
                f"“{brief(self[column])}”是错误值，或是没有计算结果的公式，请直接输入数值",
            )
        return None


@dataclass(frozen=True)
class Merge:
    """A block of merged cells. It prints as a spreadsheet names it: B2:C4."""

    rows: range
    """Numbered from 1."""
    columns: range
    """Numbered from 0."""

    def __str__(self) -> str:
        return str(xl_range(self.rows[0] - 1, self.columns[0], self.rows[-1] - 1, self.columns[-1]))


@dataclass(frozen=True)
class Grid:
    """One sheet of a workbook, or the whole of a CSV file."""

    rows: list[Row]
    name: str = ""
    merges: Sequence[Merge] = ()
    hidden_rows: frozenset[int] = frozenset()
    is_hidden: bool = False
    is_text: bool = False
    """Whether it is from a CSV file, whose rows may differ in length."""
    lacks_last_line_break: bool = False


Place = tuple[int, int]
"""Where a cell stands: its row, numbered from 1, and its column, numbered from 0."""


@dataclass
class Styling:
    """What a workbook says of one sheet, apart from its values."""

    number_formats: dict[Place, str] = field(default_factory=dict)
    texts: dict[Place, str] = field(default_factory=dict)
    """The text of each cell that shows something else than its stored value."""
    looks: dict[Place, Look] = field(default_factory=dict)
    comments: dict[Place, str] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)


Stylings = Mapping[str, Styling]
"""The styling of each sheet, by the sheet's name."""
