"""Works out which of the scanned parts in an exam's record still count.

Each counts at the place in the record where it was last collected. Its earlier versions are passed over, and so are
the parts of a scan that was taken back. What was typed before a scan therefore comes back when the scan goes.
"""

from collections.abc import Sequence
from dataclasses import replace

from examsmith.grading.entries import Entry, ScannedScript
from examsmith.grading.results import Column


def scans_in_force(entries: Sequence[Entry]) -> list[dict[str, ScannedScript]]:
    """Return what counts of each entry's scanned scripts, by student. `entries` are those that are not taken back."""
    scans = {entry.number for entry in entries if entry.scan}
    removed: set[str] = set()
    collected_later: set[tuple[str, Column]] = set()
    counted = []
    for entry in reversed(entries):
        scripts = {}
        for student, script in entry.scanned.items():
            if script is None:
                removed.add(student)
                continue
            parts = {column: part for column, part in script.parts.items() if part.scan in scans}
            if student not in removed and (parts or not script.parts):
                latest = {column: part for column, part in parts.items() if (student, column) not in collected_later}
                collected_later.update((student, column) for column in latest)
                scripts[student] = replace(script, parts=latest)
        counted.append(scripts)
    with_parts = {student for student, _ in collected_later}
    return [{student: scripts[student] for student in scripts if student in with_parts} for scripts in counted[::-1]]
