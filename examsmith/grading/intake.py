"""Takes files into an exam's record, telling responses, marks sheets and review workbooks by their headers."""

from collections.abc import Mapping
from pathlib import Path

from examsmith.exams.exam import Exam
from examsmith.exams.lost_cells import with_lost_cells
from examsmith.exams.tables import NO_STUDENTS, Table, has_students, read_tables
from examsmith.grading.clerk import Clerk
from examsmith.grading.marks_sheet import MarksSheet, is_marks_sheet
from examsmith.grading.record import Swap
from examsmith.grading.register import Register
from examsmith.grading.responses import Responses
from examsmith.grading.review_book import is_review_header, read_review
from examsmith.notices import warn
from generator.errors import brief

# In a smaller class, a question may well be too hard for everyone.
_TELLING_CLASS = 10


def _tables(path: Path) -> list[Table]:
    return read_tables(path, lambda row: is_review_header(row) or has_students(row), NO_STUDENTS)


def has_typed_answers(path: Path, exam: Exam) -> bool:
    return not all(is_review_header(table.header) or is_marks_sheet(table, exam) for table in _tables(path))


def take_in(clerk: Clerk, files: Mapping[str, Path], why: str = "", add: bool = False) -> None:
    """`files` go by the names that the record knows them by."""
    exam, record, register = clerk.exam, clerk.record, Register(clerk.exam)
    of_sheets = Register(exam, register.strays)
    responses, typed, sheets = Responses(exam, register), list[str](), dict[str, MarksSheet]()
    for source, path in files.items():
        for table in _tables(path):
            if is_review_header(table.header):
                read_review(table, clerk, source, why or source)
            elif "to_review" in table.header.cells:
                cause = "this is a gradebook, whose marks may be provisional or rescaled; enter marks in marks.xlsx"
                raise table.error(table.header, cause)
            elif is_marks_sheet(table, exam):
                sheets[source] = sheets.get(source) or MarksSheet(exam, of_sheets)
                sheets[source].read(table, source)
            else:
                responses.read(with_lost_cells(table, path), source)
                typed.append(source)
    clerk.seat_as_named(
        {one: Swap(code, "responses") for one, code in register.papers.items()}, why or ", ".join(files)
    )
    clerk.seat_as_named({one: Swap(code, "marks") for one, code in of_sheets.papers.items()}, why or ", ".join(files))
    if typed:
        clerk.take_scripts(responses.scripts(), why or ", ".join(dict.fromkeys(typed)), add)
    for source, sheet in sheets.items():
        clerk.take_marks(sheet, source, why or source)
    with_marks = {ruling.source for marks in record.marks.values() for ruling in marks.values()}
    kept = [one for one in record.strays if one.source not in files and (add or not typed or one.source in with_marks)]
    record.strays = kept + register.strays


def warn_of_gaps(clerk: Clerk) -> None:
    """What a teacher should know before she trusts the gradebook."""
    record, doubts = clerk.record, []
    if record.strays:
        listed = "; ".join(f"{stray.source}, row {stray.row}: {stray.cause}" for stray in record.strays)
        doubts.append(
            f"{len(record.strays)} row(s) are no student's, and are kept in unmatched.csv ({brief(listed, 800)})"
        )
    sat = [result for result in record.results if result.questions]
    for question in clerk.exam.questions() if len(sat) >= _TELLING_CLASS else ():
        if all({part.status for part in result.questions[question].parts.values()} == {"blank"} for result in sat):
            doubts.append(f"nobody answered {question}, so all have 0; if it was marked on paper, use marks.xlsx")
    if hidden := sum(
        len(one.questions() & record.marks.get(student, {}).keys()) for student, one in record.scripts.items()
    ):
        doubts.append(f"{hidden} question(s) have both typed answers and a mark on a marks sheet, which stands")
    for doubt in doubts:
        warn(doubt)
