"""Reads a text file whose cells are separated by commas, semicolons or tabs."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator

from examsmith.tables.grid import Grid, Row
from generator.errors import InputError, at_row
from generator.text import Text

_DELIMITERS = ",;\t，"


def _parse_rows(text: str, delimiter: str, name: str, strict: bool) -> Iterator[Row]:
    """Yield the rows. With `strict`, a quotation mark that is out of place is an error."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield Row(number, cells)
    except csv.Error:
        cause = Text("a quotation mark is not closed, or a cell is too long", "有引号没有闭合，或某个单元格过长")
        raise InputError(cause, place=at_row(name, number + 1)) from None


def read_delimited(text: str, name: str, find_header: Callable[[Iterable[Row]], Row | None]) -> list[Grid]:
    """Return the text as one grid, split at the delimiter that gives it the widest header; or none, with no header."""
    header_widths = {}
    for delimiter in _DELIMITERS:
        if header := find_header(_parse_rows(text, delimiter, name, strict=False)):
            header_widths[delimiter] = len(header.cells)
    if not header_widths:
        return []
    best_delimiter = max(header_widths, key=lambda delimiter: header_widths[delimiter])
    rows = list(_parse_rows(text, best_delimiter, name, strict=True))
    return [Grid(rows, is_text=True, lacks_last_line_break=not text.endswith(("\n", "\r")))]
