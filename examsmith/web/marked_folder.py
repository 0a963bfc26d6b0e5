"""The exam folder that `examsmith mark` serves, with the key that signs its teacher in."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from secrets import token_urlsafe
from typing import TypeVar

from sqlalchemy import Engine
from sqlalchemy.orm import Session

from examsmith.exams.answer_sheets.layouts import LAYOUTS_FILE, Layouts, read_layouts
from examsmith.exams.exam import EXAM_FILE, Exam, read_exam
from examsmith.pile.names import DATABASE, SCANS_FOLDER
from examsmith.pile.pile import Pile
from examsmith.store.database import open_database
from examsmith.workflows.folder_store import FolderStore
from generator.errors import InputError
from generator.text import Text

_NO_SHEETS = Text(
    "this exam has no answer sheets that can be scanned; set answer_sheet: true, and print them as PDF",
    "这场考试还没有可供扫描的答题纸；请设置“answer_sheet: true”，并生成 PDF 格式的答题纸",
)

Contents = TypeVar("Contents")


def _until_changed(path: Path, read: Callable[[], Contents]) -> Callable[[], Contents]:
    """Return a function that reads a file again only when it has changed, as `examsmith update` may do at any time."""
    read_version = lru_cache(maxsize=1)(lambda version: read())

    def read_latest() -> Contents:
        status = path.stat() if path.is_file() else None
        return read_version(status and (status.st_mtime_ns, status.st_size, status.st_ino))

    return read_latest


class MarkedFolder:
    """An exam folder whose database, scans/scans.db, also holds the accounts of those who mark it."""

    def __init__(self, path: Path, model: Path | None = None) -> None:
        self.path, self.model = path, model
        self.store = FolderStore(path)
        self.key = token_urlsafe(24)
        self.exam: Callable[[], Exam] = _until_changed(path / EXAM_FILE, lambda: read_exam(path))
        self.layouts: Callable[[], Layouts] = _until_changed(path / LAYOUTS_FILE, lambda: read_layouts(path))
        self.exam()
        if not self.layouts():
            raise InputError(_NO_SHEETS, place=str(path))
        with self.store.pile() as pile:
            self.exam_id = pile.exam_id

    def open_database(self) -> Engine:
        return open_database(str((self.path / DATABASE).absolute()))

    def pile(self, db: Session) -> Pile:
        """Return the pile, on a session of the folder's database."""
        return Pile(db, self.exam_id, self.exam, self.layouts, self.path / SCANS_FOLDER)
