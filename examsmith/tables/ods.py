"""Finds what the cells of an .ods workbook show, and its merges and hidden rows."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from examsmith.tables.grid import Look, Merge, Place, Styling, Stylings, superscript

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def _count(element: Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))


def _cells(row: Element, width: int) -> Iterator[tuple[int, Element]]:
    """Each cell that shows something, with its column. Equal neighbours are stored once."""
    column = 0
    for cell in row:
        end = column + _count(cell, "columns-repeated")
        if len(cell):
            yield from ((one, cell) for one in range(column, min(end, width)))
        column = end


def _positions(content: Element) -> dict[str | None, str]:
    """The styles that raise or lower text, each with how far: 'super', '33%', 'sub' or '-33%'."""
    positions = {}
    for style in content.iter(f"{_STYLE}style"):
        for properties in style.iterfind(f"{_STYLE}text-properties"):
            height = properties.get(f"{_STYLE}text-position", "0%").split()[0]
            if height != "0%":
                positions[style.get(f"{_STYLE}name")] = height
    return positions


def _line(line: Element, positions: dict[str | None, str]) -> str:
    pieces = [line.text or ""]
    for span in line:
        piece = " " if span.tag == f"{_TEXT}s" else "".join(span.itertext())
        is_up = not positions.get(span.get(f"{_TEXT}style-name"), "sub").startswith(("sub", "-"))
        pieces += [superscript(piece) if is_up else piece, span.tail or ""]
    return "".join(pieces)


def _note_cell(cell: Element, place: Place, positions: dict[str | None, str], styling: Styling) -> None:
    shown = "\n".join(_line(line, positions) for line in cell.iterfind(f"{_TEXT}p"))
    if lines := cell.findall(f"{_OFFICE}annotation/{_TEXT}p"):
        styling.comments[place] = "\n".join("".join(line.itertext()) for line in lines)
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_CALC}value-type") == "error":
        styling.texts[place], styling.looks[place] = shown, Look.NO_VALUE
    elif any(span.get(f"{_TEXT}style-name") in positions for span in cell.iter(f"{_TEXT}span")):
        styling.texts[place], styling.looks[place] = shown, Look.RAISED
    elif kind == "percentage":
        styling.number_formats[place] = "0%"
    elif kind == "float" and "/" in shown:
        styling.looks[place] = Look.FRACTION
    elif kind == "float" and cell.get(f"{_OFFICE}value", "").isdigit() and not any(sign in shown for sign in ".,#"):
        styling.texts[place] = shown
    (row, column), down, across = place, _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    if down * across > 1:
        styling.merges.append(Merge(range(row, row + down), range(column, column + across)))


def _styling(table: Element, height: int, width: int, positions: dict[str | None, str]) -> Styling:
    styling, first = Styling(), 1
    for row in table.iter(f"{_TABLE}table-row"):
        end = first + _count(row, "rows-repeated")
        for number in range(first, min(end, height + 1)):
            if row.get(f"{_TABLE}visibility", "visible") != "visible":
                styling.hidden_rows.add(number)
            for column, cell in _cells(row, width):
                _note_cell(cell, (number, column), positions, styling)
        first = end
    return styling


def stylings(archive: ZipFile, sizes: dict[str, tuple[int, int]]) -> Stylings:
    """`sizes` has the rows and columns of each sheet's values."""
    content = fromstring(archive.read("content.xml"))
    tables, positions = {one.get(f"{_TABLE}name"): one for one in content.iter(f"{_TABLE}table")}, _positions(content)
    return {name: _styling(tables[name], *size, positions) for name, size in sizes.items()}
