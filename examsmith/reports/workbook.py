"""Writes a document as a workbook: a sheet for each section, numbers as numbers, and Excel's own charts."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from xlsxwriter import Workbook

from examsmith.reports.blocks import Cell, Document, Number, Paragraph, Plot, Section, Table, written
from examsmith.tables.writing import add_sheet, workbook_bytes
from generator.text import Text

_NARROWEST, _WIDEST, _LINE = 10, 64, 15
_ROWS_MEASURED = 300
_CHART_ROWS = 16
_BOXED = {"border": 1, "border_color": "#999999", "valign": "vcenter", "text_wrap": True}


def _width(text: str) -> int:
    return sum(2 if ord(character) > 0x2000 else 1 for character in text)


class _Sheet:
    def __init__(self, workbook: Workbook, formats: dict[str, Any], document: Document, section: Section) -> None:
        self.workbook, self.formats, self.language, self.row = workbook, formats, document.language, 0
        self.sheet = add_sheet(workbook, section.title[self.language])
        blocks = [block for block in section.blocks if isinstance(block, Paragraph) or block.only != "pages"]
        self.widths = self._widths([block for block in blocks if isinstance(block, Table)])
        for column, width in enumerate(self.widths):
            self.sheet.set_column(column, column, width)
        self.sheet.hide_gridlines(2)
        self.sheet.set_paper(9)
        self.sheet.fit_to_pages(1, 0)
        self.sheet.center_horizontally()
        if sum(self.widths) > 130:
            self.sheet.set_landscape()
        self._line(document.title[self.language], bold=True, font_size=15, align="center")
        self._line(document.subtitle[self.language], align="center")
        if document.warning:
            self._line(document.warning[self.language], bold=True, bg_color="#FFF3CD")
        for block in blocks:
            if isinstance(block, Table):
                self._table(block)
            else:
                self._line(block.text[self.language])

    def _widths(self, tables: list[Table]) -> list[int]:
        widths = [_NARROWEST] * max([8, *(len(table.header) for table in tables)])
        for table in tables:
            for row in (table.header, *table.rows[:_ROWS_MEASURED]):
                for column, cell in enumerate(row):
                    widths[column] = min(_WIDEST, max(widths[column], _width(written(cell, self.language)) + 2))
        return widths

    def _format(self, **properties: object) -> Any:
        if (key := repr(properties)) not in self.formats:
            self.formats[key] = self.workbook.add_format(properties)
        return self.formats[key]

    def _line(self, text: str, font_size: int = 11, **properties: object) -> None:
        """Across the table's width. Excel does not fit the height of merged cells."""
        style = self._format(text_wrap=True, valign="vcenter", font_size=font_size, **properties)
        self.sheet.merge_range(self.row, 0, self.row, len(self.widths) - 1, "", style)
        self.sheet.write(self.row, 0, text, style)
        lines = max(1, ceil(_width(text) * font_size / 10.5 / sum(self.widths)))
        self.sheet.set_row(self.row, lines * _LINE * font_size / 11 + 4)
        self.row += 1

    def _cell(self, column: int, cell: Cell, **properties: object) -> None:
        value: object = cell
        if isinstance(cell, Number):
            value, digits = float(cell.value), f"{0:.{cell.places}f}"
            properties["num_format"] = digits + "%" * cell.percent
        elif not isinstance(cell, int):
            value = "" if cell is None else written(cell, self.language)
        if not isinstance(value, str):
            properties["align"] = "center"
        self.sheet.write(self.row, column, value, self._format(**_BOXED, **properties))

    def _fit(self, row: Sequence[Cell]) -> None:
        """Not every program makes room for wrapped text."""
        texts = ((column, cell[self.language]) for column, cell in enumerate(row) if isinstance(cell, Text))
        lines = max((ceil(_width(text) / (self.widths[column] - 1)) for column, text in texts), default=1)
        self.sheet.set_row(self.row, max(1, lines) * _LINE + 3)

    def _table(self, table: Table) -> None:
        self.row += 1
        self._line(table.title[self.language], bold=True)
        top = self.row
        self._fit(table.header)
        for column, cell in enumerate(table.header):
            self._cell(column, cell, bold=True, bg_color="#E8EDF2", align="center")
        for index, row in enumerate(table.rows, start=1):
            self.row += 1
            self._fit(row)
            for column, cell in enumerate(row):
                self._cell(column, cell, bold=table.has_total and index == len(table.rows))
        self.row += 1
        if table.note:
            self._line(table.note[self.language], font_size=9, font_color="#555555")
        if table.plot and table.rows:
            self._chart(table.plot, top, top + len(table.rows) - table.has_total)

    def _chart(self, plot: Plot, top: int, bottom: int) -> None:
        chart, name = self.workbook.add_chart({"type": "column"}), self.sheet.name
        for column, colour in zip(plot.columns, ("#3D5A80", "#DDE3EA"), strict=False):
            chart.add_series(
                {
                    "name": [name, top, column],
                    "categories": [name, top + 1, 0, bottom, 0],
                    "values": [name, top + 1, column, bottom, column],
                    "fill": {"color": colour},
                    "border": {"color": "#222222"},
                    "gap": 60,
                }
            )
        chart.set_title({"name": plot.title[self.language], "name_font": {"size": 12}})
        chart.set_legend({"position": "bottom", "none": len(plot.columns) == 1})
        chart.set_x_axis({"label_position": "low"})
        grid = {"major_gridlines": {"visible": True, "line": {"color": "#DDDDDD"}}}
        chart.set_y_axis(grid | ({"max": 1} if plot.of_shares else {}))
        chart.set_size({"width": min(760, 7 * sum(self.widths)), "height": 20 * (_CHART_ROWS - 1)})
        self.sheet.insert_chart(self.row + 1, 0, chart, {"description": plot.title[self.language]})
        self.row += _CHART_ROWS


def xlsx_bytes(document: Document) -> bytes:
    def fill(workbook: Workbook) -> None:
        formats: dict[str, Any] = {}
        for section in document.sections:
            _Sheet(workbook, formats, document, section)

    return workbook_bytes(fill)
