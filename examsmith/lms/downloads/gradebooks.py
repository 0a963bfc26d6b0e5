"""Writes examsmith's marks as the CSV file that each LMS's gradebook imports, to replace the quiz's own marks."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Lms, Sitter
from examsmith.grading.record import Record
from examsmith.grading.results import STATUS_NAMES, Result
from examsmith.running.notices import warn_of
from examsmith.tables.writing import Cells, csv_bytes
from generator.text import Text
from graders.verdict import round_marks

NAMES: dict[Lms, str] = {"moodle": "gradebook-moodle.csv", "canvas": "gradebook-canvas.csv"}
_MOODLE_IDS = ("ID number", "Username", "Email address")
_SIS_ID = "SIS User ID"


@dataclass(frozen=True)
class Entry:
    """One student's account in the LMS, with the result."""

    sitter: Sitter
    result: Result

    @property
    def has_grade(self) -> bool:
        """Whether the student gets a row. Even an empty cell would erase a grade, and only Canvas imports an excuse."""
        if self.result.status == "exempt":
            return self.sitter.lms == "canvas"
        return self.result.status in ("final", "disqualified") and self.result.max > 0

    def out_of(self, maximum: Fraction) -> Fraction:
        """Scale the total to this maximum. After a regrade, students' own maximums may differ."""
        return maximum * (self.result.total or 0) / self.result.max


def _moodle_rows(exam: Exam, entries: list[Entry]) -> Iterator[Cells]:
    """Yield the rows for Moodle, with the mark on each scale that the teacher may want to import."""
    sitters = [entry.sitter for entry in entries]
    present = [name for name in _MOODLE_IDS if any(name in sitter.ids for sitter in sitters)]
    # One empty or repeated id would stop the import, so such a column is written only if there is no better.
    unique = [name for name in present if len({sitter.ids.get(name) for sitter in sitters} - {None}) == len(sitters)]
    ids = unique or present
    title = " ".join([*exam.title.split(), "(examsmith)"])
    scales = {title: max((entry.result.max for entry in entries), default=Fraction(0)), f"{title} %": Fraction(100)}
    for worth in sorted({sitter.worth for sitter in sitters if sitter.worth}):
        scales[f"Quiz grade/{round_marks(worth, 2)}"] = worth
    yield *ids, "Name", *scales
    for entry in entries:
        marks = (round_marks(entry.out_of(maximum), 2) for maximum in scales.values())
        yield *(entry.sitter.ids.get(name, "") for name in ids), entry.sitter.name, *marks


def _canvas_grade(entry: Entry, worth: Fraction) -> object:
    """Return a student's cell: the mark on the quiz's scale, plus the points for any questions that are not ours."""
    if entry.result.status == "exempt":
        return "EX"
    if entry.result.status == "disqualified":
        return 0
    return round_marks(entry.out_of(entry.sitter.worth or worth) + entry.sitter.other_points, 2)


def _canvas_rows(exam: Exam, entries: list[Entry]) -> Iterator[Cells]:
    """Yield the rows for Canvas. The column has the quiz's own title, or Canvas would count the exam twice."""
    ids = ["ID"] if all("ID" in entry.sitter.ids for entry in entries) else ["ID", _SIS_ID, "SIS Login ID"]
    as_exported = sum(exam.papers[0].worth().values(), Fraction(0))
    worth = max((entry.sitter.worth for entry in entries if entry.sitter.worth), default=as_exported)
    yield "Student", *ids, "Section", exam.title
    if entries and not any(entry.sitter.other_points for entry in entries):
        yield "Points Possible", *("" for _ in ids), "", round_marks(worth, 2)
    for entry in entries:
        sitter = entry.sitter
        yield sitter.name, *(sitter.ids.get(name, "") for name in ids), sitter.group, _canvas_grade(entry, worth)


def _entries(record: Record, lms: Lms) -> list[Entry]:
    """List this LMS's students. Canvas's download lacks those who did not sit, who are added if SIS ids are known."""
    sitters = {student: sitter for student, sitter in record.sitters.items() if sitter.lms == lms}
    has_sis_ids = any(sitter.ids.get(_SIS_ID) == student for student, sitter in sitters.items())
    entries = []
    for result in record.results:
        if result.student in sitters:
            entries.append(Entry(sitters[result.student], result))
        elif has_sis_ids and result.student not in record.sitters:
            # Canvas goes by the name if it lacks the id. With the id in it, the name cannot match a namesake.
            name = f"{result.name} ({result.student})".strip()
            entries.append(Entry(Sitter(lms, {_SIS_ID: result.student}, name, result.group, {}), result))
    return entries


def gradebook_files(exam: Exam, record: Record) -> dict[str, bytes | None]:
    """Return each LMS's file by name, or None where it is not needed, and warn of the students who are left out."""
    files: dict[str, bytes | None] = {}
    for lms, name in NAMES.items():
        entries = _entries(record, lms)
        if not entries:
            files[name] = None
            continue
        graded = [entry for entry in entries if entry.has_grade]
        files[name] = csv_bytes(_moodle_rows(exam, graded) if lms == "moodle" else _canvas_rows(exam, graded))
        settled = {entry.result.student for entry in graded}
        settled |= {student for student, sitter in record.sitters.items() if sitter.lms != lms}
        left_out = {result.student: result.status for result in record.results if result.student not in settled}
        waiting = (student for student, status in left_out.items() if status == "provisional")
        warn_of(
            waiting, Text(f"left out of {name} until their review is settled", f"以下学生尚待人工评阅，暂未列入 {name}")
        )
        by_hand = (
            Text(f"{student} ({status})", f"{student}（{STATUS_NAMES[status].zh}）")
            for student, status in left_out.items()
            if status not in ("provisional", "absent")
        )
        warn_of(
            by_hand,
            Text(
                f"{name} cannot hold these, so set their grades in {lms.title()} yourself",
                f"{name} 无法记录以下学生的情况，请在 {lms.title()} 中手工设置其成绩",
            ),
        )
    return files
