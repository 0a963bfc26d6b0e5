"""The pile of an exam folder: its database under scans/, and the files that show it to a teacher at the terminal."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from pathvalidate import sanitize_filename
from sqlalchemy import Engine

from examsmith.exams.answer_sheets.layouts import read_layouts
from examsmith.exams.exam import read_exam
from examsmith.files.disk import errors_naming, write_together
from examsmith.pile.marks import waiting_counts
from examsmith.pile.names import DATABASE, PROBLEMS_FOLDER, READINGS_FILE, SCANS_FOLDER
from examsmith.pile.pictures import page_picture
from examsmith.pile.pile import Pile
from examsmith.pile.problems import missing_pages, page_counts, pages_in
from examsmith.pile.readings import box_counts, reading_rows
from examsmith.store.database import insert, open_database, session
from examsmith.store.tables import ScannedPage, StoredExam
from examsmith.tables.writing import csv_bytes

_EXAM_ID = 1


class FolderPile:
    """Opens a folder's pile, as often as is wanted and on any thread. The first opening makes it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def _engine(self) -> Engine:
        engine = open_database(str((self.folder / DATABASE).absolute()))
        # The tables are the server's, so the pile's rows need an exam to belong to. The real one is exam.json.
        exam = {"id": _EXAM_ID, "purpose": "paper", "title": "", "created": time.time(), "blueprint": "", "outline": {}}
        with session(engine) as db:
            db.execute(insert(db, StoredExam).values(exam).on_conflict_do_nothing())
            db.commit()
        return engine

    @contextmanager
    def open(self) -> Iterator[Pile]:
        folder, engine = self.folder, self._engine
        try:
            with session(engine) as db:
                load_exam, load_layouts = partial(read_exam, folder), partial(read_layouts, folder)
                yield Pile(db, _EXAM_ID, load_exam, load_layouts, folder / SCANS_FOLDER)
        finally:
            # With no connection open, the database is one file, which can be copied or moved.
            engine.dispose()


def problem_picture_name(page: ScannedPage) -> str:
    """Name the picture of a page that awaits a person, such as unreadable-17-class1.pdf-p5.jpg."""
    return str(sanitize_filename(f"{page.state}-{page.id}-{page.file.name[-40:]}-p{page.place}.jpg", "_"))


def write_pile_files(pile: Pile, folder: Path) -> None:
    """Write readings.csv, and a picture of each page that awaits a person. The pictures of settled pages go."""
    problems = folder / PROBLEMS_FOLDER
    pages = {problem_picture_name(page): page for page in pages_in(pile)}
    with errors_naming(problems):
        for path in problems.glob("*-p*.jpg"):
            if path.name not in pages:
                path.unlink()
        for name, page in pages.items():
            if not (problems / name).exists():
                problems.mkdir(exist_ok=True)
                write_together({problems / name: page_picture(pile, page)})
    write_together({folder / READINGS_FILE: csv_bytes(reading_rows(pile))})


def pile_summary(pile: Pile, folder: Path) -> dict[str, Any]:
    """Return as plain data how far the pile has got, and what is wrong with its pages."""
    problems = [
        {
            "state": page.state,
            "file": page.file.name,
            "place": page.place,
            "cause": page.cause,
            "student": page.student,
            "page": page.number or None,
            "suggested": page.suggested,
            "picture": folder / PROBLEMS_FOLDER / problem_picture_name(page),
        }
        for page in pages_in(pile)
    ]
    boxes: Counter[str] = Counter()
    for counts in box_counts(pile).values():
        boxes.update(counts)
    return {
        "pages": dict(page_counts(pile)),
        "boxes": dict(boxes),
        "to_mark": waiting_counts(pile).total(),
        "missing": missing_pages(pile),
        "problems": problems,
    }
