"""The page on which a teacher uploads a zipped exam folder, with its marks."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from examsmith.classroom.exam_uploads import upload_exam
from examsmith.classroom.exam_zips import unzip_exam, unzip_scans
from examsmith.web import access
from examsmith.web.context import db, language, t
from examsmith.web.rendering import flashing, page
from examsmith.web.teacher_forms import marker, on_bad_input_show, redirect_with_message, sent_files
from examsmith.web.views.teacher_class import codes_page

views = Blueprint("teacher_upload", __name__, url_prefix="/teacher/upload")


@views.get("")
@access.teacher
def form() -> str:
    return page("teacher/upload", megabytes=access.teacher_uploads_exam.kilobytes // access.KILOBYTE)


@views.post("")
@access.teacher_uploads_exam
@on_bad_input_show(form)
def upload() -> ResponseReturnValue:
    zipped = sent_files()[0].stream
    with flashing(), TemporaryDirectory() as scans:
        folder = unzip_exam(zipped)
        unzip_scans(zipped, Path(scans))
        uploaded = upload_exam(db(), folder, marker(), Path(scans))
    for notice in uploaded.notices:
        flash(notice[language()], "warning")
    exam, enrolled = uploaded.exam, len(uploaded.codes)
    if enrolled:
        english = f"The exam is uploaded, and is under “Your exams”. Students who were enrolled for it: {enrolled}."
        flash(t(english, f"考试已导入，可在“我的考试”中找到。新加入名单的学生：{enrolled} 名。"), "done")
        return codes_page(uploaded.codes)
    next_page = "teacher_marks.gradebook" if exam.version else "teacher_exam.papers"
    return redirect_with_message(t("The exam is uploaded.", "考试已导入。"), next_page, exam_id=exam.id)
