"""Compares what held before a change with what holds after it, for the log and for the teacher."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Column, Rule, Ruling
from examsmith.grading.record import State
from graders.verdict import shown

# No question has one of these for its id.
ANSWERS, STATUS, REMARKS = "all answers", "status", "her remarks"


class Said(NamedTuple):
    """A person's mark, less who gave it and where."""

    share: Fraction | None
    reading: str
    comment: str

    @classmethod
    def of(cls, ruling: Ruling) -> "Said":
        return cls(ruling.share, ruling.reading, ruling.comment)

    def text(self, most: Fraction) -> str:
        mark = "" if self.share is None else str(shown(self.share * most, 2))
        return "; ".join(filter(None, [mark, self.reading and f"read as {self.reading}", self.comment]))


class Difference(NamedTuple):
    student: str
    what: str
    before: str
    after: str


Snapshot = dict[tuple[str, str], str | Said]
"""By student and the log's name for the thing. A rule is no student's."""


def _of_student(state: State, student: str, paper: str) -> Iterator[tuple[str, str | Said]]:
    yield "paper", paper
    if script := state.scripts.get(student):
        yield ANSWERS, str(len(script.answers))
        for part, text in script.answers.items():
            yield f"{part} answer", text
    for question, mark in state.marks.get(student, {}).items():
        yield question, Said.of(mark)
    for column, ruling in state.rulings.get(student, {}).items():
        question, _, part = column.partition(".")
        if not part or (state.ruling(student, paper, column) and not state.whole_mark(student, question)):
            yield column, Said.of(ruling)
    yield STATUS, state.standings.get(student, "")
    yield REMARKS, "; ".join(state.remarks.get(student, []))


def snapshot(exam: Exam, state: State) -> Snapshot:
    """Note all that the log follows."""
    taken: Snapshot = {}
    for seat in exam.students:
        for what, value in _of_student(state, seat.student, state.seated(seat).paper):
            taken[seat.student, what] = value
    printed = exam.papers[0].worth()
    for name in printed | state.rules:
        rule = state.rules.get(name, Rule())
        taken["", name] = rule.standing
        if name in printed:
            taken["", f"{name} marks"] = str(shown(rule.marks or printed[name], 2))
        accepted = (f"{one.part}: {one.answer} ({one.paper})" for one in rule.accepted)
        taken["", f"{name} also accepts"] = "; ".join(accepted)
    return taken


def differences(before: Snapshot, after: Snapshot, most: Callable[[str, Column], Fraction]) -> Iterator[Difference]:
    """List what differs. A whole script that comes or goes takes one line, and not one for each answer."""
    for student, what in before | after:
        old, new = before.get((student, what), ""), after.get((student, what), "")
        if old == new or (what == "paper" and not (old and new)):
            continue
        had_and_has_a_script = (student, ANSWERS) in before and (student, ANSWERS) in after
        if what == ANSWERS if had_and_has_a_script else what.endswith(" answer"):
            continue
        old, new = (one.text(most(student, what)) if isinstance(one, Said) else one for one in (old, new))
        yield Difference(student, what, old, new)
