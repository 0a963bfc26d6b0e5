"""Writes HTML that needs no script and no other file."""

from html import escape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from examsmith.documents.mathml import parse_math
from examsmith.documents.writer import Writer, svg
from generator.figures import Figure

_BREAK_BEFORE = ("=", "≈", "+", "∧", "∨", "→")
_KEPT = ("mathvariant", "width", "linethickness", "accent", "fence", "form")


def _for_browsers(element: Element) -> None:
    """Brackets are drawn by CSS, because they stretch only where a math font is installed."""
    brackets = element.get("brackets")
    element.attrib = {name: value for name, value in element.attrib.items() if name in _KEPT}
    if brackets:
        element.set("data-brackets", brackets)
    if element.tag == "mo" and "fence" not in element.attrib:
        element.set("stretchy", "false")
    if element.tag == "mo" and len(element.text or "") > 1:
        element.tag = "mi"
    for before, child in pairwise([None, *element]):
        if child is not None:
            if child.text == "−" and (before is None or (before.tag == "mo" and before.text not in (")", "]"))):
                child.set("form", "prefix")
            _for_browsers(child)


def _pieces(row: Element, display: bool) -> list[Element]:
    """Browsers do not break a formula, so a long one is written as several that can go on to the next line."""
    pieces: list[Element] = []
    for child in row:
        joins = child.tag == "mo" and child.text in _BREAK_BEFORE
        if not pieces or (joins and len(pieces[-1]) > 1) or pieces[-1][-1].tag == "mspace":
            pieces.append(Element("math", displaystyle=str(display).lower()))
        if joins:
            child.set("form", "infix")
        pieces[-1].append(child)
    return pieces


class HtmlWriter(Writer):
    def text(self, text: str) -> str:
        return escape(text)

    def styled(self, style: str, content: str) -> str:
        return f"<{style}>{content}</{style}>"

    def math(self, tex: str, display: bool) -> str:
        math = parse_math(tex)
        _for_browsers(math)
        pieces = _pieces(math[0], display)
        written = "<wbr>".join(tostring(piece, encoding="unicode", short_empty_elements=False) for piece in pieces)
        return f'<div class="formula">{written}</div>' if display else written

    def figure(self, name: str, figure: Figure, description: str) -> str:
        return f'<figure role="img" aria-label="{escape(description)}">{svg(figure)}</figure>'

    def table(self, rows: list[list[str]]) -> str:
        header = "".join(f"<th>{cell}</th>" for cell in rows[0])
        body = "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows[1:])
        return f"<table><thead><tr>{header}</tr></thead><tbody>\n{body}\n</tbody></table>"

    def items(self, items: list[str], numbered: bool) -> str:
        tag = "ol" if numbered else "ul"
        return f"<{tag}>" + "\n".join(f"<li>{item}</li>" for item in items) + f"</{tag}>"

    def paragraph(self, content: str, leads_in: bool) -> str:
        return f'<p class="lead">{content}</p>' if leads_in else f"<p>{content}</p>"

    def line_break(self) -> str:
        return "<br>"
