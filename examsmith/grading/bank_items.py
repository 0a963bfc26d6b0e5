"""Finds the bank items on an exam's papers. One question's number may stand for another item on each paper."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

from examsmith.exams.exam import Exam, Stored
from generator.errors import brief
from generator.items import Item
from generator.registry import find_kind
from generator.text import Text

ITEM_PREFIX = "item:"


@lru_cache(maxsize=4096)
def _read(given: str) -> Item:
    return Item.read(json.loads(given))


def item_in(problem: Stored) -> Item | None:
    """Give the bank item that a problem asks, if it is one."""
    return _read(json.dumps(problem["given"])) if find_kind(problem["kind"]).given is Item else None


@lru_cache(maxsize=4096)
def item_name(item: Item) -> str:
    """Name an item by its words, so that neither another order of its options nor a corrected key renames it."""
    choices = sorted(choice.en for choice in item.choices())
    words = [item.type, item.text.en, item.text.zh, item.picture, choices, [left.en for left, _ in item.pairs or ()]]
    return ITEM_PREFIX + sha256(json.dumps(words).encode()).hexdigest()[:10]


@dataclass
class Placed:
    """A bank item, and where it stands."""

    item: Item
    places: list[tuple[str, str]] = field(default_factory=list)
    """Each a paper's code and a question's id."""

    def words(self) -> Text:
        """Give as much of its text as tells a teacher which it is."""
        texts = [self.item.text, *self.item.choices()]
        return Text(brief(" / ".join(text.en for text in texts), 110), brief(" / ".join(text.zh for text in texts), 60))

    def papers_with_it_as(self, question: str) -> list[str]:
        return [code for code, there in self.places if there == question]


def items_on(exam: Exam, codes: set[str]) -> dict[str, Placed]:
    """Gather the items on these papers, by name."""
    found: dict[str, Placed] = {}
    for paper in exam.papers:
        for problem in paper.problems if paper.code in codes else ():
            if item := item_in(problem):
                found.setdefault(item_name(item), Placed(item)).places.append((paper.code, problem["question"]))
    return found
