"""Markers' accounts. The teacher makes them, and a marker signs in with a code."""

import re
from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from examsmith.classroom.accounts import TEACHER, fold_login, issue_codes
from examsmith.store.tables import Assignment, Claim, StoredExam, User
from examsmith.tables.reading import tidy
from generator.errors import InputError, brief
from generator.text import Text

MAX_MARKERS = 100
_LOGIN = re.compile(r"\w[\w.@ -]{0,39}")


def markers(db: Session) -> Sequence[User]:
    return db.scalars(select(User).filter_by(role="marker").order_by(User.id)).all()


def add_marker(db: Session, login: str) -> tuple[User, str]:
    """Make a marker's account, and return it with her code."""
    login, others = tidy(login), markers(db)
    if not _LOGIN.fullmatch(login):
        raise InputError(
            Text("a marker's name is 1 to 40 letters, digits or spaces", "阅卷人的名字应为 1 至 40 个汉字、字母或数字")
        )
    if fold_login(login) in {TEACHER, *(fold_login(marker.login) for marker in others)}:
        name = brief(login)
        raise InputError(Text(f"the name '{name}' is taken", f"“{name}”这个名字已有人使用"))
    if len(others) >= MAX_MARKERS:
        raise InputError(Text(f"there can be at most {MAX_MARKERS} markers", f"阅卷人最多 {MAX_MARKERS} 位"))
    marker = User(role="marker", login=login)
    db.add(marker)
    db.flush()
    return issue_codes(db, [marker])[0]


def remove_marker(db: Session, marker: User) -> None:
    """Delete a marker's account, which signs her out. The marks that she gave stay."""
    db.execute(delete(Assignment).filter_by(marker=marker.login))
    db.execute(delete(Claim).filter_by(marker=marker.login))
    db.delete(marker)
    db.commit()


def questions_of(db: Session, exam_id: int, marker: User) -> set[str]:
    """Return the questions of this exam that are assigned to a marker."""
    return set(db.scalars(select(Assignment.question).filter_by(exam_id=exam_id, marker=marker.login)))


def exams_of(db: Session, marker: User) -> Sequence[StoredExam]:
    """List the exams in which a marker has questions, the newest first."""
    assigned = select(Assignment.exam_id).filter_by(marker=marker.login)
    return db.scalars(select(StoredExam).where(StoredExam.id.in_(assigned)).order_by(StoredExam.id.desc())).all()
