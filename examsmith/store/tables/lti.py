"""The tables for LTI, the standard by which an LMS sends its students to this server and takes their marks back."""

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from examsmith.store.tables.base import FRESH_IDS, Base, Json
from examsmith.store.tables.exams import StoredExam
from examsmith.store.tables.people import User


class Platform(Base):
    """An LMS that may launch this server as an LTI tool."""

    __tablename__ = "lti_platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    issuer: Mapped[str]
    client_id: Mapped[str]
    deployments: Mapped[str]
    """The ids of its deployments, between spaces. With none, any that the platform signs for is taken."""
    login_url: Mapped[str]
    token_url: Mapped[str]
    keys_url: Mapped[str]
    audience: Mapped[str] = mapped_column(default="")
    """The audience to name when asking for an access token, if it is not `token_url`."""
    shares_banks: Mapped[bool] = mapped_column(default=False)
    """Whether its instructors may draw on the teacher's uploaded banks."""


class Ticket(Base):
    """One step of a registration or a launch. The browser holds the token, of which this is the hash."""

    __tablename__ = "lti_tickets"

    token: Mapped[str] = mapped_column(primary_key=True)
    expires: Mapped[float] = mapped_column(index=True)
    data: Mapped[Json]


class Activity(Base):
    """What an instructor chose to add to a course. Copies of that course name it too."""

    __tablename__ = "lti_activities"

    key: Mapped[str] = mapped_column(primary_key=True)
    platform_id: Mapped[int] = mapped_column(ForeignKey("lti_platforms.id", ondelete="CASCADE"))
    title: Mapped[str]
    blueprint: Mapped[str]
    maximum: Mapped[float]
    terms: Mapped[Json]
    """The attempts, deadline, minutes and release that each of its exams starts with."""


class Link(Base):
    """An activity at one place in one course. Each has an exam of its own, so that gradebooks never mix."""

    __tablename__ = "lti_links"
    __table_args__ = (UniqueConstraint("activity_key", "context", "resource"),)

    exam_id: Mapped[int] = mapped_column(ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True)
    platform_id: Mapped[int] = mapped_column(ForeignKey("lti_platforms.id", ondelete="CASCADE"))
    activity_key: Mapped[str] = mapped_column(ForeignKey("lti_activities.key", ondelete="CASCADE"))
    context: Mapped[str]
    resource: Mapped[str]
    line_item: Mapped[str] = mapped_column(default="")
    members_url: Mapped[str] = mapped_column(default="")

    exam: Mapped[StoredExam] = relationship()
    platform: Mapped[Platform] = relationship()
    activity: Mapped[Activity] = relationship()


class Score(Base):
    """The outbox: one student's mark for one link, on its way to the platform."""

    __tablename__ = "lti_scores"

    exam_id: Mapped[int] = mapped_column(ForeignKey("lti_links.exam_id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    state: Mapped[str] = mapped_column(default="waiting", index=True)
    """One of: waiting, sent, refused, held (for a review), or unmarked (the student is deferred or exempt)."""
    cause: Mapped[str] = mapped_column(default="")
    revision: Mapped[int] = mapped_column(default=0)
    """It rises whenever the mark may have changed."""
    tries: Mapped[int] = mapped_column(default=0)
    due: Mapped[float] = mapped_column(default=0.0)
    """When to try sending it next."""
    leased_until: Mapped[float] = mapped_column(default=0.0)
    """Until then one process is sending it, and the others leave it alone."""
    stamp: Mapped[float] = mapped_column(default=0.0)
    """The timestamp of the last try."""
    given: Mapped[float | None]
    maximum: Mapped[float | None]
    taken: Mapped[bool] = mapped_column(default=False)
    """Whether the platform is known to hold `given`."""
    submitted: Mapped[float | None]
    """When the attempt ended that the platform is known to have recorded as the student's submission."""

    link: Mapped[Link] = relationship()
    user: Mapped[User] = relationship()
