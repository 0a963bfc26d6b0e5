"""A run of grade or regrade on an exam folder."""

import getpass
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from examsmith.exams.exam import read_exam
from examsmith.exams.folder import holding
from examsmith.exams.style import stored_style
from examsmith.files import naming, write_together
from examsmith.grading import gradebook, record, review_book
from examsmith.grading.amendments import Amendments, amend
from examsmith.grading.clerk import Clerk
from examsmith.grading.intake import has_typed_answers, take_in, warn_of_gaps
from examsmith.grading.queue import cases
from examsmith.grading.results import Result
from examsmith.grading.scoring import score
from examsmith.lms.downloads import gradebooks
from examsmith.lms.downloads.formats import read_downloads
from examsmith.lms.downloads.intake import take_downloads
from examsmith.notices import warn
from examsmith.progress import Progress
from generator.errors import InputError
from generator.text import Language


def _login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "unknown"


def _source(path: Path, folder: Path) -> str:
    """A name that outlasts a move of the exam folder."""
    whole, home = path.resolve(), folder.resolve()
    return (whole.relative_to(home) if whole.is_relative_to(home) else whole).as_posix()


def _open(folder: Path, by: str | None) -> Clerk:
    """With what has been filled into the review workbook, which is about to be written again."""
    clerk = Clerk(read_exam(folder), record.read_record(folder), by or _login_name())
    if (folder / review_book.NAME).exists():
        take_in(clerk, {review_book.NAME: folder / review_book.NAME})
    return clerk


def _save(folder: Path, clerk: Clerk, language: Language | None) -> None:
    """The record comes first: every other file is made from it, and a run that stops can make them again."""
    exam, files = clerk.exam, gradebook.tables(clerk.exam, clerk.record, language or clerk.exam.language)
    files |= gradebooks.tables(exam, clerk.record)
    if (found := cases(exam, clerk.record)) or (folder / review_book.NAME).exists():
        files[review_book.NAME] = review_book.review_book(
            found, stored_style(folder, exam, language), len(clerk.record.log)
        )
    if clerk.has_logged and (folder / "feedback").is_dir():
        warn("the feedback sheets are from before this change; run examsmith feedback again")
    write_together({folder / record.NAME: clerk.record.json_bytes()})
    faults = []
    for name, data in files.items():
        try:
            if data is None:
                with naming(folder / name):
                    (folder / name).unlink(missing_ok=True)
            else:
                write_together({folder / name: data})
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join([*faults, f"All marks are saved. To write the rest, run: examsmith grade {folder}"]))


def _take(clerk: Clerk, files: dict[str, Path], why: str, add: bool) -> None:
    """Downloads come first, since the other files may name their students."""
    downloads = {source: found for source, path in files.items() if (found := read_downloads(path))}
    others = {source: path for source, path in files.items() if source not in downloads}
    if downloads:
        take_downloads(clerk, downloads, why or ", ".join(downloads), add)
    elif clerk.record.sitters and not add and any(has_typed_answers(path, clerk.exam) for path in others.values()):
        warn("these answers take the place of the LMS's download (--add keeps it)")
        clerk.take_sitters({}, why or ", ".join(others))
    take_in(clerk, others, why, add or bool(downloads))


def grade_folder(
    folder: Path,
    paths: Sequence[Path],
    add: bool,
    by: str | None,
    why: str,
    language: Language | None,
    progress: Progress,
) -> list[dict[str, Any]]:
    """The gradebook's rows."""
    files = {_source(path, folder): path for path in paths}
    for name in (name for name in (*gradebook.NAMES, *gradebooks.NAMES.values(), record.NAME) if name in files):
        raise InputError("grading writes this file, and does not read it", place=str(files[name]))
    with holding(folder):
        clerk = _open(folder, by)
        if not (files or clerk.record.results):
            raise InputError("nothing has been graded yet; name the responses or the marks sheet", place=str(folder))
        _take(clerk, files, why, add)
        with naming(folder / "exam.json"):
            clerk.record.results = score(clerk.exam, clerk.record, progress)
        warn_of_gaps(clerk)
        _save(folder, clerk, language)
    return gradebook.gradebook_rows(clerk.record.results, clerk.exam.questions())


def regrade(clerk: Clerk, amendments: Amendments, why: str, progress: Progress) -> list[tuple[Result, Result]]:
    """Each student's result before and after."""
    if not clerk.record.results:
        raise InputError("nothing has been graded yet; run examsmith grade first")
    # Scored afresh, so that what the amendments alone change is shown.
    before = score(clerk.exam, clerk.record, progress)
    amend(clerk, amendments, why)
    after = clerk.record.results = score(clerk.exam, clerk.record, progress)
    clerk.note_totals(before, after, why)
    return list(zip(before, after, strict=True))


def regrade_folder(
    folder: Path, amendments: Amendments, by: str | None, why: str, dry_run: bool, progress: Progress
) -> list[tuple[Result, Result]]:
    if not (dry_run or why.strip()):
        raise InputError("a regrade needs a reason, for the log")
    with holding(folder):
        clerk = _open(folder, by)
        pairs = regrade(clerk, amendments, why, progress)
        if not dry_run:
            _save(folder, clerk, None)
    return pairs
