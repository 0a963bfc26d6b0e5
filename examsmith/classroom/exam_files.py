"""An exam's files, each made when it is asked for: printing everything for a class takes a while."""

import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select
from sqlalchemy.orm import Session

import examsmith
from examsmith.classroom.exams import as_folder, load_exam, style_of
from examsmith.classroom.marking import record_of
from examsmith.documents.pages import Edition
from examsmith.exams.exam import Exam, Seat
from examsmith.exams.keys_by_question import KeysByQuestion
from examsmith.exams.printing import Printer, numbered_scheme, print_exam
from examsmith.exams.sheets import edition_page, named_on
from examsmith.exams.style import Style
from examsmith.grading import gradebook
from examsmith.grading.record import NAME as RECORD
from examsmith.grading.review_book import NAME as REVIEW
from examsmith.grading.review_book import review_book
from examsmith.grading.review_queue import review_cases
from examsmith.reports import coverage
from examsmith.store.tables import ImportedFile, StoredExam, Upload
from examsmith.workflows.publishing import forms
from examsmith.workflows.saving_marks import IMPORTS
from generator.text import Language

File = tuple[str, bytes]

EDITIONS: tuple[Edition, ...] = ("papers", "answer-sheets", "keys", "solutions", "schemes", "keys-by-question")


def print_style(db: Session, exam: StoredExam, language: Language | None = None) -> Style:
    """With her Word reference document."""
    style = style_of(db, exam, language)
    reference = db.get(Upload, style.blueprint.reference_doc or "")
    return replace(style, own=replace(style.own, reference=reference.data)) if reference else style


def named_seats(exam: Exam) -> dict[str, Seat]:
    sitters = defaultdict(list)
    for seat in exam.students:
        sitters[seat.paper].append(seat)
    return {paper.code: named_on(paper.code, sitters[paper.code]) for paper in exam.papers}


def _packed(folder: Path, stem: str, paths: list[Path]) -> File:
    """One file goes as it is."""
    if len(paths) == 1:
        return f"{stem}-{paths[0].name}", paths[0].read_bytes()
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for path in sorted(paths):
            archive.write(path, path.relative_to(folder).as_posix())
    return f"{stem}.zip", data.getvalue()


def printed(db: Session, exam: StoredExam, edition: Edition, suffix: str, code: str | None = None) -> File:
    """Of one paper, or of all."""
    whole, style = load_exam(db, exam), print_style(db, exam)
    seats, by_question = named_seats(whole), KeysByQuestion(style)
    with TemporaryDirectory() as scratch:
        with Printer(folder := Path(scratch), [suffix], style.blueprint.fonts, style.own.reference) as printer:
            for paper in (paper for paper in whole.papers if code in (None, paper.code)):
                if edition == "keys-by-question":
                    by_question.add(paper.code, paper.posed())
                elif edition == "schemes":
                    printer.print(numbered_scheme(style, paper.code, paper.posed()))
                else:
                    printer.print(edition_page(style, seats[paper.code], paper.posed(), edition))
            for keys in by_question.pages() if edition == "keys-by-question" else ():
                printer.print_long(keys)
        return _packed(folder, edition, list(folder.glob(f"{edition}/*")))


def print_file(db: Session, exam: StoredExam) -> File:
    whole = load_exam(db, exam)
    sat = {seat.paper for seat in whole.students}
    papers = ((paper.code, paper.posed()) for paper in whole.papers if paper.code in sat)
    with TemporaryDirectory() as scratch:
        print_exam(Path(scratch), print_style(db, exam), papers, whole.students, ["pdf"], solutions=False)
        return "print.pdf", Path(scratch, "print.pdf").read_bytes()


@contextmanager
def _graded_folder(db: Session, exam: StoredExam) -> Iterator[Path]:
    with as_folder(db, exam) as folder:
        (folder / RECORD).write_bytes(record_of(db, exam).json_bytes())
        (folder / IMPORTS).mkdir()
        for file in db.scalars(select(ImportedFile).filter_by(exam_id=exam.id)):
            (folder / IMPORTS / file.name).write_bytes(file.data)
        yield folder


def whole_folder(db: Session, exam: StoredExam) -> File:
    """As the command line makes it, with the marks so far."""
    with _graded_folder(db, exam) as folder:
        examsmith.generate(output=folder, update=True, formats=["pdf"], solutions=True)
        inner = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        return _packed(folder, "exam", [folder / one for one in inner if not str(one).startswith(("earlier", "."))])


def feedback_sheets(db: Session, exam: StoredExam, student: str | None = None) -> File:
    with _graded_folder(db, exam) as folder:
        return _packed(folder, "feedback", examsmith.feedback(folder, students=[student] if student else []))


def table(db: Session, exam: StoredExam, name: str, language: Language) -> bytes | None:
    """A form, the coverage table, or a view of the marks; None if there is no such file."""
    whole = load_exam(db, exam)
    if name == coverage.NAME:
        return coverage.coverage_files(style_of(db, exam), whole)[name]
    if name not in (REVIEW, *gradebook.NAMES):
        return forms(whole).get(name)
    if not (record := record_of(db, exam)).results:
        return None
    if name == REVIEW:
        return review_book(review_cases(whole, record), style_of(db, exam, language), len(record.log))
    return gradebook.gradebook_files(whole, record, language)[name]
