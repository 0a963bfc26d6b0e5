"""Chooses a paper's questions together, so that none repeats or gives away another and no letter is favoured."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from generator.items import Item, truth_of

_RESTARTS = 60
_SHUFFLES = 40


class _Clashes:
    """What the questions on a paper rule out."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.tested: set[str] = set()
        self.told: set[str] = set()
        for item in items:
            self.add(item)

    def add(self, item: Item) -> None:
        self.tested |= _tested(item)
        self.told |= _tested(item) | set(item.reveals or ())

    def allows(self, item: Item) -> bool:
        return self.told.isdisjoint(_tested(item)) and self.tested.isdisjoint(item.reveals or ())


@lru_cache(maxsize=4096)
def _tested(item: Item) -> frozenset[str]:
    return frozenset(item.tested())


def _truth(item: Item) -> bool | None:
    return truth_of(item.answer.en) if item.type == "true-false" and item.answer else None


def choose(
    rng: Random, pools: Sequence[Sequence[Item]], fixed: Sequence[Item], used: Callable[[Item], bool]
) -> list[Item] | int:
    """One item from each pool, `used` ones last; or the index of a pool that ran dry."""
    dry = 0
    for attempt in range(_RESTARTS):
        clashes, chosen = _Clashes(fixed), dict[int, Item]()
        truths, topics = Counter(map(_truth, fixed)), Counter[str]()
        for index in sorted(range(len(pools)), key=lambda index: (len(pools[index]), rng.random())):
            allowed = list(filter(clashes.allows, pools[index]))
            if not allowed:
                dry = index
                break
            allowed = [item for item in allowed if not used(item) and attempt < _RESTARTS * 3 / 4] or allowed
            rng.shuffle(allowed)

            def crowding(
                item: Item, truths: Counter[bool | None] = truths, topics: Counter[str] = topics
            ) -> tuple[int, int]:
                # A strict balance would let a student work out her last answer from the others.
                truth = _truth(item)
                return truth is not None and truths[truth] > truths[not truth] + 1, topics[item.topic]

            # A tight paper is easier to fill with the items that rule out least.
            tight = attempt >= _RESTARTS // 2
            item = chosen[index] = min(allowed, key=(lambda item: len(item.reveals or ())) if tight else crowding)
            clashes.add(item)
            truths[_truth(item)] += 1
            topics[item.topic] += 1
        else:
            return [chosen[index] for index in range(len(pools))]
    return dry


def with_balanced_letters(rng: Random, items: Sequence[Item], fixed: Sequence[Item]) -> list[Item]:
    """Shuffle the options so that each single choice's answer is a letter that has been right least often."""
    used = Counter(item.letters() for item in fixed if item.type == "single")
    shuffled = list(items)
    # Those that cannot move go first, and the others make up for them.
    for index in sorted(range(len(items)), key=lambda index: (not items[index].keeps_its_order(), rng.random())):
        item = items[index]
        if item.type in ("single", "multiple", "matching"):
            tries = [item.but(order=item.shuffled(rng)) for _ in range(_SHUFFLES if item.type == "single" else 1)]
            shuffled[index] = min(tries, key=lambda one: used[one.letters()])
            used[shuffled[index].letters()] += item.type == "single"
    return shuffled
