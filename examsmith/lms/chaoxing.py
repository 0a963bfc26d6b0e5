"""Fills the question template that a teacher has downloaded from Chaoxing (学习通). Its cells hold plain text only."""

import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase
from typing import Any
from zipfile import is_zipfile

from examsmith.documents.text_writer import TextWriter
from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.lms.choosing_variants import papers_to_export
from examsmith.lms.exporting import Export, Pool
from examsmith.lms.pools import Variant, variant
from examsmith.lms.spellings import accepted
from examsmith.reports.topics import level_of, topic_of
from examsmith.tables.reading import Row, Table, read_tables, tidy
from examsmith.tables.writing import MAX_CELL_TEXT
from generator import wording
from generator.errors import InputError, brief
from generator.items import Item
from generator.rich_text import rich
from generator.text import Text
from graders.facets.forms import Pick

Cells = dict[str, str | int]
"""By heading."""

_TYPE, _STEM, _ANSWER = _NEEDED = ("题目类型", "大题题干", "正确答案")
_OTHER_NAMES = {"题型": _TYPE, "题干": _STEM, "答案": _ANSWER, "解析": "答案解析", "难度": "难易度"}
_LEVELS = {"easy": "易", "medium": "中", "hard": "难"}
_ESSAY = "简答题"
_ROW = Text("row {number}", "第 {number} 行")
_NOTES = [
    "This export has not been tried on Chaoxing itself: import a few questions first, and look at them.",
    "Math and figures are written as plain text, since the template holds no pictures.",
    "Chaoxing matches a blank's exact text, weighs blanks alike, names no mistake and does not follow through.",
    "Text questions (简答题) are for you to mark in Chaoxing; each has its key.",
]


def _heading(cell: str) -> str:
    name = re.sub(r"[\s*]|\(.*\)", "", tidy(cell)).upper()
    return _OTHER_NAMES.get(name, name)


def _is_header(row: Row) -> bool:
    return set(_NEEDED) <= set(map(_heading, row.cells))


def _options(texts: list[str]) -> Cells:
    return {
        "选项数": len(texts),
        **{f"选项{letter}": text for letter, text in zip(ascii_uppercase, texts, strict=False)},
    }


def _choice(one: Variant, style: Style, write: TextWriter) -> Cells | None:
    """A bank's choice, or its true or false, with the options in their own columns."""
    item, language = one.problem.given, style.language
    fields = [field for form in (one.forms or {}).values() for field in form.fields]
    if not (isinstance(item, Item) and len(fields) == 1 and isinstance(pick := fields[0], Pick)):
        return None
    stem = write.passage(wording.Passage(rich(item.stem(language)), {}))
    if item.type == "true-false":
        return {
            _TYPE: "判断题",
            _STEM: stem,
            _ANSWER: "AB"[pick.options.index(pick.right[0])],
            **_options(["正确", "错误"]),
        }
    texts = [write.phrase(rich(text[language])) for text in item.printed_choices()]
    return {_TYPE: "多选题" if pick.several else "单选题", _STEM: stem, _ANSWER: "".join(pick.right), **_options(texts)}


def _blank_lines(one: Variant, asks: dict[str, str], style: Style) -> Iterator[str]:
    for part, form in (one.forms or {}).items():
        yield f"{asks[part]} {form.note}".strip()
        for number, row in enumerate(form.rows, start=1):
            is_matrix = len(form.rows) > 1 and len(row) > 1
            blanks = [
                f"{field.label}____" + (f"({'/'.join(field.options)})" if isinstance(field, Pick) else "")
                if field
                else "−∞"
                for field in row
            ]
            yield " ".join([_ROW.format(number=number)[style.language]] * is_matrix + blanks)


def _question(one: Variant, style: Style, room: int) -> Cells:
    """`room` is how many option columns the template has. They hold the blanks' answers too."""
    problem, language, overlay, write = one.problem, style.language, style.own.overlay, TextWriter(style.language)
    if (choice := _choice(one, style, write)) and int(choice["选项数"]) <= room:
        return choice
    statement = write.passage(wording.statement(problem, language, overlay))
    asks = {part: write.phrase(ask) for part, ask in wording.asks(problem, language, overlay).items()}
    blanks = [accepted(field) for form in (one.forms or {}).values() for field in form.fields]
    # A semicolon parts a blank's answers, so half of one that holds it would be taken for right.
    can_be_listed = not any(re.search("[;；]", text) for texts in blanks for text in texts)
    if blanks and len(blanks) <= room and can_be_listed and not choice:
        answers = ["；".join(texts) for texts in blanks]
        # A bank's question has its blanks in its statement.
        lines = [] if "____" in statement else _blank_lines(one, asks, style)
        stem, letters = "\n".join([statement, *lines]), ascii_uppercase[: len(answers)]
        return {_TYPE: "填空题", _STEM: stem, _ANSWER: letters, **_options(answers)}
    key = "\n".join(f"{asks[part]}: {answer.key(language)}" for part, answer in problem.answers.items())
    numbered = [f"({number}) {ask}" for number, ask in enumerate(asks.values(), start=1)]
    return {_TYPE: _ESSAY, _STEM: "\n".join([statement, *numbered]), _ANSWER: key}


def _folder(name: str) -> str:
    return " ".join(name.replace("/", " ").split())


def _filled(path: Path, table: Table, questions: list[Cells]) -> bytes:
    """The template's example questions make way. All else in it stays."""
    from openpyxl import load_workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            book = load_workbook(file)
        except (ValueError, KeyError, TypeError, OSError) as error:
            raise InputError(f"it cannot be opened ({brief(error)}); save it as .xlsx", place=str(path)) from None
    sheet: Any = book[table.header.sheet]
    columns = {_heading(cell): index for index, cell in enumerate(table.header.cells)}
    examples = [
        row for row in table.rows if re.fullmatch(r"\w{2,5}题|完[形型]填空|阅读理解", tidy(row[columns[_TYPE]]))
    ]
    for row in examples:
        for cell in sheet[row.number]:
            cell.value = None
    first = 1 + max(row.number for row in [table.header, *table.rows] if row not in examples)
    for number, cells in enumerate(questions, start=first):
        for heading in cells.keys() & columns.keys():
            cell, value = sheet.cell(number, columns[heading] + 1), cells[heading]
            cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value[:MAX_CELL_TEXT]) if isinstance(value, str) else value
            cell.data_type = "s" if isinstance(value, str) else "n"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def export(exam: Exam, style: Style, template: Path | None) -> Export:
    assert template
    table = read_tables(template, _is_header, f"no row has columns headed {', '.join(_NEEDED)}")[0]
    if not is_zipfile(template):
        raise InputError("open this template in Excel or WPS, and save it as .xlsx", place=str(template))
    headings, language = set(map(_heading, table.header.cells)), style.language
    room = next((index for index, letter in enumerate(ascii_uppercase) if f"选项{letter}" not in headings), 26)
    questions, summary, papers = list[Cells](), [], papers_to_export(exam)
    for slot in style.blueprint.slots():
        pool, pictured = [], 0
        for paper in papers[slot.id]:
            one = variant(slot.id, paper, "chaoxing", language)
            if getattr(one.problem.given, "picture", None):
                pictured += 1
                continue
            solution = TextWriter(language).passage(wording.solution(one.problem, language, style.own.overlay))
            about = {
                "目录": f"/{_folder(exam.title)}/{slot.number}-{slot.id}",
                "答案解析": solution,
                "难易度": _LEVELS.get(level_of(slot.question, paper.problem(slot.id)), "中"),
                "知识点": topic_of(one.problem.kind, one.problem.given, slot.question.topic)[language],
                "标签": one.token,
            }
            pool.append(_question(one, style, room) | about)
        notes = (f"{pictured} left out for needing a picture",) * bool(pictured)
        summary.append(Pool(slot.id, len(pool), sum(cells[_TYPE] != _ESSAY for cells in pool), notes))
        questions += pool
    return Export(_filled(template, table, questions), summary, _NOTES)
