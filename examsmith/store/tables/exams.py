"""Exams, their papers, and the answers typed in a browser."""

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from examsmith.store.tables.base import FRESH_IDS, Base, Json, Purpose


class StoredExam(Base):
    """With its papers and seats, what an exam folder holds."""

    __tablename__ = "exams"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    purpose: Mapped[Purpose]
    title: Mapped[str]
    created: Mapped[float]
    blueprint: Mapped[str]
    outline: Mapped[Json]
    """exam.json, less its papers and students."""
    record: Mapped[str] = mapped_column(default="{}", deferred=True)
    """grading.json."""
    version: Mapped[int] = mapped_column(default=0)
    """Of the record."""
    assigned: Mapped[bool] = mapped_column(default=False)
    """Whether students can open it."""
    for_all: Mapped[bool] = mapped_column(default=False)
    """Whether each gets a paper as she starts, with no seat made for her before."""
    deadline: Mapped[float | None]
    minutes: Mapped[int | None]
    """From when a student starts."""
    attempts: Mapped[int | None] = mapped_column(default=1)
    released: Mapped[bool] = mapped_column(default=False)
    """Whether a student who has finished sees her marks and the solutions."""

    @property
    def is_practice(self) -> bool:
        return self.purpose in ("mock", "sample")


class StoredPaper(Base):
    __tablename__ = "papers"
    __table_args__ = (UniqueConstraint("exam_id", "code"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    exam_id: Mapped[int] = mapped_column(ForeignKey("exams.id", ondelete="CASCADE"))
    code: Mapped[str]
    problems: Mapped[list[Json]]
    imprints: Mapped[str]


class StoredSeat(Base):
    """One student's go at an exam."""

    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("exam_id", "student"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    exam_id: Mapped[int] = mapped_column(ForeignKey("exams.id", ondelete="CASCADE"))
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"), index=True)
    attempt: Mapped[int] = mapped_column(default=1)
    student: Mapped[str]
    name: Mapped[str]
    group: Mapped[str]
    paper: Mapped[str]
    deadline: Mapped[float | None]
    """Until when she may go on, if that is later than the exam allows."""
    started: Mapped[float | None]
    submitted: Mapped[float | None]
    collected: Mapped[bool] = mapped_column(default=False)
    """Whether the exam's record has her answers."""
    reported: Mapped[int | None]
    """The version of the record at which her mark was queued for an LMS. Saving an answer clears it."""

    exam: Mapped[StoredExam] = relationship(lazy="joined", innerjoin=True)


class Answer(Base):
    __tablename__ = "answers"

    seat_id: Mapped[int] = mapped_column(ForeignKey("seats.id", ondelete="CASCADE"), primary_key=True)
    part: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]
    collected: Mapped[bool] = mapped_column(default=False)
    """Whether it has gone into the record, where the teacher may since have corrected it."""
