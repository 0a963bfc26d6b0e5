"""The final marks, in the form that each LMS's gradebook imports."""

from collections.abc import Iterator
from fractions import Fraction

from examsmith.exams.exam import Exam
from examsmith.exams.spreadsheets import Cells, csv_bytes
from examsmith.grading.record import Lms, Record, Sitter
from examsmith.grading.results import Result
from examsmith.notices import warn
from generator.errors import brief
from graders.verdict import shown

NAMES: dict[Lms, str] = {"moodle": "gradebook-moodle.csv", "canvas": "gradebook-canvas.csv"}
_MOODLE_IDS = ("ID number", "Username", "Email address")

Final = list[tuple[Sitter, Result]]


def _moodle(title: str, final: Final) -> Iterator[Cells]:
    """One empty or repeated id would stop the import, so a column that has one is offered only if all do."""
    had = [name for name in _MOODLE_IDS if any(name in sitter.ids for sitter, _ in final)]
    ids = [name for name in had if len({sitter.ids.get(name) for sitter, _ in final} - {None}) == len(final)] or had
    yield *ids, "Name", title, f"{title} %"
    for sitter, result in final:
        total = result.total or Fraction(0)
        marks = shown(total, 2), shown(100 * total / result.max, 2)
        yield *(sitter.ids.get(name, "") for name in ids), sitter.name, *marks


def _canvas(title: str, final: Final) -> Iterator[Cells]:
    yield "Student", "ID", "Section", title
    if final:
        yield "Points Possible", "", "", shown(max(result.max for _, result in final), 2)
    for sitter, result in final:
        yield sitter.name, sitter.ids.get("ID", ""), sitter.group, shown(result.total or Fraction(0), 2)


def tables(exam: Exam, record: Record) -> dict[str, bytes | None]:
    """Who is absent or provisional has no row, since even an empty cell would erase a grade."""
    title, files = " ".join([*exam.title.split(), "(examsmith)"]), dict[str, bytes | None]()
    for lms, name in NAMES.items():
        own = [
            (sitter, one) for one in record.results if (sitter := record.sitters.get(one.student)) and sitter.lms == lms
        ]
        final = [(sitter, one) for sitter, one in own if one.status == "final" and one.max]
        files[name] = csv_bytes((_moodle if lms == "moodle" else _canvas)(title, final)) if own else None
        if waiting := ", ".join(one.student for _, one in own if one.status == "provisional"):
            warn(f"left out of {name} until their review is settled: {brief(waiting, 400)}")
    return files
