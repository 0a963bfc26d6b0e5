"""Keeps the layout of every answer sheet that the server has printed or been given, so that any of them can be scanned.

They are rows among the exam's files: one for each layout, and one for each paper, which names its latest layout.
So two people who print at once cannot overwrite each other's.
"""

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.exams.answer_sheets.layouts import Layouts
from examsmith.store.database import insert
from examsmith.store.tables import ImportedFile, StoredExam

LAYOUTS_FOLDER = "sheet-layouts/"
_BY_ID, _BY_PAPER = f"{LAYOUTS_FOLDER}ids/", f"{LAYOUTS_FOLDER}papers/"


def layouts_of(db: Session, exam: StoredExam) -> Layouts:
    """Return every layout that was printed for the exam."""
    layouts = Layouts()
    rows = select(ImportedFile.name, ImportedFile.data).filter_by(exam_id=exam.id).order_by(ImportedFile.name)
    for name, data in db.execute(rows.where(ImportedFile.name.startswith(LAYOUTS_FOLDER))):
        if name.startswith(_BY_ID):
            layouts.packed[name.removeprefix(_BY_ID)] = data.decode()
        else:
            layouts.current_ids[name.removeprefix(_BY_PAPER)] = data.decode()
    return layouts


def keep_layouts(db: Session, exam: StoredExam, layouts: Layouts) -> None:
    """Add layouts that have just been printed to the exam's. The caller commits."""
    files = {_BY_ID + layout_id: packed for layout_id, packed in layouts.packed.items()}
    files |= {_BY_PAPER + paper: layout_id for paper, layout_id in layouts.current_ids.items()}
    if files:
        new = insert(db, ImportedFile)
        upsert = new.on_conflict_do_update(index_elements=["exam_id", "name"], set_={"data": new.excluded.data})
        rows = [{"exam_id": exam.id, "name": name, "data": text.encode()} for name, text in sorted(files.items())]
        db.execute(upsert, rows)
