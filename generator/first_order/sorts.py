"""Random worlds that make sense to a reader, for the counter-examples that students are shown.

Logic allows a world in which a student is also a course, two names mean one person, or someone is their own boss. Such
a world convinces nobody. So we infer from a formula which sorts of object it speaks of, and keep the sorts apart.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice

from generator.first_order.cnf import standardise_variables
from generator.first_order.syntax import Fn, Formula, Term, Var, atoms, subterms, symbols_in
from generator.first_order.worlds import Entry, RandomWorlds

_MAX_DOMAINS = 24
_MAX_UNNAMED_OBJECTS = 4
_RESULT = -1
Place = tuple[str, int]
"""A symbol's name with the index of one of its arguments, or with _RESULT for the value of a function or constant."""


def infer_sorts(formula: Formula) -> dict[Place, int]:
    """Number the sort of each place. Two places are of one sort if the formula puts the same term in both."""
    # A union-find structure over places and variables: those of one sort lead to the same leader.
    leader: dict[Hashable, Hashable] = {}

    def find(item: Hashable) -> Hashable:
        while leader.setdefault(item, item) != item:
            item = leader[item]
        return item

    def sort_of(term: Term) -> Hashable:
        return find(term if isinstance(term, Var) else (term.name, _RESULT))

    for atom in atoms(standardise_variables(formula)):
        if atom.name == "=":
            leader[sort_of(atom.args[0])] = sort_of(atom.args[1])
            terms = subterms(atom.args)
        else:
            terms = subterms([Fn(atom.name, atom.args)])
        for term in terms:
            if isinstance(term, Fn):
                for index, arg in enumerate(term.args):
                    leader[find((term.name, index))] = sort_of(arg)
    places: list[Place] = []
    for symbol in symbols_in(formula):
        if not symbol.predicate:
            places.append((symbol.name, _RESULT))
        places += [(symbol.name, index) for index in range(symbol.arity)]
    sorts = list(dict.fromkeys(map(find, places)))
    return {place: sorts.index(find(place)) for place in places}


@dataclass(frozen=True)
class SortedWorlds(RandomWorlds):
    """Random worlds in which each object has a sort, and each constant names an object of its own."""

    sort_of: tuple[int, ...]
    """The sort of each object. The first objects are those that the constants name."""
    constants: tuple[str, ...]
    sorts: Mapping[Place, int]

    def holds(self, entry: Entry) -> int:
        """Return the worlds in which a fact holds: none, if it repeats an object or has one of the wrong sort."""
        name, objects = entry
        for index, obj in enumerate(objects):
            if self.sorts.get((name, index)) not in (None, self.sort_of[obj]):
                return 0
        return super().holds(entry) if len(set(objects)) == len(objects) else 0

    def value(self, entry: Entry) -> Mapping[int, int]:
        """Choose a function's value among the objects of the right sort, other than its own arguments."""
        name, objects = entry
        if not objects and name in self.constants:
            return {self.constants.index(name): self.all_worlds}
        wanted = self.sorts.get((name, _RESULT))
        fitting = [obj for obj, sort in enumerate(self.sort_of) if wanted in (None, sort) and obj not in objects]
        return self.random_value(fitting or range(self.size), entry)


def sensible_worlds(formula: Formula) -> Iterator[SortedWorlds]:
    """Yield worlds whose objects have the sorts that the formula speaks of, those with the fewest objects first."""
    sorts = infer_sorts(formula)
    constants = tuple(symbol.name for symbol in symbols_in(formula) if not symbol.predicate and not symbol.arity)
    named = tuple(sorts[name, _RESULT] for name in constants)
    every_sort = sorted({0, *sorts.values()})
    # A world needs at least one object.
    counts = range(0 if named else 1, _MAX_UNNAMED_OBJECTS + 1)
    choices = (unnamed for count in counts for unnamed in combinations_with_replacement(every_sort, count))
    for unnamed in islice(choices, _MAX_DOMAINS):
        yield SortedWorlds(len(named + unnamed), named + unnamed, constants, sorts)
