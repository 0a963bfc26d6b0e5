"""The teacher's pages for handing scripts back: the marked PDFs, and students' requests to look again."""

from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO, cast
from zipfile import ZipFile

from flask import Blueprint, Response, abort, request, send_file
from flask.typing import ResponseReturnValue

from examsmith.classroom import second_looks
from examsmith.classroom.pile_keeper import bring_up_to_date
from examsmith.pile.pictures import page_picture
from examsmith.pile.problems import pages_in
from examsmith.returning.marked_script import mark_script
from examsmith.store.tables import ScannedPage, SecondLook
from examsmith.web import access
from examsmith.web.context import language, t
from examsmith.web.marking_context import PREFIX, marking_page, pile_of, store_of
from examsmith.web.rendering import download, flashing
from examsmith.web.teacher_forms import marker, on_bad_input_show, redirect_with_message
from examsmith.workflows.feedback import ARCHIVE_FILE
from examsmith.workflows.returned_scripts import ReturnedScripts
from generator import wording

views = Blueprint("marking_returns", __name__, url_prefix=f"{PREFIX}/returns")


def _students_with_scripts(exam_id: int) -> set[str | None]:
    return {page.student for page in pages_in(pile_of(exam_id), ["used"])}


@views.get("")
@access.teacher
def index(exam_id: int) -> str:
    pile, scanned = pile_of(exam_id), _students_with_scripts(exam_id)
    return marking_page(
        "returns",
        exam_id,
        seats=pile.seats if scanned else {},
        scanned=scanned,
        numbers={question: number for number, question in enumerate(pile.exam.questions(), 1)} if scanned else {},
        requests=second_looks.all_requests(pile),
    )


def _scripts(exam_id: int, student: str | None = None) -> ReturnedScripts:
    scanned = _students_with_scripts(exam_id)
    if not scanned or student not in (None, *scanned):
        abort(404)
    with flashing():
        bring_up_to_date(store_of(exam_id), marker())
        return ReturnedScripts(store_of(exam_id), students=None if student is None else [student])


def _file_on_disk() -> BinaryIO:
    """Return a file that is deleted once it has been sent. A class's scripts are too large to keep in memory."""
    return cast(BinaryIO, TemporaryFile())


def _send(file: BinaryIO, name: str) -> Response:
    length = file.tell()
    file.seek(0)
    response = send_file(file, as_attachment=True, download_name=name)
    response.content_length = length
    return response


@views.get("/script")
@access.teacher
@on_bad_input_show(index)
def script(exam_id: int) -> Response:
    [(name, _, printed)] = list(_scripts(exam_id, request.args.get("student", "")).printed()) or abort(404)
    return download(name, printed.pdf)


@views.get("/archive")
@access.teacher
@on_bad_input_show(index)
def archive(exam_id: int) -> Response:
    scripts = _scripts(exam_id)
    with TemporaryDirectory() as folder:
        files, bound = scripts.print_into(Path(folder)) or abort(404), _file_on_disk()
        scripts.bind(files, bound)
    return _send(bound, ARCHIVE_FILE)


@views.get("/zip")
@access.teacher
@on_bad_input_show(index)
def zipped(exam_id: int) -> Response:
    scripts, packed = _scripts(exam_id), _file_on_disk()
    with ZipFile(packed, "w") as zip_file:
        for name, _, printed in scripts.printed():
            zip_file.writestr(name, printed.pdf)
    return _send(packed, "returned.zip")


@views.get("/pages/<int:page_id>")
@access.teacher
def picture(exam_id: int, page_id: int) -> Response:
    pile = pile_of(exam_id)
    return Response(page_picture(pile, pile.get(ScannedPage, page_id)), mimetype="image/jpeg")


@views.get("/requests/<int:request_id>")
@access.teacher
def second_look(exam_id: int, request_id: int) -> str:
    """Show a request with the student's writing, the key and the present marks."""
    store, pile = store_of(exam_id), pile_of(exam_id)
    asked = pile.get(SecondLook, request_id)
    with flashing():
        bring_up_to_date(store, marker())
        result = second_looks.result_in(store, asked.student)
    if result is None or asked.question not in pile.exam.questions():
        abort(404)
    style = store.read_style(pile.exam, language())
    slot = next(slot for slot in style.blueprint.slots() if slot.id == asked.question)
    return marking_page(
        "second_look",
        exam_id,
        asked=asked,
        result=result,
        style=style,
        slot=slot,
        problem=pile.problem_at(result.paper, asked.question),
        script=mark_script(pile, result, language()),
        earned=second_looks.marks_for(result, asked.question),
        marks=second_looks.marks_to_change(result, asked.question),
        wording=wording,
        longest=second_looks.MAX_TEXT,
    )


@views.post("/requests/<int:request_id>")
@access.teacher
@on_bad_input_show(second_look)
def answer(exam_id: int, request_id: int) -> ResponseReturnValue:
    """Answer a request. A mark that is left as it was shown is not touched."""
    pile, form = pile_of(exam_id), request.form
    typed = {column: form.get(f"mark-{column}", "").strip() for column in form.getlist("column")}
    changed = {column: mark for column, mark in typed.items() if mark not in ("", form.get(f"was-{column}"))}
    with flashing():
        asked = pile.get(SecondLook, request_id)
        second_looks.answer(store_of(exam_id), pile, asked, changed, form.get("reply", ""), marker())
    message = t("{} has your answer: {} → {}.", "已答复 {}：{} → {}。")
    message = message.format(asked.student, asked.marks_before, asked.marks_after)
    for following in second_looks.open_requests(pile)[:1]:
        return redirect_with_message(message, ".second_look", exam_id=exam_id, request_id=following.id)
    return redirect_with_message(message, ".index", exam_id=exam_id)
