"""The logic that a teacher types, read with errors that name the place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Annotated

from pydantic import BeforeValidator, Field

from generator.errors import InputError, PathStep, brief, unknown
from generator.fields import TextField
from generator.first_order.effort import TooHard
from generator.first_order.glossary import Gloss, Glossary
from generator.first_order.parsing import IsVariable, Unreadable, is_variable_name, parse_formula, parse_term, tidy
from generator.first_order.printing import show_symbol
from generator.first_order.syntax import (
    Fn,
    Formula,
    Quantified,
    Symbol,
    Term,
    atoms,
    free_variables,
    subformulas,
    symbols_in,
)
from generator.text import Text

MAX_SYMBOLS = 60
MAX_ARITY = 12


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else value


def _as_names(value: object) -> object:
    return re.findall(r"[\w']+", value) if isinstance(value, str) else value


Source = Annotated[str, BeforeValidator(_as_text)]
Variables = Annotated[tuple[str, ...], BeforeValidator(_as_names), Field(max_length=MAX_SYMBOLS)]
Symbols = Annotated[dict[Source, TextField], Field(max_length=MAX_SYMBOLS)]


@contextmanager
def reading(text: str, *path: PathStep) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        # YAML cuts [P(x,y)] at the comma.
        cut = re.search(r"\(\w+$", text) is not None
        hint = " Inside [ ] or { }, put quotes around text that has a comma." * cut
        raise InputError(f"'{brief(text)}' cannot be read. {error.reason.en}{hint}", *path) from None


@contextmanager
def within_limits(cause: str, *path: PathStep) -> Iterator[None]:
    try:
        yield
    except TooHard:
        raise InputError(cause, *path) from None


def _is_variable(listed: tuple[str, ...] | None, constants: frozenset[str], name: str) -> bool:
    return name not in constants and is_variable_name(name) if listed is None else name in map(tidy, listed)


def variable_test(listed: tuple[str, ...] | None, constants: frozenset[str] = frozenset()) -> IsVariable:
    return partial(_is_variable, listed, constants)


def read_formula(
    text: str, *path: PathStep, variables: tuple[str, ...] | None = None, constants: frozenset[str] = frozenset()
) -> Formula:
    try:
        # Papers share formulas, but seldom at the same place or among the same symbols.
        return _formula(text, variables, frozenset(filter(is_variable_name, constants)))
    except InputError as error:
        raise error.under(*path) from None


@lru_cache(maxsize=4096)
def _formula(text: str, variables: tuple[str, ...] | None, constants: frozenset[str]) -> Formula:
    with reading(text):
        formula = parse_formula(tidy(text).removesuffix("."), variable_test(variables, constants))
    if any(symbol.arity > MAX_ARITY for symbol in symbols_in(formula)):
        raise InputError(f"a symbol has more than the limit of {MAX_ARITY} arguments")
    bound, free = [part for part in subformulas(formula) if isinstance(part, Quantified)], free_variables(formula)
    for variable in (part.variable for part in bound if part.variable in free):
        raise InputError(
            f"{variable.name} is used outside its quantifier, which covers only what directly follows it; add brackets"
        )
    for part in (part for part in bound if part.variable not in free_variables(part.body)):
        for atom in (atom for atom in atoms(part) if not atom.args and part.variable.name in atom.name[1:3]):
            raise InputError(f"{atom.name} has no arguments; write them in brackets, as in P(x,y)")
    return formula


@lru_cache(maxsize=1024)
def read_term(text: str, *path: PathStep, variables: tuple[str, ...] | None = None) -> Term:
    with reading(text, *path):
        return parse_term(tidy(text), variable_test(variables))


def read_glossary(symbols: Mapping[str, Text] | None) -> Glossary:
    return _glossary(tuple((symbols or {}).items()))


@lru_cache(maxsize=64)
def _glossary(symbols: tuple[tuple[str, Text], ...]) -> Glossary:
    glosses: dict[str, Gloss] = {}
    for text, words in symbols:
        head = read_term(text, "symbols", text, variables=())
        if not isinstance(head, Fn) or any(isinstance(arg, Fn) and arg.args for arg in head.args):
            raise InputError("should be a name with plain parameters, such as Like(x,y)", "symbols", text)
        if head.name in glosses:
            raise InputError(f"'{head.name}' is given twice", "symbols", text)
        glosses[head.name] = Gloss(head, words)
    return Glossary(tuple(glosses.values()))


def check_declared(formula: Formula, glossary: Glossary, *path: PathStep) -> None:
    arities = glossary.arities
    for symbol in symbols_in(formula):
        if symbol.name not in arities and not symbol.name.isdigit():
            raise InputError(f"{unknown('symbol', symbol.name, arities)}; 'symbols' should list every one", *path)
        if symbol.arity != arities.get(symbol.name, 0):
            raise InputError(f"{show_symbol(symbol)} has another number of arguments in 'symbols'", *path)


def check_arities(formulas: Sequence[Formula], *path: PathStep) -> None:
    """A predicate with two arities is a slip, and would silently change what follows."""
    first: dict[tuple[str, bool], Symbol] = {}
    for symbol in symbols_in(*formulas):
        if (other := first.setdefault((symbol.name, symbol.predicate), symbol)) != symbol:
            raise InputError(
                f"'{symbol.name}' is used both as {show_symbol(other)} and as {show_symbol(symbol)}", *path
            )
