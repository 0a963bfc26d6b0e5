"""Students' requests to have one question of a scanned script looked at again."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from examsmith.store.tables.base import FRESH_IDS
from examsmith.store.tables.scans import PileRow


class SecondLook(PileRow):
    """One student's request, with the teacher's answer. The mark itself is changed in the exam's record."""

    __tablename__ = "second_looks"
    __table_args__ = (UniqueConstraint("exam_id", "student"), FRESH_IDS)

    student: Mapped[str]
    question: Mapped[str]
    reason: Mapped[str]
    asked: Mapped[float]
    marks_before: Mapped[str]
    """The question's marks as the student saw them, such as "3/4"."""

    answered: Mapped[float | None]
    answered_by: Mapped[str] = mapped_column(default="")
    reply: Mapped[str] = mapped_column(default="")
    marks_after: Mapped[str] = mapped_column(default="")
