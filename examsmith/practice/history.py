"""What a student's recent steps say of her: mastery by topic, and the mistakes that she repeats."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.practice.catalogue import Topic
from examsmith.practice.exercises import stored_task
from examsmith.practice.mock_exams import take_in_mocks
from examsmith.practice.sessions import FIRST, HELPED, RETRY, REVEAL
from examsmith.practice.sessions import Session as Work
from examsmith.store.tables import Exercise, PracticeStep, StoredSeat, User
from generator.kind import Mistake
from graders.verdict import Verdict

REMEMBERED_STEPS = 3000
RECENT_PROBLEMS = 20
_CREDIT = {FIRST: 1.0, HELPED: 0.6, RETRY: 0.4}
_CEILING = {"easy": 0.7, "medium": 0.9}
"""Mastery of a topic takes hard problems."""
_RATE = 0.4
_FADING = 0.6


@dataclass
class Go:
    """Her work on one exercise."""

    slug: str
    topic: str
    level: str
    at: float = 0.0
    parts: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The weight and the credit of each part that she tried; under no name, of those that she gave up."""
    tried: bool = False
    mistakes: set[str] = field(default_factory=set)
    revealed: bool = False

    @property
    def weight(self) -> float:
        return sum(weight for weight, _ in self.parts.values())

    @property
    def credit(self) -> float:
        return sum(weight * credit for weight, credit in self.parts.values()) / (self.weight or 1)

    @property
    def is_from_a_mock(self) -> bool:
        return self.slug.split(".")[1] == "mock"


@dataclass(frozen=True)
class Marked:
    """One of her problems, marked as its own page marks it."""

    go: Go
    verdict: Verdict

    @property
    def max(self) -> Fraction:
        return sum((part.max for part in self.verdict.parts.values()), Fraction(0))

    @property
    def percent(self) -> int | None:
        """None if no answer has a mark. Only full marks make 100."""
        if all(part.status in ("blank", "review") for part in self.verdict.parts.values()):
            return None
        score = self.verdict.score
        return 100 if score == self.max else min(99, round(100 * score / self.max))


@dataclass
class Mastery:
    value: float = 0.0
    """From 0 to 1."""
    problems: int = 0

    @property
    def level(self) -> str:
        """The one that suits her."""
        return "easy" if self.value < 0.35 else "medium" if self.value < 0.65 else "hard"


@dataclass
class Habit:
    topic: Topic
    mistake: Mistake
    times: int = 0
    """The problems on which she made it."""
    strength: float = 0.0


def history(db: Session, user: User) -> list[Go]:
    """Return her work on each exercise, the latest first."""
    take_in_mocks(db, StoredSeat.user_id == user.id)
    columns = (
        PracticeStep.slug,
        Exercise.topic,
        Exercise.level,
        PracticeStep.at,
        PracticeStep.action,
        PracticeStep.part,
        PracticeStep.share,
        PracticeStep.weight,
    )
    steps = (
        select(*columns, PracticeStep.mistake)
        .join(Exercise)
        .where(PracticeStep.user_id == user.id)
        .order_by(PracticeStep.id.desc())
    )
    goes: dict[str, Go] = {}
    for slug, topic, level, at, action, part, share, weight, mistake in db.execute(steps.limit(REMEMBERED_STEPS)):
        go = goes.get(slug) or goes.setdefault(slug, Go(slug, topic, level, at))
        if action in _CREDIT:
            go.parts[part] = weight, max(_CREDIT[action] * share, go.parts.get(part, (0, 0))[1])
            go.tried = True
            go.mistakes.update(filter(None, [mistake]))
        elif action == REVEAL:
            go.parts[""], go.revealed = (weight, 0), True
    # A mock exam may have been taken in long after it ended.
    return sorted(goes.values(), key=lambda go: -go.at)


def recent(db: Session, user: User, goes: list[Go]) -> list[Marked]:
    """Mark her answers to the latest of these again: mending one part may have changed the marks of others."""
    return [Marked(go, Work(db, user, stored_task(db, go.slug)).state.counted) for go in goes[:RECENT_PROBLEMS]]


def mastery(goes: list[Go]) -> dict[str, Mastery]:
    """Each problem moves her topic's mastery part of the way to her credit on it, so recent work counts most."""
    topics: dict[str, Mastery] = {}
    for go in (go for go in reversed(goes) if go.weight):
        topic = topics.setdefault(go.topic, Mastery())
        aim = go.credit * max(_CEILING.get(go.level, 1), topic.value)
        topic.value += _RATE * min(go.weight, 1) * (aim - topic.value)
        topic.problems += 1
    return topics


def habits(goes: list[Go], topics: Mapping[str, Topic]) -> list[Habit]:
    """Mistakes made on two problems or more, the strongest first. Each later problem without one weakens it."""
    found: dict[str, dict[str, Habit]] = {}
    for go in (go for go in reversed(goes) if go.tried and go.topic in topics):
        topic, its = topics[go.topic], found.setdefault(go.topic, {})
        for mistake in topic.kind.mistakes:
            if mistake.name in go.mistakes:
                habit = its.setdefault(mistake.name, Habit(topic, mistake))
                habit.times, habit.strength = habit.times + 1, habit.strength + 1
            elif mistake.name in its:
                its[mistake.name].strength *= _FADING
    repeated = [habit for its in found.values() for habit in its.values() if habit.times > 1 and habit.strength >= 0.5]
    return sorted(repeated, key=lambda habit: -habit.strength)
