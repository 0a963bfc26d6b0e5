"""The stamp in each row of a form, which says what exam it was made for and what stood on the row's paper."""

import json
from collections.abc import Collection
from functools import cache
from hashlib import sha256

from examsmith.exams.exam import Exam, Paper, Stored
from examsmith.grading.bank_items import item_in
from examsmith.tables.reading import Row, Table, tidy
from generator.errors import InputError, brief

HEADING = "examsmith form"
_DRAW_LENGTH = 4


class ForeignFileError(InputError):
    """A file seems to belong to another exam. A teacher who knows better can have it taken anyway."""


def _digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def exam_id(exam: Exam) -> str:
    """Name an exam in a way that outlasts updates. A make-up has its exam's seed, but keeps no paper back."""
    return "ES" + _digest([exam.seed, exam.makeup])[:8].upper()


def _draw(problem: Stored) -> str:
    """Digest what a student was asked. A bank item's key is left out, since it may be corrected later."""
    asked = problem["given"]
    if item := item_in(problem):
        asked = [text.en for text in (item.text, *item.printed_choices())]
    return _digest([problem["question"], asked])[:_DRAW_LENGTH]


def _stamp(exam: Exam, paper: Paper) -> str:
    return "/".join([exam_id(exam), paper.code, "".join(map(_draw, paper.problems))])


def stamps(exam: Exam) -> dict[str, str]:
    """Make each paper's stamp, by its code."""
    return {paper.code: _stamp(exam, paper) for paper in exam.papers}


def stamp_column(table: Table) -> int | None:
    headings = [tidy(heading).casefold() for heading in table.header.cells]
    return headings.index(HEADING) if HEADING in headings else None


class StampCheck:
    """Refuses the rows of a form that was made for another exam, or for problems that are no longer on it."""

    def __init__(self, exam: Exam) -> None:
        self._id, self._papers = exam_id(exam), {paper.code: paper for paper in exam.papers}
        self._redrawn = cache(self._find_redrawn)

    def _find_redrawn(self, code: str, draws: str) -> set[str]:
        old = {draws[start : start + _DRAW_LENGTH] for start in range(0, len(draws), _DRAW_LENGTH)}
        return {problem["question"] for problem in self._papers[code].problems if _draw(problem) not in old}

    def check(self, table: Table, row: Row, stamp: str, questions: Collection[str]) -> None:
        """`questions` are those that the row answers or marks."""
        name, _, rest = stamp.partition("/")
        code, _, draws = rest.partition("/")
        if name != self._id:
            cause = f"this form was made for another exam: its id is {brief(name)}, and this exam's is {self._id}"
        elif code not in self._papers:
            cause = f"this form was made for another exam: this one has no paper {brief(code)}"
        elif redrawn := [question for question in questions if question in self._redrawn(code, draws)]:
            cause = (
                f"this form was made for other problems: {brief(', '.join(redrawn), 200)} has been redrawn since, "
                "or it is another exam's"
            )
        else:
            return
        raise ForeignFileError(cause, place=table.place(row))
