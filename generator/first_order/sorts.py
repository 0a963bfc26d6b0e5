"""Worlds that make sense to a reader: no student is a course, two names are two things, nobody is her own boss."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice

from generator.first_order.cnf import standardise_variables
from generator.first_order.syntax import Fn, Formula, Term, Var, atoms, subterms, symbols_in
from generator.first_order.worlds import Entry, RandomWorlds

_MOST_LAYOUTS = 24
_RESULT = -1
Place = tuple[str, int]
"""An argument of a predicate or function, or the value of a function or constant."""


def infer_sorts(formula: Formula) -> dict[Place, int]:
    """Two places are of one sort if the formula puts the same term in both."""
    leader: dict[Hashable, Hashable] = {}

    def find(item: Hashable) -> Hashable:
        while leader.setdefault(item, item) != item:
            item = leader[item]
        return item

    def of(term: Term) -> Hashable:
        return find(term if isinstance(term, Var) else (term.name, _RESULT))

    for atom in atoms(standardise_variables(formula)):
        if atom.name == "=":
            leader[of(atom.args[0])] = of(atom.args[1])
        for term in subterms(atom.args if atom.name == "=" else [Fn(atom.name, atom.args)]):
            for index, arg in enumerate(term.args if isinstance(term, Fn) else ()):
                leader[find((term.name, index))] = of(arg)
    places = [(s.name, index) for s in symbols_in(formula) for index in range(0 if s.predicate else _RESULT, s.arity)]
    sorts = list(dict.fromkeys(map(find, places)))
    return {place: sorts.index(find(place)) for place in places}


@dataclass(frozen=True)
class SortedWorlds(RandomWorlds):
    sort_of: tuple[int, ...]
    """Of each object. The first ones are those that the constants name."""
    constants: tuple[str, ...]
    sorts: Mapping[Place, int]

    def _fits(self, entry: Entry) -> bool:
        name, objects = entry
        return all(
            self.sorts.get((name, index), self.sort_of[one]) == self.sort_of[one] for index, one in enumerate(objects)
        )

    def holds(self, entry: Entry) -> int:
        return super().holds(entry) if self._fits(entry) and len(set(entry[1])) == len(entry[1]) else 0

    def value(self, entry: Entry) -> Mapping[int, int]:
        name, objects = entry
        if not objects and name in self.constants:
            return {self.constants.index(name): self.every}
        fitting = [one for one, sort in enumerate(self.sort_of) if sort == self.sorts.get((name, _RESULT), sort)]
        return self.one_of([one for one in fitting if one not in objects] or range(self.size), entry)


def sensible_worlds(formula: Formula) -> Iterator[SortedWorlds]:
    """For the formula's symbols as it uses them, with the fewest objects first."""
    sorts = infer_sorts(formula)
    constants = tuple(symbol.name for symbol in symbols_in(formula) if not symbol.predicate and not symbol.arity)
    named = tuple(sorts[name, _RESULT] for name in constants)
    every_sort = sorted({0, *sorts.values()})
    others = (more for count in range(not named, 5) for more in combinations_with_replacement(every_sort, count))
    for more in islice(others, _MOST_LAYOUTS):
        yield SortedWorlds(len(named + more), named + more, constants, sorts)
