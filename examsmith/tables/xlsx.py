"""Finds the formats, merges, errors and hidden rows of an .xlsx workbook.

openpyxl takes ten times as long as the values do, so the few things that matter are picked from the XML.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser, fromstring
from zipfile import ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol

from examsmith.tables.grid import Look, Place, Styling, Stylings, superscript
from examsmith.tables.number_formats import says_more

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}
# Of a formula, an error, a hidden row or a superscript.
_SIGNS = (b"<f", b":f>", b":f ", b'"e"', b"'e'", b'hidden="1', b'hidden="t', b"hidden='", b"vertAlign")
_CHUNK = 16_384
_TRUE = ("1", "true")


@dataclass(frozen=True)
class _Book:
    number_formats: dict[str, str]
    """By style, for the formats that say more than the number."""
    struck: set[str]
    """The styles whose text is struck through."""
    raised: dict[str, str]
    """By index, the shared texts that have a superscript or a subscript."""
    is_uncalculated: bool
    """A script wrote it, and has put 0 for the result of each formula."""


def _raised_text(text: Element) -> str | None:
    """Write rich text with ^ before each superscript. None, if it has nothing raised or lowered."""
    pieces, is_raised = [], False
    for run in text.iterfind("{*}r"):
        piece, position = run.findtext("{*}t", ""), run.find("{*}rPr/{*}vertAlign")
        height = "baseline" if position is None else position.get("val")
        is_raised |= height != "baseline"
        pieces.append(superscript(piece) if height == "superscript" else piece)
    return "".join(pieces) if is_raised else None


def _is_struck(font: Element) -> bool:
    strike = font.find("{*}strike")
    return strike is not None and strike.get("val", "1") in _TRUE


def _book(workbook: Element, styles: Element, shared_texts: bytes) -> _Book:
    codes = _BUILT_IN_FORMATS | {
        one.get("numFmtId", ""): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    struck_fonts = {str(index) for index, font in enumerate(styles.iterfind("{*}fonts/*")) if _is_struck(font)}
    number_formats, struck, raised = {}, set(), {}
    for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        if says_more(code := codes.get(style.get("numFmtId", ""), "")):
            number_formats[str(index)] = code
        if style.get("fontId") in struck_fonts:
            struck.add(str(index))
    if b"vertAlign" in shared_texts:
        for index, shared in enumerate(fromstring(shared_texts).iterfind("{*}si")):
            if text := _raised_text(shared):
                raised[str(index)] = text
    calculation = workbook.find("{*}calcPr")
    is_uncalculated = calculation is not None and calculation.get("fullCalcOnLoad") in _TRUE
    return _Book(number_formats, struck, raised, is_uncalculated)


def _text_and_look(cell: Element, namespace: str, book: _Book) -> tuple[str, Look] | None:
    """For a cell that does not hold the value that it shows."""
    kind, value, formula = cell.get("t"), cell.findtext(f"{namespace}v", ""), cell.findtext(f"{namespace}f")
    if formula is not None:
        is_missing = not value and kind != "str"
        if kind == "e" or is_missing or (book.is_uncalculated and value == "0"):
            return f"={formula}" if formula else value or "=", Look.NO_VALUE
    elif kind == "e":
        return value, Look.NO_VALUE
    elif kind == "s" and value in book.raised:
        return book.raised[value], Look.RAISED
    elif (inline := cell.find(f"{namespace}is")) is not None and (text := _raised_text(inline)):
        return text, Look.RAISED
    return None


def _columns(row: Element) -> dict[Element, int]:
    """Give each cell its column. One with no reference of its own follows the one before it."""
    columns, column = {}, -1
    for cell in row:
        column = columns[cell] = xl_cell_to_rowcol(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
    return columns


def _note_row(row: Element, number: int, book: _Book, styling: Styling) -> None:
    namespace, styles = row.tag.removesuffix("row"), book.number_formats.keys() | book.struck
    formula, kinds = f"{namespace}f", {"e", "inlineStr", *(["s"] if book.raised else [])}
    telling = [
        one for one in row if one.get("s", "0") in styles or one.get("t") in kinds or one.find(formula) is not None
    ]
    columns = {} if all("r" in cell.attrib for cell in telling) else _columns(row)
    for cell in telling:
        style, instead = cell.get("s", "0"), _text_and_look(cell, namespace, book)
        if not (instead or style in styles):
            continue
        place: Place = (number, columns[cell] if columns else xl_cell_to_rowcol(cell.attrib["r"])[1])
        if style in book.number_formats:
            styling.number_formats[place] = book.number_formats[style]
        if instead:
            styling.texts[place], styling.looks[place] = instead
        elif style in book.struck:
            styling.looks[place] = Look.STRUCK


def _is_plain(xml: bytes, book: _Book) -> bool:
    return not (book.number_formats or book.struck or book.raised or any(sign in xml for sign in _SIGNS))


def _rows(xml: IO[bytes]) -> Iterator[Element]:
    """Yield each row once it is whole, and forget it, so that a large sheet is never all in memory."""
    builder = TreeBuilder()
    top, parser = builder.start("top", {}), XMLParser(target=builder)
    while chunk := xml.read(_CHUNK):
        parser.feed(chunk)
        if (rows := top.find("*/{*}sheetData")) is not None:
            yield from rows[:-1]
            del rows[:-1]
    yield from top.iterfind("*/{*}sheetData/*")


def _comments(archive: ZipFile, sheet: str) -> dict[Place, str]:
    folder, name = posixpath.split(sheet)
    links, comments = f"{folder}/_rels/{name}.rels", {}
    for link in fromstring(archive.read(links)) if links in archive.namelist() else ():
        if link.attrib["Type"].endswith("/comments"):
            path = posixpath.normpath(posixpath.join(f"/{folder}", link.attrib["Target"])).lstrip("/")
            for comment in fromstring(archive.read(path)).iterfind("{*}commentList/{*}comment"):
                row, column = xl_cell_to_rowcol(comment.attrib["ref"])
                comments[row + 1, column] = "".join(text.text or "" for text in comment.iterfind(".//{*}t"))
    return comments


def _styling(archive: ZipFile, name: str, book: _Book) -> Styling:
    styling, number = Styling(comments=_comments(archive, name)), 0
    if _is_plain(archive.read(name), book):
        return styling
    with archive.open(name) as xml:
        for row in _rows(xml):
            number = int(row.get("r", number + 1))
            if row.get("hidden") in _TRUE:
                styling.hidden_rows.add(number)
            _note_row(row, number, book, styling)
    return styling


def stylings(archive: ZipFile) -> Stylings:
    """All but the merges, which come with the values."""
    paths, by_type = {}, {}
    for link in fromstring(archive.read("xl/_rels/workbook.xml.rels")):
        path = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/")
        paths[link.attrib["Id"]] = by_type[posixpath.basename(link.attrib["Type"])] = path
    present = {kind: path for kind, path in by_type.items() if path in archive.namelist()}
    workbook = fromstring(archive.read("xl/workbook.xml"))
    styles = fromstring(archive.read(present["styles"])) if "styles" in present else Element("none")
    book = _book(workbook, styles, archive.read(present["sharedStrings"]) if "sharedStrings" in present else b"")
    return {
        sheet.attrib["name"]: _styling(archive, paths[link_id], book)
        for sheet in workbook.iterfind("{*}sheets/{*}sheet")
        for attribute, link_id in sheet.attrib.items()
        if attribute.endswith("}id")
    }
