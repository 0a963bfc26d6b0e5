"""Finds the tables in a CSV file or a workbook.

A teacher's sheet holds more than a header and rows: a title, a header of two rows, merged cells, a row of averages, or
a second class under a header of its own. This module sorts that out. The caller only says what its header looks like.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from examsmith.files.disk import ReadablePath, decode, errors_naming, read_bytes
from examsmith.running.notices import warn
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
from examsmith.tables.two_row_headers import continues_header, groups_columns, join_header_rows
from examsmith.tables.workbooks import is_workbook, read_workbook
from generator.errors import InputError, at_row, brief
from generator.text import Text, as_text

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
# The header must be among the first so many rows.
_ROWS_SEARCHED = 20

NO_STUDENTS = Text(
    "no column is headed 'student', 'Student ID' or '学号'; add a header row that has one",
    "找不到“学号”列，请加上含有“学号”的表头行",
)

IsHeader = Callable[[Row], bool]


@dataclass(frozen=True)
class Table:
    """A header and the rows under it. Empty rows and rows of statistics are left out."""

    name: Text
    """What messages call it: the file, and the sheet if there are several."""
    header: Row
    """If the header has two rows, a heading is the upper text, a line break and the lower text."""
    rows: list[Row]
    above: list[str]
    """The lines over the header, such as a title."""

    def place(self, row: Row) -> Text:
        return at_row(self.name, row.number)

    def error(self, row: Row, cause: Text | str) -> InputError:
        """Return an error that names this row, for the caller to raise."""
        return InputError(cause, place=self.place(row))

    def warn(self, cause: Text | str) -> None:
        warn(self.name + Text(": ", "：") + cause)

    def warn_of_rows(self, rows: Iterable[Row], cause: Text | str) -> None:
        """Give one notice that lists these rows, if there are any."""
        numbers = [str(row.number) for row in rows]
        if numbers:
            listed = brief(", ".join(numbers), 200)
            self.warn(Text(f"row(s) {listed} ", f"第 {listed} 行") + cause)

    @cached_property
    def _columns_by_meaning(self) -> dict[str, list[int]]:
        return {meaning: columns_meaning(self.header, meaning) for meaning in HEADINGS}

    def column(self, meaning: str) -> int | None:
        """Return the column with one of the meanings in `HEADINGS`, such as "student", or None if there is none."""
        columns = self._columns_by_meaning[meaning]
        if len(columns) > 1 and tidy(self.header[columns[0]]) == tidy(self.header[columns[1]]):
            raise self.error(
                self.header,
                Text(
                    f"two columns are headed '{brief(self.header[columns[0]])}'",
                    f"有两列的表头都是“{brief(self.header[columns[0]])}”",
                ),
            )
        return columns[0] if columns else None


def has_students(row: Row) -> bool:
    """Tell whether a row is a header with a column for the students' ids."""
    return bool(columns_meaning(row, "student"))


def _first_header(is_header: IsHeader, rows: Iterable[Row]) -> Row | None:
    return next((row for row in islice(rows, _ROWS_SEARCHED) if is_header(row)), None)


def _header_indexes(rows: list[Row], first_header: Row, is_header: IsHeader) -> Iterator[int]:
    """Yield the index of the first header and of each later one, as over a second class or a second page."""
    headings = set(first_header.cells) - {""}
    id_columns = columns_meaning(first_header, "student")
    for index, row in enumerate(rows):
        if row.number < first_header.number:
            continue
        # `is_header` is slow, so it is asked only about a row that passes one of two quick tests.
        repeats_most_headings = 2 * len(headings.intersection(row.cells)) > len(headings)
        id_cell = row[id_columns[0]] if id_columns else ""
        has_heading_for_id = id_cell and not id_cell[-1].isdigit() and meaning_of(id_cell)
        if (repeats_most_headings or has_heading_for_id) and is_header(row):
            yield index


def _row_text(row: Row) -> str:
    return "".join(row.cells).strip()


def _split_at_headers(grid: Grid, first_header: Row, name: Text, is_header: IsHeader) -> list[Table]:
    """Cut a sheet into tables. A header that merely repeats the one before it does not start a new table."""
    rows = [row for row in grid.rows if row.is_filled()]
    # Each header's first index, the index after its last row, and its headings.
    headers: list[tuple[int, int, Row]] = []
    stop = 0
    for index in _header_indexes(rows, first_header, is_header):
        if index < stop:
            continue  # This is the lower row of the last header.
        if index + 1 < len(rows) and continues_header(rows[index], rows[index + 1], grid.merges):
            start, stop = index, index + 2
        elif index > stop and groups_columns(rows[index - 1], rows[index]):
            start, stop = index - 1, index + 1
        else:
            start, stop = index, index + 1
        header = join_header_rows(rows[start], rows[start + 1], grid.merges) if stop - start == 2 else rows[start]
        headers.append((start, stop, header))

    starts = [start for start, _, _ in headers]
    above = [_row_text(row) for row in rows[: starts[0]]]
    tables: list[Table] = []
    for (_, stop, header), next_start in zip(headers, [*starts[1:], len(rows)], strict=True):
        body = rows[stop:next_start]
        # The title may be repeated over the next header.
        while next_start < len(rows) and body and _row_text(body[-1]) in above:
            body.pop()
        if not tables or tables[-1].header.cells != header.cells:
            tables.append(Table(name, header, [], above))
        tables[-1].rows.extend(body)
    return tables


def _remove_statistics(table: Table) -> None:
    """Take out rows of statistics, and the formulas of totals and serial numbers that were never worked out."""
    header = table.header
    id_columns = columns_meaning(header, "student")
    if not id_columns:
        return
    computed_columns = columns_meaning(header, "total") + columns_meaning(header, "serial")
    for row in table.rows:
        for column in computed_columns:
            if row.looks.get(column) is Look.NO_VALUE:
                row.cells[column] = ""
    label_columns = [id_columns[0]]
    for meaning in ("serial", "name", "class"):
        label_columns += columns_meaning(header, meaning)
    table.rows[:] = [row for row in table.rows if row.is_filled() and not is_statistic(row, label_columns)]


def _check_unended_row(table: Table, row: Row) -> None:
    """Check the last row of a text file that has no line break after it, since the file may have been cut short."""
    headed_columns = [column for column, heading in enumerate(table.header.cells) if heading.strip()]
    last = len(row.cells) - 1
    if last < headed_columns[-1] and not is_note(row[0], row[1]):
        cause = Text(
            "it has fewer cells than the header, and the file ends there, as if it was cut short; "
            "get the file again or, if the row is whole, add its empty cells",
            "这一行的单元格比表头少，而且文件到此结束，像是被截断了；请重新获取文件。如果这一行是完整的，请补上空单元格",
        )
        raise table.error(row, cause)
    cell = row[last].strip()
    if not cell or last not in headed_columns:
        return
    # Any answer or mark may have lost its end. A label, such as a class, is in doubt only if another row's goes on.
    is_start_of_another = any(other[last].startswith(cell) and other[last].strip() != cell for other in table.rows)
    if last not in labelling_columns(table.header) or is_start_of_another:
        table.warn(
            Text(
                f"no line break ends the file; check that its last cell, '{brief(cell)}', was not cut short",
                f"文件末尾没有换行，请检查最后一个单元格“{brief(cell)}”是否完整",
            )
        )


def _warn_of_short_rows(table: Table) -> None:
    """Report the rows of a text file that end before the last column of answers or marks."""
    header = table.header
    work_columns = [
        column
        for column, heading in enumerate(header.cells)
        if heading.strip() and meaning_of(heading) in (None, "answer")
    ]
    if not work_columns or not has_students(header):
        return
    short_rows = [row for row in table.rows if len(row.cells) <= work_columns[-1] and not is_note(row[0], row[1])]
    # If most rows are short, the file was typed by hand and leaves out its empty cells.
    if len(short_rows) <= len(table.rows) / 2:
        table.warn_of_rows(
            short_rows,
            Text(
                "have fewer cells than the header; the missing ones were read as empty",
                "的单元格比表头少，缺少的按空白处理",
            ),
        )


def _tables_on_sheet(grid: Grid, first_header: Row, name: Text, is_header: IsHeader, fill_down: bool) -> list[Table]:
    """Return one sheet's tables, and warn of whatever in them the teacher may not have meant to be read."""
    tables = _split_at_headers(grid, first_header, name, is_header)
    for table in tables:
        _remove_statistics(table)
        MergedCells(table.header, fill_down).fill_in(table.rows, grid.merges, name)
        if grid.lacks_last_line_break and table.rows and table.rows[-1] is grid.rows[-1]:
            _check_unended_row(table, table.rows[-1])
        if grid.is_text:
            _warn_of_short_rows(table)
        hidden = [row for row in table.rows if row.number in grid.hidden_rows]
        table.warn_of_rows(
            hidden, Text("are hidden or filtered out, and were read like the others", "已被隐藏或筛选掉，但仍照常读取")
        )
        struck = [row for row in table.rows if Look.STRUCK in row.looks.values()]
        table.warn_of_rows(
            struck,
            Text(
                "have text that is struck through, which was read; delete it to leave it out",
                "有带删除线的文字，已照常读取；如果不需要，请将其删除",
            ),
        )
    return tables


def tables_in(data: bytes, name: str, is_header: IsHeader, fill_down: bool = False) -> list[Table]:
    """Return the tables in a file's bytes, from each visible sheet that has a header. Messages call the file `name`.

    A cell that is merged down a column of labels, such as the class, fills its rows; with `fill_down`, any column's
    does. A merge over several students' or parts' answers or marks is refused.
    """
    find_header = partial(_first_header, is_header)
    grids = read_workbook(data) if is_workbook(data) else read_delimited(decode(data), name, find_header)
    sheets = [(grid, find_header(grid.rows)) for grid in grids]
    if not any(header for _, header in sheets):
        return []
    for grid, header in sheets:
        if header and grid.is_hidden:
            warn(
                Text(
                    f"{name}: sheet '{brief(grid.name)}' is hidden, and was not read; unhide it to have it read",
                    f"{name}：工作表“{brief(grid.name)}”已隐藏，未读取；如需读取，请取消隐藏",
                )
            )
    for grid, header in sheets:
        if not header and not grid.is_hidden:
            # A sheet of notes, with one cell to a row, is not worth a warning.
            wide_rows = [row for row in grid.rows if len(row.cells) - row.cells.count("") > 1]
            if len(wide_rows) > 1:
                warn(
                    Text(
                        f"{name}: sheet '{brief(grid.name)}' has no header, and was not read",
                        f"{name}：工作表“{brief(grid.name)}”没有表头，未读取",
                    )
                )
    to_read = [(grid, header) for grid, header in sheets if header and not grid.is_hidden]
    tables = []
    for grid, header in to_read:
        sheet_name = as_text(name)
        if len(to_read) > 1:
            sheet_name += Text(f", sheet {brief(grid.name)}", f" 的工作表“{brief(grid.name)}”")
        tables += _tables_on_sheet(grid, header, sheet_name, is_header, fill_down)
    return tables


def find_tables(path: ReadablePath, is_header: IsHeader, fill_down: bool = False) -> list[Table]:
    """Return the tables in a file, which may be none."""
    with errors_naming(path):
        return tables_in(read_bytes(path, MAX_MEGABYTES), str(path), is_header, fill_down)


def read_tables(path: ReadablePath, is_header: IsHeader, if_none: Text | str, fill_down: bool = False) -> list[Table]:
    """Return the tables in a file. If it has none, raise an error with the cause `if_none`."""
    tables = find_tables(path, is_header, fill_down)
    if not tables:
        raise InputError(if_none, place=str(path))
    return tables
