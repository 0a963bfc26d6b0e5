"""Joins a header of two rows, such as 一、选择题 over 1 and 2, into one."""

import re
from collections.abc import Sequence
from itertools import pairwise

from examsmith.tables.grid import Merge, Row
from examsmith.tables.headings import columns_meaning, labelling_columns, letters_and_digits, meaning_of, tidy

_SECTION = re.compile(
    r"[一二三四五六七八九十]+($|[、., (])|第.{1,3}(部分|大?题)"
    r"|(part|section) ?\w{1,4}\b|[ivx]+($|[.、])|[^:]*题(\(.*\))?$",
    re.IGNORECASE,
)
_SUBTOTALS = ("sum", "合计")


def _filled(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if cell.strip()]


def is_lower_tier(header: Row, below: Row, merges: Sequence[Merge]) -> bool:
    """Tell whether the row under the header is more of the header."""
    if below.number != header.number + 1:
        return False
    own = [
        column for column in _filled(below) if letters_and_digits(below[column]) != letters_and_digits(header[column])
    ]
    splits_a_heading = any(
        letters_and_digits(header[column]) in ("", letters_and_digits(header[column - 1])) for column in own if column
    )
    if students := columns_meaning(header, "student"):
        # Nobody's row: nothing under the id and the name.
        whose = {students[0], *columns_meaning(header, "name")}
        if not own or whose.intersection(own):
            return False
        is_merged_down = any(
            merge.rows.start == header.number and below.number in merge.rows and students[0] in merge.columns
            for merge in merges
        )
        under_sections = any(_SECTION.match(tidy(header[column])) for column in own)
        return is_merged_down or splits_a_heading or under_sections
    # With no ids to go by, every lower heading must be one of several under the same upper one.
    return bool(own) and all(not header[column] or (not header[column + 1] and column + 1 in own) for column in own)


def is_upper_tier(above: Row, header: Row) -> bool:
    """Tell whether the row over the header groups its columns, and is no title."""
    labels = labelling_columns(header)
    if above.number != header.number - 1 or not columns_meaning(header, "student"):
        return False
    groups = [column for column in _filled(above) if column not in labels and header[column].strip()]
    numbers = [int(heading) for heading in map(tidy, header.cells) if heading.isdecimal() and len(heading) < 4]
    starts_again = any(later <= earlier for earlier, later in pairwise(numbers))
    return any(starts_again or _SECTION.match(tidy(above[column])) for column in groups)


def _stands_alone(heading: str) -> bool:
    return meaning_of(heading) is not None and letters_and_digits(heading) not in _SUBTOTALS


def joined(upper: Row, lower: Row, merges: Sequence[Merge]) -> Row:
    """Head each column with its upper text, a line break and its lower text, or with the one that it has."""
    spans = [merge for merge in merges if upper.number in merge.rows and len(merge.columns) > 1]
    spanned = {column for merge in spans for column in merge.columns[1:]}
    headings, group = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        top, bottom = upper[column].strip(), lower[column].strip()
        # A CSV has no merges: there, an upper heading reaches as far as the lower ones go on.
        reaches_here = column in spanned if spans else bool(bottom)
        if top or not reaches_here:
            group = top
        if not bottom or letters_and_digits(top) == letters_and_digits(bottom):
            headings.append(top)
        elif not group or _stands_alone(bottom):
            headings.append(bottom)
        else:
            headings.append(f"{group}\n{bottom}")
    return Row(lower.number, headings, lower.sheet)
