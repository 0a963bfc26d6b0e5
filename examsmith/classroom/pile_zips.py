"""Packs an exam's scans into its zipped folder, and takes them from an uploaded one. They pass through the disk."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from sqlalchemy import delete, select
from sqlalchemy.exc import SQLAlchemyError

from examsmith.classroom.database_store import DatabaseStore
from examsmith.pile.folder import FolderPile
from examsmith.pile.moving import copy_rows
from examsmith.pile.names import DATABASE, ORIGINALS_FOLDER, READINGS_FILE, SCANS_FOLDER
from examsmith.pile.originals import keep_original, kept_name, original_chunks, short_digest
from examsmith.pile.pile import Pile
from examsmith.pile.readings import reading_rows
from examsmith.store.tables import Assignment, Claim, ScanFile, ScannedPage
from examsmith.tables.writing import csv_bytes
from generator.errors import InputError
from generator.text import Text

_ORIGINALS = f"{SCANS_FOLDER}/{ORIGINALS_FOLDER}"


def pack_pile(store: DatabaseStore, archive: ZipFile) -> None:
    """Add the files in which an exam folder keeps its pile."""
    with TemporaryDirectory() as folder, store.pile() as pile:
        with FolderPile(Path(folder)).open() as copy:
            # Nobody may change the pile meanwhile, or a copied row could refer to one that was not copied.
            with pile.changing(counts=False):
                copy_rows(pile, copy)
            archive.writestr(READINGS_FILE, csv_bytes(reading_rows(copy)))
        archive.write(Path(folder, DATABASE), DATABASE)
        for name, file in {kept_name(file): file for file in pile.db.scalars(pile.select(ScanFile))}.items():
            with archive.open(f"{_ORIGINALS}/{name}", "w", force_zip64=True) as packed:
                packed.writelines(original_chunks(pile, file))


def take_pile(pile: Pile, folder: Path) -> None:
    """Store the pile of a folder into which `unzip_scans` has unpacked it."""
    originals = set((folder / _ORIGINALS).glob("*"))
    try:
        with FolderPile(folder).open() as source, pile.changing(counts=False):
            copy_rows(source, pile)
            for file in pile.db.scalars(pile.select(ScanFile)).all():
                if (path := folder / _ORIGINALS / short_digest(file)) in originals:
                    with path.open("rb") as original:
                        keep_original(pile, file, original)
    except (InputError, SQLAlchemyError, KeyError, ValueError):
        raise InputError(
            Text(
                f"The exam cannot be taken, since its {DATABASE} is damaged, or from a newer examsmith.",
                f"无法导入这场考试，因为其中的 {DATABASE} 已损坏，或来自更新版本的 examsmith。",
            )
        ) from None
    # A marker here need not be the person who had her name in the folder.
    for table in (Assignment, Claim):
        pile.db.execute(delete(table).filter_by(exam_id=pile.exam_id))
    used_layouts = select(ScannedPage.layout).filter_by(exam_id=pile.exam_id, sort="sheet").distinct()
    for layout_id in pile.db.scalars(used_layouts).all():
        # This refuses a layout that is missing or damaged.
        pile.layouts[layout_id]
