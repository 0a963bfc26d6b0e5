"""Times a command and watches its memory, for the benchmarks."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import psutil

# Looking more often would take the processor from the command, and from one that uses every core most of all.
_SECONDS_BETWEEN_LOOKS = 0.2


def _most_bytes(process: psutil.Process, has_ended: Event) -> int:
    """Return the most memory that a process and its workers hold together, until it has ended."""
    most = 0
    while not has_ended.wait(_SECONDS_BETWEEN_LOOKS):
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            most = max(most, sum(member.memory_info().rss for member in family))
    return most


def measure(command: list, **popen_options: object) -> tuple[float, float]:
    """Run a command. Return the seconds, and the most megabytes that it and its workers held together."""
    start, has_ended = time.perf_counter(), Event()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **popen_options) as process, ThreadPoolExecutor() as pool:
        most = pool.submit(_most_bytes, psutil.Process(process.pid), has_ended)
        try:
            process.wait()
        finally:
            has_ended.set()
        seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"failed: {command}")
    return seconds, most.result() / 2**20
