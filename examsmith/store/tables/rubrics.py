"""Marking on screen: who marks what, the rubric as markers have changed it, and the items chosen for each part.

A marker is named by her login, so that these rows move with their exam between a folder and the server.
"""

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from examsmith.store.tables.base import FRESH_IDS
from examsmith.store.tables.scans import PileRow, WrittenPart


class Assignment(PileRow):
    """A question that a marker may see and mark."""

    __tablename__ = "assignments"
    __table_args__ = (UniqueConstraint("exam_id", "marker", "question"), FRESH_IDS)

    marker: Mapped[str]
    question: Mapped[str]


class Claim(PileRow):
    """One script's question that a marker has on her screen, or is about to have."""

    __tablename__ = "claims"
    __table_args__ = (UniqueConstraint("exam_id", "question", "student"), FRESH_IDS)

    question: Mapped[str]
    student: Mapped[str]
    marker: Mapped[str]
    until: Mapped[float]


class RubricItem(PileRow):
    """An item that a marker has added to a part's rubric, or her change to one of the scheme's."""

    __tablename__ = "rubric_items"
    __table_args__ = (UniqueConstraint("exam_id", "question", "part", "name"), FRESH_IDS)

    question: Mapped[str]
    part: Mapped[str]
    name: Mapped[str]
    label: Mapped[str] = mapped_column(default="")
    """Empty if the scheme's words stand."""
    effect: Mapped[str] = mapped_column(default="")
    """What an added item does with its marks. Empty for one of the scheme's."""
    share: Mapped[str] = mapped_column(default="")
    """Its marks as a fraction of the part's. Empty if the scheme's marks stand."""


class Marking(PileRow):
    """What a marker chose for a part. The first marking gives the part its mark, and a second one checks it."""

    __tablename__ = "markings"
    __table_args__ = (UniqueConstraint("part_id", "is_second"), FRESH_IDS)

    part_id: Mapped[int] = mapped_column(ForeignKey("written_parts.id", ondelete="CASCADE"))
    is_second: Mapped[bool]
    marker: Mapped[str] = mapped_column(default="")
    """Empty while a second marking is still to be done."""
    items: Mapped[list[str]] = mapped_column(JSON, default=list)
    typed_share: Mapped[str] = mapped_column(default="")
    method_share: Mapped[str] = mapped_column(default="")
    formula: Mapped[str] = mapped_column(default="")
    comment: Mapped[str] = mapped_column(default="")
    version: Mapped[int] = mapped_column(default=0)
    """A first marking holds while its part has this version. A second one counts its own changes."""
    is_settled: Mapped[bool] = mapped_column(default=False)
    """Whether the teacher has decided between this second marking and the first."""

    part: Mapped[WrittenPart] = relationship()
