"""A pile on the server, in SQLite and in PostgreSQL."""

import io
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from sqlalchemy import func, select

import examsmith
from examsmith.classroom import exam_zips
from examsmith.classroom.database_store import DatabaseStore
from examsmith.pile import originals
from examsmith.pile.readings import Seen, confirm, list_boxes
from examsmith.store.tables import Base, PileRow, ScanFile, StoredExam
from examsmith.workflows.exam_store import Run
from examsmith.workflows.folder_store import FolderStore
from examsmith.workflows.scanning import scan
from tests.scanned_class import scanned_class
from tests.scanned_piles import confirm_all, scanned, type_formulas
from tests.web import new_school

__all__ = ["scanned", "scanned_class"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

EXAM = "/teacher/exams/1"


def upload(teacher, folder):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder.parent))
    data.seek(0)
    return teacher.send("/teacher/upload", data={"file": (data, "exam.zip")}, follow_redirects=True)


def store_in(db):
    return DatabaseStore(db, db.get(StoredExam, 1))


def test_a_pile_moves_to_the_server_grows_there_comes_back_and_goes_with_its_exam(
    database, scanned, scanned_class, tmp_path, monkeypatch
):
    monkeypatch.setattr(originals, "_CHUNK", 100_000)
    folder, scripts = scanned_class.copy_to(tmp_path), scanned_class.scripts
    examsmith.scan(folder, scanned_class.scans[0])
    confirm_all(FolderStore(folder), scripts)
    confirm_all(scanned, scripts)
    type_formulas(scanned, scripts)
    examsmith.grade(scanned.folder)
    expected = (scanned.folder / "gradebook.csv").read_bytes().splitlines()[:3]

    with new_school(database) as school, school.db() as db:
        teacher = school.client("teacher")
        assert upload(teacher, folder).status_code == 200
        store = store_in(db)
        scan(store, [(path.name, path) for path in scanned_class.scans[:2]], Run("Ann"))
        confirm_all(store, scripts)
        type_formulas(store, scripts)
        with store.pile() as pile:
            files = db.scalars(pile.select(ScanFile).order_by(ScanFile.id)).all()
            kept = [b"".join(originals.original_chunks(pile, file)) for file in files]
        assert kept == [path.read_bytes() for path in scanned_class.scans[:2]]
        db.rollback()

        assert scanned_class.scans[1].name in teacher.get(f"{EXAM}/imports").text
        assert "20240102" in teacher.get(f"{EXAM}/imports/2/undo").text
        assert teacher.send(f"{EXAM}/imports/2/undo").status_code == 303
        assert teacher.get(f"{EXAM}/files/gradebook.csv").data.splitlines()[2].endswith(b"absent")
        assert teacher.send(f"{EXAM}/imports/2/redo").status_code == 303
        assert teacher.get(f"{EXAM}/files/gradebook.csv").data.splitlines()[:3] == expected

        with teacher.get(f"{EXAM}/print?what=folder") as download, ZipFile(io.BytesIO(download.data)) as archive:
            archive.extractall(back := tmp_path / "back")
        assert sorted(path.read_bytes() for path in (back / "scans/originals").iterdir()) == sorted(kept)
        examsmith.undo(back, 1)
        examsmith.undo(back, 1, redo=True)
        assert (back / "gradebook.csv").read_bytes().splitlines()[:3] == expected

        db.delete(store.exam)
        db.commit()
        tables = [mapper.class_ for mapper in Base.registry.mappers if issubclass(mapper.class_, PileRow)]
        assert tables and not any(db.scalar(select(func.count()).select_from(table)) for table in tables)


def test_of_several_people_who_confirm_a_box_at_once_one_is_heard(database, scanned):
    with new_school(database) as school:
        upload(school.client("teacher"), scanned.folder)

        def read_as(text):
            with school.db() as db, store_in(db).pile() as pile:
                return confirm(pile, [Seen(box.id, box.version, text)], text).refused

        with school.db() as db, store_in(db).pile() as pile:
            box = list_boxes(pile, types=["number"])[0]
        with ThreadPoolExecutor(4) as pool:
            assert sorted(pool.map(read_as, "1234")) == [[], [box.id], [box.id], [box.id]]


def test_scans_that_cannot_be_taken_leave_nothing_on_the_server(scanned, tmp_path, monkeypatch):
    with new_school(tmp_path / "school.db") as school, school.db() as db:
        teacher = school.client("teacher")
        with monkeypatch.context() as patched:
            patched.setattr(exam_zips, "MAX_MEGABYTES_OF_SCANS", 1)
            assert "scans are larger than the limit of 1 MB" in upload(teacher, scanned.folder).text
        (scanned.folder / "scans/scans.db").write_bytes(b"not a database" * 100)
        assert "scans/scans.db is damaged" in upload(teacher, scanned.folder).text
        assert db.get(StoredExam, 1) is None
        (scanned.folder / "scans/scans.db").unlink()
        assert "The zip has no scans/ folder" in upload(teacher, scanned.folder).text


def test_scans_are_refused_without_their_layouts_and_an_empty_database_is_noticed(scanned, tmp_path):
    with new_school(tmp_path / "school.db") as school, school.db() as db:
        teacher = school.client("teacher")
        (scanned.folder / "sheet-layouts.json").unlink()
        assert "lacks the layout of a sheet" in upload(teacher, scanned.folder).text
        assert db.get(StoredExam, 1) is None
        (scanned.folder / "scans/scans.db").write_bytes(b"")
        assert "scanned pages cannot be seen or marked" in upload(teacher, scanned.folder).text
