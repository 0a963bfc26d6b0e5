"""What can be practised: each computed kind, and each topic of the bank."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, cast

from examsmith.reports.topics import area_of, topic_name
from generator.banks import Bank
from generator.drawing import seed_of
from generator.errors import InputError, unknown
from generator.items import Item
from generator.kind import Kind
from generator.registry import all_kinds
from generator.text import Text

LEVELS = {"easy": Text("easy", "简单"), "medium": Text("medium", "中等"), "hard": Text("hard", "较难")}


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    """As it stands in a slug: a kind's name, or for a bank's topic `KIND-TOPIC`."""
    title: Text
    area: Text
    kind: Kind
    items: tuple[Item, ...] = field(default=(), repr=False)
    """A bank's questions on it, less those that are exam_only."""

    @property
    def levels(self) -> list[str]:
        known = {item.level for item in self.items} or self.kind.levels
        return [level for level in LEVELS if level in known] or [self.kind.default_level]

    def nearest(self, level: str) -> str:
        order = {name: place for place, name in enumerate(LEVELS)}
        return min(self.levels, key=lambda one: abs(order.get(one, 1) - order.get(level, 1)))


def is_from_a_bank(kind: Kind) -> bool:
    return issubclass(kind.given, Item)


def name_of(kind: Kind, topic: str) -> str:
    plain = re.fullmatch("[a-z0-9-]{1,40}", topic.casefold())
    return f"{kind.name}-{plain[0] if plain else format(seed_of(topic.casefold()), 'x')[:10]}"


def _items(kind: Kind, bank: Bank | None) -> Sequence[Item]:
    own = bank if bank and "questions" in bank.sections else None
    return cast(Sequence[Item], cast(Any, kind.options_at(None, bank=own)).everything())


def _question(item: Item) -> object:
    return item.text, item.picture, frozenset(item.choices())


@lru_cache(maxsize=8)
def _exam_only(kind: Kind, bank: Bank | None) -> frozenset[object]:
    return frozenset(_question(item) for item in _items(kind, bank) if item.exam_only)


def is_exam_only(kind: Kind, item: Item, bank: Bank | None) -> bool:
    """Say whether it is marked so, or is a copy of one that is, such as one stored before the teacher marked it."""
    return bool(item.exam_only) or _question(item) in _exam_only(kind, bank)


def _bank_topics(kind: Kind, bank: Bank | None) -> list[Topic]:
    groups: dict[str, list[Item]] = {}
    for item in _items(kind, bank):
        if not is_exam_only(kind, item, bank):
            groups.setdefault(name_of(kind, item.topic), []).append(item)
    return [Topic(name, topic_name(its[0].topic), area_of(kind), kind, tuple(its)) for name, its in groups.items()]


@lru_cache(maxsize=8)
def catalogue(bank: Bank | None = None) -> Mapping[str, Topic]:
    """By name, the computed kinds first. On a server, `bank` is `library.practice_bank(db)`."""
    kinds = all_kinds()
    topics = [Topic(kind.name, kind.title, area_of(kind), kind) for kind in kinds if not is_from_a_bank(kind)]
    topics += [topic for kind in filter(is_from_a_bank, kinds) for topic in _bank_topics(kind, bank)]
    return {topic.name: topic for topic in topics}


def by_area(topics: Mapping[str, Topic]) -> dict[Text, list[Topic]]:
    areas: dict[Text, list[Topic]] = {}
    for topic in topics.values():
        areas.setdefault(topic.area, []).append(topic)
    return areas


def named(topics: Mapping[str, Topic], names: Sequence[str]) -> list[Topic]:
    """By a topic's or a kind's name, a Chinese title, or a bank's own word. With no names, all of them."""
    chosen: dict[str, Topic] = {}
    for name in names:
        found = [topic for topic in topics.values() if name in (topic.name, topic.kind.name, topic.title.zh)]
        found = found or [topic for topic in topics.values() if topic.name == name_of(topic.kind, name)]
        if not found:
            raise InputError(unknown("topic", name, topics))
        chosen |= {topic.name: topic for topic in found}
    return list((chosen or topics).values())
