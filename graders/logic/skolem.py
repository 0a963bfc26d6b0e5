"""Matches the Skolem symbols of one set of clauses with those of another.

The names of Skolem constants and functions are free to choose, and so is the order of their arguments. A student's
g(y, x) may be the key's f(x, y), so clauses are compared under each way of renaming the one to the other.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, permutations, product

from generator.first_order.syntax import Clause, Fn, Literal, Symbol, Term, Var

Replacement = tuple[str, tuple[int, ...]]
"""A symbol's new name, and the positions of the old arguments that it takes, in their new order."""
Renaming = Mapping[Symbol, Replacement]

_MOST_FOR_ONE_SYMBOL = 300
_MOST_RENAMINGS = 6000


def skolem_renamings(old: Sequence[Symbol], new: Sequence[Symbol], exact: bool) -> Iterator[Renaming]:
    """Yield the ways to rename the `old` symbols to the `new` ones.

    An `exact` renaming is one to one, and drops no argument. A symbol that nothing fits gets a name that matches none.
    """
    choices = []
    for symbol in old:
        fitting = [other for other in new if other.arity == symbol.arity or (not exact and other.arity < symbol.arity)]
        positions = tuple(range(symbol.arity))
        every_way = ((other.name, order) for other in fitting for order in permutations(positions, other.arity))
        replacements = list(islice(every_way, _MOST_FOR_ONE_SYMBOL))
        are_too_few = exact and sum(other.arity == symbol.arity for other in old) > len(fitting)
        if are_too_few or not fitting:
            replacements.append((f"{symbol.name}?", positions))
        choices.append(replacements)
    for chosen in islice(product(*choices), _MOST_RENAMINGS):
        if not exact or len({(name, len(order)) for name, order in chosen}) == len(chosen):
            yield dict(zip(old, chosen, strict=True))


def _rename_in_term(term: Term, renaming: Renaming) -> Term:
    if isinstance(term, Var):
        return term
    unchanged = (term.name, range(len(term.args)))
    name, order = renaming.get(Symbol(term.name, len(term.args), False), unchanged)
    return Fn(name, tuple(_rename_in_term(term.args[index], renaming) for index in order))


def rename_skolem_symbols(clause: Clause, renaming: Renaming) -> Clause:
    """Return the clause with its Skolem symbols renamed. Literals that become the same are merged."""
    if not renaming:
        return clause
    literals = []
    for positive, atom in clause:
        arguments = tuple(_rename_in_term(argument, renaming) for argument in atom.args)
        literals.append(Literal(positive, Fn(atom.name, arguments)))
    return tuple(dict.fromkeys(literals))
