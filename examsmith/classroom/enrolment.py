"""Who is in the class: enrols students from a roster, corrects their names, and removes them.

A student is known by the id, in any letter case. A removed student's work is kept, in case the student comes back.
"""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from examsmith.classroom.accounts import fold_login, issue_codes, students
from examsmith.classroom.merging_accounts import give_seats, move_work
from examsmith.exams.roster import Student, loose_id
from examsmith.store.tables import Latecomer, StoredExam, StoredSeat, User, Visit
from generator.errors import InputError
from generator.text import Text

# A seat is named by the student's id, then '#2' for a second attempt, and '~11' if that name was taken.
_SEAT_SUFFIX = re.compile(r"(#\d+)?(~\d+)*$")


@dataclass
class Enrolled:
    """What a roster has changed."""

    codes: list[tuple[User, str]] = field(default_factory=list)
    """The sign-in codes of the newcomers, and of those who are back."""
    renamed: list[tuple[User, str]] = field(default_factory=list)
    """The students whose names it has changed, each with the old name."""


class _Accounts:
    """Every student that the class has ever had, by id."""

    def __init__(self, db: Session, roster: Sequence[Student]) -> None:
        self._listed = {fold_login(student.id) for student in roster}
        self._by_loose_id: defaultdict[str, list[User]] = defaultdict(list)
        for user in db.scalars(select(User).filter_by(role="student").order_by(User.id)):
            self.add(user)

    def add(self, user: User) -> None:
        self._by_loose_id[loose_id(user.login)].append(user)

    def find(self, student: Student) -> User | None:
        """Find a student's account. If the name is the same, an id that has lost its leading zeros counts too."""
        alike = self._by_loose_id[loose_id(student.id)]
        same = [user for user in alike if fold_login(user.login) == fold_login(student.id)]
        found = same or [
            user for user in alike if user.name == student.name and fold_login(user.login) not in self._listed
        ]
        # An older database may hold two whose ids differ only in case.
        return min(
            found,
            key=lambda user: (user.removed is not None, user.login != student.id, user.name != student.name),
            default=None,
        )


def enrol(db: Session, roster: Sequence[Student]) -> Enrolled:
    """Add the newcomers, take back the removed, and correct names and classes. Nobody is dropped."""
    known = _Accounts(db, roster)
    listed: dict[User, Student] = {}
    joining: list[User] = []
    renamed: list[tuple[User, str]] = []
    for student in roster:
        user = known.find(student)
        if user is None:
            user = User(role="student", login=student.id, name=student.name, group=student.group)
            db.add(user)
            known.add(user)
        if first := listed.get(user):
            if first.name and student.name not in ("", first.name):
                raise InputError(
                    Text(
                        f"{first.id} ({first.name}) and {student.id} ({student.name}) are one id. "
                        "Give each student her own.",
                        f"{first.id}（{first.name}）和 {student.id}（{student.name}）是同一个学号。"
                        "每名学生须有自己的学号。",
                    )
                )
        elif user.id is None or user.removed is not None:
            joining.append(user)
        listed[user] = student
        if user.name and student.name not in ("", user.name):
            renamed.append((user, user.name))
        correct(db, user, student.name or user.name, student.group or user.group)
    db.flush()
    _excuse_from_closed_exams(db, joining)
    _give_unclaimed_seats(db, joining)
    for user in joining:
        user.removed = None
    return Enrolled(issue_codes(db, joining), renamed)


def enrol_sitters(db: Session, seats: Sequence[StoredSeat]) -> tuple[list[tuple[User, str]], list[str]]:
    """Give each seat of an uploaded exam to the account with its id, and enrol the students who have none.

    Return the newcomers' codes, and a line for each account whose name is not the seat's. An existing account is not
    renamed or taken back into the class, since the exam may be older than the roster.
    """
    named = [seat for seat in seats if seat.name or seat.student != seat.paper]
    sitters = [Student(_SEAT_SUFFIX.sub("", seat.student), seat.name, seat.group) for seat in named]
    known, attempts = _Accounts(db, sitters), Counter[int]()
    newcomers, other_names = [], []
    for seat, student in zip(named, sitters, strict=True):
        user = known.find(student)
        if user is None:
            newcomers.append(student)
            continue
        attempts[user.id] += 1
        seat.user_id, seat.attempt = user.id, attempts[user.id]
        if user.name and student.name not in ("", user.name):
            other_names.append(f"{user.login} ({student.name} / {user.name})")
    return enrol(db, newcomers).codes, other_names


def correct(db: Session, user: User, name: str, group: str) -> None:
    """Give the student this name and class, on every paper too. The caller commits."""
    if (name, group) != (user.name, user.group):
        user.name, user.group = name, group
        db.flush()
        _copy_name_to_seats(db, user)


def _copy_name_to_seats(db: Session, user: User) -> None:
    db.execute(update(StoredSeat).filter_by(user_id=user.id).values(name=user.name, group=user.group))


def _excuse_from_closed_exams(db: Session, joining: Sequence[User]) -> None:
    """Note the exams that closed, or were withdrawn, while these students were not in the class."""
    now = time.time()
    is_closed = (StoredExam.deadline < now) | ~StoredExam.assigned
    for exam_id, deadline in db.execute(select(StoredExam.id, StoredExam.deadline).where(is_closed)).all():
        for user in joining:
            if deadline is not None and (user.removed is None or user.removed < deadline):
                db.merge(Latecomer(exam_id=exam_id, user_id=user.id, enrolled=now))


def _give_unclaimed_seats(db: Session, joining: Sequence[User]) -> None:
    """Give these students the seats that bear their ids and have no account.

    An uploaded exam has such seats. So has a database from a release that deleted a removed student's account.
    """
    unclaimed: defaultdict[str, list[StoredSeat]] = defaultdict(list)
    for seat in db.scalars(select(StoredSeat).filter_by(user_id=None)):
        if seat.name or seat.student != seat.paper:
            unclaimed[fold_login(_SEAT_SUFFIX.sub("", seat.student))].append(seat)
    for user in joining:
        if seats := unclaimed.get(fold_login(user.login)):
            give_seats(db, seats, user)
            correct(db, user, user.name or seats[-1].name, user.group or seats[-1].group)
            _copy_name_to_seats(db, user)


def expected_at(db: Session, exam: StoredExam) -> list[User]:
    """List the students who could sit this exam: not those who were enrolled after it closed."""
    late = select(Latecomer.user_id).filter_by(exam_id=exam.id)
    if exam.assigned:
        # A later deadline opens it to them as well.
        late = late.where(Latecomer.enrolled > (exam.deadline or float("inf")))
    excused = set(db.scalars(late))
    return [user for user in students(db) if user.id not in excused]


def remove(db: Session, user: User) -> None:
    """Take a student out of the class, and end the sign-in code. The practice, papers and marks stay."""
    user.removed, user.secret = time.time(), ""
    db.execute(delete(Visit).filter_by(user_id=user.id))
    db.commit()


def removed_students(db: Session) -> list[User]:
    """List the students who were removed, and can be enrolled again."""
    enrolled = {fold_login(user.login) for user in students(db)}
    removed = db.scalars(select(User).where(User.role == "student", User.removed.is_not(None)).order_by(User.id))
    return [user for user in removed if fold_login(user.login) not in enrolled]


def doubles(db: Session) -> list[list[User]]:
    """Find the accounts whose ids differ only in case. Only an older database has any."""
    by_id: defaultdict[str, list[User]] = defaultdict(list)
    for user in students(db):
        by_id[fold_login(user.login)].append(user)
    return [users for users in by_id.values() if len(users) > 1]


def join_doubles(db: Session, kept: User) -> None:
    """Give this account the work of those with the same id in another case, and remove them."""
    for other in students(db):
        if other is not kept and fold_login(other.login) == fold_login(kept.login):
            move_work(db, other, kept)
            _copy_name_to_seats(db, kept)
            remove(db, other)
