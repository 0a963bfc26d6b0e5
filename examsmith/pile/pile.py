"""The `Pile`: the handle through which one exam's scanned scripts are read and changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Select, exists, select, update
from sqlalchemy.orm import Session

from examsmith.exams.answer_sheets.layouts import Layouts
from examsmith.exams.exam import Exam, Paper, ProblemCache, Seat
from examsmith.store.tables import PileRow, Scan, StoredExam
from generator.errors import InputError, brief
from generator.text import Text

Row = TypeVar("Row", bound=PileRow)


class Pile:
    """One exam's rows in a database. The exam and its layouts are loaded only if they are needed.

    `folder` is where an exam folder keeps its scans. The server has none, and keeps everything in the database.
    """

    def __init__(
        self,
        db: Session,
        exam_id: int,
        load_exam: Callable[[], Exam],
        load_layouts: Callable[[], Layouts],
        folder: Path | None = None,
    ) -> None:
        self.db, self.exam_id, self.folder = db, exam_id, folder
        self._load_exam, self._load_layouts = load_exam, load_layouts
        self._is_changing = False

    @cached_property
    def exam(self) -> Exam:
        return self._load_exam()

    @cached_property
    def layouts(self) -> Layouts:
        return self._load_layouts()

    @cached_property
    def problem_at(self) -> ProblemCache:
        """Call it with a paper's code and a question."""
        return ProblemCache(self.exam)

    @cached_property
    def papers(self) -> dict[str, Paper]:
        return {paper.code: paper for paper in self.exam.papers}

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {seat.student: seat for seat in self.exam.students}

    def seat(self, student: str) -> Seat:
        """Return the seat of the student with this id, or refuse the id."""
        if student not in self.seats:
            name = brief(student)
            raise InputError(Text(f"this exam has no student '{name}'", f"本场考试没有学号为“{name}”的学生"))
        return self.seats[student]

    def select(self, table: type[Row]) -> Select[Row]:
        """Return a query for this exam's rows of a table."""
        return select(table).where(table.exam_id == self.exam_id)

    def get(self, table: type[Row], row_id: int) -> Row:
        """Return this exam's row with that id. Refuse an id that is another exam's, or nobody's."""
        row = self.db.get(table, row_id) if 0 < row_id < 2**31 else None
        if row is None or row.exam_id != self.exam_id:
            raise InputError(
                Text("that is no longer among the scans; load the page again", "扫描件中已没有这一项；请刷新页面")
            )
        return row

    def is_empty(self) -> bool:
        return self.db.scalar(self.select(Scan).limit(1)) is None

    def is_ahead_of_record(self) -> bool:
        """Say whether anything has changed since the pile was last collected into the gradebook."""
        changed = exists().where(Scan.exam_id == self.exam_id, Scan.changes != Scan.changes_collected)
        return bool(self.db.scalar(select(changed)))

    @contextmanager
    def changing(self, *, counts: bool = True, keep: bool = True) -> Iterator[None]:
        """Make a `with` block one transaction, while which nobody else changes this pile. Blocks may be nested.

        It is committed if the block ends well, unless `keep` is false. With `counts`, the gradebook falls behind.
        """
        if self._is_changing:
            yield
            return
        db, self._is_changing = self.db, True
        quietly = {"synchronize_session": False}
        try:
            # An update that changes nothing locks the exam's row in PostgreSQL, and the file in SQLite.
            lock = update(StoredExam).filter_by(id=self.exam_id).values(version=StoredExam.version)
            db.execute(lock, execution_options=quietly)
            db.expire_all()
            yield
            if counts:
                count = update(Scan).filter_by(exam_id=self.exam_id).values(changes=Scan.changes + 1)
                db.execute(count, execution_options=quietly)
            if keep:
                db.commit()
        finally:
            self._is_changing = False
            db.rollback()
