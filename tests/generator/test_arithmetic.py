"""What the author of a kind can do with numbers, vectors and matrices."""

import math
import operator
import pickle
from fractions import Fraction

import numpy as np
import pytest

from examsmith.kinds import Matrix, MatrixField, Model, Numbers, Real, Vector, VectorField, Work, dot, matmul, sqrt
from generator.fields import map_numbers
from generator.real import INEXACT

W, U, B = [[1, 2, 0], [-3, 0.5, 4]], [2, -1, 0.25], [1, -2]


def floats(value):
    return float(value) if isinstance(value, Real) else [floats(item) for item in value]


def plain(value):
    return tuple(map(plain, value)) if isinstance(value, list) else Real(value)


@pytest.mark.parametrize(
    "formula",
    [
        lambda w, u, b, x: w @ u + b,
        lambda w, u, b, x: b @ w - u,
        lambda w, u, b, x: w.T @ w / 4,
        lambda w, u, b, x: -w * x + 0.5 * w,
        lambda w, u, b, x: x * u * u - x,
        lambda w, u, b, x: 1 - u / x,
        lambda w, u, b, x: x - w**2,
        lambda w, u, b, x: w + u,
        lambda w, u, b, x: u - w,
        lambda w, u, b, x: u[:2] + u[1:],
        lambda w, u, b, x: 2 * w[:1] @ u,
        lambda w, u, b, x: w[0] + w[1],
        lambda w, u, b, x: (u @ u) ** 0.5 + x**-2 + 2**x + (-x) ** 3,
    ],
)
def test_operators_agree_with_numpy(formula):
    expected = formula(np.array(W), np.array(U), np.array(B), 2.5)
    found = np.array(floats(formula(Matrix(W), Vector(U), Vector(B), Real(2.5))))
    assert found.shape == np.shape(expected)
    assert found == pytest.approx(expected, abs=1e-12)


def test_plain_tuples_mix_with_arrays():
    expected = Matrix(W) @ Vector(U)
    assert plain(W) @ Vector(U) == Matrix(W) @ plain(U) == expected == (0, -5.5)
    assert plain(B) + expected == expected + plain(B) == (1, -7.5)
    assert dot(plain(U), plain(U)) == 5.0625
    assert matmul((plain(B),), plain(W)) == ((7, 1, -8),)


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.matmul])
def test_lengths_that_differ_are_refused(operation):
    for left in (Vector(U), Matrix(W), plain(U)):
        with pytest.raises(ValueError):
            operation(left, Vector(B))


def test_a_float_is_the_decimal_that_was_typed():
    total = Real(0.1) + 0.2
    assert (total.value, total.places) == (Fraction(3, 10), 1)
    assert total == 0.3 and total <= 0.3 and total >= 0.3 and not total < 0.3 and not total > 0.3
    assert total in {0.3} and Real(2) in {2} and total < math.inf
    assert float(total) == 0.3


def test_only_zero_is_false():
    assert [bool(x) for x in (Real(0), Real(2) - 2, Real(0.001), Real(-1))] == [False, False, True, True]


def test_a_power_is_exact_only_where_it_can_be_worked_exactly():
    assert (Real(1000) ** Fraction(1, 3)).places == 0 and Real(1000) ** Fraction(1, 3) == 10
    assert (Real(0.5) ** 3).places == 3
    assert (Real(2) ** 0.5).places == (Real(2) ** sqrt(2)).places == INEXACT


def test_a_wild_exponent_fails_at_once():
    with pytest.raises(OverflowError):
        Real(2) ** Real(10**9)
    with pytest.raises(ValueError, match="negative"):
        Real(-8) ** 0.5


class Layer(Model):
    weights: MatrixField
    bias: VectorField


def test_fields_keep_their_operators():
    layer = Layer.read({"weights": W, "bias": B})
    assert layer.data() == {"weights": W, "bias": B}
    for same in (layer, map_numbers(lambda x: x, layer)):
        assert same.weights.T @ same.bias == (7, 1, -8)
    assert pickle.loads(pickle.dumps(layer.weights)).T == layer.weights.T


@pytest.mark.parametrize("rounded", [False, True])
def test_a_part_comes_back_with_operators(rounded):
    work = Work(3, own={"u": Numbers((plain([5, 6]),), 3), "m": Numbers(plain([[5, 6]]), 3)}, rounded=rounded)
    assert 2 * work.part("b", plain(B)) == (2, -4)
    assert work.part("w", plain(W)).T[0] == (1, -3)
    assert 2 * work.part("u", plain(B)) == (10, 12)
    assert work.part("m", plain([B])).T == ((5,), (6,))
