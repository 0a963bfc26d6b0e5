"""Writes CSV files and workbooks that a spreadsheet opens as they are meant.

Above all, text stays text: a student's answer "=1+1" is never run as a formula, and an id 007 keeps its zeros.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any

from xlsxwriter import Workbook

Cells = Sequence[object]
"""One row to write."""

MAX_CELL_TEXT = 32_000
"""Nearly as many characters as Excel allows in a cell."""

# The start of a text that a spreadsheet would run: "=1+1" or "-x", but not the plain number "-1.5".
_FORMULA = re.compile(r"(?!-[\d.]+$)\s*[-=+@＝＋－＠]")
_EVERY_CELL = "A1:XFD1048576"


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Return the rows as a CSV file, with an apostrophe before any text that would be run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row])
    # The byte order mark of utf-8-sig makes Excel read the file as UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def workbook_bytes(fill: Callable[[Workbook], None]) -> bytes:
    """Return an .xlsx file, whose sheets `fill` makes with `add_sheet`. The same content gives the same bytes."""
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        fill(workbook)
    return data.getvalue()


def add_sheet(workbook: Workbook, name: str) -> Any:
    """Add a sheet whose `write` takes no text for a formula, not even {=1+1}, and return it."""
    sheet = workbook.add_worksheet(name)
    sheet.add_write_handler(str, _write_text)
    sheet.ignore_errors({"number_stored_as_text": _EVERY_CELL})
    return sheet


def _write_text(sheet: Any, row: int, column: int, text: str, *style: object) -> Any:
    # xlsxwriter would pass <r>...</r> on as markup, unless an invisible character comes first.
    text = re.sub("^<r>", "\u200b<r>", text[:MAX_CELL_TEXT])
    return sheet.write_string(row, column, text, *style) if text else sheet.write_blank(row, column, None, *style)


def table_bytes(name: str, rows: Sequence[Cells], fixed_columns: int) -> bytes:
    """Return an .xlsx file of one table. Its header and its first `fixed_columns` stay in view when it scrolls.

    All but its numbers are text cells, so that 0240101 and 1/2 stay as they are typed.
    """
    header, *body = rows

    def fill(workbook: Workbook) -> None:
        sheet = add_sheet(workbook, name)
        text_format, number_format = workbook.add_format({"num_format": "@"}), workbook.add_format()
        sheet.set_column(0, len(header) - 1, width=18, cell_format=text_format)
        sheet.freeze_panes(1, fixed_columns)
        sheet.write_row(0, 0, header, workbook.add_format({"num_format": "@", "bold": True, "bottom": 1}))
        for row, cells in enumerate(body, start=1):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell, text_format if isinstance(cell, str) else number_format)

    return workbook_bytes(fill)
