"""A second process that shares the work of a large Moodle export. docs/speed.md has what it gains.

A new process has to import its modules before it can work, so the command starts it early, and both import at once.
"""

from concurrent.futures import Executor
from importlib import import_module
from typing import cast

from examsmith.running.collector import collect_seldom

_IDLE_SECONDS = 5


def second_core() -> Executor | None:
    """Return an executor with one worker process, or None if the computer has only one core.

    Every call returns the same worker, until it has been idle for some seconds and has ended by itself.
    """
    from loky import cpu_count, get_reusable_executor

    if cpu_count() == 1:
        return None
    return cast(Executor, get_reusable_executor(1, timeout=_IDLE_SECONDS, initializer=collect_seldom))


def _load(module: str) -> None:
    """Import a module in the worker. It is not returned, because a module cannot be sent to another process."""
    import_module(module)


def start_loading(module: str) -> None:
    """Start the second process, and have it import this module, without waiting for it."""
    if pool := second_core():
        pool.submit(_load, module)
