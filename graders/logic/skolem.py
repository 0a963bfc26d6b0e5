"""Maps the Skolem symbols that a student chose onto the key's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, permutations, product, starmap

from generator.first_order.syntax import Clause, Fn, Literal, Symbol, Term, Var

Renaming = Mapping[Symbol, tuple[str, tuple[int, ...]]]
"""For each of the student's symbols, the key's, and which of her arguments it takes."""

_MOST_RENAMINGS = 300


def renamings(theirs: Sequence[Symbol], ours: Sequence[Symbol], exact: bool) -> Iterator[Renaming]:
    """An `exact` one is one to one and drops no argument; a symbol that nothing fits is left as it is."""

    def choices(symbol: Symbol) -> list[tuple[str, tuple[int, ...]]]:
        fitting = [other for other in ours if other.arity == symbol.arity or (not exact and other.arity < symbol.arity)]
        orders = ((other.name, order) for other in fitting for order in permutations(range(symbol.arity), other.arity))
        unmapped = [(f"{symbol.name}?", tuple(range(symbol.arity)))]
        crowded = exact and sum(other.arity == symbol.arity for other in theirs) > len(fitting)
        return list(islice(orders, _MOST_RENAMINGS)) + unmapped * (crowded or not fitting)

    for chosen in islice(product(*map(choices, theirs)), 20 * _MOST_RENAMINGS):
        if not exact or len({(name, len(order)) for name, order in chosen}) == len(chosen):
            yield dict(zip(theirs, chosen, strict=True))


def _renamed_term(term: Term, renaming: Renaming) -> Term:
    if isinstance(term, Var):
        return term
    name, order = renaming.get(Symbol(term.name, len(term.args), False), (term.name, range(len(term.args))))
    return Fn(name, tuple(_renamed_term(term.args[index], renaming) for index in order))


def renamed(clause: Clause, renaming: Renaming) -> Clause:
    def literal(positive: bool, atom: Fn) -> Literal:
        return Literal(positive, Fn(atom.name, tuple(_renamed_term(arg, renaming) for arg in atom.args)))

    return tuple(dict.fromkeys(starmap(literal, clause))) if renaming else clause
