"""Posts one score from the outbox to the platform's gradebook, and decides what to do if that fails.

LTI calls this Assignment and Grade Services. Most failures pass, so the score is tried again after a growing wait.
"""

import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from examsmith.classroom.answering import is_over
from examsmith.lti import outbox
from examsmith.lti.claims import SCORE_SCOPE, sub_of
from examsmith.lti.connection import Connector, Http, cause_of, signing_registration
from examsmith.lti.outbox import Mark
from examsmith.store.tables import Score, StoredSeat

LONGEST_WAIT = 600
"""Seconds between tries, unless the platform asks for longer."""
_LONGEST_RETRY_AFTER = 24 * 3600
_MOST_DOUBLINGS = 20
# Unauthorised, timed out, in conflict, too early, and too many requests.
_PASSING_STATUSES = (401, 408, 409, 425, 429)
_CANVAS = "https://canvas.instructure.com/lti/submission"


def _iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


def _grade_message(score: Score, mark: Mark | None, is_new: bool) -> Grade:
    """Build the message that gives the platform a mark. With no mark, it erases the one that the platform has."""
    grade = Grade().set_user_id(sub_of(score.user.login)).set_timestamp(_iso_time(score.stamp))
    grade.set_activity_progress("Completed")
    if mark is None:
        return grade.set_grading_progress("NotReady").set_extra_claims({_CANVAS: {"new_submission": False}})
    # Anything but FullyGraded erases the grade in Moodle.
    grade.set_score_given(mark.given).set_score_maximum(mark.maximum).set_grading_progress("FullyGraded")
    # Without a time, Canvas takes the work to be handed in now, which after a review is late.
    when = _iso_time(mark.submitted)
    return grade.set_extra_claims(
        {"submission": {"submittedAt": when}, _CANVAS: {"new_submission": is_new, "submitted_at": when}}
    )


def _put_grade(service: AssignmentsGradesService, score: Score, mark: Mark | None) -> None:
    """Post the mark. Canvas counts each new submission as an attempt, so an attempt is new until it has been taken."""
    is_new = mark is not None and mark.submitted != score.submitted
    try:
        service.put_grade(_grade_message(score, mark, is_new))
    except LtiServiceException as error:
        # Canvas may allow no more attempts, as when it took this one and its reply was lost. It still needs the mark.
        if not is_new or error.response.status_code != 422 or "attempts" not in error.response.text:
            raise
        service.put_grade(_grade_message(score, mark, is_new=False))


def _is_permanent(reply: requests.Response) -> bool:
    """Tell whether the platform would refuse the same score again."""
    status, body = reply.status_code, reply.text.lower()
    # Canvas answers 400 to a stale timestamp, and 403 to too many requests.
    if (status == 400 and "timestamp" in body) or (status == 403 and "rate limit" in body):
        return False
    return 400 <= status < 500 and status not in _PASSING_STATUSES


def _seconds_to_wait(reply: requests.Response) -> float:
    """Read the Retry-After header, which holds a number of seconds or a date."""
    header, seconds = reply.headers.get("Retry-After", "0"), 0.0
    with suppress(ValueError, OverflowError):
        seconds = int(header) if header.isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
    return min(seconds, _LONGEST_RETRY_AFTER)


def retry_later(db: Session, score: Score, cause: str, at_least: float = 0) -> None:
    """Put a leased score back in the outbox. The wait doubles with each try."""
    backoff = min(2 ** min(score.tries, _MOST_DOUBLINGS), LONGEST_WAIT)
    outbox.release(db, score, "waiting", cause=cause, tries=score.tries + 1, due=time.time() + max(at_least, backoff))


def _post(db: Session, score: Score, mark: Mark | None, state: str) -> None:
    """Post the mark, and release the score: in `state` if the platform takes it, else as refused or waiting."""
    link, has_token = score.link, False
    points = {"given": mark.given, "maximum": mark.maximum} if mark else {}
    with Http() as http:
        connector = Connector(signing_registration(db, link.platform), http)
        # From here on the platform may hold this mark or the last, until it says which.
        if not outbox.update_leased(db, score, taken=False, **points):
            return
        try:
            has_token = bool(connector.get_access_token([SCORE_SCOPE]))
            service = AssignmentsGradesService(connector, {"scope": [SCORE_SCOPE], "lineitem": link.line_item})
            _put_grade(service, score, mark)
        except (LtiException, OSError, ValueError, LookupError, TypeError) as error:
            reply: requests.Response | None = getattr(error, "response", None)
            if reply is not None and has_token and _is_permanent(reply):
                outbox.release(db, score, "refused", cause=cause_of(error), tries=0)
                return
            if reply is not None and reply.status_code == 401:
                connector.forget_token(SCORE_SCOPE)
            wait = 0 if reply is None else _seconds_to_wait(reply)
            if wait > 0:
                outbox.pause_platform(db, link.platform_id, time.time() + wait)
            retry_later(db, score, cause_of(error) if has_token else f"token: {cause_of(error)}", wait)
            return
    on_the_platform = {"submitted": mark.submitted} if mark else {"given": None, "maximum": None}
    outbox.release(db, score, state, taken=True, cause="", tries=0, **on_the_platform)


def _needs_sending(score: Score, mark: Mark | None, state: str) -> bool:
    """Tell whether the platform's mark must change. It is neither lowered nor erased while a review is open."""
    if score.given is None or not score.maximum:
        return mark is not None
    if mark is None:
        return state == "unmarked"
    if state == "held" and mark.share < score.given / score.maximum:
        return False
    return not score.taken or (mark.given, mark.maximum) != (score.given, score.maximum)


def send(db: Session, score: Score) -> None:
    """Bring the platform's mark up to date for a leased score. A provisional mark is never sent."""
    seats = db.scalars(select(StoredSeat).filter_by(exam_id=score.exam_id, user_id=score.user_id)).all()
    # An attempt that has been reopened must be queued again when it ends.
    if reopened := [seat.id for seat in seats if seat.reported is not None and not is_over(seat)]:
        db.execute(update(StoredSeat).where(StoredSeat.id.in_(reopened)).values(reported=None))
        db.commit()
    mark, state = outbox.best_mark(db, score.link, seats)
    if not _needs_sending(score, mark, state):
        outbox.release(db, score, state, cause="", tries=0)
    elif not score.link.line_item:
        outbox.release(db, score, "refused", cause="")
    else:
        _post(db, score, mark, state)
