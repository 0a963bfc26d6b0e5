"""Secrets that expire. They are in the database, so that one is used once, whichever process is asked."""

import time
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from examsmith.store.tables import Json, Ticket

Step = Literal["invitation", "login", "entry", "choice"]
SECONDS: dict[Step, int] = {"invitation": 24 * 3600, "login": 600, "entry": 120, "choice": 2 * 3600}


def _hash(step: Step, token: str) -> str:
    return sha256(f"{step} {token}".encode(errors="replace")).hexdigest()


def issue(db: Session, step: Step, data: Json, token: str | None = None) -> str:
    token = token or token_urlsafe(24)
    db.execute(delete(Ticket).where(Ticket.expires < time.time()))
    db.add(Ticket(token=_hash(step, token), expires=time.time() + SECONDS[step], data=data))
    db.commit()
    return token


def peek(db: Session, step: Step, token: str) -> Json | None:
    return db.scalar(select(Ticket.data).where(Ticket.token == _hash(step, token), Ticket.expires > time.time()))


def take(db: Session, step: Step, token: str) -> Ticket | None:
    """Of several who ask at once, one gets it."""
    used = delete(Ticket).where(Ticket.token == _hash(step, token), Ticket.expires > time.time())
    row = db.execute(used.returning(Ticket.token, Ticket.expires, Ticket.data)).first()
    db.commit()
    return None if row is None else Ticket(token=row.token, expires=row.expires, data=row.data)
