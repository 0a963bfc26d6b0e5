"""A form that most rewritings of a formula share. Formulas with the same one are equivalent; others may be too.

It moves ¬ inwards, narrows each quantifier's scope, and forgets the order of parts and the names of bound variables.
"""

from collections.abc import Iterable
from typing import NamedTuple

from generator.first_order.cnf import MAX_ATOMS, unfolded_size
from generator.first_order.syntax import DUAL, Atom, Fn, Formula, Not, Quantified, Var, apply_to_args, variables_in

_SPREADS_OVER = {"∀": "∧", "∃": "∨"}


class _Form(NamedTuple):
    """A literal (`op` is + or -, and it has an `atom`), or a connective or quantifier over `parts`."""

    op: str
    parts: frozenset["_Form"]
    atom: Fn | None
    free: frozenset[Var]
    height: int
    """How deep its quantifiers nest. Each names its variable after its own height, so none captures another's."""


def _literal(op: str, atom: Fn) -> _Form:
    atom = Fn("=", tuple(sorted(atom.args, key=repr))) if atom.name == "=" else atom
    return _Form(op, frozenset(), atom, frozenset(variables_in(atom.args)), 0)


def _join(op: str, parts: Iterable[_Form]) -> _Form:
    flat = frozenset(inner for part in parts for inner in (part.parts if part.op == op else (part,)))
    if len(flat) == 1:
        return next(iter(flat))
    free = frozenset[Var]().union(*(part.free for part in flat))
    return _Form(op, flat, None, free, max((part.height for part in flat), default=0))


def _renamed(form: _Form, old: Var, new: Var) -> _Form:
    if old not in form.free:
        return form
    if form.atom:
        return _literal(form.op, apply_to_args({old: new}, form.atom))
    parts = frozenset(_renamed(part, old, new) for part in form.parts)
    return _Form(form.op, parts, None, form.free - {old} | {new}, form.height)


def _bind(quantifier: str, variable: Var, body: _Form) -> _Form:
    """The domain is never empty, so a quantifier may leave behind whatever does not use its variable."""
    if variable not in body.free:
        return body
    if body.op == _SPREADS_OVER[quantifier]:
        return _join(body.op, (_bind(quantifier, variable, part) for part in body.parts))
    if body.op in "∧∨" and (outside := {part for part in body.parts if variable not in part.free}):
        return _join(body.op, (*outside, _bind(quantifier, variable, _join(body.op, body.parts - outside))))
    inside = _renamed(body, variable, Var(f"#{body.height}"))
    return _Form(quantifier, frozenset([inside]), None, body.free - {variable}, body.height + 1)


def _normal(formula: Formula, positive: bool = True) -> _Form:
    def signed(op: str) -> str:
        return op if positive else DUAL[op]

    if isinstance(formula, Atom):
        return _literal("+" if positive else "-", Fn(formula.name, formula.args))
    if isinstance(formula, Not):
        return _normal(formula.body, not positive)
    if isinstance(formula, Quantified):
        return _bind(signed(formula.quantifier), formula.variable, _normal(formula.body, positive))
    if formula.op in DUAL:
        return _join(signed(formula.op), (_normal(part, positive) for part in formula.parts))
    p, q = formula.parts
    if formula.op == "→":
        return _join(signed("∨"), (_normal(p, not positive), _normal(q, positive)))
    alike = positive == (formula.op == "↔")
    return _join("∧", (_join("∨", (_normal(p, not side), _normal(q, side == alike))) for side in (True, False)))


def plainly_equivalent(a: Formula, b: Formula) -> bool:
    """True is certain, and far cheaper than a proof."""
    return max(unfolded_size(a), unfolded_size(b)) <= MAX_ATOMS and _normal(a) == _normal(b)
