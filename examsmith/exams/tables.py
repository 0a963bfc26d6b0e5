"""Reads a table as spreadsheets save it: CSV or a workbook, with or without a title above the header."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice, repeat
from pathlib import Path
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from examsmith.files import MEGABYTE, decode, naming, read_bytes
from examsmith.notices import warn
from generator.errors import InputError, brief

MAX_MEGABYTES = 50
MAX_UNPACKED_MEGABYTES = 300
MAX_CELLS = 5_000_000
_TITLE_ROWS = 20

_HEADINGS = {
    "student": "student studentid studentno studentnumber id idnumber sid sisuserid "
    "学号 学生学号 学生编号 考号 准考证号 学工号 学号工号",
    "name": "name studentname fullname 姓名 学生姓名 名字",
    "first name": "firstname givenname 名",
    "last name": "lastname surname familyname 姓 姓氏",
    "class": "class classname group section 班级 班级名称 行政班 行政班级 教学班 专业班级",
    "paper": "paper 试卷 试卷编号 卷别",
    "question": "question 题目 题号",
    "part": "part 小题 小问",
    "answer": "answer 答案 作答",
    "total": "total sum 总分 合计 总成绩 卷面成绩 卷面分",
    "remark": "remark remarks note notes status 备注",
    "serial": "no 序号",
}
NO_STUDENTS = "no column is headed 'student', 'Student ID' or '学号'; add a header row that has one"


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]
    sheet: str = ""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


IsHeader = Callable[[Row], bool]


@dataclass(frozen=True)
class Table:
    name: str
    header: Row
    rows: list[Row]
    above: list[str]
    """The lines over the header, such as a title."""

    def place(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"

    def error(self, row: Row, cause: str) -> InputError:
        return InputError(cause, place=self.place(row))

    def warn(self, cause: str) -> None:
        warn(f"{self.name}: {cause}")

    @cached_property
    def _meanings(self) -> dict[str, list[int]]:
        return {meaning: _columns(self.header, meaning) for meaning in _HEADINGS}

    def column(self, meaning: str) -> int | None:
        found = self._meanings[meaning]
        if len(found) > 1 and tidy(self.header[found[0]]) == tidy(self.header[found[1]]):
            raise self.error(self.header, f"two columns are headed '{brief(self.header[found[0]])}'")
        return found[0] if found else None

    def labels(self) -> set[int | None]:
        """The columns that say whose a row is."""
        return set(map(self.column, ("student", "name", "class", "paper", "serial")))


def tidy(cell: str) -> str:
    """An id or a heading, without what exports wrap it in to keep it text."""
    text = re.sub("[\u200b-\u200f\ufeff]", "", normalize("NFKC", cell)).strip().removeprefix("'")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _columns(header: Row, meaning: str) -> list[int]:
    """The columns with this meaning, the surest first: 'ID' may be a mere serial number beside 'Student ID'."""
    names = sorted(_HEADINGS[meaning].split(), key=lambda name: name == "id")
    headings = [re.sub(r"[\W_]", "", tidy(cell).casefold()) for cell in header.cells]
    if meaning == "student" and "student" in headings and "name" not in headings:
        names = [*names[1:], "student"]
    return [index for name in names for index, heading in enumerate(headings) if heading == name]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet keeps 15 digits; past them the exponent shows that some were lost.
        return f"{cell:.15g}".upper()
    return str(cell)


def _sheets(data: bytes) -> Iterator[Iterable[Row]]:
    try:
        if data.startswith(b"PK"):
            unpacked = sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist())
            if unpacked > MAX_UNPACKED_MEGABYTES * MEGABYTE:
                raise InputError(f"the workbook unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
                raise InputError(f"sheet '{brief(name)}' has more than the limit of {MAX_CELLS:,} cells")
            rows = sheet.to_python(skip_empty_area=False)
            yield map(Row, count(1), (list(map(_text, row)) for row in rows), repeat(name))
    except (CalamineError, BadZipFile) as error:
        raise InputError(f"this workbook cannot be opened ({error}); save it again as .xlsx or CSV") from None


def _delimited(text: str, delimiter: str, name: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield Row(number, cells)
    except csv.Error as error:
        cause = f"a quotation mark is not closed, or a cell is too long ({error})"
        raise InputError(cause, place=f"{name}, row {number + 1}") from None


def _header(rows: Iterable[Row], is_header: IsHeader) -> Row | None:
    return next(filter(is_header, islice(rows, _TITLE_ROWS)), None)


def _rows(path: Path, is_header: IsHeader) -> Iterator[Iterable[Row]]:
    """Each sheet of a workbook, or a text split at the delimiter that gives it a header."""
    data = read_bytes(path, MAX_MEGABYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _sheets(data)
    else:
        text = decode(data)
        headers = {char: _header(_delimited(text, char, str(path), strict=False), is_header) for char in ",;\t，"}
        widths = {char: len(header.cells) for char, header in headers.items() if header}
        if widths:
            yield _delimited(text, max(widths, key=widths.__getitem__), str(path), strict=True)


def find_tables(path: Path, is_header: IsHeader) -> list[Table]:
    """The sheets that have a header."""
    with naming(path):
        tables = []
        for rows in map(list, _rows(path, is_header)):
            if header := _header(rows, is_header):
                filled = [row for row in rows if any(map(str.strip, row.cells))]
                above = ["".join(row.cells).strip() for row in filled if row.number < header.number]
                tables.append(Table(str(path), header, filled[len(above) + 1 :], above))
    return [replace(one, name=f"{path}, sheet {brief(one.header.sheet)}") for one in tables] if tables[1:] else tables


def read_tables(path: Path, is_header: IsHeader, if_none: str) -> list[Table]:
    if not (tables := find_tables(path, is_header)):
        raise InputError(if_none, place=str(path))
    return tables


def has_students(row: Row) -> bool:
    return bool(_columns(row, "student"))
