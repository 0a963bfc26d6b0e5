"""Exams in the database. They are drawn as the command line draws them, and can be laid out as its folders."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from examsmith.classroom import library
from examsmith.classroom.accounts import students
from examsmith.documents.pages import Belongings
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Exam, Paper, Seat
from examsmith.exams.generating import Sitting, outline_of
from examsmith.exams.style import Style
from examsmith.grading import record
from examsmith.store.tables import Purpose, StoredExam, StoredPaper, StoredSeat, Upload, User
from examsmith.yaml_source import YamlSource
from generator.errors import InputError
from generator.text import Language

_RACES = 50


@lru_cache(maxsize=32)
def blueprint_in(text: str) -> Blueprint:
    return Blueprint.read(YamlSource(text, "the blueprint").data)


def _stored(exam_id: int, paper: Paper) -> StoredPaper:
    imprints = " ".join(paper.imprints().values())
    return StoredPaper(exam_id=exam_id, code=paper.code, problems=paper.problems, imprints=imprints)


def _dealer(db: Session, exam: StoredExam, shared: bool = False) -> Dealer:
    blueprint, outline = blueprint_in(exam.blueprint), exam.outline
    practice = exam.is_practice
    return Dealer(blueprint, library.shelf(db), outline["seed"], outline["avoided"], shared=shared, practice=practice)


def create_exam(
    db: Session,
    text: str,
    purpose: Purpose = "paper",
    sitting: Sitting | None = None,
    language: Language | None = None,
    avoid: Sequence[StoredExam] = (),
    minutes: int | None = None,
) -> StoredExam:
    """With no `sitting`, a paper is drawn for each student as she starts; one is tried now, to find any fault."""
    blueprint, source = library.checked_blueprint(db, text)
    if purpose == "mock":
        library.check_offered(db, blueprint)
    old = db.scalars(select(StoredPaper.imprints).where(StoredPaper.exam_id.in_([one.id for one in avoid])))
    outline = outline_of(blueprint, sitting or Sitting(), None, sorted(set(" ".join(old).split())))
    outline.language = language or blueprint.language
    outline.title = blueprint.title[outline.language]
    data = outline.model_dump(exclude={"papers", "students"})
    exam = StoredExam(purpose=purpose, title=outline.title, created=time.time(), blueprint=text, outline=data)
    exam.for_all, exam.minutes = sitting is None, minutes
    codes = [*(sitting or Sitting()).codes(), *filter(None, [outline.makeup])]
    try:
        with source.locating():
            dealer = _dealer(db, exam, shared=codes[0].isalpha())
            papers = [_stored(0, Paper.of(code, dealer.paper(code))) for code in codes]
    except InputError as error:
        raise library.without_folder(error, library.shelf(db).folder) from None
    users = {user.login: user.id for user in students(db)} if sitting and sitting.students else {}
    db.add(exam)
    db.flush()
    for paper in papers if sitting else ():
        paper.exam_id = exam.id
        db.add(paper)
    for seat in outline.students if sitting else ():
        db.add(StoredSeat(exam_id=exam.id, user_id=users.get(seat.student), **seat.model_dump(by_alias=False)))
    db.commit()
    return exam


def paper_of(db: Session, exam_id: int, code: str) -> Paper:
    problems = db.scalars(select(StoredPaper.problems).filter_by(exam_id=exam_id, code=code)).one()
    return Paper(code=code, problems=problems)


def _next_paper(db: Session, exam: StoredExam) -> tuple[str, StoredPaper | None]:
    """The code for one more student, and her paper if it is new."""
    known = db.execute(
        select(StoredPaper.code, StoredPaper.imprints).filter_by(exam_id=exam.id).order_by(StoredPaper.id)
    ).all()
    codes = [code for code, _ in known if code != exam.outline["makeup"]]
    if codes and codes[0].isalpha():
        taken = list(db.scalars(select(StoredSeat.paper).filter_by(exam_id=exam.id)))
        return min(codes, key=taken.count), None
    dealer, code = _dealer(db, exam), f"P{len(codes) + 1:03}"
    if codes and not exam.is_practice:
        dealer.has_dealt(" ".join(imprints for _, imprints in known).split())
        # The first paper sets the type and level of each question from a bank.
        dealer.paper(codes[0], paper_of(db, exam.id, codes[0]).posed())
    return code, _stored(exam.id, Paper.of(code, dealer.paper(code)))


def take_seat(db: Session, exam: StoredExam, user: User, attempt: int = 1) -> StoredSeat:
    """Hers for this attempt; if she has none yet, with a paper drawn now."""
    student = (user.login or user.role) + f"#{attempt}" * (attempt > 1)
    for _ in range(_RACES):
        if seat := db.scalar(select(StoredSeat).filter_by(exam_id=exam.id, user_id=user.id, attempt=attempt)):
            return seat
        # Her own seat may have been made since the line above, and must not pass for a namesake's.
        others = select(StoredSeat.id).where(StoredSeat.user_id.is_distinct_from(user.id))
        if db.scalar(others.filter_by(exam_id=exam.id, student=student)):
            student += f"~{user.id}"
        code, paper = _next_paper(db, exam)
        who = {"student": student, "name": user.name, "group": user.group}
        db.add_all(
            filter(None, [paper, StoredSeat(exam_id=exam.id, user_id=user.id, attempt=attempt, paper=code, **who)])
        )
        try:
            db.commit()
        except IntegrityError:
            db.rollback()
    raise InputError("many students are starting at once; try again")


def seats_of(db: Session, exam: StoredExam) -> Sequence[StoredSeat]:
    return db.scalars(select(StoredSeat).filter_by(exam_id=exam.id).order_by(StoredSeat.id)).all()


def assemble(exam: StoredExam, papers: Sequence[Paper], seats: Sequence[StoredSeat]) -> Exam:
    if not papers:
        raise InputError("nobody has started this exam yet")
    listed = [Seat(student=one.student, name=one.name, group=one.group, paper=one.paper) for one in seats]
    return Exam(**exam.outline, papers=list(papers), students=listed)


def load_exam(db: Session, exam: StoredExam, seats: Sequence[StoredSeat] | None = None) -> Exam:
    seats = seats_of(db, exam) if seats is None else seats
    rows = db.scalars(select(StoredPaper).filter_by(exam_id=exam.id).order_by(StoredPaper.id))
    return assemble(exam, [Paper(code=row.code, problems=row.problems) for row in rows], seats)


def style_of(db: Session, exam: StoredExam, language: Language | None = None) -> Style:
    return Style(blueprint_in(exam.blueprint), language or exam.outline["language"], Belongings(library.Pictures(db)))


@contextmanager
def as_folder(db: Session, exam: StoredExam) -> Iterator[Path]:
    """For the command line's functions to print from. What they change in it is not kept."""
    whole, pictures = load_exam(db, exam), library.Pictures(db)
    files = {"exam.json": whole.json_text().encode(errors="replace"), "blueprint.yaml": exam.blueprint.encode()}
    files[record.NAME] = exam.record.encode()
    drawn = {problem["given"].get("picture", "") for paper in whole.papers for problem in paper.problems}
    files |= {name: pictures[name].image for name in drawn if name in pictures}
    if reference := db.get(Upload, blueprint_in(exam.blueprint).reference_doc or ""):
        files["reference.docx"] = reference.data
    with TemporaryDirectory() as scratch:
        for name, data in files.items():
            Path(scratch, name).parent.mkdir(exist_ok=True)
            Path(scratch, name).write_bytes(data)
        try:
            yield Path(scratch)
        except InputError as error:
            raise library.without_folder(error, Path(scratch)) from None
