"""Practice with no account, on a server that has no class.

Nothing in a request proves that it comes from this computer, since a proxy can stand in front. So each browser is a
guest with work of its own, and the computer's owner is known by a key that the server prints when it starts.
"""

import hmac
from hashlib import sha256
from secrets import token_urlsafe

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom.accounts import solo_user, token_hash
from examsmith.classroom.merging_accounts import move_work
from examsmith.classroom.settings import server_secret
from examsmith.store.tables import PracticeStep, User


def owner_key(db: Session) -> str:
    """Return the key to the account that `examsmith practice` uses. It is the same at every start."""
    return hmac.new(server_secret(db).encode(), b"the owner's key", sha256).hexdigest()[:24]


def is_owner_key(db: Session, token: str) -> bool:
    return hmac.compare_digest(token_hash(token), token_hash(owner_key(db)))


def owner_has_practised(db: Session) -> bool:
    return db.scalar(select(PracticeStep.id).filter_by(user_id=solo_user(db).id).limit(1)) is not None


def _login(token: str) -> str:
    return f"guest-{token_hash(token)[:12]}"


def new_guest(db: Session) -> tuple[User, str]:
    """Make a guest's account, and return it with the token that the browser keeps."""
    token = token_urlsafe(32)
    guest = User(role="solo", login=_login(token), secret=token_hash(token))
    db.add(guest)
    db.commit()
    return guest, token


def holder_of(db: Session, token: str) -> User | None:
    """Find the guest with this token, or the owner if it is the owner's key."""
    if is_owner_key(db, token):
        return solo_user(db)
    return db.scalar(select(User).filter_by(role="solo", login=_login(token), secret=token_hash(token)))


def hand_to_owner(db: Session, token: str) -> None:
    """Add what the owner did as this guest to the owner's own account."""
    guest, owner = holder_of(db, token), solo_user(db)
    if guest and guest is not owner:
        move_work(db, guest, owner)
        db.commit()
