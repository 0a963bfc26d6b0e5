"""The class: its roster, and the codes that students sign in with."""

from base64 import b64encode
from collections.abc import Sequence

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select, update

from examsmith.classroom import accounts
from examsmith.classroom.refusals import Refusal
from examsmith.exams.roster import MAX_FIELD, Student, read_roster
from examsmith.exams.spreadsheets import table_bytes
from examsmith.exams.tables import tidy
from examsmith.store.tables import StoredSeat, User
from examsmith.web import access
from examsmith.web.context import db, site, t
from examsmith.web.rendering import flashing, page
from examsmith.web.teacher_forms import done, or_again, uploaded

views = Blueprint("teacher_class", __name__, url_prefix="/teacher/class")


@views.get("")
@access.teacher
def students() -> str:
    return page("teacher/class", students=accounts.students(db()))


def _student(user_id: int) -> User:
    return db().scalar(select(User).filter_by(id=user_id, role="student")) or abort(404)


def _codes(issued: Sequence[tuple[User, str]]) -> ResponseReturnValue:
    """The spreadsheet is within the page, since the codes cannot be fetched again."""
    if not issued:
        return done(t("Nobody is new, so all keep their codes.", "没有新学生，原有的登录码不变。"), ".students")
    header = [t("student", "学号"), t("name", "姓名"), t("class", "班级"), t("code", "登录码")]
    book = table_bytes("codes", [header, *([one.login, one.name, one.group, code] for one, code in issued)], 2)
    address, private = site().url or request.url_root, site().private
    return page("teacher/codes", issued=issued, book=b64encode(book).decode(), address=address, private=private)


def _enrol(roster: Sequence[Student]) -> ResponseReturnValue:
    issued = accounts.enrol(db(), roster)
    # One who was removed by mistake gets her papers back.
    for user, _ in issued:
        hers = update(StoredSeat).filter_by(user_id=None, student=user.login, name=user.name)
        db().execute(hers.where(StoredSeat.student != StoredSeat.paper).values(user_id=user.id))
    db().commit()
    return _codes(issued)


@views.post("/roster")
@access.teacher_uploads
@or_again(students)
def upload_roster() -> ResponseReturnValue:
    with flashing(), uploaded() as files:
        roster = read_roster(next(iter(files.values())))
    return _enrol(roster)


@views.post("/add")
@access.teacher
@or_again(students)
def add_student() -> ResponseReturnValue:
    login, name, group = (" ".join(request.form.get(field, "").split()) for field in ("login", "name", "group"))
    if not tidy(login) or max(map(len, (login, name, group))) > MAX_FIELD:
        raise Refusal(
            f"Give an id, and no more than {MAX_FIELD} characters in a box.",
            f"请填写学号，且每栏不超过 {MAX_FIELD} 个字符。",
        )
    if db().scalar(select(User.id).filter_by(role="student", login=tidy(login))):
        raise Refusal(f"{login} is in the class already.", f"学号 {login} 已在名单中。")
    return _enrol([Student(tidy(login), name, group)])


@views.post("/codes")
@access.teacher
def reissue_all() -> ResponseReturnValue:
    return _codes(accounts.issue_codes(db(), accounts.students(db())))


@views.post("/<int:user_id>/code")
@access.teacher
def reissue(user_id: int) -> ResponseReturnValue:
    return _codes(accounts.issue_codes(db(), [_student(user_id)]))


@views.post("/<int:user_id>/remove")
@access.teacher
def remove_student(user_id: int) -> ResponseReturnValue:
    db().delete(user := _student(user_id))
    db().commit()
    return done(t(f"{user.login} is removed.", f"已移除 {user.login}。"), ".students")
