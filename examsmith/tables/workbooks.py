"""Reads each sheet of a workbook as it shows on the screen."""

import io
import struct
import zlib
from dataclasses import replace
from datetime import date, datetime
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlrd.biffh import XLRDError
from xlrd.compdoc import CompDocError

from examsmith.files.disk import MEGABYTE
from examsmith.tables import ods, xls, xlsx
from examsmith.tables.grid import Grid, Look, Merge, Row, Styling, Stylings
from examsmith.tables.number_formats import as_shown, is_fraction, plain
from generator.errors import InputError, brief

MAX_UNPACKED_MEGABYTES = 300
MAX_CELLS = 5_000_000

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(CalamineError, BadZipFile, zlib.error, ParseError, XLRDError, CompDocError, struct.error),
    *(LookupError, ValueError, AssertionError),
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def _is_ods(data: bytes) -> bool:
    return data.startswith(_ZIP) and "content.xml" in ZipFile(io.BytesIO(data)).namelist()


def _size(sheet: CalamineSheet) -> tuple[int, int]:
    return sheet.total_height + 1, sheet.total_width + 1


def _merges(sheet: CalamineSheet) -> list[Merge]:
    return [
        Merge(range(top + 1, bottom + 2), range(left, right + 1))
        for (top, left), (bottom, right) in sheet.merged_cell_ranges
    ]


def _stylings(data: bytes, sheets: list[CalamineSheet]) -> Stylings:
    if _is_ods(data):
        return ods.stylings(ZipFile(io.BytesIO(data)), {sheet.name: _size(sheet) for sheet in sheets})
    found = xls.stylings(data) if data.startswith(_XLS) else xlsx.stylings(ZipFile(io.BytesIO(data)))
    return {sheet.name: replace(found[sheet.name], merges=_merges(sheet)) for sheet in sheets}


def _rows(sheet: CalamineSheet, styling: Styling) -> list[Row]:
    values, rows = sheet.to_python(skip_empty_area=False), []
    for number, line in enumerate(values, start=1):
        cells = [plain(value) if isinstance(value, float) else str(value) for value in line]
        rows.append(Row(number, cells, sheet.name))
        if not {date, datetime}.isdisjoint(map(type, line)):
            rows[-1].looks.update({column: Look.DATE for column, value in enumerate(line) if isinstance(value, date)})
    for (number, column), number_format in styling.number_formats.items():
        value = values[number - 1][column] if number <= len(rows) and column < len(values[0]) else None
        if isinstance(value, int | float) and not isinstance(value, bool):
            rows[number - 1].cells[column] = as_shown(value, number_format)
            if is_fraction(number_format):
                rows[number - 1].looks[column] = Look.FRACTION
    # A formula with no result may lie outside the values.
    height = max([len(rows), *(number for number, _ in styling.texts)])
    width = max([len(values[0]) if values else 0, *(column + 1 for _, column in styling.texts)])
    _check_size(sheet.name, height, width)
    rows += [Row(number, [], sheet.name) for number in range(len(rows) + 1, height + 1)]
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    for (number, column), text in styling.texts.items():
        rows[number - 1].cells[column] = text
    for (number, column), look in styling.looks.items():
        if number <= height and rows[number - 1][column]:
            rows[number - 1].looks[column] = look
    for (number, _), comment in styling.comments.items():
        if number <= height:
            rows[number - 1].comments.append(comment)
    return rows


def _check_size(name: str, height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise InputError(f"sheet '{brief(name)}' has more than the limit of {MAX_CELLS:,} cells")


def _merges_within(rows: list[Row], merges: list[Merge], name: str) -> list[Merge]:
    """Cut the merges down to the rows, and empty the cells that they cover, which may keep values unseen."""
    height, width, within, covered = len(rows), len(rows[0].cells) if rows else 0, [], 0
    for merge in merges:
        down, across = (
            range(merge.rows.start, min(merge.rows.stop, height + 1)),
            range(merge.columns.start, min(merge.columns.stop, width)),
        )
        if not (down and across):
            continue
        covered += len(down) * len(across)
        if covered > height * width:
            raise InputError(f"sheet '{brief(name)}' has merged cells that overlap; save it again")
        shown = rows[down[0] - 1][across[0]]
        for number in down:
            rows[number - 1].cells[across.start : across.stop] = [""] * len(across)
        rows[down[0] - 1].cells[across[0]] = shown
        within.append(Merge(down, across))
    return within


def _grids(data: bytes) -> list[Grid]:
    if data.startswith(_ZIP):
        unpacked = sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * MEGABYTE:
            raise InputError(f"the workbook unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    facts = {one.name: one for one in workbook.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet}
    sheets = []
    for name in facts:
        sheets.append(workbook.get_sheet_by_name(name, load_merged_cells=not _is_ods(data)))
        _check_size(name, *_size(sheets[-1]))
    stylings, grids = _stylings(data, sheets), []
    for sheet in sheets:
        styling = stylings[sheet.name]
        rows = _rows(sheet, styling)
        merges = _merges_within(rows, styling.merges, sheet.name)
        is_hidden = facts[sheet.name].visible != SheetVisibleEnum.Visible
        grids.append(Grid(rows, sheet.name, merges, frozenset(styling.hidden_rows), is_hidden))
    return grids


def read_workbook(data: bytes) -> list[Grid]:
    try:
        return _grids(data)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"this workbook cannot be opened ({brief(error)}); save it again as .xlsx or CSV") from None
