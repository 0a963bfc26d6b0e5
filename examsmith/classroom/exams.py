"""Exams in the database. They are drawn as the command line draws them, and can be laid out as its folders."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from sqlalchemy import Integer, bindparam, delete, func, insert, select, union_all, update
from sqlalchemy.orm import Session

from examsmith.classroom import library
from examsmith.classroom.accounts import students
from examsmith.classroom.installation import program_digest
from examsmith.documents.pages import TeacherFiles
from examsmith.exams.blueprint import Blueprint, Slot
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Exam, Paper, Seat
from examsmith.exams.style import Style
from examsmith.files.yaml_source import YamlSource
from examsmith.grading import record
from examsmith.store.tables import Purpose, SparePaper, StoredExam, StoredPaper, StoredSeat, Upload, User
from examsmith.workflows.generating import Sitting, outline_of
from generator.errors import InputError
from generator.registry import find_kind
from generator.text import Language

_RACES = 50

# Built once: these run while a class waits for the exam's lock, and building one takes longer than running it.
_EXAM = bindparam("exam", type_=Integer)
_LOCK = update(StoredExam).where(StoredExam.id == _EXAM).values(created=StoredExam.created)
_FIRST_SPARE = select(func.min(SparePaper.id)).filter_by(exam_id=_EXAM, sources=bindparam("sources")).scalar_subquery()
_TAKE_SPARE = delete(SparePaper).filter_by(id=_FIRST_SPARE).returning(SparePaper.problems, SparePaper.imprints)
_COUNT_PAPERS = select(func.count(StoredPaper.id)).filter_by(exam_id=_EXAM)


@lru_cache(maxsize=32)
def blueprint_in(text: str) -> Blueprint:
    return Blueprint.read(YamlSource(text, "the blueprint").data)


def _stored(exam_id: int, paper: Paper) -> StoredPaper:
    imprints = " ".join(paper.imprints().values())
    return StoredPaper(exam_id=exam_id, code=paper.code, problems=paper.problems, imprints=imprints)


def _dealer(db: Session, exam: StoredExam, shared: bool = False) -> Dealer:
    blueprint, outline = blueprint_in(exam.blueprint), exam.outline
    practice = exam.is_practice
    return Dealer(
        blueprint, library.bank_reader(db), outline["seed"], outline["avoided"], shared=shared, practice=practice
    )


def create_exam(
    db: Session,
    text: str,
    purpose: Purpose = "paper",
    sitting: Sitting | None = None,
    language: Language | None = None,
    avoid: Sequence[StoredExam] = (),
    minutes: int | None = None,
) -> StoredExam:
    """Store a new exam. With no `sitting`, papers are given out as students start; one is tried now, for faults."""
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
        with source.errors_naming_line():
            dealer = _dealer(db, exam, shared=codes[0].isalpha())
            papers = [_stored(0, Paper.of(code, dealer.paper(code))) for code in codes]
    except InputError as error:
        raise library.without_folder(error, library.bank_reader(db).folder) from None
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


def is_drawn_for_one(slot: Slot) -> bool:
    """Say whether each paper has a problem of its own here. A bank's items and a typed-in problem come again."""
    return slot.question.given is None and find_kind(slot.question.kind).draw_paper is None


def _sources(db: Session, exam: StoredExam) -> str:
    """Return a digest of all that a paper drawn now would depend on."""
    banks = {bank for slot in blueprint_in(exam.blueprint).slots() for bank in slot.question.bank}
    digests = [program_digest()]
    if banks:
        digests += db.scalars(select(Upload.digest).where(Upload.name.in_(banks)).order_by(Upload.name))
    return " ".join(digests)


def _imprints(db: Session, exam: StoredExam) -> set[str]:
    """Return those of every problem that has been drawn for it."""
    both = union_all(*(select(table.imprints).filter_by(exam_id=exam.id) for table in (StoredPaper, SparePaper)))
    return set(" ".join(db.scalars(both)).split())


def _lock(db: Session, exam: StoredExam) -> None:
    """Make other requests for a paper of this exam wait until the next commit."""
    db.connection().execute(_LOCK, {"exam": exam.id})


def _draw_spares(db: Session, exam: StoredExam, count: int) -> None:
    """Draw so many papers. One is dropped if another request has drawn one of its problems meanwhile."""
    dealer, sources = _dealer(db, exam), _sources(db, exam)
    slots = [slot.id for slot in blueprint_in(exam.blueprint).slots() if is_drawn_for_one(slot)]
    if not exam.is_practice:
        dealer.has_dealt(_imprints(db, exam))
        # The first paper sets the type and level of each question from a bank.
        for table in (StoredPaper, SparePaper):
            if first := db.scalar(select(table.problems).filter_by(exam_id=exam.id).order_by(table.id).limit(1)):
                dealer.paper("first", Paper(code="first", problems=first).posed())
                break
    for _ in range(count):
        paper = Paper.of("spare", dealer.paper(token_hex(8)))
        imprints = paper.imprints()
        _lock(db, exam)
        if exam.is_practice or _imprints(db, exam).isdisjoint(imprints[slot] for slot in slots):
            together = " ".join(imprints.values())
            db.add(SparePaper(exam_id=exam.id, problems=paper.problems, imprints=together, sources=sources))
        db.commit()


def _drop_stale_spares(db: Session, exam: StoredExam) -> None:
    db.execute(delete(SparePaper).filter_by(exam_id=exam.id).where(SparePaper.sources != _sources(db, exam)))


def papers_to_come(db: Session, exam: StoredExam) -> list[Paper]:
    """Return the papers of the students who have yet to start, and draw a spare one for each who has none."""
    seats = seats_of(db, exam)
    unseated = {user.id for user in students(db)} - {seat.user_id for seat in seats} if exam.for_all else set()
    _drop_stale_spares(db, exam)
    db.commit()
    spares = select(SparePaper.problems).filter_by(exam_id=exam.id)
    if (missing := len(unseated) - len(db.scalars(spares).all())) > 0:
        _draw_spares(db, exam, missing)
    codes = {seat.paper for seat in seats if seat.user_id is not None and seat.started is None}
    papers = [paper_of(db, exam.id, code) for code in sorted(codes)]
    return papers + [Paper(code="spare", problems=problems) for problems in db.scalars(spares)]


def _shared_code(db: Session, exam: StoredExam) -> str | None:
    """If a few papers go round, return the code of the one that the fewest sit."""
    if exam.for_all:
        return None
    papers = select(StoredPaper.code).filter_by(exam_id=exam.id).order_by(StoredPaper.id)
    codes = [code for code in db.scalars(papers) if code != exam.outline["makeup"] and code.isalpha()]
    taken = list(db.scalars(select(StoredSeat.paper).filter_by(exam_id=exam.id)))
    return min(codes, key=taken.count, default=None)


def _spare_code(db: Session, exam: StoredExam, sources: str) -> str | None:
    """Make a spare paper part of the exam, which is locked, and return its code. None if there is no spare."""
    connection = db.connection()
    spare = connection.execute(_TAKE_SPARE, {"exam": exam.id, "sources": sources}).first()
    if spare is None:
        _drop_stale_spares(db, exam)
        return None
    so_far = connection.scalars(_COUNT_PAPERS, {"exam": exam.id}).one()
    code = f"P{so_far + 1:03}"
    connection.execute(insert(StoredPaper), {"exam_id": exam.id, "code": code, **spare._asdict()})
    return code


def new_seat(db: Session, exam: StoredExam, user: User, attempt: int, starting: bool = False) -> StoredSeat:
    """Make her seat for this attempt, or return the one that a second click has just made."""
    student, sources = user.login or user.role, _sources(db, exam)
    if attempt > 1:
        student += f"#{attempt}"
    alike = select(StoredSeat.id, StoredSeat.user_id, StoredSeat.attempt, StoredSeat.student).where(
        StoredSeat.exam_id == exam.id, (StoredSeat.user_id == user.id) | (StoredSeat.student == student)
    )
    for _ in range(_RACES):
        _lock(db, exam)
        known = db.execute(alike).all()
        for other in known:
            if (other.user_id, other.attempt) == (user.id, attempt):
                db.commit()
                return db.get_one(StoredSeat, other.id)
        if code := _shared_code(db, exam) or _spare_code(db, exam, sources):
            if any(other.student == student for other in known):
                student += f"~{user.id}"
            who = {"student": student, "name": user.name, "group": user.group}
            seat = StoredSeat(exam=exam, user_id=user.id, attempt=attempt, paper=code, **who)
            if starting:
                seat.started, seat.delivery = time.time(), "asked"
            db.add(seat)
            db.commit()
            return seat
        db.commit()
        _draw_spares(db, exam, 1)
    raise InputError("many students are starting at once; try again")


def take_seat(db: Session, exam: StoredExam, user: User, attempt: int = 1) -> StoredSeat:
    """Return her seat for this attempt, and make it if she has none."""
    hers = select(StoredSeat).filter_by(exam_id=exam.id, user_id=user.id, attempt=attempt)
    return db.scalar(hers) or new_seat(db, exam, user, attempt)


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
    return Style(blueprint_in(exam.blueprint), language or exam.outline["language"], TeacherFiles(library.Pictures(db)))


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
