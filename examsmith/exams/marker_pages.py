"""What the markers' pages share. A cell of a Markdown table can hold no line break and no displayed formula."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import inf

from examsmith.documents.pages import Edition, Page, Question, Section
from examsmith.exams.blueprint import Slot
from examsmith.exams.style import Style
from generator import tex
from generator.answers.answer import Answer
from generator.answers.numeric import Numbers, plain
from generator.answers.search import Labels, label_text
from generator.answers.selection import Terms
from generator.figures import text_width
from generator.text import Language, Text, literal

# In points. A matrix cannot wrap, and must leave room for the columns beside it.
_WIDEST_MATRIX = 175
_TALLEST_MATRIX = 8
_MOST_OTHERS = 4
_OR = Text("or ", "或 ")


class Measured(Question):
    """A question that is measured before it is kept on one page: tables and typed lines outgrow the usual guess."""

    @property
    def height(self) -> float:
        return inf


def marker_page(style: Style, edition: Edition, code: str, subtitle: str, sections: Sequence[Section]) -> Page:
    blueprint, language, own = style.blueprint, style.language, style.own
    page = Page(edition, language, blueprint.title[language], code, subtitle, {}, "", tuple(sections))
    return replace(page, fonts=blueprint.fonts, overlay=own.overlay, reference=own.reference)


def run_heading(slots: Sequence[Slot], language: Language) -> str:
    words = Text("Questions {a}–{b}", "第 {a}–{b} 题") if len(slots) > 1 else Text("Question {a}", "第 {a} 题")
    return words.format(a=slots[0].number, b=slots[-1].number)[language]


@dataclass(frozen=True, slots=True)
class Cell:
    lines: tuple[str, ...]
    """Markdown. Each takes a row of the table."""
    width: float
    """In points, if nothing wraps."""
    height: int
    """In lines, if nothing wraps."""
    wraps: bool = True

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Cell":
        return cls(tuple(lines), max((text_width(line.replace("\\", "")) for line in lines), default=0), len(lines))


def _numbers(answer: Numbers) -> Cell:
    cells, decimals = answer.cells, answer.decimals
    if len(cells) > 1:
        columns = zip(*cells, strict=True)
        width = sum(10 + 5.5 * max(len(tex.number(x, decimals)) for x in column) for column in columns)
        if width <= _WIDEST_MATRIX and len(cells) <= _TALLEST_MATRIX:
            return Cell((f"${tex.matrix(cells, decimals)}$",), width, len(cells), wraps=False)
    return Cell.of([literal(plain((row,), decimals).replace("inf", "∞").replace("-", "−")) for row in cells])


def answer_cell(answer: Answer, language: Language) -> Cell:
    if isinstance(answer, Numbers):
        return _numbers(answer)
    return Cell.of([line for line in re.split(r"\\?\n", answer.markdown(language)) if line])


def key_cell(answer: Answer, language: Language) -> Cell:
    """With the other right answers that the key knows of, which a marker could not tell from wrong ones."""
    cell = answer_cell(answer, language)
    others: list[str] = []
    if isinstance(answer, Terms):
        shortened = {right[answer.free :] for right in answer.right if answer.free and right[:1] == answer.right[0][:1]}
        rest = [right for right in dict.fromkeys(answer.right) if right != answer.right[0] and right not in shortened]
        others = [", ".join(term[language] for term in right) for right in rest[:_MOST_OTHERS]]
        others += ["…"] * (len(rest) > _MOST_OTHERS)
    if isinstance(answer, Labels):
        either = (
            f" {_OR[language]}".join(label_text(node, label) for label in labels)
            for node, labels in answer.right.items()
        )
        return Cell.of([literal("; ".join(either))])
    return Cell.of([*cell.lines, *(literal(_OR[language] + other) for other in others)]) if others else cell


def rows_of(*columns: Sequence[str]) -> list[tuple[str, ...]]:
    """Columns of lines, side by side."""
    return list(zip_longest(*columns, fillvalue=""))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
