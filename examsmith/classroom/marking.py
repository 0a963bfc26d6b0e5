"""Grades an exam in the database, with the command line's record, clerk and scoring."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from examsmith.classroom.answering import is_over
from examsmith.classroom.enrolment import expected_at
from examsmith.classroom.exams import assemble, load_exam, paper_of, seats_of, take_seat
from examsmith.grading.clerk import Clerk
from examsmith.grading.record import Record, Script
from examsmith.grading.results import Result
from examsmith.grading.scoring import score
from examsmith.store.tables import Answer, StoredExam, StoredSeat
from generator.errors import InputError


def record_of(db: Session, exam: StoredExam) -> Record:
    """Read the exam's record. Names and classes are the seats', where the teacher may since have corrected them."""
    record = Record.model_validate_json(db.scalars(select(StoredExam.record).filter_by(id=exam.id)).one())
    seats = db.execute(select(StoredSeat.student, StoredSeat.name, StoredSeat.group).filter_by(exam_id=exam.id))
    who = {student: {"name": name, "group": group} for student, name, group in seats}
    record.results = [replace(result, **who.get(result.student, {})) for result in record.results]
    return record


def _script(db: Session, seat: StoredSeat, record: Record) -> Script:
    """What the record has of hers, with what she has typed since."""
    old = record.scripts.get(seat.student, Script())
    new = {one.part: one.text for one in db.scalars(select(Answer).filter_by(seat_id=seat.id, collected=False))}
    answers = {part: text for part, text in (old.answers | new).items() if text.strip()}
    return Script(answers, {part: why for part, why in old.doubts.items() if part not in new})


def _seat_the_absent(db: Session, exam: StoredExam) -> None:
    """Who never started has no paper yet, and would be missing from the gradebook."""
    if exam.for_all and exam.purpose == "paper" and exam.deadline is not None and exam.deadline < time.time():
        seated = set(db.scalars(select(StoredSeat.user_id).filter_by(exam_id=exam.id)))
        for user in (user for user in expected_at(db, exam) if user.id not in seated):
            take_seat(db, exam, user)


def is_waiting(seat: StoredSeat) -> bool:
    """Whether she has finished in the browser since the exam was last graded."""
    return seat.started is not None and not seat.collected and is_over(seat)


@contextmanager
def marking(db: Session, exam: StoredExam, who: str) -> Iterator[Clerk]:
    """Collect the finished scripts, let the caller make her changes, then score and store all of it or nothing."""
    _seat_the_absent(db, exam)
    version, seats = exam.version, seats_of(db, exam)
    clerk, finished = Clerk(load_exam(db, exam, seats), record_of(db, exam), who), list(filter(is_waiting, seats))
    scripts = clerk.record.scripts | {seat.student: _script(db, seat, clerk.record) for seat in finished}
    clerk.take_scripts(scripts, "answered in the browser", add=False)
    yield clerk
    clerk.record.results = score(clerk.exam, clerk.record)
    unchanged = update(StoredExam).filter_by(id=exam.id, version=version).returning(StoredExam.id)
    if not db.scalar(unchanged.values(record=clerk.record.json_bytes().decode(), version=version + 1)):
        db.rollback()
        raise InputError("someone else has just changed this exam's marks; look at them, and try again")
    for seat in finished:
        seat.collected = True
        db.execute(update(Answer).filter_by(seat_id=seat.id).values(collected=True))
    db.commit()


def result_of(db: Session, seat: StoredSeat) -> Result:
    """From the record; or, if her script is not in it yet, marked now by the same rules."""
    record = record_of(db, seat.exam)
    stored = next((one for one in record.results if one.student == seat.student), None)
    if stored and not is_waiting(seat):
        return stored
    record.scripts = {seat.student: _script(db, seat, record)} if seat.started else {}
    accepted = (one.paper for rule in record.rules.values() for one in rule.accepted)
    swap = record.swaps.get(seat.student)
    codes = dict.fromkeys([seat.paper, *([swap.paper] if swap else []), *accepted])
    return score(assemble(seat.exam, [paper_of(db, seat.exam_id, code) for code in codes], [seat]), record)[0]
