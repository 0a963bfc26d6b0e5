"""How long work tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with how much is done, and how much there is."""


def ignore_progress(done: int, total: int) -> None:
    """The Progress of a caller who does not ask."""
