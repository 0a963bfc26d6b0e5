"""What to accept in a blank, where an LMS matches exact text."""

from fractions import Fraction

from examsmith.lms.forms import Field, Number, Word
from generator.real import fixed, places_of

USUAL_PLACES = 3


def spellings(number: str) -> list[str]:
    """The usual ways to type an exact number, the plainest first."""
    value = Fraction(number)
    size, places = abs(value), places_of(value)
    unsigned = [fixed(size, n) for n in range(places, max(places, USUAL_PLACES) + 1)]
    unsigned += [text[1:] for text in unsigned[:1] if text.startswith("0.")]
    unsigned.append(str(size) if places else f"{int(size):,}")
    signed = [sign + text for sign in (("-", "−") if value < 0 else ("",)) for text in unsigned]
    return list(dict.fromkeys(signed + ([] if value < 0 else [("+" if value else "-") + unsigned[0]])))


def accepted(field: Field) -> list[str]:
    """List the texts that are right in a blank."""
    match field:
        case Number():
            return spellings(field.value)
        case Word():
            return list(field.accepted)
    return list(field.right)
