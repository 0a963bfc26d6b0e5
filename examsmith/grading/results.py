"""What each student earned. The gradebook, the feedback and the report are all views of this."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from generator.text import Text
from graders.judgement import NO_REMARK
from graders.verdict import Status

Standing = Literal["absent", "deferred", "disqualified", "exempt"]
"""What a person may say of a student in place of her marks."""

PASS_PERCENT = 60
"""In per cent of full marks."""

ACCEPTED = Text("The teacher accepts this answer too.", "教师认定此答案同样正确。")

STATUS_NAMES = {
    "correct": Text("correct", "正确"),
    "carried": Text("carried", "承前正确"),
    "partial": Text("partial", "部分正确"),
    "wrong": Text("wrong", "错误"),
    "blank": Text("blank", "未作答"),
    "review": Text("review", "待评阅"),
    "final": Text("final", "已定"),
    "provisional": Text("provisional", "暂定"),
    "absent": Text("absent", "缺考"),
    "deferred": Text("deferred", "缓考"),
    "disqualified": Text("disqualified", "取消资格"),
    "exempt": Text("exempt", "免考"),
}


@dataclass(frozen=True, slots=True)
class PartResult:
    answer: str
    status: Status
    score: Fraction | None
    """None while it is in review."""
    max: Fraction
    feedback: Text = NO_REMARK
    mistake: str | None = None
    by: str = ""
    """The person who gave the mark, if the program did not."""
    suspicion: Text = NO_REMARK
    """Why it may be a copy. Only markers are shown this."""


@dataclass(frozen=True, slots=True)
class QuestionResult:
    score: Fraction | None
    """Of the settled parts; None if none is."""
    max: Fraction
    """0 if the question is void."""
    parts: dict[str, PartResult]
    """Empty if the question was marked as a whole: on paper, or by a regrade."""
    to_review: int = 0
    remark: Text = NO_REMARK
    by: str = ""
    basis: str = ""
    """A digest of the problem and the answers that the program marked."""


@dataclass(frozen=True, slots=True)
class Result:
    student: str
    name: str
    group: str
    paper: str
    questions: dict[str, QuestionResult]
    """By id, in the paper's order. Who did not sit has none, and who is disqualified has 0 for each."""
    standing: Standing | None = None
    remark: str = ""
    """All that the files have remarked of her."""
    awaits_script: bool = False
    """Whether she may yet sit it in the browser, or what she typed there has not been graded."""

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
        """Of what is settled; None if nothing is."""
        scores = [question.score for question in self.questions.values() if question.score is not None]
        return sum(scores, Fraction(0)) if scores else None

    @property
    def max(self) -> Fraction:
        return sum((question.max for question in self.questions.values()), Fraction(0))

    @property
    def percent(self) -> Fraction | None:
        total, most = self.total, self.max
        return 100 * total / most if total is not None and most else None
