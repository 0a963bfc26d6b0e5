"""Finds the bank items on an exam's papers, and gives each a name.

A question that is drawn from a bank may be another item on each paper, and one item may have another number on each.
So a regrade needs a name for the item itself.
"""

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
def _parse_item(json_text: str) -> Item:
    return Item.read(json.loads(json_text))


def item_in(problem: Stored) -> Item | None:
    """Return the bank item that a problem asks, or None if the problem is not from a bank of questions."""
    if find_kind(problem["kind"]).given is not Item:
        return None
    return _parse_item(json.dumps(problem["given"]))


@lru_cache(maxsize=4096)
def item_name(item: Item) -> str:
    """Name an item by its wording, so that neither another order of its options nor a corrected key renames it."""
    choices = sorted(choice.en for choice in item.choices())
    left_sides = [left.en for left, _ in item.pairs or ()]
    wording = [item.type, item.text.en, item.text.zh, item.picture, choices, left_sides]
    return ITEM_PREFIX + sha256(json.dumps(wording).encode()).hexdigest()[:10]


@dataclass
class PlacedItem:
    """A bank item, and where it stands in the exam."""

    item: Item
    places: list[tuple[str, str]] = field(default_factory=list)
    """Each is a paper's code and a question's id."""

    def words(self) -> Text:
        """Return the start of the item's text and options, enough for a teacher to recognise it."""
        texts = [self.item.text, *self.item.choices()]
        english = " / ".join(text.en for text in texts)
        chinese = " / ".join(text.zh for text in texts)
        return Text(brief(english, 110), brief(chinese, 60))

    def papers_with_it_as(self, question: str) -> list[str]:
        """Return the codes of the papers on which this item is that question."""
        return [code for code, its_question in self.places if its_question == question]


def items_on(exam: Exam, codes: set[str]) -> dict[str, PlacedItem]:
    """Return the bank items on the papers with these codes, by name."""
    items: dict[str, PlacedItem] = {}
    for paper in exam.papers:
        if paper.code not in codes:
            continue
        for problem in paper.problems:
            if item := item_in(problem):
                placed = items.setdefault(item_name(item), PlacedItem(item))
                placed.places.append((paper.code, problem["question"]))
    return items
