"""Translates TeX math into Typst's own notation for math, by way of MathML.

For example, \\frac{a}{b} becomes frac(a, b).
"""

import re
from functools import lru_cache
from itertools import count
from xml.etree.ElementTree import Element

from examsmith.documents.mathml import accent_of, parse_math
from generator.errors import InputError, brief
from generator.text import Text

# Where the children after the first are attached, for each of MathML's tags: "b" is the bottom, and "t" is the top.
_SCRIPT_SIDES = {"msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt"}
_FUNCTIONS = {"mfrac": "frac", "msqrt": "sqrt"}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")
# A number with its sign or brackets, such as 12, + 0.5 or (-3), which Typst writes just as TeX does.
_NUMBER = re.compile(r"(?<=[ {(])(?:\(-\d+(?:\.\d+)?\)(?!\^)|(?:- ?|\+ )?\d+(?:\.\d+)?(?![\d.a-z^]))")
# An argument with no braces. In \frac 12 each digit is an argument, so a placeholder cannot stand for the 12.
_BARE_ARGUMENT = re.compile(r"(frac|sqrt|binom|math\w\w|[_^]) +\d")
# A placeholder is itself a number, so that it passes through the translation unchanged.
_FIRST_PLACEHOLDER = 7_700_000
_PLACEHOLDER = re.compile(r"77\d{5}")


def typst_string(text: str) -> str:
    """Return the text as a Typst string in quotes, in which nothing is read as markup."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + _CONTROL_CHARACTER.sub(" ", escaped) + '"'


def _symbol(text: str) -> str:
    """Write a name or an operator. Punctuation is escaped, since much of it means something in Typst."""
    if len(text) > 1:
        return f"op({typst_string(text)})"
    is_punctuation = text.isascii() and not text.isalnum() and text not in "+-=<>"
    return f"\\{text}" if is_punctuation else text


def _write_children(element: Element) -> str:
    return " ".join(map(_write, element)) or '""'


def _write(element: Element) -> str:
    """Write any MathML element as Typst."""
    text = element.text or ""
    match element.tag:
        case "mn":
            return text if re.fullmatch(r"[\d.]+", text) else typst_string(text)
        case "mi" if element.get("mathvariant") == "normal" and text.isalpha():
            return f"upright({typst_string(text)})"
        case "mi" | "mo":
            return _symbol(text) if text.strip() else '""'
        case "mtext":
            return typst_string(text)
        case "mspace":
            width = re.fullmatch(r"-?[\d.]+em", element.get("width", ""))
            return f"#h({width[0]})" if width else ""
        case "mtable":
            bracket = element.get("brackets", "")[:1]
            delimiter = typst_string(bracket) if bracket else "none"
            rows = "; ".join(", ".join(map(_write_children, row)) for row in element)
            return f"mat(delim: #{delimiter}, {rows})"
        case "mrow" if len(element) and element[0].get("fence") == "true":
            return f"lr({_write_children(element)})"
        case "math" | "mrow" | "mstyle":
            return _write_children(element)
        case "mroot":
            return f"root({_write(element[1])}, {_write(element[0])})"
        case "mfrac" if element.get("linethickness") == "0":
            return f"vec(delim: #none, {', '.join(map(_write, element))})"
        case "mover" | "munder" if accent := accent_of(element):
            return f"{accent}({_write(element[0])})"
        case tag if tag in _FUNCTIONS:
            return f"{_FUNCTIONS[tag]}({', '.join(map(_write, element))})"
        case tag if tag in _SCRIPT_SIDES:
            scripts = zip(_SCRIPT_SIDES[tag], element[1:], strict=False)
            arguments = ", ".join(f"{side}: {_write(script)}" for side, script in scripts)
            return f"attach({_write(element[0])}, {arguments})"
    raise InputError(
        Text("TeX that needs <{tag}> cannot be set", "无法排版要用到“<{tag}>”的 TeX 公式").format(
            tag=brief(element.tag)
        )
    )


@lru_cache(maxsize=4096)
def _convert(tex: str) -> str:
    return _write(parse_math(tex))


def typst_math(tex: str) -> str:
    """Return a TeX formula in Typst's notation, or raise InputError if it cannot be translated.

    Translating is slow, and a formula's versions on different papers differ only in their numbers. So the numbers are
    swapped for placeholders, which lets one cached translation serve them all, and are put back afterwards.
    """
    if _PLACEHOLDER.search(tex) or _BARE_ARGUMENT.search(tex):
        return _convert(tex)
    numbers = _NUMBER.findall(tex)
    placeholders = count(_FIRST_PLACEHOLDER)
    converted = _convert(_NUMBER.sub(lambda number: str(next(placeholders)), tex))
    return _PLACEHOLDER.sub(lambda placeholder: numbers[int(placeholder[0]) - _FIRST_PLACEHOLDER], converted)
