"""Canvas's Student Analysis: a row an attempt, and two columns a variant, of which the first is headed by its text."""

import re
from fractions import Fraction

from examsmith.lms.downloads.attempts import Attempt, Download, Entries, Response
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import brief

_QUESTION, _POINTS = re.compile(r"(\d+):(\s|$)"), re.compile(r"\d+([.,]\d+)?")
# The name, the id, the section, its id and the time are always there. So many more mean that the SIS ids are too.
_WITH_SIS_IDS = 7


def _questions(header: Row) -> list[int]:
    cells = [tidy(cell) for cell in header.cells]
    return [n for n, cell in enumerate(cells[:-1]) if _QUESTION.match(cell) and _POINTS.fullmatch(cells[n + 1])]


def is_header(row: Row) -> bool:
    return bool(found := _questions(row)) and found[0] >= 3


def _order(cell: str) -> tuple[int, ...]:
    """The last column before the questions holds the attempt's number, or else the time."""
    numbers = re.findall(r"\d{1,9}", cell)
    return tuple(map(int, numbers[:6])) if len(numbers) == 1 or re.match(r"\d{4}\D", cell) else ()


def _points(table: Table, row: Row, column: int) -> Fraction:
    text = tidy(row[column]) or "0"
    if not re.fullmatch(r"-?\d{1,9}([.,]\d{1,20})?([eE]-\d\d?)?", text):
        raise table.error(
            row, f"column {column + 1} should hold points, not '{brief(text)}'; download the report again"
        )
    return Fraction(text.replace(",", "."))


def _response(table: Table, row: Row, column: int) -> Response:
    question = table.header[column]
    points, out_of = _points(table, row, column + 1), _points(table, table.header, column + 1)
    return Response(f"question {question.partition(':')[0]}", question, row[column], points=points, out_of=out_of)


def read(table: Table) -> Download:
    """By position, since the headings are translated."""
    header, columns = table.header, _questions(table.header)
    headings = [tidy(cell).casefold() for cell in header.cells[: columns[0]]]
    if headings[0] == "section" or len(headings) < 5:
        raise table.error(header, "this Student Analysis is anonymous, so its answers are nobody's")
    has_sis = "sis" in headings[2] or (len(headings) >= _WITH_SIS_IDS and "section" not in headings)
    section = headings.index("section") if "section" in headings else 2 + has_sis
    attempts = []
    for row in (row for row in table.rows if row.cells != header.cells):
        ids = {"SIS User ID": tidy(row[2]) if has_sis else "", "ID": tidy(row[1])}
        if any(ids.values()) and len(row.cells) <= columns[-1] + 1:
            raise table.error(row, "it has fewer cells than the header; download the report again")
        responses = [_response(table, row, n) for n in columns if row[n].strip() or row[n + 1].strip()]
        name, group = (" ".join(row[n].split()) for n in (0, section))
        attempts.append(Attempt(row, ids, name, group, order=_order(row[columns[0] - 1]), responses=responses))
    return Download("canvas", table, attempts)


def entries(text: str, count: int) -> Entries:
    """Commas part them, and one that was typed has a backslash before it."""
    found = [one.replace("\\,", ",") for one in (re.split(r"(?<!\\),", text) if count > 1 else [text])]
    return dict(enumerate(found)) if len(found) == count else {}
