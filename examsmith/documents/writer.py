"""What the writers of all formats share.

A statement or a solution is a passage: Markdown with TeX math, and its figures. `Writer` reads the Markdown, and each
format's subclass says how to write the few things that it can hold, such as text, formulas and tables.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import zip_longest

from jinja2 import Environment, FileSystemLoader
from markdown_it.tree import SyntaxTreeNode

from examsmith.documents.markdown_blocks import Block, Formula, Items, Paragraph, Picture, Table, blocks_in, words_in
from generator.errors import InputError
from generator.figures import Figure, text_width
from generator.folders import TEMPLATES
from generator.templating import NO_OVERLAY, Overlay
from generator.text import Language, Text
from generator.wording import Passage

Figures = Mapping[str, Figure]

_PICTURE_IN_TEXT = Text("a picture should stand in a paragraph of its own", "图片应单独成段")
# The paragraph of a choice's options, in which each ends with a line break: "A. ...", "B. ...".
_OPTIONS = re.compile(r"(?<=\n\n)A\. (?:.+\\\n)+.+$", re.MULTILINE)
_BEFORE_AN_OPTION = re.compile(r"\\\n(?=[B-L]\. )")
_MARKUP = re.compile(r"(?<=\\[a-zA-Z])[a-zA-Z]+|[\\${}^_*]")
# In the points of `text_width`: a line, and the least gap between neighbours.
_LINE_WIDTH, _GAP = 430, 10


@cache
def templates(overlay: Overlay = NO_OVERLAY) -> Environment:
    """Return Jinja's view of templates/, in which a teacher's own templates, if there are any, replace ours."""
    return overlay.environment(FileSystemLoader(TEMPLATES))


def fit_columns(widths: list[float], room: float) -> list[float]:
    """Return the widths of a table's columns, shrunk if need be to fit the room.

    A column that takes no more than an equal share is left alone. The wider ones shrink in proportion.
    """
    if sum(widths) <= room:
        return widths
    equal_share = room / len(widths)
    narrow_total = sum(width for width in widths if width <= equal_share)
    wide_total = sum(width for width in widths if width > equal_share)
    scale = (room - narrow_total) / wide_total
    return [width if width <= equal_share else width * scale for width in widths]


def count_abreast(phrases: Sequence[str]) -> int:
    """Return how many of these phrases of Markdown can share a line, in columns of equal width."""
    if any("\n" in phrase for phrase in phrases):
        return 1
    widest = max(text_width(_MARKUP.sub("", phrase)) for phrase in phrases) + _GAP
    counts = (len(phrases), 4, 2) if len(phrases) <= 5 else (4, 2)
    return next((count for count in counts if count <= len(phrases) and count * widest <= _LINE_WIDTH), 1)


class Writer(ABC):
    """Writes Markdown in one format. Templates know it as `write`.

    An argument called `content`, and the strings in `rows` and `items`, have been written in that format already.
    """

    def __init__(self, language: Language) -> None:
        self.language = language

    @abstractmethod
    def text(self, text: str) -> str:
        """Write plain text, escaped so that nothing in it is read as markup."""

    @abstractmethod
    def styled(self, style: str, content: str) -> str:
        """Put the content in a style: "strong", "em" or "code"."""

    @abstractmethod
    def math(self, tex: str, display: bool) -> str:
        """Write a formula: on a line of its own if `display` is true, or else within the text."""

    @abstractmethod
    def figure(self, name: str, figure: Figure, description: str) -> str:
        """Write a figure. `name` is its file name, and `description` is for a reader who cannot see it."""

    @abstractmethod
    def table(self, rows: list[list[str]]) -> str:
        """Write a table whose first row is the header."""

    @abstractmethod
    def items(self, items: list[str], numbered: bool) -> str:
        """Write a list, with numbers or with bullets."""

    def paragraph(self, content: str, leads_in: bool) -> str:
        """Write a paragraph. If it `leads_in` to a figure, table or formula, the two should share a page."""
        return content

    def line_break(self) -> str:
        return "\n"

    def columns(self, rows: list[list[str]]) -> str:
        """Write phrases in columns of equal width. The last row may be short. Here they are only spaced apart."""
        gap = self.text("\u2003\u2003")
        return self.paragraph(self.line_break().join(gap.join(row) for row in rows), False)

    def abreast(self, phrases: Sequence[str]) -> str:
        """Write phrases of Markdown, such as options, four or two to a line if they are short, and else one."""
        count, written = count_abreast(phrases), list(map(self.phrase, phrases))
        if count == 1:
            return self.paragraph(self.line_break().join(written), False)
        return self.columns([written[start : start + count] for start in range(0, len(written), count)])

    def statement(self, passage: Passage) -> str:
        """Write a question's statement as `passage` does, but with a choice's short options side by side."""
        markdown, found = passage.markdown, _OPTIONS.search(passage.markdown)
        if not found:
            return self.passage(passage)
        before, after = (
            Passage(text, passage.figures) for text in (markdown[: found.start()], markdown[found.end() :])
        )
        options = self.abreast(_BEFORE_AN_OPTION.split(found[0]))
        return "\n\n".join([self.passage(before), options, self.passage(after)]).rstrip()

    def lines(self, text: str) -> str:
        """Write plain text, such as the teacher's instructions, and keep its line breaks."""
        return self.line_break().join(self.text(line.strip()) for line in text.splitlines() if line.strip())

    def passage(self, passage: Passage) -> str:
        """Write a whole statement, solution or key."""
        return self._blocks(blocks_in(passage.markdown), passage.figures)

    def phrase(self, markdown: str) -> str:
        """Write one line of Markdown, such as a box's label, with no paragraph round it."""
        return " ".join(map(self._words_alone, blocks_in(markdown)))

    def cell(self, markdown: str) -> str:
        """Write Markdown as it reads in a table's cell, where "1." or "-" at the start makes no list."""
        return "".join(map(self._inline, words_in(markdown)))

    def _words_alone(self, block: Block) -> str:
        """Write what a block says, without its layout."""
        match block:
            case Paragraph(markdown):
                return self.cell(markdown)
            case Formula(tex):
                return self.math(tex, display=False)
            case Table(rows):
                return " ".join(self.cell(cell) for row in rows for cell in row)
            case Items(items):
                return " ".join(self._words_alone(inner) for item in items for inner in item)
        raise InputError(_PICTURE_IN_TEXT)

    def _blocks(self, blocks: list[Block], figures: Figures) -> str:
        neighbours = zip_longest(blocks, blocks[1:])
        return "\n\n".join(self._block(block, following, figures) for block, following in neighbours)

    def _block(self, block: Block, following: Block | None, figures: Figures) -> str:
        match block:
            case Formula(tex):
                return self.math(tex, display=True)
            case Table(rows):
                return self.table([list(map(self.cell, row)) for row in rows])
            case Items(items, numbered):
                return self.items([self._blocks(item, figures) for item in items], numbered)
            case Picture(name, description):
                return self.figure(name, figures[name], description)
        leads_in = following is not None and not isinstance(following, Paragraph)
        return self.paragraph(self.cell(block.markdown), leads_in)

    def _inline(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                return self.text(node.content)
            case "softbreak":
                # Chinese has no spaces between its words, so none comes in where a line of the source ends.
                return self.text("" if self.language == "zh" else " ")
            case "hardbreak":
                return self.line_break()
            case "math_inline":
                return self.math(node.content, display=False)
            case "code_inline":
                return self.styled("code", self.text(node.content))
            case "image":
                raise InputError(_PICTURE_IN_TEXT)
        content = "".join(map(self._inline, node.children))
        return self.styled(node.type, content) if node.type in ("strong", "em") else content
