"""Lists the answers that need a person's mark, and those that a person has already settled.

Students who gave the same answer to the same problem share one case, so that a marker decides it only once. Both
review.xlsx and the web app's review page are made from this list.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256

from examsmith.exams.exam import Exam, ProblemCache
from examsmith.grading.change_log import GivenMark
from examsmith.grading.entries import Column, Ruling
from examsmith.grading.marks_sheet import read_mark
from examsmith.grading.record import Record
from examsmith.grading.results import PartResult, Result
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
    marked: PartResult
    earlier: dict[str, str]
    """The answers to the earlier parts that this one is worked from. Empty if they are all right."""
    ruling: Ruling | None
    """What a marker has decided, if anything."""
    students: list[str] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return self.marked.status == "review"

    @property
    def cause(self) -> Text:
        """Why the answer needs a person or, once it is settled, its feedback."""
        return sentences(self.marked.suspicion, self.marked.feedback)


def checked_ruling(
    column: Column, max_marks: Fraction, mark: str, reading: str, comment: str, who: str
) -> Ruling | None:
    """Make a ruling of what a marker has typed for a case. Return None if the marker has cleared it."""
    if not mark and not reading:
        if comment:
            raise InputError("it has a comment, but no mark; give one, or clear the comment")
        return None
    if reading and "." not in column:
        raise InputError("this question was marked on paper, so it takes a mark and no retyped answer")
    share = read_mark(mark, max_marks) if mark else None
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


def _student_cases(result: Result, rulings: dict[Column, Ruling], problem_at: ProblemCache) -> Iterator[Case]:
    """Yield a case for each of one student's questions and parts that awaits a person, or has a ruling."""
    for question, marked in result.questions.items():
        # A question that is marked as a whole has no parts, and is shown like a part with no typed answer.
        is_settled = marked.by and question in rulings
        if not marked.parts and (marked.to_review or is_settled):
            status: Status = "review" if marked.to_review else "partial"
            as_part = PartResult("", status, marked.score, marked.max, marked.remark)
            yield Case(question, problem_at(result.paper, question), as_part, {}, rulings.get(question))
        for name, part in marked.parts.items():
            column = f"{question}.{name}"
            ruling = rulings.get(column)
            if ruling and not ruling.holds(result.paper, part.answer):
                ruling = None
            if ruling or part.status == "review":
                problem = problem_at(result.paper, question)
                yield Case(column, problem, part, _earlier_answers(problem, marked.parts, name), ruling)


def review_cases(exam: Exam, record: Record) -> list[Case]:
    """Return the open and the settled cases in the paper's order, and for each part the commonest answer first."""
    problem_at = ProblemCache(exam)
    cases = []
    latest_case: dict[object, Case] = {}
    for result in record.results:
        for case in _student_cases(result, record.rulings.get(result.student, {}), problem_at):
            is_typed = "." in case.column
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
    return sorted(cases, key=lambda case: (order[case.column], -len(case.students)))
