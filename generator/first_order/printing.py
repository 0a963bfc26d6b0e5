"""Writes terms, formulas, clauses and substitutions in the course's notation: (∀x)(P(x) → Q(x)), NIL, {t/x}."""

from typing import Literal

from generator.first_order.syntax import (
    Atom,
    Clause,
    Compound,
    Formula,
    Not,
    Quantified,
    Substitution,
    Symbol,
    Term,
    Var,
    disjunction,
)

Notation = Literal["t/x", "x/t", "x=t"]
"""How the binding of the variable x to the term t is written."""


def show_term(term: Term | Atom) -> str:
    if isinstance(term, Var) or not term.args:
        return term.name
    if term.name == "=":
        return " = ".join(map(show_term, term.args))
    return f"{term.name}({','.join(map(show_term, term.args))})"


def _show_operand(formula: Formula) -> str:
    """Write what follows ¬ or a quantifier, in brackets if it has a connective or is an equation."""
    match formula:
        case Compound() | Atom("=") | Not(Atom("=")):
            return f"({show(formula)})"
    return show(formula)


def show(formula: Formula) -> str:
    """Write a formula so that `parse_formula` reads it back."""
    match formula:
        case Atom():
            return show_term(formula)
        case Not(Atom("=", (left, right))):
            return f"{show_term(left)} ≠ {show_term(right)}"
        case Not(body):
            return f"¬{_show_operand(body)}"
        case Quantified(quantifier, variable, body):
            return f"({quantifier}{variable.name}){_show_operand(body)}"
    if not formula.parts:
        return "true" if formula.op == "∧" else "false"
    # Only ∧ and ∨ under an arrow go without brackets.
    unbracketed = ("∧", "∨") if formula.op in "→↔" else ()
    parts = []
    for part in formula.parts:
        needs_brackets = isinstance(part, Compound) and part.op not in unbracketed
        parts.append(f"({show(part)})" if needs_brackets else show(part))
    return f" {formula.op} ".join(parts)


def show_clause(clause: Clause) -> str:
    return show(disjunction(clause)) if clause else "NIL"


def show_symbol(symbol: Symbol) -> str:
    """Write a symbol with a variable for each of its arguments, as in Like(x,y)."""
    parameters = "xyz"[: symbol.arity] if symbol.arity <= 3 else [f"x{n + 1}" for n in range(symbol.arity)]
    return f"{symbol.name}({','.join(parameters)})" if parameters else symbol.name


def show_substitution(sigma: Substitution, notation: Notation = "t/x") -> str:
    form = {"t/x": "{t}/{x}", "x/t": "{x}/{t}", "x=t": "{x} = {t}"}[notation]
    bindings = [form.format(x=variable.name, t=show_term(term)) for variable, term in sigma.items()]
    return "{" + ", ".join(bindings) + "}"
