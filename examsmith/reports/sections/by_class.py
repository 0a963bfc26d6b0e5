"""A table with a row for each class."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from examsmith.reports.blocks import Cell, Table
from examsmith.reports.report import Cohort, Report
from examsmith.reports.words import CLASS, class_name
from generator.text import Text

_MOST_COLUMNS = 12
_CONTINUED = Text("{title} (continued)", "{title}（续）")


def by_class(
    report: Report, title: Text, header: Sequence[Cell], cells: Callable[[Cohort], Sequence[Cell]], page: bool = True
) -> Iterator[Table]:
    """Whole in the workbook, and in pieces that fit a page. Nothing, if there is one class."""
    if not report.classes:
        return
    rows = [(class_name(one.group), cells(one)) for one in (*report.classes, report.overall)]
    yield Table(title, [CLASS, *header], [[name, *row] for name, row in rows], has_total=True, only="workbook")
    pieces = ceil(len(header) / _MOST_COLUMNS)
    size = ceil(len(header) / pieces)
    for start in range(0, len(header) if page else 0, size):
        yield Table(
            _CONTINUED.format(title=title) if start else title,
            [CLASS, *header[start : start + size]],
            [[name, *row[start : start + size]] for name, row in rows],
            has_total=True,
            only="pages",
        )
