"""Works on the piles in the background: reads the scans that were uploaded, and updates a gradebook once all is marked.

What there is to do is kept in the database. So any process can ask for it, and the work goes on after a restart.
"""

import json
import logging
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from threading import Event, RLock, Thread

from sqlalchemy import Engine, delete, func, select
from sqlalchemy.orm import Session

from examsmith.classroom.settings import set_setting, setting
from examsmith.pile.marks import waiting_counts
from examsmith.pile.pile import Pile
from examsmith.pile.readings import list_boxes
from examsmith.running.language import said, speaking
from examsmith.running.notices import collect_notices
from examsmith.store.database import session
from examsmith.store.tables import Scan, Setting
from examsmith.workflows.catching_up import collect_if_behind
from examsmith.workflows.exam_store import ExamStore, Run
from examsmith.workflows.scanning import read_scans
from generator.errors import InputError
from generator.text import Language, Text

_PAUSE_SECONDS = 1
_SECONDS_TO_STOP = 10
_FAILED = Text("Something went wrong on the server; its log says what.", "服务器出错了，详情见服务器日志。")
_IS_UNSETTLED = ~Scan.is_read | (Scan.changes != Scan.changes_collected)
_log = logging.getLogger(__name__)

collecting = RLock()
"""Whoever holds this may change a record. A folder refuses a second change, and this makes it wait instead."""


@dataclass(frozen=True)
class Status:
    """What was asked of the keeper for one exam, and what came of its latest work."""

    is_reading: bool = False
    by: str = ""
    language: Language | None = None
    notices: list[str] = field(default_factory=list)
    fault: str = ""


def _setting_name(exam_id: int) -> str:
    return f"pile {exam_id}"


def status_of(db: Session, exam_id: int) -> Status:
    return Status(**json.loads(setting(db, _setting_name(exam_id), "{}")))


def _save(db: Session, exam_id: int, status: Status) -> None:
    set_setting(db, _setting_name(exam_id), json.dumps(asdict(status)))


def ask_to_read(pile: Pile, who: str, language: Language) -> None:
    """Have the keeper read every page that is unread, and give its notices in this language."""
    with pile.changing(counts=False):
        _save(pile.db, pile.exam_id, Status(True, who, language))


def forget_notices(pile: Pile) -> None:
    with pile.changing(counts=False):
        _save(pile.db, pile.exam_id, replace(status_of(pile.db, pile.exam_id), notices=[], fault=""))


def forget_exam(db: Session, exam_id: int) -> None:
    """Delete the status of an exam that is being deleted, since its notices may name students. The caller commits."""
    db.execute(delete(Setting).filter_by(name=_setting_name(exam_id)))


def has_unread_scan(pile: Pile) -> bool:
    return pile.db.scalar(pile.select(Scan).filter_by(is_read=False).limit(1)) is not None


def bring_up_to_date(store: ExamStore, who: str | None) -> bool:
    """Collect the pile into the gradebook, if that is behind. Return whether it was."""
    with collecting:
        return collect_if_behind(store, Run(who))


class _StoppedError(Exception):
    pass


class PileKeeper:
    """Looks after every pile in a database. `store_of` gives an exam's store, and `model` is the second reader."""

    def __init__(
        self, engine: Engine, store_of: Callable[[Session, int], ExamStore], model: Path | None = None
    ) -> None:
        self._engine, self._store_of, self._model = engine, store_of, model
        self._stopping = Event()
        self._thread = Thread(target=copy_context().run, args=(self._keep,), name="pile-keeper", daemon=True)
        self._changes_last_time: dict[int, int] = {}
        self._changes_examined: dict[int, int] = {}

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Stop after the page that is being read."""
        self._stopping.set()
        self._thread.join(_SECONDS_TO_STOP)

    def _keep(self) -> None:
        while not self._stopping.wait(_PAUSE_SECONDS):
            try:
                self.look_round()
            except Exception:
                _log.exception(said(_FAILED))

    def look_round(self) -> None:
        """Do what is due. A pile is looked at for the gradebook once it has stayed the same since the last round."""
        with session(self._engine) as db:
            unsettled = select(Scan.exam_id, func.sum(Scan.changes)).group_by(Scan.exam_id)
            for exam_id, changes in db.execute(unsettled.where(_IS_UNSETTLED)).all():
                is_quiet = self._changes_last_time.get(exam_id) == changes
                self._changes_last_time[exam_id] = changes
                if status_of(db, exam_id).is_reading:
                    self._work(db, exam_id, is_to_read=True)
                elif is_quiet and self._changes_examined.get(exam_id) != changes:
                    self._changes_examined[exam_id] = changes
                    if _is_all_marked(self._store_of(db, exam_id)):
                        self._work(db, exam_id, is_to_read=False)

    def _work(self, db: Session, exam_id: int, is_to_read: bool) -> None:
        """Read the pile if that is asked for, collect it, and leave word for the teacher of how that went."""
        store, asked, fault = self._store_of(db, exam_id), status_of(db, exam_id), ""
        with speaking(asked.language), collect_notices() as notices:
            try:
                if is_to_read:
                    read_scans(store, self._model, self._go_on_unless_stopped)
                bring_up_to_date(store, asked.by or None)
            except _StoppedError:
                return
            except InputError as error:
                fault = said(error.text)
            except Exception:
                fault = said(_FAILED)
                _log.exception(fault)
        db.rollback()
        with store.pile() as pile, pile.changing(counts=False):
            # More files may have come meanwhile.
            latest = status_of(pile.db, exam_id)
            goes_on = latest.is_reading and has_unread_scan(pile) and not (fault and is_to_read)
            _save(pile.db, exam_id, replace(latest, is_reading=goes_on, notices=notices, fault=fault))

    def _go_on_unless_stopped(self, done: int, total: int) -> None:
        if self._stopping.is_set():
            raise _StoppedError


def _is_all_marked(store: ExamStore) -> bool:
    with store.pile() as pile:
        return not (has_unread_scan(pile) or waiting_counts(pile) or list_boxes(pile, limit=1))
