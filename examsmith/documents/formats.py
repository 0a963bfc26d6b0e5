"""Writes a page in each format, from that format's template."""

import re
from collections.abc import Sequence

from examsmith.documents.html_writer import HtmlWriter
from examsmith.documents.latex_writer import LatexWriter
from examsmith.documents.markdown_writer import MarkdownWriter, spaced
from examsmith.documents.pages import Page
from examsmith.documents.pictures import qr_modules, qr_runs, qr_svg
from examsmith.documents.typst_math import string
from examsmith.documents.typst_writer import TypstWriter
from examsmith.documents.writer import Writer, templates

FORMATS = ("pdf", "tex", "md", "docx", "html")
# What pdfLaTeX can set: Latin letters and common punctuation.
_NEEDS_XELATEX = re.compile(r"[^\x00-\u017f\u2013\u2014\u2018\u2019\u201c\u201d\u2020\u2026]")


def _fill(template: str, page: Page, write: Writer, **more: object) -> str:
    with page.overlay.blaming():
        found = templates(page.overlay).get_template(f"papers/{template}.j2")
        return found.render(page=page, write=write, words=page.words, **more)


def typst_source(page: Page) -> str:
    room = 82 if page.layout.sealed else 88
    write, in_box = TypstWriter(page.language, room), TypstWriter(page.language, room // 2 - 4)
    return _fill("page.typ", page, write, in_box=in_box, string=string, qr_svg=qr_svg)


def blank_pages_source(pages: Sequence[Page]) -> str:
    """Typst for one page each, to stand behind their last. They are of one exam, so they share a layout."""
    backs = [(page.label, qr_svg(page.code)) for page in pages]
    return _fill("blank.typ", pages[0], TypstWriter(pages[0].language), string=string, backs=backs)


def text_files(page: Page, suffix: str) -> dict[str, str]:
    """The page as tex, md or html, and any files that go with it, by their paths."""
    name = f"{page.code}.{suffix}"
    if suffix == "md":
        markdown = MarkdownWriter(page.language, page.code)
        return {name: re.sub(r"\n{3,}", "\n\n", spaced(_fill("page.md", page, markdown))), **markdown.pictures}
    if suffix == "html":
        return {name: _fill("page.html", page, HtmlWriter(page.language), qr_svg=qr_svg)}
    latex = LatexWriter(page.language, page.layout.columns)
    body = _fill("body.tex", page, latex, qr_runs=qr_runs, qr_modules=qr_modules)
    return {name: _fill("preamble.tex", page, latex, xelatex=bool(_NEEDS_XELATEX.search(body))) + body}
