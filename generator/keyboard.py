"""Evens out the differences that keyboards, Chinese input methods, pasting and TeX make to the same answer.

Typed text goes through `even_out` before anything reads it, so that （１，－２） and $(1,-2)$ both arrive as (1,-2).
"""

import re
from functools import lru_cache
from unicodedata import normalize

# Text of only these characters needs no change, and most answers are such text.
_ALREADY_PLAIN = re.compile(r"[-+*/=<>~!&|^'.,:;()\[\]{}0-9A-Za-z \n¬∧∨→↔∀∃≤≥]*")
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ]+")
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
# Unicode's NFKC form makes full-width characters plain. It would also turn ①2 into 12, so circled numbers are skipped.
_BETWEEN_CIRCLED = re.compile("[^①-⑳]+")
# Soft hyphens, marks of direction, joiners and variation selectors come along with pasted text.
_INVISIBLE = (
    0xAD, 0x61C, 0x180E, 0xFEFF, *range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x2070),
    *range(0xFE00, 0xFE10),
)  # fmt: skip
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‒", "-"),
        **dict.fromkeys("【〔〖", "["),
        **dict.fromkeys("】〕〗", "]"),
        **dict.fromkeys("’‘′", "'"),
        **dict.fromkeys(map(chr, _INVISIBLE), ""),
        **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
        "、": ",",
        "。": ".",
        "⁄": "/",
        "∕": "/",
        "\t": " ",
    }
)
# TeX that affects only how an answer looks, and what takes its place.
_TEX_LAYOUT = [
    # A line break: \\ or \\[2pt]
    (re.compile(r"\\\\(\[\d+\w\w\])?"), "\n"),
    # The signs around a formula, and the sizes of brackets: $, \( and \left
    (re.compile(r"\$|`|\\[()\[\]!]|\\(left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])\.?"), ""),
    # Spaces: \, and \quad
    (re.compile(r"\\([,;: ]|q?quad)"), " "),
    # Fonts: \text{abc} and \mathbf{x}
    (re.compile(r"\\(?:text\w*|math(?:rm|it|bf|sf)|operatorname|boldsymbol|mbox)\s*\{([^{}]*)\}"), r"\1"),
    # Escaped signs: \{ and \%
    (re.compile(r"\\([{}%_])"), r"\1"),
]


def _as_tex_fraction(sign: re.Match[str]) -> str:
    numerator, denominator = normalize("NFKC", sign[0]).split("⁄")
    return rf"\frac{{{numerator}}}{{{denominator}}}"


@lru_cache(maxsize=16)
def even_out(text: str) -> str:
    """Return the text in half-width characters, with one kind of minus sign and of line break, and no TeX layout."""
    if _ALREADY_PLAIN.fullmatch(text) and "  " not in text:
        return text.strip()
    text = text.replace("\r\n", "\n")
    # These two come before NFKC, which would turn 1½ into 11/2 and 2³ into 23.
    text = _FRACTION_SIGN.sub(_as_tex_fraction, text)
    text = _SUPERSCRIPTS.sub(lambda match: f"^({match[0]})", text)
    text = _BETWEEN_CIRCLED.sub(lambda match: normalize("NFKC", match[0]), text).translate(_SIGNS)
    for pattern, plain in _TEX_LAYOUT:
        text = pattern.sub(plain, text)
    return re.sub(" +", " ", text).strip()


# "The answer is", "Ans:", "答案为" or "解：". A Chinese word that merely begins with 答 or 解 is not one.
_LEAD_IN = re.compile(
    r"(?:(?:the )?(?:answer|result)(?: is\b)?|ans\b"
    r"|答案[是为]?|结果[是为]|(?:答|解|结果)(?![\u4e00-\u9fff])) ?[:=]?\s*",
    re.I,
)


def without_lead_in(text: str) -> str:
    """Return the text without a leading 'Answer:' and without a closing full stop."""
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    return text.removesuffix(".").strip()


def bracket_circled_numbers(text: str) -> str:
    """Rewrite ① as (1), ② as (2), and so on."""
    return re.sub("[①-⑳]", lambda circled: f" ({normalize('NFKC', circled[0])})", text)
