"""The tables. Times are seconds since 1970, so that no time zone comes into them."""

from typing import Any, Literal

from sqlalchemy import JSON, Dialect, Double, ForeignKey, Index, MetaData, Text, TypeDecorator, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Role = Literal["teacher", "student", "solo", "lms"]
Purpose = Literal["paper", "mock", "sample", "lms"]
Json = dict[str, Any]
# An old page must not reach a new row through the id of one that was deleted.
_FRESH_IDS = {"sqlite_autoincrement": True}


class AnyText(TypeDecorator[str]):
    """PostgreSQL takes no NUL, and no database half of a surrogate pair."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd").encode(errors="replace").decode()


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map = {str: AnyText, Role: Text, Purpose: Text, float: Double, Json: JSON, list[Json]: JSON}  # noqa: RUF012


class Setting(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Counter(Base):
    """How often something has been done in a minute."""

    __tablename__ = "counters"

    name: Mapped[str] = mapped_column(primary_key=True)
    minute: Mapped[int] = mapped_column(primary_key=True)
    count: Mapped[int]


class User(Base):
    __tablename__ = "users"
    __table_args__ = (UniqueConstraint("role", "login"), _FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    role: Mapped[Role]
    login: Mapped[str]
    name: Mapped[str] = mapped_column(default="")
    group: Mapped[str] = mapped_column(default="")
    secret: Mapped[str] = mapped_column(default="")
    """The hash of her code or password. With none she cannot sign in."""


class Visit(Base):
    """A sign-in. The browser holds the token, of which this is the hash."""

    __tablename__ = "visits"

    token: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    expires: Mapped[float]


class Upload(Base):
    """A teacher's bank, picture or Word reference document."""

    __tablename__ = "uploads"

    name: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]
    data: Mapped[bytes] = mapped_column(deferred=True)
    for_practice: Mapped[bool] = mapped_column(default=False)


class Picture(Base):
    """As problems name it. It outlasts its upload, since they do."""

    __tablename__ = "pictures"

    source: Mapped[str] = mapped_column(primary_key=True)
    width: Mapped[float]
    height: Mapped[float]
    image: Mapped[bytes]


class Exercise(Base):
    """A practice problem. It is stored, so that its link shows the same problem for good."""

    __tablename__ = "exercises"

    slug: Mapped[str] = mapped_column(primary_key=True)
    topic: Mapped[str]
    level: Mapped[str]
    problem: Mapped[Json]


class Step(Base):
    """One thing that a student did on an exercise. Two requests that race for one number make one step."""

    __tablename__ = "steps"
    __table_args__ = (UniqueConstraint("user_id", "slug", "number"), Index(None, "at"), Index(None, "user_id", "id"))

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    slug: Mapped[str] = mapped_column(ForeignKey("exercises.slug"))
    number: Mapped[int]
    at: Mapped[float]
    action: Mapped[str]
    part: Mapped[str] = mapped_column(default="")
    answer: Mapped[str] = mapped_column(default="")
    status: Mapped[str] = mapped_column(default="")
    share: Mapped[float] = mapped_column(default=0.0)
    weight: Mapped[float] = mapped_column(default=0.0)
    """The part's share of the problem's marks."""
    mistake: Mapped[str] = mapped_column(default="")


class StoredExam(Base):
    """With its papers and seats, what an exam folder holds."""

    __tablename__ = "exams"
    __table_args__ = _FRESH_IDS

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
    __table_args__ = (UniqueConstraint("exam_id", "student"), _FRESH_IDS)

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


class Platform(Base):
    """An LMS that may launch this server as an LTI tool."""

    __tablename__ = "lti_platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"), _FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    issuer: Mapped[str]
    client_id: Mapped[str]
    deployments: Mapped[str]
    """Their ids, between spaces. With none, any that the platform signs for is taken."""
    login_url: Mapped[str]
    token_url: Mapped[str]
    keys_url: Mapped[str]
    audience: Mapped[str] = mapped_column(default="")
    """Of a request for a token, if it is not `token_url`."""
    shares_banks: Mapped[bool] = mapped_column(default=False)
    """Whether its instructors may draw on the teacher's uploaded banks."""


class Ticket(Base):
    """One step of a registration or a launch. The browser holds the token, of which this is the hash."""

    __tablename__ = "lti_tickets"

    token: Mapped[str] = mapped_column(primary_key=True)
    expires: Mapped[float] = mapped_column(index=True)
    data: Mapped[Json]


class Activity(Base):
    """What an instructor chose by deep linking. Copies of her course name it too."""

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
    """waiting, sent, refused, or held for a review."""
    cause: Mapped[str] = mapped_column(default="")
    revision: Mapped[int] = mapped_column(default=0)
    """It rises whenever the mark may have changed."""
    tries: Mapped[int] = mapped_column(default=0)
    due: Mapped[float] = mapped_column(default=0.0)
    leased_until: Mapped[float] = mapped_column(default=0.0)
    stamp: Mapped[float] = mapped_column(default=0.0)
    """The timestamp of the last try."""
    given: Mapped[float | None]
    maximum: Mapped[float | None]
    taken: Mapped[bool] = mapped_column(default=False)
    """Whether the platform is known to hold `given`."""

    link: Mapped[Link] = relationship()
    user: Mapped[User] = relationship()
