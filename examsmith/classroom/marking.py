"""Grades an exam in the database, with the command line's record, editor and scoring."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from examsmith.classroom.answering import is_over, lock
from examsmith.classroom.enrolment import expected_at
from examsmith.classroom.exams import assemble, load_exam, paper_of, seats_of, take_seat
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry, Script
from examsmith.grading.record import Record, parse_record
from examsmith.grading.results import Result
from examsmith.grading.scoring import score
from examsmith.store.tables import Answer, ImportedFile, StoredExam, StoredSeat
from generator.errors import InputError


def record_of(db: Session, exam: StoredExam) -> Record:
    """Read the exam's record, with what the seats know better: corrected names, and who has a script to come."""
    record = parse_record(db.scalars(select(StoredExam.record).filter_by(id=exam.id)).one())
    seats = {seat.student: seat for seat in seats_of(db, exam)} if record.results else {}
    for index, result in enumerate(record.results):
        if seat := seats.get(result.student):
            may_yet_sit = exam.assigned and not (result.questions or is_over(seat))
            awaits_script = may_yet_sit or (seat.started is not None and not seat.collected)
            record.results[index] = replace(result, name=seat.name, group=seat.group, awaits_script=awaits_script)
    return record


def _typed_since(db: Session, seat: StoredSeat) -> Script:
    """Give what she has typed that the record does not have yet."""
    answers = db.scalars(select(Answer).filter_by(seat_id=seat.id, collected=False))
    return Script({answer.part: answer.text for answer in answers})


def _seat_the_absent(db: Session, exam: StoredExam) -> None:
    """Who never started has no paper yet, and would be missing from the gradebook."""
    if exam.for_all and exam.purpose == "paper" and exam.deadline is not None and exam.deadline < time.time():
        seated = set(db.scalars(select(StoredSeat.user_id).filter_by(exam_id=exam.id)))
        for user in (user for user in expected_at(db, exam) if user.id not in seated):
            take_seat(db, exam, user)


def is_waiting(seat: StoredSeat) -> bool:
    """Whether she has finished in the browser since the exam was last graded."""
    return seat.started is not None and not seat.collected and is_over(seat)


def _note_collected(db: Session, seat: StoredSeat, script: Script) -> None:
    """Note which answers the record now has. She may have been given more time, and typed on, while it was scored."""
    lock(db, seat)
    answers = db.execute(select(Answer.part, Answer.text).filter_by(seat_id=seat.id, collected=False)).all()
    taken = [part for part, text in answers if script.answers.get(part) == text]
    db.execute(update(Answer).filter_by(seat_id=seat.id).where(Answer.part.in_(taken)).values(collected=True))
    seat.collected = len(taken) == len(answers)


@contextmanager
def marking(db: Session, exam: StoredExam, who: str) -> Iterator[RecordEditor]:
    """Collect the finished scripts, let the caller make her changes, then score and store all of it or nothing."""
    _seat_the_absent(db, exam)
    version, seats = exam.version, seats_of(db, exam)
    editor, finished = (
        RecordEditor(load_exam(db, exam, seats), record_of(db, exam), who),
        list(filter(is_waiting, seats)),
    )
    scripts = {seat.student: _typed_since(db, seat) for seat in finished}
    if scripts:
        editor.enter(Entry(why="answered in the browser", scripts=scripts))
    yield editor
    editor.record.results = score(editor.exam, editor.record)
    unchanged = update(StoredExam).filter_by(id=exam.id, version=version).returning(StoredExam.id)
    if not db.scalar(unchanged.values(record=editor.record.json_bytes().decode(), version=version + 1)):
        db.rollback()
        raise InputError("someone else has just changed this exam's marks; look at them, and try again")
    db.add_all(ImportedFile(exam_id=exam.id, name=name, data=data) for name, data in editor.copies.items())
    for seat in finished:
        _note_collected(db, seat, scripts[seat.student])
    db.commit()


def result_of(db: Session, seat: StoredSeat) -> Result:
    """From the record; or, if her script is not in it yet, marked now by the same rules."""
    record = record_of(db, seat.exam)
    stored = next((one for one in record.results if one.student == seat.student), None)
    if stored and not is_waiting(seat):
        return stored
    if seat.started:
        record.apply(Entry(scripts={seat.student: _typed_since(db, seat)}))
    record.scripts = {seat.student: record.scripts[seat.student]} if seat.started else {}
    accepted = (one.paper for rule in record.rules.values() for one in rule.accepted)
    swap = record.swaps.get(seat.student)
    codes = dict.fromkeys([seat.paper, *([swap.paper] if swap else []), *accepted])
    return score(assemble(seat.exam, [paper_of(db, seat.exam_id, code) for code in codes], [seat]), record)[0]
