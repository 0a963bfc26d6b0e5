"""How a long job, such as printing or grading, tells its caller how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""A function that the job calls now and then, with how many steps are done and how many there are in all."""


def ignore_progress(done: int, total: int) -> None:
    """Do nothing. This is the default for callers that show no progress."""
