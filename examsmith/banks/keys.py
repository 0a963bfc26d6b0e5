"""Finds a printed question in its bank again, and gives it the key that the bank has now.

A teacher who finds a wrong key corrects it in the bank. The papers must still read as they were printed, with their
options in the same order.
"""

from collections import defaultdict
from collections.abc import Iterable

from generator.items import Item, truth_of

# The fields of an item that a correction may change.
_KEY_FIELDS = ("options", "right", "wrong", "answer", "blanks", "strict", "any_order", "rubric", "explanation")
_TYPES_WITH_CHOICES = ("single", "multiple", "matching")


def _wording(item: Item) -> object:
    """Return all that a student is shown, in a form that is the same for any order of the options."""
    choices = frozenset(item.choices()) if item.type in _TYPES_WITH_CHOICES else None
    left_sides = frozenset(left for left, _ in item.pairs or ())
    return item.type, item.text, item.picture, choices, left_sides


def _key(item: Item) -> object:
    """Return all that a marker is shown, in a form that is the same however the bank spells it."""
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
    """Return the printed item with the current one's key. Options keep their letters, and rows to match their order."""
    item = printed.but(**{name: getattr(current, name) for name in _KEY_FIELDS})
    if printed.pairs:
        right_sides = dict(current.pairs or ())
        item = item.but(pairs=tuple((left, right_sides[left]) for left, _ in printed.pairs))
    if item.type in _TYPES_WITH_CHOICES:
        choices = item.choices()
        item = item.but(order=tuple(choices.index(choice) for choice in printed.printed_choices()))
    return item


class CurrentKeys:
    """A bank's questions as they are now, looked up by their wording."""

    def __init__(self, items: Iterable[Item], built_in: Iterable[Item] = ()) -> None:
        """A question that was drawn from the `built_in` ones stays as it was printed, however a release edits it."""
        items = list(items)
        self._built_in_ids = {item.id for item in built_in} - {item.id for item in items}
        self._by_wording: defaultdict[object, list[Item]] = defaultdict(list)
        for item in items:
            self._by_wording[_wording(item)].append(item)

    def current(self, printed: Item) -> Item | None:
        """Return the printed question with today's key, or the very same object if its key stands.

        None means that no question is worded like it any more, or that several are and their keys differ.
        """
        if printed.id in self._built_in_ids:
            return printed
        same_wording = self._by_wording.get(_wording(printed), [])
        same_id = [item for item in same_wording if item.id == printed.id]
        matches = same_id or same_wording
        keys = {_key(item) for item in matches}
        if _key(printed) in keys:
            return printed
        return _with_key_of(printed, matches[0]) if len(keys) == 1 else None
