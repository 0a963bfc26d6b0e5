"""Reads what the teacher's forms send, and shows a form again when it cannot be taken."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from pathvalidate import sanitize_filename
from werkzeug import Response

from examsmith.classroom.library import without_folder
from examsmith.classroom.refusals import Refusal
from examsmith.running.notices import collect_notices, warn
from examsmith.store.tables import StoredExam
from examsmith.tables.reading import tidy
from examsmith.web.context import db, language, me
from generator.errors import InputError
from generator.text import Text

View = Callable[..., ResponseReturnValue]


def on_bad_input_show(show: Callable[..., str]) -> Callable[[View], View]:
    """On bad input, the page that had the form, with the cause. It takes the view's own arguments."""

    def wrap(view: View) -> View:
        @wraps(view)
        def guarded(**arguments: Any) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except InputError as error:
                db().rollback()
                flash(error.text[language()] if isinstance(error, Refusal) else str(error), "error")
                return show(**arguments), 400

        return guarded

    return wrap


def redirect_with_message(message: str, endpoint: str, **arguments: Any) -> Response:
    flash(message, "done")
    return redirect(url_for(endpoint, **arguments), 303)


def stored_exam(exam_id: int) -> StoredExam:
    """A sample that a student has taken as a mock exam is not the teacher's."""
    exam = db().get(StoredExam, exam_id)
    return exam if exam and exam.purpose != "sample" else abort(404)


def marker() -> str:
    return me().name or me().login


def whole_number(name: str, most: int, what: Text) -> int:
    text = tidy(request.values.get(name, ""))
    if not (re.fullmatch("[0-9]{1,9}", text) and 0 < int(text) <= most):
        raise Refusal(f"{what.en} should be a whole number from 1 to {most}.", f"{what.zh}应为 1 到 {most} 的整数。")
    return int(text)


def minutes() -> int | None:
    is_given = request.form.get("minutes", "").strip()
    return whole_number("minutes", 24 * 60, Text("The minutes", "限时")) if is_given else None


def deadline() -> float:
    """It is typed in her time zone, and her browser says how many minutes that is behind UTC on that date."""
    with suppress(ValueError):
        local = datetime.strptime(request.form.get("deadline", ""), "%Y-%m-%dT%H:%M").replace(tzinfo=UTC)
        if abs(behind := int(request.form.get("offset", ""))) <= 24 * 60 and 2000 <= local.year < 2200:
            return local.timestamp() + 60 * behind
    raise Refusal("Give the date and the time of the deadline.", "请填写截止的日期和时间。")


@contextmanager
def uploaded() -> Iterator[dict[str, Path]]:
    """The form's files on the disk, by name. What is said of them calls them by those names alone."""
    sent = [file for file in request.files.getlist("file") if file.filename]
    if not sent:
        raise Refusal("Choose a file first.", "请先选择文件。")
    with TemporaryDirectory() as scratch:
        folder, files = Path(scratch), dict[str, Path]()
        for file in sent:
            name = re.split(r"[/\\]", file.filename or "")[-1]
            name = sanitize_filename(name, "_", max_len=200, fs_encoding="utf-8").strip(".") or "file"
            if (folder / name).exists():
                raise Refusal(f"Two files are called {name}; rename one.", f"有两个文件都叫 {name}，请给其中一个改名。")
            file.save(files.setdefault(name, folder / name))
        try:
            with collect_notices() as notices:
                yield files
        except InputError as error:
            raise error if isinstance(error, Refusal) else without_folder(error, folder) from None
    for notice in notices:
        warn(str(without_folder(InputError(notice), folder)))
