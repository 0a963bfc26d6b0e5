"""Tunes Python's garbage collector, in the processes that are ours."""

import atexit
import gc


def collect_seldom() -> None:
    """Solvers make very many small objects and next to no cycles, so the default spends much time to free little."""
    gc.set_threshold(100_000, 20, 100)
    # Python would otherwise go through every object again as it exits.
    atexit.register(gc.freeze)
