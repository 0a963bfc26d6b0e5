"""Sends one mark from the outbox by Assignment and Grade Services, and decides what a refusal means."""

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
from examsmith.lti.connection import Connector, Http, cause_of, signing
from examsmith.lti.outbox import Mark
from examsmith.store.tables import Score, StoredSeat

LONGEST_WAIT = 600
_CANVAS = "https://canvas.instructure.com/lti/submission"


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


def _grade(score: Score, mark: Mark | None, is_new: bool) -> Grade:
    """Word a mark for the platform. No mark erases the one that it has."""
    grade = Grade().set_user_id(sub_of(score.user.login)).set_timestamp(_moment(score.stamp))
    grade.set_activity_progress("Completed")
    if mark is None:
        return grade.set_grading_progress("NotReady").set_extra_claims({_CANVAS: {"new_submission": False}})
    # Anything but FullyGraded erases the grade in Moodle.
    grade.set_score_given(mark.given).set_score_maximum(mark.maximum).set_grading_progress("FullyGraded")
    # Without a time, Canvas takes the work to be handed in now, which after a review is late.
    when = _moment(mark.submitted)
    return grade.set_extra_claims(
        {"submission": {"submittedAt": when}, _CANVAS: {"new_submission": is_new, "submitted_at": when}}
    )


def _put(service: AssignmentsGradesService, score: Score, mark: Mark | None) -> None:
    """Post the mark. Canvas counts each new submission as an attempt, so an attempt is new until it has been taken."""
    is_new = mark is not None and mark.submitted != score.submitted
    try:
        service.put_grade(_grade(score, mark, is_new))
    except LtiServiceException as error:
        # Canvas allows no more attempts, perhaps as it took this one and its reply was lost. The mark is still due.
        if not is_new or error.response.status_code != 422 or "attempts" not in error.response.text:
            raise
        service.put_grade(_grade(score, mark, is_new=False))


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


def _post(db: Session, score: Score, mark: Mark | None, state: str) -> None:
    link, has_token = score.link, False
    sending = {"given": mark.given, "maximum": mark.maximum} if mark else {}
    with Http() as http:
        connector = Connector(signing(db, link.platform), http)
        # From here on the platform may hold this mark or the last, until it says which.
        if not outbox.note(db, score, taken=False, **sending):
            return None
        try:
            has_token = bool(connector.get_access_token([SCORE_SCOPE]))
            _put(AssignmentsGradesService(connector, {"scope": [SCORE_SCOPE], "lineitem": link.line_item}), score, mark)
        except (LtiException, OSError, ValueError, LookupError, TypeError) as error:
            reply: requests.Response | None = getattr(error, "response", None)
            if reply is not None and has_token and _is_for_good(reply):
                return outbox.release(db, score, "refused", cause=cause_of(error), tries=0)
            if reply is not None and reply.status_code == 401:
                connector.forget_token(SCORE_SCOPE)
            if (wait := 0 if reply is None else _retry_after(reply)) > 0:
                outbox.pause(db, link.platform_id, time.time() + wait)
            return retry(db, score, cause_of(error) if has_token else f"token: {cause_of(error)}", wait)
    held = {"submitted": mark.submitted} if mark else {"given": None, "maximum": None}
    return outbox.release(db, score, state, taken=True, cause="", tries=0, **held)


def _is_news(score: Score, mark: Mark | None, state: str) -> bool:
    """Whether the platform must be told. A mark is neither lowered nor erased while a review is open."""
    if score.given is None or not score.maximum:
        return mark is not None
    if mark is None:
        return state == "unmarked"
    if state == "held" and mark.share < score.given / score.maximum:
        return False
    return not score.taken or (mark.given, mark.maximum) != (score.given, score.maximum)


def send(db: Session, score: Score) -> None:
    """Bring the platform's mark up to date. `score` is leased. A provisional mark is never sent."""
    seats = db.scalars(select(StoredSeat).filter_by(exam_id=score.exam_id, user_id=score.user_id)).all()
    # One that has been reopened is owed again when it ends.
    if reopened := [seat.id for seat in seats if seat.reported is not None and not is_over(seat)]:
        db.execute(update(StoredSeat).where(StoredSeat.id.in_(reopened)).values(reported=None))
        db.commit()
    mark, state = outbox.standing_of(db, score.link, seats)
    if not _is_news(score, mark, state):
        outbox.release(db, score, state, cause="", tries=0)
    elif not score.link.line_item:
        outbox.release(db, score, "refused", cause="")
    else:
        _post(db, score, mark, state)
