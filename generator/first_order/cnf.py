"""Conversion to clause form, in the textbook's steps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from math import prod

from generator.first_order.effort import TooHard
from generator.first_order.syntax import (
    DUAL,
    Atom,
    Clause,
    Compound,
    Fn,
    Formula,
    Not,
    Quantified,
    Term,
    Var,
    as_clauses,
    children,
    clause_variables,
    conjoin,
    free_variables,
    instantiate,
    join,
    map_children,
    names_in,
    new_names,
    split,
    subformulas,
    substitute,
    symbols_in,
)
from generator.first_order.unify import check_term_size

MAX_CLAUSES = 64
MAX_ATOMS = 300
VARIABLES = "xyzuvw"


@dataclass(frozen=True)
class Rules:
    """How the conversion runs. The defaults are the textbook's, `tight` is right too, and the others are mistakes."""

    tight: bool = False
    """A Skolem term takes only the variables that its subformula uses."""
    negates_consequent: bool = False
    one_way: bool = False
    keeps_connective: bool = False
    keeps_quantifier: bool = False
    only_constants: bool = False
    drops_existentials: bool = False
    one_skolem_name: bool = False
    distributes_once: bool = False

    def tightened(self) -> "Rules":
        return replace(self, tight=True)

    @cached_property
    def before_skolemising(self) -> "Rules":
        later = ("tight", "only_constants", "drops_existentials", "one_skolem_name", "distributes_once")
        return replace(self, **dict.fromkeys(later, False))


TEXTBOOK, TIGHT = Rules(), Rules(tight=True)
EXISTENTIALS_DROPPED = Rules(drops_existentials=True)


@dataclass(frozen=True)
class Conversion:
    """A formula after each step."""

    formula: Formula
    arrowless: Formula
    negations_in: Formula
    standardised: Formula
    skolemised: Formula
    skolem_terms: tuple[tuple[Var, Term], ...]
    prenex: Formula
    distributed: Formula
    matrix: Formula
    split: tuple[Clause, ...]
    clauses: tuple[Clause, ...]


def unfolded_size(formula: Formula) -> int:
    doubles = isinstance(formula, Compound) and formula.op in "↔⊕"
    return max(1, sum(map(unfolded_size, children(formula)))) * (1 + doubles)


def eliminate_implications(formula: Formula, rules: Rules = TEXTBOOK) -> Formula:
    def arrow(p: Formula, q: Formula) -> Formula:
        return join("∨", (p, Not(q)) if rules.negates_consequent else (Not(p), q))

    match formula := map_children(lambda part: eliminate_implications(part, rules), formula):
        case Compound("→", (p, q)):
            return arrow(p, q)
        case Compound("↔", (p, q)):
            return arrow(p, q) if rules.one_way else conjoin(arrow(p, q), arrow(q, p))
        case Compound("⊕", (p, q)):
            return conjoin(join("∨", (p, q)), join("∨", (Not(p), Not(q))))
    return formula


def move_not_inwards(formula: Formula, rules: Rules = TEXTBOOK) -> Formula:
    match formula:
        case Not(Not(body)):
            return move_not_inwards(body, rules)
        case Not(Compound(op, parts)):
            formula = Compound(op if rules.keeps_connective else DUAL[op], tuple(map(Not, parts)))
        case Not(Quantified(quantifier, variable, body)):
            formula = Quantified(quantifier if rules.keeps_quantifier else DUAL[quantifier], variable, Not(body))
    return map_children(lambda part: move_not_inwards(part, rules), formula)


def standardise_variables(formula: Formula) -> Formula:
    spare, seen = new_names(VARIABLES, names_in(formula)), set()

    def walk(part: Formula) -> Formula:
        if isinstance(part, Quantified):
            if part.variable in seen:
                new = Var(next(spare))
                part = Quantified(part.quantifier, new, substitute({part.variable: new}, part.body))
            seen.add(part.variable)
        return map_children(walk, part)

    return walk(formula)


def skolemise(formula: Formula, taken: set[str], rules: Rules) -> tuple[Formula, tuple[tuple[Var, Term], ...]]:
    """The Skolem symbols are added to `taken`."""
    terms: list[tuple[Var, Term]] = []

    def walk(part: Formula, scope: tuple[Var, ...]) -> Formula:
        if not isinstance(part, Quantified):
            return map_children(lambda inner: walk(inner, scope), part)
        if part.quantifier == "∀" or rules.drops_existentials:
            return Quantified("∀", part.variable, walk(part.body, (*scope, part.variable)))
        used = free_variables(part) if rules.tight else () if rules.only_constants else scope
        args = tuple(variable for variable in scope if variable in used)
        name = next(new_names("fgh" if args else "abcde", taken))
        if not rules.one_skolem_name:
            taken.add(name)
        terms.append((part.variable, check_term_size(Fn(name, args))))
        return walk(substitute(dict(terms[-1:]), part.body), scope)

    return walk(formula, ()), tuple(terms)


def _without_quantifiers(formula: Formula) -> Formula:
    return (
        _without_quantifiers(formula.body)
        if isinstance(formula, Quantified)
        else map_children(_without_quantifiers, formula)
    )


def distribute(formula: Formula, rules: Rules = TEXTBOOK) -> Formula:
    formula = map_children(lambda part: distribute(part, rules), formula)
    if not (isinstance(formula, Compound) and formula.op == "∨"):
        return formula
    conjunctions = [split("∧", part) for part in formula.parts]
    if rules.distributes_once:
        rest = [conjunct for conjuncts in conjunctions for conjunct in conjuncts[1:]]
        return conjoin(join("∨", (conjuncts[0] for conjuncts in conjunctions if conjuncts)), *rest)
    if prod(map(len, conjunctions)) > MAX_CLAUSES:
        raise TooHard
    return join("∧", (join("∨", choice) for choice in product(*conjunctions)))


def is_tautology(clause: Clause) -> bool:
    return any((not positive, atom) in clause for positive, atom in clause)


def rename_apart(clauses: Iterable[Clause], taken: set[str]) -> tuple[Clause, ...]:
    """Give each clause variables of its own, and add them to `taken`."""
    renamed = []
    for clause in clauses:
        variables = clause_variables(clause)
        clashing = [variable for variable in variables if variable.name in taken]
        taken.update(variable.name for variable in variables)
        sigma = {old: Var(name) for old, name in zip(clashing, new_names(VARIABLES, taken), strict=False)}
        taken.update(new.name for new in sigma.values())
        renamed.append(instantiate(sigma, clause))
    return tuple(renamed)


# Most rules leave most formulas as the textbook's do, so the steps are remembered by what goes into them.
@lru_cache(maxsize=2048)
def _standardised(formula: Formula) -> tuple[Formula, bool]:
    """With whether it has an ∃."""
    quantified = [part for part in subformulas(formula) if isinstance(part, Quantified)]
    has_existential = any(part.quantifier == "∃" for part in quantified)
    return standardise_variables(formula) if len(quantified) > 1 else formula, has_existential


@lru_cache(maxsize=2048)
def _negations_in(formula: Formula, rules: Rules) -> tuple[Formula, Formula]:
    """Without arrows, and then with each ¬ on an atom."""
    if unfolded_size(formula) > MAX_ATOMS:
        raise TooHard
    arrowless = eliminate_implications(formula, rules)
    return arrowless, move_not_inwards(arrowless, rules)


@lru_cache(maxsize=2048)
def _clausal(
    skolemised: Formula, distributes_once: bool
) -> tuple[Formula, Formula, Formula, tuple[Clause, ...], tuple[Clause, ...]]:
    """The prenex form, the same distributed, its matrix, every clause, and those worth keeping."""
    prenex = _without_quantifiers(skolemised)
    matrix = distributed = distribute(prenex, Rules(distributes_once=distributes_once))
    for variable in reversed([part.variable for part in subformulas(skolemised) if isinstance(part, Quantified)]):
        prenex, distributed = Quantified("∀", variable, prenex), Quantified("∀", variable, distributed)
    every = tuple(as_clauses(matrix) or ())
    if len(every) > MAX_CLAUSES:
        raise TooHard
    distinct = list({frozenset(clause): clause for clause in every}.values())
    kept = [clause for clause in distinct if not is_tautology(clause)] or distinct
    return prenex, distributed, matrix, every, tuple(kept)


@lru_cache(maxsize=256)
def _apart(clauses: tuple[Clause, ...], taken: frozenset[str]) -> tuple[tuple[Clause, ...], frozenset[str]]:
    now_taken = set(taken)
    return rename_apart(clauses, now_taken), frozenset(now_taken)


def _convert(formula: Formula, names: set[str], variables: set[str], rules: Rules) -> Conversion:
    arrowless, negations_in = _negations_in(formula, rules.before_skolemising)
    standardised, has_existential = _standardised(negations_in)
    skolemised, terms = skolemise(standardised, names, rules) if has_existential else (standardised, ())
    prenex, distributed, matrix, every, kept = _clausal(skolemised, rules.distributes_once)
    steps = arrowless, negations_in, standardised, skolemised, terms, prenex, distributed, matrix, every
    clauses, taken = _apart(kept, frozenset(variables))
    variables |= taken
    return Conversion(formula, *steps, clauses)


@lru_cache(maxsize=256)
def convert(formulas: tuple[Formula, ...], rules: Rules = TEXTBOOK) -> tuple[Conversion, ...]:
    """Convert closed formulas, so that no two clauses share a variable and no two ∃s a Skolem symbol."""
    names, variables = names_in(*formulas), {symbol.name for symbol in symbols_in(*formulas)}
    return tuple(_convert(formula, names, variables, rules) for formula in formulas)


def clauses_of(conversions: Sequence[Conversion]) -> tuple[Clause, ...]:
    return tuple(clause for conversion in conversions for clause in conversion.clauses)


def has_equality(formulas: Iterable[Formula]) -> bool:
    return any(isinstance(part, Atom) and part.name == "=" for formula in formulas for part in subformulas(formula))
