"""Keeps two markers off the same question of a script. A claim lapses, so a marker who walks away holds nobody up."""

import time
from collections.abc import Collection

from sqlalchemy import delete, select

from examsmith.pile.pile import Pile
from examsmith.store.tables import Claim, WrittenPart
from generator.errors import InputError
from generator.text import Text

CLAIM_SECONDS = 10 * 60


def claimed_by_others(pile: Pile, question: str, who: str) -> dict[str, str]:
    """Return the other markers who have this question on their screens, by student."""
    claims = select(Claim.student, Claim.marker).filter_by(exam_id=pile.exam_id, question=question)
    return dict(pile.db.execute(claims.where(Claim.marker != who, Claim.until > time.time())).all())


def claim(pile: Pile, question: str, students: Collection[str], who: str) -> set[str]:
    """Make these scripts the ones that a marker holds in a question, and return those that she gets."""
    with pile.changing(counts=False):
        mine_or_lapsed = (Claim.marker == who) | (Claim.until <= time.time())
        pile.db.execute(delete(Claim).filter_by(exam_id=pile.exam_id, question=question).where(mine_or_lapsed))
        taken = pile.db.scalars(select(Claim.student).filter_by(exam_id=pile.exam_id, question=question))
        got, until = set(students) - set(taken), time.time() + CLAIM_SECONDS
        pile.db.add_all(
            Claim(exam_id=pile.exam_id, question=question, student=student, marker=who, until=until) for student in got
        )
    return got


def refuse_if_claimed(pile: Pile, part: WrittenPart, who: str) -> None:
    if other := claimed_by_others(pile, part.question, who).get(part.page.student or ""):
        raise InputError(Text(f"{other} is marking this script now", f"{other} 正在评阅这份答卷"))
