"""The teacher's library on the server: the banks, pictures and Word reference document that have been uploaded.

A blueprint names them as it would name the files beside it, and they are read from a folder in memory.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import sha256

from pathvalidate import is_valid_filename
from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from examsmith.banks.pictures import read_picture
from examsmith.banks.reading import BUILT_IN, BankReader
from examsmith.classroom.correcting import correct_stored_papers
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.correcting import own_banks, read_current_keys
from examsmith.exams.dealing import Dealer
from examsmith.exams.sources import bank_paths
from examsmith.files.memory import folder_in_memory
from examsmith.files.yaml_source import YamlSource
from examsmith.running.notices import warn
from examsmith.store.database import insert, session
from examsmith.store.tables import Picture, StoredExam, Upload
from generator.banks import Bank
from generator.errors import InputError, brief, unknown
from generator.figures import Figure
from generator.text import Text

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")

_Digests = tuple[tuple[str, str], ...]
"""Each upload's name and digest. What has been read from the library is kept until these change."""


def _digests(db: Session) -> _Digests:
    rows = db.execute(select(Upload.name, Upload.digest).order_by(Upload.name))
    return tuple((row.name, row.digest) for row in rows)


def _all_files(db: Session) -> dict[str, bytes]:
    return {row.name: row.data for row in db.execute(select(Upload.name, Upload.data))}


@lru_cache(maxsize=2)
def _cached_reader(engine: Engine, digests: _Digests) -> BankReader:
    with session(engine) as db:
        return BankReader(folder_in_memory(_all_files(db)))


def bank_reader(db: Session) -> BankReader:
    """Return a reader of the banks and pictures that the library has now."""
    return _cached_reader(db.get_bind().engine, _digests(db))


@lru_cache(maxsize=2)
def _cached_bank(engine: Engine, digests: _Digests, names: tuple[str, ...]) -> Bank:
    return _cached_reader(engine, digests).bank(names)


def practice_bank(db: Session) -> Bank | None:
    """Return the banks that the teacher has offered for practice, joined to the built-in one, if there are any."""
    names = db.scalars(select(Upload.name).filter_by(for_practice=True).order_by(Upload.name)).all()
    return _cached_bank(db.get_bind().engine, _digests(db), (*names, BUILT_IN)) if names else None


def is_bank(name: str) -> bool:
    return not name.lower().endswith((*PICTURES, ".docx"))


def _files_named_in(blueprint: Blueprint) -> set[object]:
    names: set[object] = {blueprint.reference_doc}
    for slot in blueprint.slots():
        names.update(slot.question.bank)
        names.update(str(given.get("picture")) for given in slot.question.own_givens().values())
    return names


def _exams_using(db: Session, name: str) -> Iterator[tuple[StoredExam, Blueprint]]:
    """Yield each exam whose blueprint names this file, with that blueprint."""
    for exam in db.scalars(select(StoredExam).order_by(StoredExam.id)).all():
        blueprint = Blueprint.read(YamlSource(exam.blueprint, exam.title).data)
        if name in _files_named_in(blueprint):
            yield exam, blueprint


def check_offered(db: Session, blueprint: Blueprint) -> None:
    """Refuse a mock exam that draws on a bank that is not offered for practice, since it would show the keys."""
    for name in db.scalars(select(Upload.name).filter_by(for_practice=False)):
        if is_bank(name) and name in _files_named_in(blueprint):
            raise InputError(
                Text(
                    f"{name} is for exams only, and a mock exam shows its keys. "
                    "Offer it for practice first, under Banks.",
                    f"{name} 仅用于考试，而模拟考试会显示答案。请先在“题库”页面把它开放给练习。",
                )
            )


def add_picture(db: Session, figure: Figure) -> None:
    """Keep a picture under the name that problems know it by, unless it is there. The caller commits."""
    values = {"source": figure.source, "width": figure.width, "height": figure.height, "image": figure.image}
    db.execute(insert(db, Picture).values(values).on_conflict_do_nothing())


def _apply_bank(db: Session, banks: BankReader, name: str) -> list[Text]:
    """Check a new version of a bank, and correct the keys of the exams that use it. Return notices for the teacher."""
    banks.bank([name])
    exams = list(_exams_using(db, name))
    for exam, blueprint in exams:
        # Such an exam draws a paper whenever a student starts, so it must still be able to.
        if exam.for_all and exam.assigned:
            try:
                Dealer(blueprint, banks, "trial", exam.outline["avoided"], practice=exam.is_practice).paper("")
            except InputError:
                raise InputError(
                    Text(
                        f"The exam “{exam.title}” could not draw its questions from {name}. "
                        "Rename the file, or withdraw it.",
                        f"考试“{exam.title}”无法从这份 {name} 中抽题。请给文件改名，或先撤回这场考试。",
                    )
                ) from None
    notices = []
    for exam, blueprint in exams:
        slots = [slot for slot in blueprint.slots() if name in slot.question.bank]
        # An exam that was uploaded as a folder may name other banks that are not here yet.
        slots = [slot for slot in slots if all(path.is_file() for path in bank_paths(slot, banks.folder))]
        if slots:
            notices += correct_stored_papers(db, exam, read_current_keys(slots, banks))
    return notices


def add_upload(db: Session, name: str, data: bytes) -> None:
    """Check a file and put it in the library, in place of any with its name.

    A key that it corrects is corrected in the exams that have drawn the question.
    """
    if not is_valid_filename(name, platform="universal") or name.startswith(".") or name == BUILT_IN:
        raise InputError(
            Text(f"'{brief(name)}' cannot be a file's name; rename it", f"“{brief(name)}”不能用作文件名；请改名")
        )
    notices = []
    if name.lower().endswith(PICTURES):
        add_picture(db, read_picture(folder_in_memory({name: data}), name))
    elif is_bank(name):
        notices = _apply_bank(db, BankReader(folder_in_memory(_all_files(db) | {name: data})), name)
    else:
        from examsmith.documents.word_reference import read_reference

        read_reference(data)
    db.merge(Upload(name=name, digest=sha256(data).hexdigest(), data=data))
    db.commit()
    for notice in notices:
        warn(notice)


def remove_upload(db: Session, upload: Upload) -> None:
    """Delete a file from the library, unless an exam or a bank names it. Problems that were drawn from it stay."""
    name = upload.name
    title = next((exam.title for exam, _ in _exams_using(db, name)), None)
    if title is not None:
        raise InputError(
            Text(f"{name} stays, since the exam “{title}” uses it.", f"考试“{title}”用到了 {name}，不能删除。")
        )
    if not is_bank(name):
        others = {other: data for other, data in _all_files(db).items() if other != name}
        banks = BankReader(folder_in_memory(others))
        for bank in filter(is_bank, others):
            try:
                banks.bank([bank])
            except InputError:
                raise InputError(
                    Text(f"{name} stays, since {bank} uses it.", f"{bank} 用到了 {name}，不能删除。")
                ) from None
    db.delete(upload)
    db.commit()


def checked_blueprint(db: Session, text: str, name: str = "") -> tuple[Blueprint, YamlSource]:
    """Read a blueprint that was sent to the server. It may name the library's files, and no other."""
    source, uploads = YamlSource(text, name or Text("the blueprint", "组卷方案")), list(db.scalars(select(Upload.name)))
    with source.errors_naming_line():
        blueprint = Blueprint.read(source.data)
        if blueprint.templates:
            raise InputError(
                Text("your own templates work from the command line only", "自定义模板只能在命令行中使用"), "templates"
            )
        if blueprint.reference_doc and blueprint.reference_doc not in uploads:
            raise InputError(unknown("uploaded file", blueprint.reference_doc, uploads), "reference_doc")
        for slot in blueprint.slots():
            for bank in own_banks(slot.question):
                if bank not in uploads:
                    raise InputError(unknown("uploaded file", bank, uploads), *slot.path, "bank")
    return blueprint, source


class Pictures(Mapping[str, Figure]):
    """The database's pictures, by the names that problems know them by. Each is fetched when a page needs it."""

    def __init__(self, db: Session) -> None:
        self._db = db

    def __getitem__(self, source: str) -> Figure:
        found = self._db.get(Picture, source) if source else None
        if found is None:
            raise KeyError(source)
        return Figure(found.width, found.height, outline=f"[{source}]", source=source, image=found.image)

    def __iter__(self) -> Iterator[str]:
        return iter(self._db.scalars(select(Picture.source)).all())

    def __len__(self) -> int:
        return len(list(iter(self)))
