"""The thread in each server process that empties the outbox."""

import logging
import time
from threading import Thread

from sqlalchemy import Engine

from examsmith.lti import outbox
from examsmith.store.database import session

_PAUSE_SECONDS = 1
_log = logging.getLogger(__name__)


def deliver(engine: Engine) -> None:
    """Everything that is due now."""
    with session(engine) as db:
        outbox.queue_finished(db)
    # A round ends, even if a slow platform makes each retry due before the others have been tried.
    for _ in range(100):
        with session(engine) as db:
            if not (score := outbox.claim(db)):
                return
            from examsmith.lti import passback

            # A rollback must not refresh it: it stands for the lease as it was taken.
            db.expunge(score)
            try:
                passback.send(db, db.merge(score, load=False))
            except Exception as error:
                _log.exception("A mark could not be sent to the LMS")
                db.rollback()
                passback.retry(db, score, type(error).__name__)


def _run(engine: Engine) -> None:
    while True:
        time.sleep(_PAUSE_SECONDS)
        try:
            deliver(engine)
        except Exception:
            _log.exception("The outbox could not be read")
            time.sleep(10 * _PAUSE_SECONDS)


def start(engine: Engine) -> None:
    Thread(target=_run, args=(engine,), name="grade-sender", daemon=True).start()
