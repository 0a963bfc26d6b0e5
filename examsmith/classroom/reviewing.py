"""Settles cases of the review queue, as a teacher's page sends them."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy.orm import Session

from examsmith.classroom.marking import marking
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
from examsmith.store.tables import StoredExam
from generator.errors import InputError
from graders.verdict import shown


class Typed(NamedTuple):
    """What a person has typed for a case."""

    mark: str = ""
    reading: str = ""
    comment: str = ""

    @classmethod
    def of(cls, case: Case) -> "Typed":
        if not (ruling := case.ruling):
            return cls()
        mark = "" if ruling.share is None else str(shown(ruling.share * case.marked.max, 2))
        return cls(mark, ruling.reading, ruling.comment)

    def digest(self) -> str:
        return digest(*(text.split() for text in self))


def ticket(case: Case) -> str:
    """It changes with anything that the teacher was shown, so that an old page names no case."""
    judged = problem_and_answer_digest(case.problem, case.marked.answer)
    return digest(case.column, case.students, judged, case.earlier, case.marked.max, Typed.of(case))


def _still_stands(editor: RecordEditor, case: Case) -> bool:
    """A script that has just been collected may have changed since it was scored."""
    question = case.column.partition(".")[0]
    seen = {case.column: case.marked.answer} | {f"{question}.{part}": text for part, text in case.earlier.items()}
    return all(
        answer_digest(editor.record.answer(student, column)) == answer_digest(text)
        for student in case.students
        for column, text in seen.items()
    )


def settle(db: Session, exam: StoredExam, who: str, entries: Mapping[str, Typed]) -> int:
    """`entries` go by ticket. It returns how many were out of date, and so not applied."""
    with marking(db, exam, who) as editor:
        found = {ticket(case): case for case in review_cases(editor.exam, editor.record)}
        current = [name for name in entries if name in found and _still_stands(editor, found[name])]
        decision = Entry(why="review")
        for name in current:
            case = found[name]
            try:
                ruling = checked_ruling(case.column, case.marked.max, *entries[name], who)
            except InputError as error:
                raise error.at(f"{case.column} ({case.students[0]})") from None
            for student in case.students:
                hers = decision.rulings.setdefault(student, {})
                hers[case.column] = editor.tie_to_answer(student, case.column, ruling)
        editor.enter(decision)
    return len(entries) - len(current)
