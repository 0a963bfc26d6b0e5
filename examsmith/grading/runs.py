"""A run of grade or regrade on an exam folder."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from examsmith.exams.exam import read_exam
from examsmith.exams.folder import holding
from examsmith.exams.staleness import warn_if_stale
from examsmith.files import naming
from examsmith.grading import gradebook, record, review_book
from examsmith.grading.amendments import Amendments, amend
from examsmith.grading.clerk import Clerk
from examsmith.grading.copies import warn_of_edited_files
from examsmith.grading.import_notices import warn_of_gaps, warn_of_losses
from examsmith.grading.intake import Intake
from examsmith.grading.results import Result
from examsmith.grading.saving import save
from examsmith.grading.scoring import score
from examsmith.lms.downloads import gradebooks
from examsmith.notices import LONG_LIST, warn_of
from examsmith.progress import Progress, quiet
from generator.errors import InputError
from generator.text import Language

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Run:
    """Who runs it and why, for the log, and how."""

    by: str | None = None
    why: str = ""
    dry_run: bool = False
    language: Language | None = None
    progress: Progress = quiet


def _login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "unknown"


def _source(path: Path, folder: Path) -> str:
    """A name that outlasts a move of the exam folder."""
    whole, home = path.resolve(), folder.resolve()
    return (whole.relative_to(home) if whole.is_relative_to(home) else whole).as_posix()


@contextmanager
def _working(folder: Path, run: Run) -> Iterator[Clerk]:
    """Open the folder's record, with what has been filled into the review workbook, and save it afterwards."""
    with holding(folder):
        clerk = Clerk(read_exam(folder), record.read_record(folder), run.by or _login_name())
        stored = clerk.record.results
        if (folder / review_book.NAME).exists():
            Intake(clerk).take_review_edits(review_book.NAME, folder / review_book.NAME)
        yield clerk
        if not run.dry_run:
            save(folder, clerk, stored, run.language)
    warn_if_stale(folder)
    warn_of_edited_files(folder, clerk.record)


def _note_other_changes(clerk: Clerk, before: Sequence[Result]) -> None:
    """List the totals that nothing in this run explains, as after a key was corrected."""
    touched = {difference.student for difference in clerk.differences}
    untouched = {result.student for result in before} - touched
    after = [result for result in clerk.record.results if result.student in untouched]
    start = len(clerk.differences)
    clerk.note_totals(before, after, "graded again")
    changed = (f"{one.student} ({one.before or 'none'} → {one.after or 'none'})" for one in clerk.differences[start:])
    warn_of(changed, "these totals have changed for another cause, such as a corrected key", LONG_LIST)


def grade_folder(folder: Path, paths: Sequence[Path], replace: bool, anyway: bool, run: Run) -> Rows:
    """Take the files in, and give the gradebook's rows."""
    files = {_source(path, folder): path for path in paths}
    for name in (name for name in (*gradebook.NAMES, *gradebooks.NAMES.values(), record.NAME) if name in files):
        raise InputError("grading writes this file, and does not read it", place=str(files[name]))
    with _working(folder, run) as clerk:
        before = clerk.record.results
        if not (files or before):
            raise InputError("nothing has been graded yet; name the responses or the marks sheet", place=str(folder))
        files.pop(review_book.NAME, None)
        Intake(clerk, run.why, replace, anyway).take(files)
        with naming(folder / "exam.json"):
            clerk.record.results = score(clerk.exam, clerk.record, run.progress)
        _note_other_changes(clerk, before)
        warn_of_gaps(clerk)
    return gradebook.gradebook_rows(clerk.record.results, clerk.exam.questions())


@contextmanager
def comparing(clerk: Clerk, why: str, progress: Progress = quiet) -> Iterator[Rows]:
    """Score the changes that are made within. The rows, once it ends, say whose result they change."""
    if not clerk.record.results:
        raise InputError("nothing has been graded yet; run examsmith grade first")
    # Scored afresh, so that what these changes alone do is shown.
    stored, rows = clerk.record.results, Rows()
    before = clerk.record.results = score(clerk.exam, clerk.record, progress)
    _note_other_changes(clerk, stored)
    yield rows
    after = clerk.record.results = score(clerk.exam, clerk.record, progress)
    clerk.note_totals(before, after, why)
    rows += gradebook.difference_rows(before, after)


def regrade_folder(folder: Path, amendments: Amendments, run: Run) -> Rows:
    if not (run.dry_run or run.why.strip()):
        raise InputError("a regrade needs a reason, for the log")
    with _working(folder, run) as clerk, comparing(clerk, run.why, run.progress) as rows:
        amend(clerk, amendments, run.why)
    return rows


def undo_in_folder(folder: Path, number: int, redo: bool, run: Run) -> Rows:
    """Take an import back or, with `redo`, put it back."""
    why = run.why or f"import {number} {'put' if redo else 'taken'} back"
    with _working(folder, run) as clerk, comparing(clerk, why, run.progress) as rows:
        start = len(clerk.differences)
        if redo:
            clerk.redo(number, why)
        else:
            clerk.undo(number, why)
        warn_of_losses(clerk.differences[start:], "these go or change")
    return rows
