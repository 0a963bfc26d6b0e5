"""Carries out a regrade: a teacher's changes to how an exam is marked, after it has been graded.

Each change is checked, and then entered in the record as a decision.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from examsmith.exams.exam import ProblemCache
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Accepted, Entry, Rule, Ruling, Swap
from examsmith.grading.marks_columns import column_named
from examsmith.grading.marks_sheet import mark_step, read_mark
from examsmith.grading.regrade_targets import Targets
from examsmith.grading.remarks import standing_in
from examsmith.grading.results import STATUS_NAMES, Column, questions_in
from examsmith.grading.sections import short_name, typed_name
from examsmith.grading.student_rows import StudentRows
from generator.errors import InputError, brief, raise_all, unknown
from generator.problem import read_marks
from generator.text import Text, comma_separated

_AUTO = "auto"
_MARKED_TOGETHER = Text(
    "{student} has one mark for {group}, and none for {name} alone; set that mark, by naming {numbers}",
    "{student} 的{group}是合在一起登分的，{name} 没有单独的分数；请改用“{numbers}”修改这几题的合计分",
)
_PARTLY_REGRADED = Text(
    "{students} student(s) have one mark for {group}, so it is not known what they earned on the question that you "
    "are changing. First grade a sheet with their marks for that question alone, or change all of those questions "
    "alike. Nothing was changed. The students: {ids}",
    "有 {students} 名学生的{group}是合在一起登分的，无法得知他们在要调整的那道题上得了几分。"
    "请先单独登记该题的分数并导入，或对这几道题一并调整。本次未作任何改动。涉及的学生：{ids}",
)
_DOES_NOT_COUNT = Text(
    "{student} is {standing}, so no mark of hers counts; set her status to auto first",
    "{student} 的状态是{standing}，分数不计入成绩；请先把状态设为“auto”",
)


@dataclass(frozen=True)
class Amendments:
    """The changes that a regrade asks for, as the teacher typed them.

    A question is named by its id or its printed number, a bank item by its id, and a part as QUESTION.PART.
    A section, or a range such as 1-10, may be voided, given full marks, restored or given a mark as a whole.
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
            raise InputError(
                Text(f"name one part of {question}: ", f"请指明 {question} 的某个小问：") + comma_separated(columns)
            )
        if part and part not in parts:
            raise InputError(unknown("part", f"{question}.{part}", columns))
        if not answer.strip():
            raise InputError(Text("the answer to accept is empty", "要认可的答案不能为空"))
        if not any(script.answers for script in self.record.scripts.values()):
            raise InputError(
                Text(
                    "no answers were typed in, so none can be accepted; change the marks on the marks sheet",
                    "没有录入过学生的作答，无法认可其他答案；请在登分表中修改分数",
                )
            )
        earlier = self.record.rules.get(target, Rule()).accepted
        accepted = [*earlier, Accepted(question, part or parts[0], code, answer)]
        self.change_rule(target, accepted=list(dict.fromkeys(accepted)))

    def find_column(self, typed: str) -> Column:
        """Return the question, part, section or range that the teacher has named."""
        typed_question, dot, part = typed.partition(".")
        if not part and (group := column_named(typed, self.exam, self.editor.sections)):
            return group
        column = self.exam.question(typed_question) + dot + part
        if column not in self.exam.columns():
            raise InputError(unknown("part", column, self.exam.columns()))
        return column

    def check_has_own_mark(self, student: str, column: Column) -> None:
        """Refuse to mark a question, or some questions, whose share of a larger group's mark is not known."""
        members = set(questions_in(column))
        for group in self.editor.marks_of(student).counted:
            if not members.isdisjoint(questions_in(group)) and not members.issuperset(questions_in(group)):
                names = {"group": self.editor.name_of(group), "name": self.editor.name_of(column)}
                numbers = typed_name(self._entered_around(student, group), self.exam.questions())
                raise InputError(_MARKED_TOGETHER.format(student=student, numbers=numbers, **names))

    def _entered_around(self, student: str, group: Column) -> Column:
        """Return the group itself if it has a mark, and otherwise the smallest around it that has."""
        marks = self.editor.marks_of(student)
        return group if group in marks.entered else min(marks.enclosing(group), key=len, default=group)

    def totals_after(self, student: str, column: Column, new: Ruling | None) -> dict[Column, Ruling | None]:
        """Return the marks of the groups around a column, moved by as much as its own moves.

        Otherwise a mark that is won on appeal would come off the group's other questions.
        """
        marks, on_sheets = self.editor.marks_of(student), self.record.marks.get(student, {})
        enclosing = [group for group in marks.enclosing(column) if marks.entered[group].share is not None]
        within = [name for name in marks.counted if set(questions_in(name)) <= set(questions_in(column))]
        if not (enclosing and within):
            return {}
        new = new or on_sheets.get(column)
        if new is None:
            return dict.fromkeys(enclosing, None)
        gain = marks.earned(column, new) - sum(marks.earned(name, marks.counted[name]) for name in within)
        totals: dict[Column, Ruling | None] = {}
        for group in enclosing:
            share = (marks.earned(group, marks.entered[group]) + gain) / marks.worth(group)
            is_as_entered = group in on_sheets and on_sheets[group].share == share
            totals[group] = None if is_as_entered else Ruling(share, self.editor.who)
        return totals

    def give_mark(self, typed_student: str, typed_column: str, mark: object) -> None:
        """Set one student's mark for a question, part or group, or take a person's mark back."""
        editor, record = self.editor, self.record
        student, column = self.students.find_student(typed_student), self.find_column(typed_column)
        question, _, part = column.partition(".")
        paper = editor.paper_sat(student)
        if all(record.rule_for(paper.problem(name)).standing != "marked" for name in questions_in(question)):
            question = short_name(question, self.exam.questions())
            raise InputError(
                Text(
                    f"{question} is void or full marks for everyone; restore it first",
                    f"{question} 已作废或已全体给满分，请先恢复此题",
                )
            )
        if str(mark).casefold() != _AUTO or column not in record.rulings.get(student, {}):
            self.check_has_own_mark(student, question)
        if part and (student not in record.scripts or question in editor.marks_of(student).counted):
            raise InputError(
                Text(
                    f"{student} has one mark for the whole of {question}; set that, not the part",
                    f"{student} 的 {question} 是整题给分的，请修改整题的分数，而不是小问的分数",
                )
            )

        if str(mark).casefold() == _AUTO:
            its_parts = [name for name in record.rulings.get(student, ()) if name.startswith(f"{column}.")]
            totals = self.totals_after(student, column, None) if column in record.rulings.get(student, {}) else {}
            self.decide(rulings={student: totals | dict.fromkeys([column, *its_parts], None)})
            return
        standing = record.standings.get(student)
        if standing and standing != "absent":
            raise InputError(_DOES_NOT_COUNT.format(student=student, standing=STATUS_NAMES[standing]))
        share = read_mark(str(mark), editor.max_marks(student, column), mark_step(paper, column, record.rules))
        ruling = editor.tie_to_answer(student, column, Ruling(share, editor.who))
        # A student who is given a mark is no longer absent.
        self.decide(
            rulings={student: self.totals_after(student, column, ruling) | {column: ruling}}, standings={student: None}
        )

    def set_status(self, typed_student: str, status: str) -> None:
        standing = standing_in(status)
        if standing is None and status.casefold() != _AUTO:
            raise InputError(
                Text(
                    f"'{brief(status)}' should be absent, deferred, disqualified, exempt or {_AUTO}",
                    f"状态应为缺考、缓考、取消资格、免考或“{_AUTO}”，而不是“{brief(status)}”",
                )
            )
        self.decide(standings={self.students.find_student(typed_student): standing})


def _partly_regraded(editor: RecordEditor) -> set[tuple[Column, str]]:
    """Find each group, with its student, whose one mark covers questions that regrades treat differently."""
    record = editor.record
    if not (record.groups and record.rules):
        return set()
    students = [seat.student for seat in editor.exam.students if seat.student not in record.standings]
    return {(group, student) for student in students for group in editor.marks_of(student).partly_regraded()}


def _refuse_partly_regraded(editor: RecordEditor, found: set[tuple[Column, str]]) -> None:
    students = defaultdict(list)
    for group, student in sorted(found):
        students[group].append(student)
    causes = (
        _PARTLY_REGRADED.format(students=len(ids), group=editor.name_of(group), ids=brief(", ".join(ids), 200))
        for group, ids in students.items()
    )
    raise_all([InputError(cause) for cause in causes])


def amend(editor: RecordEditor, amendments: Amendments, why: str) -> None:
    """Enter all the amendments in the editor's record."""
    regrade, exam = _Regrade(editor, why), editor.exam
    if len({exam.question(typed) for typed in amendments.marks}) < len(amendments.marks):
        raise InputError(Text("one question is given new marks twice", "同一道题的分值被修改了两次"))
    partly_regraded = _partly_regraded(editor)
    if amendments.again:
        editor.record.earlier_marks.clear()
    for typed, code in amendments.sat.items():
        student = regrade.students.find_student(typed)
        regrade.decide(swaps={student: Swap(regrade.students.find_paper(code), "regrade")})
    for typed, status in amendments.status.items():
        regrade.set_status(typed, status)

    # The targets depend on which papers were sat, so they are found only now.
    targets = Targets(editor, amendments.paper)
    void = {target: typed for typed in amendments.void for target in targets.find_all(typed)}
    full = {target: typed for typed in amendments.full for target in targets.find_all(typed)}
    for target, typed in void.items():
        if target in full:
            raise InputError(Text(f"{typed} cannot be both void and full marks", f"{typed} 不能既作废又全体给满分"))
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
    _refuse_partly_regraded(editor, _partly_regraded(editor) - partly_regraded)
