"""A student's go at an exam in the browser: when it is open, and what she has typed."""

import time
from collections.abc import Mapping

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from examsmith.classroom.settings import setting
from examsmith.store.database import insert
from examsmith.store.tables import Answer, StoredExam, StoredSeat

# For the last answer to cross a slow network.
GRACE_SECONDS = 10
SOLVER_CHOICES = ("unless-graded", "on", "off")


def due(seat: StoredSeat) -> float | None:
    exam = seat.exam
    timed = seat.started + 60 * exam.minutes if seat.started and exam.minutes else None
    usual = min(filter(None, [exam.deadline, timed]), default=None)
    return max(filter(None, [usual, seat.deadline]), default=None)


def is_over(seat: StoredSeat) -> bool:
    end, is_withdrawn = due(seat), seat.started is not None and not (seat.exam.assigned or seat.exam.is_practice)
    return seat.submitted is not None or is_withdrawn or (end is not None and time.time() > end + GRACE_SECONDS)


def start(db: Session, seat: StoredSeat) -> None:
    if seat.started is None and not is_over(seat):
        db.execute(update(StoredSeat).filter_by(id=seat.id, started=None).values(started=time.time()))
        db.commit()
        db.refresh(seat)


def answers_of(db: Session, seat: StoredSeat) -> dict[str, str]:
    return {part: text for part, text in db.execute(select(Answer.part, Answer.text).filter_by(seat_id=seat.id))}  # noqa: C416


def save(db: Session, seat: StoredSeat, answers: Mapping[str, str], hand_in: bool = False) -> bool:
    """False if it is too late. Once this returns True, the answers are on the disk."""
    if is_over(seat):
        return False
    # This locks the seat, so that no answer slips in after it is handed in.
    still_open = update(StoredSeat).filter_by(id=seat.id, submitted=None).returning(StoredSeat.id)
    if not db.scalar(still_open.values(submitted=time.time() if hand_in else None, collected=False, reported=None)):
        db.rollback()
        return False
    for part, text in answers.items():
        new = insert(db, Answer).values(seat_id=seat.id, part=part, text=text)
        db.execute(
            new.on_conflict_do_update(index_elements=["seat_id", "part"], set_={"text": text, "collected": False})
        )
    db.commit()
    return True


def extend(db: Session, seat: StoredSeat, deadline: float) -> None:
    """Let her go on until then, even if she has handed in."""
    seat.deadline, seat.submitted = deadline, None
    db.commit()


def solver_is_on(db: Session) -> bool:
    """Whether students may have problems of their own solved."""
    choice, now = setting(db, "solver", SOLVER_CHOICES[0]), time.time()
    if choice != "unless-graded":
        return choice == "on"
    graded = select(StoredExam.id).where(StoredExam.assigned, StoredExam.purpose.in_(["paper", "lms"]))
    extended = select(StoredSeat.exam_id).where(StoredSeat.deadline > now, StoredSeat.submitted.is_(None))
    is_open = StoredExam.deadline.is_(None) | (StoredExam.deadline > now) | StoredExam.id.in_(extended)
    return db.scalar(graded.where(is_open).limit(1)) is None
