"""The queue of marks to send to an LMS: one `Score` row for each student and exam.

Saving or handing in clears a seat's `reported`, and marking raises its exam's `version`, each in its own
transaction. So the seats themselves say which marks are still to be queued, and no crash can lose one.

Several processes share the queue. Each leases a score before it sends it, and releases it afterwards.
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
_LEASES_TO_TRY = 8
"""Another process may lease a score first, so several are tried."""


@dataclass(frozen=True)
class Mark:
    """The mark of one attempt."""

    given: float
    maximum: float
    submitted: float
    """When the attempt that earned it ended."""

    @property
    def share(self) -> float:
        return self.given / self.maximum


def queue_finished(db: Session) -> None:
    """Queue the score of each attempt that has been handed in, has run out of time, or has been marked anew."""
    now = time.time()
    # These only narrow the search: `is_over` decides.
    ends = (StoredExam.deadline, StoredSeat.deadline, StoredSeat.sealed, StoredSeat.started + 60 * StoredExam.minutes)
    unreported = (
        select(StoredSeat)
        .join(StoredExam)
        .join(Link, Link.exam_id == StoredExam.id)
        .where(StoredSeat.started.is_not(None), StoredSeat.user_id.is_not(None))
        .where(StoredSeat.reported.is_distinct_from(StoredExam.version))
        .where(or_(StoredSeat.submitted.is_not(None), ~StoredExam.assigned, *(end < now for end in ends)))
        .order_by(StoredSeat.id)
    )
    for seat in filter(is_over, db.scalars(unreported).all()):
        db.execute(update(StoredSeat).filter_by(id=seat.id).values(reported=seat.exam.version))
        new = insert(db, Score).values(exam_id=seat.exam_id, user_id=seat.user_id)
        requeued = {"state": "waiting", "revision": Score.revision + 1}
        db.execute(new.on_conflict_do_update(index_elements=["exam_id", "user_id"], set_=requeued))
        db.commit()
    db.commit()


def send_again(db: Session, link: Link, everything: bool = False) -> None:
    """Make a link's waiting and refused scores due now, or with `everything` all its scores. The caller commits."""
    scores = update(Score).filter_by(exam_id=link.exam_id)
    if not everything:
        scores = scores.where(Score.state.in_(["waiting", "refused"]))
    db.execute(scores.values(state="waiting", revision=Score.revision + 1, due=0, tries=0, taken=False))


def lease_next(db: Session) -> Score | None:
    """Lease the next score that is due, if there is one.

    Its timestamp is fixed now, before its mark is read, so that a newer mark always has a later timestamp.
    """
    now = time.time()
    is_free = (Score.state == "waiting", Score.due <= now, Score.leased_until < now)
    # Moodle compares whole seconds.
    stamp = case((Score.stamp + 1 > now, Score.stamp + 1), else_=now)
    candidates = select(Score.exam_id, Score.user_id).where(*is_free).order_by(Score.due).limit(_LEASES_TO_TRY)
    for exam_id, user_id in db.execute(candidates).all():
        lease = update(Score).filter_by(exam_id=exam_id, user_id=user_id).where(*is_free)
        score: Score | None = db.scalar(lease.values(leased_until=now + LEASE_SECONDS, stamp=stamp).returning(Score))
        db.commit()
        if score:
            return score
    return None


def update_leased(db: Session, score: Score, **values: object) -> bool:
    """Store values in a leased score. Return False, and store nothing, if the lease has passed to another process."""
    leased = update(Score).filter_by(exam_id=score.exam_id, user_id=score.user_id, stamp=score.stamp)
    found = db.scalar(
        leased.values(**values).returning(Score.user_id), execution_options={"synchronize_session": False}
    )
    db.commit()
    return found is not None


def release(db: Session, score: Score, state: str, **values: object) -> None:
    """End a lease, and leave the score in this state. If its mark has changed meanwhile, it goes on waiting."""
    update_leased(
        db, score, state=case((Score.revision == score.revision, state), else_="waiting"), leased_until=0, **values
    )


def pause_platform(db: Session, platform_id: int, until: float) -> None:
    """Send nothing that is waiting for this platform until the given time."""
    links = select(Link.exam_id).filter_by(platform_id=platform_id)
    db.execute(
        update(Score).where(Score.exam_id.in_(links), Score.state == "waiting", Score.due < until).values(due=until)
    )
    db.commit()


def best_mark(db: Session, link: Link, seats: Sequence[StoredSeat]) -> tuple[Mark | None, str]:
    """Return the mark of a student's best settled attempt, and the score's state once the platform has that mark.

    The state is "held" while a review is open, "unmarked" if no attempt has a mark, and otherwise "sent". To be
    disqualified in one attempt is to have 0, whatever the others earned. Of equal attempts the first counts.
    """
    marks: list[Mark] = []
    statuses = set()
    for seat in seats:
        ended = finished_at(seat) if seat.started else None
        if ended is None:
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
