"""Reads a spreadsheet with a question on each row."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from fractions import Fraction
from itertools import takewhile
from pathlib import Path
from string import ascii_lowercase
from typing import Any
from zipfile import ZipFile, is_zipfile

from examsmith.banks.question_rows import Cell, question_in
from examsmith.files.disk import errors_naming
from examsmith.tables.grid import Look
from examsmith.tables.headings import letters_and_digits
from examsmith.tables.reading import Row, Table, read_tables
from generator.errors import InputError, brief
from generator.items import MAX_OPTIONS

_HEADINGS = {
    "text": "text question stem 题干 题目 问题 题目内容",
    "id": "id 编号 题号",
    "topic": "topic chapter 知识点 主题 章节",
    "type": "type 题型 类型 题目类型",
    "level": "level difficulty 难度 难易度",
    "answer": "answer key correctanswer 答案 正确答案 参考答案",
    "explanation": "explanation feedback 解析 答案解析",
    "rubric": "rubric 评分要点 评分标准",
    "picture": "picture image figure 图片 题图 配图 插图 附图",
    "wrong": "wrong 错误答案",
    "facts": "facts 考点",
    "reveals": "reveals",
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
_PICTURE = re.compile(r"(?i)\.(png|jpe?g|gif|bmp|webp)$")


def _meaning(heading: str) -> tuple[str, str] | None:
    """What a column holds, and in which language if it says: "Question (zh)"."""
    name = letters_and_digits(heading)
    if name in _MEANINGS:
        return _MEANINGS[name], ""
    found = re.fullmatch("(.+?)(en|english|英文|zh|chinese|中文)", name)
    language = "en" if found and found[2] in ("en", "english", "英文") else "zh"
    return (_MEANINGS[found[1]], language) if found and found[1] in _MEANINGS else None


def _is_header(row: Row) -> bool:
    meanings = {meaning[0] for meaning in map(_meaning, row.cells) if meaning}
    return ("text" in meanings and len(meanings) > 1) or ("answer" in meanings and sum(map(bool, row.cells)) > 1)


def _is_lone_letter(meaning: str, header: Row) -> bool:
    """Tell a column such as Q or N from an option that follows the last one allowed."""
    if len(meaning) > 1 or meaning in ascii_lowercase[:MAX_OPTIONS]:
        return False
    return all(found[0] != ascii_lowercase[MAX_OPTIONS - 1] for found in map(_meaning, header.cells) if found)


def _columns(table: Table) -> dict[tuple[str, str], int]:
    columns: dict[tuple[str, str], int] = {}
    for index, heading in enumerate(table.header.cells):
        if (meaning := _meaning(heading)) and not _is_lone_letter(meaning[0], table.header):
            if columns.setdefault(meaning, index) != index:
                raise table.error(
                    table.header, f"'{brief(heading)}' means the same as '{table.header[columns[meaning]]}'"
                )
        elif near := get_close_matches(
            letters_and_digits(heading), [name for name in _MEANINGS if len(name) > 3], 1, 0.8
        ):
            raise table.error(table.header, f"unknown column '{brief(heading)}'; did you mean '{near[0]}'?")
        elif any(_PICTURE.search(row[index]) for row in table.rows):
            raise table.error(table.header, f"column '{brief(heading)}' names pictures; head it 'picture'")
    if all(meaning != "text" for meaning, _ in columns):
        raise table.error(table.header, "no column is headed 'question' or '题干'")
    return columns


def _text(row: Row, column: int) -> str:
    look = row.looks.get(column)
    if loss := row.loss(column):
        raise InputError(loss)
    if look is Look.RAISED:
        raise InputError(f"'{brief(row[column])}' has raised or lowered text; write it as TeX: $2^{{10}}$")
    if look is Look.FRACTION:
        return str(Fraction(row[column]).limit_denominator(1000))
    return row[column].replace("_x000D_", "").replace("\xa0", " ").strip()


def _cells(row: Row, columns: dict[tuple[str, str], int]) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for (meaning, language), column in columns.items():
        if text := _text(row, column):
            # An unmarked column is whichever language the marked one is not.
            cells.setdefault(meaning, {})[language or ("zh" if (meaning, "en") in columns else "en")] = text
    return cells


def _check_has_no_pictures(path: Path) -> None:
    with errors_naming(path):
        if is_zipfile(path):
            with ZipFile(path) as archive:
                if any(name.startswith(("xl/media/", "Pictures/")) for name in archive.namelist()):
                    raise InputError(
                        "pasted pictures are not read; save each as a file, and name it in a column headed 'picture'"
                    )


def _unheaded_options(table: Table, columns: dict[tuple[str, str], int]) -> list[int]:
    """The columns with no heading that come straight after the last option."""
    options = [column for (meaning, _), column in columns.items() if len(meaning) == 1]
    after = range(max(options) + 1, len(table.header.cells)) if options else ()
    return list(takewhile(lambda column: not table.header[column].strip(), after))


def rows_of(path: Path) -> Iterator[tuple[str, dict[str, Any] | InputError]]:
    """Each row's place, and its question or what is wrong with it."""
    if_none = "no row has columns headed 'question' and 'answer', or '题干' and '答案'"
    sheets = [(table, _columns(table)) for table in read_tables(path, _is_header, if_none, fill_down=True)]
    _check_has_no_pictures(path)
    for table, columns in sheets:
        unheaded = _unheaded_options(table, columns)
        for row in table.rows:
            try:
                if any(map(str.strip, row.cells[len(table.header.cells) :])):
                    raise InputError("the row has more cells than the header; put quotes around text that has a comma")
                for stray in filter(str.strip, (row[column] for column in unheaded)):
                    raise InputError(
                        f"'{brief(stray)}' follows the options, but its column has no heading; give it one"
                    )
                yield table.place(row), question_in(_cells(row, columns))
            except InputError as error:
                yield table.place(row), error
