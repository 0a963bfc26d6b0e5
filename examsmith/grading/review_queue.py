"""What awaits a person, and what a person has settled, with identical answers together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256

from examsmith.exams.exam import Exam, ProblemCache
from examsmith.grading.entries import Column, Ruling
from examsmith.grading.marks_sheet import read_mark
from examsmith.grading.record import Record
from examsmith.grading.results import PartResult, Result
from generator.errors import InputError
from generator.keyboard import even_out
from generator.problem import Problem
from generator.text import Text
from graders.judgement import sentences

# Their ids must fit in one cell.
_MOST_TOGETHER = 200


@dataclass
class Case:
    column: Column
    problem: Problem
    marked: PartResult
    earlier: dict[str, str]
    """Her answers to the parts that this one is worked from, unless they are all right."""
    ruling: Ruling | None
    students: list[str] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return self.marked.status == "review"

    @property
    def cause(self) -> Text:
        """Why it is here, or what was said of it."""
        return sentences(self.marked.suspicion, self.marked.feedback)


def checked_ruling(column: Column, most: Fraction, mark: str, reading: str, comment: str, who: str) -> Ruling | None:
    """Of what a person has entered for a case; None if she has cleared it."""
    if comment and not (mark or reading):
        raise InputError("it has a comment, but no mark; give one, or clear the comment")
    if reading and "." not in column:
        raise InputError("this question was marked on paper, so it takes a mark and no retyped answer")
    return Ruling(read_mark(mark, most) if mark else None, who, comment, reading) if mark or reading else None


def digest(*texts: object) -> str:
    return sha256(repr(texts).encode()).hexdigest()[:12]


def answer_digest(answer: str) -> str:
    """The same for answers that differ only in spacing or the width of their signs."""
    return digest(even_out(answer))


def problem_and_answer_digest(problem: Problem, answer: str) -> str:
    """All that a person judges: the problem as it was printed, and the answer."""
    return digest(problem.given.identity(), problem.key("en"), answer_digest(answer))


def _earlier(problem: Problem, parts: dict[str, PartResult], part: str) -> dict[str, str]:
    names = list(parts)[: list(parts).index(part)] if problem.answers[part].follows else []
    all_right = all(parts[name].status == "correct" for name in names)
    return {} if all_right else {name: parts[name].answer for name in names}


def _cases_of(result: Result, rulings: dict[Column, Ruling], solved: ProblemCache) -> Iterator[Case]:
    for question, marked in result.questions.items():
        if not marked.parts and (marked.to_review or (marked.by and question in rulings)):
            whole = PartResult("", "review" if marked.to_review else "partial", marked.score, marked.max, marked.remark)
            yield Case(question, solved(result.paper, question), whole, {}, rulings.get(question))
        for name, part in marked.parts.items():
            ruling = rulings.get(f"{question}.{name}")
            ruling = ruling if ruling and ruling.holds(result.paper, part.answer) else None
            if ruling or part.status == "review":
                problem = solved(result.paper, question)
                yield Case(f"{question}.{name}", problem, part, _earlier(problem, marked.parts, name), ruling)


def review_cases(exam: Exam, record: Record) -> list[Case]:
    """In the paper's order, and for each part the commonest answer first."""
    solved, found, latest = ProblemCache(exam), list[Case](), dict[object, Case]()
    for result in record.results:
        for case in _cases_of(result, record.rulings.get(result.student, {}), solved):
            said = case.ruling and (case.ruling.share, case.ruling.reading, case.ruling.comment)
            earlier = map(answer_digest, case.earlier.values())
            # What was marked on paper has no text to compare.
            alone = "." not in case.column and result.student
            alike = (
                case.column,
                problem_and_answer_digest(case.problem, case.marked.answer),
                *earlier,
                said,
                alone,
                case.is_open,
            )
            if alike not in latest or len(latest[alike].students) == _MOST_TOGETHER:
                latest[alike] = case
                found.append(case)
            latest[alike].students.append(result.student)
    order = {name: index for index, name in enumerate(exam.columns())}
    return sorted(found, key=lambda case: (order[case.column], -len(case.students)))
