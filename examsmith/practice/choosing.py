"""Chooses a student's next problem from the student's history.

The topic is drawn at random, weighted by need. Weak topics and those with a repeated mistake come up most.
"""

from collections.abc import Sequence
from random import Random

from sqlalchemy.orm import Session

from examsmith.practice.catalogue import Topic, catalogue, topics_named
from examsmith.practice.exercises import CANDIDATES, draw, fresh_slug, is_open
from examsmith.practice.history import Attempt, Habit, Mastery, habits, history, mastery
from examsmith.practice.withholding import Withheld, Withholding
from examsmith.store.tables import User
from generator.banks import Bank
from generator.kind import seen_by_grader
from generator.mistakes import parts_showing

_NEED_OF_UNTRIED = 1.0
"""The need of all untried topics together, so that forty of them do not drown one that is going badly."""
_NEED_OF_MASTERED = 0.02
_NEED_OF_A_HABIT = 1.0
_COMPUTED_TO_BANK = 3
"""An untried computed kind comes up this many times as often as an untried topic of the bank."""


def _needs(
    topics: Sequence[Topic], known: dict[str, Mastery], repeated: list[Habit], attempts: list[Attempt]
) -> list[float]:
    """Return how much the student needs each topic. Each of the last two problems halves its topic's need."""
    untried = {topic.name: 1 if topic.items else _COMPUTED_TO_BANK for topic in topics if topic.name not in known}
    has_habit = {habit.topic.name for habit in repeated}
    last_two = [attempt.topic for attempt in attempts[:2]]
    needs = []
    for topic in topics:
        if topic.name in untried:
            need = _NEED_OF_UNTRIED * untried[topic.name] / sum(untried.values())
        else:
            need = _NEED_OF_MASTERED + (1 - known[topic.name].value) ** 2
            if topic.name in has_habit:
                need += _NEED_OF_A_HABIT
        needs.append(need / 2 ** last_two.count(topic.name))
    return needs


def next_exercise(
    db: Session,
    user: User,
    topics: Sequence[str] | None = None,
    level: str | None = None,
    rng: Random | None = None,
    bank: Bank | None = None,
) -> str:
    """Return the slug of a new problem, most likely of a weak topic, at the level that suits the student.

    If the student repeats a mistake in that topic, a problem is sought on which the mistake changes the answer.
    Raise Withheld if all the topics are closed.
    """
    rng = rng or Random()
    withholding, attempts = Withholding(db, bank), history(db, user)
    all_topics, open_topics = catalogue(withholding.bank), withholding.open_topics()
    offered = [open_topics[topic.name] for topic in topics_named(all_topics, topics or ()) if topic.name in open_topics]
    known, repeated = mastery(attempts), habits(attempts, all_topics)
    while offered:
        (topic,) = rng.choices(offered, _needs(offered, known, repeated, attempts))
        chosen_level = topic.nearest_level(level or known.get(topic.name, Mastery()).level)
        mistakes = [habit.mistake for habit in repeated if habit.topic.name == topic.name]
        mistake = next((mistake for mistake in mistakes if mistake.solve is not seen_by_grader), None)
        chosen = None
        for _ in range(CANDIDATES):
            slug = fresh_slug(db, user, topic, chosen_level, rng)
            if not is_open(withholding, topic, slug):
                continue
            chosen, seed = slug, slug.rpartition(".")[2]
            if not mistake or any(parts_showing(mistake, draw(topic, chosen_level, seed, withholding.bank))):
                break
        if chosen:
            return chosen
        offered.remove(topic)
    raise Withheld
