"""Scans a pile of scripts: checks the files, keeps them, reads their pages, and grades what is certain."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from examsmith.exams.exam import Exam
from examsmith.files.disk import errors_naming
from examsmith.pile.extra import require_scan_extra
from examsmith.pile.names import SCAN_SUFFIXES
from examsmith.running.notices import warn_of
from examsmith.running.progress import Progress, ignore_progress
from examsmith.workflows.exam_store import ExamStore, Run
from examsmith.workflows.grading_runs import Rows, grade
from generator.errors import InputError
from generator.text import Text


def files_in(paths: Iterable[Path]) -> list[tuple[str, Path]]:
    """Return each file with its name. A folder stands for the scans in it, in the order of their names."""
    files = []
    for path in paths:
        with errors_naming(path):
            if not path.is_dir():
                files.append(path)
                continue
            visible = sorted(child for child in path.iterdir() if not child.name.startswith("."))
            scans = [child for child in visible if child.suffix.lower() in SCAN_SUFFIXES and child.is_file()]
            if not scans:
                raise InputError(
                    Text(
                        "this folder has no PDF, JPEG, PNG or TIFF file", "这个文件夹中没有 PDF、JPEG、PNG 或 TIFF 文件"
                    )
                )
        warn_of(
            (child.name for child in sorted(set(visible) - set(scans))),
            Text(f"these in {path} are no scans, and are left out", f"{path} 中的以下内容不是扫描件，已略过"),
        )
        files += scans
    return [(path.name, path) for path in files]


def _check_can_be_scanned(exam: Exam, has_sheets: bool, place: str) -> None:
    if not has_sheets:
        cause = Text(
            "this exam has no answer sheets that can be scanned; before an exam is sat, "
            "set answer_sheet: true in its blueprint, and print it as PDF",
            "这场考试没有可供扫描的答题纸；需要在考前于组卷方案中设置“answer_sheet: true”，并生成 PDF 格式的试卷",
        )
        raise InputError(cause, place=place)
    # With no roster, the whole class's pages would be taken for one student's.
    if exam.is_shared and all(seat.is_nameless for seat in exam.students):
        cause = Text(
            "the class shares its papers, so the scripts cannot be told apart without a roster; "
            "add one (generate --update --roster FILE), and scan again",
            "全班共用试卷，没有名单就无法区分各份答卷；请先添加名单（generate --update --roster 文件），再重新扫描",
        )
        raise InputError(cause, place=place)


def take_scans(store: ExamStore, files: Sequence[tuple[str, Path]]) -> None:
    """Check all the files, each given with its name, and keep them to be read. If any is faulty, none is kept."""
    require_scan_extra()
    from examsmith.pile.intake import check_files, take_files

    checked = check_files(files)
    with store.pile() as pile:
        _check_can_be_scanned(pile.exam, bool(pile.layouts), store.place)
        known = take_files(pile, checked)
    warn_of(known, Text("these were taken before, and are not added again", "以下文件此前已经收入，不会重复添加"))


def read_scans(store: ExamStore, model: Path | None = None, progress: Progress = ignore_progress) -> None:
    """Read every page that was taken and is still unread. `model` is a folder with the second reader."""
    require_scan_extra()
    from examsmith.pile.intake import read_pages
    from examsmith.scanning.numbers import Readers

    with store.pile() as pile:
        read_pages(pile, partial(Readers, model), progress)


def scan(store: ExamStore, files: Sequence[tuple[str, Path]], run: Run, model: Path | None = None) -> Rows:
    """Take the files, read them, and grade. Return the gradebook's rows. The run's progress counts pages."""
    take_scans(store, files)
    read_scans(store, model, run.progress)
    return grade(store, {}, Run(run.by, run.why, language=run.language))
