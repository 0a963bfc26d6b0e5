"""The teacher's banks, pictures and reference document, laid out as the folder that a blueprint expects."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from pathvalidate import is_valid_filename
from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from examsmith.banks.pictures import read_picture
from examsmith.banks.reading import BUILT_IN, BankReader
from examsmith.classroom.correcting import correct_stored_papers
from examsmith.classroom.refusals import Refusal
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.correcting import keys_for
from examsmith.exams.dealing import Dealer
from examsmith.files.yaml_source import YamlSource
from examsmith.running.notices import warn
from examsmith.store.database import session
from examsmith.store.tables import Picture, StoredExam, Upload
from generator.banks import Bank
from generator.errors import InputError, brief, unknown
from generator.figures import Figure

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")


@dataclass
class _Copy:
    """Its folder goes when it does."""

    home: TemporaryDirectory[str]
    shelf: BankReader
    banks: dict[tuple[str, ...], Bank]


@lru_cache(maxsize=4)
def _copy(engine: Engine, digests: tuple[tuple[str, str], ...]) -> _Copy:
    home = TemporaryDirectory()
    with session(engine) as db:
        for name, data in db.execute(select(Upload.name, Upload.data)):
            Path(home.name, name).write_bytes(data)
    return _Copy(home, BankReader(Path(home.name)), {})


def _current(db: Session) -> _Copy:
    digests = db.execute(select(Upload.name, Upload.digest).order_by(Upload.name))
    return _copy(db.get_bind().engine, tuple((name, digest) for name, digest in digests))


def bank_reader(db: Session) -> BankReader:
    return _current(db).shelf


def without_folder(error: InputError, folder: Path) -> InputError:
    """The teacher knows her files by their names alone."""
    prefix = str(folder / "_")[:-1]
    return InputError(error.cause.replace(prefix, ""), *error.path, place=error.place.replace(prefix, ""))


def practice_bank(db: Session) -> Bank | None:
    """The built-in bank with those that the teacher has offered for practice; None if she has offered none."""
    if not (names := tuple(db.scalars(select(Upload.name).filter_by(for_practice=True).order_by(Upload.name)))):
        return None
    copy = _current(db)
    if names not in copy.banks:
        copy.banks[names] = copy.shelf.bank([*names, BUILT_IN])
    return copy.banks[names]


def is_bank(name: str) -> bool:
    return not name.lower().endswith((*PICTURES, ".docx"))


def _check_exams_can_draw(db: Session, folder: Path, name: str) -> None:
    """Those that draw a paper whenever a student starts."""
    for exam in db.scalars(select(StoredExam).filter_by(for_all=True, assigned=True)):
        blueprint = Blueprint.read(YamlSource(exam.blueprint, exam.title).data)
        try:
            if name in _named_in(blueprint):
                Dealer(
                    blueprint, BankReader(folder), "trial", exam.outline["avoided"], practice=exam.is_practice
                ).paper("")
        except InputError:
            raise Refusal(
                f"The exam “{exam.title}” could not draw its questions from {name}. Rename the file, or withdraw it.",
                f"考试“{exam.title}”无法从这份 {name} 中抽题。请给文件改名，或先撤回这场考试。",
            ) from None


def _correct_keys(db: Session, folder: Path, name: str) -> list[str]:
    """Give the papers that were drawn from this bank its keys, and return what to tell the teacher."""
    shelf, notices = BankReader(folder), []
    for exam in db.scalars(select(StoredExam).order_by(StoredExam.id)).all():
        blueprint = Blueprint.read(YamlSource(exam.blueprint, exam.title).data)
        if slots := [slot for slot in blueprint.slots() if name in slot.question.bank]:
            notices += correct_stored_papers(db, exam, keys_for(slots, shelf))
    return notices


def check_offered(db: Session, blueprint: Blueprint) -> None:
    """A mock exam shows its keys."""
    for name in db.scalars(select(Upload.name).filter_by(for_practice=False)):
        if is_bank(name) and name in _named_in(blueprint):
            raise Refusal(
                f"{name} is for exams only, and a mock exam shows its keys. Offer it for practice first, under Banks.",
                f"{name} 仅用于考试，而模拟考试会显示答案。请先在“题库”页面把它开放给练习。",
            )


def add_upload(db: Session, name: str, data: bytes) -> None:
    """It is checked first, beside the files that it may name. It takes the place of one with its name.

    A key that it corrects is corrected in the exams that have drawn the question.
    """
    notices = []
    if not is_valid_filename(name, platform="universal") or name.startswith(".") or name == BUILT_IN:
        raise InputError(f"'{brief(name)}' cannot be a file's name; rename it")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for other, content in [*db.execute(select(Upload.name, Upload.data)), (name, data)]:
            (folder / other).write_bytes(content)
        try:
            if name.lower().endswith(PICTURES):
                figure = read_picture(folder, name)
                db.merge(Picture(source=figure.source, width=figure.width, height=figure.height, image=figure.image))
            elif not is_bank(name):
                from examsmith.documents.word_reference import read_reference

                read_reference(data)
            else:
                BankReader(folder).bank([name])
                _check_exams_can_draw(db, folder, name)
                notices = _correct_keys(db, folder, name)
        except InputError as error:
            raise error if isinstance(error, Refusal) else without_folder(error, folder) from None
    db.merge(Upload(name=name, digest=sha256(data).hexdigest(), data=data))
    db.commit()
    for notice in notices:
        warn(notice)


def _named_in(blueprint: Blueprint) -> set[object]:
    questions = [slot.question for slot in blueprint.slots()]
    pictures = (str(question.given.get("picture")) for question in questions if question.given)
    return {blueprint.reference_doc, *pictures, *(bank for question in questions for bank in question.bank)}


def remove_upload(db: Session, upload: Upload) -> None:
    """Not while an exam or a bank names it. Problems that were drawn from it are stored whole, and stay."""
    name = upload.name
    for title, text in db.execute(select(StoredExam.title, StoredExam.blueprint)).all():
        if name in _named_in(Blueprint.read(YamlSource(text, title).data)):
            raise Refusal(f"{name} stays, since the exam “{title}” uses it.", f"考试“{title}”用到了 {name}，不能删除。")
    with TemporaryDirectory() as scratch:
        others = db.execute(select(Upload.name, Upload.data).where(Upload.name != name)).all()
        for other, data in others:
            Path(scratch, other).write_bytes(data)
        for bank in (other for other, _ in others if is_bank(other) and not is_bank(name)):
            try:
                BankReader(Path(scratch)).bank([bank])
            except InputError:
                raise Refusal(f"{name} stays, since {bank} uses it.", f"{bank} 用到了 {name}，不能删除。") from None
    db.delete(upload)
    db.commit()


def checked_blueprint(db: Session, text: str, name: str = "the blueprint") -> tuple[Blueprint, YamlSource]:
    """It may name uploaded files, and no other file of the server's."""
    source, names = YamlSource(text, name), list(db.scalars(select(Upload.name)))
    with source.errors_naming_line():
        blueprint = Blueprint.read(source.data)
        if blueprint.templates:
            raise InputError("your own templates work from the command line only", "templates")
        if blueprint.reference_doc and blueprint.reference_doc not in names:
            raise InputError(unknown("uploaded file", blueprint.reference_doc, names), "reference_doc")
        for slot in blueprint.slots():
            for bank in (bank for bank in slot.question.bank if bank not in (*names, BUILT_IN)):
                raise InputError(unknown("uploaded file", bank, names), *slot.path, "bank")
    return blueprint, source


class Pictures(Mapping[str, Figure]):
    """Fetched as pages need them."""

    def __init__(self, db: Session) -> None:
        self._db = db

    def __getitem__(self, source: str) -> Figure:
        if not (source and (found := self._db.get(Picture, source))):
            raise KeyError(source)
        return Figure(found.width, found.height, outline=f"[{source}]", source=source, image=found.image)

    def __iter__(self) -> Iterator[str]:
        return iter(self._db.scalars(select(Picture.source)).all())

    def __len__(self) -> int:
        return len(list(iter(self)))
