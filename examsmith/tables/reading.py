"""Reads a table as a teacher sees it: CSV or a workbook, with its title, merged cells and rows of totals."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from examsmith.files.disk import ReadablePath, decode, errors_naming, read_bytes
from examsmith.running.notices import warn
from examsmith.tables import two_row_headers
from examsmith.tables.delimited import read_delimited
from examsmith.tables.grid import Grid, Look, Row
from examsmith.tables.headings import (
    HEADINGS,
    columns_meaning,
    is_note,
    is_statistic,
    labelling_columns,
    meaning_of,
    tidy,
)
from examsmith.tables.merges import MergedCells
from examsmith.tables.workbooks import is_workbook, read_workbook
from generator.errors import InputError, brief

__all__ = [
    "MAX_MEGABYTES",
    "NO_STUDENTS",
    "Row",
    "Table",
    "find_tables",
    "has_students",
    "read_tables",
    "tables_in",
    "tidy",
]

MAX_MEGABYTES = 50
_TITLE_ROWS = 20

NO_STUDENTS = "no column is headed 'student', 'Student ID' or '学号'; add a header row that has one"

IsHeader = Callable[[Row], bool]


@dataclass(frozen=True)
class Table:
    name: str
    header: Row
    """Under a header of two rows, a heading is the upper text, a line break and the lower text."""
    rows: list[Row]
    above: list[str]
    """The lines over the header, such as a title."""

    def place(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"

    def error(self, row: Row, cause: str) -> InputError:
        return InputError(cause, place=self.place(row))

    def warn(self, cause: str) -> None:
        warn(f"{self.name}: {cause}")

    def warn_of_rows(self, rows: Iterable[Row], cause: str) -> None:
        if numbers := [str(row.number) for row in rows]:
            self.warn(f"row(s) {brief(', '.join(numbers), 200)} {cause}")

    @cached_property
    def _meanings(self) -> dict[str, list[int]]:
        return {meaning: columns_meaning(self.header, meaning) for meaning in HEADINGS}

    def column(self, meaning: str) -> int | None:
        found = self._meanings[meaning]
        if len(found) > 1 and tidy(self.header[found[0]]) == tidy(self.header[found[1]]):
            raise self.error(self.header, f"two columns are headed '{brief(self.header[found[0]])}'")
        return found[0] if found else None

    def labels(self) -> set[int | None]:
        """The columns that say whose a row is."""
        return set(map(self.column, ("student", "name", "class", "paper", "serial")))


def has_students(row: Row) -> bool:
    return bool(columns_meaning(row, "student"))


def _first_header(is_header: IsHeader, rows: Iterable[Row]) -> Row | None:
    return next(filter(is_header, islice(rows, _TITLE_ROWS)), None)


def _header_rows(rows: list[Row], first: Row, is_header: IsHeader) -> Iterator[int]:
    """Find the header among the rows, and each repeat of it, as over a second class or a second page."""
    headings, students = set(filter(None, first.cells)), columns_meaning(first, "student")
    for index, row in enumerate(rows):
        if row.number < first.number:
            continue
        # These two are quick, and `is_header` is not.
        looks_alike = 2 * len(headings.intersection(row.cells)) > len(headings)
        heads_ids = bool(students) and not row[students[0]][-1:].isdigit() and meaning_of(row[students[0]])
        if (looks_alike or heads_ids) and is_header(row):
            yield index


def _line(row: Row) -> str:
    return "".join(row.cells).strip()


def _split(grid: Grid, first: Row, name: str, is_header: IsHeader) -> list[Table]:
    """Cut a sheet at its headers. Rows under a header that is the same as the one before go on with its table."""
    rows = [row for row in grid.rows if row.is_filled()]
    headers: list[tuple[int, int, Row]] = []
    """Each header's first row, the row after it, and its headings."""
    for index in _header_rows(rows, first, is_header):
        free_from = headers[-1][1] if headers else 0
        if index < free_from:
            continue
        if index + 1 < len(rows) and two_row_headers.is_lower_tier(rows[index], rows[index + 1], grid.merges):
            headers.append((index, index + 2, two_row_headers.joined(rows[index], rows[index + 1], grid.merges)))
        elif index > free_from and two_row_headers.is_upper_tier(rows[index - 1], rows[index]):
            headers.append((index - 1, index + 1, two_row_headers.joined(rows[index - 1], rows[index], grid.merges)))
        else:
            headers.append((index, index + 1, rows[index]))
    above, tables = list(map(_line, rows[: headers[0][0]])), list[Table]()
    ends = [start for start, _, _ in headers[1:]] + [len(rows)]
    for (_, after, header), end in zip(headers, ends, strict=True):
        body = rows[after:end]
        while end < len(rows) and body and _line(body[-1]) in above:
            body.pop()
        if not tables or tables[-1].header.cells != header.cells:
            tables.append(Table(name, header, [], above))
        tables[-1].rows.extend(body)
    return tables


def _pass_over_sums(table: Table) -> None:
    """Take out rows of statistics, and the formulas of totals and serial numbers that were never worked out."""
    if not (students := columns_meaning(table.header, "student")):
        return
    derived = columns_meaning(table.header, "total") + columns_meaning(table.header, "serial")
    for row in table.rows:
        for column in derived:
            if row.looks.get(column) is Look.NO_VALUE:
                row.cells[column] = ""
    whose = students[:1] + [
        one for label in ("serial", "name", "class") for one in columns_meaning(table.header, label)
    ]
    table.rows[:] = [row for row in table.rows if row.is_filled() and not is_statistic(row, whose)]


def _check_is_whole(table: Table, unended: Row | None) -> None:
    """Stop at a text file that breaks off in its last row, which is `unended` if no line break follows it."""
    header, labels = table.header, labelling_columns(table.header)
    headed = [column for column, heading in enumerate(header.cells) if heading.strip()]
    if table.rows and table.rows[-1] is unended:
        last = len(unended.cells) - 1
        if last < headed[-1] and not is_note(unended[0], unended[1]):
            cause = "it has fewer cells than the header, and the file ends there, as if it was cut short"
            raise table.error(unended, f"{cause}; get the file again or, if the row is whole, add its empty cells")
        cell = unended[last].strip()
        is_start_of_another = any(row[last].startswith(cell) and row[last].strip() != cell for row in table.rows)
        if cell and last in headed and (last not in labels or is_start_of_another):
            table.warn(f"no line break ends the file; check that its last cell, '{brief(cell)}', was not cut short")
    work = [column for column in headed if meaning_of(header[column]) in (None, "answer")]
    short = [row for row in table.rows if work and len(row.cells) <= work[-1] and not is_note(row[0], row[1])]
    # In a file typed by hand, most rows may leave out their empty cells.
    if len(short) <= len(table.rows) / 2 and has_students(header):
        table.warn_of_rows(short, "have fewer cells than the header; the missing ones were read as empty")


def _tables(grid: Grid, first: Row, name: str, is_header: IsHeader, fill_down: bool) -> list[Table]:
    tables = _split(grid, first, name, is_header)
    for table in tables:
        _pass_over_sums(table)
        MergedCells(table.header, fill_down).spread(table.rows, grid.merges, name)
        if grid.is_text:
            _check_is_whole(table, grid.rows[-1] if grid.lacks_last_line_break else None)
        hidden = [row for row in table.rows if row.number in grid.hidden_rows]
        table.warn_of_rows(hidden, "are hidden or filtered out, and were read like the others")
        struck = [row for row in table.rows if Look.STRUCK in row.looks.values()]
        table.warn_of_rows(struck, "have text that is struck through, which was read; delete it to leave it out")
    return tables


def _looks_like_a_list(grid: Grid) -> bool:
    return sum(sum(map(bool, row.cells)) > 1 for row in grid.rows) > 1


def tables_in(data: bytes, name: str, is_header: IsHeader, fill_down: bool = False) -> list[Table]:
    """Read each sheet that has a header.

    A cell that is merged down a column of labels, such as the class, fills its rows; with `fill_down`, any column's
    does. A merge over several students' or parts' answers or marks is refused.
    """
    find_header = partial(_first_header, is_header)
    grids = read_workbook(data) if is_workbook(data) else read_delimited(decode(data), name, find_header)
    headed = [(grid, header) for grid in grids if (header := find_header(grid.rows))]
    for grid in (grid for grid, _ in headed if grid.is_hidden):
        warn(f"{name}: sheet '{brief(grid.name)}' is hidden, and was not read; unhide it to have it read")
    for grid in grids if headed else ():
        if not grid.is_hidden and not find_header(grid.rows) and _looks_like_a_list(grid):
            warn(f"{name}: sheet '{brief(grid.name)}' has no header, and was not read")
    shown, tables = [(grid, header) for grid, header in headed if not grid.is_hidden], []
    for grid, header in shown:
        sheet = f"{name}, sheet {brief(grid.name)}" if len(shown) > 1 else name
        tables += _tables(grid, header, sheet, is_header, fill_down)
    return tables


def find_tables(path: ReadablePath, is_header: IsHeader, fill_down: bool = False) -> list[Table]:
    with errors_naming(path):
        return tables_in(read_bytes(path, MAX_MEGABYTES), str(path), is_header, fill_down)


def read_tables(path: ReadablePath, is_header: IsHeader, if_none: str, fill_down: bool = False) -> list[Table]:
    if not (tables := find_tables(path, is_header, fill_down)):
        raise InputError(if_none, place=str(path))
    return tables
