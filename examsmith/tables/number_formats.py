"""Shows a number as its cell's format does, where that changes what it says: 80%, 0240101, 3班.

A format never takes digits away: 7.25 is 7.25, even where it shows as 7.3.
"""

import re
from functools import lru_cache

# Quoted or escaped text; then colours, padding and fill, which show nothing; then any other character.
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].|(General|G/通用格式|.)', re.IGNORECASE | re.DOTALL)
_DIGITS = ("0", "#", "?", "@", "general", "g/通用格式")
_NOT_WHOLE = (".", ",", "/", "e")


@lru_cache(maxsize=1000)
def _pieces(number_format: str) -> tuple[tuple[str, bool], ...]:
    """Split the format for positive numbers into pieces, each with whether it is a code and not mere text."""
    pieces = []
    for quoted, escaped, other in _TOKEN.findall(number_format):
        if other == ";":
            break
        if other.lower() in (*_DIGITS, *_NOT_WHOLE, "%"):
            pieces.append((other.lower(), True))
        elif text := quoted or escaped or other:
            pieces.append((text, False))
    return tuple(pieces)


def _codes(number_format: str) -> list[str]:
    return [piece for piece, is_code in _pieces(number_format) if is_code]


def _words(number_format: str) -> str:
    return "".join(piece for piece, is_code in _pieces(number_format) if not is_code).strip()


def is_fraction(number_format: str) -> bool:
    return "?/" in "".join(_codes(number_format))


def _decorates_whole_numbers(number_format: str) -> bool:
    codes = _codes(number_format)
    if not codes or any(code in _NOT_WHOLE for code in codes):
        return False
    return codes.count("0") > 1 or bool(_words(number_format))


def says_more(number_format: str) -> bool:
    """Tell whether a number in this format may read differently from the bare number."""
    return "%" in number_format or is_fraction(number_format) or _decorates_whole_numbers(number_format)


def plain(number: float) -> str:
    # A spreadsheet keeps 15 digits; past them the exponent shows that some were lost.
    return f"{number:.15g}".upper()


def _whole(digits: str, number_format: str) -> str:
    """Deal the digits to their places from the right. The first place takes all that are left."""
    places, shown = len(_codes(number_format)), []
    for piece, is_code in reversed(_pieces(number_format)):
        if is_code:
            places -= 1
            taken = digits[-1:] if places else digits
            digits = digits.removesuffix(taken)
            shown.append(taken or ("0" if piece == "0" else ""))
        else:
            shown.append(piece)
    return "".join(reversed(shown)).strip()


def as_shown(number: float, number_format: str) -> str:
    text = plain(number)
    if "%" in _codes(number_format):
        return f"{plain(100 * number)}%"
    if _words(number_format) == "%":
        return f"{text}%"
    if text.isdigit() and _decorates_whole_numbers(number_format):
        return _whole(text, number_format)
    return text
