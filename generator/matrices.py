"""Vectors and matrices of Reals, with the operators of linear algebra: `weights @ a + bias`.

`Vector` and `Matrix` are tuples, so they can be hashed and unpacked. The functions here take plain tuples too.
"""

from collections.abc import Callable, Iterable, Sequence, Sized
from fractions import Fraction
from functools import lru_cache
from itertools import chain, repeat
from math import lcm
from operator import add, attrgetter, mul, neg, sub, truediv
from random import Random
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar, cast

from generator.real import INEXACT, Rational, Real, Scalar, real

Pair = tuple[int, int]
Rows = tuple[tuple[Real, ...], ...]
"""A Matrix, or plain tuples in its shape. Code that needs no operators takes this."""

T = TypeVar("T")
Array = TypeVar("Array", "Vector", "Matrix")
Operand: TypeAlias = "Scalar | Sequence[Scalar] | Sequence[Sequence[Scalar]]"

# Makes a Vector or a Matrix of entries that need no converting, which is quicker than calling the class.
_wrap = tuple.__new__
# Draws take the same few values again and again.
_cached_real = lru_cache(maxsize=256)(Real)
_get_keep = attrgetter("keep")
_get_origin = attrgetter("origin")


class _Array(tuple[T, ...]):
    """The operators that vectors and matrices share. As in NumPy, `+`, `-`, `*`, `/` and `**` work entry by entry.

    A number on one side goes with every entry, and a vector with every row of a matrix.
    """

    __slots__ = ()

    def _entry_by_entry(self, operation: Callable[[Any, Any], Any], other: Any) -> Self:
        if type(other) is not type(self):
            other = as_array(other) if isinstance(other, (tuple, list)) else real(other)
        if type(other) is type(self):
            if len(other) != len(self):
                raise ValueError(f"the lengths {len(self)} and {len(other)} differ; to join vectors, write (*u, *v)")
            return _wrap(type(self), map(operation, self, other))
        if isinstance(other, Matrix):
            return cast(Self, Matrix(map(operation, repeat(self), other)))
        return _wrap(type(self), map(operation, self, repeat(other)))

    def __add__(self, other: Operand) -> Self:  # type: ignore[override]
        return self._entry_by_entry(add, other)

    def __sub__(self, other: Operand) -> Self:
        return self._entry_by_entry(sub, other)

    def __mul__(self, other: Operand) -> Self:  # type: ignore[override]
        return self._entry_by_entry(mul, other)

    def __truediv__(self, other: Operand) -> Self:
        return self._entry_by_entry(truediv, other)

    def __pow__(self, other: Operand) -> Self:
        return self._entry_by_entry(pow, other)

    __radd__ = __add__
    __rmul__ = __mul__  # type: ignore[assignment]

    def __rsub__(self, other: Operand) -> Self:
        return -self + other

    def __neg__(self) -> Self:
        return _wrap(type(self), map(neg, self))  # type: ignore[arg-type]

    # Type checkers keep tuple's own signature, which tells an index from a slice.
    if not TYPE_CHECKING:

        def __getitem__(self, index: int | slice) -> Any:
            """Give a slice the operators too: on plain tuples, `u[:2] + v[:2]` would join them."""
            found = tuple.__getitem__(self, index)
            return _wrap(type(self), found) if type(index) is slice else found


class Vector(_Array[Real]):
    """A vector, made from any numbers: `Vector([1, 0.5])`. `u @ v` is the dot product."""

    __slots__ = ()

    def __new__(cls, entries: Iterable[Scalar] = ()) -> Self:
        return _wrap(cls, [entry if isinstance(entry, Real) else Real(entry) for entry in entries])

    def __matmul__(self, other: "Vector") -> Real:
        product: Real = _product(self, other)
        return product

    def __rmatmul__(self, other: Rows) -> "Vector":
        product: Vector = _product(other, self)
        return product


class Matrix(_Array[Vector]):
    """A matrix, made from its rows: `Matrix([[1, 0], [0.5, 2]])`. `@` is the matrix product."""

    __slots__ = ()

    def __new__(cls, rows: Iterable[Iterable[Scalar]] = ()) -> Self:
        return _wrap(cls, [row if isinstance(row, Vector) else Vector(row) for row in rows])

    @property
    def T(self) -> "Matrix":
        """The transpose."""
        return _wrap(Matrix, [_wrap(Vector, column) for column in zip(*self, strict=True)])

    def __matmul__(self, other: Array) -> Array:
        product: Array = _product(self, other)
        return product

    def __rmatmul__(self, other: Vector) -> Vector:
        product: Vector = _product(other, self)
        return product


def as_array(values: Sequence[Any]) -> Vector | Matrix:
    """Return a sequence of numbers as a Vector, and a sequence of rows as a Matrix."""
    if isinstance(values, (Vector, Matrix)):
        return values
    return Matrix(values) if values and isinstance(values[0], (tuple, list)) else Vector(values)


def _product(left: Sequence[Any], right: Sequence[Any]) -> Any:
    """Return left @ right. A vector counts as a row on the left of a matrix, and as a column on its right."""
    a, b = as_array(left), as_array(right)
    if isinstance(b, Vector):
        return dot(a, b) if isinstance(a, Vector) else _wrap(Vector, map(dot, a, repeat(b)))
    return matmul(a, b) if isinstance(a, Matrix) else _wrap(Vector, map(dot, repeat(a), transpose(b)))


def shape(matrix: Sequence[Sized]) -> Pair:
    """Return the numbers of rows and columns."""
    return len(matrix), len(matrix[0])


def flatten(rows: Iterable[Iterable[T]]) -> tuple[T, ...]:
    """List the cells row by row."""
    return tuple(chain.from_iterable(rows))


def reshape(cells: Sequence[T], columns: int) -> tuple[tuple[T, ...], ...]:
    """Cut a list of cells into rows of this length."""
    plain = tuple(cells)
    return tuple([plain[start : start + columns] for start in range(0, len(plain), columns)])


def transpose(matrix: Sequence[Sequence[T]]) -> tuple[tuple[T, ...], ...]:
    """Swap the rows and columns of a table of anything. A Matrix has `.T`."""
    return tuple(zip(*matrix, strict=True))


def elementwise(function: Callable[[Real], Real], matrix: Rows) -> Matrix:
    """Apply the function to every cell."""
    return _wrap(Matrix, [_wrap(Vector, map(function, row)) for row in matrix])


def total(cells: Iterable[Real]) -> Real:
    """Add the cells up."""
    integer_sum: Rational = 0
    rest = iter(cells)
    # Most sums hold only integers, which are quicker to add as Python's own.
    for cell in rest:
        if cell.places or cell.keep:
            return sum(rest, Real(integer_sum) + cell)
        integer_sum += cell.value
    return Real(integer_sum)


def _inexact_dot(u: Sequence[Real], v: Sequence[Real]) -> Real:
    """Return the dot product of long fractions. They are slow to reduce, so that is done once, at the end."""
    numerator, denominator = 0, 1
    for a, b in zip(u, v, strict=True):
        a_numerator, a_denominator = a.value.as_integer_ratio()
        b_numerator, b_denominator = b.value.as_integer_ratio()
        term_numerator, term_denominator = a_numerator * b_numerator, a_denominator * b_denominator
        common = lcm(denominator, term_denominator)
        numerator = numerator * (common // denominator) + term_numerator * (common // term_denominator)
        denominator = common
    product = Real(Fraction(numerator, denominator), INEXACT)
    return product.known_as("dot", *u, *v) if any(map(_get_origin, chain(u, v))) else product


def dot(u: Sequence[Real], v: Sequence[Real]) -> Real:
    """Return the dot product."""
    integer_sum: Rational = 0
    # As in `total`, integers take the quick way.
    for a, b in zip(u, v, strict=True):
        if a.places or b.places or a.keep or b.keep:
            if INEXACT in (a.places, b.places) and not any(map(_get_keep, chain(u, v))):
                return _inexact_dot(u, v)
            return total([a * b for a, b in zip(u, v, strict=True)])
        integer_sum += a.value * b.value
    return Real(integer_sum)


def matmul(a: Rows, b: Rows) -> Matrix:
    """Return the matrix product, as `a @ b` does."""
    columns = transpose(b)
    return _wrap(Matrix, [_wrap(Vector, map(dot, repeat(row), columns)) for row in a])


def random_vector(rng: Random, length: int, values: Sequence[Rational | float], zeros: int = 0) -> Vector:
    """Draw a vector with so many zeros, and its other entries from `values`.

    The number of zeros is not left to chance, because each one saves the student a multiplication.
    """
    entries = [0] * zeros + rng.choices(values, k=length - zeros)
    rng.shuffle(entries)
    return _wrap(Vector, map(_cached_real, entries))


def random_matrix(rng: Random, size: Pair, values: Sequence[Rational | float], zeros: int = 0) -> Matrix:
    """Draw a matrix of (rows, columns) with so many zeros, and its other cells from `values`."""
    rows, columns = size
    cells = random_vector(rng, rows * columns, values, zeros)
    return _wrap(Matrix, [_wrap(Vector, row) for row in reshape(cells, columns)])
