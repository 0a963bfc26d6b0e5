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
    """The hash of her code or password. With none she cannot sign in."""


class Visit(Base):
    """A sign-in. The browser holds the token, of which this is the hash."""

    __tablename__ = "visits"

    token: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    expires: Mapped[float]
