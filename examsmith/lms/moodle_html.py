"""Writes statements and solutions as the HTML that Moodle takes: TeX for its MathJax, and pictures as attached files.

Moodle runs filters over a question's text, which would turn P(y) into an emoticon or {1: into a blank. `guarded`
hides such text from them.
"""

import re
from collections.abc import Callable
from html import escape
from itertools import chain

from examsmith.documents.svg import svg
from examsmith.documents.writer import Writer
from generator.figures import Figure
from generator.text import Language
from generator.wording import Passage

# Moodle's stock emoticons, by which P(y) would become a P and a raised thumb.
_EMOTICONS = (
    *":-) :) :-D :-/ V-. :-P :-p B-) ^-) :-( :( 8-) :-I :-X :-o :o) 8-o P-| 8-[ xx-P |-. }-] ^-^".split(),  # noqa: SIM905
    *(f"({word})" for word in ("h", "heart", "y", "yes", "n", "no", "martin", " ")),
)
# The end of any entity makes the eyes of a wink.
_WINKS = re.compile(r";[-)]+")
# The brace of {1:NUMERICAL:=4} or {#1}.
_STARTS_A_FIELD = re.compile(r"\{(?=\d*:|#)")
# A dollar, or the backslash of \(, \[ or \begin.
_STARTS_MATH = re.compile(r"\\(?=[(\[$\\]|begin|ref|eqref|\Z)|\$")
# A line of Markdown that begins with a space, "- " or "1. ".
_LIST_OR_INDENT = re.compile(r"\n(?:[ \t]|(?:[-+*]|\d+[.)])\s)")
# The line under a table's header, such as |---|:-:|.
_TABLE_RULE = re.compile(r"\|(?::?-+:?\|)+")
_DIGITS = re.compile(r"([0-9]+)")
_GAP = re.compile(r" \\q?quad ")
_PAIRS = (("{", "}"), ("\\begin", "\\end"), ("\\left", "\\right"))
_PIXELS_A_POINT = 4 / 3
_MOST_SHAPES = 20_000


def guarded(html: str) -> str:
    """Hide from Moodle, as entities, whatever would pass for a blank, a file or an emoticon. It looks the same."""
    html = _STARTS_A_FIELD.sub("&#123;", html).replace("@@PLUGINFILE@@", "&#64;@PLUGINFILE@@")
    # Our own pictures do refer to files.
    html = html.replace('<img src="&#64;', '<img src="@')
    for emoticon in _EMOTICONS:
        if emoticon in html:
            html = html.replace(emoticon, f"{emoticon[:-1]}&#{ord(emoticon[-1])};")
    return _WINKS.sub(lambda found: found[0].replace(")", "&#41;"), html)


def file_name(name: str, figure: Figure) -> str:
    """Name a figure's file. A teacher's picture keeps its own extension, and a drawn figure is SVG."""
    return f"{name.removesuffix('.svg')}.{figure.source.rpartition('.')[2]}" if figure.image else name


def attached_files(passage: Passage) -> dict[str, bytes]:
    """Return the file of each of a passage's figures, by name."""
    return {
        file_name(name, figure): figure.image or svg(figure).encode(errors="replace")
        for name, figure in passage.figures.items()
    }


class MoodleWriter(Writer):
    """Writes Markdown as HTML for Moodle. The caller must still pass the result through `guarded`."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._shapes: dict[tuple[object, str], list[str]] = {}

    def text(self, text: str) -> str:
        # MathJax does not see a delimiter that an element cuts in two.
        return _STARTS_MATH.sub(r"<span>\g<0></span>", escape(text, quote=False))

    def styled(self, style: str, content: str) -> str:
        return f"<{style}>{content}</{style}>"

    def math(self, tex: str, display: bool) -> str:
        tex = escape(tex, quote=False)
        if not display:
            return f"\\({tex}\\)"
        # MathJax breaks no line, and a student might not scroll to the last of several matrices.
        pieces = _GAP.split(tex)
        is_balanced = all(piece.count(opener) == piece.count(closer) for piece in pieces for opener, closer in _PAIRS)
        if not is_balanced:
            pieces = [tex]
        formulas = "".join(f'<div class="mx-2" style="overflow-x: auto">\\[{piece}\\]</div>' for piece in pieces)
        return f'<div class="d-flex flex-wrap justify-content-center align-items-center">{formulas}</div>'

    def figure(self, name: str, figure: Figure, description: str) -> str:
        source, width = f"@@PLUGINFILE@@/{file_name(name, figure)}", round(figure.width * _PIXELS_A_POINT)
        return f'<p><img src="{source}" alt="{escape(description)}" width="{width}" class="img-fluid"></p>'

    def table(self, rows: list[list[str]]) -> str:
        header = "".join(f'<th scope="col">{cell}</th>' for cell in rows[0])
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows[1:])
        inside = f"<thead><tr>{header}</tr></thead><tbody>{body}</tbody>"
        return f'<div class="table-responsive"><table class="table table-sm w-auto">{inside}</table></div>'

    def items(self, items: list[str], numbered: bool) -> str:
        tag = "ol" if numbered else "ul"
        return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"

    def paragraph(self, content: str, leads_in: bool) -> str:
        return f"<p>{content}</p>"

    def line_break(self) -> str:
        return "<br>"

    def cached_passage(self, passage: Passage) -> str:
        """Return just what `passage` returns, but sooner.

        Variants differ in little but their numbers, so each block is parsed once for all of them. A passage whose
        blocks depend on each other, as in a list, takes the slow way.
        """
        blocks = passage.markdown.split("\n\n")
        if _LIST_OR_INDENT.search(f"\n{passage.markdown}\n") or any(block.count("$$") % 2 for block in blocks):
            return self.passage(passage)
        return "\n\n".join(self._cached_block(block, passage) for block in blocks)

    def _cached_block(self, block: str, passage: Passage) -> str:
        if block.startswith("$$\n") and block.endswith("\n$$") and block.count("$") == 4:
            return self.math(block[2:-2].strip(), display=True)
        if block.startswith("|") and (rows := _plain_table_rows(block)):
            return self.table([[self._by_shape(self.cell, cell.strip()) for cell in row] for row in rows])
        if "![" in block:
            return self.passage(Passage(block, passage.figures))
        return self._by_shape(self._without_figures, block)

    def _without_figures(self, markdown: str) -> str:
        return self.passage(Passage(markdown, {}))

    def _by_shape(self, write: Callable[[str], str], markdown: str) -> str:
        """Return `write(markdown)` from a cache of shapes. A text's shape is the text with each number made 0.

        Outside a list, digits pass through in their order and the writer adds none, so the numbers can be put back
        in place of the zeros.
        """
        # Text and numbers by turns.
        pieces = _DIGITS.split(markdown)
        shape = "0".join(pieces[::2])
        between_numbers = self._shapes.get((write.__name__, shape))
        if between_numbers is None:
            if len(self._shapes) > _MOST_SHAPES:
                self._shapes.clear()
            between_numbers = self._shapes[write.__name__, shape] = write(shape).split("0")
        if 2 * len(between_numbers) - 1 != len(pieces):
            return write(markdown)
        pieces[::2] = between_numbers
        return "".join(pieces)


def _plain_table_rows(block: str) -> list[list[str]] | None:
    """Return the cells of a Markdown table that is written in the plainest way, and None for any other block."""
    header, _, rest = block.partition("\n")
    rule, *lines = rest.split("\n")
    rows = [line.split("|") for line in chain([header], lines)]
    is_plain = _TABLE_RULE.fullmatch(rule) and "\\|" not in block
    if is_plain and all(len(row) == rule.count("|") + 1 and not row[0] and not row[-1] for row in rows):
        return [row[1:-1] for row in rows]
    return None
