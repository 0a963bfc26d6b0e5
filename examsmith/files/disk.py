"""Reads users' files, whatever their encoding and up to a limit of size, and writes ours whole or not at all."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from generator.errors import InputError

MEGABYTE = 2**20

ReadablePath = Path | zipfile.Path
"""A file on the disk, or one in a zip archive, which is how the server holds files in memory."""

_ENCODINGS = ["utf_8", "gb18030", "utf_16", "cp1252"]


@contextmanager
def errors_naming(path: ReadablePath) -> Iterator[None]:
    """Turn any fault with a file in the `with` block into an InputError that names the file."""
    try:
        yield
    except InputError as error:
        raise error.at(str(path)) from None
    except PermissionError:
        raise InputError("permission denied; if it is open in another program, close it", place=str(path)) from None
    except FileNotFoundError as error:
        raise InputError((error.strerror or "no such file or directory").lower(), place=str(path)) from None
    except OSError as error:
        raise InputError((error.strerror or str(error)).lower(), place=str(path)) from None


def read_bytes(path: ReadablePath, megabytes: int) -> bytes:
    """Return a file's bytes, or refuse it if it is larger than so many megabytes."""
    with errors_naming(path), path.open("rb") as file:
        data: bytes = file.read(megabytes * MEGABYTE + 1)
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
    """Turn a file's bytes into text, in whichever of the usual encodings fits them."""
    if _is_cut_utf8(data):
        raise InputError("the file ends in the middle of a character, as if it was cut short; get it again")
    # Answers are mostly signs, which the library takes for noise: so no reading is too noisy, and UTF-8 comes first.
    readings = list(from_bytes(data, cp_isolation=_ENCODINGS, threshold=10))
    if not readings:
        raise InputError("this is not text; save it as UTF-8")
    for reading in readings:
        if "utf_8" in reading.could_be_from_charset:
            return str(reading)
    return str(readings[0])


def read_text(path: ReadablePath, megabytes: int) -> str:
    """Return a file's text, or refuse it if it is larger than so many megabytes."""
    with errors_naming(path):
        return decode(read_bytes(path, megabytes))


def write_together(files: dict[Path, bytes]) -> None:
    """Write several files. Each is first written as a draft, so a failed write leaves all the old ones as they are."""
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


def write_new_file(path: Path, data: bytes) -> None:
    """Write a file, but never over one that is there."""
    with errors_naming(path):
        if path.exists():
            raise InputError("this file already exists; choose a new name")
    write_together({path: data})
