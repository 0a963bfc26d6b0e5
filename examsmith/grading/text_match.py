"""Compares an answer with a key as mere text, for the check on copying.

To mark every answer against every paper would be too slow. So a `signature` first finds the few keys that look like an
answer, and `distance` says how far the answer is from the student's own key. Neither decides a mark.
"""

import re
from collections import Counter
from itertools import zip_longest
from zlib import crc32

from generator.keyboard import even_out

_MAX_TEXT_LENGTH = 5000
_MAX_ARGUMENTS_LENGTH = 100
_MAX_DIGITS_APART = 3
_ROUNDING_ERROR = 0.002
# Values are cut to tenths at two different edges, so that two close values agree in at least one of the two.
_ROUNDING_OFFSETS = (0.27, 0.77)

# -0.5 or 3/4, as top and bottom. The 1 of "z1" is no number, but the 8 of the size "6x8" is.
_NUMBER = re.compile(r"(?<![a-wyzA-Z\d.])(-?\d{1,9}(?:\.\d{1,12})?)(?:/([1-9]\d{0,8}))?")
# Two letters or more, or one capital such as the node B.
_WORD = re.compile(r"[^\W\d_]{2,}|[A-Z]")
_SMALL_LETTER = re.compile(r"\b[a-z]\b")
# x, B2 or Likes, but not the σ or θ that labels a substitution.
_NAME = re.compile(r"\b(?![σθ])[^\W\d_]\w*")
# `even_out` turns the negation sign ﹁ into 「.
_NEGATION = r"([¬~!┐「」∼⌝-]|not|Not|NOT|neg|sim)? ?"
# The start of a literal, such as "¬Likes(", as its negation and its predicate.
_LITERAL = re.compile(_NEGATION + r"\b([A-Z][A-Za-z]{0,40}) ?\(")
# "P" or "¬Q", as its negation and its letter.
_PROPOSITION = re.compile(_NEGATION + r"\b([A-Z])\b")


def _values(text: str) -> list[float]:
    return [float(top) / int(bottom or 1) for top, bottom in _NUMBER.findall(text)]


def _literal_shapes(text: str) -> list[tuple[str, bool, tuple[bool, ...]]]:
    """List each literal as its predicate, whether it is negated, and which of its arguments are functions.

    "¬Likes(x, f(y))" is ("Likes", True, (False, True)), whatever its variables are called.
    """
    shapes = []
    for literal in _LITERAL.finditer(text):
        negation, predicate = literal.groups()
        depth = 1
        is_function = [False]
        for character in text[literal.end() : literal.end() + _MAX_ARGUMENTS_LENGTH]:
            if character == "(":
                depth += 1
                is_function[-1] = True
            elif character == "," and depth == 1:
                is_function.append(False)
            elif character == ")":
                depth -= 1
                if depth == 0:
                    break
        shapes.append((predicate, bool(negation), tuple(is_function)))
    return sorted(shapes)


def signature(text: str) -> frozenset[int]:
    """Return a set of hashes for an answer. Two ways of writing the same answer most likely share one of them.

    Each hash stands for one outline of the answer: its text, its rough values, or the shape of its formulas.
    """
    text = even_out(text[:_MAX_TEXT_LENGTH])
    outlines: list[object] = ["".join(text.split())]

    values = _values(text)
    # Beside several values, words are only labels.
    words = sorted({word.casefold() for word in _WORD.findall(text)}) if len(values) < 2 else []
    if values or words:
        for offset in _ROUNDING_OFFSETS:
            tenths = [int((10 * value + offset) // 1) for value in values]
            outlines += [(offset, sorted(tenths), words), (offset, "in order", tenths, words)]

    if literals := _literal_shapes(text):
        predicates = sorted({predicate for predicate, _, _ in literals})
        outlines += [literals, predicates]
    elif propositions := _PROPOSITION.findall(text):
        outlines.append(sorted((letter, bool(negation)) for negation, letter in propositions))
    elif letters := _SMALL_LETTER.findall(text):
        outlines.append(sorted(letters))
    return frozenset(crc32(repr(outline).encode()) for outline in outlines)


def _digits_apart(written: float, key: float) -> int:
    """Count the digits that differ. A wrong sign counts as one, and a difference in rounding as none."""
    if abs(written - key) < _ROUNDING_ERROR:
        return 0
    # Reading from the right lines up the decimal points.
    digit_pairs = zip_longest(reversed(f"{abs(written):.3f}"), reversed(f"{abs(key):.3f}"))
    apart = sum(written_digit != key_digit for written_digit, key_digit in digit_pairs)
    if written * key < 0:
        apart += 1
    return min(_MAX_DIGITS_APART, apart)


def _list_entries(text: str) -> Counter[str]:
    """Split a list into its entries, each as its names in sorted order, so that x/a and a/x are the same binding."""
    return Counter("".join(sorted(_NAME.findall(entry))) for entry in re.split(r"[,;\n]", text))


def distance(written: str, key: str) -> int:
    """Count the digits, and the names or list entries, that an answer has and the key has not."""
    written, key = even_out(written[:_MAX_TEXT_LENGTH]), even_out(key)
    values, key_values = _values(written), _values(key)
    if len(values) == len(key_values):
        digits = sum(map(_digits_apart, values, key_values))
    else:
        digits = (Counter(values) - Counter(key_values)).total()
    # Where the key is only numbers, the student's words are labels and units.
    if not _NAME.search(key):
        return digits
    new_names = Counter(_NAME.findall(written)) - Counter(_NAME.findall(key))
    new_entries = _list_entries(written) - _list_entries(key)
    # A single letter counts once, and anything longer twice.
    names_apart = sum(min(2, len(name)) for name in new_names.elements())
    entries_apart = sum(min(2, len(entry)) for entry in new_entries.elements())
    return digits + max(names_apart, entries_apart)
