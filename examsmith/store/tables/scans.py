"""An exam's pile: the files that were scanned, their pages, and what is written in each part and box of a page.

A part and a box belong to their page, and only the page belongs to a student. So a page that turns out to be someone
else's takes along all that was confirmed and marked on it.
"""

from typing import Literal

from sqlalchemy import JSON, ForeignKey, Index, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from examsmith.store.tables.base import FRESH_IDS, Base, Json

PageSort = Literal["sheet", "extra", "blank", "foreign", "unreadable"]
"""A "sheet" is a page of this exam's answer sheet that has been read. An "extra" one is attached to a question."""
PageState = Literal[
    "new", "used", "nameless", "repeat", "copy", "replaced", "extra", "blank", "foreign", "unreadable", "discarded",
    "taken-back",
]  # fmt: skip
"""A "repeat" differs from the page in use, and a "copy" does not. A "new" page's scan is still being read."""
ReadingStatus = Literal["accepted", "blank", "to-confirm", "confirmed"]
Wait = Literal["unconfirmed", "handwriting", "working", "faint", "extra", "unclear", "redrawn", "another key"]
"""Why a part needs a person before the grader can have it."""


class PileRow(Base):
    """A row of a pile. It is deleted with its exam, and moves with it between a folder and the server."""

    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    exam_id: Mapped[int] = mapped_column(ForeignKey("exams.id", ondelete="CASCADE"), index=True, sort_order=-1)


class Scan(PileRow):
    """The files that were handed in together. Once they are read, they are one import of the exam's record."""

    __tablename__ = "scans"
    __table_args__ = FRESH_IDS

    key: Mapped[str]
    """What the record's entry knows it by."""
    is_read: Mapped[bool] = mapped_column(default=False)
    number: Mapped[int | None]
    """The import's number. This and `taken_back` are copied from the record whenever the pile is collected."""
    taken_back: Mapped[bool] = mapped_column(default=False)
    changes: Mapped[int] = mapped_column(default=0)
    """How often the pile has changed since this scan came."""
    changes_collected: Mapped[int] = mapped_column(default=0)


class ScanFile(PileRow):
    __tablename__ = "scan_files"
    __table_args__ = FRESH_IDS

    scan_id: Mapped[int] = mapped_column(ForeignKey("scans.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    digest: Mapped[str]
    pages: Mapped[int]
    pages_read: Mapped[int] = mapped_column(default=0)

    scan: Mapped[Scan] = relationship(lazy="joined", innerjoin=True)


class OriginalChunk(PileRow):
    """A piece of a scanned file as it came. A folder keeps the files themselves instead."""

    __tablename__ = "scan_chunks"
    __table_args__ = (UniqueConstraint("exam_id", "digest", "number"), FRESH_IDS)

    digest: Mapped[str]
    number: Mapped[int]
    data: Mapped[bytes]


class ScannedPage(PileRow):
    __tablename__ = "scanned_pages"
    __table_args__ = (
        UniqueConstraint("file_id", "place"),
        Index("ix_scanned_pages_student", "exam_id", "student"),
        FRESH_IDS,
    )

    file_id: Mapped[int] = mapped_column(ForeignKey("scan_files.id", ondelete="CASCADE"))
    place: Mapped[int]
    """Which page of its file it is, from 1."""
    sort: Mapped[PageSort] = mapped_column(Text)
    state: Mapped[PageState] = mapped_column(Text, default="new")
    """What all the other columns come to. Only `pile.placing` sets it."""
    cause: Mapped[str] = mapped_column(default="")
    """Why it is foreign, unreadable or suspect: a key of `pile.problems.CAUSES`."""
    is_discarded: Mapped[bool] = mapped_column(default=False)

    student: Mapped[str | None]
    paper: Mapped[str] = mapped_column(default="")
    layout: Mapped[str] = mapped_column(default="")
    number: Mapped[int] = mapped_column(default=0)
    """Which page of the answer sheet it is, from 1, or 0 if that is not known."""
    question: Mapped[str] = mapped_column(default="")
    """The question that an extra sheet is attached to."""
    written_id: Mapped[str] = mapped_column(default="")
    suggested: Mapped[str | None]
    """The student whose id is most like the written one."""

    redrawn: Mapped[list[str]] = mapped_column(JSON, default=list)
    """The questions that have been drawn again since the sheet was printed."""
    ruled_paper: Mapped[str] = mapped_column(default="")
    """The paper that the record says the student really sat, if it says so."""
    likeness: Mapped[str] = mapped_column(default="")
    """Pages that show the same writing have the same likeness."""
    placed: Mapped[float] = mapped_column(default=0)
    """When it was given to its student."""
    placed_by: Mapped[str] = mapped_column(default="")
    chosen: Mapped[float] = mapped_column(default=0)
    """When a person preferred it to its repeats, or 0."""

    file: Mapped[ScanFile] = relationship(lazy="joined", innerjoin=True)


class PagePicture(PileRow):
    """A page as a JPEG: aligned at 8 pixels a millimetre if it is a sheet, and otherwise as it came."""

    __tablename__ = "page_pictures"
    __table_args__ = (UniqueConstraint("page_id"), FRESH_IDS)

    page_id: Mapped[int] = mapped_column(ForeignKey("scanned_pages.id", ondelete="CASCADE"))
    data: Mapped[bytes]


class WrittenPart(PileRow):
    """One part of a question on a page, with what a marker has made of it. A question's working has the part ""."""

    __tablename__ = "written_parts"
    __table_args__ = FRESH_IDS

    page_id: Mapped[int] = mapped_column(ForeignKey("scanned_pages.id", ondelete="CASCADE"), index=True)
    question: Mapped[str]
    part: Mapped[str]
    question_number: Mapped[int]
    part_number: Mapped[int]
    """The part's place in its question, from 1. The working has 0."""
    is_area: Mapped[bool]

    # These are worked out from the rest by `pile.deciding`.
    paper: Mapped[str] = mapped_column(default="")
    """The paper whose key applies."""
    is_written: Mapped[bool] = mapped_column(default=False)
    text: Mapped[str] = mapped_column(default="")
    """Its boxes as typed text, once they are all decided."""
    doubt: Mapped[Json | None] = mapped_column(JSON(none_as_null=True))
    """Why its boxes make no one answer, by language."""
    waits: Mapped[Wait | None] = mapped_column(Text)
    basis: Mapped[str] = mapped_column(default="")
    """A digest of all that its boxes were last decided by."""
    review: Mapped[Json | None] = mapped_column(JSON(none_as_null=True))
    """Why the grader sent it to a person when the pile was last collected, by language."""

    # These are a marker's. A share is a fraction of the part's marks, such as "3/4", or empty.
    share: Mapped[str] = mapped_column(default="")
    method_share: Mapped[str] = mapped_column(default="")
    formula: Mapped[str] = mapped_column(default="")
    comment: Mapped[str] = mapped_column(default="")
    mistake: Mapped[str] = mapped_column(default="")
    marked_by: Mapped[str] = mapped_column(default="")
    marked: Mapped[float | None]
    """When the marker saved it."""
    marked_against: Mapped[Json | None] = mapped_column(JSON(none_as_null=True))
    """The "paper" and the student's "earlier" answers as they were when the share was given."""
    version: Mapped[int] = mapped_column(default=0)
    """How often a marker has changed it, so that of two changes at once the second is refused."""

    page: Mapped[ScannedPage] = relationship()


class Reading(PileRow):
    """What stands in one box."""

    __tablename__ = "readings"
    __table_args__ = (Index("ix_readings_status", "exam_id", "status"), FRESH_IDS)

    part_id: Mapped[int] = mapped_column(ForeignKey("written_parts.id", ondelete="CASCADE"), index=True)
    type: Mapped[str]
    row: Mapped[int]
    column: Mapped[int]
    value: Mapped[str]
    label: Mapped[str]
    x: Mapped[float]
    y: Mapped[float]
    width: Mapped[float]
    height: Mapped[float]

    ink: Mapped[str]
    """One of `scanning.ink.Ink`, or else "struck-out" or "unseen"."""
    guess: Mapped[str]
    evidence: Mapped[bytes]
    status: Mapped[ReadingStatus] = mapped_column(Text)
    text: Mapped[str]
    """A number, a ticked box's value, or "written" for an area. It is the guess until the box is decided."""
    confirmed_by: Mapped[str] = mapped_column(default="")
    version: Mapped[int] = mapped_column(default=0)
    """How often a person has changed it."""

    part: Mapped[WrittenPart] = relationship()


class ReadingPicture(PileRow):
    """A box with a margin round it, as a JPEG."""

    __tablename__ = "reading_pictures"
    __table_args__ = (UniqueConstraint("reading_id"), FRESH_IDS)

    reading_id: Mapped[int] = mapped_column(ForeignKey("readings.id", ondelete="CASCADE"))
    data: Mapped[bytes]


class Confirmation(PileRow):
    """One box of a batch that a person confirmed, with what it was before."""

    __tablename__ = "confirmations"
    __table_args__ = FRESH_IDS

    reading_id: Mapped[int] = mapped_column(ForeignKey("readings.id", ondelete="CASCADE"), index=True)
    batch: Mapped[str] = mapped_column(index=True)
    who: Mapped[str]
    at: Mapped[float]
    text: Mapped[str]
    old_status: Mapped[ReadingStatus] = mapped_column(Text)
    old_text: Mapped[str]
    old_who: Mapped[str]
