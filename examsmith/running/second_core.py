"""A second process, which can load its modules while this one loads its own."""

from concurrent.futures import Executor
from importlib import import_module
from typing import cast

from examsmith.running.collector import collect_seldom


def second_core() -> Executor | None:
    """None on a machine that has one. It ends by itself once it is idle."""
    from loky import cpu_count, get_reusable_executor

    return cast(Executor, get_reusable_executor(1, timeout=5, initializer=collect_seldom)) if cpu_count() > 1 else None


def _load(module: str) -> None:
    import_module(module)


def start_loading(module: str) -> None:
    if pool := second_core():
        pool.submit(_load, module)
