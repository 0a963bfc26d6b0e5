"""Writes a passage as the kind of Markdown that both GitHub and VS Code can show."""

import re

from examsmith.documents.svg import svg
from examsmith.documents.writer import Writer
from generator.figures import Figure
from generator.text import Language, literal

_STYLES = {"strong": "**{}**", "em": "*{}*", "code": "<code>{}</code>"}
# These stand round each inline formula until `space_out_math` has seen what its neighbours are.
_MATH_START, _MATH_END = "\0", "\1"
_MARKER_BESIDE_A_WORD = re.compile(rf"(?<=[^\s(]){_MATH_START}|{_MATH_END}(?=[^\s.,;:)])")


class MarkdownWriter(Writer):
    """GitHub shows no picture that is inside the page, so the figures are collected in `pictures`, by their paths.

    `prefix` starts their file names, and keeps one paper's apart from another's.
    """

    def __init__(self, language: Language, prefix: str) -> None:
        super().__init__(language)
        self._prefix = prefix
        self.pictures: dict[str, str] = {}

    def text(self, text: str) -> str:
        return literal(text)

    def styled(self, style: str, content: str) -> str:
        return _STYLES[style].format(content)

    def math(self, tex: str, display: bool) -> str:
        return f"```math\n{tex}\n```" if display else f"{_MATH_START}${tex}${_MATH_END}"

    def figure(self, name: str, figure: Figure, description: str) -> str:
        if figure.image:
            return f"![{literal(description)}](../{figure.source})"
        path = f"figures/{self._prefix}-{len(self.pictures) + 1}-{name}"
        self.pictures[path] = svg(figure) + "\n"
        return f"![{literal(description)}]({path})"

    def table(self, rows: list[list[str]]) -> str:
        header, *body = rows
        rule = ["---"] * len(header)
        return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *body])

    def items(self, items: list[str], numbered: bool) -> str:
        lines = []
        for number, item in enumerate(items, start=1):
            bullet = f"{number}. " if numbered else "- "
            indent = " " * len(bullet)
            lines.append(bullet + item.replace("\n", "\n" + indent))
        return "\n".join(lines)

    def line_break(self) -> str:
        return "\\\n"


def space_out_math(page: str) -> str:
    """Finish a page that `MarkdownWriter` wrote, by putting a space between a formula and any word that touches it.

    GitHub sees inline math only between spaces or ASCII punctuation, which Chinese text lacks.
    """
    return _MARKER_BESIDE_A_WORD.sub(" ", page).replace(_MATH_START, "").replace(_MATH_END, "")
