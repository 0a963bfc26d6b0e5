"""Chooses a paper's questions together, so that none repeats or gives away another."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from generator.items import Item, truth_of

_RESTARTS = 60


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


def _claim_by_coin(rng: Random, claims: Sequence[Item]) -> Item:
    """Take the first true claim or the first false one, as a coin falls.

    So 'true' is right half of the time whatever the bank holds, and one answer says nothing of the next.
    """
    wanted = rng.choice((True, False))
    return next((item for item in claims if _truth(item) == wanted), claims[0])


def choose(
    rng: Random,
    pools: Sequence[Sequence[Item]],
    spares: Sequence[Sequence[Item]],
    fixed: Sequence[Item],
    used: Callable[[Item], bool],
) -> list[Item] | int:
    """Choose one item from each pool, `used` ones last; or return the index of a pool that ran dry.

    A pool that has no true claim left, or no false one, takes it from its `spares`.
    """
    dry = 0
    for attempt in range(_RESTARTS):
        clashes, chosen = _Clashes(fixed), dict[int, Item]()
        topics = Counter[str]()
        for index in sorted(range(len(pools)), key=lambda index: (len(pools[index]), rng.random())):
            allowed = list(filter(clashes.allows, pools[index]))
            if not allowed:
                dry = index
                break
            allowed = [item for item in allowed if not used(item) and attempt < _RESTARTS * 3 / 4] or allowed
            rng.shuffle(allowed)

            if attempt >= _RESTARTS // 2:
                # A tight paper is easier to fill with the items that rule out least.
                item = min(allowed, key=lambda item: len(item.reveals or ()))
            else:
                allowed.sort(key=lambda item: topics[item.topic])
                item = allowed[0]
                if item.type == "true-false":
                    more = [one for one in spares[index] if clashes.allows(one) and not used(one)]
                    item = _claim_by_coin(rng, [*allowed, *rng.sample(more, len(more))])
            chosen[index] = item
            clashes.add(item)
            topics[item.topic] += 1
        else:
            return [chosen[index] for index in range(len(pools))]
    return dry


def with_shuffled_options(rng: Random, item: Item) -> Item:
    """Shuffle with no regard to the paper's other keys: any balance among them would give the last one away."""
    return item.but(order=item.shuffled(rng)) if item.type in ("single", "multiple", "matching") else item
