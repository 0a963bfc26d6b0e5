"""Who can sign in, and who has."""

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from examsmith.store.tables.base import FRESH_IDS, Base, Role


class User(Base):
    __tablename__ = "users"
    __table_args__ = (UniqueConstraint("role", "login"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    role: Mapped[Role]
    login: Mapped[str]
    name: Mapped[str] = mapped_column(default="")
    group: Mapped[str] = mapped_column(default="")
    secret: Mapped[str] = mapped_column(default="")
    """The hash of the code or password. With none, the user cannot sign in."""
    removed: Mapped[float | None]
    """When the student was taken out of the class. The work stays, in case the student is enrolled again."""


class Latecomer(Base):
    """A student who was enrolled after an exam had closed, and so was not absent from it."""

    __tablename__ = "latecomers"

    exam_id: Mapped[int] = mapped_column(ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    enrolled: Mapped[float]


class Visit(Base):
    """A sign-in. The browser holds the token, of which this is the hash."""

    __tablename__ = "visits"

    token: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    expires: Mapped[float]
