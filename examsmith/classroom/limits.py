"""Counts what is done in a minute. The counts are in the database, so that all processes share them."""

import time

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from examsmith.store.database import insert
from examsmith.store.tables import Counter


def _minute() -> int:
    return int(time.time() // 60)


def count(db: Session, name: str) -> int:
    """Count one more, and return how many that makes."""
    new = insert(db, Counter).values(name=name, minute=_minute(), count=1)
    more = new.on_conflict_do_update(index_elements=["name", "minute"], set_={"count": Counter.count + 1})
    total: int = db.scalar(more.returning(Counter.count))
    if total == 1:
        db.execute(delete(Counter).where(Counter.minute < _minute() - 1))
    db.commit()
    return total


def counted(db: Session, name: str) -> int:
    return db.scalar(select(Counter.count).filter_by(name=name, minute=_minute())) or 0
