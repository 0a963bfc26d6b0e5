"""Compares an answer with a key as mere text, which is quick enough to do for every paper of an exam."""

import re
from collections import Counter
from itertools import zip_longest
from zlib import crc32

from generator.keyboard import even_out

_LONGEST = 5000
_NUMBER = re.compile(r"(?<![a-wyzA-Z\d.])(-?\d{1,9}(?:\.\d{1,12})?)(?:/([1-9]\d{0,8}))?")
_WORD = re.compile(r"[^\W\d_]{2,}|[A-Z]")
_LETTER = re.compile(r"\b[a-z]\b")
_NAME = re.compile(r"\b(?![σθ])[^\W\d_]\w*")
# Evening out turns the negation sign ﹁ into 「.
_SIGN = r"([¬~!┐「」∼⌝-]|not|Not|NOT|neg|sim)? ?"
_LITERAL = re.compile(_SIGN + r"\b([A-Z][A-Za-z]{0,40}) ?\(")
_PROPOSITION = re.compile(_SIGN + r"\b([A-Z])\b")
_MOST_DIGITS = 3


def _values(text: str) -> list[float]:
    return [float(top) / int(bottom or 1) for top, bottom in _NUMBER.findall(text)]


def _literals(text: str) -> list[tuple[str, bool, tuple[bool, ...]]]:
    """List each predicate with its sign, and which of its arguments have arguments of their own."""
    found = []
    for literal in _LITERAL.finditer(text):
        depth, nested = 1, [False]
        for character in text[literal.end() : literal.end() + 100]:
            if character == "(":
                depth, nested[-1] = depth + 1, True
            elif character == "," and depth == 1:
                nested.append(False)
            elif character == ")" and (depth := depth - 1) == 0:
                break
        found.append((literal[2], bool(literal[1]), tuple(nested)))
    return sorted(found)


def signature(text: str) -> frozenset[int]:
    """Return numbers of which two ways to write one answer most likely share one.

    They stand for the text itself, its rough values, and what is left of logic in any order and with any variables.
    """
    text = even_out(text[:_LONGEST])
    values = _values(text)
    words = sorted({word.casefold() for word in _WORD.findall(text)}) if len(values) < 2 else []
    forms: list[object] = ["".join(text.split())]
    # Values are rounded two ways, since one may lie on an edge.
    for shift in (0.27, 0.77) if values or words else ():
        rough = [int((10 * value + shift) // 1) for value in values]
        forms += [(shift, sorted(rough), words), (shift, "in order", rough, words)]
    if literals := _literals(text):
        forms += [literals, sorted({name for name, _, _ in literals})]
    elif propositions := sorted((name, bool(sign)) for sign, name in _PROPOSITION.findall(text)):
        forms.append(propositions)
    elif letters := sorted(_LETTER.findall(text)):
        forms.append(letters)
    return frozenset(crc32(repr(form).encode()) for form in forms)


def _digits_apart(written: float, key: float) -> int:
    """Count the digits that differ. A wrong sign is one, and a difference in rounding none."""
    if abs(written - key) < 0.002:
        return 0
    first, second = (f"{abs(value):.3f}"[::-1] for value in (written, key))
    digits = sum(a != b for a, b in zip_longest(first, second))
    return min(_MOST_DIGITS, digits + (written * key < 0))


def _entries(text: str) -> Counter[str]:
    """Split a list into its entries, each as its names in one order: x/a and a/x are one binding."""
    return Counter("".join(sorted(_NAME.findall(entry))) for entry in re.split(r"[,;\n]", text))


def distance(written: str, key: str) -> int:
    """Count the digits and entries that an answer has, and the key has not. An entry past one letter counts twice."""
    written, key = even_out(written[:_LONGEST]), even_out(key)
    values, key_values = _values(written), _values(key)
    if len(values) == len(key_values):
        digits = sum(map(_digits_apart, values, key_values))
    else:
        digits = (Counter(values) - Counter(key_values)).total()
    # Where the key is only numbers, her words are labels and units.
    if not _NAME.search(key):
        return digits
    names = Counter(_NAME.findall(written)) - Counter(_NAME.findall(key))
    entries = _entries(written) - _entries(key)
    return digits + max(sum(min(2, len(one)) for one in new.elements()) for new in (names, entries))
