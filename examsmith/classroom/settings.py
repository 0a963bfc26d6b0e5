"""What holds for the whole server."""

from secrets import token_urlsafe

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.store.database import insert
from examsmith.store.tables import Setting


def setting(db: Session, name: str, default: str = "") -> str:
    return db.scalar(select(Setting.value).filter_by(name=name)) or default


def set_setting(db: Session, name: str, value: str) -> None:
    db.execute(
        insert(db, Setting)
        .values(name=name, value=value)
        .on_conflict_do_update(index_elements=["name"], set_={"value": value})
    )
    db.commit()


def set_once(db: Session, name: str, value: str) -> str:
    """The value that stands, which is another process's if that came first."""
    db.execute(insert(db, Setting).values(name=name, value=value).on_conflict_do_nothing())
    db.commit()
    return setting(db, name)


def server_secret(db: Session) -> str:
    return setting(db, "secret") or set_once(db, "secret", token_urlsafe(32))
