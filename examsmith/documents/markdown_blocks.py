"""Reads Markdown in two steps: first its blocks, and then the words of each paragraph or cell as they are needed.

The same paragraphs and cells recur on every paper, so a writer can remember them and skip the second step.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _parser() -> MarkdownIt:
    rules = ["table", "list", "emphasis", "image", "escape", "newline", "backticks"]
    return MarkdownIt("zero").enable(rules).use(dollarmath_plugin, allow_labels=False)


_BLOCK_PARSER, _WORD_PARSER = _parser().disable(["inline", "text_join"]), _parser()
# A parser gathers its rules at first use, which two threads must not do at once.
_BLOCK_PARSER.parse("*a*")
_WORD_PARSER.parse("*a*")


@dataclass(frozen=True)
class Paragraph:
    markdown: str


@dataclass(frozen=True)
class Picture:
    """A paragraph that holds one image and nothing else."""

    name: str
    description: str


@dataclass(frozen=True)
class Formula:
    tex: str


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]
    """The Markdown of each cell. The first row is the header."""


@dataclass(frozen=True)
class Items:
    items: list[list["Block"]]
    numbered: bool


Block = Paragraph | Picture | Formula | Table | Items


def words_in(markdown: str) -> list[SyntaxTreeNode]:
    """Return the pieces of a paragraph or a cell: its runs of text, its formulas and so on."""
    tree = SyntaxTreeNode(_WORD_PARSER.parseInline(markdown)[0].children or [])
    # Without links back to their parents, the nodes are freed at once, and need not wait for the garbage collector.
    for node in tree.walk():
        node.parent = None
    return tree.children


def _paragraph(markdown: str) -> Paragraph | Picture:
    if markdown.startswith("!["):
        first, *others = words_in(markdown)
        if first.type == "image" and not others:
            return Picture(str(first.attrs["src"]), first.content)
    return Paragraph(markdown)


def _until(end: str, tokens: Iterator[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.type == end:
            return
        yield token


def _table(tokens: Iterator[Token]) -> Table:
    rows: list[list[str]] = []
    for token in _until("table_close", tokens):
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content)
    return Table(rows)


def _blocks(tokens: Iterator[Token]) -> list[Block]:
    """Take blocks from the tokens, up to their end or to the end of the list item that they are in."""
    blocks: list[Block] = []
    for token in _until("list_item_close", tokens):
        match token.type:
            case "inline":
                blocks.append(_paragraph(token.content))
            case "math_block":
                blocks.append(Formula(token.content.strip()))
            case "table_open":
                blocks.append(_table(tokens))
            case "bullet_list_open" | "ordered_list_open":
                # Each token that is met here opens an item, and the call takes that item's other tokens.
                items = [_blocks(tokens) for _ in _until(token.type.replace("open", "close"), tokens)]
                blocks.append(Items(items, numbered=token.type == "ordered_list_open"))
    return blocks


@lru_cache(maxsize=256)
def blocks_in(markdown: str) -> list[Block]:
    """Return the paragraphs, pictures, formulas, tables and lists of some Markdown."""
    return _blocks(iter(_BLOCK_PARSER.parse(markdown)))
