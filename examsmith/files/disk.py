"""Reads users' files within limits, and writes ours whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from generator.errors import InputError

MEGABYTE = 2**20


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Turn what goes wrong with a file into a message that names it."""
    try:
        yield
    except InputError as error:
        raise error.at(str(path)) from None
    except PermissionError:
        raise InputError("permission denied; if it is open in another program, close it", place=str(path)) from None
    except OSError as error:
        raise InputError((error.strerror or str(error)).lower(), place=str(path)) from None


def read_bytes(path: Path, megabytes: int) -> bytes:
    with errors_naming(path), path.open("rb") as file:
        data = file.read(megabytes * MEGABYTE + 1)
        if len(data) > megabytes * MEGABYTE:
            raise InputError(f"the file is larger than the limit of {megabytes} MB")
    return data


def _is_cut_utf8(data: bytes) -> bool:
    """Tell whether this is UTF-8 that stops within a character, which another encoding would read as nonsense."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return error.reason == "unexpected end of data" and not data[: error.start].isascii()
    return False


def decode(data: bytes) -> str:
    if _is_cut_utf8(data):
        raise InputError("the file ends in the middle of a character, as if it was cut short; get it again")
    # Answers are mostly signs, which the library takes for noise: so no reading is too noisy, and UTF-8 comes first.
    readings = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16", "cp1252"], threshold=10)
    best = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if best is None:
        raise InputError("this is not text; save it as UTF-8")
    return str(best)


def read_text(path: Path, megabytes: int) -> str:
    with errors_naming(path):
        return decode(read_bytes(path, megabytes))


def write_together(files: dict[Path, bytes]) -> None:
    """Write every file aside before any takes its place."""
    drafts = {path: path.with_name(f".{path.name}.part") for path in files}
    try:
        for path, draft in drafts.items():
            with errors_naming(path), draft.open("wb") as file:
                file.write(files[path])
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            with errors_naming(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
