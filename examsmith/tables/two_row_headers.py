"""Recognises a header of two rows, and joins it into one. Marks sheets often have one:

    学号 | 姓名 | 一、选择题 |    | 二、计算题 | 总分
         |      | 1          | 2  | 1          |

The row that names the students' ids may be the upper one, as here, or the lower.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from examsmith.tables.grid import Merge, Row
from examsmith.tables.headings import columns_meaning, labelling_columns, letters_and_digits, meaning_of, tidy

# The heading of a section of the paper: "一、选择题", "第二部分", "Part B", "II." or "计算题(20分)".
_SECTION = re.compile(
    r"[一二三四五六七八九十]+($|[、., (])|第.{1,3}(部分|大?题)"
    r"|(part|section) ?\w{1,4}\b|[ivx]+($|[.、])|[^:]*题(\(.*\))?$",
    re.IGNORECASE,
)
# Under a section, these are its own total and not the paper's.
_SUBTOTALS = ("sum", "合计")
_MAX_DIGITS_OF_A_QUESTION = 3


def continues_header(header: Row, below: Row, merges: Sequence[Merge]) -> bool:
    """Tell whether the row under the header is its second row, and not the first row of data."""
    if below.number != header.number + 1:
        return False
    # The columns in which the lower row says something new.
    new_columns = [
        column
        for column, cell in enumerate(below.cells)
        if cell.strip() and letters_and_digits(cell) != letters_and_digits(header[column])
    ]
    if not new_columns:
        return False
    id_columns = columns_meaning(header, "student")
    if not id_columns:
        # With no ids to go by, every lower heading must be one of several under the same upper one.
        return all(
            not header[column] or (not header[column + 1] and column + 1 in new_columns) for column in new_columns
        )
    id_column = id_columns[0]
    has_id_or_name = any(column in new_columns for column in (id_column, *columns_meaning(header, "name")))
    if has_id_or_name:
        return False

    id_heading_is_merged_down = any(
        merge.rows.start == header.number and below.number in merge.rows and id_column in merge.columns
        for merge in merges
    )
    # An upper heading that spans several columns leaves the later ones empty, or is repeated in them.
    splits_an_upper_heading = any(
        letters_and_digits(header[column]) in ("", letters_and_digits(header[column - 1]))
        for column in new_columns
        if column > 0
    )
    is_under_a_section = any(_SECTION.match(tidy(header[column])) for column in new_columns)
    return id_heading_is_merged_down or splits_an_upper_heading or is_under_a_section


def groups_columns(above: Row, header: Row) -> bool:
    """Tell whether the row over the header groups its columns into sections, and is no title."""
    if above.number != header.number - 1 or not columns_meaning(header, "student"):
        return False
    labels = labelling_columns(header)
    upper_headings = [
        cell
        for column, cell in enumerate(above.cells)
        if cell.strip() and header[column].strip() and column not in labels
    ]
    if not upper_headings:
        return False
    headings = [tidy(cell) for cell in header.cells]
    numbers = [int(text) for text in headings if text.isdecimal() and len(text) <= _MAX_DIGITS_OF_A_QUESTION]
    numbers_start_again = any(later <= earlier for earlier, later in pairwise(numbers))
    return numbers_start_again or any(_SECTION.match(tidy(heading)) for heading in upper_headings)


def join_header_rows(upper: Row, lower: Row, merges: Sequence[Merge]) -> Row:
    """Head each column with its upper text, a line break and its lower text, or with the one text that it has."""
    covered_columns: set[int] = set()
    for merge in merges:
        if upper.number in merge.rows:
            covered_columns.update(merge.columns[1:])
    headings = []
    group = ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        top, bottom = upper[column].strip(), lower[column].strip()
        # A CSV has no merges: there, an upper heading reaches as far as the lower ones go on.
        group_reaches_here = column in covered_columns if covered_columns else bottom != ""
        if top or not group_reaches_here:
            group = top
        # A heading such as "name" or "total" belongs to no group.
        stands_alone = meaning_of(bottom) is not None and letters_and_digits(bottom) not in _SUBTOTALS
        if not bottom or letters_and_digits(top) == letters_and_digits(bottom):
            headings.append(top)
        elif not group or stands_alone:
            headings.append(bottom)
        else:
            headings.append(f"{group}\n{bottom}")
    return Row(lower.number, headings, lower.sheet)
