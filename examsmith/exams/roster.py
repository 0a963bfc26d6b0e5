"""Reads a class list."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from examsmith.tables.headings import is_note
from examsmith.tables.reading import NO_STUDENTS, Row, Table, has_students, read_tables, tidy
from generator.errors import InputError, brief

MAX_STUDENTS = 10_000
MAX_FIELD = 100

_CODE = re.compile(r"[\w.@+-]+", re.ASCII)
_PROSE = re.compile(r"[\u3400-\u9fff]|[A-Za-z]{3} ")
_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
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
    return is_note(student.id, student.name)


def _listed(table: Table) -> list[tuple[Row, Student]]:
    """Each row, read as a student."""
    id_, name, group = map(table.column, ("student", "name", "class"))
    if name is None:
        # Canvas heads the names 'Student' and the ids 'ID'.
        name = next(
            (i for i, cell in enumerate(table.header.cells) if tidy(cell).casefold() == "student" and i != id_), None
        )
    first, last = table.column("first name"), table.column("last name")
    listed = []
    for row in table.rows:
        student = Student(tidy(row[id_]), _words(row[name]) or _full_name(row[first], row[last]), _words(row[group]))
        if not is_footer(student):
            for loss in filter(None, map(row.loss, (id_, name, first, last, group))):
                raise table.error(row, loss)
        listed.append((row, student))
    return listed


def _without_notes(table: Table, listed: list[tuple[Row, Student]]) -> list[tuple[Row, Student]]:
    """Leave out what stands under the list, and captions within it, such as the name of the next class."""
    while listed and is_footer(listed[-1][1]):
        listed.pop()
    ids_are_codes = sum(bool(_CODE.fullmatch(student.id)) for _, student in listed) >= len(listed) / 2
    students, captions = [], []
    for row, student in listed:
        is_words = ids_are_codes and not student.name and _PROSE.search(student.id)
        if is_words or (student.id and is_footer(student)):
            captions.append(row)
        else:
            students.append((row, student))
    quoted = ", ".join(f"'{brief(''.join(row.cells))}'" for row in captions[:3])
    table.warn_of_rows(captions, f"name no student, and were passed over ({quoted})")
    return students


def _with_classes_filled(table: Table, students: list[Student]) -> list[Student]:
    """Carry each class down the rows, if it is named only once, as when merged cells are saved as CSV."""
    named = [student.group for student in students if student.group]
    if len(named) == len(students) or not students[0].group or len(set(named)) < len(named):
        return students
    table.warn("each class is named only once, so the students below it were put in that class too")
    filled: list[Student] = []
    for student in students:
        filled.append(student if student.group else replace(student, group=filled[-1].group))
    return filled


def _students(table: Table) -> list[Student]:
    listed, rows = _without_notes(table, _listed(table)), dict[str, int]()
    for row, student in listed:
        if any(map(str.strip, row.cells[len(table.header.cells) :])):
            raise table.error(row, "it has more cells than the header; put quotes around a name that holds a comma")
        if not student.id:
            raise table.error(row, "the student's id is empty; fill it in, or delete a row that is not a student")
        if ROUNDED_ID.fullmatch(student.id):
            cause = f"a spreadsheet has rounded the id to {student.id}, and its digits are lost"
            raise table.error(row, f"{cause}; export the list again with the ids as text")
        if _ERROR.fullmatch(student.id) or _ERROR.fullmatch(student.name) or _ERROR.fullmatch(student.group):
            raise table.error(row, "a cell holds a spreadsheet's error, such as #N/A; type the value in its place")
        if max(map(len, (student.id, student.name, student.group))) > MAX_FIELD:
            raise table.error(row, f"a cell is longer than the limit of {MAX_FIELD} characters")
        if rows.setdefault(student.id.casefold(), row.number) != row.number:
            raise table.error(row, f"student {brief(student.id)} is already in row {rows[student.id.casefold()]}")
    return _with_classes_filled(table, [student for _, student in listed])


def read_roster(path: Path) -> list[Student]:
    """A workbook may have a sheet for each class."""
    students: dict[str, Student] = {}
    tables = read_tables(path, has_students, NO_STUDENTS, fill_down=True)
    for table in tables:
        known = len(students)
        for student in _students(table):
            earlier = students.setdefault(student.id.casefold(), student)
            if earlier.name != student.name:
                raise InputError(f"student {brief(student.id)} has another name on an earlier sheet", place=table.name)
            if not earlier.group:
                students[student.id.casefold()] = replace(earlier, group=student.group)
            elif student.group not in ("", earlier.group):
                table.warn(f"student {brief(student.id)} stays in {brief(earlier.group)}, as an earlier sheet has it")
        if known and len(students) > known and table.header.sheet != tables[0].header.sheet:
            table.warn(f"its {len(students) - known} student(s) are added to those of the sheets before it")
    if not 0 < len(students) <= MAX_STUDENTS:
        cause = f"it lists {len(students):,} students; a roster holds from 1 to {MAX_STUDENTS:,}"
        raise InputError(cause, place=str(path))
    return list(students.values())
