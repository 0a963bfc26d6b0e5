"""Gives a merged cell's text to the rows that it is meant for, or refuses to guess."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from examsmith.tables.grid import Merge, Row
from examsmith.tables.headings import columns_meaning, labelling_columns, meaning_of, tidy
from generator.errors import InputError, brief, raise_all

_NO_SCRIPT = re.compile(
    r"[缺缓旷免弃替]考|作弊|违纪|取消|免修|[休退]学|[请病事]假|未交|白卷"
    r"|\b(absent|deferred|disqualified|exempt|excused|cheat|sick|withdrawn)",
    re.IGNORECASE,
)
_WORDS = re.compile(r"([\u3400-\u9fff]{2}|[A-Za-z][a-z]{3})[^=\[]*")


class MergedCells:
    """The merges under one header. With `fill_down`, a merge down any column is meant for each of its rows."""

    def __init__(self, header: Row, fill_down: bool) -> None:
        self._header = header
        students = columns_meaning(header, "student")
        self._student = students[0] if students and not fill_down else None
        shared = {*labelling_columns(header), *columns_meaning(header, "remark")}
        self._own = {column for column, heading in enumerate(header.cells) if heading.strip() and column not in shared}
        """The columns of answers and marks."""
        self._parts = {column for column in self._own if meaning_of(header[column]) != "total"}

    def _is_remark(self, text: str, columns: set[int]) -> bool:
        return bool(_NO_SCRIPT.search(text) or (columns >= self._parts and _WORDS.fullmatch(tidy(text))))

    def _doubt(self, merge: Merge, text: str, rows: list[Row]) -> str | None:
        """Say what the merge leaves open, if it does."""
        columns = self._own.intersection(merge.columns)
        if self._student is None or not columns or not any(row[self._student].strip() for row in rows):
            return None
        if len(rows) > 1:
            return "which row"
        is_caption = self._student in merge.columns
        return "which column" if len(columns) > 1 and not is_caption and not self._is_remark(text, columns) else None

    def spread(self, rows: list[Row], merges: Sequence[Merge], place: str) -> None:
        """Write each merge's text in all of its rows."""
        numbers, faults = [row.number for row in rows], []
        # Ids first: whether a row is a student's decides what the other merges mean.
        for merge in sorted(merges, key=lambda merge: self._student not in merge.columns):
            within = rows[bisect_left(numbers, merge.rows.start) : bisect_left(numbers, merge.rows.stop)]
            first = merge.columns.start
            if not within or not (text := within[0][first]).strip():
                continue
            if doubt := self._doubt(merge, text, within):
                cause = f"cells {merge} are merged, so it is not clear {doubt} '{brief(text)}' is meant for"
                advice = "unmerge them, and fill in each"
                faults.append(InputError(f"{cause}; {advice}", place=f"{place}, row {merge.rows.start}"))
            for row in within[1:]:
                row.cells[first] = text
                if first in within[0].looks:
                    row.looks[first] = within[0].looks[first]
        raise_all(faults)
