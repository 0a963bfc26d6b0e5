"""Sends one mark from the outbox by Assignment and Grade Services, and decides what a refusal means."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException
from pylti1p3.grade import Grade
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from examsmith.classroom.answering import is_over
from examsmith.lms.lti import outbox
from examsmith.lms.lti.claims import SCORE_SCOPE, sub_of
from examsmith.lms.lti.connection import Connector, Http, cause_of, signing
from examsmith.lms.lti.outbox import Mark
from examsmith.store.tables import Score, StoredSeat

LONGEST_WAIT = 600


def _grade(score: Score, mark: Mark) -> Grade:
    """Always FullyGraded: anything else erases the grade in Moodle."""
    stamp = datetime.fromtimestamp(score.stamp, UTC).isoformat(timespec="milliseconds")
    grade = Grade().set_user_id(sub_of(score.user.login)).set_timestamp(stamp)
    grade.set_score_given(mark.given).set_score_maximum(mark.maximum)
    grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
    # Canvas would count a retry or a regrade as one more attempt.
    return grade.set_extra_claims(
        {"https://canvas.instructure.com/lti/submission": {"new_submission": score.given is None}}
    )


def _is_for_good(reply: requests.Response) -> bool:
    """Canvas answers 400 to a stale timestamp, and 403 to too many requests."""
    status, said = reply.status_code, reply.text.lower()
    passing = (status == 400 and "timestamp" in said) or (status == 403 and "rate limit" in said)
    return 400 <= status < 500 and status not in (401, 408, 409, 425, 429) and not passing


def _retry_after(reply: requests.Response) -> float:
    said, seconds = reply.headers.get("Retry-After", "0"), 0.0
    with suppress(ValueError, OverflowError):
        seconds = int(said) if said.isdigit() else parsedate_to_datetime(said).timestamp() - time.time()
    return min(seconds, 24 * 3600)


def retry(db: Session, score: Score, cause: str, at_least: float = 0) -> None:
    wait = max(at_least, min(2 ** min(score.tries, 20), LONGEST_WAIT))
    outbox.release(db, score, "waiting", cause=cause, tries=score.tries + 1, due=time.time() + wait)


def _post(db: Session, score: Score, mark: Mark, state: str) -> None:
    link, grade, has_token = score.link, _grade(score, mark), False
    with Http() as http:
        connector = Connector(signing(db, link.platform), http)
        # From here on the platform may hold this mark or the last, until it says which.
        if not outbox.note(db, score, given=mark.given, maximum=mark.maximum, taken=False):
            return None
        try:
            has_token = bool(connector.get_access_token([SCORE_SCOPE]))
            AssignmentsGradesService(connector, {"scope": [SCORE_SCOPE], "lineitem": link.line_item}).put_grade(grade)
        except (LtiException, OSError, ValueError, LookupError, TypeError) as error:
            reply: requests.Response | None = getattr(error, "response", None)
            if reply is not None and has_token and _is_for_good(reply):
                return outbox.release(db, score, "refused", cause=cause_of(error), tries=0)
            if reply is not None and reply.status_code == 401:
                connector.forget_token(SCORE_SCOPE)
            if (wait := 0 if reply is None else _retry_after(reply)) > 0:
                outbox.pause(db, link.platform_id, time.time() + wait)
            return retry(db, score, cause_of(error) if has_token else f"token: {cause_of(error)}", wait)
    return outbox.release(db, score, state, taken=True, cause="", tries=0)


def send(db: Session, score: Score) -> None:
    """`score` is leased. A provisional mark is never sent, and a mark is not lowered while a review is open."""
    seats = db.scalars(select(StoredSeat).filter_by(exam_id=score.exam_id, user_id=score.user_id)).all()
    # One that has been reopened is owed again when it ends.
    if reopened := [seat.id for seat in seats if seat.reported is not None and not is_over(seat)]:
        db.execute(update(StoredSeat).where(StoredSeat.id.in_(reopened)).values(reported=None))
        db.commit()
    mark, in_review = outbox.best_mark(db, score.link, seats)
    last = Mark(score.given, score.maximum) if score.given is not None and score.maximum else None
    state = "held" if in_review or not mark else "sent"
    if not mark or (last and in_review and mark.share < last.share) or (mark == last and score.taken):
        outbox.release(db, score, state, cause="", tries=0)
    elif not score.link.line_item:
        outbox.release(db, score, "refused", cause="")
    else:
        _post(db, score, mark, state)
