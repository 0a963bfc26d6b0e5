"""Tells the forms that a teacher has typed into from those that are still empty.

A reprint must never overwrite a form that holds a class's answers or marks.
"""

from examsmith.exams.exam import Exam
from examsmith.files.disk import ReadablePath, read_bytes
from examsmith.grading.sections import stored_blueprint
from examsmith.running.notices import collect_notices
from examsmith.tables.headings import meaning_of
from examsmith.tables.reading import MAX_MEGABYTES, has_students, tables_in
from examsmith.tables.workbooks import is_workbook, read_workbook
from examsmith.workflows.publishing import forms
from generator.errors import InputError


def _filled_cells(data: bytes) -> set[tuple[str, str, str]]:
    """Return each filled cell under the header, as its student, its heading and its text."""
    cells = set()
    for table in tables_in(data, "the form", has_students):
        for row in table.rows:
            student = row[table.column("student")]
            for column, cell in enumerate(row.cells):
                if cell.strip():
                    # An earlier release may have headed the same column in the other language.
                    cells.add((student, meaning_of(table.header[column]) or table.header[column], cell))
    return cells


def _count_filled_sheets(data: bytes) -> int:
    if not is_workbook(data):
        return 1
    return sum(any(row.is_filled() for row in grid.rows) for grid in read_workbook(data))


def _is_filled(path: ReadablePath, empty: bytes) -> bool:
    """Say whether a form holds more than the empty one.

    Other bytes do not settle it: the form may have been saved again, or written by an earlier release.
    """
    try:
        with collect_notices():
            data = read_bytes(path, MAX_MEGABYTES)
            if data == empty:
                return False
            cells = _filled_cells(data)
            if not cells or cells - _filled_cells(empty):
                return True
            return _count_filled_sheets(data) > _count_filled_sheets(empty)
    except InputError:
        return True


def filled_forms(folder: ReadablePath, exam: Exam) -> list[ReadablePath]:
    """List the forms that hold anything that an empty one does not. One that cannot be read counts as filled."""
    return [
        folder / name
        for name, empty in forms(exam, stored_blueprint(folder, exam)).items()
        if (folder / name).is_file() and _is_filled(folder / name, empty)
    ]
