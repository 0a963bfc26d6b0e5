"""Chooses a student's next problem from her history."""

from collections.abc import Sequence
from random import Random

from sqlalchemy.orm import Session

from examsmith.classroom.library import practice_bank
from examsmith.practice.catalogue import Topic, catalogue, named
from examsmith.practice.exercises import draw, fresh_slug
from examsmith.practice.hints import spoilt_by
from examsmith.practice.history import Go, Habit, Mastery, habits, history, mastery
from examsmith.store.tables import User
from generator.banks import Bank
from generator.kind import seen_by_grader

_CANDIDATES = 8
_NEW = 1.0
"""The need of all untried topics together, so that forty of them do not drown one that she is failing."""


def _needs(topics: Sequence[Topic], known: dict[str, Mastery], repeated: list[Habit], goes: list[Go]) -> list[float]:
    def newness(topic: Topic) -> float:
        return 0 if topic.name in known else 1 if topic.items else 3

    all_new, habitual = sum(map(newness, topics)), {habit.topic.name for habit in repeated}

    def need(topic: Topic) -> float:
        if topic.name not in known:
            return _NEW * newness(topic) / all_new
        return 0.02 + (1 - known[topic.name].value) ** 2 + (topic.name in habitual)

    just_had = [go.topic for go in goes[:2]]
    return [need(topic) / 2 ** just_had.count(topic.name) for topic in topics]


def next_exercise(
    db: Session,
    user: User,
    topics: Sequence[str] | None = None,
    level: str | None = None,
    rng: Random | None = None,
    bank: Bank | None = None,
) -> str:
    """A slug: most likely of a weak topic, at the level that suits her, on which her repeated mistake would show."""
    rng, bank, goes = rng or Random(), bank or practice_bank(db), history(db, user)
    offered, known, repeated = named(catalogue(bank), topics or ()), mastery(goes), habits(goes, catalogue(bank))
    (topic,) = rng.choices(offered, _needs(offered, known, repeated, goes))
    level = topic.nearest(level or known.get(topic.name, Mastery()).level)
    mistakes = [one.mistake for one in repeated if one.topic is topic and one.mistake.solve is not seen_by_grader]
    for _ in range(_CANDIDATES):
        slug = fresh_slug(db, user, topic, level, rng)
        if not mistakes or spoilt_by(mistakes[0], draw(topic, level, slug.rpartition(".")[2], bank)):
            break
    return slug
