"""The marks that an LMS is owed.

Saving or handing in clears a seat's `reported`, and marking raises its exam's `version`, each in its own transaction.
So the seats themselves say what is owed, and no crash can lose it.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import case, or_, select, update
from sqlalchemy.orm import Session

from examsmith.classroom.answering import finished_at, is_over
from examsmith.classroom.marking import result_of
from examsmith.store.database import insert
from examsmith.store.tables import Link, Score, StoredExam, StoredSeat

LEASE_SECONDS = 60


@dataclass(frozen=True)
class Mark:
    given: float
    maximum: float
    submitted: float
    """When the attempt that earned it ended."""

    @property
    def share(self) -> float:
        return self.given / self.maximum


def queue_finished(db: Session) -> None:
    """Queue each attempt that has been handed in, has run out of time, or has been marked anew."""
    now, seat, exam = time.time(), StoredSeat, StoredExam
    # These only narrow the search: `is_over` decides.
    ends = (exam.deadline, seat.deadline, seat.sealed, seat.started + 60 * exam.minutes)
    owed = (
        select(seat)
        .join(exam)
        .join(Link, Link.exam_id == exam.id)
        .where(seat.started.is_not(None), seat.user_id.is_not(None), seat.reported.is_distinct_from(exam.version))
        .where(or_(seat.submitted.is_not(None), ~exam.assigned, *(end < now for end in ends)))
        .order_by(seat.id)
    )
    for one in filter(is_over, db.scalars(owed).all()):
        db.execute(update(seat).filter_by(id=one.id).values(reported=one.exam.version))
        new = insert(db, Score).values(exam_id=one.exam_id, user_id=one.user_id)
        again = {"state": "waiting", "revision": Score.revision + 1}
        db.execute(new.on_conflict_do_update(index_elements=["exam_id", "user_id"], set_=again))
        db.commit()
    db.commit()


def send_again(db: Session, link: Link, everything: bool = False) -> None:
    """What was refused or is waiting; or also what the platform has taken. The caller commits."""
    scores = update(Score).filter_by(exam_id=link.exam_id)
    scores = scores if everything else scores.where(Score.state.in_(["waiting", "refused"]))
    db.execute(scores.values(state="waiting", revision=Score.revision + 1, due=0, tries=0, taken=False))


def claim(db: Session) -> Score | None:
    """Lease the next one that is due. Its timestamp is fixed before its mark is read, so the two rise together."""
    now = time.time()
    free = (Score.state == "waiting", Score.due <= now, Score.leased_until < now)
    # Moodle compares whole seconds.
    stamp = case((Score.stamp + 1 > now, Score.stamp + 1), else_=now)
    for exam_id, user_id in db.execute(
        select(Score.exam_id, Score.user_id).where(*free).order_by(Score.due).limit(8)
    ).all():
        lease = update(Score).filter_by(exam_id=exam_id, user_id=user_id).where(*free)
        score: Score | None = db.scalar(lease.values(leased_until=now + LEASE_SECONDS, stamp=stamp).returning(Score))
        db.commit()
        if score:
            return score
    return None


def note(db: Session, score: Score, **values: object) -> bool:
    """False if the lease has passed to another process."""
    ours = update(Score).filter_by(exam_id=score.exam_id, user_id=score.user_id, stamp=score.stamp)
    found = db.scalar(ours.values(**values).returning(Score.user_id), execution_options={"synchronize_session": False})
    db.commit()
    return found is not None


def release(db: Session, score: Score, state: str, **values: object) -> None:
    """If the mark has changed meanwhile, it goes on waiting."""
    note(db, score, state=case((Score.revision == score.revision, state), else_="waiting"), leased_until=0, **values)


def pause(db: Session, platform_id: int, until: float) -> None:
    links = select(Link.exam_id).filter_by(platform_id=platform_id)
    db.execute(
        update(Score).where(Score.exam_id.in_(links), Score.state == "waiting", Score.due < until).values(due=until)
    )
    db.commit()


def standing_of(db: Session, link: Link, seats: Sequence[StoredSeat]) -> tuple[Mark | None, str]:
    """Give the mark of her best settled attempt, and the state of her score once the platform has that.

    To be disqualified in one attempt is to have 0, whatever the others earned. Of equal attempts the first counts.
    """
    marks: list[Mark] = []
    statuses = set()
    for seat in seats:
        if not seat.started or (ended := finished_at(seat)) is None:
            continue
        result = result_of(db, seat)
        mark = Mark(float(result.total or 0), float(result.max) or link.activity.maximum or 1, ended)
        if result.status == "disqualified":
            return mark, "sent"
        if result.status == "final":
            marks.append(mark)
        statuses.add(result.status)
    best = max(marks, key=lambda mark: (mark.share, -mark.submitted), default=None)
    if "provisional" in statuses or not statuses:
        return best, "held"
    return best, "sent" if best else "unmarked"
