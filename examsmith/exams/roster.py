"""Reads a class list."""

import re
from dataclasses import dataclass
from pathlib import Path

from examsmith.exams.tables import NO_STUDENTS, Table, has_students, read_tables, tidy
from generator.errors import InputError, brief

MAX_STUDENTS = 10_000
MAX_FIELD = 100

_NO_ID = re.compile(r"\W*|.*:.*|(total|合计|总计|共|人数).*|\d+ ?[人名]", re.IGNORECASE)
ROUNDED_ID = re.compile(r"\d([.,]\d+)?[eE]\+\d+")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    group: str = ""


def loose_id(student: str) -> str:
    """What is left of an id after a spreadsheet has taken it for a number."""
    return student.removesuffix(".0").lstrip("0").casefold()


def _words(cell: str) -> str:
    return " ".join(re.sub(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]", " ", cell).split())


def _full_name(first: str, last: str) -> str:
    """A Chinese name has the family name first, and no space."""
    return _words(last + first if re.fullmatch("[\u3400-\u9fff]+", last + first) else f"{first} {last}")


def is_footer(student: Student) -> bool:
    """A signature or a count under the list: it names nobody, and holds no id."""
    return not re.search(r"[^\W\d人]", student.name) and bool(_NO_ID.fullmatch(student.id))


def _students(table: Table) -> list[Student]:
    id_, name, group = map(table.column, ("student", "name", "class"))
    if name is None:
        # Canvas heads the names 'Student' and the ids 'ID'.
        name = next(
            (i for i, cell in enumerate(table.header.cells) if tidy(cell).casefold() == "student" and i != id_), None
        )
    first, last = table.column("first name"), table.column("last name")
    students = [
        Student(tidy(row[id_]), _words(row[name]) or _full_name(row[first], row[last]), _words(row[group]))
        for row in table.rows
    ]
    while students and is_footer(students[-1]):
        students.pop()
    rows: dict[str, int] = {}
    for row, student in zip(table.rows, students, strict=False):
        if any(map(str.strip, row.cells[len(table.header.cells) :])):
            raise table.error(row, "it has more cells than the header; put quotes around a name that holds a comma")
        if not student.id:
            raise table.error(row, "the student's id is empty; fill it in, or delete a row that is not a student")
        if ROUNDED_ID.fullmatch(student.id):
            cause = f"a spreadsheet has rounded the id to {student.id}, and its digits are lost"
            raise table.error(row, f"{cause}; export the list again with the ids as text")
        if max(map(len, (student.id, student.name, student.group))) > MAX_FIELD:
            raise table.error(row, f"a cell is longer than the limit of {MAX_FIELD} characters")
        if rows.setdefault(student.id, row.number) != row.number:
            raise table.error(row, f"student {brief(student.id)} is already in row {rows[student.id]}")
    return students


def read_roster(path: Path) -> list[Student]:
    """A workbook may have a sheet for each class."""
    students: dict[str, Student] = {}
    tables = read_tables(path, has_students, NO_STUDENTS)
    for table in tables:
        known = len(students)
        for student in _students(table):
            if students.setdefault(student.id, student).name != student.name:
                raise InputError(f"student {brief(student.id)} has another name on an earlier sheet", place=table.name)
        if known and len(students) > known:
            table.warn(f"its {len(students) - known} student(s) are added to those of the sheets before it")
    if not 0 < len(students) <= MAX_STUDENTS:
        cause = f"it lists {len(students):,} students; a roster holds from 1 to {MAX_STUDENTS:,}"
        raise InputError(cause, place=str(path))
    return list(students.values())
