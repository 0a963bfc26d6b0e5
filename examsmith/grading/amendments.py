"""What a regrade can change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from examsmith.exams.exam import Solved
from examsmith.grading.clerk import Clerk
from examsmith.grading.marks_sheet import read_mark
from examsmith.grading.record import Accepted, Rule, Ruling, Swap
from examsmith.grading.register import Register
from generator.errors import InputError, unknown
from generator.problem import read_marks


@dataclass(frozen=True)
class Amendments:
    """A question is named by its id or its printed number, and a part as QUESTION.PART."""

    void: Sequence[str] = ()
    full: Sequence[str] = ()
    restore: Sequence[str] = ()
    marks: Mapping[str, object] = field(default_factory=dict)
    accept: Sequence[tuple[str, str]] = ()
    """A part, and another right answer as it is written on `paper`."""
    paper: str | None = None
    give: Sequence[tuple[str, str, object]] = ()
    """A student, a question or part, and her mark; `auto` takes a person's mark back."""
    sat: Mapping[str, str] = field(default_factory=dict)
    """The paper that a student really had."""


class _Amending:
    def __init__(self, clerk: Clerk, why: str) -> None:
        self.clerk, self.exam, self.why = clerk, clerk.exam, why
        self.register = Register(clerk.exam)

    def column(self, name: str) -> str:
        question, dot, part = name.partition(".")
        column = self.exam.question(question) + dot + part
        if column not in self.exam.columns():
            raise InputError(unknown("part", column, self.exam.columns()))
        return column

    def accept(self, name: str, answer: str, paper: str | None) -> None:
        question, _, part = self.column(name).partition(".")
        parts = [one for asked, one in self.exam.parts() if asked == question]
        if not part and len(parts) > 1:
            raise InputError(f"name one part of {question}: {', '.join(f'{question}.{one}' for one in parts)}")
        if not answer.strip():
            raise InputError("the answer to accept is empty")
        if not any(script.answers for script in self.clerk.record.scripts.values()):
            raise InputError("no answers were typed in, so none can be accepted; change the marks on the marks sheet")
        sat = {self.clerk.paper_of(seat.student) for seat in self.exam.students}
        givens = {repr(one.problem(question)["given"]) for one in self.exam.papers if one.code in sat}
        if paper is None and len(givens) > 1:
            raise InputError(f"{question} differs from paper to paper; name the paper that the answer is for")
        code = min(sat) if paper is None else self.register.code(paper)
        if (part := part or parts[0]) not in Solved(self.exam)(code, question).marks:
            raise InputError(f"paper {code} does not ask for {question}.{part}")
        accepted = self.clerk.record.rules.get(question, Rule()).accepted
        self.clerk.change_rule(
            question, self.why, accepted=list(dict.fromkeys([*accepted, Accepted(part, code, answer)]))
        )

    def give(self, student: str, name: str, mark: object) -> None:
        student, column, record = self.register.seat(student).student, self.column(name), self.clerk.record
        question, _, part = column.partition(".")
        if record.rules.get(question, Rule()).standing != "marked":
            raise InputError(f"{question} is void or full marks for everyone; restore it first")
        if part and (student not in record.scripts or record.whole_mark(student, question)):
            raise InputError(f"{student} has one mark for the whole of {question}; set that, not the part")
        share = None if str(mark).casefold() == "auto" else read_mark(str(mark), self.clerk.most(student, column))
        self.clerk.rule(student, column, None if share is None else Ruling(share, self.clerk.who), self.why)
        for name in [
            name for name in record.rulings.get(student, ()) if share is None and name.startswith(f"{column}.")
        ]:
            self.clerk.rule(student, name, None, self.why)


def amend(clerk: Clerk, amendments: Amendments, why: str) -> None:
    amending, question = _Amending(clerk, why), clerk.exam.question
    for name in set(map(question, amendments.void)) & set(map(question, amendments.full)):
        raise InputError(f"{name} cannot be both void and full marks")
    if len(set(map(question, amendments.marks))) < len(amendments.marks):
        raise InputError("one question is given new marks twice")
    for student, code in amendments.sat.items():
        clerk.seat(amending.register.seat(student).student, Swap(amending.register.code(code), "regrade"), why)
    for name in amendments.restore:
        clerk.change_rule(question(name), why, **vars(Rule()))
    for standing, names in (("void", amendments.void), ("full", amendments.full)):
        for name in names:
            clerk.change_rule(question(name), why, standing=standing)
    for name, marks in amendments.marks.items():
        clerk.change_rule(question(name), why, marks=read_marks(marks))
    for name, answer in amendments.accept:
        amending.accept(name, answer, amendments.paper)
    for student, name, mark in amendments.give:
        amending.give(student, name, mark)
