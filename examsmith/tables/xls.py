"""Finds the formats, errors and hidden rows of an .xls workbook."""

import io

import xlrd
from xlrd.book import Book
from xlrd.sheet import Sheet

from examsmith.tables.grid import Look, Styling, Stylings, superscript
from examsmith.tables.number_formats import says_more

_SUPERSCRIPT = 1


def _raised_text(book: Book, text: str, runs: list[tuple[int, int]]) -> str | None:
    """Write rich text with ^ before each superscript. A run is where it starts, and its font."""
    if not any(book.font_list[font].escapement for _, font in runs):
        return None
    pieces, ends = [text[: runs[0][0]]], [start for start, _ in runs[1:]] + [len(text)]
    for (start, font), end in zip(runs, ends, strict=True):
        piece = text[start:end]
        pieces.append(superscript(piece) if book.font_list[font].escapement == _SUPERSCRIPT else piece)
    return "".join(pieces)


def _styling(book: Book, sheet: Sheet) -> Styling:
    styling = Styling(hidden_rows={row + 1 for row, facts in sheet.rowinfo_map.items() if facts.hidden})
    styling.comments = {(row + 1, column): note.text for (row, column), note in sheet.cell_note_map.items()}
    codes = {key: one.format_str for key, one in book.format_map.items() if says_more(one.format_str or "")}
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                continue
            place, value = (row + 1, column), sheet.row_values(row, column, column + 1)[0]
            style = book.xf_list[sheet.cell_xf_index(row, column)]
            if style.format_key in codes:
                styling.number_formats[place] = codes[style.format_key]
            if kind == xlrd.XL_CELL_ERROR:
                styling.texts[place], styling.looks[place] = xlrd.error_text_from_code[int(value)], Look.NO_VALUE
            elif text := _raised_text(book, str(value), sheet.rich_text_runlist_map.get((row, column), [])):
                styling.texts[place], styling.looks[place] = text, Look.RAISED
            elif book.font_list[style.font_index].struck_out:
                styling.looks[place] = Look.STRUCK
    return styling


def stylings(data: bytes) -> Stylings:
    """All but the merges, which come with the values."""
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        logfile=io.StringIO(),
        ignore_workbook_corruption=True,
    )
    return {sheet.name: _styling(book, sheet) for sheet in book.sheets()}
