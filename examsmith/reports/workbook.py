"""Writes a document as a workbook: a sheet for each section, numbers as numbers, and Excel's own charts."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from xlsxwriter import Workbook

from examsmith.reports.blocks import Cell, Document, Number, Paragraph, Plot, Section, Table, cell_text
from examsmith.tables.writing import add_sheet, workbook_bytes
from generator.text import Text

# Excel measures a column's width in characters, a row's height in points, and a chart in pixels.
_NARROWEST_COLUMN, _WIDEST_COLUMN = 10, 64
_WIDEST_UPRIGHT_SHEET = 130
_LINE_HEIGHT = 15
_FONT_SIZE = 11
_WIDEST_CHART = 760
_PIXELS_A_CHARACTER, _PIXELS_A_ROW = 7, 20
_FEWEST_COLUMNS = 8
_ROWS_MEASURED = 300
_CHART_ROWS = 16
# XlsxWriter's codes for these two settings.
_A4, _ON_SCREEN_AND_PAPER = 9, 2
_BOXED = {"border": 1, "border_color": "#999999", "valign": "vcenter", "text_wrap": True}


def _text_width(text: str) -> int:
    """Count the text's characters, with the Chinese ones and other wide signs as two."""
    return sum(2 if ord(character) > 0x2000 else 1 for character in text)


class _SheetWriter:
    """Writes one section on a new sheet, from the top down. `formats` holds the cell formats that all sheets share."""

    def __init__(self, workbook: Workbook, formats: dict[str, Any], document: Document, section: Section) -> None:
        self.workbook, self.formats, self.language = workbook, formats, document.language
        self.sheet = add_sheet(workbook, section.title[self.language])
        self.row = 0
        blocks = [block for block in section.blocks if isinstance(block, Paragraph) or block.only != "pages"]
        self.widths = self._column_widths([block for block in blocks if isinstance(block, Table)])
        for column, width in enumerate(self.widths):
            self.sheet.set_column(column, column, width)
        self.sheet.hide_gridlines(_ON_SCREEN_AND_PAPER)
        self.sheet.set_paper(_A4)
        # One page wide, and as many long as it takes.
        self.sheet.fit_to_pages(1, 0)
        self.sheet.center_horizontally()
        if sum(self.widths) > _WIDEST_UPRIGHT_SHEET:
            self.sheet.set_landscape()

        self._write_line(document.title[self.language], bold=True, font_size=15, align="center")
        self._write_line(document.subtitle[self.language], align="center")
        if document.warning:
            self._write_line(document.warning[self.language], bold=True, bg_color="#FFF3CD")
        for block in blocks:
            if isinstance(block, Table):
                self._write_table(block)
            else:
                self._write_line(block.text[self.language])

    def _column_widths(self, tables: list[Table]) -> list[int]:
        """Return widths that suit all the tables, which stand one under another."""
        column_count = max([_FEWEST_COLUMNS, *(len(table.header) for table in tables)])
        widths = [_NARROWEST_COLUMN] * column_count
        for table in tables:
            for row in (table.header, *table.rows[:_ROWS_MEASURED]):
                for column, cell in enumerate(row):
                    needed = _text_width(cell_text(cell, self.language)) + 2
                    widths[column] = min(_WIDEST_COLUMN, max(widths[column], needed))
        return widths

    def _format(self, **properties: object) -> Any:
        """Return the workbook's format with these properties, which is made only once."""
        key = repr(properties)
        if key not in self.formats:
            self.formats[key] = self.workbook.add_format(properties)
        return self.formats[key]

    def _write_line(self, text: str, font_size: int = _FONT_SIZE, **properties: object) -> None:
        """Write a text across all the columns. Its height is set here, since Excel does not fit merged cells."""
        style = self._format(text_wrap=True, valign="vcenter", font_size=font_size, **properties)
        self.sheet.merge_range(self.row, 0, self.row, len(self.widths) - 1, "", style)
        self.sheet.write(self.row, 0, text, style)
        # Dividing by a little less than the usual font's size leaves room for words that wrap early.
        lines = max(1, ceil(_text_width(text) * font_size / (_FONT_SIZE - 0.5) / sum(self.widths)))
        self.sheet.set_row(self.row, lines * _LINE_HEIGHT * font_size / _FONT_SIZE + 4)
        self.row += 1

    def _write_cell(self, column: int, cell: Cell, **properties: object) -> None:
        value: str | float
        if isinstance(cell, Number):
            value = float(cell.value)
            digits = f"{0:.{cell.places}f}"
            properties["num_format"] = digits + "%" if cell.percent else digits
        elif isinstance(cell, int):
            value = cell
        else:
            value = "" if cell is None else cell_text(cell, self.language)
        if not isinstance(value, str):
            properties["align"] = "center"
        self.sheet.write(self.row, column, value, self._format(**_BOXED, **properties))

    def _write_row(self, row: Sequence[Cell], **properties: object) -> None:
        """Write a row of a table. Its height is set here, since not every program makes room for wrapped text."""
        lines = 1
        for column, cell in enumerate(row):
            self._write_cell(column, cell, **properties)
            if isinstance(cell, Text):
                lines = max(lines, ceil(_text_width(cell[self.language]) / (self.widths[column] - 1)))
        self.sheet.set_row(self.row, lines * _LINE_HEIGHT + 3)
        self.row += 1

    def _write_table(self, table: Table) -> None:
        self.row += 1
        self._write_line(table.title[self.language], bold=True)
        header_row = self.row
        self._write_row(table.header, bold=True, bg_color="#E8EDF2", align="center")
        for number, row in enumerate(table.rows, start=1):
            self._write_row(row, bold=table.has_total and number == len(table.rows))
        if table.note:
            self._write_line(table.note[self.language], font_size=9, font_color="#555555")
        if table.plot and table.rows:
            rows_charted = len(table.rows) - 1 if table.has_total else len(table.rows)
            self._add_chart(table.plot, header_row, header_row + rows_charted)

    def _add_chart(self, plot: Plot, header_row: int, last_row: int) -> None:
        """Add a chart under a table. It refers to the table's cells, so it follows any change to them."""
        chart = self.workbook.add_chart({"type": "column"})
        for column, colour in zip(plot.columns, ("#3D5A80", "#DDE3EA"), strict=False):
            chart.add_series(
                {
                    "name": [self.sheet.name, header_row, column],
                    "categories": [self.sheet.name, header_row + 1, 0, last_row, 0],
                    "values": [self.sheet.name, header_row + 1, column, last_row, column],
                    "fill": {"color": colour},
                    "border": {"color": "#222222"},
                    "gap": 60,
                }
            )
        chart.set_title({"name": plot.title[self.language], "name_font": {"size": 12}})
        chart.set_legend({"position": "bottom", "none": len(plot.columns) == 1})
        chart.set_x_axis({"label_position": "low"})
        y_axis: dict[str, object] = {"major_gridlines": {"visible": True, "line": {"color": "#DDDDDD"}}}
        if plot.of_shares:
            y_axis["max"] = 1
        chart.set_y_axis(y_axis)
        width = min(_WIDEST_CHART, _PIXELS_A_CHARACTER * sum(self.widths))
        chart.set_size({"width": width, "height": _PIXELS_A_ROW * (_CHART_ROWS - 1)})
        self.sheet.insert_chart(self.row + 1, 0, chart, {"description": plot.title[self.language]})
        self.row += _CHART_ROWS


def xlsx_bytes(document: Document) -> bytes:
    """Return the document as an Excel file."""

    def fill(workbook: Workbook) -> None:
        formats: dict[str, Any] = {}
        for section in document.sections:
            _SheetWriter(workbook, formats, document, section)

    return workbook_bytes(fill)
