"""Carries out a regrade: a teacher's changes to how an exam is marked, after it has been graded.

Each change is checked, and then entered in the record as a decision.
"""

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
    """The changes that a regrade asks for, as the teacher typed them.

    A question is named by its id or its printed number, a bank item by its id, and a part as QUESTION.PART.
    """

    void: Sequence[str] = ()
    """Questions that are to count for nobody."""
    full: Sequence[str] = ()
    """Questions for which everyone is to have full marks."""
    restore: Sequence[str] = ()
    """Questions that are to be marked as they were before any regrade."""
    marks: Mapping[str, object] = field(default_factory=dict)
    """The new worth of a question."""
    accept: Sequence[tuple[str, str]] = ()
    """A part, and another right answer as it is written on `paper`."""
    paper: str | None = None
    """The paper that the teacher reads the numbers and answers from, or "all" for whatever stands there on each."""
    give: Sequence[tuple[str, str, object]] = ()
    """A student, a question or part, and the mark to give. "auto" takes a person's mark back."""
    sat: Mapping[str, str] = field(default_factory=dict)
    """The paper that a student really had."""
    status: Mapping[str, str] = field(default_factory=dict)
    """A student's status: absent, deferred, disqualified or exempt. With "auto", the student's marks count again."""
    again: bool = False
    """Whether today's graders take the place of the marks that the program gave before."""


class _Regrade:
    """The steps of one regrade. All of them are logged with the same reason."""

    def __init__(self, editor: RecordEditor, why: str) -> None:
        self.editor = editor
        self.exam = editor.exam
        self.record = editor.record
        self.why = why
        self.students = StudentRows(editor.exam)

    def decide(self, **entry_fields: Any) -> None:
        """Enter a decision in the record."""
        self.editor.enter(Entry(why=self.why, **entry_fields))

    def change_rule(self, target: str, **changes: Any) -> None:
        rule = self.record.rules.get(target, Rule())
        self.decide(rules={target: replace(rule, **changes)})

    def accept(self, column: str, answer: str, targets: Targets) -> None:
        """Count a further answer as right, for everyone who had the same problem."""
        typed_question, _, part = column.partition(".")
        target = targets.find(typed_question)
        code, question = targets.place_of_problem(target)
        parts = list(ProblemCache(self.exam)(code, question).marks)
        columns = [f"{question}.{name}" for name in parts]
        if not part and len(parts) > 1:
            raise InputError(f"name one part of {question}: {', '.join(columns)}")
        if part and part not in parts:
            raise InputError(unknown("part", f"{question}.{part}", columns))
        if not answer.strip():
            raise InputError("the answer to accept is empty")
        if not any(script.answers for script in self.record.scripts.values()):
            raise InputError("no answers were typed in, so none can be accepted; change the marks on the marks sheet")
        earlier = self.record.rules.get(target, Rule()).accepted
        accepted = [*earlier, Accepted(question, part or parts[0], code, answer)]
        self.change_rule(target, accepted=list(dict.fromkeys(accepted)))

    def give_mark(self, typed_student: str, typed_column: str, mark: object) -> None:
        """Set one student's mark for a question or part, or take a person's mark back."""
        editor, record = self.editor, self.record
        student = self.students.find_student(typed_student)
        typed_question, dot, part = typed_column.partition(".")
        question = self.exam.question(typed_question)
        column = question + dot + part
        if column not in self.exam.columns():
            raise InputError(unknown("part", column, self.exam.columns()))
        [paper] = [paper for paper in self.exam.papers if paper.code == editor.paper_of(student)]
        if record.rule_for(paper.problem(question)).standing != "marked":
            raise InputError(f"{question} is void or full marks for everyone; restore it first")
        if part and (student not in record.scripts or record.whole_mark(student, question)):
            raise InputError(f"{student} has one mark for the whole of {question}; set that, not the part")

        if str(mark).casefold() == _AUTO:
            its_parts = [name for name in record.rulings.get(student, ()) if name.startswith(f"{column}.")]
            self.decide(rulings={student: dict.fromkeys([column, *its_parts], None)})
            return
        standing = record.standings.get(student)
        if standing not in (None, "absent"):
            raise InputError(f"{student} is {standing}, so no mark of hers counts; set her status to auto first")
        share = read_mark(str(mark), editor.max_marks(student, column))
        ruling = editor.tie_to_answer(student, column, Ruling(share, editor.who))
        # A student who is given a mark is no longer absent.
        self.decide(rulings={student: {column: ruling}}, standings={student: None})

    def set_status(self, typed_student: str, status: str) -> None:
        standing = standing_in(status)
        if standing is None and status.casefold() != _AUTO:
            raise InputError(f"'{brief(status)}' should be absent, deferred, disqualified, exempt or {_AUTO}")
        self.decide(standings={self.students.find_student(typed_student): standing})


def amend(editor: RecordEditor, amendments: Amendments, why: str) -> None:
    """Enter all the amendments in the editor's record."""
    regrade, exam = _Regrade(editor, why), editor.exam
    if len({exam.question(typed) for typed in amendments.marks}) < len(amendments.marks):
        raise InputError("one question is given new marks twice")
    if amendments.again:
        editor.record.earlier_marks.clear()
    for typed, code in amendments.sat.items():
        student = regrade.students.find_student(typed)
        regrade.decide(swaps={student: Swap(regrade.students.find_paper(code), "regrade")})
    for typed, status in amendments.status.items():
        regrade.set_status(typed, status)

    # The targets depend on which papers were sat, so they are found only now.
    targets = Targets(editor, amendments.paper)
    void = {targets.find(typed): typed for typed in amendments.void}
    full = {targets.find(typed): typed for typed in amendments.full}
    for target, typed in void.items():
        if target in full:
            raise InputError(f"{typed} cannot be both void and full marks")
    for typed in amendments.restore:
        regrade.decide(rules={target: Rule() for target in targets.to_restore(typed)})
    for standing, chosen in (("void", void), ("full", full)):
        for target in chosen:
            # An item's own standing would overrule that of the whole question.
            for item in targets.regraded_items_within(target):
                regrade.change_rule(item, standing="marked")
            regrade.change_rule(target, standing=standing)
    for typed, marks in amendments.marks.items():
        regrade.change_rule(exam.question(typed), marks=read_marks(marks))
    for column, answer in amendments.accept:
        regrade.accept(column, answer, targets)
    for typed, column, mark in amendments.give:
        regrade.give_mark(typed, column, mark)
