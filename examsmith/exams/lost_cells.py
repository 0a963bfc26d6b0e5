"""Finds the cells of a workbook that read as empty, but hold an error or a formula that was never worked out."""

import re
import warnings
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from examsmith.exams.tables import Table
from generator.errors import InputError, brief

_SUSPECT = re.compile(rb"""t=["']e["']|<(\w+:)?f[ >/]""")


def _has_suspects(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        sheets = (name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name))
        return any(_SUSPECT.search(archive.read(name)) for name in sheets)


def with_lost_cells(table: Table, path: Path) -> Table:
    """Each shows what was typed into it: an answer such as -P(x) or =1+1, which would otherwise be marked blank."""
    if not _has_suspects(path):
        return table
    from openpyxl import load_workbook

    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            sheet = load_workbook(file, read_only=True)[table.header.sheet]
            sheet.reset_dimensions()
            cells = (cell for row in sheet.iter_rows() for cell in row if cell.data_type in ("e", "f"))
            lost = {(cell.row, cell.column): str(getattr(cell.value, "text", cell.value)) for cell in cells}
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"this workbook cannot be opened ({brief(error)}); save it again", place=str(path)
            ) from None
    rows = [
        replace(row, cells=[cell or lost.get((row.number, index), "") for index, cell in enumerate(row.cells, 1)])
        for row in table.rows
    ]
    return replace(table, rows=rows)
