"""What a class gets wrong in practice, for the teacher. The database does the counting."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import case, distinct, func, select
from sqlalchemy.orm import Session

from examsmith.classroom.accounts import students
from examsmith.classroom.library import practice_bank
from examsmith.practice.catalogue import catalogue
from examsmith.practice.mock_exams import take_in_mocks
from examsmith.practice.sessions import FIRST, HELPED, REVEAL, TRIES
from examsmith.store.tables import Exercise, PracticeStep, StoredSeat, User
from generator.text import Text

MOST_MISTAKES = 20


@dataclass(frozen=True)
class TopicTrouble:
    topic: str
    title: Text
    students: int
    share: float
    """Of the marks at the first try, from 0 to 1: the mean over the students who tried the topic."""


@dataclass(frozen=True)
class CommonMistake:
    topic: str
    title: Text
    """The topic's."""
    name: str
    advice: Text
    students: int
    times: int


@dataclass(frozen=True)
class Effort:
    student: User
    problems: int = 0
    answers: int = 0
    last: float | None = None
    share: float | None = None
    """Of the marks at the first try."""


@dataclass(frozen=True)
class Trouble:
    topics: list[TopicTrouble]
    """The weakest first."""
    mistakes: list[CommonMistake]
    """Those of most students first."""
    students: list[Effort]
    """In the order of the roster, with those who have not practised."""


def class_statistics(db: Session, group: str | None = None) -> Trouble:
    """Of all students, or of one class. The teacher's own practice is left out."""
    known = catalogue(practice_bank(db))
    take_in_mocks(db, StoredSeat.user_id.in_(select(User.id).where(User.role == "student")))
    # A part that she left untried when she saw the solution is a first try that earned nothing.
    gave_up = (PracticeStep.action == REVEAL) & (PracticeStep.weight > 0)

    def tries(*columns: Any) -> Any:
        joined = select(*columns).select_from(PracticeStep).join(Exercise).join(User, User.id == PracticeStep.user_id)
        chosen = joined.where(User.role == "student", User.removed.is_(None), PracticeStep.action.in_(TRIES) | gave_up)
        return chosen if group is None else chosen.where(User.group == group)

    weight = case((PracticeStep.action.in_([FIRST, HELPED, REVEAL]), PracticeStep.weight))
    share = (func.sum(weight * PracticeStep.share) / func.sum(weight)).label("share")
    each = tries(Exercise.topic, share).group_by(Exercise.topic, PracticeStep.user_id).subquery()
    means = select(each.c.topic, func.count(), func.avg(each.c.share)).group_by(each.c.topic)
    topics = [
        TopicTrouble(name, known[name].title if name in known else Text(name, name), count, mean or 0.0)
        for name, count, mean in db.execute(means)
    ]
    advice = {(name, one.name): one.advice for name, topic in known.items() for one in topic.kind.mistakes}
    made = tries(Exercise.topic, PracticeStep.mistake, func.count(distinct(PracticeStep.user_id)), func.count())
    mistakes = [
        CommonMistake(topic, known[topic].title, name, advice[topic, name], count, times)
        for topic, name, count, times in db.execute(made.group_by(Exercise.topic, PracticeStep.mistake))
        if (topic, name) in advice
    ]
    answers = func.count(case((PracticeStep.action.in_(TRIES), 1)))
    done = tries(
        PracticeStep.user_id, func.count(distinct(PracticeStep.slug)), answers, func.max(PracticeStep.at), share
    )
    efforts = {row[0]: row[1:] for row in db.execute(done.group_by(PracticeStep.user_id))}
    return Trouble(
        sorted(topics, key=lambda one: (one.share, one.topic)),
        sorted(mistakes, key=lambda one: (-one.students, -one.times, one.topic, one.name))[:MOST_MISTAKES],
        [Effort(user, *efforts.get(user.id, ())) for user in students(db) if group in (None, user.group)],
    )
