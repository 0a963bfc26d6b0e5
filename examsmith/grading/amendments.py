"""What a regrade can change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from examsmith.exams.exam import ProblemCache
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Accepted, Entry, Rule, Ruling, Swap
from examsmith.grading.marks_sheet import read_mark
from examsmith.grading.regrade_targets import Targets
from examsmith.grading.remarks import standing_in
from examsmith.grading.student_rows import StudentRows
from generator.errors import InputError, brief, unknown
from generator.problem import read_marks

_AUTO = "auto"


@dataclass(frozen=True)
class Amendments:
    """A question is named by its id or its printed number, a bank item by its id, and a part as QUESTION.PART."""

    void: Sequence[str] = ()
    full: Sequence[str] = ()
    restore: Sequence[str] = ()
    marks: Mapping[str, object] = field(default_factory=dict)
    accept: Sequence[tuple[str, str]] = ()
    """A part, and another right answer as it is written on `paper`."""
    paper: str | None = None
    """The paper that the numbers and answers are read off; `all` for whatever stands there on each."""
    give: Sequence[tuple[str, str, object]] = ()
    """A student, a question or part, and her mark; `auto` takes a person's mark back."""
    sat: Mapping[str, str] = field(default_factory=dict)
    """The paper that a student really had."""
    status: Mapping[str, str] = field(default_factory=dict)
    """Absent, deferred, disqualified or exempt; `auto` goes by her marks again."""
    again: bool = False
    """Whether today's graders take the place of the marks that the program gave before."""


class _Amending:
    def __init__(self, editor: RecordEditor, why: str) -> None:
        self.editor, self.exam, self.why = editor, editor.exam, why
        self.register = StudentRows(editor.exam)

    def decide(self, **changes: Any) -> None:
        self.editor.enter(Entry(why=self.why, **changes))

    def rule(self, name: str) -> Rule:
        return self.editor.record.rules.get(name, Rule())

    def change_rule(self, name: str, **changes: Any) -> None:
        self.decide(rules={name: replace(self.rule(name), **changes)})

    def student(self, typed: str) -> str:
        return self.register.seat(typed).student

    def column(self, name: str) -> str:
        question, dot, part = name.partition(".")
        column = self.exam.question(question) + dot + part
        if column not in self.exam.columns():
            raise InputError(unknown("part", column, self.exam.columns()))
        return column

    def accept(self, name: str, answer: str, targets: Targets) -> None:
        asked, _, part = name.partition(".")
        target = targets.find(asked)
        code, question = targets.as_written(target)
        parts = list(ProblemCache(self.exam)(code, question).marks)
        if not part and len(parts) > 1:
            raise InputError(f"name one part of {question}: {', '.join(f'{question}.{one}' for one in parts)}")
        if part and part not in parts:
            raise InputError(unknown("part", f"{question}.{part}", [f"{question}.{one}" for one in parts]))
        if not answer.strip():
            raise InputError("the answer to accept is empty")
        if not any(script.answers for script in self.editor.record.scripts.values()):
            raise InputError("no answers were typed in, so none can be accepted; change the marks on the marks sheet")
        accepted = [*self.rule(target).accepted, Accepted(question, part or parts[0], code, answer)]
        self.change_rule(target, accepted=list(dict.fromkeys(accepted)))

    def give(self, typed: str, name: str, mark: object) -> None:
        editor, student, column = self.editor, self.student(typed), self.column(name)
        record, (question, _, part) = editor.record, column.partition(".")
        [paper] = [paper for paper in self.exam.papers if paper.code == editor.paper_of(student)]
        if record.rule_for(paper.problem(question)).standing != "marked":
            raise InputError(f"{question} is void or full marks for everyone; restore it first")
        if part and (student not in record.scripts or record.whole_mark(student, question)):
            raise InputError(f"{student} has one mark for the whole of {question}; set that, not the part")
        if str(mark).casefold() == _AUTO:
            within = [one for one in record.rulings.get(student, ()) if one.startswith(f"{column}.")]
            self.decide(rulings={student: dict.fromkeys([column, *within])})
            return
        if (standing := record.standings.get(student, "absent")) != "absent":
            raise InputError(f"{student} is {standing}, so no mark of hers counts; set her status to auto first")
        ruling = Ruling(read_mark(str(mark), editor.max_marks(student, column)), editor.who)
        self.decide(
            rulings={student: {column: editor.tie_to_answer(student, column, ruling)}}, standings={student: None}
        )

    def set_status(self, typed: str, status: str) -> None:
        standing = standing_in(status)
        if standing is None and status.casefold() != _AUTO:
            raise InputError(f"'{brief(status)}' should be absent, deferred, disqualified, exempt or {_AUTO}")
        self.decide(standings={self.student(typed): standing})


def amend(editor: RecordEditor, amendments: Amendments, why: str) -> None:
    amending, question = _Amending(editor, why), editor.exam.question
    if len(set(map(question, amendments.marks))) < len(amendments.marks):
        raise InputError("one question is given new marks twice")
    if amendments.again:
        editor.record.earlier_marks.clear()
    for student, code in amendments.sat.items():
        amending.decide(swaps={amending.student(student): Swap(amending.register.code(code), "regrade")})
    for student, status in amendments.status.items():
        amending.set_status(student, status)
    targets = Targets(editor, amendments.paper)
    void, full = ({targets.find(name): name for name in names} for names in (amendments.void, amendments.full))
    for target in void.keys() & full.keys():
        raise InputError(f"{void[target]} cannot be both void and full marks")
    for name in amendments.restore:
        amending.decide(rules={target: Rule() for target in targets.to_restore(name)})
    for standing, chosen in (("void", void), ("full", full)):
        for target in chosen:
            for other in targets.items_within(target):
                amending.change_rule(other, standing="marked")
            amending.change_rule(target, standing=standing)
    for name, marks in amendments.marks.items():
        amending.change_rule(question(name), marks=read_marks(marks))
    for name, answer in amendments.accept:
        amending.accept(name, answer, targets)
    for student, name, mark in amendments.give:
        amending.give(student, name, mark)
