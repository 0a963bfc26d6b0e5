"""Writes Typst, from which the PDFs are made."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest

from examsmith.documents.typst_math import string, typst_math
from examsmith.documents.writer import Writer, svg
from generator.figures import Caption, Figure
from generator.text import Language

_STYLES = {"strong": "strong", "em": "emph", "code": 'text.with(font: "DejaVu Sans Mono", size: 0.85em)'}
# The text font has these too small, or not at all.
_SIGNS = re.compile("([×÷≤≥≠≈¬∧∨→↔∀∃⊕⊥□]+)")
_KEPT_ON_A_LINE = 60
_NEVER_BROKEN = re.compile(r"-?[\w.^{}()]+")
_ANCHORS = {"start": ("left", 0), "middle": ("center", 0.5), "end": ("right", 1)}
_FACES = {"plain": "", "bold": 'weight: "bold", ', "italic": 'style: "italic", '}


def _may_not_fit(tex: str, room: int) -> bool:
    """A generous guess, in widths of a digit: to measure a formula costs twice as much as to set it."""

    def widest(matrix: re.Match[str]) -> str:
        rows = [row.split("&") for row in matrix[1].split(r"\\")]
        columns = (max(map(str.strip, column), key=len) for column in zip_longest(*rows, fillvalue=""))
        return "0" * room if len(rows) > 30 else "00" + "00".join(columns)

    line = re.sub(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", widest, tex)
    line = re.sub(r"\\operatorname|[{}_^ ]", "", re.sub(r"\\(?!operatorname)[a-z]+|[=+]| - ", "000", line))
    return len(line) + sum(not char.isdigit() for char in line) / 2 > room


@lru_cache(maxsize=1024)
def _text(text: str) -> str:
    runs = enumerate(_SIGNS.split(text))
    return "".join(f"#sign({string(run)})" if index % 2 else f"#{string(run)}" for index, run in runs if run)


@lru_cache(maxsize=32)
def _drawing(figure: Figure) -> str:
    """The versions of a figure often differ only in their captions."""
    return string(svg(figure))


@lru_cache(maxsize=4096)
def _caption(caption: Caption, width: float) -> str:
    side, share = _ANCHORS[caption.align]
    body = string(caption.text)
    if caption.subscript:
        body = f'{body} + text(0.7em, baseline: 2pt, style: "normal", {string(caption.subscript)})'
    at = f"dx: {caption.at[0] - share * round(width):.1f}pt, dy: {caption.at[1] + 0.32 * caption.size:.1f}pt"
    return f"place(top + {side}, {at}, text({caption.size}pt, {_FACES[caption.style]}{body}));"


@lru_cache(maxsize=1024)
def _phrase(markdown: str, language: Language) -> str:
    """Every paper has the same labels."""
    return Writer.phrase(TypstWriter(language), markdown)


class TypstWriter(Writer):
    def __init__(self, language: Language, room: int = 88) -> None:
        super().__init__(language)
        self._room = room

    def text(self, text: str) -> str:
        return _text(text)

    def phrase(self, markdown: str) -> str:
        return _phrase(markdown, self.language)

    def styled(self, style: str, content: str) -> str:
        return f"#({_STYLES[style]})[{content}]"

    def math(self, tex: str, display: bool) -> str:
        if not display:
            boxed = len(tex) <= _KEPT_ON_A_LINE and not _NEVER_BROKEN.fullmatch(tex)
            return f"#box(${typst_math(tex)}$)" if boxed else f"${typst_math(tex)}$"
        return f"#fit[$ {typst_math(tex)} $]" if _may_not_fit(tex, self._room) else f"$ {typst_math(tex)} $"

    def figure(self, name: str, figure: Figure, description: str) -> str:
        # Typst sets text several times faster by itself than inside an SVG.
        captions = "".join(_caption(caption, figure.width) for caption in figure.captions)
        drawing = _drawing(replace(figure, captions=(), outline=""))
        return f"#picture({figure.width:.0f}pt, {figure.height:.0f}pt, {drawing}, {{{captions}}})"

    def table(self, rows: list[list[str]]) -> str:
        header, *body = ("".join(f"[{cell}], " for cell in row) for row in rows)
        return f"#ruled({len(rows[0])}, table.header({header}), {''.join(body)})"

    def items(self, items: list[str], numbered: bool) -> str:
        return f"#{'enum' if numbered else 'list'}({''.join(f'[{item}], ' for item in items)})"

    def paragraph(self, content: str, leads_in: bool) -> str:
        return f"#block(sticky: true)[{content}]" if leads_in else content

    def line_break(self) -> str:
        return "#linebreak()"
