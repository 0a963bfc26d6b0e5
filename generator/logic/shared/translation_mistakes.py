"""The slips that students make when they translate a sentence, each as a change to the right formula.

A slip is a function that looks only at the top of a formula, and yields each wrong formula that it could become.
`versions` tries it at every place in the formula.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, islice

from generator.first_order.syntax import (
    DUAL,
    Atom,
    Compound,
    Formula,
    Not,
    Quantified,
    children,
    conjoin,
    free_variables,
    implies,
    join,
    map_children,
    split,
    with_children,
)

Slip = Callable[[Formula], Iterator[Formula]]
_MAX_VERSIONS = 12


def _slip_once(slip: Slip, formula: Formula) -> Iterator[Formula]:
    """Yield the formula with the slip made at one place, for each place in turn."""
    yield from slip(formula)
    parts = children(formula)
    for index, part in enumerate(parts):
        for wrong in _slip_once(slip, part):
            yield with_children(formula, (*parts[:index], wrong, *parts[index + 1 :]))


def _slip_everywhere(slip: Slip, formula: Formula) -> Formula:
    formula = map_children(partial(_slip_everywhere, slip), formula)
    return next(slip(formula), formula)


def versions(slip: Slip, formula: Formula) -> list[Formula]:
    """Return the closed formulas that the slip makes of this one: at each place in turn, and then at all places."""
    found = list(islice(_slip_once(slip, formula), _MAX_VERSIONS))
    if found:
        found.append(_slip_everywhere(slip, formula))
    return [wrong for wrong in dict.fromkeys(found) if wrong != formula and not free_variables(wrong)]


def _subject_and_claim(formula: Formula) -> tuple[Formula, Formula] | None:
    """Return N and P for "every N is P", ∀x(N → P), or "some N is P", ∃x(N ∧ P); and None for any other shape."""
    match formula:
        case Quantified("∀", _, Compound("→", (subject, claim))):
            return subject, claim
        case Quantified("∃", _, Compound("∧", (subject, *claims))) if claims:
            return subject, conjoin(*claims)
    return None


def _quantify_like(model: Quantified, subject: Formula, claim: Formula) -> Formula:
    """Build "every N is P" or "some N is P", with the model's quantifier and variable."""
    body = implies(subject, claim) if model.quantifier == "∀" else conjoin(subject, claim)
    return Quantified(model.quantifier, model.variable, body)


def and_under_forall(formula: Formula) -> Iterator[Formula]:
    """Write ∀x(A ∧ B) for ∀x(A → B)."""
    match formula:
        case Quantified("∀", variable, Compound("→", parts)):
            yield Quantified("∀", variable, conjoin(*parts))


def implies_under_exists(formula: Formula) -> Iterator[Formula]:
    """Write ∃x(A → B) for ∃x(A ∧ B)."""
    if isinstance(formula, Quantified) and formula.quantifier == "∃":
        for wrong in if_for_and(formula.body):
            yield Quantified("∃", formula.variable, wrong)


def if_for_and(formula: Formula) -> Iterator[Formula]:
    """Write A → B for A ∧ B, with the arrow in place of any one ∧."""
    parts = split("∧", formula)
    for cut in range(1, len(parts)):
        yield implies(conjoin(*parts[:cut]), conjoin(*parts[cut:]))


def converse(formula: Formula) -> Iterator[Formula]:
    """Write B → A for A → B, or N ∧ B → A for N ∧ A → B."""
    match formula:
        case Compound("→", (antecedent, consequent)):
            yield implies(consequent, antecedent)
            conditions = split("∧", antecedent)
            if len(conditions) > 1:
                yield implies(conjoin(*conditions[:-1], consequent), conditions[-1])


def iff_for_if(formula: Formula) -> Iterator[Formula]:
    """Write A ↔ B for A → B, or N → (A ↔ B) for N ∧ A → B."""
    match formula:
        case Compound("→", (antecedent, consequent)):
            yield Compound("↔", (antecedent, consequent))
            conditions = split("∧", antecedent)
            if len(conditions) > 1:
                yield implies(conjoin(*conditions[:-1]), Compound("↔", (conditions[-1], consequent)))


def swapped_quantifiers(formula: Formula) -> Iterator[Formula]:
    """Write ∃y∀x for ∀x∃y, or the reverse. The inner quantifier may take its subject along, or leave it behind."""
    if not isinstance(formula, Quantified):
        return
    subject, inner = _subject_and_claim(formula) or (None, formula.body)
    if not isinstance(inner, Quantified) or inner.quantifier == formula.quantifier:
        return

    def under_outer_quantifier(body: Formula) -> Formula:
        return _quantify_like(formula, subject, body) if subject else with_children(formula, [body])

    if inner_parts := _subject_and_claim(inner):
        inner_subject, claim = inner_parts
        yield _quantify_like(inner, inner_subject, under_outer_quantifier(claim))
    yield with_children(inner, [under_outer_quantifier(inner.body)])


def wrong_quantifier(formula: Formula) -> Iterator[Formula]:
    """Write ∃ for ∀, or the reverse: both with the connective that suits the new quantifier, and with the old one."""
    if isinstance(formula, Quantified):
        flipped = Quantified(DUAL[formula.quantifier], formula.variable, formula.body)
        if parts := _subject_and_claim(formula):
            yield _quantify_like(flipped, *parts)
        yield flipped


def swapped_arguments(formula: Formula) -> Iterator[Formula]:
    """Write Like(y,x) for Like(x,y)."""
    if isinstance(formula, Atom) and formula.name != "=":
        for i, j in combinations(range(len(formula.args)), 2):
            args = list(formula.args)
            args[i], args[j] = args[j], args[i]
            yield Atom(formula.name, tuple(args))


def _negate(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else Not(formula)


def negation_scope(formula: Formula) -> Iterator[Formula]:
    """Move ¬ into or out of a quantifier or a bracket, and change nothing else: "none" for "not all"."""
    is_negated = isinstance(formula, Not)
    inner = formula.body if isinstance(formula, Not) else formula
    if isinstance(inner, Quantified):
        if parts := _subject_and_claim(inner):
            subject, claim = parts
            if is_negated or isinstance(claim, Not):
                moved = _quantify_like(inner, subject, _negate(claim))
                yield moved if is_negated else Not(moved)
        if is_negated or isinstance(inner.body, Not):
            moved = with_children(inner, [_negate(inner.body)])
            yield moved if is_negated else Not(moved)
    elif isinstance(inner, Compound) and inner.op in "∧∨":
        negative = [part for part in inner.parts if isinstance(part, Not)]
        if is_negated:
            yield join(inner.op, map(_negate, inner.parts))
        elif len(negative) > 1:
            positive = [part for part in inner.parts if part not in negative]
            yield join(inner.op, [*positive, Not(join(inner.op, map(_negate, negative)))])


def and_or_confused(formula: Formula) -> Iterator[Formula]:
    """Write ∨ for ∧, or the reverse."""
    if isinstance(formula, Compound) and formula.op in "∧∨":
        yield join(DUAL[formula.op], formula.parts)


def _is_inequality(formula: Formula) -> bool:
    return isinstance(formula, Not) and isinstance(formula.body, Atom) and formula.body.name == "="


def distinctness_missing(formula: Formula) -> Iterator[Formula]:
    """Leave the x ≠ y out of a conjunction."""
    parts = split("∧", formula)
    kept = [part for part in parts if not _is_inequality(part)]
    if 0 < len(kept) < len(parts):
        yield conjoin(*kept)


def negation_missing(formula: Formula) -> Iterator[Formula]:
    """Write A for ¬A."""
    if isinstance(formula, Not) and not _is_inequality(formula):
        yield formula.body


def condition_missing(formula: Formula) -> Iterator[Formula]:
    """Write B for A → B, or leave one part out of a conjunction."""
    match formula:
        case Compound("→", (_, consequent)):
            yield consequent
        case Compound("∧", parts):
            for index in reversed(range(len(parts))):
                yield conjoin(*parts[:index], *parts[index + 1 :])
