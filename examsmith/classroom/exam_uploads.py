"""Takes an exam folder into the database with its marks, so that an exam can move from the command line to the server.

The papers and the record are stored as they are, and nothing is drawn or marked again. All is stored, or nothing.
"""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom import library
from examsmith.classroom.database_store import TYPST_TEMPLATE, DatabaseStore
from examsmith.classroom.enrolment import enrol_sitters
from examsmith.classroom.exam_layouts import keep_layouts
from examsmith.classroom.exams import add_exam, load_exam, seats_of
from examsmith.classroom.pile_zips import take_pile
from examsmith.exams.answer_sheets.layouts import read_layouts
from examsmith.exams.blueprint import BLUEPRINT_FILE, read_blueprint
from examsmith.exams.correcting import own_banks
from examsmith.exams.exam import EXAM_FILE, Exam, read_exam
from examsmith.exams.style import Style, stored_style
from examsmith.files.disk import ReadablePath, errors_naming
from examsmith.grading import review_book
from examsmith.grading.editor import RecordEditor
from examsmith.grading.import_copies import IMPORTS_FOLDER, edited_files
from examsmith.grading.record import NAME as RECORD_FILE
from examsmith.grading.record import Record, read_record
from examsmith.grading.scoring import score
from examsmith.grading.stamps import paper_stamps
from examsmith.pile.names import DATABASE
from examsmith.store.tables import ImportedFile, StoredExam, Upload, User
from examsmith.workflows.filled_forms import filled_forms
from examsmith.workflows.importing import Importer
from generator.errors import InputError, brief
from generator.text import Text

_REVIEW_TAKEN = Text(
    "review.xlsx had marks that were not graded yet. They are in the gradebook now.",
    "review.xlsx 中有尚未计入的评分，现已计入成绩册。",
)
_NO_SCANS = Text(
    "The zip has no scans/ folder. The marks are here, but the scanned pages cannot be seen or marked.",
    "zip 中没有 scans/ 文件夹。成绩已导入，但无法查看或评阅扫描的答卷。",
)
_NOT_GRADED = Text(
    "These files hold work that was not graded in the folder. To have it count, upload them under “Marks”: {names}",
    "以下文件中有尚未评阅的内容。如要计入成绩，请在“成绩”页上传：{names}",
)
_OTHER_NAMES = Text(
    "These ids have another name in your class. Check that they are the same students: {names}",
    "以下学号在学生名单中是另一个姓名，请核对是否为同一人：{names}",
)
_MISSING_BANKS = Text(
    "To correct a key or to draw a paper for another student, first upload these under “Banks”: {names}",
    "如要更正答案或为其他学生抽题，请先在“题库”页上传：{names}",
)
_NOT_RUN = Text(
    "These templates are kept, but work from the command line only. The server's PDFs have the usual layout: {names}",
    "以下模板已保存，但只能在命令行中使用，服务器生成的 PDF 采用默认版式：{names}",
)


@dataclass(frozen=True)
class UploadedExam:
    exam: StoredExam
    codes: list[tuple[User, str]]
    """The sign-in code of each student who was enrolled for it."""
    notices: list[Text]


def _read_checked_exam(folder: ReadablePath) -> Exam:
    """Read exam.json, and find now the faults that the command line would meet only when it prints or grades."""
    exam = read_exam(folder)
    with errors_naming(folder / EXAM_FILE):
        if len({paper.code for paper in exam.papers}) < len(exam.papers):
            raise InputError(Text("two papers have the same code", "有两份试卷的编号相同"))
        if len({seat.student for seat in exam.students}) < len(exam.students):
            raise InputError(Text("two students have the same id", "有两名学生的学号相同"))
        for paper in exam.papers:
            paper.imprints()
            paper.worth()
        exam.papers[0].posed()
    return exam


def _check_is_new(db: Session, exam: Exam) -> None:
    """Refuse an exam that the server has: one with the same first paper and any of the same students."""
    students, code = {seat.student for seat in exam.students}, exam.papers[0].code
    for stored in db.scalars(select(StoredExam).order_by(StoredExam.id)).all():
        if stored.outline["seed"] != exam.seed:
            continue
        seats = seats_of(db, stored)
        shares_a_student = any(seat.student in students for seat in seats)
        if shares_a_student and paper_stamps(load_exam(db, stored, seats)).get(code) == paper_stamps(exam)[code]:
            raise InputError(
                Text(
                    f"This exam is here already, as “{stored.title}”, and nothing has been changed. To replace it with "
                    "this folder, download it for safety, delete it, and upload the folder again.",
                    f"这场考试已在服务器上，名为“{stored.title}”，本次未作任何改动。"
                    "如要用这个文件夹替换它，请先下载备份并将其删除，再重新上传。",
                )
            )


def _import_copies(folder: ReadablePath, record: Record) -> dict[str, bytes]:
    """Return the folder's copy of each file that was graded, by the name that the record has for it."""
    if not (folder / IMPORTS_FOLDER).is_dir():
        return {}
    # A copy is called NUMBER-DIGEST-NAME. The first two find it, even if zipping has garbled the name.
    paths = {tuple(path.name.split("-")[:2]): path for path in (folder / IMPORTS_FOLDER).iterdir() if path.is_file()}
    copies = {}
    for entry in record.imports():
        for name in entry.copies:
            if path := paths.get(tuple(name.split("-")[:2])):
                copies[name] = path.read_bytes()
    return copies


def _notices(db: Session, folder: ReadablePath, exam: Exam, record: Record, style: Style) -> list[Text]:
    """Tell the teacher what the folder has or names that the server will not use."""
    graded_files = {name for entry in record.imports() for name in entry.source.split(", ")}
    not_graded = [form.name for form in filled_forms(folder, exam) if form.name not in graded_files]
    not_graded += map(str, edited_files(folder, record))
    banks = {bank for slot in style.blueprint.slots() for bank in own_banks(slot.question)}
    missing_banks = sorted(banks - set(db.scalars(select(Upload.name))))
    not_run = [name for name in style.own_files() if name.endswith(TYPST_TEMPLATE)]
    lists = {_NOT_GRADED: not_graded, _MISSING_BANKS: missing_banks, _NOT_RUN: not_run}
    return [words.format(names=brief(", ".join(names), 200)) for words, names in lists.items() if names]


def upload_exam(db: Session, folder: ReadablePath, who: str, scans: Path) -> UploadedExam:
    """Store the exam in this folder, and give each student's paper to the account with that id, or to a new one.

    `scans` is the folder on the disk into which its scans have been unpacked, if it has any.
    """
    try:
        exam = _read_checked_exam(folder)
        style, record = stored_style(folder, exam), read_record(folder)
        _, source = read_blueprint(folder / BLUEPRINT_FILE)
        layouts = read_layouts(folder)
        editor = RecordEditor(exam, record, who)
        # The command line would read these marks at its next run, so they are not left behind.
        if (folder / review_book.NAME).is_file():
            Importer(editor).take_review_edits(review_book.NAME, folder / review_book.NAME)
        if editor.copies:
            record.results = score(editor.exam, record)
        notices = _notices(db, folder, exam, record, style)
    except InputError as error:
        raise InputError(
            Text(
                f"The exam cannot be taken, since a file in the zip is missing or faulty. {error.text.en}",
                f"无法导入这场考试，因为 zip 中有文件缺失或有误。{error.text.zh}",
            )
        ) from None
    _check_is_new(db, exam)

    stored = add_exam(db, exam, source.text, "paper")
    if record.results:
        stored.version = 1
    if editor.copies:
        stored.record = record.json_bytes().decode()
    elif (folder / RECORD_FILE).is_file():
        stored.record = (folder / RECORD_FILE).read_bytes().decode()
    files = _import_copies(folder, record) | editor.copies | style.own_files()
    db.add_all(ImportedFile(exam_id=stored.id, name=name, data=data) for name, data in files.items())
    keep_layouts(db, stored, layouts)
    for picture in style.own.pictures.values():
        library.add_picture(db, picture)
    with DatabaseStore(db, stored).pile() as pile, pile.changing(counts=False):
        if (scans / DATABASE).is_file():
            take_pile(pile, scans)
        if record.scanned and pile.is_empty():
            notices.append(_NO_SCANS)
        codes, other_names = enrol_sitters(db, seats_of(db, stored))
    if other_names:
        notices.append(_OTHER_NAMES.format(names=brief(", ".join(other_names), 200)))
    if editor.copies:
        notices.append(_REVIEW_TAKEN)
    return UploadedExam(stored, codes, notices)
