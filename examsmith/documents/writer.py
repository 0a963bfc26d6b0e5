"""Walks Markdown's token tree. Each format says how it writes the few things that a passage can hold."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache, lru_cache

from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from examsmith.documents.svg import svg as svg
from generator.errors import InputError
from generator.figures import Figure
from generator.folders import TEMPLATES
from generator.templating import NO_OVERLAY, Overlay
from generator.text import Language
from generator.wording import Passage

Figures = Mapping[str, Figure]

_PARSER = (
    MarkdownIt("zero")
    .enable(["table", "list", "emphasis", "image", "escape", "newline", "backticks"])
    .use(dollarmath_plugin, allow_labels=False)
)
# It gathers its rules at first use, which two threads must not do at once.
_PARSER.parse("*a*")


@lru_cache(maxsize=256)
def _parse(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_PARSER.parse(markdown))


@cache
def templates(overlay: Overlay = NO_OVERLAY) -> Environment:
    return overlay.environment(FileSystemLoader(TEMPLATES))


class Writer(ABC):
    def __init__(self, language: Language) -> None:
        self.language = language

    @abstractmethod
    def text(self, text: str) -> str:
        """Text that stays text, whatever it holds."""

    @abstractmethod
    def styled(self, style: str, content: str) -> str:
        """`style` is strong, em or code."""

    @abstractmethod
    def math(self, tex: str, display: bool) -> str: ...

    @abstractmethod
    def figure(self, name: str, figure: Figure, description: str) -> str: ...

    @abstractmethod
    def table(self, rows: list[list[str]]) -> str:
        """The first row is the header."""

    @abstractmethod
    def items(self, items: list[str], numbered: bool) -> str: ...

    def paragraph(self, content: str, leads_in: bool) -> str:
        """One that `leads_in` to a figure, table or formula should stay on its page."""
        return content

    def line_break(self) -> str:
        return "\n"

    def lines(self, text: str) -> str:
        """A teacher's plain text, with her line breaks."""
        return self.line_break().join(self.text(line.strip()) for line in text.splitlines() if line.strip())

    def passage(self, passage: Passage) -> str:
        return self._blocks(_parse(passage.markdown), passage.figures)

    def phrase(self, markdown: str) -> str:
        """Markdown of one line, to stand within a line."""
        return " ".join(self._inline(block) for block in _parse(markdown).children)

    def cell(self, markdown: str) -> str:
        """Markdown as a table's cell holds it, where nothing starts a list."""
        return self._inline(SyntaxTreeNode(_PARSER.parseInline(markdown)))

    def _blocks(self, parent: SyntaxTreeNode, figures: Figures) -> str:
        return "\n\n".join(self._block(node, figures) for node in parent.children)

    def _block(self, node: SyntaxTreeNode, figures: Figures) -> str:
        match node.type:
            case "math_block":
                return self.math(node.content.strip(), display=True)
            case "table":
                rows = [row for part in node.children for row in part.children]
                return self.table([list(map(self._inline, row.children)) for row in rows])
            case "bullet_list" | "ordered_list":
                return self.items([self._blocks(item, figures) for item in node.children], node.type == "ordered_list")
        if image := _image(node):
            name = str(image.attrs["src"])
            return self.figure(name, figures[name], image.content)
        after = node.next_sibling
        return self.paragraph(
            self._inline(node), after is not None and bool(after.type != "paragraph" or _image(after))
        )

    def _inline(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                return self.text(node.content)
            case "softbreak":
                return self.text("" if self.language == "zh" else " ")
            case "hardbreak":
                return self.line_break()
            case "math_inline":
                return self.math(node.content, display=False)
            case "code_inline":
                return self.styled("code", self.text(node.content))
            case "image":
                raise InputError("a picture should stand in a paragraph of its own")
        content = "".join(map(self._inline, node.children))
        return self.styled(node.type, content) if node.type in ("strong", "em") else content


def _image(paragraph: SyntaxTreeNode) -> SyntaxTreeNode | None:
    inside = paragraph.children[0].children if paragraph.children else []
    return inside[0] if len(inside) == 1 and inside[0].type == "image" else None
