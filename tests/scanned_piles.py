"""The simulated class after its sheets have been scanned, and a person who reads every box rightly."""

import shutil
import warnings
from pathlib import Path

import pytest
from PIL import Image

import examsmith
from examsmith.pile.marks import NEEDS_MARKER, Mark, parts_in_use, save_marks
from examsmith.pile.readings import Seen, confirm, list_boxes
from examsmith.scanning.files import pictures_in
from examsmith.workflows.folder_store import FolderStore

_scanned = []


@pytest.fixture
def scanned(scanned_class, tmp_path, tmp_path_factory):
    """The store of a folder in which the whole class is scanned, and nothing is confirmed or marked."""
    if not _scanned:
        folder = scanned_class.copy_to(tmp_path_factory.mktemp("scanned"))
        with warnings.catch_warnings(action="ignore"):
            examsmith.scan(folder, scanned_class.scans)
        _scanned.append(folder)
    return FolderStore(Path(shutil.copytree(_scanned[0], tmp_path / "scanned")))


def pages_of(scan):
    return list(pictures_in(scan))


def save_pictures(folder, pictures):
    """Write each picture as a PNG in a new folder, and return the folder."""
    folder.mkdir()
    for number, picture in enumerate(pictures, start=1):
        Image.fromarray(picture).save(folder / f"{number}.png", compress_level=1)
    return folder


def really_written(scripts, reading):
    """Return what the student wrote in a reading's box."""
    part = reading.part
    script = next(script for script in scripts if script.student == part.page.student)
    places = {(box.question, box.part, box.row, box.column): text for box, text in script.written.items()}
    return places.get((part.question, part.part, reading.row, reading.column), "")


def confirm_all(store, scripts, who="Ann"):
    """Confirm every box that is to be confirmed, a contact sheet at a time."""
    with store.pile() as pile:
        while boxes := list_boxes(pile):
            confirm(pile, [Seen(box.id, box.version, really_written(scripts, box)) for box in boxes], who)


def type_formulas(store, scripts, who="Ann"):
    """Type in each written area for the grader, and let its mark stand for each other part that awaits a marker."""
    typed = {script.student: script.typed for script in scripts}
    with store.pile() as pile:
        parts = pile.db.scalars(parts_in_use(pile).where(NEEDS_MARKER))
        marks = {
            part.id: Mark(formula=typed[part.page.student][f"{part.question}.{part.part}"] if part.is_area else "")
            for part in parts
        }
        save_marks(pile, marks, who)
