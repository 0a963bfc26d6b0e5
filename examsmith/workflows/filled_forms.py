"""Tells the forms that a teacher has typed into from those that are still empty."""

from pathlib import Path

from examsmith.exams.exam import Exam
from examsmith.files.disk import read_bytes
from examsmith.running.notices import collect_notices
from examsmith.tables.reading import MAX_MEGABYTES, has_students, tables_in
from examsmith.tables.workbooks import is_workbook, read_workbook
from examsmith.workflows.publishing import forms
from generator.errors import InputError


def _entries(data: bytes) -> set[tuple[str, str, str]]:
    """Each filled cell under the header, as its student, its heading and its text."""
    return {
        (row[table.column("student")], table.header[column], cell)
        for table in tables_in(data, "the form", has_students)
        for row in table.rows
        for column, cell in enumerate(row.cells)
        if cell.strip()
    }


def _filled_sheets(data: bytes) -> int:
    return sum(any(row.is_filled() for row in grid.rows) for grid in read_workbook(data)) if is_workbook(data) else 1


def _is_filled(path: Path, empty: bytes) -> bool:
    """The bytes do not settle it: the form may have been saved again, or written by an earlier release."""
    try:
        with collect_notices():
            data = read_bytes(path, MAX_MEGABYTES)
            if data == empty:
                return False
            entries = _entries(data)
            return not entries or not entries <= _entries(empty) or _filled_sheets(data) > _filled_sheets(empty)
    except InputError:
        return True


def filled_forms(folder: Path, exam: Exam) -> list[Path]:
    """List the forms that hold anything that an empty one does not. One that cannot be read counts as filled."""
    paths = {folder / name: empty for name, empty in forms(exam).items()}
    return [path for path, empty in paths.items() if path.is_file() and _is_filled(path, empty)]
