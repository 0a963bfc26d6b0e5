"""A quick test of equivalence, which spares most right translations a proof.

It brings each formula to a normal form: ¬ is moved inwards, each quantifier's scope is made as narrow as it can be, and
the order of parts and the names of bound variables are forgotten. Formulas with the same normal form are equivalent.
Formulas with different ones may still be.
"""

from collections.abc import Iterable
from typing import NamedTuple

from generator.first_order.cnf import MAX_ATOMS, unfolded_size
from generator.first_order.syntax import DUAL, Atom, Fn, Formula, Not, Quantified, Var, apply_to_args, variables_in

_DISTRIBUTES_OVER = {"∀": "∧", "∃": "∨"}


class _Form(NamedTuple):
    """A formula in normal form: a literal (`op` is + or -), or a connective or quantifier over `parts`."""

    op: str
    parts: frozenset["_Form"]
    atom: Fn | None
    """Only a literal has one."""
    free: frozenset[Var]
    height: int
    """How deep its quantifiers nest. Each names its variable after its own height, so none captures another's."""


def _literal(sign: str, atom: Fn) -> _Form:
    if atom.name == "=":
        # a = b and b = a get the same form.
        atom = Fn("=", tuple(sorted(atom.args, key=repr)))
    return _Form(sign, frozenset(), atom, frozenset(variables_in(atom.args)), 0)


def _join(op: str, parts: Iterable[_Form]) -> _Form:
    """Join forms with ∧ or ∨, without nesting, order or repeats."""
    flat: set[_Form] = set()
    for part in parts:
        flat.update(part.parts if part.op == op else [part])
    if len(flat) == 1:
        return flat.pop()
    free = frozenset[Var]().union(*(part.free for part in flat))
    return _Form(op, frozenset(flat), None, free, max((part.height for part in flat), default=0))


def _rename_variable(form: _Form, old: Var, new: Var) -> _Form:
    if old not in form.free:
        return form
    if form.atom:
        return _literal(form.op, apply_to_args({old: new}, form.atom))
    parts = frozenset(_rename_variable(part, old, new) for part in form.parts)
    return _Form(form.op, parts, None, (form.free - {old}) | {new}, form.height)


def _quantify(quantifier: str, variable: Var, body: _Form) -> _Form:
    """Put a quantifier on a form, as far inside it as it can go.

    The domain is never empty, so whatever does not use the variable may stay outside the quantifier.
    """
    if variable not in body.free:
        return body
    if body.op == _DISTRIBUTES_OVER[quantifier]:
        return _join(body.op, (_quantify(quantifier, variable, part) for part in body.parts))
    if body.op in "∧∨":
        outside = {part for part in body.parts if variable not in part.free}
        if outside:
            inside = _join(body.op, body.parts - outside)
            return _join(body.op, (*outside, _quantify(quantifier, variable, inside)))
    renamed = _rename_variable(body, variable, Var(f"#{body.height}"))
    return _Form(quantifier, frozenset([renamed]), None, body.free - {variable}, body.height + 1)


def _normal(formula: Formula, positive: bool = True) -> _Form:
    """Return the normal form of the formula or, if not `positive`, of its negation."""
    if isinstance(formula, Atom):
        return _literal("+" if positive else "-", Fn(formula.name, formula.args))
    if isinstance(formula, Not):
        return _normal(formula.body, not positive)
    if isinstance(formula, Quantified):
        quantifier = formula.quantifier if positive else DUAL[formula.quantifier]
        return _quantify(quantifier, formula.variable, _normal(formula.body, positive))
    if formula.op in DUAL:
        op = formula.op if positive else DUAL[formula.op]
        return _join(op, (_normal(part, positive) for part in formula.parts))
    p, q = formula.parts
    if formula.op == "→":
        return _join("∨" if positive else "∧", (_normal(p, not positive), _normal(q, positive)))
    # ↔ and ¬⊕ say that the two sides agree, and ⊕ and ¬↔ that they differ.
    agree = positive if formula.op == "↔" else not positive
    if_p = _join("∨", (_normal(p, False), _normal(q, agree)))
    if_not_p = _join("∨", (_normal(p, True), _normal(q, not agree)))
    return _join("∧", (if_p, if_not_p))


def plainly_equivalent(a: Formula, b: Formula) -> bool:
    """Return whether two formulas have the same normal form. True proves them equivalent; False proves nothing."""
    return max(unfolded_size(a), unfolded_size(b)) <= MAX_ATOMS and _normal(a) == _normal(b)
