"""Chooses a student's next problem from her history."""

from collections.abc import Sequence
from random import Random

from sqlalchemy.orm import Session

from examsmith.practice.catalogue import Topic, catalogue, named
from examsmith.practice.exercises import CANDIDATES, draw, fresh_slug, is_open
from examsmith.practice.history import Go, Habit, Mastery, habits, history, mastery
from examsmith.practice.withholding import Withheld, Withholding
from examsmith.store.tables import User
from generator.banks import Bank
from generator.kind import seen_by_grader
from generator.mistakes import parts_showing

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
    rng, withholding, goes = rng or Random(), Withholding(db, bank), history(db, user)
    every, open_topics = catalogue(withholding.bank), withholding.open_topics()
    offered = [open_topics[topic.name] for topic in named(every, topics or ()) if topic.name in open_topics]
    known, repeated = mastery(goes), habits(goes, every)
    while offered:
        (topic,) = rng.choices(offered, _needs(offered, known, repeated, goes))
        its_level = topic.nearest(level or known.get(topic.name, Mastery()).level)
        slugs = (fresh_slug(db, user, topic, its_level, rng) for _ in range(CANDIDATES))
        hers = [habit.mistake for habit in repeated if habit.topic.name == topic.name]
        mistake = next((one for one in hers if one.solve is not seen_by_grader), None)
        chosen = None
        for chosen in (slug for slug in slugs if is_open(withholding, topic, slug)):
            if not mistake or any(
                parts_showing(mistake, draw(topic, its_level, chosen.rpartition(".")[2], withholding.bank))
            ):
                break
        if chosen:
            return chosen
        offered.remove(topic)
    raise Withheld
