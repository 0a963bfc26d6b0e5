"""What each student earned. The gradebook, the feedback and the report are all views of this."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from generator.text import Text
from graders.judgement import NO_REMARK
from graders.verdict import Status

Standing = Literal["absent", "deferred", "disqualified", "exempt"]
"""A status that a person gives a student, and that takes the place of marks."""

Column = str
"""What a mark or an answer is for: a question, such as "fnn"; one of its parts, such as "fnn.z1"; or a *group* of
questions that have one mark together, such as "conv+pool"."""

PASS_PERCENT = 60
"""The pass line, in per cent of full marks."""

ACCEPTED = Text("The teacher accepts this answer too.", "教师认定此答案同样正确。")

STATUS_NAMES = {
    # Of a part
    "correct": Text("correct", "正确"),
    "carried": Text("carried", "承前正确"),
    "partial": Text("partial", "部分正确"),
    "wrong": Text("wrong", "错误"),
    "blank": Text("blank", "未作答"),
    "review": Text("review", "待评阅"),
    # Of a student
    "final": Text("final", "已定"),
    "provisional": Text("provisional", "暂定"),
    "absent": Text("absent", "缺考"),
    "deferred": Text("deferred", "缓考"),
    "disqualified": Text("disqualified", "取消资格"),
    "exempt": Text("exempt", "免考"),
}


def group_of(questions: Iterable[str]) -> Column:
    """Return the column for these questions, given in the paper's order. For just one, that is its id."""
    return "+".join(questions)


def questions_in(column: Column) -> list[str]:
    return column.split("+")


def is_group(column: Column) -> bool:
    return "+" in column


@dataclass(frozen=True, slots=True)
class PartResult:
    """One student's answer to one part, and its mark."""

    answer: str
    status: Status
    score: Fraction | None
    """None while the answer awaits review."""
    max: Fraction
    feedback: Text = NO_REMARK
    mistake: str | None = None
    """The name of the usual mistake that gives this answer, if there is one."""
    by: str = ""
    """The person who gave the mark, if the program did not."""
    suspicion: Text = NO_REMARK
    """Why the answer may have been copied. Only markers are shown this."""


@dataclass(frozen=True, slots=True)
class QuestionResult:
    """One student's marks for one question, or for a group of questions that were marked together."""

    score: Fraction | None
    """The sum over the parts that have a mark, or None if none has one yet."""
    max: Fraction
    """0 if the question is void."""
    parts: dict[str, PartResult]
    """Empty if the question was marked as a whole: on paper, or by a regrade."""
    to_review: int = 0
    """How many of its answers await a person."""
    remark: Text = NO_REMARK
    by: str = ""
    """The person who marked the question as a whole, if anyone did."""
    basis: str = ""
    """A digest of the problem and the answers that were marked: see `earlier_marks`."""


@dataclass(frozen=True, slots=True)
class Result:
    """One student's marks for the whole exam."""

    student: str
    name: str
    group: str
    paper: str
    questions: dict[Column, QuestionResult]
    """By id, in the paper's order. It is empty if the student did not sit. A disqualified student has 0 for each.

    Questions that were marked together have one entry, under their group.
    """
    standing: Standing | None = None
    remark: str = ""
    """All the remarks on this student in the imported files."""
    awaits_script: bool = False
    """Whether the student may still sit the exam in the browser, or has answers there that are not graded yet.

    It is also true while one of her scanned pages awaits a person.
    """

    def column_of(self, question: str) -> Column:
        """Return the entry of `questions` that counts this question: its group if it has one, or else its own."""
        return next((column for column in self.questions if question in questions_in(column)), question)

    @property
    def to_review(self) -> int:
        return sum(question.to_review for question in self.questions.values())

    @property
    def status(self) -> Literal["final", "provisional"] | Standing:
        if self.standing:
            return self.standing
        if self.to_review or self.awaits_script:
            return "provisional"
        return "final" if self.questions else "absent"

    @property
    def total(self) -> Fraction | None:
        """The sum of the marks given so far, or None if there are none."""
        scores = [question.score for question in self.questions.values() if question.score is not None]
        return sum(scores, Fraction(0)) if scores else None

    @property
    def max(self) -> Fraction:
        return sum((question.max for question in self.questions.values()), Fraction(0))

    @property
    def percent(self) -> Fraction | None:
        total, max_marks = self.total, self.max
        if total is None or max_marks == 0:
            return None
        return 100 * total / max_marks
