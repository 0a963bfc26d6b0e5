"""An exam's papers: to read, to download and to delete."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from examsmith.classroom import exam_files
from examsmith.classroom.exams import blueprint_in, load_exam, seats_of, style_of
from examsmith.exams.sheets import edition_page
from examsmith.store.tables import StoredPaper
from examsmith.web import access
from examsmith.web.context import db, language, t
from examsmith.web.rendering import download, page
from examsmith.web.teacher_forms import on_bad_input_show, redirect_with_message, stored_exam

views = Blueprint("teacher_exam", __name__, url_prefix="/teacher/exams/<int:exam_id>")


def _codes(exam_id: int) -> list[str]:
    return list(db().scalars(select(StoredPaper.code).filter_by(exam_id=exam_id).order_by(StoredPaper.id)))


@views.get("")
@access.teacher
def papers(exam_id: int) -> str:
    exam = stored_exam(exam_id)
    sitters: dict[str, list[str]] = {code: [] for code in _codes(exam_id)}
    for seat in seats_of(db(), exam):
        sitters[seat.paper] += [f"{seat.student} {seat.name}"] * (seat.student != seat.paper)
    return page("teacher/papers", exam=exam, sitters=sitters, blueprint=blueprint_in(exam.blueprint))


@views.get("/paper")
@access.teacher
def paper(exam_id: int) -> str:
    exam, code = stored_exam(exam_id), request.args.get("code")
    if code not in _codes(exam_id):
        abort(404)
    whole = load_exam(db(), exam)
    problems = next(one for one in whole.papers if one.code == code).posed()
    sheet = edition_page(style_of(db(), exam), exam_files.named_seats(whole)[code], problems, "solutions")
    return page("teacher/paper", exam=exam, sheet=sheet)


@views.get("/print")
@access.teacher
@on_bad_input_show(papers)
def printed(exam_id: int) -> ResponseReturnValue:
    exam, what = stored_exam(exam_id), request.args.get("what")
    suffix, code = request.args.get("format", "pdf"), request.args.get("code") or None
    if what in ("print", "folder"):
        return download(*(exam_files.print_file if what == "print" else exam_files.whole_folder)(db(), exam))
    edition = next((one for one in exam_files.EDITIONS if one == what), None)
    if not edition or suffix not in ("pdf", "docx") or code not in (None, *_codes(exam_id)):
        abort(404)
    return download(*exam_files.printed(db(), exam, edition, suffix, code))


@views.get("/files/<name>")
@access.teacher
def file(exam_id: int, name: str) -> ResponseReturnValue:
    exam = stored_exam(exam_id)
    data = exam.blueprint.encode() if name == "blueprint.yaml" else exam_files.table(db(), exam, name, language())
    return download(name, data or abort(404))


@views.route("/delete", methods=["GET", "POST"])
@access.teacher
def delete(exam_id: int) -> ResponseReturnValue:
    exam = stored_exam(exam_id)
    if request.method != "POST" or "sure" not in request.form:
        return page("teacher/delete", exam=exam, started=sum(bool(seat.started) for seat in seats_of(db(), exam)))
    db().delete(exam)
    db().commit()
    return redirect_with_message(t("The exam is deleted.", "考试已删除。"), "teacher.home")
