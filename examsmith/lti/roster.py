"""Who is in a link's course, by Names and Role Provisioning Services, and how far each has got."""

from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.classroom.answering import is_over
from examsmith.classroom.exams import seats_of
from examsmith.classroom.refusals import Refusal
from examsmith.lti.claims import MEMBERS_SCOPE, Id, Message, Words, learns, same_host, sub_of
from examsmith.store.tables import Link, Score, StoredSeat, User

_MOST_PAGES = 200


class Member(Message):
    user_id: Id
    roles: list[str]
    status: str = "Active"
    name: Words = ""


@dataclass
class Standing:
    sub: str
    name: str
    seats: list[StoredSeat] = field(default_factory=list)
    """Those that she has started."""
    score: Score | None = None

    @property
    def is_at_work(self) -> bool:
        return not all(map(is_over, self.seats))


def learners(db: Session, link: Link) -> list[Member]:
    from pylti1p3.exception import LtiException
    from pylti1p3.names_roles import NamesRolesProvisioningService

    from examsmith.lti.connection import Connector, Http, cause_of, signing

    if not link.members_url:
        raise Refusal(
            "The LMS does not share its roster, so only those who have come are listed.",
            "教学平台未提供学生名单，这里只列出打开过活动的学生。",
        )
    members, url = list[Member](), link.members_url
    with Http() as http:
        connector = Connector(signing(db, link.platform), http)
        service = NamesRolesProvisioningService(connector, {"context_memberships_url": url})
        db.commit()
        try:
            for _ in range(_MOST_PAGES):
                found, onward = service.get_members_page(url)
                members += map(Member.model_validate, found)
                if not onward:
                    return [one for one in members if one.status == "Active" and learns(one.roles)]
                # The token goes with the request.
                if not same_host(url := onward, link.members_url):
                    break
            cause = "Link: next"
        except (LtiException, OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            connector.forget_token(MEMBERS_SCOPE)
            cause = cause_of(error)
    raise Refusal(
        f"The roster could not be fetched ({cause}), so only those who have come are listed.",
        f"未能获取学生名单（{cause}），这里只列出打开过活动的学生。",
    )


def standings(db: Session, link: Link, members: list[Member]) -> list[Standing]:
    found = {one.user_id: Standing(one.user_id, one.name) for one in members}
    scores = {one.user_id: one for one in db.scalars(select(Score).filter_by(exam_id=link.exam_id))}
    users = {one.id: one for one in db.scalars(select(User).join(StoredSeat).filter_by(exam_id=link.exam_id))}
    for seat in seats_of(db, link.exam):
        if (user := users.get(seat.user_id or 0)) and user.role == "lms":
            standing = found.setdefault(sub := sub_of(user.login), Standing(sub, user.name))
            standing.seats += [seat] * (seat.started is not None)
            standing.score = scores.get(user.id)
    return sorted(found.values(), key=lambda one: (one.name.casefold(), one.sub))
