"""The teacher's pages for sorting out scanned pages: missing, nameless, repeated, unreadable and foreign ones."""

from io import BytesIO

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from PIL import Image
from sqlalchemy import select

from examsmith.pile import pages as changes
from examsmith.pile import problems
from examsmith.pile.deciding import pages_of
from examsmith.pile.nameless import name_picture, nameless_copies
from examsmith.pile.pictures import page_picture
from examsmith.pile.pile import Pile
from examsmith.store.tables import ScannedPage
from examsmith.store.tables.scans import PageState
from examsmith.tables.reading import tidy
from examsmith.web import access
from examsmith.web.context import language, site, t
from examsmith.web.marking_context import PREFIX, marking_page, pile_of
from examsmith.web.teacher_forms import marker, on_bad_input_show, redirect_with_message, whole_number
from generator.errors import InputError
from generator.text import Text

views = Blueprint("marking_pages", __name__, url_prefix=f"{PREFIX}/pages")

AT_A_TIME = 60
COPIES_AT_A_TIME = 30
STATES: dict[PageState, Text] = {
    "nameless": Text("Nameless", "未印姓名"),
    "repeat": Text("Repeated", "重复页"),
    "unreadable": Text("Unreadable", "无法识别"),
    "foreign": Text("Not of this exam", "不属于本场考试"),
    "blank": Text("Blank", "空白页"),
    "extra": Text("Extra sheet", "加页"),
    "discarded": Text("Discarded", "已弃用"),
    "replaced": Text("Replaced", "已被替换"),
    "copy": Text("Same as another", "与另一页相同"),
    "used": Text("In a script", "已归入答卷"),
    "new": Text("Being read", "正在识别"),
    "taken-back": Text("Taken back", "已撤销"),
}
_THUMBNAIL = (420, 420)
_MOST_PAGES = 999


def _page(name: str, pile: Pile, **values: object) -> str:
    shared = {"STATES": STATES, "CAUSES": problems.CAUSES, "where_is": problems.where_is, "seats": pile.seats}
    return marking_page(name, pile.exam_id, **shared, **values)


def _student(pile: Pile, typed: str) -> str:
    """Find a student by her id, by her name if nobody shares it, or by both, as the list of students has them."""
    typed = tidy(typed)
    if not typed:
        raise InputError(Text("Say which student it is.", "请填写是哪名学生。"))
    names = {seat.student: (tidy(seat.name), tidy(f"{seat.student} {seat.name}")) for seat in pile.seats.values()}
    matching = [student for student, known_as in names.items() if typed in known_as]
    return matching[0] if len(matching) == 1 and typed not in names else pile.seat(typed).student


def students_with_pages(pile: Pile) -> set[str | None]:
    return set(pile.db.scalars(select(ScannedPage.student).filter_by(exam_id=pile.exam_id, state="used").distinct()))


@views.get("")
@access.teacher
def troubles(exam_id: int) -> str:
    pile = pile_of(exam_id)
    have_pages = students_with_pages(pile)
    faint = pile.select(ScannedPage).filter_by(state="used", cause=problems.MAY_HIDE_PENCIL).order_by(ScannedPage.id)
    repeats = problems.pages_in(pile, ["repeat"])[:AT_A_TIME]
    return _page(
        "pages",
        pile,
        counts=problems.page_counts(pile),
        copies=nameless_copies(pile)[:COPIES_AT_A_TIME],
        repeats=[(problems.page_in_use(pile, repeat), repeat) for repeat in repeats],
        strays={state: problems.pages_in(pile, [state])[:AT_A_TIME] for state in ("unreadable", "foreign")},
        faint=pile.db.scalars(faint.limit(AT_A_TIME)).all(),
        missing=problems.missing_pages(pile),
        absent=[student for student in pile.seats if student not in have_pages],
    )


@views.post("/names")
@access.teacher
@on_bad_input_show(troubles)
def give_names(exam_id: int) -> ResponseReturnValue:
    """Give each copy to the student in its field, which is named after its pages, as in "pages 7 8 9"."""
    pile = pile_of(exam_id)
    students: dict[int, str] = {}
    for name, typed in request.form.items():
        if name.startswith("pages ") and typed.strip():
            ids = name.split()[1:]
            if not all(page_id.isdecimal() and len(page_id) < 10 for page_id in ids):
                abort(400)
            students |= dict.fromkeys(map(int, ids), _student(pile, typed))
    changes.give_pages(pile, students, marker())
    message = t(f"{len(students)} page(s) have been given to students.", f"已把 {len(students)} 页归入学生的答卷。")
    return redirect_with_message(message, ".troubles", exam_id=exam_id)


@views.get("/look")
@access.teacher
@on_bad_input_show(troubles)
def look_through(exam_id: int) -> str:
    """Show small pictures of a student's pages, or of those in one state, such as the blank backs."""
    pile, state = pile_of(exam_id), request.args.get("state")
    if "student" in request.args:
        seat = pile.seat(_student(pile, request.args["student"]))
        heading = f"{seat.student} {seat.name}"
        pages = sorted(pages_of(pile, seat.student), key=lambda page: (page.state != "used", page.number))
    else:
        known = next((name for name in STATES if name == state), None) or abort(404)
        heading, pages = STATES[known][language()], list(problems.pages_in(pile, [known]))
    start = max(0, request.args.get("start", 0, type=int))
    end = min(start + AT_A_TIME, len(pages))
    return _page("page_list", pile, heading=heading, pages=pages[start:end], start=start, end=end, total=len(pages))


@views.get("/<int:page_id>")
@access.teacher
def one_page(exam_id: int, page_id: int, **_: object) -> str:
    """Show a page with all that can be done with it. When an action fails, this is shown again."""
    pile = pile_of(exam_id)
    scanned = pile.get(ScannedPage, page_id)
    before = pile.select(ScannedPage).filter_by(file_id=scanned.file_id).where(ScannedPage.place < scanned.place)
    last_owned = before.where(ScannedPage.student.is_not(None)).order_by(ScannedPage.place.desc()).limit(1)
    return _page("page", pile, scanned=scanned, before=pile.db.scalar(last_owned), questions=pile.exam.questions())


def _assign(pile: Pile, page_id: int) -> None:
    changes.assign_page(
        pile,
        page_id,
        _student(pile, request.form.get("student", "")),
        whole_number("number", _MOST_PAGES, Text("The page", "页码")),
        marker(),
        paper=tidy(request.form.get("paper", "")) or None,
        turns=request.form.get("turns", 0, type=int) % 4,
        model=site().model,
    )


@views.post("/<int:page_id>/<any(assign, attach, choose, discard, restore):action>")
@access.teacher
@on_bad_input_show(one_page)
def act(exam_id: int, page_id: int, action: str) -> ResponseReturnValue:
    pile = pile_of(exam_id)
    match action:
        case "assign":
            _assign(pile, page_id)
        case "attach":
            student = _student(pile, request.form.get("owner", ""))
            changes.attach_page(pile, page_id, student, request.form.get("question", ""), marker())
        case "choose":
            changes.choose_page(pile, page_id)
        case "discard":
            changes.discard_page(pile, page_id)
        case "restore":
            changes.restore_page(pile, page_id)
    scanned = pile.get(ScannedPage, page_id)
    message = problems.where_is(scanned) + Text(": ", "：") + STATES[scanned.state]
    return redirect_with_message(message[language()], ".troubles", exam_id=exam_id)


def _thumbnail(jpeg: bytes) -> bytes:
    picture, file = Image.open(BytesIO(jpeg), formats=["JPEG"]), BytesIO()
    picture.thumbnail(_THUMBNAIL)
    picture.save(file, "JPEG")
    return file.getvalue()


@views.get("/<int:page_id>/<any(whole, small, name):size>.jpg")
@access.teacher
def picture(exam_id: int, page_id: int, size: str) -> Response:
    pile = pile_of(exam_id)
    scanned = pile.get(ScannedPage, page_id)
    if size == "name":
        return Response(name_picture(pile, scanned) if scanned.sort == "sheet" else abort(404), mimetype="image/jpeg")
    whole = page_picture(pile, scanned)
    return Response(whole if size == "whole" else _thumbnail(whole), mimetype="image/jpeg")
