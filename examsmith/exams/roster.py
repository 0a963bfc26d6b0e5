"""Reads a roster: the class list, as a registrar's office or an LMS exports it.

Such lists have captions, signatures and merged cells, and a spreadsheet may have damaged their ids.
"""

import re
from dataclasses import dataclass, replace

from examsmith.files.disk import ReadablePath
from examsmith.tables.headings import is_note
from examsmith.tables.reading import NO_STUDENTS, Row, Table, has_students, read_tables, tidy
from generator.errors import InputError, brief
from generator.text import Text, comma_separated

MAX_STUDENTS = 10_000
MAX_FIELD = 100

# An id such as 2024-0101 or li.wei@school.edu.
_ID_LIKE = re.compile(r"[\w.@+-]+", re.ASCII)
# Words, as in the caption "Class two" or "二班".
_PROSE = re.compile(r"[\u3400-\u9fff]|[A-Za-z]{3} ")
_CHINESE_NAME = re.compile("[\u3400-\u9fff]+")
# A terminal's colour code, or a control character.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]")
# Such as #N/A, #DIV/0! or #NAME?.
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
# A long id that a spreadsheet has written as 2.02401E+11.
ROUNDED_ID = re.compile(r"\d([.,]\d+)?[eE]\+\d+")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    group: str = ""
    """The student's class, which Python does not allow as a name."""


def loose_id(student: str) -> str:
    """Return what is left of an id after a spreadsheet has taken it for a number, so that 007 matches 7.0."""
    return student.removesuffix(".0").lstrip("0").casefold()


def _plain_text(cell: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", cell).split())


def _full_name(first: str, last: str) -> str:
    """Join a given name and a family name. A Chinese name has the family name first, and no space."""
    return _plain_text(last + first if _CHINESE_NAME.fullmatch(last + first) else f"{first} {last}")


def is_footer(student: Student) -> bool:
    """Say whether a row that was read as a student is really a signature or a count under the list."""
    return is_note(student.id, student.name)


def _rows_as_students(table: Table) -> list[tuple[Row, Student]]:
    id_column, name_column, class_column = map(table.column, ("student", "name", "class"))
    if name_column is None:
        # Canvas heads the names 'Student' and the ids 'ID'.
        for index, heading in enumerate(table.header.cells):
            if tidy(heading).casefold() == "student" and index != id_column:
                name_column = index
                break
    first_column, last_column = table.column("first name"), table.column("last name")
    listed = []
    for row in table.rows:
        name = _plain_text(row[name_column]) or _full_name(row[first_column], row[last_column])
        student = Student(tidy(row[id_column]), name, _plain_text(row[class_column]))
        if not is_footer(student):
            for column in (id_column, name_column, first_column, last_column, class_column):
                if loss := row.loss(column):
                    raise table.error(row, loss)
        listed.append((row, student))
    return listed


def _without_notes(table: Table, listed: list[tuple[Row, Student]]) -> list[tuple[Row, Student]]:
    """Leave out what stands under the list, and captions within it, such as the name of the next class."""
    while listed and is_footer(listed[-1][1]):
        listed.pop()
    ids_are_codes = sum(bool(_ID_LIKE.fullmatch(student.id)) for _, student in listed) >= len(listed) / 2
    students, captions = [], []
    for row, student in listed:
        has_words_for_id = ids_are_codes and not student.name and _PROSE.search(student.id)
        if has_words_for_id or (student.id and is_footer(student)):
            captions.append(row)
        else:
            students.append((row, student))
    texts = [brief("".join(row.cells)) for row in captions[:3]]
    quoted = comma_separated(Text(f"'{text}'", f"“{text}”") for text in texts)
    cause = Text("name no student, and were passed over ({quoted})", "不是学生，已跳过（{quoted}）")
    table.warn_of_rows(captions, cause.format(quoted=quoted))
    return students


def _with_classes_filled(table: Table, students: list[Student]) -> list[Student]:
    """Carry each class down the rows, if it is named only once, as when merged cells are saved as CSV."""
    named = [student.group for student in students if student.group]
    if len(named) == len(students) or not students[0].group or len(set(named)) < len(named):
        return students
    table.warn(
        Text(
            "each class is named only once, so the students below it were put in that class too",
            "每个班级名称只出现一次，因此它下方的学生也归入了该班",
        )
    )
    filled: list[Student] = []
    for student in students:
        filled.append(student if student.group else replace(student, group=filled[-1].group))
    return filled


def _students_in(table: Table) -> list[Student]:
    """Read and check the students of one table."""
    listed = _without_notes(table, _rows_as_students(table))
    row_of_id: dict[str, int] = {}
    for row, student in listed:
        if any(map(str.strip, row.cells[len(table.header.cells) :])):
            raise table.error(
                row,
                Text(
                    "it has more cells than the header; put quotes around a name that holds a comma",
                    "这一行的单元格比表头多；姓名中如有逗号，请用引号把姓名括起来",
                ),
            )
        if not student.id:
            raise table.error(
                row,
                Text(
                    "the student's id is empty; fill it in, or delete a row that is not a student",
                    "学号为空；请补上学号，如果这一行不是学生，请删除",
                ),
            )
        if ROUNDED_ID.fullmatch(student.id):
            cause = Text(
                f"a spreadsheet has rounded the id to {student.id}, and its digits are lost; "
                "export the list again with the ids as text",
                f"学号被电子表格改成了 {student.id}，后几位已丢失；请把学号列设为文本格式，重新导出名单",
            )
            raise table.error(row, cause)
        texts = (student.id, student.name, student.group)
        if any(map(_SPREADSHEET_ERROR.fullmatch, texts)):
            raise table.error(
                row,
                Text(
                    "a cell holds a spreadsheet's error, such as #N/A; type the value in its place",
                    "有单元格显示 #N/A 之类的错误值，请改填实际内容",
                ),
            )
        if max(map(len, texts)) > MAX_FIELD:
            raise table.error(
                row,
                Text(
                    f"a cell is longer than the limit of {MAX_FIELD} characters",
                    f"单元格的内容不能超过 {MAX_FIELD} 个字符",
                ),
            )
        first_row = row_of_id.setdefault(student.id.casefold(), row.number)
        if first_row != row.number:
            raise table.error(
                row,
                Text(
                    f"student {brief(student.id)} is already in row {first_row}",
                    f"学号 {brief(student.id)} 与第 {first_row} 行重复",
                ),
            )
    return _with_classes_filled(table, [student for _, student in listed])


def read_roster(path: ReadablePath) -> list[Student]:
    """Read the students from a CSV file or a workbook, which may have a sheet for each class."""
    students: dict[str, Student] = {}
    tables = read_tables(path, has_students, NO_STUDENTS, fill_down=True)
    for table in tables:
        known = len(students)
        for student in _students_in(table):
            earlier = students.setdefault(student.id.casefold(), student)
            if earlier.name != student.name:
                raise InputError(
                    Text(
                        f"student {brief(student.id)} has another name on an earlier sheet",
                        f"学号 {brief(student.id)} 在前面的工作表中是另一个姓名",
                    ),
                    place=table.name,
                )
            if not earlier.group:
                students[student.id.casefold()] = replace(earlier, group=student.group)
            elif student.group not in ("", earlier.group):
                table.warn(
                    Text(
                        f"student {brief(student.id)} stays in {brief(earlier.group)}, as an earlier sheet has it",
                        f"学生 {brief(student.id)} 的班级以前面的工作表为准，仍为 {brief(earlier.group)}",
                    )
                )
        if known and len(students) > known and table.header.sheet != tables[0].header.sheet:
            added = len(students) - known
            table.warn(
                Text(
                    f"its {added} student(s) are added to those of the sheets before it",
                    f"其中的 {added} 名学生已并入前面各工作表的名单",
                )
            )
    if not 0 < len(students) <= MAX_STUDENTS:
        cause = Text(
            f"it lists {len(students):,} students; a roster holds from 1 to {MAX_STUDENTS:,}",
            f"名单应有 1 到 {MAX_STUDENTS:,} 名学生，现在有 {len(students):,} 名",
        )
        raise InputError(cause, place=str(path))
    return list(students.values())
