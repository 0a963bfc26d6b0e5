"""The instructor's list of a course's students, with how far each has got in an activity.

The names come from the platform, by LTI's Names and Role Provisioning Services.
"""

from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom.answering import is_over
from examsmith.classroom.exams import seats_of
from examsmith.lti.claims import MEMBERS_SCOPE, Id, Message, Name, is_learner, same_host, sub_of
from examsmith.store.tables import Link, Score, StoredSeat, User
from generator.errors import InputError
from generator.text import Text

_MOST_PAGES = 200


class Member(Message):
    """A member of a course, as the platform lists them."""

    user_id: Id
    roles: list[str]
    status: str = "Active"
    name: Name = ""


@dataclass
class Standing:
    """One student's attempts at an activity, and the score that goes to the gradebook."""

    sub: str
    name: str
    seats: list[StoredSeat] = field(default_factory=list)
    """The attempts that have been started."""
    score: Score | None = None

    @property
    def is_at_work(self) -> bool:
        return not all(map(is_over, self.seats))


def fetch_learners(db: Session, link: Link) -> list[Member]:
    """Fetch the active students of a link's course. Raise an InputError that says why, if that cannot be done."""
    from pylti1p3.exception import LtiException
    from pylti1p3.names_roles import NamesRolesProvisioningService

    from examsmith.lti.connection import Connector, Http, cause_of, signing_registration

    if not link.members_url:
        raise InputError(
            Text(
                "The LMS does not share its roster, so only those who have come are listed.",
                "教学平台未提供学生名单，这里只列出打开过活动的学生。",
            )
        )
    members, url = list[Member](), link.members_url
    with Http() as http:
        connector = Connector(signing_registration(db, link.platform), http)
        service = NamesRolesProvisioningService(connector, {"context_memberships_url": url})
        db.commit()
        try:
            for _ in range(_MOST_PAGES):
                page, next_url = service.get_members_page(url)
                members += map(Member.model_validate, page)
                if not next_url:
                    return [member for member in members if member.status == "Active" and is_learner(member.roles)]
                # Our access token goes with each request, so no other host is asked.
                if not same_host(next_url, link.members_url):
                    break
                url = next_url
            cause = Text("too many pages, or the next is on another host", "页数过多，或下一页不在同一台主机上")
        except (LtiException, OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            connector.forget_token(MEMBERS_SCOPE)
            cause = Text(cause_of(error), f"“{cause_of(error)}”")
    raise InputError(
        Text(
            f"The roster could not be fetched ({cause.en}), so only those who have come are listed.",
            f"未能获取学生名单（{cause.zh}），这里只列出打开过活动的学生。",
        )
    )


def standings(db: Session, link: Link, members: list[Member]) -> list[Standing]:
    """List, in order of name, the course's members and anyone else who has launched the activity."""
    by_sub = {member.user_id: Standing(member.user_id, member.name) for member in members}
    scores = {score.user_id: score for score in db.scalars(select(Score).filter_by(exam_id=link.exam_id))}
    users = {user.id: user for user in db.scalars(select(User).join(StoredSeat).filter_by(exam_id=link.exam_id))}
    for seat in seats_of(db, link.exam):
        user = users.get(seat.user_id or 0)
        if user is None or user.role != "lms":
            continue
        sub = sub_of(user.login)
        standing = by_sub.setdefault(sub, Standing(sub, user.name))
        standing.score = scores.get(user.id)
        if seat.started is not None:
            standing.seats.append(seat)
    return sorted(by_sub.values(), key=lambda standing: (standing.name.casefold(), standing.sub))
