"""Writes the XHTML of QTI 2.1, whose math is MathML 2."""

from itertools import pairwise
from xml.etree.ElementTree import Element

from examsmith.documents.mathml import parse_math
from examsmith.lms.qti_package import PackageWriter, tag, xml

_MATHML = "http://www.w3.org/1998/Math/MathML"
_KEPT = {
    "mi": ("mathvariant",),
    "mn": ("mathvariant",),
    "mtext": ("mathvariant",),
    "mo": ("stretchy", "fence", "form", "accent"),
    "mspace": ("width",),
    "mfrac": ("linethickness",),
    "mover": ("accent",),
    "mtd": ("columnalign",),
    "mstyle": ("displaystyle",),
    "menclose": ("notation",),
}


def _written(element: Element) -> str:
    for before, child in pairwise([None, *element]):
        opens = before is None or (before.tag == "mo" and before.text not in (")", "]"))
        if child is not None and child.tag == "mo" and child.text == "−" and opens:
            child.set("form", "prefix")
    kept = {name: value for name, value in element.attrib.items() if name in _KEPT.get(element.tag, ())}
    if element.tag == "mo" and "fence" not in kept and element.text in tuple("()[]{}|"):
        kept["stretchy"] = "false"
    written = tag(element.tag, xml(element.text or ""), *map(_written, element), **kept)
    if brackets := element.get("brackets"):
        left, right = (tag("mo", bracket, stretchy="true") for bracket in brackets)
        return tag("mrow", left, written, right)
    return written


class XhtmlWriter(PackageWriter):
    def math(self, tex: str, display: bool) -> str:
        math = tag("math", *map(_written, parse_math(tex)), xmlns=_MATHML, display="block" if display else "inline")
        return tag("div", math) if display else math

    def table(self, rows: list[list[str]]) -> str:
        """A table's body may not be empty, so the header stands in it."""
        header = tag("tr", *(tag("th", cell) for cell in rows[0]))
        return tag("table", tag("tbody", header, *(tag("tr", *(tag("td", one) for one in row)) for row in rows[1:])))
