"""Writes a number as its cell's format shows it, where that changes what it means: 80%, 0240101, 3班.

A format such as `000"班"` is made of *codes*, which stand for digits and signs, and of literal text. Here a format
never takes digits away: 7.25 stays 7.25, even where the screen shows 7.3.
"""

import re
from functools import lru_cache

# One piece of a format: "quoted" or \escaped text; a colour or padding, which shows nothing; or anything else.
_PIECE = re.compile(r'"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].|(General|G/通用格式|.)', re.IGNORECASE | re.DOTALL)
_DIGIT_CODES = ("0", "#", "?", "@", "general", "g/通用格式")
# Codes for more than the digits of a whole number: decimals, thousands, a fraction or an exponent.
_ARITHMETIC_CODES = (".", ",", "/", "e")


@lru_cache(maxsize=1000)
def _pieces(number_format: str) -> tuple[tuple[str, bool], ...]:
    """Split a format into its pieces, each with whether it is a code."""
    pieces = []
    for quoted, escaped, other in _PIECE.findall(number_format):
        if other == ";":
            break  # What follows is the format for negative numbers.
        if other.lower() in (*_DIGIT_CODES, *_ARITHMETIC_CODES, "%"):
            pieces.append((other.lower(), True))
        elif text := quoted or escaped or other:
            pieces.append((text, False))
    return tuple(pieces)


def _codes(number_format: str) -> list[str]:
    return [piece for piece, is_code in _pieces(number_format) if is_code]


def _literal_text(number_format: str) -> str:
    return "".join(piece for piece, is_code in _pieces(number_format) if not is_code).strip()


def is_fraction(number_format: str) -> bool:
    """Tell whether a format shows 0.5 as 1/2."""
    return "?/" in "".join(_codes(number_format))


def _decorates_whole_numbers(number_format: str) -> bool:
    """Tell whether a format adds leading zeros or words to a whole number."""
    codes = _codes(number_format)
    if not codes or any(code in _ARITHMETIC_CODES for code in codes):
        return False
    return codes.count("0") > 1 or _literal_text(number_format) != ""


def changes_meaning(number_format: str) -> bool:
    """Tell whether a number in this format may read differently from the bare number."""
    return "%" in number_format or is_fraction(number_format) or _decorates_whole_numbers(number_format)


def number_text(number: float) -> str:
    """Write a number with no format. A spreadsheet keeps 15 digits; past them, an exponent shows that some are lost."""
    return f"{number:.15g}".upper()


def _fill_in_digits(digits: str, number_format: str) -> str:
    """Put a whole number's digits in place of the codes, from the right. The leftmost code takes all that are left."""
    codes_left = len(_codes(number_format))
    from_the_right = []
    for piece, is_code in reversed(_pieces(number_format)):
        if not is_code:
            from_the_right.append(piece)
            continue
        codes_left -= 1
        taken = digits[-1:] if codes_left else digits
        digits = digits.removesuffix(taken)
        if taken:
            from_the_right.append(taken)
        elif piece == "0":
            from_the_right.append("0")
    return "".join(reversed(from_the_right)).strip()


def as_shown(number: float, number_format: str) -> str:
    """Write a number with the per cent sign, leading zeros or words that its format adds."""
    if "%" in _codes(number_format):
        return f"{number_text(100 * number)}%"
    text = number_text(number)
    # As literal text, a per cent sign does not multiply the number by 100.
    if _literal_text(number_format) == "%":
        return f"{text}%"
    if text.isdigit() and _decorates_whole_numbers(number_format):
        return _fill_in_digits(text, number_format)
    return text
