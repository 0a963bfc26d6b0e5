"""Finds what the cells of an .ods (LibreOffice) workbook show, and its merges, comments and hidden rows.

The file is a zip archive, whose content.xml holds every sheet. Each cell there has both its value and the text that it
shows. A run of equal cells, or of equal rows, is stored once with a count.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from examsmith.tables.grid import Look, Merge, Place, Styling, Stylings, superscript

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"

Shifts = dict[str | None, str]
"""The styles that move text off the line, by name, each with its direction: "up" or "down"."""


def _count(element: Element, what: str) -> int:
    """Read an attribute such as number-columns-repeated, which is 1 if it is not given."""
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _filled_cells(row: Element, width: int) -> Iterator[tuple[int, Element]]:
    """Yield each cell that shows something, with its column."""
    start = 0
    for cell in row:
        end = start + _count(cell, "columns-repeated")
        if len(cell) > 0:
            for column in range(start, min(end, width)):
                yield column, cell
        start = end


def _find_shifts(content: Element) -> Shifts:
    shifts: Shifts = {}
    for style in content.iter(f"{_STYLE}style"):
        for properties in style.iterfind(f"{_STYLE}text-properties"):
            # Such as "super 58%", "33% 58%", "sub 58%" or "-33% 58%": a height and a font size.
            height = properties.get(f"{_STYLE}text-position", "0%").split()[0]
            if height != "0%":
                shifts[style.get(f"{_STYLE}name")] = "down" if height.startswith(("sub", "-")) else "up"
    return shifts


def _line_text(line: Element, shifts: Shifts) -> str:
    """Return one line of a cell, with ^ before each superscript."""
    pieces = [line.text or ""]
    for span in line:
        is_space = span.tag == f"{_TEXT}s"
        text = " " if is_space else "".join(span.itertext())
        is_raised = shifts.get(span.get(f"{_TEXT}style-name")) == "up"
        pieces.append(superscript(text) if is_raised else text)
        pieces.append(span.tail or "")
    return "".join(pieces)


def _add_cell(styling: Styling, cell: Element, place: Place, shifts: Shifts) -> None:
    """Add to the styling what one cell shows beyond its value."""
    if comment_lines := cell.findall(f"{_OFFICE}annotation/{_TEXT}p"):
        styling.comments[place] = "\n".join("".join(line.itertext()) for line in comment_lines)

    text = "\n".join(_line_text(line, shifts) for line in cell.iterfind(f"{_TEXT}p"))
    value_type = cell.get(f"{_OFFICE}value-type")
    is_whole_number = value_type == "float" and cell.get(f"{_OFFICE}value", "").isdigit()
    if cell.get(f"{_CALC}value-type") == "error":
        styling.texts[place], styling.looks[place] = text, Look.NO_VALUE
    elif any(span.get(f"{_TEXT}style-name") in shifts for span in cell.iter(f"{_TEXT}span")):
        styling.texts[place], styling.looks[place] = text, Look.RAISED
    elif value_type == "percentage":
        styling.number_formats[place] = "0%"
    elif value_type == "float" and "/" in text:
        styling.looks[place] = Look.FRACTION
    elif is_whole_number and not any(sign in text for sign in ".,#"):
        # Such as 0240101 or 3班, but not 7.00, 1,000 or the ### of a narrow column.
        styling.texts[place] = text

    row, column = place
    height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    if height * width > 1:
        styling.merges.append(Merge(range(row, row + height), range(column, column + width)))


def _sheet_styling(table: Element, height: int, width: int, shifts: Shifts) -> Styling:
    styling = Styling()
    start = 1
    for row in table.iter(f"{_TABLE}table-row"):
        end = start + _count(row, "rows-repeated")
        for number in range(start, min(end, height + 1)):
            if row.get(f"{_TABLE}visibility", "visible") != "visible":
                styling.hidden_rows.add(number)
            for column, cell in _filled_cells(row, width):
                _add_cell(styling, cell, (number, column), shifts)
        start = end
    return styling


def stylings(archive: ZipFile, sizes: dict[str, tuple[int, int]]) -> Stylings:
    """Return each sheet's styling. `sizes` has the height and width of each sheet's values; the rest is passed over."""
    content = fromstring(archive.read("content.xml"))
    tables = {table.get(f"{_TABLE}name"): table for table in content.iter(f"{_TABLE}table")}
    shifts = _find_shifts(content)
    return {name: _sheet_styling(tables[name], height, width, shifts) for name, (height, width) in sizes.items()}
