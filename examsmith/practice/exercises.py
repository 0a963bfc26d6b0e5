"""Practice problems, each named by a slug: `TOPIC.LEVEL.SEED`."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from secrets import token_hex

from sqlalchemy import select
from sqlalchemy.orm import Session

from examsmith.practice.catalogue import Topic, catalogue, is_exam_only, name_of
from examsmith.practice.withholding import Withheld, Withholding
from examsmith.reports.topics import topic_name
from examsmith.store.database import insert
from examsmith.store.tables import Exercise, PracticeStep, User
from generator.banks import Bank
from generator.drawing import draw_problem, imprint, seed_of
from generator.errors import InputError, brief
from generator.items import Item
from generator.kind import Shunned
from generator.problem import Problem
from generator.registry import read_problem
from generator.text import Text

_SLUG = re.compile(r"([\w-]{1,80})\.(\w{1,20})\.([a-z0-9]{1,32})", re.ASCII)
_SEED_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_RECENT_STEPS = 600
CANDIDATES = 8
"""How many problems are drawn in search of a fitting one."""
_imprint = lru_cache(maxsize=8192)(imprint)


@dataclass(frozen=True, eq=False)
class Task:
    """An exercise, ready to be worked. `problem` holds the key, so only its statement and asks may be shown."""

    slug: str
    topic: str
    level: str
    problem: Problem

    @property
    def title(self) -> Text:
        given = self.problem.given
        return topic_name(given.topic) if isinstance(given, Item) else self.problem.kind.title


def _tag(topic: Topic, item: Item) -> str:
    """It begins the seed of a bank's question, so that the link names the question whatever else the bank holds."""
    return _imprint(topic.kind, item)[:8]


def draw(topic: Topic, level: str, seed: str, bank: Bank | None = None) -> Problem:
    rng, kind = Random(seed_of("practice", topic.name, level, seed)), topic.kind
    if topic.items:
        pool = [item for item in topic.items if item.level == topic.nearest(level)]
        item = next((item for item in topic.items if seed.startswith(_tag(topic, item))), None) or rng.choice(pool)
        if kind.draw_paper:
            alone = kind.options_at(None, bank=Bank({"questions": [item]}, with_built_in=False))
            return Problem.pose(kind, kind.draw_paper(rng, [alone], (), (), Shunned())[0])
        return Problem.pose(kind, item)
    if bank and "bank" in kind.options.model_fields:
        # The teacher's bank may have nothing for this kind.
        with suppress(InputError):
            return draw_problem(kind, kind.options_at(level, bank=bank), Random(rng.random()))
        return draw(topic, level, seed)
    return draw_problem(kind, kind.options_at(level), rng)


@lru_cache(maxsize=512)
def _task(slug: str, topic: str, level: str, problem: str) -> Task:
    return Task(slug, topic, level, read_problem(json.loads(problem)))


def stored_task(db: Session, slug: str) -> Task:
    """Read a stored exercise. It may be withheld: to show it or mark an answer, get it from `exercise`."""
    row = db.execute(select(Exercise.topic, Exercise.level, Exercise.problem).filter_by(slug=slug)).one()
    return _task(slug, row.topic, row.level, json.dumps(row.problem))


def exercise(db: Session, slug: str, bank: Bank | None = None) -> Task:
    """Drawn and stored at its first use, and only read after that. A slug that names none raises InputError.

    One that an exam ahead could ask raises Withheld. `bank` takes the place of the teacher's banks.
    """
    missing = InputError(f"there is no practice problem '{brief(slug)}'")
    if not (match := _SLUG.fullmatch(slug)):
        raise missing
    withholding = Withholding(db, bank)
    if not db.scalar(select(Exercise.slug).filter_by(slug=slug)):
        name, level, seed = match.groups()
        # From the whole catalogue, so that a slug names one problem whatever is withheld today.
        topic = catalogue(withholding.bank).get(name)
        if not topic or level not in topic.kind.levels:
            raise missing
        data = draw(topic, level, seed, withholding.bank).data()
        values = {"slug": slug, "topic": name, "level": data["given"]["level"] if topic.items else level}
        db.execute(insert(db, Exercise).values(**values, problem=data).on_conflict_do_nothing())
        db.commit()
    task = stored_task(db, slug)
    given = task.problem.given
    if isinstance(given, Item) and is_exam_only(task.problem.kind, given, withholding.bank):
        raise missing
    if withholding.covers(task.problem):
        raise Withheld
    return task


def adopt(db: Session, problem: Problem, level: str, origin: str | None = None) -> Task:
    """Store a problem that was drawn elsewhere, as for a mock exam. Its slug works on this database alone.

    A problem from the same `origin` gets the same slug.
    """
    kind, given = problem.kind, problem.given
    topic, seed = kind.name, f"{seed_of(origin, imprint(kind, given)):x}"[:12] if origin else token_hex(6)
    if isinstance(given, Item):
        topic, level, seed = name_of(kind, given.topic), given.level, _imprint(kind, given)[:8] + seed
    task = Task(f"{topic}.mock.{seed}", topic, level, problem)
    new = insert(db, Exercise).values(slug=task.slug, topic=topic, level=level, problem=problem.data())
    db.execute(new.on_conflict_do_nothing())
    db.commit()
    return task


def _freshest(db: Session, user: User, topic: Topic, level: str, rng: Random, had: str) -> Item:
    """One that she has not had, at this level if there is one; else the one that she had longest ago."""
    recent = select(PracticeStep.slug).filter_by(user_id=user.id).order_by(PracticeStep.id.desc()).limit(_RECENT_STEPS)
    tags = [had, *(slug.rpartition(".")[2][:8] for slug in db.scalars(recent) if slug.startswith(f"{topic.name}."))]
    age = {tag: place for place, tag in reversed(list(enumerate(tags)))}
    return max(topic.items, key=lambda item: (age.get(_tag(topic, item), len(tags)), item.level == level, rng.random()))


def fresh_slug(db: Session, user: User, topic: Topic, level: str, rng: Random | None = None, had: str = "") -> str:
    """Nothing is drawn or stored. `had` is the tag of a bank's question that is on her screen."""
    rng, level = rng or Random(), topic.nearest(level)
    seed = "".join(rng.choices(_SEED_LETTERS, k=6))
    if not topic.items:
        return f"{topic.name}.{level}.{seed}"
    item = _freshest(db, user, topic, level, rng, had)
    return f"{topic.name}.{item.level}.{_tag(topic, item)}{seed[:4]}"


def is_open(withholding: Withholding, topic: Topic, slug: str) -> bool:
    """Say whether a fresh slug of an open topic names a problem that is on no exam ahead."""
    if topic.items or not withholding.exams:
        return True
    _, level, seed = slug.split(".")
    return not withholding.covers(draw(topic, level, seed, withholding.bank))


def another(db: Session, user: User, slug: str, bank: Bank | None = None) -> str:
    """A fresh slug of the same topic and level; from a bank, not a question that she has just had."""
    task = exercise(db, slug, bank)
    withholding, given = Withholding(db, bank), task.problem.given
    if not (topic := withholding.open_topics().get(task.topic)):
        raise InputError("this topic is no longer offered for practice")
    for _ in range(CANDIDATES):
        fresh = fresh_slug(db, user, topic, task.level, had=_tag(topic, given) if isinstance(given, Item) else "")
        if is_open(withholding, topic, fresh):
            return fresh
    raise Withheld


def seeded_slugs(topics: Sequence[Topic], level: str, rng: Random) -> Iterator[str]:
    """Endless, and the same for everyone."""
    while True:
        topic = rng.choice(topics)
        yield f"{topic.name}.{topic.nearest(level)}.{''.join(rng.choices(_SEED_LETTERS, k=6))}"
