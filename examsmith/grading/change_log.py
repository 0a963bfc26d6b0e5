"""Finds what a change to the record has done, for the change log and for notices to the teacher.

A snapshot is taken before the change and another after it, and the two are compared.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Entry, Rule, Ruling
from examsmith.grading.record import State
from examsmith.grading.results import Column
from examsmith.grading.sections import short_name
from graders.verdict import round_marks

# The log's names for what is neither a question nor a part. No question can have one of them for its id.
ANSWERS = "all answers"
STATUS = "status"
REMARKS = "her remarks"
WAITING = "parts that await a person"


class GivenMark(NamedTuple):
    """What the log compares of a ruling. The same mark from another marker, or another file, is no change."""

    share: Fraction | None
    reading: str
    comment: str
    method_share: Fraction | None = None

    @classmethod
    def of(cls, ruling: Ruling) -> "GivenMark":
        return cls(ruling.share, ruling.reading, ruling.comment)

    def describe(self, max_marks: Fraction) -> str:
        """Return the log's words for the mark, such as "1.5; wrong sign"."""
        pieces = []
        if self.share is not None:
            pieces.append(str(round_marks(self.share * max_marks, 2)))
        if self.method_share is not None:
            pieces.append(f"{round_marks(self.method_share * max_marks, 2)} for the method")
        if self.reading:
            pieces.append(f"read as {self.reading}")
        if self.comment:
            pieces.append(self.comment)
        return "; ".join(pieces)


class Difference(NamedTuple):
    """One thing that has changed. `student` is empty if it concerns the whole class."""

    student: str
    what: str
    before: str
    after: str


Snapshot = dict[tuple[str, str], str | GivenMark]
"""Everything that the log follows, by the `student` and the `what` of a `Difference`."""


def _scanned_values(state: State, student: str) -> Iterator[tuple[str, str | GivenMark]]:
    """Yield the marks that were given on screen and count, and how many parts still await a person."""
    waiting = 0
    for column in state.scanned[student].parts:
        if part := state.scanned_part(student, column):
            waiting += part.awaits is not None
            mark = GivenMark(part.share, "", part.comment, part.method_share)
            if mark != GivenMark(None, "", "") and not state.whole_mark(student, column.partition(".")[0]):
                yield column, mark
    yield WAITING, str(waiting or "")


def screen_authors(entry: Entry) -> dict[tuple[str, str], str]:
    """Return who gave each of an entry's marks on screen, and who read each answer, by the names of a `Snapshot`."""
    authors = {}
    for student, script in entry.scanned.items():
        for column, part in script.parts.items() if script else ():
            authors[student, column], authors[student, f"{column} answer"] = part.by, part.read_by
    return authors


def _student_values(state: State, student: str, paper: str) -> Iterator[tuple[str, str | GivenMark]]:
    """Yield the name and value of each thing that the log follows for one student."""
    yield "paper", paper
    if script := state.scripts.get(student):
        yield ANSWERS, str(len(script.answers))
        for part, text in script.answers.items():
            yield f"{part} answer", text
    if student in state.scanned:
        yield from _scanned_values(state, student)
    for question, mark in state.marks.get(student, {}).items():
        yield question, GivenMark.of(mark)
    for column, ruling in state.rulings.get(student, {}).items():
        question, _, part = column.partition(".")
        # A ruling on a part does not count once the answer has changed, or the whole question has a mark.
        if not part or (state.ruling(student, paper, column) and not state.whole_mark(student, question)):
            yield column, GivenMark.of(ruling)
    yield STATUS, state.standings.get(student, "")
    yield REMARKS, "; ".join(state.remarks.get(student, []))


def snapshot(exam: Exam, state: State) -> Snapshot:
    """Return the present value of everything that the log follows."""
    values: Snapshot = {}
    for seat in exam.students:
        for what, value in _student_values(state, seat.student, state.seated(seat).paper):
            values[seat.student, what] = value
    printed_marks = exam.papers[0].worth()
    # A name is a question's id, or that of a bank item with a rule.
    for name in printed_marks | state.rules:
        rule = state.rules.get(name, Rule())
        values["", name] = rule.standing
        if name in printed_marks:
            values["", f"{name} marks"] = str(round_marks(rule.marks or printed_marks[name], 2))
        answers = (f"{accepted.part}: {accepted.answer} ({accepted.paper})" for accepted in rule.accepted)
        values["", f"{name} also accepts"] = "; ".join(answers)
    return values


def differences(
    before: Snapshot, after: Snapshot, questions: list[str], max_marks: Callable[[str, Column], Fraction]
) -> Iterator[Difference]:
    """Yield what differs between two snapshots. `max_marks` gives the worth of a student's question or part."""
    for student, what in before | after:
        old, new = before.get((student, what), ""), after.get((student, what), "")
        if old == new:
            continue
        # A student who joins or leaves the exam has not changed papers.
        if what == "paper" and not (old and new):
            continue
        # An edited script is logged answer by answer, but one that comes or goes as a whole takes a single line.
        script_stays = (student, ANSWERS) in before and (student, ANSWERS) in after
        if script_stays and what == ANSWERS:
            continue
        if not script_stays and what.endswith(" answer"):
            continue
        if isinstance(old, GivenMark):
            old = old.describe(max_marks(student, what))
        if isinstance(new, GivenMark):
            new = new.describe(max_marks(student, what))
        yield Difference(student, short_name(what, questions), old, new)
