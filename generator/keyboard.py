"""Evens out what keyboards, input methods and TeX do to the same answer."""

import re
from functools import lru_cache
from unicodedata import normalize

_EVEN = re.compile(r"[-+*/=<>~!&|^'.,:;()\[\]{}0-9A-Za-z \n¬∧∨→↔∀∃≤≥]*")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
# NFKC would turn ① into a digit that runs into the next one.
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
_TEX_DRESS = [
    (re.compile(r"\\\\(\[\d+\w\w\])?"), "\n"),
    (re.compile(r"\$|`|\\[()\[\]!]|\\(left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])\.?"), ""),
    (re.compile(r"\\([,;: ]|q?quad)"), " "),
    (re.compile(r"\\(?:text\w*|math(?:rm|it|bf|sf)|operatorname|boldsymbol|mbox)\s*\{([^{}]*)\}"), r"\1"),
    (re.compile(r"\\([{}%_])"), r"\1"),
]


def _fraction(match: re.Match[str]) -> str:
    return r"\frac{{{}}}{{{}}}".format(*normalize("NFKC", match[0]).split("⁄"))


@lru_cache(maxsize=16)
def even_out(text: str) -> str:
    """Half-width characters, one minus sign, one line break, and no TeX that only dresses the answer."""
    if _EVEN.fullmatch(text) and "  " not in text:
        return text.strip()
    text = _RAISED.sub(lambda match: f"^({match[0]})", _VULGAR.sub(_fraction, text.replace("\r\n", "\n")))
    text = _BETWEEN_CIRCLED.sub(lambda match: normalize("NFKC", match[0]), text).translate(_SIGNS)
    for pattern, plain in _TEX_DRESS:
        text = pattern.sub(plain, text)
    return re.sub(" +", " ", text).strip()


_LEAD_IN = re.compile(
    r"(?:(?:the )?(?:answer|result)(?: is\b)?|ans\b"
    r"|答案[是为]?|结果[是为]|(?:答|解|结果)(?![\u4e00-\u9fff])) ?[:=]?\s*",
    re.I,
)


def without_lead_in(text: str) -> str:
    """Drop a leading 'Answer:' and a closing full stop."""
    lead_in = _LEAD_IN.match(text)
    return text[lead_in.end() if lead_in else 0 :].removesuffix(".").strip()


def bracket_circled_numbers(text: str) -> str:
    """① as (1)."""
    return re.sub("[①-⑳]", lambda circled: f" ({normalize('NFKC', circled[0])})", text)
