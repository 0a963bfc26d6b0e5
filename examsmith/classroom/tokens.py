"""The tokens with which other systems use the JSON API. Only their hashes are kept."""

from secrets import token_urlsafe

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from examsmith.classroom.accounts import token_hash
from examsmith.classroom.settings import set_setting
from examsmith.store.tables import Setting
from generator.errors import InputError, unknown
from generator.text import Text

_PREFIX = "api token "


def token_names(db: Session) -> list[str]:
    names = db.scalars(select(Setting.name).where(Setting.name.startswith(_PREFIX)).order_by(Setting.name))
    return [name.removeprefix(_PREFIX) for name in names]


def issue_token(db: Session, name: str) -> str:
    """Make a token for the system with this name, and return it. It cannot be looked up later."""
    if name in token_names(db):
        raise InputError(
            Text(
                f"'{name}' has a token already; revoke it first, or choose another name",
                f"“{name}”已有令牌；请先吊销，或换一个名称",
            )
        )
    token = f"es_{token_urlsafe(32)}"
    set_setting(db, _PREFIX + name, token_hash(token))
    return token


def revoke_token(db: Session, name: str) -> None:
    if name not in token_names(db):
        raise InputError(unknown("token", name, token_names(db)))
    db.execute(delete(Setting).filter_by(name=_PREFIX + name))
    db.commit()


def holder_of(db: Session, token: str) -> str | None:
    """Return the name under which this token is kept, or None if it is not one of ours."""
    return db.scalar(select(Setting.name).where(Setting.name.startswith(_PREFIX), Setting.value == token_hash(token)))
