"""Reads a download as each student's best finished attempt, on the variants that she drew."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Script, Sitter, Stray
from examsmith.lms.downloads.answers import RUN_TOGETHER, STRIPPED
from examsmith.lms.downloads.attempts import Attempt, Download
from examsmith.lms.downloads.finished_attempts import Work, best_of, work_of
from examsmith.lms.downloads.students import People, usable_ids
from examsmith.lms.downloads.variants import Variants
from examsmith.running.notices import warn, warn_of
from generator.errors import InputError, brief

Downloads = Mapping[str, Sequence[Download]]
"""The tables of each file, by its name."""
Found = tuple[Download, Attempt]


@dataclass
class Sitting:
    """What some downloads hold. Sitters and scripts are by student."""

    sitters: dict[str, Sitter] = field(default_factory=dict)
    scripts: dict[str, Script] = field(default_factory=dict)
    variants: dict[str, dict[str, Any]] = field(default_factory=dict)
    strays: list[Stray] = field(default_factory=list)


def _by_student(people: People, downloads: Downloads) -> tuple[dict[str, list[Found]], list[Stray]]:
    """Sort the rows by student, and list those that cannot be graded."""
    attempts: defaultdict[str, list[Found]] = defaultdict(list)
    strays = []
    for source, download in ((source, one) for source, tables in downloads.items() for one in tables):
        for attempt in download.attempts:
            who, row = brief(attempt.name) or "this row", attempt.row
            if not (ids := usable_ids(attempt)):
                strays.append(Stray(source, row.number, f"{who} has no id", row.cells))
                continue
            attempts[people.student(download.lms, ids, attempt.name)].append((download, attempt))
            if attempt.state == "unfinished":
                strays.append(Stray(source, row.number, f"an attempt by {who} is not finished", row.cells))
    return attempts, strays


def _latest_first(found: list[Found]) -> list[Found]:
    """Where the times do not tell: Moodle lists the latest last, and Canvas first."""
    rows = found[::-1] if found[0][0].lms == "moodle" else found
    if all(attempt.order for _, attempt in rows):
        return sorted(rows, key=lambda one: one[1].order, reverse=True)
    return rows


def _choose(attempts: Mapping[str, list[Found]], variants: Variants) -> dict[str, Work]:
    """Pick the attempt that counts, for each student who has finished one."""
    chosen, several, close = {}, [], []
    for student, found in attempts.items():
        finished = [one for one in _latest_first(found) if one[1].state == "finished"]
        if not finished:
            continue
        chosen[student], rival = best_of([work_of(variants, download, attempt) for download, attempt in finished])
        if len(finished) > 1:
            several.append(f"{student} (row {chosen[student].attempt.row.number})")
        if rival:
            close.append(f"{student} (row {rival.attempt.row.number})")
    warn_of(several, "of several finished attempts, the best is graded")
    warn_of(close, "another attempt is better if the review goes against her; then grade a file with only that row")
    return chosen


def _tell(chosen: Mapping[str, Work]) -> None:
    """Warn of what could not be read."""
    works = chosen.values()
    foreign = (response.column for work in works for response in work.foreign)
    warn_of(foreign, "these have no examsmith token in their text, and are not graded")
    lacking = (question for work in works for question in work.lacking)
    warn_of(lacking, "not in every attempt, so in review (regrade --void takes a question out)")
    early = (student for student, work in chosen.items() if work.is_ungraded)
    warn_of(
        early, "Moodle shows no answers while an attempt is Submitted; when it is Finished, download again. In review"
    )
    doubts = [why for work in works if work.lms == "moodle" for why in work.script.doubts.values()]
    if spoilt := sum(why in (STRIPPED, RUN_TOGETHER) for why in doubts):
        cause = f"this format drops <...>, so {spoilt} answer(s) that it may have destroyed go to review"
        warn(f"{cause}; download the report as an HTML table instead, and grade that")


def _sitter(work: Work, variants: Variants) -> Sitter:
    attempt, names = work.attempt, {question: variants.name(one) for question, one in work.variants.items()}
    return Sitter(work.lms, usable_ids(attempt), attempt.name, attempt.group, names, work.worth, work.other_points)


def read_sitting(exam: Exam, earlier: Mapping[str, Sitter], downloads: Downloads) -> Sitting:
    """Read who sat and what they answered. `earlier` says who is known from other downloads."""
    people, variants, place = People(exam, earlier), Variants(exam), ", ".join(downloads)
    attempts, strays = _by_student(people, downloads)
    chosen = _choose(attempts, variants)
    if not chosen:
        raise InputError("the download has no finished attempt by a student with an id", place=place)
    if all(len(work.lacking) == len(work.variants) for work in chosen.values()):
        cause = "no question's text has a token such as ESABC234DEFG, which tells each student's variant"
        raise InputError(f"{cause}; the quiz must be made of what examsmith export wrote", place=place)
    _tell(chosen)
    if people.roster:
        warn_of((one for one in attempts if one not in people.roster), "not on the roster by any id, and added")
    sitting = Sitting(strays=strays)
    for student, found in attempts.items():
        if work := chosen.get(student):
            sitting.sitters[student], sitting.scripts[student] = _sitter(work, variants), work.script
        else:
            download, attempt = found[0]
            sitting.sitters[student] = Sitter(download.lms, usable_ids(attempt), attempt.name, attempt.group, {})
    sitting.variants = variants.stored
    return sitting
