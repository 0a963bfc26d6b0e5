"""What a teacher should know, but need not stop for."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from generator.errors import brief

LONG_LIST = 4000
"""The characters of a list that she must see in full, such as one of marks that have changed."""

_gathered: ContextVar[list[str] | None] = ContextVar("notices", default=None)


def warn(notice: str) -> None:
    """A UserWarning, unless notices are being gathered."""
    if (notices := _gathered.get()) is None:
        warnings.warn(notice, stacklevel=2)
    else:
        notices.append(notice)


def warn_of(names: Iterable[str], cause: str, length: int = 400) -> None:
    """Give one notice that lists these names, if there are any."""
    if listed := ", ".join(dict.fromkeys(names)):
        warn(f"{cause}: {brief(listed, length)}")


@contextmanager
def collect_notices() -> Iterator[list[str]]:
    """Unlike `warnings.catch_warnings`, this keeps each thread's apart."""
    notices: list[str] = []
    token = _gathered.set(notices)
    try:
        yield notices
    finally:
        _gathered.reset(token)
