"""Stamps the rows of the forms that we print, so that a form cannot be graded against the wrong problems.

Each row of marks.xlsx and responses.xlsx ends in a stamp, such as "ES1A2B3C4D/P001/9f3c07be". It holds the exam's id,
the paper's code, and a short digest of each problem on that paper.
"""

import json
from collections.abc import Collection
from functools import cache
from hashlib import sha256

from examsmith.exams.exam import Exam, Stored
from examsmith.grading.bank_items import item_in
from examsmith.grading.results import questions_in
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import InputError, brief
from generator.text import Text

HEADING = "examsmith form"
_PROBLEM_DIGEST_LENGTH = 4


class ForeignFileError(InputError):
    """A file seems to belong to another exam. A teacher who knows better can have it taken anyway."""


def _digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _exam_id(exam: Exam) -> str:
    """Return an id that stays the same when the exam is updated.

    A make-up exam has the seed of its first sitting, but differs from it in having no make-up paper of its own.
    """
    return "ES" + _digest([exam.seed, exam.makeup])[:8].upper()


def _problem_digest(problem: Stored) -> str:
    """Digest what a student was asked. A bank item's key is left out, since it may be corrected later."""
    asked = problem["given"]
    if item := item_in(problem):
        asked = [text.en for text in (item.text, *item.printed_choices())]
    return _digest([problem["question"], asked])[:_PROBLEM_DIGEST_LENGTH]


def paper_stamps(exam: Exam) -> dict[str, str]:
    """Return each paper's stamp, by the paper's code."""
    stamps = {}
    for paper in exam.papers:
        digests = "".join(map(_problem_digest, paper.problems))
        stamps[paper.code] = f"{_exam_id(exam)}/{paper.code}/{digests}"
    return stamps


def stamp_column(table: Table) -> int | None:
    """Return the column that holds the stamps, or None if the table has none."""
    headings = [tidy(heading).casefold() for heading in table.header.cells]
    return headings.index(HEADING) if HEADING in headings else None


class StampCheck:
    """Refuses the rows of a form that was made for another exam, or for problems that are no longer on it."""

    def __init__(self, exam: Exam) -> None:
        self._exam_id = _exam_id(exam)
        self._papers = {paper.code: paper for paper in exam.papers}
        self._redrawn_questions = cache(self._find_redrawn_questions)

    def _find_redrawn_questions(self, code: str, digests: str) -> set[str]:
        """Return the questions of a paper whose problems are not among a stamp's digests."""
        length = _PROBLEM_DIGEST_LENGTH
        stamped = {digests[start : start + length] for start in range(0, len(digests), length)}
        problems = self._papers[code].problems
        return {problem["question"] for problem in problems if _problem_digest(problem) not in stamped}

    def check(self, table: Table, row: Row, stamp: str, questions: Collection[str]) -> None:
        """Raise a ForeignFileError unless the stamp fits the exam, in the `questions` that the row has filled in."""
        exam_id, _, rest = stamp.partition("/")
        code, _, digests = rest.partition("/")
        if exam_id != self._exam_id:
            cause = Text(
                "this form was made for another exam: its id is {other}, and this exam's is {own}",
                "这张表属于另一场考试：它的标识是 {other}，而本场考试的是 {own}",
            )
            raise ForeignFileError(cause.format(other=brief(exam_id), own=self._exam_id), place=table.place(row))
        if code not in self._papers:
            cause = Text(
                f"this form was made for another exam: this one has no paper {brief(code)}",
                f"这张表属于另一场考试：本场考试没有试卷 {brief(code)}",
            )
            raise ForeignFileError(cause, place=table.place(row))
        filled_in = (question for column in questions for question in questions_in(column))
        redrawn = [question for question in filled_in if question in self._redrawn_questions(code, digests)]
        if redrawn:
            cause = Text(
                "this form was made for other problems: {questions} has been redrawn since, or it is another exam's",
                "这张表对应的不是现在的题目：{questions} 后来重新抽过题，或者这是另一场考试的表",
            ).format(questions=brief(", ".join(redrawn), 200))
            raise ForeignFileError(cause, place=table.place(row))
