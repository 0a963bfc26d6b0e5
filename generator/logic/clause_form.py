"""Converting a formula to a set of clauses."""

from random import Random
from typing import Literal

from pydantic import Field

from generator.answers.logic import clause_form
from generator.errors import NotApplicable
from generator.fields import Model
from generator.first_order.cnf import TEXTBOOK, Conversion, Rules, convert
from generator.first_order.effort import Effort
from generator.first_order.fields import Source, read_formula
from generator.first_order.inference import subsumes
from generator.first_order.printing import show
from generator.first_order.syntax import (
    Atom,
    Compound,
    Fn,
    Formula,
    Not,
    Quantified,
    Term,
    Var,
    closure,
    free_variables,
    join,
    subformulas,
)
from generator.logic.shared.clause_mistakes import clause_mistakes
from generator.text import Text
from generator.work import Work

TITLE = Text("Clause form", "化为子句集")


class Given(Model):
    formula: Source

    def closed(self) -> Formula:
        return closure(read_formula(self.formula, "formula"))

    def is_quantified(self) -> bool:
        return any(isinstance(part, Quantified) for part in subformulas(self.closed()))


class Options(Model):
    atoms: int = Field(4, ge=3, le=6, description="atomic formulas in the formula")
    quantifiers: int = Field(3, ge=0, le=4, description="how many; 0 is propositional logic")
    clauses: int = Field(3, ge=1, le=6, description="clauses in the answer")
    arrows: Literal["if", "iff"] = Field("if", description="if: only →; iff: one ↔ as well")


LEVELS: dict[str, dict[str, object]] = {
    "easy": {"atoms": 3, "quantifiers": 2, "clauses": 2},
    "medium": {},
    "hard": {"atoms": 5, "quantifiers": 4, "clauses": 4},
}


def _random_formula(rng: Random, options: Options) -> Formula:
    predicates, iffs = (
        iter(sorted(rng.sample("PQRSTU"[: max(5, options.atoms)], options.atoms))),
        ["↔"] * (options.arrows == "iff"),
    )

    def grow(atoms: int, quantifiers: int, scope: tuple[Var, ...]) -> Formula:
        formula: Formula
        if quantifiers and len(scope) < 3 and (atoms == 1 or not scope or rng.random() < 0.3):
            # Neighbouring scopes use one letter, so that there is something to standardise.
            variable = Var("xyz"[len(scope)])
            formula = Quantified(rng.choice("∀∃"), variable, grow(atoms, quantifiers - 1, (*scope, variable)))
        elif atoms == 1:
            others: list[Term] = [*scope, *scope, Fn("a")]
            args = list(dict.fromkeys([*scope[-1:], rng.choice(others)])) if scope else []
            formula = Atom(next(predicates), tuple(rng.sample(args, len(args))))
        else:
            left, shared = rng.randint(1, atoms - 1), rng.randint(0, quantifiers)
            parts = grow(left, shared, scope), grow(atoms - left, quantifiers - shared, scope)
            op = iffs.pop() if iffs and rng.random() < 0.5 else rng.choice("→→∧∨")
            formula = join(op, parts) if op in "∧∨" else Compound(op, parts)
        return Not(formula) if rng.random() < 0.2 else formula

    return grow(options.atoms, options.quantifiers, ())


def _has_the_shape(formula: Formula, options: Options) -> bool:
    parts = list(subformulas(formula))
    ops = {part.op for part in parts if isinstance(part, Compound)}
    quantified = [part for part in parts if isinstance(part, Quantified)]
    return (
        ("↔" if options.arrows == "iff" else "→") in ops
        and len(quantified) == options.quantifiers
        and all(part.variable in free_variables(part.body) for part in quantified)
        and sum(isinstance(part, Not) for part in parts) <= 2
    )


def _takes_every_step(conversion: Conversion, options: Options) -> bool:
    clauses, effort = conversion.clauses, Effort()
    skolem_functions = [term for _, term in conversion.skolem_terms if isinstance(term, Fn) and term.args]
    return (
        len(clauses) == len(conversion.split) == options.clauses
        and conversion.negations_in != conversion.arrowless
        and (options.quantifiers < 2 or 0 < len(skolem_functions) <= len(conversion.skolem_terms) <= 2)
        and 2 * len(clauses) <= sum(map(len, clauses)) <= max(3 * len(clauses), options.atoms)
        and not any(subsumes(a, b, effort) for a in clauses for b in clauses if a is not b)
    )


def draw(rng: Random, options: Options) -> Given:
    formula = _random_formula(rng, options)
    if not (_has_the_shape(formula, options) and _takes_every_step(convert((formula,))[0], options)):
        raise NotApplicable
    return Given.model_construct(formula=show(formula))


def solve(given: Given, work: Work, rules: Rules = TEXTBOOK) -> None:
    formulas = (given.closed(),)
    work.part("clauses", clause_form(formulas, rules, room=5), marks=6)
    work.note(conversion=convert(formulas, rules)[0])


MISTAKES = clause_mistakes(solve)
