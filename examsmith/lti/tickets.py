"""Short-lived secrets that carry data from one step of an LTI exchange to the next.

They are kept in the database, so that each is used only once, whichever process is asked. Only a hash of the secret
is stored.
"""

import time
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from examsmith.store.tables import Json, Ticket

Purpose = Literal["invitation", "login", "entry", "choice"]
"""What a ticket allows: to register a platform, to launch, to enter after a launch, or to choose content."""
LIFETIME_SECONDS: dict[Purpose, int] = {"invitation": 24 * 3600, "login": 600, "entry": 120, "choice": 2 * 3600}


def _hash(purpose: Purpose, token: str) -> str:
    return sha256(f"{purpose} {token}".encode(errors="replace")).hexdigest()


def issue(db: Session, purpose: Purpose, data: Json, token: str | None = None) -> str:
    """Store data under a secret, which is made here unless it is given, and return the secret."""
    token = token or token_urlsafe(24)
    db.execute(delete(Ticket).where(Ticket.expires < time.time()))
    db.add(Ticket(token=_hash(purpose, token), expires=time.time() + LIFETIME_SECONDS[purpose], data=data))
    db.commit()
    return token


def peek(db: Session, purpose: Purpose, token: str) -> Json | None:
    """Return a valid ticket's data without using the ticket up."""
    return db.scalar(select(Ticket.data).where(Ticket.token == _hash(purpose, token), Ticket.expires > time.time()))


def take(db: Session, purpose: Purpose, token: str) -> Ticket | None:
    """Use up a valid ticket, and return it. Of several who ask at once, only one gets it."""
    used = delete(Ticket).where(Ticket.token == _hash(purpose, token), Ticket.expires > time.time())
    row = db.execute(used.returning(Ticket.token, Ticket.expires, Ticket.data)).first()
    db.commit()
    return None if row is None else Ticket(token=row.token, expires=row.expires, data=row.data)
