"""Works out whether a formula is true in finite worlds (interpretations), in a thousand of them at once.

The objects of a world are the numbers 0 to size - 1. A set of worlds is a *mask*: an integer with one bit for each
world. So ∧ is `&` and ∨ is `|`, and one pass over a formula gives its truth in all the worlds. Two formulas that are
not equivalent nearly always differ in some random world, which settles most wrong answers without a proof.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from hashlib import shake_128
from itertools import product
from operator import and_, or_
from types import MappingProxyType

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
"""One entry in the table of a predicate or function: its name, and the objects that it is applied to."""
Assignment = Mapping[Var, int]
"""The object that each variable stands for."""

_WORLD_COUNT = 1024
_SAMPLED_SIZES = (1, 2, 3)
MAX_COST = 40_000


@dataclass(frozen=True)
class Interpretation:
    """A single world: the facts that hold in it, and the values of its constants and functions."""

    size: int
    facts: tuple[Entry, ...]
    values: Mapping[Entry, int]
    all_worlds = 1

    def holds(self, entry: Entry) -> int:
        return self.all_worlds if entry in self.facts else 0

    def value(self, entry: Entry) -> Mapping[int, int]:
        return {self.values[entry]: self.all_worlds}


@lru_cache(maxsize=8192)
def _random_mask(*seed: object) -> int:
    """Return about half of the worlds, and always the same ones for the same seed."""
    return int.from_bytes(shake_128(ascii(seed).encode()).digest(_WORLD_COUNT // 8))


@lru_cache(maxsize=8192)
def _random_truth(entry: Entry) -> int:
    """Return the random worlds in which a fact holds.

    At even odds a ∀ would almost never hold. So each predicate is skewed in half of the worlds: usual in some of those,
    and rare in the others.
    """
    predicate = entry[0]
    a, b, c = (_random_mask(entry, number) for number in range(3))
    skewed, usual = _random_mask(predicate, "skewed"), _random_mask(predicate, "usual")
    likely, unlikely = a | b | c, a & b
    when_skewed = (usual & likely) | (~usual & unlikely)
    return (skewed & when_skewed) | (~skewed & a)


@dataclass(frozen=True)
class RandomWorlds:
    """Many worlds with the same objects. They depend on the symbols' names alone, so they are the same on every run."""

    size: int
    all_worlds = (1 << _WORLD_COUNT) - 1

    def holds(self, entry: Entry) -> int:
        """Return the mask of the worlds in which a predicate holds of these objects."""
        return _random_truth(entry)

    def value(self, entry: Entry) -> Mapping[int, int]:
        """Return, for each object, the mask of the worlds in which a function has it as its value."""
        return self.random_value(range(self.size), entry)

    def random_value(self, candidates: Sequence[int], entry: Entry) -> Mapping[int, int]:
        """Share out the worlds among the candidates, so that each world has exactly one of them as the value."""
        masks, remaining = {}, self.all_worlds
        for candidate in candidates[:-1]:
            masks[candidate] = remaining & _random_mask(entry, "is", candidate)
            remaining &= ~masks[candidate]
        return {**masks, candidates[-1]: remaining}


Worlds = Interpretation | RandomWorlds


def _argument_values(terms: Sequence[Term], worlds: Worlds, bound: Assignment) -> Iterator[tuple[Objects, int]]:
    """Yield each tuple of objects that the terms may stand for, with the mask of the worlds in which they do."""
    values_of_variables = [bound[term] for term in terms if isinstance(term, Var)]
    if len(values_of_variables) == len(terms):
        yield tuple(values_of_variables), worlds.all_worlds
        return
    for choice in product(*(_term_values(term, worlds, bound).items() for term in terms)):
        objects, masks = zip(*choice, strict=True)
        yield objects, reduce(and_, masks)


def _term_values(term: Term, worlds: Worlds, bound: Assignment) -> Mapping[int, int]:
    """Return, for each object, the mask of the worlds in which the term stands for it."""
    if isinstance(term, Var):
        return {bound[term]: worlds.all_worlds}
    masks: dict[int, int] = {}
    for objects, where in _argument_values(term.args, worlds, bound):
        for result, mask in worlds.value((term.name, objects)).items():
            masks[result] = masks.get(result, 0) | (where & mask)
    return masks


def truth_mask(formula: Formula, worlds: Worlds, bound: Assignment = MappingProxyType({})) -> int:
    """Return the mask of the worlds in which the formula is true. `bound` gives the values of its free variables."""
    if isinstance(formula, Atom):
        mask = 0
        for objects, where in _argument_values(formula.args, worlds, bound):
            if formula.name != "=":
                mask |= where & worlds.holds((formula.name, objects))
            elif objects[0] == objects[1]:
                mask |= where
        return mask
    all_worlds = worlds.all_worlds
    if isinstance(formula, Not):
        return all_worlds ^ truth_mask(formula.body, worlds, bound)
    if isinstance(formula, Compound):
        op = formula.op
        masks = [truth_mask(part, worlds, bound) for part in formula.parts]
    else:
        op = formula.quantifier
        masks = [truth_mask(formula.body, worlds, {**bound, formula.variable: obj}) for obj in range(worlds.size)]
    if op in "∧∀":
        return reduce(and_, masks, all_worlds)
    if op in "∨∃":
        return reduce(or_, masks, 0)
    left, right = masks
    if op == "→":
        return (all_worlds ^ left) | right
    return left ^ right if op == "⊕" else all_worlds ^ left ^ right


@lru_cache(maxsize=4096)
def evaluation_cost(formula: Formula, size: int) -> int:
    """Estimate the units of effort that `truth_mask` takes, in worlds with so many objects."""
    if isinstance(formula, Atom):
        cost = 0
        for term in subterms([Fn(formula.name, formula.args)]):
            if isinstance(term, Fn):
                # An argument that is not a variable may stand for any of the objects.
                open_arguments = sum(isinstance(arg, Fn) for arg in term.args)
                cost += 4 * size**open_arguments
        return cost
    repeats = size if isinstance(formula, Quantified) else 1
    return 2 + repeats * sum(evaluation_cost(part, size) for part in children(formula))


def entries(symbol: Symbol, size: int) -> list[Entry]:
    """Return every entry of a symbol's table, in a world with so many objects."""
    return [(symbol.name, objects) for objects in product(range(size), repeat=symbol.arity)]


def first_world(mask: int, worlds: Worlds, symbols: Sequence[Symbol]) -> Interpretation:
    """Return the first world of a mask, written out for these symbols."""
    lowest_bit = mask & -mask
    facts: list[Entry] = []
    values: dict[Entry, int] = {}
    for symbol in symbols:
        for entry in entries(symbol, worlds.size):
            if not symbol.predicate:
                values[entry] = next(obj for obj, where in worlds.value(entry).items() if where & lowest_bit)
            elif worlds.holds(entry) & lowest_bit:
                facts.append(entry)
    return Interpretation(worlds.size, tuple(facts), values)


@lru_cache(maxsize=2048)
def sampled_truth(formula: Formula, size: int) -> int | None:
    """Return the formula's truth mask in the random worlds of this size, or None if that would cost too much."""
    return truth_mask(formula, RandomWorlds(size)) if evaluation_cost(formula, size) < MAX_COST else None


def _sampled_pairs(a: Formula, b: Formula) -> Iterator[tuple[int, int]]:
    """Yield the truth masks of two formulas, for each small size at which both can be had."""
    for size in _SAMPLED_SIZES:
        mask_a, mask_b = sampled_truth(a, size), sampled_truth(b, size)
        if mask_a is not None and mask_b is not None:
            yield mask_a, mask_b


def may_entail(premise: Formula, conclusion: Formula) -> bool:
    """Return whether the conclusion holds in every sampled world where the premise does. Only False is certain."""
    return not any(holds & ~follows for holds, follows in _sampled_pairs(premise, conclusion))


def may_be_equivalent(a: Formula, b: Formula) -> bool:
    """Return whether two formulas agree in every sampled world. Only False is certain."""
    return all(mask_a == mask_b for mask_a, mask_b in _sampled_pairs(a, b))
