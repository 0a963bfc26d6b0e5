"""Sends the outbox's scores in the background, so that no student waits for a slow LMS.

Each server process runs `keep_sending` in a thread.
"""

import logging
import time

from sqlalchemy import Engine

from examsmith.lti import outbox
from examsmith.running.language import said
from examsmith.store.database import session
from generator.text import Text

_PAUSE_SECONDS = 1
_PAUSE_AFTER_FAILURE = 10
_SCORES_A_ROUND = 100
_log = logging.getLogger(__name__)


def send_due_scores(engine: Engine) -> None:
    """Queue the attempts that have finished, and send the scores that are due."""
    with session(engine) as db:
        outbox.queue_finished(db)
    # A round ends, even if a slow platform makes each retry due before the others have been tried.
    for _ in range(_SCORES_A_ROUND):
        with session(engine) as db:
            if not (score := outbox.lease_next(db)):
                return
            from examsmith.lti import passback

            # A rollback must not reload the score, which stands for the lease as it was taken.
            db.expunge(score)
            try:
                passback.send(db, db.merge(score, load=False))
            except Exception as error:
                _log.exception(said(Text("A mark could not be sent to the LMS", "有一个成绩未能回传给教学平台")))
                db.rollback()
                passback.retry_later(db, score, type(error).__name__)


def keep_sending(engine: Engine) -> None:
    """Send whatever is due, every second, for as long as the process lives."""
    while True:
        time.sleep(_PAUSE_SECONDS)
        try:
            send_due_scores(engine)
        except Exception:
            _log.exception(said(Text("The outbox could not be read", "无法读取待回传的成绩")))
            time.sleep(_PAUSE_AFTER_FAILURE)
