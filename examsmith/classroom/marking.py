"""Grades an exam in the database, with the command line's record, clerk and scoring."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from examsmith.classroom.answering import answers_of, is_over
from examsmith.classroom.exams import assemble, load_exam, paper_of, seats_of
from examsmith.grading.clerk import Clerk
from examsmith.grading.record import Record, Script
from examsmith.grading.results import Result
from examsmith.grading.scoring import score
from examsmith.store.tables import StoredExam, StoredSeat
from generator.errors import InputError


def record_of(db: Session, exam: StoredExam) -> Record:
    return Record.model_validate_json(db.scalars(select(StoredExam.record).filter_by(id=exam.id)).one())


def _script(db: Session, seat: StoredSeat) -> Script:
    return Script({part: text for part, text in answers_of(db, seat).items() if text.strip()})


def is_waiting(seat: StoredSeat) -> bool:
    """Whether she has finished in the browser since the exam was last graded."""
    return seat.started is not None and not seat.collected and is_over(seat)


@contextmanager
def marking(db: Session, exam: StoredExam, who: str) -> Iterator[Clerk]:
    """Collect the finished scripts, let the caller make her changes, then score and store all of it or nothing."""
    version, seats = exam.version, seats_of(db, exam)
    clerk, finished = Clerk(load_exam(db, exam, seats), record_of(db, exam), who), list(filter(is_waiting, seats))
    scripts = clerk.record.scripts | {seat.student: _script(db, seat) for seat in finished}
    clerk.take_scripts(scripts, "answered in the browser", add=False)
    yield clerk
    clerk.record.results = score(clerk.exam, clerk.record)
    unchanged = update(StoredExam).filter_by(id=exam.id, version=version).returning(StoredExam.id)
    if not db.scalar(unchanged.values(record=clerk.record.json_bytes().decode(), version=version + 1)):
        db.rollback()
        raise InputError("someone else has just changed this exam's marks; look at them, and try again")
    for seat in finished:
        seat.collected = True
    db.commit()


def result_of(db: Session, seat: StoredSeat) -> Result:
    """From the record; or, if her script is not in it yet, marked now by the same rules."""
    record = record_of(db, seat.exam)
    stored = next((one for one in record.results if one.student == seat.student), None)
    if stored and not is_waiting(seat):
        return stored
    record.scripts = {seat.student: _script(db, seat)} if seat.started else {}
    accepted = (one.paper for rule in record.rules.values() for one in rule.accepted)
    swap = record.swaps.get(seat.student)
    codes = dict.fromkeys([seat.paper, *([swap.paper] if swap else []), *accepted])
    return score(assemble(seat.exam, [paper_of(db, seat.exam_id, code) for code in codes], [seat]), record)[0]
