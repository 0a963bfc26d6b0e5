"""Makes the tables that set the classes side by side, with a row for each class and a last one for everyone."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from examsmith.reports.blocks import Cell, Table
from examsmith.reports.report import Cohort, Report
from examsmith.reports.words import CLASS, class_name
from generator.text import Text

_MOST_COLUMNS = 12
_CONTINUED = Text("{title} (continued)", "{title}（续）")


def tables_by_class(
    report: Report,
    title: Text,
    header: Sequence[Cell],
    cells_of: Callable[[Cohort], Sequence[Cell]],
    workbook_only: bool = False,
) -> Iterator[Table]:
    """Yield the whole table for the workbook, and then the same in pieces that are narrow enough for a page.

    If there is only one class, there is nothing to compare, and no table.
    """
    if not report.classes:
        return
    rows = [(class_name(cohort.group), cells_of(cohort)) for cohort in (*report.classes, report.overall)]
    yield Table(title, [CLASS, *header], [[name, *cells] for name, cells in rows], has_total=True, only="workbook")
    if workbook_only:
        return
    pieces = ceil(len(header) / _MOST_COLUMNS)
    columns_a_piece = ceil(len(header) / pieces)
    for start in range(0, len(header), columns_a_piece):
        piece = slice(start, start + columns_a_piece)
        yield Table(
            _CONTINUED.format(title=title) if start else title,
            [CLASS, *header[piece]],
            [[name, *cells[piece]] for name, cells in rows],
            has_total=True,
            only="pages",
        )
