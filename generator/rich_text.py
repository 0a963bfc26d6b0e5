"""The text of a bank's questions, which is plain except for TeX math between dollar signs.

`check_tex` refuses math that would be unsafe or would break typesetting, and `rich` turns the text into Markdown.
"""

import re

from generator.errors import InputError, brief
from generator.text import Text, literal

_MATH = re.compile(
    r"(?<!\\)\$\$([^$]+)\$\$"  # $$x$$
    r"|(?<!\\)\$(?=\S)([^$]+)(?<=[^\s\\])\$(?!\d)"  # $x$; but, as in pandoc, not "$5 and $6"
    r"|\\\((.+?)\\\)"  # \(x\)
    r"|(?<!\\)\$ ([^$\n]*\\[a-zA-Z][^$\n]*)\$",  # $ \alpha $, where a command shows that it is math
    re.S,
)
# Between double quotes, YAML reads the \t of \theta as a tab, the \n of \nabla as a line break, and so on.
_SWALLOWED_BACKSLASH = re.compile(r"[\a\b\f\v]|[\t\r][a-z]|\n(abla|u\b|e[qg]?\b|ot)")
_ESCAPED_SIGN = re.compile(r"\\[\\{}%#&_,;:! |]")  # \{ or \,
_WORDS_IN_MATH = re.compile(r"\\(?:text|textbf|textit|mbox)\{[^{}\\]*\}")
_ENVIRONMENTS = {"matrix", "bmatrix", "pmatrix", "vmatrix", "cases"}
# The formula is copied into .tex files, where a command can read a file or run a program. So only these are let in.
_COMMANDS = frozenset(
    """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma tau
    upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega
    frac dfrac tfrac sqrt binom sum prod int oint lim partial nabla infty ell hbar prime
    exp log ln lg sin cos tan cot sinh cosh tanh arg max min sup inf det dim gcd
    times div cdot cdots ldots dots vdots ddots pm mp ast star circ bullet odot oplus otimes
    le leq ge geq ne neq approx sim simeq equiv propto ll gg mid parallel perp top bot angle
    in notin subset subseteq supset supseteq cup cap bigcup bigcap setminus emptyset varnothing
    forall exists neg lnot land lor wedge vee vdash models square Box
    to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow longrightarrow implies iff
    uparrow downarrow left right big Big langle rangle lfloor rfloor lceil rceil lvert rvert lVert rVert vert Vert
    hat bar vec tilde dot overline underline widehat mathrm mathbf mathit mathbb mathcal mathsf boldsymbol
    operatorname text textbf textit mbox quad qquad limits displaystyle begin end
    """.split()  # noqa: SIM905
)


def _tex_of(math: re.Match[str]) -> str:
    """Return the TeX in a match of _MATH, on one line."""
    return " ".join(next(filter(None, math.groups())).split())


def formulas(text: str) -> list[str]:
    """Return the TeX of each formula in the text."""
    return [_tex_of(math) for math in _MATH.finditer(text)]


def check_tex(text: str) -> str:
    """Return the text as it is, or raise InputError at the first fault in one of its formulas."""
    between_dollars = text.split("$")[1:-1:2]
    if any(map(_SWALLOWED_BACKSLASH.search, between_dollars)):
        raise InputError(
            Text(
                "a backslash in a formula was read as an escape; put the text between single quotes",
                "公式中的反斜杠被当成了转义符；请把这段文字放在英文单引号里",
            )
        )
    for tex in formulas(text):
        where = Text(f"in ${brief(tex)}$, ", f"公式“${brief(tex)}$”中，")
        unescaped = _ESCAPED_SIGN.sub("  ", tex)
        if forbidden := set(re.findall(r"\\([A-Za-z]+|.?)", unescaped)) - _COMMANDS:
            command = "\\" + brief(min(forbidden))
            raise InputError(
                where
                + Text(f"{command} is not a TeX command that a bank may use", f"“{command}”不是题库允许使用的 TeX 命令")
            )
        opened, closed = (re.findall(rf"\\{word}\s*(\{{\w*\}}|.?)", unescaped) for word in ("begin", "end"))
        if sorted(opened) != sorted(closed) or not {name[1:-1] for name in opened} <= _ENVIRONMENTS:
            names = ", ".join(sorted(_ENVIRONMENTS))
            raise InputError(
                where
                + Text(
                    f"\\begin and \\end should pair up on {names}", f"“\\begin”和“\\end”应成对出现，且只能用于“{names}”"
                )
            )
        # ^^ lets TeX spell any character, even a backslash. & is in order only within a matrix or cases.
        if sign := re.search(r"[%#]|\^\^" if opened else r"[%#&]|\^\^", unescaped):
            raise InputError(
                where
                + Text(
                    f"{sign[0]} cannot stand by itself; write \\%, \\# or \\&",
                    f"“{sign[0]}”不能单独出现；请写成“\\%”“\\#”或“\\&”",
                )
            )
        if not_ascii := re.search(r"[^ -~]", _WORDS_IN_MATH.sub("", unescaped)):
            raise InputError(
                where
                + Text(
                    f"write '{brief(not_ascii[0])}' as a TeX command, or within \\text{{...}}",
                    f"“{brief(not_ascii[0])}”应写成 TeX 命令，或放在“\\text{{...}}”里",
                )
            )
        unpaired_braces = re.sub(r"[^{}]", "", unescaped)
        while "{}" in unpaired_braces:
            unpaired_braces = unpaired_braces.replace("{}", "")
        if unpaired_braces or len(re.findall(r"\\left\b", unescaped)) != len(re.findall(r"\\right\b", unescaped)):
            raise InputError(
                where
                + Text(
                    "the braces, or \\left and \\right, do not pair up", "花括号不成对，或者“\\left”与“\\right”不成对"
                )
            )
    return text


def _escape_lines(text: str) -> str:
    """Return Markdown for text with no math, keeping its line breaks."""
    lines = re.split(r"\s*\n\s*", text.replace("\\$", "$"))
    return "\\\n".join(map(literal, lines))


def rich(text: str) -> str:
    """Return Markdown that shows the text as it is, with its line breaks and its math."""
    text = text.strip()
    pieces, start = [], 0
    for math in _MATH.finditer(text):
        pieces += [_escape_lines(text[start : math.start()]), f"${_tex_of(math)}$"]
        start = math.end()
    pieces.append(_escape_lines(text[start:]))
    # Two formulas that touch would run together as $$.
    return "".join(pieces).replace("$$", "$ $")
