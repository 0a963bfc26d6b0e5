"""Lists the spellings to accept in a blank, for an LMS that matches exact text."""

from fractions import Fraction

from generator.real import fixed, places_of
from graders.facets.forms import Field, Number, Word

USUAL_PLACES = 3


def spellings(number: str) -> list[str]:
    """List the usual ways to type an exact number, the plainest first: 0.5, 0.50, 0.500, .5, 1/2, +0.5."""
    value = Fraction(number)
    size, places = abs(value), places_of(value)
    unsigned = [fixed(size, n) for n in range(places, max(places, USUAL_PLACES) + 1)]
    plainest = unsigned[0]
    if plainest.startswith("0."):
        unsigned.append(plainest[1:])
    unsigned.append(str(size) if places else f"{int(size):,}")
    if value < 0:
        signed = [sign + text for sign in ("-", "−") for text in unsigned]
    else:
        signed = [*unsigned, f"+{plainest}" if value else f"-{plainest}"]
    return list(dict.fromkeys(signed))


def accepted(field: Field) -> list[str]:
    """List the texts that are right in a blank."""
    match field:
        case Number():
            return spellings(field.value)
        case Word():
            return list(field.accepted)
    return list(field.right)
