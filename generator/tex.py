"""Writes numbers, vectors and sums as TeX. The templates of statements and worked solutions call these by name."""

from collections.abc import Iterable, Sequence

from generator.real import INEXACT, MAX_DECIMALS, MINUS_INFINITY, Real, places_of

# A sum with more terms is shortened with dots.
_MAX_TERMS = 12
# Anything this large came from MINUS_INFINITY, and is written as ∞.
_INFINITE = -MINUS_INFINITY.value // 2


def number(x: Real, decimals: int | None = None) -> str:
    """Write a number, rounded to `decimals`. Without them it is written exactly, as a given value must be."""
    if isinstance(x.value, int) and -_INFINITE < x.value < _INFINITE:
        return str(x.value)
    numerator, denominator = x.value.as_integer_ratio()
    sign = "-" if numerator < 0 else ""
    if abs(numerator) >= _INFINITE * denominator:
        return rf"{sign}\infty"
    if decimals is None and places_of(x.value) == INEXACT:
        return rf"{sign}\frac{{{abs(numerator)}}}{{{denominator}}}"
    return x.show(MAX_DECIMALS if decimals is None else decimals)


def operand(x: Real, decimals: int | None = None) -> str:
    """Write a number that follows a sign such as + or ×: in brackets if it is negative."""
    text = number(x, decimals)
    return f"({text})" if text.startswith("-") else text


def equals(value: Real | Iterable[Real] | Iterable[Iterable[Real]], decimals: int) -> str:
    """Return the sign to put before a number, a vector or a matrix: = if it is printed exactly, and ≈ if rounded."""
    if isinstance(value, Real):
        is_exact = places_of(value.value) <= decimals
    else:
        is_exact = all(equals(item, decimals) == "=" for item in value)
    return "=" if is_exact else r"\approx"


def matrix(rows: Sequence[Sequence[Real | None]], decimals: int | None = None) -> str:
    """Write a matrix. A cell that is None, such as a max-pooling's padding, is shown as a dot."""
    return bracketed([[r"\cdot" if x is None else number(x, decimals) for x in row] for row in rows])


def bracketed(rows: Sequence[Sequence[str]]) -> str:
    """Write a matrix whose cells are TeX already."""
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def column(vector: Sequence[Real], decimals: int | None = None) -> str:
    """Write a vector as a column, or as a bare number if it has one entry."""
    return number(vector[0], decimals) if len(vector) == 1 else matrix([[x] for x in vector], decimals)


def row(vector: Sequence[Real], decimals: int | None = None) -> str:
    """Write a vector on one line: (1, 2, 3)."""
    return f"({', '.join(number(x, decimals) for x in vector)})"


def _sum_of(terms: list[str]) -> str:
    if len(terms) > _MAX_TERMS:
        terms = [*terms[: _MAX_TERMS - 2], r"\cdots", terms[-1]]
    return " + ".join(terms)


def terms(values: Iterable[Real], decimals: int | None = None) -> str:
    """Write out a sum: 3 - 2 + 0."""
    return _sum_of([number(x, decimals) for x in values]).replace("+ -", "- ")


def products(u: Sequence[Real], v: Sequence[Real], u_decimals: int | None = None, v_decimals: int | None = None) -> str:
    """Write out a dot product: 3 × (-2) + 1 × 4."""
    return _sum_of([rf"{operand(a, u_decimals)} \times {operand(b, v_decimals)}" for a, b in zip(u, v, strict=True)])
