"""Terms, formulas and clauses, as tuples, which hash quickly. An Atom therefore equals the Fn that is spelt alike."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple


class Var(NamedTuple):
    name: str


class Fn(NamedTuple):
    """A function applied to terms. A constant has none."""

    name: str
    args: tuple["Term", ...] = ()


Term = Var | Fn
Substitution = Mapping[Var, Term]


class Atom(NamedTuple):
    """Equality is the predicate `=`."""

    name: str
    args: tuple[Term, ...] = ()


class Not(NamedTuple):
    body: "Formula"


class Compound(NamedTuple):
    """∧ and ∨ join any number of parts; →, ↔ and ⊕ join two."""

    op: str
    parts: tuple["Formula", ...]


class Quantified(NamedTuple):
    quantifier: str
    variable: Var
    body: "Formula"


Formula = Atom | Not | Compound | Quantified
TRUE, FALSE = Compound("∧", ()), Compound("∨", ())
DUAL = {"∧": "∨", "∨": "∧", "∀": "∃", "∃": "∀"}


class Literal(NamedTuple):
    positive: bool
    atom: Fn


Clause = tuple[Literal, ...]


class Symbol(NamedTuple):
    name: str
    arity: int
    predicate: bool


def join(op: str, parts: Iterable[Formula]) -> Formula:
    """A flat conjunction or disjunction."""
    flat: list[Formula] = []
    for part in parts:
        flat += part.parts if isinstance(part, Compound) and part.op == op else (part,)
    return flat[0] if len(flat) == 1 else Compound(op, tuple(flat))


def split(op: str, formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Compound) and formula.op == op else (formula,)


def conjoin(*parts: Formula) -> Formula:
    return join("∧", parts)


def implies(antecedent: Formula, consequent: Formula) -> Formula:
    return Compound("→", (antecedent, consequent))


def children(formula: Formula) -> tuple[Formula, ...]:
    return () if isinstance(formula, Atom) else formula.parts if isinstance(formula, Compound) else (formula.body,)


def with_children(formula: Formula, parts: Iterable[Formula]) -> Formula:
    """The same connective or quantifier over other parts."""
    if isinstance(formula, Compound):
        return join(formula.op, parts) if formula.op in DUAL else Compound(formula.op, tuple(parts))
    if isinstance(formula, Quantified):
        return Quantified(formula.quantifier, formula.variable, *parts)
    return Not(*parts) if isinstance(formula, Not) else formula


def map_children(change: Callable[[Formula], Formula], formula: Formula) -> Formula:
    if isinstance(formula, Compound):
        return with_children(formula, map(change, formula.parts))
    if isinstance(formula, Quantified):
        return Quantified(formula.quantifier, formula.variable, change(formula.body))
    return Not(change(formula.body)) if isinstance(formula, Not) else formula


def map_atoms(change: Callable[[Atom], Formula], formula: Formula) -> Formula:
    return change(formula) if isinstance(formula, Atom) else map_children(lambda part: map_atoms(change, part), formula)


def subformulas(formula: Formula) -> Iterator[Formula]:
    waiting = [formula]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Compound):
            waiting += part.parts[::-1]
        elif not isinstance(part, Atom):
            waiting.append(part.body)


def atoms(formula: Formula) -> list[Atom]:
    if isinstance(formula, Compound):
        return list(chain.from_iterable(map(atoms, formula.parts)))
    return [formula] if isinstance(formula, Atom) else atoms(formula.body)


def subterms(terms: Iterable[Term]) -> list[Term]:
    found: list[Term] = []
    for term in terms:
        found.append(term)
        if isinstance(term, Fn) and term.args:
            found += subterms(term.args)
    return found


def variables_in(terms: Iterable[Term]) -> list[Var]:
    return list({term: None for term in subterms(terms) if isinstance(term, Var)})


def free_variables(formula: Formula) -> list[Var]:
    return list(_free_variables(formula))


@lru_cache(maxsize=4096)
def _free_variables(formula: Formula) -> tuple[Var, ...]:
    found: dict[Var, None] = {}
    _add_free(formula, (), found)
    return tuple(found)


def _add_free(formula: Formula, bound: tuple[Var, ...], found: dict[Var, None]) -> None:
    if isinstance(formula, Atom):
        for term in subterms(formula.args):
            if isinstance(term, Var) and term not in bound:
                found[term] = None
    elif isinstance(formula, Compound):
        for part in formula.parts:
            _add_free(part, bound, found)
    else:
        _add_free(formula.body, (*bound, formula.variable) if isinstance(formula, Quantified) else bound, found)


def closure(formula: Formula, quantifier: str = "∀") -> Formula:
    for variable in reversed(free_variables(formula)):
        formula = Quantified(quantifier, variable, formula)
    return formula


def symbols_in(*formulas: Formula) -> list[Symbol]:
    """Predicates, functions and constants, in the order of first use. Equality belongs to the logic."""
    if len(formulas) == 1:
        return list(_symbols(formulas[0]))
    return list(dict.fromkeys(chain.from_iterable(map(_symbols, formulas))))


@lru_cache(maxsize=4096)
def _symbols(formula: Formula) -> tuple[Symbol, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(map(_symbols_of_atom, atoms(formula)))))


@lru_cache(maxsize=4096)
def _symbols_of_atom(atom: Atom) -> tuple[Symbol, ...]:
    terms = (Symbol(term.name, len(term.args), False) for term in subterms(atom.args) if isinstance(term, Fn))
    return (*[Symbol(atom.name, len(atom.args), True)] * (atom.name != "="), *terms)


def names_in(*formulas: Formula) -> set[str]:
    return set[str]().union(*map(_names, formulas))


@lru_cache(maxsize=4096)
def _names(formula: Formula) -> frozenset[str]:
    if isinstance(formula, Atom):
        return frozenset([formula.name, *(term.name for term in subterms(formula.args))])
    bound = [formula.variable.name] if isinstance(formula, Quantified) else []
    return frozenset(bound).union(*map(_names, children(formula)))


def new_names(letters: str, taken: Container[str]) -> Iterator[str]:
    """x, y, z, x1, y1, ..., without those that are taken by the time each is asked for."""
    for number in count():
        for letter in letters:
            if (name := f"{letter}{number}" if number else letter) not in taken:
                yield name


def apply(sigma: Substitution, term: Term) -> Term:
    return sigma.get(term, term) if isinstance(term, Var) else apply_to_args(sigma, term)


def apply_to_args(sigma: Substitution, term: Fn) -> Fn:
    args = tuple([sigma.get(arg, arg) if isinstance(arg, Var) else apply_to_args(sigma, arg) for arg in term.args])
    return term if args == term.args else Fn(term.name, args)


def substitute(sigma: Substitution, formula: Formula) -> Formula:
    """Replace free variables. The caller sees to it that no variable of the new terms is captured."""
    if isinstance(formula, Atom):
        return Atom(formula.name, tuple(apply(sigma, arg) for arg in formula.args))
    if isinstance(formula, Quantified):
        sigma = {variable: term for variable, term in sigma.items() if variable != formula.variable}
    return map_children(lambda part: substitute(sigma, part), formula)


def replace_terms(change: Callable[[Fn], Term], formula: Formula) -> Formula:
    """Change every constant and function, the innermost first."""

    def walk(term: Term) -> Term:
        return term if isinstance(term, Var) else change(Fn(term.name, tuple(map(walk, term.args))))

    return map_atoms(lambda atom: Atom(atom.name, tuple(map(walk, atom.args))), formula)


def rename(names: Mapping[Symbol, str], formula: Formula) -> Formula:
    formula = replace_terms(lambda f: Fn(names.get(Symbol(f.name, len(f.args), False), f.name), f.args), formula)
    return map_atoms(lambda p: Atom(names.get(Symbol(p.name, len(p.args), True), p.name), p.args), formula)


def instantiate(sigma: Substitution, clause: Iterable[Literal]) -> Clause:
    """Literals that become equal are merged."""
    if sigma:
        clause = [Literal(positive, apply_to_args(sigma, atom)) for positive, atom in clause]
    return tuple(dict.fromkeys(clause))


def clause_variables(clause: Clause) -> list[Var]:
    return variables_in(literal.atom for literal in clause)


def disjunction(clause: Clause) -> Formula:
    return join("∨", (Atom(*atom) if positive else Not(Atom(*atom)) for positive, atom in clause))


def clauses_as_formula(clauses: Iterable[Clause]) -> Formula:
    return join("∧", (closure(disjunction(clause)) for clause in clauses))


def as_clause(formula: Formula) -> Clause | None:
    """The literals of a disjunction of literals."""
    literals = []
    for part in split("∨", formula):
        atom = part.body if isinstance(part, Not) else part
        if not isinstance(atom, Atom):
            return None
        literals.append(Literal(atom is part, Fn(atom.name, atom.args)))
    return tuple(dict.fromkeys(literals))


def as_clauses(formula: Formula) -> list[Clause] | None:
    """The clauses of a conjunction of clauses, which may still have its ∀s written."""
    if isinstance(formula, Quantified) and formula.quantifier == "∀":
        return as_clauses(formula.body)
    if isinstance(formula, Compound) and formula.op == "∧":
        parts = list(map(as_clauses, formula.parts))
        return None if None in parts else [clause for part in parts for clause in part or ()]
    clause = as_clause(formula)
    return None if clause is None else [clause]
