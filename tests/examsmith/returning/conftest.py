import shutil
import warnings
from pathlib import Path

import pytest

import examsmith
from examsmith.workflows.folder_store import FolderStore
from tests.scanned_class import scanned_class
from tests.scanned_piles import confirm_all, scanned, type_formulas

__all__ = ["scanned", "scanned_class"]

_marked = []


@pytest.fixture
def marked(scanned, scanned_class, tmp_path, tmp_path_factory):
    """The store of a folder whose boxes are all confirmed and graded. Only the short answers await a marker."""
    if not _marked:
        store = FolderStore(Path(shutil.copytree(scanned.folder, tmp_path_factory.mktemp("marked") / "exam")))
        confirm_all(store, scanned_class.scripts)
        type_formulas(store, scanned_class.scripts)
        with warnings.catch_warnings(action="ignore"):
            examsmith.grade(store.folder)
        _marked.append(store.folder)
    return FolderStore(Path(shutil.copytree(_marked[0], tmp_path / "marked")))
