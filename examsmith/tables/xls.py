"""Finds the number formats, errors, raised or struck text, comments and hidden rows of an old .xls workbook."""

import io

import xlrd
from xlrd.book import Book
from xlrd.sheet import Sheet

from examsmith.tables.grid import Look, Styling, Stylings, superscript
from examsmith.tables.number_formats import changes_meaning

# A font's `escapement` is 0 for ordinary text, 1 for a superscript and 2 for a subscript.
_SUPERSCRIPT = 1


def _raised_text(book: Book, text: str, runs: list[tuple[int, int]]) -> str | None:
    """Write rich text with ^ before each superscript. Return None if nothing in it is raised or lowered.

    A run is a stretch of the text in one font, given as its start and the font's number.
    """
    if not any(book.font_list[font].escapement for _, font in runs):
        return None
    starts = [start for start, _ in runs]
    ends = [*starts[1:], len(text)]
    pieces = [text[: starts[0]]]
    for (start, font), end in zip(runs, ends, strict=True):
        piece = text[start:end]
        pieces.append(superscript(piece) if book.font_list[font].escapement == _SUPERSCRIPT else piece)
    return "".join(pieces)


def _sheet_styling(book: Book, sheet: Sheet) -> Styling:
    # xlrd counts rows from 0, and we count them from 1.
    styling = Styling(
        hidden_rows={row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden},
        comments={(row + 1, column): note.text for (row, column), note in sheet.cell_note_map.items()},
    )
    number_formats = {
        key: entry.format_str for key, entry in book.format_map.items() if changes_meaning(entry.format_str or "")
    }
    for row in range(sheet.nrows):
        for column, cell_type in enumerate(sheet.row_types(row)):
            if cell_type in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                continue
            place = (row + 1, column)
            [value] = sheet.row_values(row, column, column + 1)
            style = book.xf_list[sheet.cell_xf_index(row, column)]
            runs = sheet.rich_text_runlist_map.get((row, column), [])
            if style.format_key in number_formats:
                styling.number_formats[place] = number_formats[style.format_key]
            if cell_type == xlrd.XL_CELL_ERROR:
                styling.texts[place] = xlrd.error_text_from_code[int(value)]
                styling.looks[place] = Look.NO_VALUE
            elif raised := _raised_text(book, str(value), runs):
                styling.texts[place] = raised
                styling.looks[place] = Look.RAISED
            elif book.font_list[style.font_index].struck_out:
                styling.looks[place] = Look.STRUCK
    return styling


def stylings(data: bytes) -> Stylings:
    """Return each sheet's styling, but for the merges, which come with the values."""
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        logfile=io.StringIO(),  # Or xlrd prints its notes on standard output.
        ignore_workbook_corruption=True,
    )
    return {sheet.name: _sheet_styling(book, sheet) for sheet in book.sheets()}
