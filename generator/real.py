"""Numbers that remember whether they could have been worked out exactly on paper."""

from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import isqrt

Rational = int | Fraction

MAX_DECIMALS = 12
INEXACT = MAX_DECIMALS + 1
# Irrational values are kept to 50 digits.
_DIGITS = Context(prec=50)
_UNDERFLOW, _OVERFLOW = -1000, 100_000
_PLACES = {2**twos * 5**fives: max(twos, fives) for twos in range(INEXACT) for fives in range(INEXACT)}
# More digits than are kept, because a large angle loses some when whole turns are taken off.
PI = Fraction("3.14159265358979323846264338327950288419716939937510582097494459230781640628620899")


def places_of(value: Rational) -> int:
    """How many decimal places the value needs, or INEXACT."""
    if value.denominator == 1:
        return 0
    return _PLACES.get(value.denominator, INEXACT)


def _units(value: Rational, places: int) -> int:
    numerator, denominator = value.as_integer_ratio()
    units: int = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    return -units if numerator < 0 else units


def round_half_up(value: Rational, places: int) -> Fraction:
    """Round as at school: a half goes away from zero."""
    return Fraction(_units(value, places), 10**places)


def fixed(value: Rational, places: int) -> str:
    units = _units(value, places)
    digits = str(abs(units)).rjust(places + 1, "0")
    return "-" * (units < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def short(value: Rational, places: int) -> str:
    """At most this many places, without trailing zeros."""
    return fixed(value, places_of(round_half_up(value, places)))


def _quotient(a: Rational, b: Rational) -> Rational:
    return a if b == 1 else Fraction(a, b)


class Real:
    """A rational value, and the most decimal places that it or anything it was computed from needs.

    With `keep`, each result computed from it is rounded to that many places, as a student's are.
    """

    __slots__ = ("keep", "places", "value")

    def __init__(self, value: Rational, places: int | None = None, keep: int = 0) -> None:
        self.value: Rational = value.numerator if value.denominator == 1 else value
        self.places = places_of(value) if places is None else places
        self.keep = keep

    def _result(self, value: Rational, other: "Real") -> "Real":
        places, keep = self.places if self.places > other.places else other.places, self.keep or other.keep
        if value.denominator == 1:
            return (not (places or keep) and _SMALL.get(value.numerator)) or Real(value, places, keep)
        if places < INEXACT:
            places = max(places, places_of(value))
        return Real(round_half_up(value, keep) if keep else value, places, keep)

    def derive(self, value: Rational) -> "Real":
        """A value that was computed from this one."""
        return self._result(value, self)

    def __add__(self, other: "Real | Rational") -> "Real":
        other = other if isinstance(other, Real) else Real(other)
        return self._result(self.value + other.value, other)

    def __sub__(self, other: "Real | Rational") -> "Real":
        other = other if isinstance(other, Real) else Real(other)
        return self._result(self.value - other.value, other)

    def __mul__(self, other: "Real | Rational") -> "Real":
        other = other if isinstance(other, Real) else Real(other)
        return self._result(self.value * other.value, other)

    def __truediv__(self, other: "Real | Rational") -> "Real":
        other = real(other)
        divisor = round_half_up(other.value, self.keep) if self.keep else other.value
        return self._result(_quotient(self.value, divisor), other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Rational) -> "Real":
        return -self + other

    def __rtruediv__(self, other: Rational) -> "Real":
        return real(other) / self

    def __neg__(self) -> "Real":
        return Real(-self.value, self.places, self.keep)

    def __abs__(self) -> "Real":
        return -self if self.value < 0 else self

    def __eq__(self, other: object) -> bool:
        return self.value == (other.value if isinstance(other, Real) else other)

    def __lt__(self, other: "Real | Rational") -> bool:
        return self.value < (other.value if isinstance(other, Real) else other)

    def __gt__(self, other: "Real | Rational") -> bool:
        return self.value > (other.value if isinstance(other, Real) else other)

    def __le__(self, other: "Real | Rational") -> bool:
        return self.value <= (other.value if isinstance(other, Real) else other)

    def __ge__(self, other: "Real | Rational") -> bool:
        return self.value >= (other.value if isinstance(other, Real) else other)

    def __hash__(self) -> int:
        return hash(self.value)

    def __repr__(self) -> str:
        return f"Real({self.show(MAX_DECIMALS)})"

    def show(self, decimals: int) -> str:
        """The value as a key prints it: in full where it is exact, else with all the places asked for."""
        return (
            str(self.value) if isinstance(self.value, int) else fixed(self.value, min(places_of(self.value), decimals))
        )


# Most results are these, and to find one is quicker than to make it.
_SMALL = {number: Real(number) for number in range(-200, 201)}
# A masked score: far enough down that its exponential is zero.
MINUS_INFINITY = Real(-(10**100))


def real(value: Real | Rational) -> Real:
    return value if isinstance(value, Real) else Real(value)


def _decimal(x: Real) -> Decimal:
    return _DIGITS.divide(x.value.numerator, x.value.denominator)


@lru_cache(maxsize=1024)
def _exp(x: Decimal) -> Fraction:
    return Fraction(_DIGITS.exp(x))


def exp(x: Real) -> Real:
    if x.value < _UNDERFLOW:
        return Real(0, INEXACT, x.keep)
    if x.value > _OVERFLOW:
        raise OverflowError("the exponent is too large")
    return x.derive(_exp(_decimal(x)))


def ln(x: Real) -> Real:
    return x.derive(Fraction(_DIGITS.ln(_decimal(x))))


def sqrt(x: Real) -> Real:
    root = Fraction(isqrt(x.value.numerator), isqrt(x.value.denominator))
    return x.derive(root if root * root == x.value else Fraction(_DIGITS.sqrt(_decimal(x))))


def power(base: Real, exponent: Fraction) -> Real:
    """Of a positive base. It is exact where the root is: 10000 to the 1/2 is 100."""
    near = exp(ln(Real(base.value)) * exponent).value
    neat = round_half_up(near, MAX_DECIMALS)
    return base.derive(neat if neat**exponent.denominator == Fraction(base.value) ** exponent.numerator else near)


def _wave(x: Real, degree: int) -> Real:
    """The Taylor series that starts at x to this degree: 1 for the sine, 0 for the cosine."""
    angle = _decimal(Real((x.value + PI) % (2 * PI) - PI))
    term = whole = angle if degree else Decimal(1)
    factor = _DIGITS.minus(_DIGITS.multiply(angle, angle))
    for n in range(degree + 2, 64, 2):
        term = _DIGITS.divide(_DIGITS.multiply(term, factor), n * (n - 1))
        whole = _DIGITS.add(whole, term)
    return x.derive(Fraction(whole))


def sin(x: Real) -> Real:
    return _wave(x, 1)


def cos(x: Real) -> Real:
    return _wave(x, 0)


def tanh(x: Real) -> Real:
    small = exp(-2 * abs(x))
    size = (1 - small) / (1 + small)
    return size if x >= 0 else -size
