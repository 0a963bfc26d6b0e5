"""Saves the marks that a teacher gives in the review queue, which holds the answers that the program could not mark.

The page names each case by a *ticket*, so that a mark is never given to an answer that has changed since it was shown.
"""

from collections.abc import Mapping
from typing import NamedTuple

from examsmith.classroom.database_store import DatabaseStore
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry
from examsmith.grading.review_queue import (
    Case,
    answer_digest,
    checked_ruling,
    digest,
    problem_and_answer_digest,
    review_cases,
)
from examsmith.grading.scoring import score
from examsmith.workflows.exam_store import Run
from generator.errors import InputError
from graders.verdict import round_marks


class Typed(NamedTuple):
    """What the teacher has typed for a case. A `reading` is the student's answer retyped, for the program to mark."""

    mark: str = ""
    reading: str = ""
    comment: str = ""

    @classmethod
    def of(cls, case: Case) -> "Typed":
        """Return what the boxes show when the page is opened."""
        ruling = case.ruling
        if not ruling:
            return cls()
        mark = "" if ruling.share is None else str(round_marks(ruling.share * case.marked.max, 2))
        return cls(mark, ruling.reading, ruling.comment)

    def digest(self) -> str:
        return digest(*(text.split() for text in self))


def ticket(case: Case) -> str:
    """Return a digest of all that the teacher is shown of a case, so that an old page names no case."""
    judged = problem_and_answer_digest(case.problem, case.marked.answer)
    return digest(case.column, case.students, judged, case.earlier, case.marked.max, Typed.of(case))


def _still_stands(editor: RecordEditor, case: Case) -> bool:
    """Say whether the students still have the answers that were shown. A script just collected may have others."""
    question = case.column.partition(".")[0]
    seen = {case.column: case.marked.answer} | {f"{question}.{part}": text for part, text in case.earlier.items()}
    return all(
        answer_digest(editor.record.answer(student, column)) == answer_digest(text)
        for student in case.students
        for column, text in seen.items()
    )


def settle(store: DatabaseStore, who: str, entries: Mapping[str, Typed]) -> int:
    """Save what was typed for each ticket, and score again. Return how many were out of date, and so not saved."""
    with store.editing(Run(who)) as editor:
        found = {ticket(case): case for case in review_cases(editor.exam, editor.record)}
        current = [name for name in entries if name in found and _still_stands(editor, found[name])]
        decision = Entry(why="review")
        for name in current:
            case = found[name]
            try:
                ruling = checked_ruling(case.column, case.marked.max, case.step, *entries[name], who)
            except InputError as error:
                raise error.at(f"{case.column} ({case.students[0]})") from None
            for student in case.students:
                rulings = decision.rulings.setdefault(student, {})
                rulings[case.column] = editor.tie_to_answer(student, case.column, ruling)
        editor.enter(decision)
        editor.record.results = score(editor.exam, editor.record)
    return len(entries) - len(current)
