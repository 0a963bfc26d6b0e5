"""Reads Canvas's Student Analysis report.

Each row is an attempt. After the student's details come two columns for each variant: the response, headed by the
question's id and text, and the points, headed by what it is worth.
"""

import re
from fractions import Fraction

from examsmith.lms.downloads.attempts import Attempt, Download, Entries, Response
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import brief
from generator.text import Text

# The start of a heading such as "1042: Compute ...".
_QUESTION = re.compile(r"(\d+):(\s|$)")
_POINTS = re.compile(r"\d+([.,]\d+)?")
# Such as 2, -0,5 or 1.0e-05.
_POINTS_GIVEN = re.compile(r"-?\d{1,9}([.,]\d{1,20})?([eE]-\d\d?)?")
_UNESCAPED_COMMA = re.compile(r"(?<!\\),")
_FEWEST_DETAILS = 5
# The name, the id, the section, its id and the time are always there. So many more mean that the SIS ids are too.
_WITH_SIS_IDS = 7


def _question_columns(header: Row) -> list[int]:
    cells = [tidy(cell) for cell in header.cells]
    return [n for n, cell in enumerate(cells[:-1]) if _QUESTION.match(cell) and _POINTS.fullmatch(cells[n + 1])]


def is_header(row: Row) -> bool:
    """Tell whether a row heads a Student Analysis. Even an anonymous one has three columns before its questions."""
    columns = _question_columns(row)
    return bool(columns) and columns[0] >= 3


def _attempt_order(cell: str) -> tuple[int, ...]:
    """Read the last column before the questions, which holds the attempt's number, or else its date and time."""
    numbers = re.findall(r"\d{1,9}", cell)
    begins_with_a_year = re.match(r"\d{4}\D", cell)
    return tuple(map(int, numbers[:6])) if len(numbers) == 1 or begins_with_a_year else ()


def _points(table: Table, row: Row, column: int) -> Fraction:
    text = tidy(row[column]) or "0"
    if not _POINTS_GIVEN.fullmatch(text):
        raise table.error(
            row,
            Text(
                f"column {column + 1} should hold points, not '{brief(text)}'; download the report again",
                f"第 {column + 1} 列应为得分，但写的是“{brief(text)}”；请重新下载报告",
            ),
        )
    return Fraction(text.replace(",", "."))


def _response(table: Table, row: Row, column: int) -> Response:
    question = table.header[column]
    points, out_of = _points(table, row, column + 1), _points(table, table.header, column + 1)
    return Response(f"question {question.partition(':')[0]}", question, row[column], points=points, out_of=out_of)


def read(table: Table) -> Download:
    """Read the report's attempts. Its columns are found by position, since the headings are translated."""
    header, columns = table.header, _question_columns(table.header)
    headings = [tidy(cell).casefold() for cell in header.cells[: columns[0]]]
    if headings[0] == "section" or len(headings) < _FEWEST_DETAILS:
        raise table.error(
            header,
            Text(
                "this Student Analysis is anonymous, so its answers are nobody's",
                "这份学生分析报告是匿名的，无法确定答案属于谁",
            ),
        )
    has_sis = "sis" in headings[2] or (len(headings) >= _WITH_SIS_IDS and "section" not in headings)
    usual_section = 3 if has_sis else 2
    section = headings.index("section") if "section" in headings else usual_section
    attempts = []
    for row in table.rows:
        if row.cells == header.cells:
            continue
        ids = {"SIS User ID": tidy(row[2]) if has_sis else "", "ID": tidy(row[1])}
        if any(ids.values()) and len(row.cells) <= columns[-1] + 1:
            raise table.error(
                row,
                Text(
                    "it has fewer cells than the header; download the report again",
                    "这一行的单元格比表头少；请重新下载报告",
                ),
            )
        responses = [_response(table, row, n) for n in columns if row[n].strip() or row[n + 1].strip()]
        name, group = (" ".join(row[n].split()) for n in (0, section))
        attempts.append(Attempt(row, ids, name, group, order=_attempt_order(row[columns[0] - 1]), responses=responses))
    return Download("canvas", table, attempts)


def entries(text: str, count: int) -> Entries:
    """Split a response into its `count` blanks, or into none if that is unclear.

    Commas separate them, and a comma that was typed has a backslash before it.
    """
    pieces = _UNESCAPED_COMMA.split(text) if count > 1 else [text]
    if len(pieces) != count:
        return {}
    return {index: piece.replace("\\,", ",") for index, piece in enumerate(pieces)}
