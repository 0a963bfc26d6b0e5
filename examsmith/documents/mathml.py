"""Reads TeX math into a MathML tree, from which the writers make HTML, Typst and terminal text.

MathML's tags are short: `mi` is a name, `mn` a number, `mo` an operator or bracket, `mrow` a group and `mtable` a
matrix. `msub`, `msup`, `munder` and `mover` hold a base and what is attached to it.
"""

import re
import unicodedata
from contextlib import suppress
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml import exceptions
from latex2mathml.converter import convert_to_element

from generator.errors import InputError, brief
from generator.text import Text

_CLOSING_BRACKETS = {"[": "]", "(": ")", "{": "}", "|": "|", "‖": "‖"}
# MathML's name for a style of letter, and Unicode's.
_ALPHABETS = {
    "bold": "BOLD",
    "bold-italic": "BOLD ITALIC",
    "double-struck": "DOUBLE-STRUCK",
    "script": "SCRIPT",
    "sans-serif": "SANS-SERIF",
}
_ACCENTS = {"^": "hat", "→": "arrow", "¯": "macron", "―": "overline", "~": "tilde", "˙": "dot"}
# latex2mathml's errors have no common base class, and TeX that ends too soon raises the last two.
_BAD_TEX_ERRORS: tuple[type[Exception], ...] = (
    *(error for error in vars(exceptions).values() if isinstance(error, type)),
    StopIteration,
    IndexError,
)
# latex2mathml does not know \arg.
_ARG_COMMAND = re.compile(r"\\arg(?![a-zA-Z])")


def _letter_in_alphabet(letter: str, alphabet: str) -> str:
    """Return Unicode's own bold, script or other form of a letter, such as 𝐖 for W. Every format can show those."""
    # "LATIN CAPITAL LETTER W" becomes "CAPITAL W".
    short_name = re.sub("^(LATIN|GREEK) | LETTER", "", unicodedata.name(letter, ""))
    for name in (f"MATHEMATICAL {alphabet} {short_name}", f"{alphabet} {short_name}"):
        with suppress(KeyError):
            return unicodedata.lookup(name)
    return letter


def accent_of(element: Element) -> str | None:
    """Return Typst's name for the accent over or under an element, such as "hat", or None if it has no accent."""
    if element.tag not in ("mover", "munder") or element[1].tag != "mo":
        return None
    name = _ACCENTS.get(element[1].text or "")
    return "underline" if name and element.tag == "munder" else name


def _tidy(element: Element) -> None:
    """Change latex2mathml's tree, in place, into one that is easier to write out. Refuse an unknown command."""
    element.text = unescape(element.text or "")
    if element.tag == "mi" and element.text.startswith("\\") and len(element.text) > 1:
        raise InputError(
            Text("unknown TeX command {name}", "无法识别 TeX 命令“{name}”").format(name=brief(element.text))
        )
    if element.tag == "mi" and element.get("mathvariant") in _ALPHABETS:
        alphabet = _ALPHABETS[element.attrib.pop("mathvariant")]
        element.text = "".join(_letter_in_alphabet(letter, alphabet) for letter in element.text)
    children = list(element)
    for child in children:
        _tidy(child)

    # \mathrm{word} arrives letter by letter, and would be set with gaps.
    is_group = element.tag == "mrow" and len(children) > 1
    if is_group and all(child.tag == "mi" and child.get("mathvariant") == "normal" for child in children):
        children[0].text = "".join(child.text or "" for child in children)
        del element[1:]

    # A matrix's brackets arrive as its neighbours. They become an attribute of the matrix.
    for before, matrix, after in zip(children, children[1:], children[2:], strict=False):
        is_between_signs = matrix.tag == "mtable" and before.tag == after.tag == "mo"
        if is_between_signs and _CLOSING_BRACKETS.get(before.text or "") == after.text:
            matrix.set("brackets", f"{before.text}{after.text}")
            element.remove(before)
            element.remove(after)


def parse_math(tex: str) -> Element:
    """Return the <math> element for a TeX formula, or raise InputError if it cannot be read."""
    try:
        math = convert_to_element(_ARG_COMMAND.sub(r"\\operatorname{arg}", tex))
    except _BAD_TEX_ERRORS:
        raise InputError(
            Text("the TeX '{tex}' cannot be read", "无法解析 TeX 公式“{tex}”").format(tex=brief(tex))
        ) from None
    _tidy(math)
    return math
