"""The files that a teacher downloads for an exam on the server. Each is made in memory when it is asked for."""

from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from examsmith.classroom.database_store import DatabaseStore
from examsmith.classroom.exam_layouts import LAYOUTS_FOLDER, keep_layouts, layouts_of
from examsmith.classroom.exams import blueprint_in, load_exam, style_of
from examsmith.classroom.marking import record_of
from examsmith.classroom.pile_zips import pack_pile
from examsmith.documents.pages import Edition
from examsmith.exams.answer_sheets.layouts import LAYOUTS_FILE, Layouts, layouts_in
from examsmith.exams.destinations import MemoryDestination
from examsmith.exams.exam import Exam, Seat
from examsmith.exams.keys_by_question import KeysByQuestion
from examsmith.exams.printing import PRINT_FILE, Printer, numbered_scheme, print_exam
from examsmith.exams.sheets import edition_page, seat_to_print
from examsmith.exams.sources import SOURCES_FILE, Sources
from examsmith.exams.style import REFERENCE_FILE, TEMPLATES_FOLDER
from examsmith.files.yaml_source import YamlSource
from examsmith.grading import gradebook, marks_form
from examsmith.grading.import_copies import IMPORTS_FOLDER
from examsmith.grading.record import NAME as RECORD_FILE
from examsmith.grading.review_book import NAME as REVIEW_FILE
from examsmith.grading.review_book import review_book
from examsmith.grading.review_queue import review_cases
from examsmith.grading.sections import sections_of
from examsmith.grading.sitting import as_sat
from examsmith.reports import coverage
from examsmith.store.tables import ImportedFile
from examsmith.workflows.feedback import Feedback
from examsmith.workflows.publishing import PrintOrder, forms, publish
from generator.text import Language, Text

File = tuple[str, bytes]
"""A name and the contents."""

EDITIONS: tuple[Edition, ...] = ("papers", "answer-sheets", "keys", "solutions", "schemes", "keys-by-question")


def seats_to_print(exam: Exam) -> dict[str, Seat]:
    """Return, by each paper's code, the seat whose name is printed on it."""
    seats_by_code: dict[str, list[Seat]] = {paper.code: [] for paper in exam.papers}
    for seat in exam.students:
        seats_by_code[seat.paper].append(seat)
    return {code: seat_to_print(code, seats) for code, seats in seats_by_code.items()}


def _pack(printed: MemoryDestination, archive: ZipFile) -> None:
    for name in sorted(printed.files):
        archive.writestr(name, printed.read(name, and_delete=True))


def _as_download(stem: str, printed: MemoryDestination) -> File:
    """Pack the files into STEM.zip. A single file is sent as it is, with the stem before its name."""
    if len(printed.files) == 1:
        [(name, data)] = printed.files.items()
        return f"{stem}-{name.rpartition('/')[2]}", data
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        _pack(printed, archive)
    return f"{stem}.zip", packed.getvalue()


def _keep(store: DatabaseStore, layouts: Layouts) -> None:
    """Store the layouts of answer sheets before anyone can print them out."""
    if layouts:
        keep_layouts(store.db, store.exam, layouts)
        store.db.commit()


def edition_files(store: DatabaseStore, edition: Edition, suffix: str, code: str | None = None) -> File:
    """Print one edition, such as the keys, of the paper with this code or of every paper."""
    exam, printed = load_exam(store.db, store.exam), MemoryDestination()
    style, seats = store.read_style(exam), seats_to_print(exam)
    papers = [paper for paper in exam.papers if code in (None, paper.code)]
    with Printer(printed, [suffix], style.blueprint.fonts, style.own.reference) as printer:
        if edition == "keys-by-question":
            keys = KeysByQuestion(style)
            for paper in papers:
                keys.add(paper.code, paper.posed())
            for page in keys.pages():
                printer.print_long(page)
        elif edition == "schemes":
            for paper in papers:
                printer.print(numbered_scheme(style, paper.code, paper.posed()))
        elif edition == "answer-sheets":
            for paper in papers:
                printer.print_answer_sheet(style, exam.seed, seats[paper.code], paper.posed())
        else:
            for paper in papers:
                printer.print(edition_page(style, seats[paper.code], paper.posed(), edition))
    _keep(store, printer.layouts)
    return _as_download(edition, printed)


def print_file(store: DatabaseStore) -> File:
    """Print every student's paper into one PDF."""
    exam, printed = load_exam(store.db, store.exam), MemoryDestination()
    codes = {seat.paper for seat in exam.students}
    papers = ((paper.code, paper.posed()) for paper in exam.papers if paper.code in codes)
    style = store.read_style(exam)
    _keep(store, print_exam(printed, style, papers, exam.students, ["pdf"], solutions=False, seed=exam.seed))
    return PRINT_FILE, printed.read(PRINT_FILE)


def zip_folder(store: DatabaseStore, zipped: IO[bytes]) -> None:
    """Make the exam folder that the command line would, with the marks and scans so far, and zip it into a file."""
    db, printed = store.db, MemoryDestination()
    exam, source = load_exam(db, store.exam), YamlSource(store.exam.blueprint, Text("the blueprint", "组卷方案"))
    papers = ((paper.code, paper.posed()) for paper in exam.papers)
    order = PrintOrder(["pdf"], solutions=True)
    publish(printed, store.read_style(exam), source, exam, papers, order, layouts_of(db, store.exam))
    if LAYOUTS_FILE in printed.files:
        _keep(store, layouts_in(printed.files[LAYOUTS_FILE].decode()))
    printed.files[RECORD_FILE] = record_of(db, store.exam).json_bytes()
    printed.files[SOURCES_FILE] = Sources().model_dump_json(indent=2).encode()
    files = select(ImportedFile).filter_by(exam_id=store.exam.id)
    for file in db.scalars(files.where(~ImportedFile.name.startswith(LAYOUTS_FOLDER))):
        is_for_printing = file.name == REFERENCE_FILE or file.name.startswith(f"{TEMPLATES_FOLDER}/")
        printed.files[file.name if is_for_printing else f"{IMPORTS_FOLDER}/{file.name}"] = file.data
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        _pack(printed, archive)
        if store.has_pile():
            pack_pile(store, archive)


def feedback_sheets(store: DatabaseStore, student: str | None = None) -> File:
    """Print the feedback of the student with this id, or of everyone."""
    printed = MemoryDestination()
    Feedback(store, students=[student] if student else []).print_to(printed)
    return _as_download("feedback", printed)


def spreadsheet(store: DatabaseStore, name: str, language: Language) -> bytes | None:
    """Make a form, the coverage table or a table of the marks, by its file name. None if there is no such file."""
    db, exam = store.db, load_exam(store.db, store.exam)
    if name == coverage.NAME:
        return coverage.coverage_files(style_of(db, store.exam), exam)[name]
    blueprint = blueprint_in(store.exam.blueprint)
    if name == marks_form.BY_QUESTION:
        return forms(exam, None)[marks_form.NAME]
    if name not in (REVIEW_FILE, *gradebook.NAMES):
        return forms(exam, blueprint).get(name)
    record = record_of(db, store.exam)
    if not record.results:
        return None
    if name == REVIEW_FILE:
        cases = review_cases(as_sat(exam, record), record)
        return review_book(cases, style_of(db, store.exam, language), len(record.log))
    return gradebook.gradebook_files(exam, record, sections_of(blueprint), language)[name]
