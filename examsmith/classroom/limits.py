"""Counts how often something is done in the current minute, so that the server can refuse a flood of requests.

The counts are kept in the database, which all processes share, or in one process's memory.
"""

import time
from collections import defaultdict
from collections.abc import Hashable

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from examsmith.store.database import insert
from examsmith.store.tables import Counter


def _minute() -> int:
    return int(time.time() // 60)


def count(db: Session, name: str) -> int:
    """Count one more under this name, and return how many that makes in this minute."""
    new = insert(db, Counter).values(name=name, minute=_minute(), count=1)
    more = new.on_conflict_do_update(index_elements=["name", "minute"], set_={"count": Counter.count + 1})
    total: int = db.scalar(more.returning(Counter.count))
    # The first count of a minute clears away the old ones.
    if total == 1:
        db.execute(delete(Counter).where(Counter.minute < _minute() - 1))
    db.commit()
    return total


def count_so_far(db: Session, name: str) -> int:
    """Return this minute's count, without adding to it."""
    return db.scalar(select(Counter.count).filter_by(name=name, minute=_minute())) or 0


class Tally:
    """Counts in this process alone, for what every request does, where a write to the database costs too much."""

    def __init__(self) -> None:
        self._minute, self._counts = _minute(), defaultdict[Hashable, int](int)

    def count(self, key: Hashable) -> int:
        """Count one more, and return how many that makes."""
        if self._minute != _minute():
            self._minute, self._counts = _minute(), defaultdict(int)
        self._counts[key] += 1
        return self._counts[key]
