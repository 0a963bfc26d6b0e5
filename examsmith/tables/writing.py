"""Writes tables that a spreadsheet opens as they are meant."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any

from xlsxwriter import Workbook

Cells = Sequence[object]

MAX_CELL_TEXT = 32_000

_FORMULA = re.compile(r"(?!-[\d.]+$)\s*[-=+@＝＋－＠]")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """With the BOM that makes Excel read UTF-8, and an apostrophe before text that it would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def workbook_bytes(fill: Callable[[Workbook], None]) -> bytes:
    """Text stays text in it, even through `write`, and the same content gives the same bytes."""
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        fill(workbook)
    return data.getvalue()


def add_sheet(workbook: Workbook, name: str) -> Any:
    """One on which `write` takes no text for a formula, not even {=1+1}."""
    sheet = workbook.add_worksheet(name)
    sheet.add_write_handler(str, _write_text)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return sheet


def _write_text(sheet: Any, row: int, column: int, text: str, *style: object) -> Any:
    # xlsxwriter would pass <r>...</r> on as markup.
    text = re.sub("^<r>", "\u200b<r>", text[:MAX_CELL_TEXT])
    return sheet.write_string(row, column, text, *style) if text else sheet.write_blank(row, column, None, *style)


def table_bytes(name: str, rows: Sequence[Cells], fixed_columns: int) -> bytes:
    """A workbook of one table. All but its numbers are text cells, so that 0240101 and 1/2 stay as they are typed."""

    def fill(workbook: Workbook) -> None:
        sheet = add_sheet(workbook, name)
        text, number = workbook.add_format({"num_format": "@"}), workbook.add_format()
        sheet.set_column(0, len(rows[0]) - 1, 18, text)
        sheet.freeze_panes(1, fixed_columns)
        sheet.write_row(0, 0, rows[0], workbook.add_format({"num_format": "@", "bold": True, "bottom": 1}))
        for i, row in enumerate(rows[1:], start=1):
            for j, cell in enumerate(row):
                sheet.write(i, j, cell, text if isinstance(cell, str) else number)

    return workbook_bytes(fill)
