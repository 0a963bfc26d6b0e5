"""Finds a printed question in its bank again, and gives it the key that the bank has now."""

from collections import defaultdict
from collections.abc import Iterable

from generator.items import Item, truth_of

_KEY_FIELDS = ("options", "right", "wrong", "answer", "blanks", "strict", "any_order", "rubric", "explanation")


def _wording(item: Item) -> object:
    """All that a student is shown, in no order."""
    choices = frozenset(item.choices()) if item.type in ("single", "multiple", "matching") else None
    return item.type, item.text, item.picture, choices, frozenset(left for left, _ in item.pairs or ())


def _key(item: Item) -> object:
    """All that a marker is shown, however the bank spells it."""
    answer: object
    if item.pairs:
        answer = frozenset(item.pairs)
    elif item.type in ("single", "multiple"):
        answer = frozenset(item.choices()[index] for index in item.right_choices())
    elif item.type == "true-false":
        answer = item.answer and truth_of(item.answer.en)
    else:
        answer = item.answer, item.rubric, item.blanks, item.wrong, bool(item.strict), bool(item.any_order)
    return answer, item.explanation


def _with_key_of(printed: Item, current: Item) -> Item:
    """Each option keeps the letter that it was printed with, and each row of a matching its place."""
    item = printed.but(**{name: getattr(current, name) for name in _KEY_FIELDS})
    if printed.pairs:
        rights = dict(current.pairs or ())
        item = item.but(pairs=tuple((left, rights[left]) for left, _ in printed.pairs))
    if item.type in ("single", "multiple", "matching"):
        item = item.but(order=tuple(map(item.choices().index, printed.printed_choices())))
    return item


class CurrentKeys:
    """The keys that some questions have now."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._by_wording: defaultdict[object, list[Item]] = defaultdict(list)
        for item in items:
            self._by_wording[_wording(item)].append(item)

    def current(self, printed: Item) -> Item | None:
        """Return the printed question with today's key, or the very same one if its key stands.

        None means that no question is worded like it any more, or that several are and their keys differ.
        """
        alike = self._by_wording.get(_wording(printed), [])
        alike = [item for item in alike if item.id == printed.id] or alike
        keys = set(map(_key, alike))
        if _key(printed) in keys:
            return printed
        return _with_key_of(printed, alike[0]) if len(keys) == 1 else None
