"""Evens out what keyboards, input methods and TeX do to the same answer."""

import re
from functools import lru_cache
from unicodedata import normalize

_EVEN = re.compile(r"[-+*/=<>~!&|^'.,:;()\[\]{}0-9A-Za-z \n¬∧∨→↔∀∃≤≥]*")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
# NFKC would turn ① into a digit that runs into the next one.
_BETWEEN_CIRCLED = re.compile("[^①-⑳]+")
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‒", "-"),
        **dict.fromkeys("【〔〖", "["),
        **dict.fromkeys("】〕〗", "]"),
        **dict.fromkeys("’‘′", "'"),
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f", ""),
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


HEDGE = re.compile(r"\b(or|not|maybe)\b|[或不≠?]|!=|[<>]=", re.I)
_PROSE = re.compile(r"[^\d\[(]{1,40}?(\b(is|are|equals)\b|[为是]|等于) ?:?\s*", re.I)
_LEAD_IN = re.compile(
    r"(?:(?:the )?(?:answer|result)(?: is\b)?|ans\b"
    r"|答案[是为]?|结果[是为]|(?:答|解|结果)(?![\u4e00-\u9fff])) ?[:=]?\s*",
    re.I,
)


def without_lead_in(text: str) -> str:
    """Drop a leading 'Answer:' and a closing full stop."""
    lead_in = _LEAD_IN.match(text)
    return text[lead_in.end() if lead_in else 0 :].removesuffix(".").strip()


def without_prose(text: str) -> str:
    """Drop the words before a value: 'The output is', '根结点的值为'."""
    prose = _PROSE.match(text)
    return text[prose.end() :] if prose and not HEDGE.search(prose[0]) else text


def uncircled(text: str) -> str:
    """① as (1)."""
    return re.sub("[①-⑳]", lambda circled: f" ({normalize('NFKC', circled[0])})", text)
