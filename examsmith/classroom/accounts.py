"""The server's accounts, and how each signs in.

The teacher has a password, and each enrolled student and each marker has a code. A "solo" account is for someone
who practises alone on a laptop, with no class.
"""

import hmac
import re
import time
from collections.abc import Sequence
from hashlib import sha256
from secrets import choice, token_urlsafe

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from examsmith.classroom.settings import server_secret
from examsmith.store.database import insert
from examsmith.store.tables import Platform, User, Visit
from examsmith.tables.reading import tidy

TEACHER = "teacher"
VISIT_DAYS = 30
_SECONDS_A_DAY = 24 * 60 * 60
# On paper, none of these letters can be mistaken for another.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def _new_code(groups: int) -> str:
    """Make a random code of so many groups of four letters, such as 7KQ2-M9XD."""
    return "-".join("".join(choice(_CODE_LETTERS) for _ in range(4)) for _ in range(groups))


def _code_hash(secret: str, code: str) -> str:
    """Hash a student's code. It is random, so it needs no slow hash, and a whole class can sign in at once."""
    letters = re.sub("[^0-9A-Z]", "", tidy(code).upper())
    return hmac.new(secret.encode(), letters.encode(), sha256).hexdigest()


def token_hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def fold_login(login: str) -> str:
    """Return an id in the form in which ids are compared, whatever its letter case or width."""
    return tidy(login).casefold()


def solo_user(db: Session) -> User:
    """Return the account of this computer's owner, which `examsmith practice` uses."""
    owner = select(User).filter_by(role="solo", login="")
    if user := db.scalar(owner):
        return user
    db.execute(insert(db, User).values(role="solo", login="").on_conflict_do_nothing())
    db.commit()
    return db.scalars(owner).one()


def has_class(db: Session) -> bool:
    return db.scalar(select(User.id).filter_by(role="student", removed=None).limit(1)) is not None


def is_shared(db: Session) -> bool:
    """Say whether others use this server, or have done, from a roster or from an LMS."""
    student = db.scalar(select(User.id).filter_by(role="student").limit(1))
    return student is not None or db.scalar(select(Platform.id).limit(1)) is not None


def students(db: Session) -> Sequence[User]:
    """List those who are in the class now, in the order of the rosters."""
    return db.scalars(select(User).filter_by(role="student", removed=None).order_by(User.id)).all()


def create_teacher(db: Session, reset: bool = False) -> str | None:
    """Make the teacher's account if there is none, or `reset` its password. Return the password if it is new."""
    teacher = db.scalar(select(User).filter_by(role="teacher", login=TEACHER))
    password = _new_code(groups=3)
    if teacher:
        return set_password(db, teacher, password) if reset else None
    new = insert(db, User).values(role="teacher", login=TEACHER, secret=generate_password_hash(password))
    made = db.scalar(new.on_conflict_do_nothing().returning(User.id))
    db.commit()
    return password if made else None


def set_password(db: Session, teacher: User, password: str) -> str:
    """Set the teacher's password, sign the teacher out everywhere, and return the password."""
    teacher.secret = generate_password_hash(password)
    db.execute(delete(Visit).filter_by(user_id=teacher.id))
    db.commit()
    return password


def issue_codes(db: Session, users: Sequence[User]) -> list[tuple[User, str]]:
    """Give each user a new code, of which only the hash is kept. Whoever used the old one is signed out."""
    secret, issued = server_secret(db), [(user, _new_code(groups=2)) for user in users]
    for user, code in issued:
        user.secret = _code_hash(secret, code)
        db.execute(delete(Visit).filter_by(user_id=user.id))
    db.commit()
    return issued


def identify(db: Session, login: str, secret: str) -> User | None:
    """Find whose id and code these are. The id may be typed in any letter case."""
    # SQLite cannot fold the case of letters outside ASCII, so the ids are compared here.
    can_sign_in = User.role.in_(["student", "teacher", "marker"]) & (User.secret != "")
    logins = db.execute(select(User.id, User.login).where(can_sign_in))
    wanted = fold_login(login)
    ids = [user_id for user_id, known in logins if known.casefold() == wanted]
    for user in db.scalars(select(User).where(User.id.in_(ids))):
        if user.role == "teacher":
            if check_password_hash(user.secret, secret):
                return user
        elif hmac.compare_digest(user.secret, _code_hash(server_secret(db), secret)):
            return user
    return None


def begin_visit(db: Session, user: User) -> str:
    """Sign the user in, and return the token that the browser keeps."""
    token = token_urlsafe(32)
    db.execute(delete(Visit).where(Visit.user_id == user.id, Visit.expires < time.time()))
    db.add(Visit(token=token_hash(token), user_id=user.id, expires=time.time() + VISIT_DAYS * _SECONDS_A_DAY))
    db.commit()
    return token


def end_visit(db: Session, token: str) -> None:
    db.execute(delete(Visit).filter_by(token=token_hash(token)))
    db.commit()


# Every request asks this, and building it takes longer than running it.
_VISITOR = select(User).join(Visit).where(Visit.token == bindparam("token"), Visit.expires > bindparam("now"))


def visitor(db: Session, token: str) -> User | None:
    """Return the user who is signed in with this token, if any."""
    return db.scalar(_VISITOR, {"token": token_hash(token), "now": time.time()})
