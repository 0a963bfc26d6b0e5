"""Reads a bank in a spreadsheet, which has a question on each row.

This module finds what each column means, and refuses what a spreadsheet has damaged. `question_rows` does the rest.
"""

import io
import re
from collections.abc import Iterator
from difflib import get_close_matches
from fractions import Fraction
from string import ascii_lowercase
from typing import Any
from zipfile import ZipFile, is_zipfile

from examsmith.banks.question_rows import Cell, question_in
from examsmith.files.disk import ReadablePath, read_bytes
from examsmith.tables.grid import Look
from examsmith.tables.headings import letters_and_digits
from examsmith.tables.reading import MAX_MEGABYTES, Row, Table, read_tables
from generator.errors import InputError, brief
from generator.items import MAX_OPTIONS
from generator.text import Text

Columns = dict[tuple[str, str], int]
"""Where each column stands, by its meaning and its language. The language is empty if the heading names none."""

# Each meaning of a column, with the headings that it may have. An option's meaning is its letter.
_HEADINGS = {
    "text": "text question stem 题干 题目 问题 题目内容",
    "id": "id 编号 题号",
    "topic": "topic chapter 知识点 主题 章节",
    "type": "type 题型 类型 题目类型",
    "level": "level difficulty 难度 难易度",
    "cognition": "cognition cognitivelevel 认知层次 能力层次 考核层次",
    "beyond_course": "beyondcourse 超纲",
    "answer": "answer key correctanswer 答案 正确答案 参考答案",
    "explanation": "explanation feedback 解析 答案解析",
    "rubric": "rubric 评分要点 评分标准",
    "picture": "picture image figure 图片 题图 配图 插图 附图",
    "wrong": "wrong 错误答案",
    "facts": "facts 考点",
    "reveals": "reveals 提示考点",
    "revealed_by": "revealedby",
    "shuffle": "shuffle 乱序",
    "strict": "strict",
    "any_order": "anyorder 不限顺序",
    "exam_only": "examonly 仅考试",
    # There are more letters than a question may have options, so that one too many is refused and not lost.
    **{
        letter: f"{letter} option{letter} choice{letter} 选项{letter} {letter}选项 option{number} 选项{number}"
        for number, letter in enumerate(ascii_lowercase, start=1)
    },
}
_MEANINGS = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings.split()}
_LANGUAGES = {"en": "en", "english": "en", "英文": "en", "zh": "zh", "chinese": "zh", "中文": "zh"}
# "questionzh", which is what is left of "Question (zh)".
_HEADING_AND_LANGUAGE = re.compile(f"(.+?)({'|'.join(_LANGUAGES)})")
# A shorter heading is too like too many others for a "did you mean".
_LONG_HEADINGS = [heading for heading in _MEANINGS if len(heading) > 3]
_ALLOWED_LETTERS = ascii_lowercase[:MAX_OPTIONS]
_PICTURE_FILE = re.compile(r"(?i)\.(png|jpe?g|gif|bmp|webp)$")


def _read_heading(heading: str) -> tuple[str, str]:
    """Return a column's meaning and language: ("text", "zh") for "Question (zh)". What is not known is empty."""
    name = letters_and_digits(heading)
    if name in _MEANINGS:
        return _MEANINGS[name], ""
    found = _HEADING_AND_LANGUAGE.fullmatch(name)
    if found and found[1] in _MEANINGS:
        return _MEANINGS[found[1]], _LANGUAGES[found[2]]
    return "", ""


def _is_header(row: Row) -> bool:
    """Tell whether a row heads a bank: it names the question and another known column, or the answer and any other."""
    meanings = {meaning for meaning, _ in map(_read_heading, row.cells) if meaning}
    filled_cells = [cell for cell in row.cells if cell]
    return ("text" in meanings and len(meanings) > 1) or ("answer" in meanings and len(filled_cells) > 1)


def _find_columns(table: Table) -> Columns:
    """Find the columns that are read. Others are passed over, unless they look like a slip."""
    header = table.header
    headings = [_read_heading(cell) for cell in header.cells]
    has_last_option = any(meaning == _ALLOWED_LETTERS[-1] for meaning, _ in headings)
    columns: Columns = {}
    for index, (meaning, language) in enumerate(headings):
        heading = header[index]
        # A column such as Q or N is no option, unless the options go on as far as they may.
        is_lone_letter = len(meaning) == 1 and meaning not in _ALLOWED_LETTERS and not has_last_option
        if meaning and not is_lone_letter:
            if (meaning, language) in columns:
                earlier = header[columns[meaning, language]]
                raise table.error(
                    header,
                    Text(
                        f"'{brief(heading)}' means the same as '{earlier}'",
                        f"“{brief(heading)}”与“{earlier}”两列的含义相同",
                    ),
                )
            columns[meaning, language] = index
        elif near := get_close_matches(letters_and_digits(heading), _LONG_HEADINGS, n=1, cutoff=0.8):
            raise table.error(
                header,
                Text(
                    f"unknown column '{brief(heading)}'; did you mean '{near[0]}'?",
                    f"不认识“{brief(heading)}”这一列；是否要写“{near[0]}”？",
                ),
            )
        elif any(_PICTURE_FILE.search(row[index]) for row in table.rows):
            raise table.error(
                header,
                Text(
                    f"column '{brief(heading)}' names pictures; head it 'picture'",
                    f"“{brief(heading)}”一列填的是图片的文件名；请把表头改为“图片”",
                ),
            )
    if all(meaning != "text" for meaning, _ in columns):
        raise table.error(header, Text("no column is headed 'question' or '题干'", "没有表头为“题干”或“question”的列"))
    return columns


def _cell_text(row: Row, column: int) -> str:
    """Return a cell's text as it was typed, or raise an error if the spreadsheet has lost some of it."""
    if loss := row.loss(column):
        raise InputError(loss)
    look = row.looks.get(column)
    if look is Look.RAISED:
        raise InputError(
            Text(
                f"'{brief(row[column])}' has raised or lowered text; write it as TeX: $2^{{10}}$",
                f"“{brief(row[column])}”含有上标或下标；请写成 TeX 公式，如 $2^{{10}}$",
            )
        )
    if look is Look.FRACTION:
        return str(Fraction(row[column]).limit_denominator(1000))
    # Excel stores a carriage return as _x000D_.
    return row[column].replace("_x000D_", "").replace("\xa0", " ").strip()


def _filled_cells(row: Row, columns: Columns) -> dict[str, Cell]:
    """Return the row's texts by their meaning, and then by their language."""
    cells: dict[str, Cell] = {}
    for (meaning, language), column in columns.items():
        if text := _cell_text(row, column):
            # A column that names no language is English, unless another one is.
            default_language = "zh" if (meaning, "en") in columns else "en"
            cells.setdefault(meaning, {})[language or default_language] = text
    return cells


def _refuse_pasted_pictures(path: ReadablePath) -> None:
    """Raise an error if a workbook has pictures in it, since its questions would be printed without them."""
    file = io.BytesIO(read_bytes(path, MAX_MEGABYTES))
    if is_zipfile(file) and any(name.startswith(("xl/media/", "Pictures/")) for name in ZipFile(file).namelist()):
        cause = Text(
            "pasted pictures are not read; save each as a file, and name it in a column headed 'picture'",
            "粘贴在表格里的图片无法读取；请把每张图片存为文件，并在“图片”一列中填写文件名",
        )
        raise InputError(cause, place=str(path))


def _check_nothing_is_left_out(header: Row, row: Row, columns: Columns) -> None:
    """Raise an error if a row has text past the header's end, or what seems to be an option with no heading."""
    if any(cell.strip() for cell in row.cells[len(header.cells) :]):
        raise InputError(
            Text(
                "the row has more cells than the header; put quotes around text that has a comma",
                "这一行的单元格比表头多；含逗号的文字请加英文引号",
            )
        )
    option_columns = [column for (meaning, _), column in columns.items() if len(meaning) == 1]
    if not option_columns:
        return
    for column in range(max(option_columns) + 1, len(header.cells)):
        if header[column].strip():
            break
        if row[column].strip():
            raise InputError(
                Text(
                    f"'{brief(row[column])}' follows the options, but its column has no heading; give it one",
                    f"“{brief(row[column])}”紧跟在选项之后，所在的列却没有表头；请补上表头",
                )
            )


def read_questions(path: ReadablePath) -> Iterator[tuple[Text, dict[str, Any] | InputError]]:
    """Yield each row's place, with its question or with the error that says what is wrong with it."""
    if_no_header = Text(
        "no row has columns headed 'question' and 'answer', or '题干' and '答案'",
        "找不到含有“题干”和“答案”（或“question”和“answer”）的表头行",
    )
    tables = read_tables(path, _is_header, if_no_header, fill_down=True)
    columns_of_tables = [_find_columns(table) for table in tables]
    _refuse_pasted_pictures(path)
    for table, columns in zip(tables, columns_of_tables, strict=True):
        for row in table.rows:
            try:
                _check_nothing_is_left_out(table.header, row, columns)
                yield table.place(row), question_in(_filled_cells(row, columns))
            except InputError as error:
                yield table.place(row), error
