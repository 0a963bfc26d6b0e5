"""The marks, in the form that each LMS's gradebook imports in place of the quiz's own."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Lms, Sitter
from examsmith.grading.record import Record
from examsmith.grading.results import Result
from examsmith.running.notices import warn_of
from examsmith.tables.writing import Cells, csv_bytes
from graders.verdict import shown

NAMES: dict[Lms, str] = {"moodle": "gradebook-moodle.csv", "canvas": "gradebook-canvas.csv"}
_MOODLE_IDS = ("ID number", "Username", "Email address")
_SIS_ID = "SIS User ID"


@dataclass(frozen=True)
class Entry:
    sitter: Sitter
    result: Result

    @property
    def has_grade(self) -> bool:
        """Who has none gets no row, since even an empty cell would erase a grade. Only Canvas can import an excuse."""
        if self.result.status == "exempt":
            return self.sitter.lms == "canvas"
        return self.result.status in ("final", "disqualified") and self.result.max > 0

    def out_of(self, most: Fraction) -> Fraction:
        """Scale her total. A regrade may have left her with another maximum than her classmates."""
        return most * (self.result.total or 0) / self.result.max


def _moodle(exam: Exam, entries: list[Entry]) -> Iterator[Cells]:
    """One empty or repeated id would stop the import, so a column that has one is offered only if all do."""
    sitters = [one.sitter for one in entries]
    had = [name for name in _MOODLE_IDS if any(name in sitter.ids for sitter in sitters)]
    ids = [name for name in had if len({sitter.ids.get(name) for sitter in sitters} - {None}) == len(sitters)] or had
    title = " ".join([*exam.title.split(), "(examsmith)"])
    scales = {title: max((one.result.max for one in entries), default=Fraction(0)), f"{title} %": Fraction(100)}
    for worth in sorted({sitter.worth for sitter in sitters if sitter.worth}):
        scales[f"Quiz grade/{shown(worth, 2)}"] = worth
    yield *ids, "Name", *scales
    for one in entries:
        marks = (shown(one.out_of(most), 2) for most in scales.values())
        yield *(one.sitter.ids.get(name, "") for name in ids), one.sitter.name, *marks


def _canvas_grade(one: Entry, worth: Fraction) -> object:
    if one.result.status == "exempt":
        return "EX"
    if one.result.status == "disqualified":
        return 0
    return shown(one.out_of(one.sitter.worth or worth) + one.sitter.other_points, 2)


def _canvas(exam: Exam, entries: list[Entry]) -> Iterator[Cells]:
    """The column has the quiz's very title. Under any other, Canvas would count the exam a second time."""
    ids = ["ID"] if all("ID" in one.sitter.ids for one in entries) else ["ID", _SIS_ID, "SIS Login ID"]
    as_exported = sum(exam.papers[0].worth().values(), Fraction(0))
    worth = max((one.sitter.worth for one in entries if one.sitter.worth), default=as_exported)
    yield "Student", *ids, "Section", exam.title
    if entries and not any(one.sitter.other_points for one in entries):
        yield "Points Possible", *[""] * len(ids), "", shown(worth, 2)
    for one in entries:
        sitter = one.sitter
        yield sitter.name, *(sitter.ids.get(name, "") for name in ids), sitter.group, _canvas_grade(one, worth)


def _entries(record: Record, lms: Lms) -> list[Entry]:
    """List this LMS's students. Canvas's download lacks who did not sit, but the roster's ids may be its SIS ids."""
    sitters = {student: one for student, one in record.sitters.items() if one.lms == lms}
    has_sis_ids = any(one.ids.get(_SIS_ID) == student for student, one in sitters.items())
    entries = []
    for result in record.results:
        if result.student in sitters:
            entries.append(Entry(sitters[result.student], result))
        elif has_sis_ids and result.student not in record.sitters:
            # Where Canvas lacks the id it goes by the name, which with the id in it can be no namesake's.
            name = f"{result.name} ({result.student})".strip()
            entries.append(Entry(Sitter(lms, {_SIS_ID: result.student}, name, result.group, {}), result))
    return entries


def gradebook_files(exam: Exam, record: Record) -> dict[str, bytes | None]:
    """Make each file, by name. None stands for one that is not needed."""
    files: dict[str, bytes | None] = {}
    for lms, name in NAMES.items():
        if not (entries := _entries(record, lms)):
            files[name] = None
            continue
        written = [one for one in entries if one.has_grade]
        files[name] = csv_bytes((_moodle if lms == "moodle" else _canvas)(exam, written))
        settled = {one.result.student for one in written}
        settled |= {student for student, one in record.sitters.items() if one.lms != lms}
        left = [one for one in record.results if one.student not in settled]
        waiting = (one.student for one in left if one.status == "provisional")
        warn_of(waiting, f"left out of {name} until their review is settled")
        by_hand = (f"{one.student} ({one.status})" for one in left if one.status not in ("provisional", "absent"))
        warn_of(by_hand, f"{name} cannot hold these, so set their grades in {lms.title()} yourself")
    return files
