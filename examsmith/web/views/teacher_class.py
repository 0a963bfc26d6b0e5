"""The teacher's pages for the class: its roster, and the codes that students sign in with."""

from base64 import b64encode
from collections.abc import Sequence

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from examsmith.classroom import accounts, enrolment
from examsmith.exams.roster import MAX_FIELD, Student, read_roster
from examsmith.store.tables import User
from examsmith.tables.reading import tidy
from examsmith.tables.writing import table_bytes
from examsmith.web import access
from examsmith.web.context import db, site, t
from examsmith.web.rendering import flashing, page
from examsmith.web.teacher_forms import on_bad_input_show, redirect_with_message, uploaded_files
from generator.errors import InputError
from generator.text import Text

views = Blueprint("teacher_class", __name__, url_prefix="/teacher/class")


@views.get("")
@access.teacher
def students() -> str:
    return page(
        "teacher/class",
        students=accounts.students(db()),
        removed=enrolment.removed_students(db()),
        doubles=enrolment.doubles(db()),
    )


def _student(user_id: int) -> User:
    return db().scalar(select(User).filter_by(id=user_id, role="student", removed=None)) or abort(404)


def _field(name: str) -> str:
    """Read a student's id, name or class from the form."""
    text = " ".join(request.form.get(name, "").split())
    if len(text) > MAX_FIELD:
        raise InputError(
            Text(f"A box takes no more than {MAX_FIELD} characters.", f"每栏不能超过 {MAX_FIELD} 个字符。")
        )
    return text


def codes_page(issued: Sequence[tuple[User, str]]) -> ResponseReturnValue:
    """Show new sign-in codes. Their spreadsheet is within the page, since they cannot be fetched again."""
    if not issued:
        flash(t("Nobody is new, so all keep their codes.", "没有新学生，原有的登录码不变。"), "done")
        return students()
    header = [t("student", "学号"), t("name", "姓名"), t("class", "班级"), t("code", "登录码")]
    book = table_bytes("codes", [header, *([user.login, user.name, user.group, code] for user, code in issued)], 2)
    address, private = site().url or request.url_root, site().private
    return page("teacher/codes", issued=issued, book=b64encode(book).decode(), address=address, private=private)


def _enrol(roster: Sequence[Student]) -> ResponseReturnValue:
    """Enrol the students, and list the names that change: a mistyped id would give one student another's work."""
    enrolled = enrolment.enrol(db(), roster)
    if changes := [f"{user.login}: {old} → {user.name}" for user, old in enrolled.renamed]:
        flash(t("These names are corrected. ", "以下姓名已更正：") + t("; ", "；").join(changes), "warning")
    return codes_page(enrolled.codes)


@views.post("/roster")
@access.teacher_uploads
@on_bad_input_show(students)
def upload_roster() -> ResponseReturnValue:
    with flashing():
        roster = read_roster(next(iter(uploaded_files().values())))
    return _enrol(roster)


@views.post("/add")
@access.teacher
@on_bad_input_show(students)
def add_student() -> ResponseReturnValue:
    student = Student(tidy(_field("login")), _field("name"), _field("group"))
    if not student.id:
        raise InputError(Text("Give the student's id.", "请填写学号。"))
    for user in accounts.students(db()):
        if accounts.fold_login(user.login) == accounts.fold_login(student.id):
            raise InputError(
                Text(
                    f"{user.login} is in the class already. To change her name or class, choose Correct beside her.",
                    f"学号 {user.login} 已在名单中。如要修改姓名或班级，请点击该生旁边的“更正”。",
                )
            )
    return _enrol([student])


@views.get("/<int:user_id>")
@access.teacher
def student(user_id: int) -> str:
    return page("teacher/student", student=_student(user_id))


@views.post("/<int:user_id>")
@access.teacher
@on_bad_input_show(student)
def correct(user_id: int) -> ResponseReturnValue:
    enrolment.correct(db(), _student(user_id), _field("name"), _field("group"))
    db().commit()
    return redirect_with_message(t("Saved.", "已保存。"), ".students")


@views.post("/<int:user_id>/join")
@access.teacher
def join_doubles(user_id: int) -> ResponseReturnValue:
    """Give this account the work of those whose ids differ from its own only in letter case."""
    user = _student(user_id)
    enrolment.join_doubles(db(), user)
    return redirect_with_message(
        t(f"{user.login} has all the work now.", f"全部记录已并入 {user.login}。"), ".students"
    )


@views.post("/codes")
@views.post("/<int:user_id>/code")
@access.teacher
def reissue(user_id: int | None = None) -> ResponseReturnValue:
    """Give one student a new code, or the whole class."""
    users = accounts.students(db()) if user_id is None else [_student(user_id)]
    return codes_page(accounts.issue_codes(db(), users))


@views.post("/<int:user_id>/remove")
@access.teacher
def remove_student(user_id: int) -> ResponseReturnValue:
    user = _student(user_id)
    enrolment.remove(db(), user)
    return redirect_with_message(
        t(f"{user.login} is removed. Her work is kept.", f"已移除 {user.login}，其记录仍然保留。"), ".students"
    )
