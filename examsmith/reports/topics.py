"""What a problem is about, what it is worth, and when two are the same one. Nothing here solves a problem."""

from collections.abc import Mapping
from fractions import Fraction
from importlib import import_module

from examsmith.exams.blueprint import Question
from examsmith.exams.exam import Stored
from generator.banks import built_in_bank
from generator.items import Item
from generator.kind import Kind
from generator.registry import find_kind
from generator.text import Text

_NO_TOPIC = Item.model_fields["topic"].default


def topic_name(topic: str) -> Text:
    return Text(**built_in_bank("topics").get(topic.casefold(), {"en": topic, "zh": topic}))


def area_of(kind: Kind) -> Text:
    package = kind.module.__name__.rpartition(".")[0]
    return import_module(package).AREA if package.startswith("generator.") else kind.title


def topic_of(kind: Kind, given: object, chosen: Text | None = None) -> Text:
    """The teacher's choice, else the bank item's topic, else the kind's area. `given` is a model or its data."""
    if chosen:
        return topic_name(chosen.en) if chosen.en == chosen.zh else chosen
    topic = given.get("topic") if isinstance(given, Mapping) else getattr(given, "topic", None)
    return topic_name(topic) if isinstance(topic, str) and topic != _NO_TOPIC else area_of(kind)


def level_of(question: Question, problem: Stored) -> str:
    """Empty for a teacher's own problem, which has none."""
    if is_bank_item(problem):
        return str(problem["given"]["level"])
    return "" if question.given is not None else question.level or find_kind(problem["kind"]).default_level


def title_of(question: Question, problem: Stored) -> Text:
    kind = find_kind(problem["kind"])
    return question.title or kind.title_of(kind.given.read(problem["given"]))


def shares_of(question: Question) -> dict[str, Fraction]:
    """How its marks are shared among its course objectives."""
    return {name: weight / sum(question.objectives.values()) for name, weight in question.objectives.items()}


def is_bank_item(problem: Stored) -> bool:
    return issubclass(find_kind(problem["kind"]).given, Item)
