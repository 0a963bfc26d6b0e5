"""The server's settings, counters and uploads."""

from sqlalchemy.orm import Mapped, mapped_column

from examsmith.store.tables.base import Base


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


class Upload(Base):
    """A teacher's bank, picture or Word reference document."""

    __tablename__ = "uploads"

    name: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]
    data: Mapped[bytes] = mapped_column(deferred=True)
    for_practice: Mapped[bool] = mapped_column(default=False)


class Picture(Base):
    """A picture, under the name that problems know it by. It stays when its upload is deleted, as the problems do."""

    __tablename__ = "pictures"

    source: Mapped[str] = mapped_column(primary_key=True)
    width: Mapped[float]
    height: Mapped[float]
    image: Mapped[bytes]
