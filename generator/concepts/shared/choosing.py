"""Chooses a paper's questions together, so that none repeats or gives away another.

A question *tests* some facts, and may *reveal* others (see `Item`). No question may test a fact that another on the
paper tests or reveals. The choice is greedy and random, and starts afresh when it runs into a dead end.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse
from random import Random

from generator.items import Item, truth_of

_ATTEMPTS = 60
# Before this attempt, having to repeat a question that was set before counts as a dead end, unless all were set.
_REPEAT_FROM = 15
# From this attempt on, the questions that rule out least are taken first.
_TIGHT_FROM = 30
# From this attempt on, questions that were set before are as good as new ones.
_REUSE_FROM = 45


class PoolRanDry(Exception):
    """Every question in the pool with this index clashes with another on the paper."""

    def __init__(self, index: int) -> None:
        super().__init__(index)
        self.index = index


@lru_cache(maxsize=4096)
def _tested(item: Item) -> frozenset[str]:
    return frozenset(item.tested())


def _without_clashes(candidates: Iterable[Item], tested: set[str], revealed: set[str]) -> list[Item]:
    """Return the candidates that can go on a paper whose questions already test and reveal these facts."""
    given_away = tested | revealed
    return [
        item for item in candidates if given_away.isdisjoint(_tested(item)) and tested.isdisjoint(item.reveals or ())
    ]


def _claim_by_coin(rng: Random, candidates: Sequence[Item]) -> Item:
    """Take the first true claim or the first false one, as a coin falls.

    So 'true' is right half of the time whatever the bank holds, and one answer says nothing of the next.
    """
    wanted = rng.choice((True, False))
    for item in candidates:
        if item.type == "true-false" and item.answer and truth_of(item.answer.en) == wanted:
            return item
    return candidates[0]


def _of_plentiful_types(candidates: list[Item], chosen: Iterable[Item]) -> list[Item]:
    """Prefer the types that leave enough questions for a second paper, which must match this one type for type."""
    available = Counter(item.type for item in candidates)
    if len(available) == 1:
        return candidates
    taken = Counter(item.type for item in chosen)
    return [item for item in candidates if available[item.type] > taken[item.type] + 1] or candidates


def choose(
    rng: Random,
    pools: Sequence[Sequence[Item]],
    spares: Sequence[Sequence[Item]],
    fixed: Sequence[Item],
    used: Callable[[Item], bool],
) -> list[Item]:
    """Choose one question from each pool, to stand beside the `fixed` ones, or raise PoolRanDry.

    Questions that were `used` before are taken last. A pool that has no new question left, no true claim or no false
    one takes it from its `spares`.
    """
    dry_pool = 0
    for attempt in range(_ATTEMPTS):
        chosen: dict[int, Item] = {}
        tested = {fact for item in fixed for fact in _tested(item)}
        revealed = {fact for item in fixed for fact in item.reveals or ()}
        questions_on = Counter[str]()
        smallest_first = sorted(range(len(pools)), key=lambda index: (len(pools[index]), rng.random()))
        for index in smallest_first:
            allowed = _without_clashes(pools[index], tested, revealed)
            if not allowed:
                dry_pool = index
                break
            if attempt < _REUSE_FROM:
                fresh = list(filterfalse(used, allowed))
                if not fresh:
                    fresh = _without_clashes(filterfalse(used, spares[index]), tested, revealed)
                if not fresh and attempt < _REPEAT_FROM and not all(map(used, spares[index])):
                    break
                allowed = _of_plentiful_types(fresh or allowed, chosen.values())
            rng.shuffle(allowed)
            if attempt >= _TIGHT_FROM:
                item = min(allowed, key=lambda item: len(item.reveals or ()))
            else:
                # Topics with fewer questions so far come first.
                allowed.sort(key=lambda item: questions_on[item.topic])
                item = allowed[0]
                if item.type == "true-false":
                    more = [spare for spare in _without_clashes(spares[index], tested, revealed) if not used(spare)]
                    item = _claim_by_coin(rng, [*allowed, *rng.sample(more, len(more))])
            chosen[index] = item
            tested.update(_tested(item))
            revealed.update(item.reveals or ())
            questions_on[item.topic] += 1
        if len(chosen) == len(pools):
            return [chosen[index] for index in range(len(pools))]
    raise PoolRanDry(dry_pool)


def with_shuffled_options(rng: Random, item: Item) -> Item:
    """Return the question with its options, if it has any, in a random order.

    The order takes no account of the paper's other keys, since any balance among them would give the last one away.
    """
    return item.but(order=item.shuffled(rng)) if item.type in ("single", "multiple", "matching") else item
