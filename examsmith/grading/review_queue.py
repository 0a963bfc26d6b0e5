"""Lists the answers that need a person's mark, and those that a person has already settled.

Students who gave the same answer to the same problem share one case, so that a marker decides it only once. Both
review.xlsx and the web app's review page are made from this list.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256

from examsmith.exams.exam import Exam, Paper, ProblemCache
from examsmith.grading.change_log import GivenMark
from examsmith.grading.entries import Ruling
from examsmith.grading.marks_sheet import mark_step, read_mark
from examsmith.grading.record import Record
from examsmith.grading.results import Column, PartResult, Result, questions_in
from generator.errors import InputError
from generator.keyboard import even_out
from generator.problem import Problem
from generator.text import Text
from graders.judgement import sentences
from graders.verdict import Status

# The students' ids must fit in one cell of a spreadsheet.
_MAX_STUDENTS_PER_CASE = 200


@dataclass
class Case:
    """One answer for a marker to judge, with all the students who gave it."""

    column: Column
    problem: Problem
    """For a group of questions, that of the first."""
    step: Fraction
    """What the mark must be a multiple of, if not 0."""
    marked: PartResult
    earlier: dict[str, str]
    """The answers to the earlier parts that this one is worked from. Empty if they are all right."""
    ruling: Ruling | None
    """What a marker has decided, if anything."""
    students: list[str] = field(default_factory=list)

    @property
    def question(self) -> str:
        """The id of the question, or of the first in the group."""
        return first_question(self.column)

    @property
    def is_open(self) -> bool:
        return self.marked.status == "review"

    @property
    def cause(self) -> Text:
        """Why the answer needs a person or, once it is settled, its feedback."""
        return sentences(self.marked.suspicion, self.marked.feedback)


def first_question(column: Column) -> str:
    """Return the question that a part belongs to, or that a group starts with."""
    return questions_in(column.partition(".")[0])[0]


def checked_ruling(
    column: Column, max_marks: Fraction, step: Fraction, mark: str, reading: str, comment: str, who: str
) -> Ruling | None:
    """Make a ruling of what a marker has typed for a case. Return None if the marker has cleared it."""
    if not mark and not reading:
        if comment:
            raise InputError(
                Text(
                    "it has a comment, but no mark; give one, or clear the comment",
                    "只有评语而没有分数；请给分，或清除评语",
                )
            )
        return None
    if reading and "." not in column:
        raise InputError(
            Text(
                "this question was marked on paper, so it takes a mark and no retyped answer",
                "此题是纸面评阅的，只能给分，不能改录答案",
            )
        )
    share = read_mark(mark, max_marks, step) if mark else None
    return Ruling(share, who, comment, reading)


def digest(*values: object) -> str:
    """Return a short code that changes if any of the values does."""
    return sha256(repr(values).encode()).hexdigest()[:12]


def answer_digest(answer: str) -> str:
    """Digest an answer, without regard to its spacing or to full-width signs."""
    return digest(even_out(answer))


def problem_and_answer_digest(problem: Problem, answer: str) -> str:
    """Digest all that a marker judges: the problem, its key and the student's answer."""
    return digest(problem.given.identity(), problem.key("en"), answer_digest(answer))


def _earlier_answers(problem: Problem, parts: dict[str, PartResult], part: str) -> dict[str, str]:
    """Return the answers that a marker needs in order to follow a student's mistake through to this part."""
    if not problem.answers[part].follows:
        return {}
    names = list(parts)
    earlier_names = names[: names.index(part)]
    if all(parts[name].status == "correct" for name in earlier_names):
        return {}
    return {name: parts[name].answer for name in earlier_names}


def _student_cases(result: Result, record: Record, paper: Paper, problem_at: ProblemCache) -> Iterator[Case]:
    """Yield a case for each of one student's questions and parts that awaits a person, or has a ruling."""
    rulings = record.rulings.get(result.student, {})
    for question, marked in result.questions.items():
        # A question that is marked as a whole has no parts, and is shown like a part with no typed answer.
        is_settled = marked.by and question in rulings
        if not marked.parts and (marked.to_review or is_settled):
            status: Status = "review" if marked.to_review else "partial"
            as_part = PartResult("", status, marked.score, marked.max, marked.remark)
            problem, step = problem_at(result.paper, first_question(question)), mark_step(paper, question, record.rules)
            yield Case(question, problem, step, as_part, {}, rulings.get(question))
        for name, part in marked.parts.items():
            column = f"{question}.{name}"
            ruling = rulings.get(column)
            if ruling and not ruling.holds(result.paper, part.answer):
                ruling = None
            # Only the screen has a picture of the handwriting.
            if ruling or (part.status == "review" and not record.awaits_screen(result.student, column)):
                problem, step = problem_at(result.paper, question), mark_step(paper, question, record.rules)
                yield Case(column, problem, step, part, _earlier_answers(problem, marked.parts, name), ruling)


def review_cases(exam: Exam, record: Record) -> list[Case]:
    """Return the open and the settled cases in the paper's order, and for each part the commonest answer first."""
    problem_at = ProblemCache(exam)
    papers = {paper.code: paper for paper in exam.papers}
    cases = []
    latest_case: dict[object, Case] = {}
    for result in record.results:
        for case in _student_cases(result, record, papers[result.paper], problem_at):
            scanned = record.scanned_part(result.student, case.column)
            is_typed = "." in case.column and not (scanned and scanned.doubt)
            # Students share a case only if all of this is the same.
            group = (
                case.column,
                problem_and_answer_digest(case.problem, case.marked.answer),
                tuple(map(answer_digest, case.earlier.values())),
                GivenMark.of(case.ruling) if case.ruling else None,
                case.is_open,
                None if is_typed else result.student,  # Work on paper has no text to compare.
            )
            if group not in latest_case or len(latest_case[group].students) == _MAX_STUDENTS_PER_CASE:
                latest_case[group] = case
                cases.append(case)
            latest_case[group].students.append(result.student)
    order = {column: index for index, column in enumerate(exam.columns())}
    return sorted(cases, key=lambda case: (order.get(case.column, order[case.question]), -len(case.students)))
