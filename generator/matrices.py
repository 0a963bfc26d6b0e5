"""Vectors and matrices as tuples of Reals."""

from collections.abc import Callable, Iterable, Sequence, Sized
from fractions import Fraction
from itertools import chain
from math import lcm
from random import Random
from typing import TypeVar

from generator.real import INEXACT, Rational, Real

Vector = tuple[Real, ...]
Matrix = tuple[Vector, ...]
Pair = tuple[int, int]

T = TypeVar("T")


def shape(matrix: Sequence[Sized]) -> Pair:
    return len(matrix), len(matrix[0])


def flatten(rows: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(chain.from_iterable(rows))


def reshape(cells: Sequence[T], columns: int) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(cells[start : start + columns]) for start in range(0, len(cells), columns))


def transpose(matrix: Sequence[Sequence[T]]) -> tuple[tuple[T, ...], ...]:
    return tuple(zip(*matrix, strict=True))


def elementwise(function: Callable[[Real], Real], matrix: Matrix) -> Matrix:
    return tuple(tuple(map(function, row)) for row in matrix)


def total(cells: Iterable[Real]) -> Real:
    whole: Rational = 0
    rest = iter(cells)
    # Integers need no account of places, and most sums hold nothing else.
    for cell in rest:
        if cell.places or cell.keep:
            return sum(rest, Real(whole) + cell)
        whole += cell.value
    return Real(whole)


def _inexact_dot(u: Vector, v: Vector) -> Real:
    """Long fractions are slow to reduce, so it is done once."""
    above, below = 0, 1
    for a, b in zip(u, v, strict=True):
        product, under = a.value.numerator * b.value.numerator, a.value.denominator * b.value.denominator
        common = lcm(below, under)
        above, below = above * (common // below) + product * (common // under), common
    return Real(Fraction(above, below), INEXACT)


def dot(u: Vector, v: Vector) -> Real:
    whole: Rational = 0
    for a, b in zip(u, v, strict=True):
        if a.places or b.places or a.keep or b.keep:
            if INEXACT in (a.places, b.places) and not any(cell.keep for cell in (*u, *v)):
                return _inexact_dot(u, v)
            return total([a * b for a, b in zip(u, v, strict=True)])
        whole += a.value * b.value
    return Real(whole)


def matmul(a: Matrix, b: Matrix) -> Matrix:
    columns = transpose(b)
    return tuple(tuple(dot(row, column) for column in columns) for row in a)


def random_vector(rng: Random, length: int, values: Sequence[Rational], zeros: int = 0) -> Vector:
    """Zeros are counted out, not left to chance, because each one saves a multiplication."""
    cells = [0] * zeros + rng.choices(values, k=length - zeros)
    rng.shuffle(cells)
    return tuple(map(Real, cells))


def random_matrix(rng: Random, size: Pair, values: Sequence[Rational], zeros: int = 0) -> Matrix:
    return reshape(random_vector(rng, size[0] * size[1], values, zeros), size[1])
