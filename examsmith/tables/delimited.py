"""Reads CSV and its kin."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator

from examsmith.tables.grid import Grid, Row
from generator.errors import InputError


def _rows(text: str, delimiter: str, name: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield Row(number, cells)
    except csv.Error as error:
        cause = f"a quotation mark is not closed, or a cell is too long ({error})"
        raise InputError(cause, place=f"{name}, row {number + 1}") from None


def read_delimited(text: str, name: str, find_header: Callable[[Iterable[Row]], Row | None]) -> list[Grid]:
    """Split the text at the delimiter that gives it the widest header. With no header, there is no grid."""
    headers = {char: find_header(_rows(text, char, name, strict=False)) for char in ",;\t，"}
    widths = {char: len(header.cells) for char, header in headers.items() if header}
    if not widths:
        return []
    rows = list(_rows(text, max(widths, key=widths.__getitem__), name, strict=True))
    return [Grid(rows, is_text=True, lacks_last_line_break=not text.endswith(("\n", "\r")))]
