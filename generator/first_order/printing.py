"""The course's notation: (∀x)(P(x) → Q(x)), {t/x}, NIL."""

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


def show_term(term: Term | Atom) -> str:
    if isinstance(term, Var) or not term.args:
        return term.name
    if term.name == "=":
        return " = ".join(map(show_term, term.args))
    return f"{term.name}({','.join(map(show_term, term.args))})"


def _is_equation(formula: Formula) -> bool:
    atom = formula.body if isinstance(formula, Not) else formula
    return isinstance(atom, Atom) and atom.name == "="


def _operand(formula: Formula) -> str:
    return f"({show(formula)})" if isinstance(formula, Compound) or _is_equation(formula) else show(formula)


def show(formula: Formula) -> str:
    match formula:
        case Atom():
            return show_term(formula)
        case Not(Atom("=", (left, right))):
            return f"{show_term(left)} ≠ {show_term(right)}"
        case Not(body):
            return f"¬{_operand(body)}"
        case Quantified(quantifier, variable, body):
            return f"({quantifier}{variable.name}){_operand(body)}"
    if not formula.parts:
        return "true" if formula.op == "∧" else "false"
    # Only ∧ and ∨ under an arrow go without brackets.
    bare = ("∧", "∨") if formula.op in "→↔" else ()
    parts = (f"({show(p)})" if isinstance(p, Compound) and p.op not in bare else show(p) for p in formula.parts)
    return f" {formula.op} ".join(parts)


def show_clause(clause: Clause) -> str:
    return show(disjunction(clause)) if clause else "NIL"


def show_symbol(symbol: Symbol) -> str:
    parameters = "xyz"[: symbol.arity] if symbol.arity <= 3 else [f"x{n + 1}" for n in range(symbol.arity)]
    return f"{symbol.name}({','.join(parameters)})" if parameters else symbol.name


def show_substitution(sigma: Substitution, notation: Notation = "t/x") -> str:
    form = {"t/x": "{t}/{x}", "x/t": "{x}/{t}", "x=t": "{x} = {t}"}[notation]
    return "{" + ", ".join(form.format(x=variable.name, t=show_term(term)) for variable, term in sigma.items()) + "}"
