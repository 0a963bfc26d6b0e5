"""Carries a corrected key to the papers that ask the question.

A teacher may find a wrong key in a bank, or in a question typed into the blueprint, after the papers are printed.
If the wording is the same, the papers take the new key. If the question was reworded, they keep the old one.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from examsmith.banks.keys import CurrentKeys
from examsmith.banks.reading import BUILT_IN, BankReader
from examsmith.exams.blueprint import Question, Slot
from examsmith.exams.dealing import errors_at_question, own_given
from examsmith.exams.exam import Paper, Stored
from generator.errors import brief
from generator.items import Item
from generator.registry import find_kind
from generator.text import Language, Text, comma_separated

_MOST_NAMED = 5


def own_banks(question: Question) -> list[str]:
    """Name the teacher's own bank files that a question draws on."""
    return [name for name in question.bank if name != BUILT_IN]


def asks_an_item(kind: str) -> bool:
    """Say whether this kind asks a bank's items, whose keys are written by a person, and not computed."""
    return find_kind(kind).given is Item


KeysByQuestion = Mapping[tuple[str, str], CurrentKeys]
"""Keys by a question's id and a paper's letter. The letter is "" for the papers that have no problem of their own."""


def read_current_keys(slots: Iterable[Slot], banks: BankReader) -> KeysByQuestion:
    """Read the keys that the teacher's own questions have now."""
    keys_by_banks: dict[tuple[str, ...], CurrentKeys] = {}
    keys = {}
    for slot in slots:
        question = slot.question
        if not asks_an_item(question.kind):
            continue
        for code in question.own_givens():
            with errors_at_question(slot, code):
                keys[slot.id, code] = CurrentKeys([Item.read(own_given(slot, banks, code))])
        with errors_at_question(slot):
            if own_banks(question):
                if question.bank not in keys_by_banks:
                    bank = banks.bank(question.bank)
                    options: Any = find_kind(question.kind).options_at(None, None, bank)
                    keys_by_banks[question.bank] = CurrentKeys(options.own(), options.built_in())
                keys[slot.id, ""] = keys_by_banks[question.bank]
    return keys


ChangedItems = dict[Item, set[str]]
"""Items of a bank, each with the ids of the exam's questions that ask it."""


def describe_items(items: ChangedItems, language: Language) -> Text:
    """Name the first few items by their text and their questions, for a message."""
    named = []
    for item, questions in list(items.items())[:_MOST_NAMED]:
        text, ids = brief(item.text[language]), brief(", ".join(sorted(questions)))
        named.append(Text(f"'{text}' ({ids})", f"“{text}”（{ids}）"))
    more = len(items) - len(named)
    return comma_separated(named) + (Text(f" and {more} more", f"及另外 {more} 道题") if more else "")


@dataclass
class Corrections:
    papers: list[Paper] = field(default_factory=list)
    """The papers with today's keys. They look to a student as they did."""
    corrected: ChangedItems = field(default_factory=dict)
    reworded: ChangedItems = field(default_factory=dict)
    """The items that the bank no longer has in the words that were printed. They keep their keys."""


def find_corrections(papers: Sequence[Paper], keys: KeysByQuestion) -> Corrections:
    """Compare the papers with the current `keys`."""
    corrections = Corrections()

    @cache
    def corrected_given(question: str, code: str, given_json: str) -> object:
        """Return the item with its new key, or None if its key stays."""
        printed = Item.read(json.loads(given_json))
        current = keys[question, code].current(printed)
        if current is printed:
            return None
        changed = corrections.reworded if current is None else corrections.corrected
        changed.setdefault(printed.but(order=None), set()).add(question)
        return None if current is None else current.data()

    for paper in papers:
        problems = [dict(problem) for problem in paper.problems]
        for problem in problems:
            question = problem["question"]
            code = paper.code if (question, paper.code) in keys else ""
            if (question, code) in keys and asks_an_item(problem["kind"]):
                given = corrected_given(question, code, json.dumps(problem["given"]))
                if given:
                    # A quiz that is in an LMS already knows the problem by what it was.
                    problem.setdefault("first_given", problem["given"])
                    problem["given"] = given
        corrections.papers.append(Paper(code=paper.code, problems=problems))
    return corrections


def keep_first_givens(before: Sequence[Paper], reprinted: Sequence[Paper]) -> None:
    """Copy to the reprinted papers what each corrected problem was at first, which printing does not carry."""
    earlier = {(paper.code, problem["question"]): problem for paper in before for problem in paper.problems}
    for paper in reprinted:
        for problem in paper.problems:
            old = earlier.get((paper.code, problem["question"]), {})
            if "first_given" in old and old["given"] == problem["given"]:
                problem["first_given"] = old["first_given"]


def with_keys_of(papers: Sequence[Paper], copies: Mapping[str, Stored]) -> dict[str, Stored]:
    """Give copies of the papers' problems, such as those that an LMS drew, the keys that the papers have now."""
    on_papers = set[str]()
    for paper in papers:
        on_papers.update(json.dumps(problem["given"]) for problem in paper.problems if asks_an_item(problem["kind"]))
    keys = CurrentKeys(Item.read(json.loads(given)) for given in sorted(on_papers))
    updated = dict(copies)
    for name, problem in copies.items():
        if asks_an_item(problem["kind"]) and json.dumps(problem["given"]) not in on_papers:
            printed = Item.read(problem["given"])
            updated[name] = {**problem, "given": (keys.current(printed) or printed).data()}
    return updated
