"""Tunes Python's garbage collector, which makes the commands faster by the figures in docs/speed.md.

Only processes that examsmith starts are tuned. A program that imports examsmith keeps its own settings.
"""

import atexit
import gc


def collect_seldom() -> None:
    """Make the collector run far less often, and not at all when the process exits.

    The collector frees only objects that refer to each other in a cycle. Solvers make very many small objects and next
    to no cycles, so by default it spends much time to free little.
    """
    # It runs after each 100,000 new objects, where the default is some hundreds.
    gc.set_threshold(100_000, 20, 100)
    # Python would otherwise go through every object again as it exits.
    atexit.register(gc.freeze)
