"""The exact form of a number, such as e/(1 + e), which keys and solutions print beside its decimal.

SymPy is slow to load, so it is loaded only once a form has turned out to be small enough to be worth writing.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

from generator import tex
from generator.matrices import Rows, flatten
from generator.real import INEXACT, Rational, Real, places_of

Term: TypeAlias = "Rational | tuple[str, tuple[Term, ...]]"
"""A number, or a step with its operands, as in `Real.origin`. Unlike a Real, it is equal only to the same formula."""

_ARITHMETIC = ("+", "-", "*", "/", "^", "dot")
# A longer form helps nobody. The widths are in characters, and count only the wider line of a fraction.
_MOST_FUNCTIONS, _MOST_STEPS, _LARGEST_DENOMINATOR, _LARGEST_NUMERATOR = 5, 16, 1000, 10_000
_WIDEST_FORM, _WIDEST_VECTOR, _WIDEST_MATRIX = 18, 48, 22
_MARKUP = re.compile(r"\\(left|right|frac|sqrt)|[\\{}^ ]")


class _TooLong(Exception):
    """The form would be too long to help."""


def _as_term(x: Real, steps: list[str]) -> Term:
    """Return the formula by which x was computed. `steps` collects its steps, to give up as soon as there are many."""
    if not x.origin:
        if x.value.denominator > _LARGEST_DENOMINATOR or abs(x.value.numerator) > _LARGEST_NUMERATOR:
            raise _TooLong
        return x.value
    step, operands = x.origin
    steps.append(step)
    if len(steps) > _MOST_STEPS or sum(name not in _ARITHMETIC for name in steps) > _MOST_FUNCTIONS:
        raise _TooLong
    return step, tuple(_as_term(operand, steps) for operand in operands)


def width_of(form: str) -> int:
    """Estimate how many characters wide some TeX is set."""
    return max(len(_MARKUP.sub("", line)) for line in form.split("}{"))


def _write(term: Term) -> str:
    if not isinstance(term, tuple):
        return tex.number(Real(term))
    from generator.sympy_forms import simplified_tex

    return simplified_tex(term)


def exact_forms(cells: Rows) -> list[list[str]] | None:
    """Return each cell's exact form as TeX. Return None if the decimals are exact, or if some form is long."""
    if all(places_of(cell.value) < INEXACT for cell in flatten(cells)):
        return None
    try:
        terms = [[_as_term(cell, []) for cell in row] for row in cells]
    except _TooLong:
        return None
    forms = [list(map(_write, row)) for row in terms]
    if any(form.count(r"\frac") > 1 for form in flatten(forms)):
        return None
    widths = [max(map(width_of, column)) for column in zip(*forms, strict=True)]
    # A matrix shares its line with the decimals, which a vector can send to the next.
    room = _WIDEST_VECTOR if len(forms) == 1 else _WIDEST_MATRIX
    return forms if max(widths) <= _WIDEST_FORM and sum(widths) <= room else None


def exactly(vector: Sequence[Real]) -> str:
    """Write "= (e/(1 + e), 1/(1 + e))" for a worked solution, or nothing if the vector has no short exact form."""
    forms = exact_forms((tuple(vector),))
    return rf"= \left( {', '.join(forms[0])} \right)" if forms else ""
