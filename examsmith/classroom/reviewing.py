"""What a teacher's pages change in an exam's marks: files taken in, and cases of the review queue settled."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.orm import Session

from examsmith.classroom.marking import marking
from examsmith.classroom.refusals import Refusal
from examsmith.grading.clerk import Clerk
from examsmith.grading.intake import take_in, warn_of_gaps
from examsmith.grading.queue import Case, cases, checked_ruling, digest, fingerprint, situation
from examsmith.store.tables import StoredExam
from generator.errors import InputError
from graders.verdict import shown


class Entry(NamedTuple):
    """What a person has typed for a case."""

    mark: str = ""
    reading: str = ""
    comment: str = ""

    @classmethod
    def of(cls, case: Case) -> "Entry":
        if not (ruling := case.ruling):
            return cls()
        mark = "" if ruling.share is None else str(shown(ruling.share * case.marked.max, 2))
        return cls(mark, ruling.reading, ruling.comment)

    def digest(self) -> str:
        return digest(*(text.split() for text in self))


def ticket(case: Case) -> str:
    """It changes with anything that the teacher was shown, so that an old page names no case."""
    judged = situation(case.problem, case.marked.answer)
    return digest(case.column, case.students, judged, case.earlier, case.marked.max, Entry.of(case))


def _still_stands(clerk: Clerk, case: Case) -> bool:
    """A script that has just been collected may have changed since it was scored."""
    question = case.column.partition(".")[0]
    seen = {case.column: case.marked.answer} | {f"{question}.{part}": text for part, text in case.earlier.items()}
    return all(
        fingerprint(clerk.record.answer(student, column)) == fingerprint(text)
        for student in case.students
        for column, text in seen.items()
    )


def settle(db: Session, exam: StoredExam, who: str, entries: Mapping[str, Entry]) -> int:
    """`entries` go by ticket. It returns how many were out of date, and so not applied."""
    with marking(db, exam, who) as clerk:
        found = {ticket(case): case for case in cases(clerk.exam, clerk.record)}
        current = [name for name in entries if name in found and _still_stands(clerk, found[name])]
        for name in current:
            case = found[name]
            try:
                ruling = checked_ruling(case.column, case.marked.max, *entries[name], who)
            except InputError as error:
                raise error.at(f"{case.column} ({case.students[0]})") from None
            for student in case.students:
                clerk.rule(student, case.column, ruling, "review")
    return len(entries) - len(current)


def _marked_from(clerk: Clerk, files: Mapping[str, Path]) -> set[tuple[str, str]]:
    marks = clerk.record.marks
    return {(student, name) for student in marks for name, one in marks[student].items() if one.source in files}


def take_files(db: Session, exam: StoredExam, who: str, files: Mapping[str, Path], may_clear: bool) -> None:
    """An upload is known by its name alone, and two markers may each have a marks.xlsx."""
    with marking(db, exam, who) as clerk:
        before = _marked_from(clerk, files)
        take_in(clerk, files, add=True)
        cleared = sum(question not in clerk.record.marks.get(student, {}) for student, question in before)
        if cleared and not may_clear:
            raise Refusal(
                f"This would take back {cleared} mark(s) from an earlier file of the same name, so nothing changed. "
                "If it is another marker's file, rename it. If you mean to take them back, tick the box.",
                f"这会清除先前同名文件中的 {cleared} 个分数，因此未作任何改动。"
                "如果这是另一位评卷人的文件，请改名后再上传；如果确实要清除，请勾选相应的选项。",
            )
    warn_of_gaps(clerk)
