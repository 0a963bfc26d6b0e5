"""Gives a merged cell's text to the rows that it is meant for, or refuses to guess.

A class that is merged down ten rows is that of all ten students. But a mark that is merged over two students, or over
two questions, may be meant for either or for both.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence

from examsmith.tables.grid import Merge, Row
from examsmith.tables.headings import columns_meaning, labelling_columns, meaning_of, tidy
from generator.errors import InputError, at_row, brief, raise_all
from generator.text import Text

# A reason why a student has no marks: 缺考, 病假, "absent".
_NO_SCRIPT = re.compile(
    r"[缺缓旷免弃替]考|作弊|违纪|取消|免修|[休退]学|[请病事]假|未交|白卷"
    r"|\b(absent|deferred|disqualified|exempt|excused|cheat|sick|withdrawn)",
    re.IGNORECASE,
)
# Text that starts with a word and has no = or [, so it is no answer: "left early" or 中途离场.
_PROSE = re.compile(r"([\u3400-\u9fff]{2}|[A-Za-z][a-z]{3})[^=\[]*")

_UNCLEAR = Text(
    "cells {cells} are merged, so it is not clear {which} '{text}' is meant for; unmerge them, and fill in each",
    "{cells} 是合并单元格，无法确定“{text}”属于{which}；请取消合并，逐格填写",
)


class MergedCells:
    """Handles the merges under one header. With `fill_down`, a merge down any column is meant for each of its rows."""

    def __init__(self, header: Row, fill_down: bool) -> None:
        id_columns = columns_meaning(header, "student")
        self._id_column = id_columns[0] if id_columns and not fill_down else None
        """None if no merge is to be refused."""
        shareable = {*labelling_columns(header), *columns_meaning(header, "remark")}
        headed = {column for column, heading in enumerate(header.cells) if heading.strip()}
        self._work_columns = headed - shareable
        """The columns of answers and marks, with the total."""
        self._part_columns = {column for column in self._work_columns if meaning_of(header[column]) != "total"}

    def _what_is_unclear(self, merge: Merge, text: str, rows: list[Row]) -> Text | None:
        """Return "which row" or "which column" if the merge leaves that open, or None if its meaning is plain."""
        columns = self._work_columns.intersection(merge.columns)
        if self._id_column is None or not columns or not any(row[self._id_column].strip() for row in rows):
            return None
        if len(rows) > 1:
            return Text("which row", "哪一行")
        is_caption = self._id_column in merge.columns
        covers_all_parts = columns >= self._part_columns
        is_remark = _NO_SCRIPT.search(text) or (covers_all_parts and _PROSE.fullmatch(tidy(text)))
        if len(columns) == 1 or is_caption or is_remark:
            return None
        return Text("which column", "哪一列")

    def fill_in(self, rows: list[Row], merges: Sequence[Merge], place: Text) -> None:
        """Write each merge's text in all of its rows. Raise one error that lists the merges that are unclear."""
        numbers = [row.number for row in rows]
        faults = []
        # Ids first: whether a row is a student's decides what the other merges mean.
        merged_ids = [merge for merge in merges if self._id_column in merge.columns]
        others = [merge for merge in merges if self._id_column not in merge.columns]
        for merge in merged_ids + others:
            its_rows = rows[bisect_left(numbers, merge.rows.start) : bisect_left(numbers, merge.rows.stop)]
            if not its_rows:
                continue
            top_row, column = its_rows[0], merge.columns.start
            text = top_row[column]
            if not text.strip():
                continue
            if unclear := self._what_is_unclear(merge, text, its_rows):
                cause = _UNCLEAR.format(cells=merge, which=unclear, text=brief(text))
                faults.append(InputError(cause, place=at_row(place, merge.rows.start)))
            for row in its_rows[1:]:
                row.cells[column] = text
                if column in top_row.looks:
                    row.looks[column] = top_row.looks[column]
        raise_all(faults)
