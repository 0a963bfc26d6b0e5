"""Values as TeX, for statements and worked solutions."""

from collections.abc import Iterable, Sequence

from generator.matrices import Vector
from generator.real import INEXACT, MAX_DECIMALS, MINUS_INFINITY, Real, places_of

_LONGEST_SUM = 12
_INFINITE = -MINUS_INFINITY.value // 2


def number(x: Real, decimals: int | None = None) -> str:
    """Rounded to `decimals`; without them, exactly, as a given value must be."""
    if isinstance(x.value, int) and -_INFINITE < x.value < _INFINITE:
        return str(x.value)
    if abs(x.value.numerator) >= _INFINITE * x.value.denominator:
        return "-" * (x < 0) + r"\infty"
    if decimals is None and places_of(x.value) == INEXACT:
        return f"{'-' * (x < 0)}\\frac{{{abs(x.value.numerator)}}}{{{x.value.denominator}}}"
    return x.show(MAX_DECIMALS if decimals is None else decimals)


def operand(x: Real, decimals: int | None = None) -> str:
    text = number(x, decimals)
    return f"({text})" if text.startswith("-") else text


def equals(value: Real | Iterable[Real] | Iterable[Vector], decimals: int) -> str:
    """The sign to put before a value that may have been rounded."""

    def exact(item: Real | Iterable[Real] | Iterable[Vector]) -> bool:
        return places_of(item.value) <= decimals if isinstance(item, Real) else all(map(exact, item))

    return "=" if exact(value) else r"\approx"


def matrix(rows: Sequence[Sequence[Real | None]], decimals: int | None = None) -> str:
    """None is a cell that holds no value, such as a max-pooling's padding."""
    body = r" \\ ".join(" & ".join(r"\cdot" if x is None else number(x, decimals) for x in row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def column(vector: Vector, decimals: int | None = None) -> str:
    return number(vector[0], decimals) if len(vector) == 1 else matrix([[x] for x in vector], decimals)


def row(vector: Vector, decimals: int | None = None) -> str:
    return f"({', '.join(number(x, decimals) for x in vector)})"


def _joined(terms: list[str]) -> str:
    if len(terms) > _LONGEST_SUM:
        terms = [*terms[: _LONGEST_SUM - 2], r"\cdots", terms[-1]]
    return " + ".join(terms)


def terms(values: Iterable[Real], decimals: int | None = None) -> str:
    """A sum written out: 3 - 2 + 0."""
    return _joined([number(x, decimals) for x in values]).replace("+ -", "- ")


def products(u: Vector, v: Vector, u_decimals: int | None = None, v_decimals: int | None = None) -> str:
    """A dot product written out: 3 × (-2) + 1 × 4."""
    return _joined([rf"{operand(a, u_decimals)} \times {operand(b, v_decimals)}" for a, b in zip(u, v, strict=True)])
