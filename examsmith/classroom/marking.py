"""Reads the marks of an exam in the database.

What a student types in the browser stays in the answers table until the exam is graded. Only then is it *collected*
into the exam's record.
"""

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom.answering import is_over
from examsmith.classroom.exams import assemble_exam, paper_of, seats_of
from examsmith.grading.entries import Entry, Script
from examsmith.grading.record import Record, parse_record
from examsmith.grading.results import Result
from examsmith.grading.scoring import score
from examsmith.store.tables import Answer, StoredExam, StoredSeat


def record_of(db: Session, exam: StoredExam) -> Record:
    """Read the exam's record, with what the seats know better: corrected names, and who has a script to come."""
    record = parse_record(db.scalars(select(StoredExam.record).filter_by(id=exam.id)).one())
    seats = {seat.student: seat for seat in seats_of(db, exam)} if record.results else {}
    for index, result in enumerate(record.results):
        if seat := seats.get(result.student):
            may_yet_sit = exam.assigned and not (result.questions or is_over(seat))
            awaits_script = may_yet_sit or (seat.started is not None and not seat.collected)
            awaits_script |= seat.student in record.scanned and record.scanned[seat.student].has_open_pages
            record.results[index] = replace(result, name=seat.name, group=seat.group, awaits_script=awaits_script)
    return record


def uncollected_answers(db: Session, seat: StoredSeat) -> Script:
    """Return what the student has typed that the record does not have yet."""
    rows = db.execute(select(Answer.part, Answer.text).filter_by(seat_id=seat.id, collected=False))
    return Script({row.part: row.text for row in rows})


def is_waiting(seat: StoredSeat) -> bool:
    """Say whether the student has finished in the browser since the exam was last graded."""
    return seat.started is not None and not seat.collected and is_over(seat)


def result_of(db: Session, seat: StoredSeat) -> Result:
    """Return one student's result. If the record lacks the script, it is marked now by the same rules, and not kept."""
    record = record_of(db, seat.exam)
    stored = next((result for result in record.results if result.student == seat.student), None)
    if stored and not is_waiting(seat):
        return stored
    if seat.started:
        record.apply(Entry(scripts={seat.student: uncollected_answers(db, seat)}))
        record.scripts = {seat.student: record.scripts[seat.student]}
    else:
        record.scripts = {}
    # Scoring needs the student's own paper, and those on which a regrade has accepted another answer.
    codes = [seat.paper]
    if sat := record.swaps.get(seat.student) or record.scanned.get(seat.student):
        codes.append(sat.paper)
    for rule in record.rules.values():
        codes += [accepted.paper for accepted in rule.accepted]
    papers = [paper_of(db, seat.exam_id, code) for code in dict.fromkeys(codes)]
    return score(assemble_exam(seat.exam, papers, [seat]), record)[0]
