"""Times a command and watches its memory, for the printing and grading benchmarks."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil


def measure(command: list, **popen_options: object) -> tuple[float, float]:
    """Run a command. Return the seconds, and the most megabytes that it and its workers held together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, **popen_options) as process:
        while process.poll() is None:
            with suppress(psutil.TimeoutExpired, psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.05)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, peak / 2**20
