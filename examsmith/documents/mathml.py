"""TeX math as a MathML tree that the writers can walk."""

import re
import unicodedata
from contextlib import suppress
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml import exceptions
from latex2mathml.converter import convert_to_element

from generator.errors import InputError, brief

_CLOSERS = {"[": "]", "(": ")", "{": "}", "|": "|", "‖": "‖"}
_ALPHABETS = {
    "bold": "BOLD",
    "bold-italic": "BOLD ITALIC",
    "double-struck": "DOUBLE-STRUCK",
    "script": "SCRIPT",
    "sans-serif": "SANS-SERIF",
}
_ACCENTS = {"^": "hat", "→": "arrow", "¯": "macron", "―": "overline", "~": "tilde", "˙": "dot"}
_FAULTS: tuple[type[Exception], ...] = (
    *(fault for fault in vars(exceptions).values() if isinstance(fault, type)),
    StopIteration,
    IndexError,
)


def _styled(letter: str, alphabet: str) -> str:
    """Unicode has bold and other letters of its own, and they are the only ones that every format shows."""
    plain = re.sub("^(LATIN|GREEK) | LETTER", "", unicodedata.name(letter, ""))
    for name in (f"MATHEMATICAL {alphabet} {plain}", f"{alphabet} {plain}"):
        with suppress(KeyError):
            return unicodedata.lookup(name)
    return letter


def accent_of(element: Element) -> str | None:
    """The name of the mark over or under a formula, as Typst has it."""
    if element.tag not in ("mover", "munder") or element[1].tag != "mo":
        return None
    name = _ACCENTS.get(element[1].text or "")
    return "underline" if name and element.tag == "munder" else name


def _tidy(element: Element) -> None:
    """Decode the text, and move each matrix's brackets, which arrive as its siblings, onto it."""
    element.text = unescape(element.text or "")
    if element.tag == "mi" and element.text.startswith("\\") and len(element.text) > 1:
        raise InputError(f"unknown TeX command {brief(element.text)}")
    if element.tag == "mi" and element.get("mathvariant") in _ALPHABETS:
        element.text = "".join(_styled(letter, _ALPHABETS[element.attrib["mathvariant"]]) for letter in element.text)
        del element.attrib["mathvariant"]
    children = list(element)
    for child in children:
        _tidy(child)
    # \mathrm{word} arrives letter by letter, and would be set with gaps.
    if (
        element.tag == "mrow"
        and len(children) > 1
        and all(c.tag == "mi" and c.get("mathvariant") == "normal" for c in children)
    ):
        children[0].text = "".join(child.text or "" for child in children)
        del element[1:]
    for before, table, after in zip(children, children[1:], children[2:], strict=False):
        if table.tag == "mtable" and before.tag == after.tag == "mo" and _CLOSERS.get(before.text or "") == after.text:
            table.set("brackets", f"{before.text}{after.text}")
            element.remove(before)
            element.remove(after)


def parse_math(tex: str) -> Element:
    try:
        math = convert_to_element(re.sub(r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}", tex))
    except _FAULTS:
        raise InputError(f"the TeX '{brief(tex)}' cannot be read") from None
    _tidy(math)
    return math
