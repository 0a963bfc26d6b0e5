"""What a student may not open in the middle of an exam."""

from flask import abort

from examsmith.practice.exams_ahead import is_sitting_an_exam
from examsmith.web.context import db, me
from generator.text import Text

_PAUSED = Text(
    "You are sitting an exam, so practice and solutions wait until you have handed in. Your paper is under “Exams”.",
    "你正在考试，交卷后才能练习或查看解答。试卷在“考试”页面。",
)


def refuse_in_a_sitting() -> None:
    """Stop the request if she is sitting an exam: a worked solution of the same kind would be an open book."""
    if is_sitting_an_exam(db(), me()):
        abort(403, _PAUSED)
