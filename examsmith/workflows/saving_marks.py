"""Writes a graded exam's files, and keeps under earlier/ whatever they outdate."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from examsmith.documents.formats import FORMATS
from examsmith.exams.folder import EARLIER
from examsmith.exams.style import stored_style
from examsmith.files.disk import errors_naming, write_together
from examsmith.grading import feedback, gradebook, record, review_book
from examsmith.grading.editor import RecordEditor
from examsmith.grading.results import Result
from examsmith.grading.review_queue import review_cases
from examsmith.lms.downloads import gradebooks
from examsmith.running.notices import warn
from generator.errors import InputError
from generator.text import Language

IMPORTS = "imports"


def _write(path: Path, data: bytes | None) -> None:
    with errors_naming(path):
        if data is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_together({path: data})


def _bytes_in(path: Path) -> bytes:
    with errors_naming(path):
        return path.read_bytes() if path.exists() else b""


def _shown(result: Result) -> Result:
    """Leave out what no report or feedback sheet shows."""
    return replace(result, questions={name: replace(one, basis="") for name, one in result.questions.items()})


def _outdated(folder: Path, before: Sequence[Result], after: Sequence[Result]) -> list[Path]:
    """Find the reports and the feedback sheets that show other marks than today's."""
    reports = [path for suffix in ("html", "docx", "xlsx") for path in folder.glob(f"report*.{suffix}")]
    if not (reports or (folder / feedback.FOLDER).is_dir()):
        return []
    now = {result.student: _shown(result) for result in after}
    names = zip(before, feedback.file_names(before), strict=True)
    changed = [name for result, name in names if now.get(result.student) != _shown(result)]
    sheets = [folder / feedback.FOLDER / f"{name}.{suffix}" for name in changed for suffix in FORMATS]
    return [path for path in reports + sheets if path.exists()] if changed or len(before) != len(after) else []


def _archive(folder: Path, stored: bytes) -> Path:
    """Name a new folder under earlier/, or the last one if a run was stopped when it had only begun it."""
    number = next(number for number in count(1) if not (folder / EARLIER / f"grading-{number}").exists())
    last = folder / EARLIER / f"grading-{number - 1}"
    kept = list(last.glob("[!.]*"))
    if last.exists() and all(path.name == record.NAME and _bytes_in(path) == stored for path in kept):
        return last
    return last.with_name(f"grading-{number}")


def _put_away(folder: Path, paths: Iterable[Path], archive: Path) -> None:
    for path in paths:
        with errors_naming(path):
            (new := archive / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
            path.replace(new)


def _derived_files(folder: Path, editor: RecordEditor, language: Language | None) -> dict[str, bytes | None]:
    exam = editor.exam
    files = gradebook.gradebook_files(exam, editor.record, language or exam.language) | gradebooks.gradebook_files(
        exam, editor.record
    )
    if (found := review_cases(exam, editor.record)) or (folder / review_book.NAME).exists():
        style = stored_style(folder, exam, language)
        files[review_book.NAME] = review_book.review_book(found, style, len(editor.record.log))
    return files


def save(folder: Path, editor: RecordEditor, before: Sequence[Result], language: Language | None = None) -> None:
    """Write the record, and then all that is made from it, which a run that stops can make again.

    `before` are the results as they were stored.
    """
    files, new = _derived_files(folder, editor, language), editor.record.json_bytes()
    old = _bytes_in(folder / record.NAME)
    archive = _archive(folder, old)
    if outdated := _outdated(folder, before, editor.record.results):
        _put_away(folder, outdated, archive)
        commands = sorted({"report" if path.parent == folder else "feedback" for path in outdated})
        again = " and ".join(f"examsmith {command}" for command in commands)
        warn(f"{len(outdated)} file(s) showed the old marks, and are moved to {archive}; run {again} again")
    if old not in (b"", new):
        _write(archive / record.NAME, old)
    if not (files[gradebook.LOG] or b"").startswith(log := _bytes_in(folder / gradebook.LOG)):
        _write(archive / gradebook.LOG, log)
        warn(f"{gradebook.LOG} had lines that {record.NAME} does not have, so it is kept in {archive}")
    for name, data in editor.copies.items():
        _write(folder / IMPORTS / name, data)
    _write(folder / record.NAME, new)
    faults = []
    for name, content in files.items():
        try:
            _write(folder / name, content)
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join([*faults, f"All marks are saved. To write the rest, run: examsmith grade {folder}"]))
