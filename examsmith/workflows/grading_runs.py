"""A run of grade or regrade on an exam folder."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from examsmith.exams.exam import read_exam
from examsmith.exams.folder import locked
from examsmith.files.disk import errors_naming
from examsmith.grading import gradebook, record, review_book
from examsmith.grading.amendments import Amendments, amend
from examsmith.grading.editor import RecordEditor
from examsmith.grading.import_copies import warn_of_edited_files
from examsmith.grading.import_notices import warn_of_gaps, warn_of_losses
from examsmith.grading.results import Result
from examsmith.grading.scoring import score
from examsmith.lms.downloads import gradebooks
from examsmith.running.notices import LONG_LIST, warn_of
from examsmith.running.progress import Progress, ignore_progress
from examsmith.workflows.importing import Intake
from examsmith.workflows.saving_marks import save
from examsmith.workflows.staleness import warn_if_stale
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
    progress: Progress = ignore_progress


def _login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "unknown"


def _source(path: Path, folder: Path) -> str:
    """A name that outlasts a move of the exam folder."""
    whole, home = path.resolve(), folder.resolve()
    return (whole.relative_to(home) if whole.is_relative_to(home) else whole).as_posix()


@contextmanager
def _working(folder: Path, run: Run) -> Iterator[RecordEditor]:
    """Open the folder's record, with what has been filled into the review workbook, and save it afterwards."""
    with locked(folder):
        editor = RecordEditor(read_exam(folder), record.read_record(folder), run.by or _login_name())
        stored = editor.record.results
        if (folder / review_book.NAME).exists():
            Intake(editor).take_review_edits(review_book.NAME, folder / review_book.NAME)
        yield editor
        if not run.dry_run:
            save(folder, editor, stored, run.language)
    warn_if_stale(folder)
    warn_of_edited_files(folder, editor.record)


def _note_other_changes(editor: RecordEditor, before: Sequence[Result]) -> None:
    """List the totals that nothing in this run explains, as after a key was corrected."""
    touched = {difference.student for difference in editor.differences}
    untouched = {result.student for result in before} - touched
    after = [result for result in editor.record.results if result.student in untouched]
    start = len(editor.differences)
    editor.log_totals(before, after, "graded again")
    changed = (f"{one.student} ({one.before or 'none'} → {one.after or 'none'})" for one in editor.differences[start:])
    warn_of(changed, "these totals have changed for another cause, such as a corrected key", LONG_LIST)


def grade_folder(folder: Path, paths: Sequence[Path], replace: bool, anyway: bool, run: Run) -> Rows:
    """Take the files in, and give the gradebook's rows."""
    files = {_source(path, folder): path for path in paths}
    for name in (name for name in (*gradebook.NAMES, *gradebooks.NAMES.values(), record.NAME) if name in files):
        raise InputError("grading writes this file, and does not read it", place=str(files[name]))
    with _working(folder, run) as editor:
        before = editor.record.results
        if not (files or before):
            raise InputError("nothing has been graded yet; name the responses or the marks sheet", place=str(folder))
        files.pop(review_book.NAME, None)
        Intake(editor, run.why, replace, anyway).take(files)
        with errors_naming(folder / "exam.json"):
            editor.record.results = score(editor.exam, editor.record, run.progress)
        _note_other_changes(editor, before)
        warn_of_gaps(editor)
    return gradebook.gradebook_rows(editor.record.results, editor.exam.questions())


@contextmanager
def comparing(editor: RecordEditor, why: str, progress: Progress = ignore_progress) -> Iterator[Rows]:
    """Score the changes that are made within. The rows, once it ends, say whose result they change."""
    if not editor.record.results:
        raise InputError("nothing has been graded yet; run examsmith grade first")
    # Scored afresh, so that what these changes alone do is shown.
    stored, rows = editor.record.results, Rows()
    before = editor.record.results = score(editor.exam, editor.record, progress)
    _note_other_changes(editor, stored)
    yield rows
    after = editor.record.results = score(editor.exam, editor.record, progress)
    editor.log_totals(before, after, why)
    rows += gradebook.difference_rows(before, after)


def regrade_folder(folder: Path, amendments: Amendments, run: Run) -> Rows:
    if not (run.dry_run or run.why.strip()):
        raise InputError("a regrade needs a reason, for the log")
    with _working(folder, run) as editor, comparing(editor, run.why, run.progress) as rows:
        amend(editor, amendments, run.why)
    return rows


def undo_in_folder(folder: Path, number: int, redo: bool, run: Run) -> Rows:
    """Take an import back or, with `redo`, put it back."""
    why = run.why or f"import {number} {'put' if redo else 'taken'} back"
    with _working(folder, run) as editor, comparing(editor, why, run.progress) as rows:
        start = len(editor.differences)
        if redo:
            editor.redo(number, why)
        else:
            editor.undo(number, why)
        warn_of_losses(editor.differences[start:], "these go or change")
    return rows
