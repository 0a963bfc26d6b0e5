"""The overview of an exam's marking, which says what to do next, and the gradebook that comes of it."""

from collections import Counter

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from examsmith.classroom import exam_files, markers, pile_keeper, second_looks
from examsmith.classroom.exams import blueprint_in
from examsmith.files.disk import errors_naming
from examsmith.pile.marks import waiting_counts
from examsmith.pile.problems import PROBLEM_STATES, missing_pages, page_counts
from examsmith.pile.readings import box_counts
from examsmith.store.tables import Scan, StoredExam
from examsmith.web import access
from examsmith.web.context import db, language, me, site, t
from examsmith.web.marking_context import PREFIX, marking_page, pile_of, store_of, title_of
from examsmith.web.rendering import download, flashing, page
from examsmith.web.teacher_forms import exam_store, marker, on_bad_input_show, redirect_with_message
from examsmith.web.views.marking_pages import students_with_pages
from examsmith.web.views.marking_scans import reading_progress
from generator.errors import InputError
from generator.text import Text

views = Blueprint("marking", __name__)

_GRADEBOOKS = ("gradebook.xlsx", "gradebook.csv")


@views.app_template_global()
def has_answer_sheet(exam: StoredExam) -> bool:
    """Say whether an exam on the server has scripts that could be scanned."""
    return blueprint_in(exam.blueprint).answer_sheet or exam_store(exam.id).has_pile()


@views.get(access.MARKERS_HOME)
@access.marker
def exams() -> str:
    """List the exams in which a marker has questions or, for the teacher, those that have scans."""
    if me().role == "marker":
        ids = [exam.id for exam in markers.exams_of(db(), me())]
    else:
        ids = list(db().scalars(select(Scan.exam_id).distinct().order_by(Scan.exam_id.desc())))
    return page("marking/exams", exams={exam_id: title_of(exam_id) for exam_id in ids})


@views.get(f"{PREFIX}/")
@access.marker
def overview(exam_id: int) -> str:
    pile = pile_of(exam_id)
    boxes: Counter[str] = Counter()
    for question, counts in box_counts(pile).items():
        if access.may_mark(question):
            boxes.update(counts)
    pages = page_counts(pile)
    return marking_page(
        "overview",
        exam_id,
        pages=pages,
        problem_pages=sum(pages[state] for state in PROBLEM_STATES),
        incomplete=len(missing_pages(pile)),
        scripts=len(students_with_pages(pile)),
        students=len(pile.seats),
        boxes=boxes,
        to_mark=[count for question, count in waiting_counts(pile).items() if access.may_mark(question)],
        second_looks=len(second_looks.open_requests(pile)),
        is_behind=pile.is_ahead_of_record(),
        progress=reading_progress(pile),
        status=pile_keeper.status_of(db(), exam_id),
    )


def _gradebook_file(exam_id: int, name: str) -> bytes | None:
    folder = site().folder
    if not folder:
        return exam_files.spreadsheet(exam_store(exam_id), name, language())
    path = folder.path / name
    with errors_naming(path):
        return path.read_bytes() if path.is_file() else None


@views.post(f"{PREFIX}/gradebook")
@access.teacher
@on_bad_input_show(overview)
def gradebook(exam_id: int) -> ResponseReturnValue:
    """Bring the gradebook up to date, and download it if the form names one of its files."""
    name = request.form.get("name")
    if name not in (None, *_GRADEBOOKS):
        abort(404)
    with flashing():
        if pile_keeper.bring_up_to_date(store_of(exam_id), marker()):
            pile_keeper.forget_notices(pile_of(exam_id))
    if name is None:
        return redirect_with_message(t("The gradebook is up to date.", "成绩册已更新。"), ".overview", exam_id=exam_id)
    data = _gradebook_file(exam_id, name)
    if data is None:
        raise InputError(Text("Nobody has a mark yet.", "还没有任何成绩。"))
    return download(name, data)
