"""The teacher's page for scans: uploading them, following how they are read, and taking one back."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from pathvalidate import sanitize_filename
from werkzeug.datastructures import FileStorage

from examsmith.classroom import pile_keeper
from examsmith.pile.extra import require_scan_extra
from examsmith.pile.names import SCAN_SUFFIXES
from examsmith.pile.pile import Pile
from examsmith.running.notices import collect_notices
from examsmith.store.tables import Scan, ScanFile
from examsmith.web import access
from examsmith.web.context import db, language, t
from examsmith.web.marking_context import PREFIX, marking_page, pile_of, store_of
from examsmith.web.rendering import flashing
from examsmith.web.teacher_forms import marker, on_bad_input_show, redirect_with_message, sent_files
from examsmith.workflows.exam_store import ExamStore, Run
from examsmith.workflows.grading_runs import ImportAction, change_import
from examsmith.workflows.scanning import take_scans
from generator.errors import InputError

views = Blueprint("marking_scans", __name__, url_prefix=f"{PREFIX}/scans")

_ACTION = "/<int:number>/<any(undo, redo):action>"
MOST_MEGABYTES = access.teacher_uploads_exam.kilobytes // access.KILOBYTE
"""For one request. The page sends many files in several."""


def reading_progress(pile: Pile) -> dict[str, Any]:
    """Say how many of the new pages have been read, and whether the reading goes on."""
    files = pile.db.scalars(pile.select(ScanFile).join(Scan).where(~Scan.is_read)).all()
    # The gradebook is brought up to date after the last page.
    is_reading = pile_keeper.status_of(pile.db, pile.exam_id).is_reading and (bool(files) or pile.is_ahead_of_record())
    return {
        "is_reading": is_reading,
        "done": sum(file.pages_read for file in files),
        "total": sum(file.pages for file in files),
    }


@views.get("")
@access.teacher
def scans(exam_id: int, **_: object) -> str:
    """List the scans. When an action fails, this is shown again with that action's arguments."""
    pile = pile_of(exam_id)
    files: dict[Scan, list[ScanFile]] = {}
    for file in pile.db.scalars(pile.select(ScanFile).order_by(ScanFile.id)):
        files.setdefault(file.scan, []).append(file)
    return marking_page(
        "scans",
        exam_id,
        files=files,
        progress=reading_progress(pile),
        status=pile_keeper.status_of(db(), exam_id),
        has_sheets=bool(pile.layouts),
        SUFFIXES=SCAN_SUFFIXES,
        MOST_MEGABYTES=MOST_MEGABYTES,
    )


def _take(store: ExamStore, file: FileStorage) -> None:
    """Keep an uploaded file to be read. An error names it as the teacher knows it."""
    # Some browsers send the whole path.
    name = re.split(r"[/\\]", file.filename or "")[-1]
    name = sanitize_filename(name, "_", max_len=200, fs_encoding="utf-8") or "file"
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        file.save(path)
        try:
            take_scans(store, [(name, path)])
        except InputError as error:
            raise InputError(error.cause, place=name) from None


@views.post("")
@access.teacher_uploads_exam
def upload(exam_id: int) -> dict[str, Any]:
    """Keep each file that is a sound scan, and say why any other is refused."""
    store, pile, refusals = store_of(exam_id), pile_of(exam_id), []
    require_scan_extra()
    with collect_notices() as notices:
        for file in sent_files():
            try:
                _take(store, file)
            except InputError as error:
                refusals.append(error.text[language()])
    _start_reading(pile)
    return {"refusals": refusals, "notices": notices}


def _start_reading(pile: Pile) -> None:
    if pile_keeper.has_unread_scan(pile):
        pile_keeper.ask_to_read(pile, marker(), language())


@views.post("/read")
@access.teacher
def go_on_reading(exam_id: int) -> ResponseReturnValue:
    _start_reading(pile_of(exam_id))
    return redirect(url_for(".scans", exam_id=exam_id), 303)


@views.get("/progress")
@access.teacher
def progress(exam_id: int) -> dict[str, Any]:
    return reading_progress(pile_of(exam_id))


@views.route(_ACTION, methods=["GET", "POST"])
@access.teacher
@on_bad_input_show(scans)
def change(exam_id: int, number: int, action: ImportAction) -> ResponseReturnValue:
    """Show what taking a scan back or putting it back would do, and then do it."""
    store, pile = store_of(exam_id), pile_of(exam_id)
    if not pile.db.scalar(pile.select(Scan).filter_by(number=number)):
        abort(404)
    with pile_keeper.collecting:
        if request.method != "POST":
            effect = change_import(store, action, number, Run(dry_run=True), warn=False)
            return marking_page("scan_effect", exam_id, action=action, effect=effect)
        with flashing():
            changed = len(change_import(store, action, number, Run(marker()), warn=False).differences)
    message = t(f"Done: {changed} result(s) changed.", f"已完成，{changed} 名学生的成绩有变动。")
    return redirect_with_message(message, ".scans", exam_id=exam_id)
