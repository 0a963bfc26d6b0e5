"""Writes statements and solutions as the XHTML of QTI 2.1.

Its math is MathML 2, which is stricter than a browser's, so only the attributes that it allows are kept.
"""

from xml.etree.ElementTree import Element

from examsmith.documents.mathml import parse_math
from examsmith.lms.qti_package import PackageWriter, tag, xml

_MATHML = "http://www.w3.org/1998/Math/MathML"
_ALLOWED_ATTRIBUTES = {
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


def _mathml_2(element: Element) -> str:
    """Write an element of a browser's MathML, and its children, as MathML 2."""
    # A minus at the start or after an operator is a sign, and is set close to its number.
    expects_operand = True
    for child in element:
        if expects_operand and child.tag == "mo" and child.text == "−":
            child.set("form", "prefix")
        expects_operand = child.tag == "mo" and child.text not in (")", "]")
    kept = {name: value for name, value in element.attrib.items() if name in _ALLOWED_ATTRIBUTES.get(element.tag, ())}
    if element.tag == "mo" and "fence" not in kept and element.text in tuple("()[]{}|"):
        kept["stretchy"] = "false"
    written = tag(element.tag, xml(element.text or ""), *map(_mathml_2, element), **kept)
    if brackets := element.get("brackets"):
        left, right = (tag("mo", bracket, stretchy="true") for bracket in brackets)
        return tag("mrow", left, written, right)
    return written


class XhtmlWriter(PackageWriter):
    def math(self, tex: str, display: bool) -> str:
        math = tag("math", *map(_mathml_2, parse_math(tex)), xmlns=_MATHML, display="block" if display else "inline")
        return tag("div", math) if display else math

    def table(self, rows: list[list[str]]) -> str:
        """Write a table. The header stands in its body, since a body may not be empty."""
        header = tag("tr", *(tag("th", cell) for cell in rows[0]))
        body = [tag("tr", *(tag("td", cell) for cell in row)) for row in rows[1:]]
        return tag("table", tag("tbody", header, *body))
