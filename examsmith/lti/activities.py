"""Turns a launch into an exam and a user on this server.

An activity is what an instructor chose: a blueprint, with its terms (attempts, deadline and time). A link is one
place in a course that shows the activity, and each link has an exam of its own.
"""

from secrets import token_hex

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from examsmith.banks.reading import BUILT_IN
from examsmith.classroom import library, offers
from examsmith.classroom.exams import blueprint_in, create_exam, take_seat
from examsmith.exams.dealing import Dealer
from examsmith.lti import outbox
from examsmith.lti.claims import Claims, login_of
from examsmith.store.database import insert
from examsmith.store.tables import Activity, Json, Link, Platform, Score, StoredExam, StoredSeat, User
from generator.errors import InputError
from generator.text import Text

_LONGEST_TITLE = 200


def create_activity(db: Session, platform: Platform, blueprint_text: str, title: str, terms: Json) -> Activity:
    """Store what an instructor chose. A trial paper is drawn, so that any fault shows before a student comes."""
    banks = {bank for slot in blueprint_in(blueprint_text).slots() for bank in slot.question.bank}
    if banks - {BUILT_IN} and not platform.shares_banks:
        raise InputError(
            Text("The server's teacher has not shared her banks with this LMS.", "服务器的教师未向本平台开放题库。")
        )
    blueprint, source = library.checked_blueprint(db, blueprint_text)
    bank_reader = library.bank_reader(db)
    with source.errors_naming_line():
        problems = Dealer(blueprint, bank_reader, token_hex(8)).paper("P001")
    activity = Activity(key=token_hex(16), platform_id=platform.id, blueprint=blueprint_text, terms=terms)
    activity.title = title.strip()[:_LONGEST_TITLE] or blueprint.title[blueprint.language]
    activity.maximum = float(sum(problem.total for problem in problems.values()))
    db.add(activity)
    db.commit()
    return activity


def set_terms(exam: StoredExam, terms: Json) -> None:
    """Set an exam's attempts, deadline and minutes, and whether it shows solutions. The caller commits."""
    exam.attempts, exam.deadline = terms["attempts"], terms["deadline"]
    exam.minutes, exam.released = terms["minutes"], terms["released"]


def _create_link(db: Session, activity: Activity, claims: Claims, place: Json) -> None:
    exam = create_exam(db, activity.blueprint, "lms")
    exam.title = " · ".join(filter(None, [claims.resource.title or activity.title, claims.course.title]))
    exam.assigned = True
    set_terms(exam, activity.terms)
    new = insert(db, Link).values(exam_id=exam.id, activity_key=activity.key, **place)
    # Another student's launch may have come first.
    if not db.scalar(new.on_conflict_do_nothing().returning(Link.exam_id)):
        db.delete(exam)
    db.commit()


def link_for(db: Session, platform: Platform, claims: Claims) -> Link:
    """Return the link that a launch came through. Its first launch makes the link and its exam.

    Each launch also renews the addresses of the course's roster and of the link's column in the gradebook.
    """
    activity = db.get(Activity, str(claims.custom.get("activity")))
    if not activity or activity.platform_id != platform.id:
        raise InputError(
            Text(
                "This activity has no problems yet. Its teacher should edit it, and use “Select content”.",
                "这个活动还没有题目。请教师编辑该活动，并点击“选择内容”。",
            )
        )
    place = {"platform_id": platform.id, "context": claims.course.id, "resource": claims.resource.id}
    this_link = select(Link).filter_by(activity_key=activity.key, **place)
    if not db.scalar(this_link):
        _create_link(db, activity, claims, place)
    link = db.scalars(this_link).one()
    link.members_url = claims.members.context_memberships_url or link.members_url
    if claims.grades.lineitem not in (None, link.line_item):
        # What was chosen for this place before must no longer write to its column.
        db.execute(update(Link).filter_by(**place).where(Link.exam_id != link.exam_id).values(line_item=""))
        link.line_item = str(claims.grades.lineitem)
        db.execute(update(Score).filter_by(exam_id=link.exam_id).values(submitted=None))
        outbox.send_again(db, link, everything=True)
    db.commit()
    return link


def user_for(db: Session, platform: Platform, claims: Claims) -> User:
    """Return the account of an LMS's student, made at the first launch. It is on no roster, and has no sign-in code."""
    new = insert(db, User).values(role="lms", login=login_of(platform.id, claims.sub), name=claims.name)
    upsert = new.on_conflict_do_update(index_elements=["role", "login"], set_={"name": claims.name})
    user_id = db.scalar(upsert.returning(User.id))
    db.commit()
    return db.get_one(User, user_id)


def begin_on_launch(db: Session, exam: StoredExam, user: User) -> StoredSeat | None:
    """Seat a student who has launched an exam, and begin or resume the first attempt.

    Return None if that attempt is over, or if it is timed and not yet started: only the student starts a clock.
    """
    seat = take_seat(db, exam, user)
    if exam.minutes and not seat.started:
        return None
    return offers.begin(db, exam, user, attempt=1)
