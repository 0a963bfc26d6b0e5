"""Makes an exam folder appear or change whole, and never at the cost of what was there.

New files are written to a draft, which one rename commits. If a run is stopped after that, the next one moves them in.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from glob import escape
from itertools import count
from pathlib import Path
from secrets import token_hex

from filelock import FileLock, Timeout

from examsmith.files.disk import errors_naming
from generator.errors import InputError

EARLIER = "earlier"
_LOCK, _REPLACING, _ARRIVING = ".lock", ".replacing-", ".arriving"
# These go even if a new printing has none, since they would show the old problems.
_PRINTED = ("papers", "answer-sheets", "keys", "keys-by-question", "schemes", "solutions", "print.pdf")


def _finish(folder: Path) -> None:
    for staged in folder.glob(f"{_REPLACING}*"):
        backup = folder / EARLIER / staged.name.removeprefix(_REPLACING)
        backup.mkdir(parents=True, exist_ok=True)
        for path in (folder / name for name in sorted({*_PRINTED, *(child.name for child in staged.iterdir())})):
            with errors_naming(path), suppress(FileNotFoundError):
                path.rename(backup / path.name)
        staged.rename(folder / _ARRIVING)
    if (folder / _ARRIVING).is_dir():
        for child in list((folder / _ARRIVING).iterdir()):
            child.rename(folder / child.name)
        (folder / _ARRIVING).rmdir()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out of an exam folder. The system frees the lock if this one is killed."""
    lock = FileLock(folder / _LOCK, timeout=0)
    with errors_naming(folder):
        if not (
            (folder / "exam.json").is_file() or any(folder.glob(f"{_REPLACING}*")) or (folder / _ARRIVING).exists()
        ):
            raise InputError("this is not an exam folder: it has no exam.json")
        try:
            lock.acquire()
        except Timeout:
            raise InputError("another examsmith is at work in this folder; wait for it to end") from None
    try:
        with errors_naming(folder):
            _finish(folder)
        yield
    finally:
        lock.release()


@contextmanager
def drafting(parent: Path, name: str) -> Iterator[Path]:
    """Drafts that killed runs have left are cleared away."""
    for stale in parent.glob(f".{escape(name)}.????????.part"):
        with suppress(OSError):
            with FileLock(stale / _LOCK, timeout=0):
                shutil.rmtree(stale / "files", ignore_errors=True)
            shutil.rmtree(stale)
    home = parent / f".{name}.{token_hex(4)}.part"
    try:
        (home / "files").mkdir(parents=True)
        with FileLock(home / _LOCK):
            yield home / "files"
    finally:
        shutil.rmtree(home, ignore_errors=True)


def is_in_use(folder: Path) -> bool:
    return folder.exists() and (not folder.is_dir() or any(folder.iterdir()))


def backup_for(folder: Path) -> Path:
    whole = folder.resolve()
    names = (whole.with_name(f"{whole.name}.old{number if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not name.exists())


def check_free(folder: Path, replace: bool) -> None:
    with errors_naming(folder):
        _finish(folder)
        in_use = is_in_use(folder)
    if in_use and not (folder / "exam.json").is_file():
        raise InputError("this already exists and is not an exam folder; choose a new name", place=str(folder))
    if in_use and not replace:
        cause = f"it already holds an exam: --update reprints it, and --force moves it to {backup_for(folder).name}"
        raise InputError(cause, place=str(folder))


@contextmanager
def building(folder: Path, replace: bool) -> Iterator[Path]:
    """A draft to write in, which becomes the folder if all goes well."""
    whole = folder.resolve()
    new_parents = [parent for parent in whole.parents if not parent.exists()]
    try:
        with errors_naming(folder), drafting(whole.parent, whole.name) as draft:
            yield draft
            check_free(folder, replace)
            if is_in_use(whole):
                whole.rename(backup_for(whole))
            # An empty folder may be someone's working directory, so it is filled, not replaced.
            draft.rename(whole / _ARRIVING if whole.exists() else whole)
            _finish(whole)
    finally:
        for parent in new_parents:
            with suppress(OSError):
                parent.rmdir()


@contextmanager
def renewing(folder: Path) -> Iterator[Path]:
    """A draft whose files take the place of a held folder's, which are kept under earlier/."""
    with errors_naming(folder), drafting(folder, "update") as draft:
        yield draft
        number = next(number for number in count(1) if not (folder / EARLIER / str(number)).exists())
        draft.rename(folder / f"{_REPLACING}{number}")
        _finish(folder)
