"""Carries a corrected key from a bank, or from a question in the blueprint, to the papers that ask it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from examsmith.banks.keys import CurrentKeys
from examsmith.banks.reading import BUILT_IN, BankReader
from examsmith.exams.blueprint import Question, Slot
from examsmith.exams.dealing import at
from examsmith.exams.exam import Paper, Stored
from generator.errors import brief
from generator.items import Item
from generator.registry import find_kind
from generator.text import Language

_MOST_NAMED = 5


def own_banks(question: Question) -> list[str]:
    return [name for name in question.bank if name != BUILT_IN]


def asks_an_item(kind: str) -> bool:
    return find_kind(kind).given is Item


def keys_for(slots: Iterable[Slot], shelf: BankReader) -> dict[str, CurrentKeys]:
    """Read the keys that these questions have now, for those that are the teacher's own."""
    by_banks: dict[tuple[str, ...], CurrentKeys] = {}
    keys = {}
    for slot in slots:
        question = slot.question
        if not asks_an_item(question.kind):
            continue
        with at(slot):
            if (given := question.given) is not None:
                if isinstance(given.get("picture"), str):
                    given = {**given, "picture": shelf.picture(shelf.folder, given["picture"])}
                keys[slot.id] = CurrentKeys([Item.read(given)])
            elif own_banks(question):
                if question.bank not in by_banks:
                    options = find_kind(question.kind).options_at(None, None, shelf.bank(question.bank))
                    by_banks[question.bank] = CurrentKeys(options.everything())  # type: ignore[attr-defined]
                keys[slot.id] = by_banks[question.bank]
    return keys


@dataclass
class Found:
    """Questions of a bank, each with the ids that it stands under."""

    places: dict[Item, set[str]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.places)

    def add(self, item: Item, question: str) -> None:
        self.places.setdefault(item.but(order=None), set()).add(question)

    def questions(self) -> set[str]:
        return set().union(*self.places.values())

    def listed(self, language: Language) -> str:
        named = [
            f"'{brief(item.text[language])}' ({brief(', '.join(sorted(questions)))})"
            for item, questions in list(self.places.items())[:_MOST_NAMED]
        ]
        more = len(self.places) - len(named)
        return ", ".join(named) + (f" and {more} more" if more else "")


@dataclass
class Corrections:
    papers: list[Paper] = field(default_factory=list)
    """With today's keys. They look to a student as they did."""
    corrected: Found = field(default_factory=Found)
    reworded: Found = field(default_factory=Found)
    """Those that the bank no longer has in the words that were printed. They keep their keys."""


def corrections(papers: Sequence[Paper], keys: Mapping[str, CurrentKeys]) -> Corrections:
    """`keys` go by question."""
    found = Corrections()

    @cache
    def given_now(question: str, given: str) -> object:
        printed = Item.read(json.loads(given))
        current = keys[question].current(printed)
        if current is None:
            found.reworded.add(printed, question)
        elif current is not printed:
            found.corrected.add(printed, question)
            return current.data()
        return None

    def corrected(problem: Stored) -> dict[str, object]:
        if problem["question"] not in keys or not asks_an_item(problem["kind"]):
            return dict(problem)
        if not (given := given_now(problem["question"], json.dumps(problem["given"]))):
            return dict(problem)
        # A quiz that is in an LMS already knows the problem by what it was.
        return {**problem, "given": given, "first_given": problem.get("first_given", problem["given"])}

    found.papers = [Paper(code=paper.code, problems=list(map(corrected, paper.problems))) for paper in papers]
    return found


def keep_first_givens(before: Sequence[Paper], reprinted: Sequence[Paper]) -> None:
    """Put back what each corrected problem was at first, which printing does not carry."""
    earlier = {(paper.code, problem["question"]): problem for paper in before for problem in paper.problems}
    for paper in reprinted:
        for problem in paper.problems:
            old = earlier.get((paper.code, problem["question"]), {})
            if "first_given" in old and old["given"] == problem["given"]:
                problem["first_given"] = old["first_given"]


def with_keys_of(papers: Sequence[Paper], copies: Mapping[str, Stored]) -> dict[str, Stored]:
    """Give copies of the papers' problems, such as those that an LMS drew, the keys that the papers have now."""
    asked = {json.dumps(one["given"]) for paper in papers for one in paper.problems if asks_an_item(one["kind"])}
    keys, updated = CurrentKeys(Item.read(json.loads(given)) for given in sorted(asked)), dict(copies)
    for name, problem in copies.items():
        if asks_an_item(problem["kind"]) and json.dumps(problem["given"]) not in asked:
            printed = Item.read(problem["given"])
            updated[name] = {**problem, "given": (keys.current(printed) or printed).data()}
    return updated
