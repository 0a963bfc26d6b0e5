"""Works out a parsed answer: numbers, closed forms and arrays of them."""

from collections.abc import Callable
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import Union

from lark import Token, v_args
from lark.visitors import Transformer_NonRecursive

from generator.matrices import transpose
from generator.real import MINUS_INFINITY, Real, cos, exp, ln, round_half_up, sin, sqrt, tanh
from generator.text import Text
from graders.reading.parsing import Undecided

Value = Union[Fraction, tuple["Value", ...]]  # noqa: UP007 (a forward reference cannot stand beside `|`)

INFINITY = Fraction(-MINUS_INFINITY.value)
# Stands in a cell that was left empty. No number that can be typed is as large.
EMPTY = INFINITY + 1
_LARGEST, _LARGEST_EXPONENT, _PLACES = 10**60, 130, 60
_FUNCTIONS = {"exp": exp, "ln": ln, "tanh": tanh, "sin": sin, "cos": cos}

_TOO_LARGE = Text("A value is too large to work out.", "数值过大，无法计算。")
_UNDEFINED = Text("The expression has no value.", "该表达式没有意义。")
_UNWORKED = Text("An operation on whole arrays is left undone.", "矩阵或向量的运算没有算出结果。")


def _number(value: Value) -> Fraction:
    if isinstance(value, tuple):
        raise Undecided(_UNWORKED)
    return value


def _bounded(value: Fraction | int) -> Fraction:
    if not -_LARGEST <= value <= _LARGEST:
        raise Undecided(_TOO_LARGE)
    return round_half_up(value, _PLACES) if value.denominator > _LARGEST else Fraction(value)


def _each(function: Callable[[Fraction], Fraction], value: Value) -> Value:
    return tuple(_each(function, item) for item in value) if isinstance(value, tuple) else function(value)


def _combine(operation: Callable[[Fraction, Fraction], Fraction], left: Value, right: Fraction) -> Value:
    if operation is truediv and right == 0:
        raise Undecided(_UNDEFINED)
    return _each(lambda x: _bounded(operation(_bounded(x), _bounded(right))), left)


def _call(name: str, x: Fraction) -> Fraction:
    if name == "exp" and x > _LARGEST_EXPONENT:
        raise Undecided(_TOO_LARGE)
    if name == "ln" and x <= 0:
        raise Undecided(_UNDEFINED)
    return _bounded(_FUNCTIONS[name](Real(x)).value)


@v_args(inline=True)
class Arithmetic(Transformer_NonRecursive[Token, Value]):
    def NUMBER(self, token: Token) -> Value:
        return _bounded(Fraction(token))

    def E(self, token: Token) -> Value:
        return _call("exp", Fraction(1))

    def INFINITY(self, token: Token) -> Value:
        return INFINITY

    def EMPTY(self, token: Token) -> Value:
        return EMPTY

    def series(self, *items: Value) -> Value:
        return items[0] if len(items) == 1 else items

    def chain(self, *steps: Value) -> Value:
        return steps[-1]

    def percent(self, x: Fraction) -> Value:
        return x / 100

    def negate(self, x: Value) -> Value:
        return _each(lambda cell: -cell, x)

    def add(self, x: Value, y: Value) -> Value:
        return _combine(add, _number(x), _number(y))

    def subtract(self, x: Value, y: Value) -> Value:
        return _combine(sub, _number(x), _number(y))

    def multiply(self, x: Value, y: Value) -> Value:
        return _combine(mul, y, _number(x)) if isinstance(y, tuple) else _combine(mul, x, y)

    def divide(self, x: Value, y: Value) -> Value:
        return _combine(truediv, x, _number(y))

    def power(self, x: Value, y: Value) -> Value:
        base, exponent = _bounded(_number(x)), _number(y)
        if base == 0 and exponent <= 0:
            raise Undecided(_UNDEFINED)
        if exponent.denominator == 1 and abs(exponent) <= _LARGEST_EXPONENT:
            return _bounded(base**exponent.numerator)
        return _call("exp", exponent * _call("ln", base))

    def root(self, x: Value) -> Value:
        if _number(x) < 0:
            raise Undecided(_UNDEFINED)
        return _bounded(sqrt(Real(_bounded(_number(x)))).value)

    def call(self, name: Token, x: Value) -> Value:
        return _call(name.lstrip("\\").lower(), _number(x))

    def transposed(self, x: Value) -> Value:
        rows = [row for row in x if isinstance(row, tuple)] if isinstance(x, tuple) else []
        is_matrix = isinstance(x, tuple) and len(rows) == len(x) and len(set(map(len, rows))) == 1
        return transpose(rows) if is_matrix else x
