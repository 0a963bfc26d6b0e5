"""Finite interpretations, and the truth of a formula in many of them at once: one bit of an integer for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from hashlib import shake_128
from itertools import product
from operator import and_, or_
from typing import Protocol

from generator.first_order.syntax import (
    Atom,
    Compound,
    Fn,
    Formula,
    Not,
    Quantified,
    Symbol,
    Term,
    Var,
    children,
    subterms,
)

Objects = tuple[int, ...]
Entry = tuple[str, Objects]
"""A predicate or function, and the objects that it is applied to."""

_WIDTH = 1024
MAX_COST = 40_000


class Worlds(Protocol):
    """Interpretations over the objects 0 to size - 1. A mask has a bit for each, and `every` has them all."""

    @property
    def size(self) -> int: ...
    @property
    def every(self) -> int: ...
    def holds(self, entry: Entry) -> int: ...
    def value(self, entry: Entry) -> Mapping[int, int]:
        """For each object, the worlds in which it is the value."""


@dataclass(frozen=True)
class Interpretation:
    size: int
    facts: tuple[Entry, ...]
    values: Mapping[Entry, int]
    every = 1

    def holds(self, entry: Entry) -> int:
        return entry in self.facts

    def value(self, entry: Entry) -> Mapping[int, int]:
        return {self.values[entry]: 1}


@lru_cache(maxsize=8192)
def _noise(*seed: object) -> int:
    return int.from_bytes(shake_128(ascii(seed).encode()).digest(_WIDTH // 8))


@lru_cache(maxsize=8192)
def _random_truth(entry: Entry) -> int:
    """A predicate is rare in some worlds and usual in others; at even odds, a ∀ would almost never hold."""
    a, b, c = (_noise(entry, number) for number in range(3))
    skewed, usual = _noise(entry[0], "skewed"), _noise(entry[0], "usual")
    return a & ~skewed | skewed & (usual & (a | b | c) | ~usual & a & b)


@dataclass(frozen=True)
class RandomWorlds:
    """They depend on the symbols' names alone, so two formulas meet the same worlds on every run."""

    size: int
    every = (1 << _WIDTH) - 1

    def holds(self, entry: Entry) -> int:
        return _random_truth(entry)

    def value(self, entry: Entry) -> Mapping[int, int]:
        return self.one_of(range(self.size), entry)

    def one_of(self, objects: Sequence[int], entry: Entry) -> Mapping[int, int]:
        masks, left = {}, self.every
        for candidate in objects[:-1]:
            masks[candidate] = left & _noise(entry, "is", candidate)
            left &= ~masks[candidate]
        return {**masks, objects[-1]: left}


def truth_mask(formula: Formula, worlds: Worlds) -> int:
    """The mask of the worlds in which a closed formula is true."""
    return _truth(formula, worlds, {})


def _cases(terms: Sequence[Term], worlds: Worlds, bound: Mapping[Var, int]) -> Iterable[tuple[Objects, int]]:
    """The objects that the terms may stand for, each time with the worlds in which they do."""
    objects = [bound[term] for term in terms if isinstance(term, Var)]
    if len(objects) == len(terms):
        return [(tuple(objects), worlds.every)]
    choices = product(*(_value(term, worlds, bound).items() for term in terms))
    return ((tuple(one for one, _ in choice), reduce(and_, (mask for _, mask in choice))) for choice in choices)


def _value(term: Term, worlds: Worlds, bound: Mapping[Var, int]) -> Mapping[int, int]:
    if isinstance(term, Var):
        return {bound[term]: worlds.every}
    masks: dict[int, int] = {}
    for objects, where in _cases(term.args, worlds, bound):
        for result, mask in worlds.value((term.name, objects)).items():
            masks[result] = masks.get(result, 0) | where & mask
    return masks


def _truth(part: Formula, worlds: Worlds, bound: Mapping[Var, int]) -> int:
    if isinstance(part, Atom):
        mask = 0
        for objects, where in _cases(part.args, worlds, bound):
            mask |= (
                where * (objects[0] == objects[1]) if part.name == "=" else where & worlds.holds((part.name, objects))
            )
        return mask
    every = worlds.every
    if isinstance(part, Not):
        return every ^ _truth(part.body, worlds, bound)
    if isinstance(part, Compound):
        op, masks = part.op, [_truth(inner, worlds, bound) for inner in part.parts]
    else:
        op = part.quantifier
        masks = [_truth(part.body, worlds, {**bound, part.variable: one}) for one in range(worlds.size)]
    if op in "∧∀":
        return reduce(and_, masks, every)
    if op in "∨∃":
        return reduce(or_, masks, 0)
    return every ^ masks[0] | masks[1] if op == "→" else masks[0] ^ masks[1] ^ every * (op == "↔")


@lru_cache(maxsize=4096)
def evaluation_cost(formula: Formula, size: int) -> int:
    """The effort that `truth` takes."""
    if isinstance(formula, Atom):
        applied = [term for term in subterms([Fn(formula.name, formula.args)]) if isinstance(term, Fn)]
        return sum(4 * size ** sum(isinstance(arg, Fn) for arg in term.args) for term in applied)
    return 2 + sum(evaluation_cost(part, size) for part in children(formula)) * (
        size if isinstance(formula, Quantified) else 1
    )


def entries(symbol: Symbol, size: int) -> list[Entry]:
    return [(symbol.name, objects) for objects in product(range(size), repeat=symbol.arity)]


def first_world(mask: int, worlds: Worlds, symbols: Sequence[Symbol]) -> Interpretation:
    bit = mask & -mask
    facts = (entry for symbol in symbols if symbol.predicate for entry in entries(symbol, worlds.size))
    terms = (entry for symbol in symbols if not symbol.predicate for entry in entries(symbol, worlds.size))
    values = {entry: one for entry in terms for one, where in worlds.value(entry).items() if where & bit}
    return Interpretation(worlds.size, tuple(entry for entry in facts if worlds.holds(entry) & bit), values)


@lru_cache(maxsize=2048)
def sampled_truth(formula: Formula, size: int) -> int | None:
    """Its truth in the random worlds of this size, where that is cheap to find."""
    return truth_mask(formula, RandomWorlds(size)) if evaluation_cost(formula, size) < MAX_COST else None


def _samples(a: Formula, b: Formula) -> Iterator[tuple[int, int]]:
    pairs = ((sampled_truth(a, size), sampled_truth(b, size)) for size in (1, 2, 3))
    return ((ours, theirs) for ours, theirs in pairs if ours is not None and theirs is not None)


def may_entail(premise: Formula, conclusion: Formula) -> bool:
    """False is certain: one of the sampled worlds is a counter-example."""
    return not any(a & ~b for a, b in _samples(premise, conclusion))


def may_be_equivalent(a: Formula, b: Formula) -> bool:
    return all(ours == theirs for ours, theirs in _samples(a, b))
