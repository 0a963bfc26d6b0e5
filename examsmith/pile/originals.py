"""Keeps each scanned file as it came: as a file in an exam folder, and in chunks in the server's database."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from pathvalidate import sanitize_filename
from sqlalchemy import select

from examsmith.files.disk import MEGABYTE, errors_naming
from examsmith.pile.names import ORIGINALS_FOLDER
from examsmith.pile.pile import Pile
from examsmith.store.database import insert
from examsmith.store.tables import OriginalChunk, ScanFile

_CHUNK = 4 * MEGABYTE


def digest_of(path: Path) -> str:
    with errors_naming(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def short_digest(file: ScanFile) -> str:
    return file.digest[:12]


def kept_name(file: ScanFile) -> str:
    """Name the copy of a file by its digest and its own name: 9f86d081884c-class1.pdf."""
    return str(sanitize_filename(f"{short_digest(file)}-{file.name[-60:]}", "_"))


def keep_original(pile: Pile, file: ScanFile, source: IO[bytes]) -> None:
    """Store a file's bytes, a piece at a time. Doing so again does no harm."""
    if pile.folder is None:
        for number, data in enumerate(iter(partial(source.read, _CHUNK), b"")):
            with pile.changing(counts=False):
                chunk = {"exam_id": pile.exam_id, "digest": file.digest, "number": number, "data": data}
                pile.db.execute(insert(pile.db, OriginalChunk).on_conflict_do_nothing(), chunk)
        return
    path = pile.folder / ORIGINALS_FOLDER / kept_name(file)
    draft = path.with_name(f".{path.name}.part")
    with errors_naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as copy:
                shutil.copyfileobj(source, copy)
                copy.flush()
                os.fsync(copy.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def original_chunks(pile: Pile, file: ScanFile) -> Iterator[bytes]:
    """Yield a scanned file's bytes, a few megabytes at a time."""
    if pile.folder is not None:
        path = pile.folder / ORIGINALS_FOLDER / kept_name(file)
        with errors_naming(path), path.open("rb") as source:
            yield from iter(partial(source.read, _CHUNK), b"")
        return
    chunks = select(OriginalChunk.id).filter_by(exam_id=pile.exam_id, digest=file.digest)
    for chunk_id in pile.db.scalars(chunks.order_by(OriginalChunk.number)).all():
        yield pile.db.scalars(select(OriginalChunk.data).filter_by(id=chunk_id)).one()


@contextmanager
def original_on_disk(pile: Pile, file: ScanFile) -> Iterator[Path]:
    """Give the path of a scanned file. On the server, it lasts only for the `with` block."""
    if pile.folder is not None:
        yield pile.folder / ORIGINALS_FOLDER / kept_name(file)
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, kept_name(file))
        with errors_naming(path), path.open("wb") as copy:
            copy.writelines(original_chunks(pile, file))
        yield path
