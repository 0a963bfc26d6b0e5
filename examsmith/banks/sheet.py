"""Reads a spreadsheet with a question on each row."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from examsmith.banks.cell_formats import shown_cells
from examsmith.banks.rows import Cell, question_in, squeezed
from examsmith.exams.tables import Row, Table, read_tables
from examsmith.files import naming
from generator.errors import InputError, brief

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
    **{letter: f"{letter} option{letter} 选项{letter} {letter}选项" for letter in "abcdefghijkl"},
}
_MEANINGS = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings.split()}
_PICTURE = re.compile(r"(?i)\.(png|jpe?g|gif|bmp|webp)$")
_DATE = re.compile(r"\d{4}-\d\d-\d\d( 00:00:00)?")


def _meaning(heading: str) -> tuple[str, str] | None:
    """What a column holds, and in which language if it says: "Question (zh)"."""
    name = squeezed(heading)
    if name in _MEANINGS:
        return _MEANINGS[name], ""
    found = re.fullmatch("(.+?)(en|english|英文|zh|chinese|中文)", name)
    language = "en" if found and found[2] in ("en", "english", "英文") else "zh"
    return (_MEANINGS[found[1]], language) if found and found[1] in _MEANINGS else None


def _is_header(row: Row) -> bool:
    meanings = {meaning[0] for meaning in map(_meaning, row.cells) if meaning}
    return ("text" in meanings and len(meanings) > 1) or ("answer" in meanings and sum(map(bool, row.cells)) > 1)


def _columns(table: Table) -> dict[tuple[str, str], int]:
    columns: dict[tuple[str, str], int] = {}
    for index, heading in enumerate(table.header.cells):
        if meaning := _meaning(heading):
            if columns.setdefault(meaning, index) != index:
                raise table.error(
                    table.header, f"'{brief(heading)}' means the same as '{table.header[columns[meaning]]}'"
                )
        elif near := get_close_matches(squeezed(heading), [name for name in _MEANINGS if len(name) > 3], 1, 0.8):
            raise table.error(table.header, f"unknown column '{brief(heading)}'; did you mean '{near[0]}'?")
        elif any(_PICTURE.search(row[index]) for row in table.rows):
            raise table.error(table.header, f"column '{brief(heading)}' names pictures; head it 'picture'")
    if all(meaning != "text" for meaning, _ in columns):
        raise table.error(table.header, "no column is headed 'question' or '题干'")
    return columns


def _cells(texts: dict[tuple[str, str], str | InputError], suffix: str) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for (meaning, language), text in texts.items():
        if isinstance(text, InputError):
            raise text
        if suffix in (".xls", ".ods") and _DATE.fullmatch(text):
            raise InputError(f"the spreadsheet has made the date {text[:10]} of a cell; format it as text")
        if text := text.replace("_x000D_", "").replace("\xa0", " ").strip():
            # An unmarked column is whichever language the marked one is not.
            cells.setdefault(meaning, {})[language or ("zh" if (meaning, "en") in texts else "en")] = text
    return cells


def rows_of(path: Path) -> Iterator[tuple[str, dict[str, Any] | InputError]]:
    """Each row's place, and its question or what is wrong with it."""
    tables = read_tables(path, _is_header, "no row has columns headed 'question' and 'answer', or '题干' and '答案'")
    sheets = [(table, _columns(table)) for table in tables]
    values = {
        (row.sheet, row.number, index): row[index]
        for table, columns in sheets
        for row in table.rows
        for index in columns.values()
    }
    with naming(path):
        shown, tops = shown_cells(path, {place for place, text in values.items() if text})
    for table, columns in sheets:
        for row in table.rows:
            places = {
                meaning: tops.get(place := (row.sheet, row.number, index), place) for meaning, index in columns.items()
            }
            try:
                if any(map(str.strip, row.cells[len(table.header.cells) :])):
                    raise InputError("the row has more cells than the header; put quotes around text that has a comma")
                texts = {meaning: shown.get(place, values.get(place, "")) for meaning, place in places.items()}
                yield table.place(row), question_in(_cells(texts, path.suffix.lower()))
            except InputError as error:
                yield table.place(row), error
