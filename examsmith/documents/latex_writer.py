"""Writes LaTeX."""

import re

from examsmith.documents.writer import Writer, templates
from generator.figures import Figure, text_width
from generator.text import Language

_LINE = 450
_ROWS_KEPT_TOGETHER = 31
_STYLES = {"strong": r"\textbf", "em": r"\emph", "code": r"\texttt"}
_MATH_SIGNS = {
    **dict(
        zip(
            "αβγσθλ×÷−≤≥≠≈∞√·",
            [
                r"alpha",
                r"beta",
                r"gamma",
                r"sigma",
                r"theta",
                r"lambda",
                r"times",
                r"div",
                r"-",
                r"le",
                r"ge",
                r"ne",
                r"approx",
                r"infty",
                r"surd",
                r"cdot",
            ],
            strict=True,
        )
    ),
    **dict(
        zip(
            "¬∧∨→↔∀∃□⊥⊕←∈",
            [
                "neg",
                "wedge",
                "vee",
                "rightarrow",
                "leftrightarrow",
                "forall",
                "exists",
                "square",
                "bot",
                "oplus",
                "leftarrow",
                "in",
            ],
            strict=True,
        )
    ),
}
_ESCAPES = str.maketrans(
    {
        **{
            sign: r"\ensuremath{-}" if name == "-" else rf"\ensuremath{{\{name}}}" for sign, name in _MATH_SIGNS.items()
        },
        **{char: f"\\{char}" for char in "#$%&_{}"},
        **{char: f"{{{char}}}" for char in "[]*"},
        **dict.fromkeys(map(chr, range(32)), " "),
        "\xa0": "~",
        "\u2003": r"\quad{}",
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        '"': r"\textquotedbl{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)


def escape(text: str) -> str:
    return re.sub(r"(?<=-)(?=-)", "{}", text.translate(_ESCAPES))


def _columns(rows: list[list[str]]) -> str:
    """LaTeX wraps a cell only if it is told the width, so in a crowded table the wide columns share the room."""
    widths = [
        max(text_width(re.sub(r"\\[a-zA-Z]+|[{}$]", "", cell).replace("  ", " 0 ")) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    room = _LINE - 12 * len(widths)
    if sum(widths) <= room:
        return "l" * len(widths)
    narrow = room / len(widths)
    scale = (room - sum(w for w in widths if w <= narrow)) / sum(w for w in widths if w > narrow)
    return "".join("l" if w <= narrow else rf">{{\raggedright\arraybackslash}}p{{{w * scale:.0f}pt}}" for w in widths)


class LatexWriter(Writer):
    def __init__(self, language: Language, columns: int = 1) -> None:
        super().__init__(language)
        self._columns = columns

    def text(self, text: str) -> str:
        return escape(text)

    def styled(self, style: str, content: str) -> str:
        return f"{_STYLES[style]}{{{content}}}"

    def math(self, tex: str, display: bool) -> str:
        return rf"\fit{{$\displaystyle {tex}$}}" if display else f"${tex}$"

    def figure(self, name: str, figure: Figure, description: str) -> str:
        if figure.image:
            return rf"\fit{{\includegraphics[width={figure.width:.0f}pt]{{../{figure.source}}}}}"
        return templates().get_template("figures/tikz.j2").render(figure=figure, escape=escape).strip()

    def table(self, rows: list[list[str]]) -> str:
        header, *body = (" & ".join(row) + r" \\" for row in rows)
        # A longtable can run over pages, but not stand in a column, or in the box that keeps a statement together.
        name = "longtable" if len(rows) > _ROWS_KEPT_TOGETHER and self._columns == 1 else "tabular"
        start, end = rf"\begin{{{name}}}{{{_columns(rows)}}}", rf"\end{{{name}}}"
        table = "\n".join([start, rf"\hline {header} \hline", *body, r"\hline", end])
        return table if name == "longtable" else rf"{{\centering{table}\par}}"

    def items(self, items: list[str], numbered: bool) -> str:
        name = "enumerate" if numbered else "itemize"
        lines = [rf"\begin{{{name}}}\itemsep0pt\parskip2pt", *(rf"\item {item}" for item in items), rf"\end{{{name}}}"]
        return "\n".join(lines)

    def paragraph(self, content: str, leads_in: bool) -> str:
        return content + r"\par\nopagebreak" * leads_in

    def line_break(self) -> str:
        return "\\newline\n"
