"""Cuts an answer into tokens: its values, and the words and signs around them.

Each token has a role (see words.py). "z = 3, I think" becomes own, link, value, break, filler, filler.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_letters

from generator.answers.answer import PartNames
from generator.keyboard import even_out
from generator.text import Text
from graders.reading.brackets import end_of_bracket
from graders.reading.habits.words import COUNTED, COUNTED_IN_CHINESE, ROLES, Role
from graders.reading.parsing import Undecided

HAN = "\u4e00-\u9fff"
"""The range of Chinese characters, to stand within the square brackets of a pattern."""

# Greek letters by their names. Unicode spells λ "lamda".
_GREEK = {unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter for letter in "αβγδεθλμσφ"}
# The role of each sign, in plain text and in TeX. The first match counts, so <= comes before both < and =.
_SIGNS: list[tuple[Role, re.Pattern[str]]] = [
    ("bound", re.compile(r"<=|=<|>=|[≤≦⩽≥≧⩾]|\\[lg]eq?(slant)?(?![a-z])")),
    ("lead", re.compile(r"-+>|=+>|[→⇒⟶⟹➔➡↦∴]|\\(to|(long)?[rR]ightarrow|implies|mapsto|therefore)(?![a-z])")),
    ("denial", re.compile(r"!=|[≠✗✘]|\\neq?(?![a-z])")),
    # ~ is "about", unless it follows a number: 3~4 is a range, and so a hedge.
    ("link", re.compile(r":?=+|[:≈≃≅]|\\approx|(?<![\d)] )(?<![\d)])~")),
    ("break", re.compile(r"[,;\n|&]|\.(?!\.)|-+(?= )")),
    ("reason", re.compile("∵")),
    ("hedge", re.compile(r"\?|[/±~]|\\pm")),
    ("alters", re.compile(r"[<>°]|\.{2,}")),
    ("filler", re.compile(r"""["'“”「」《》*•#!√✓✔]""")),
]
# "3 d.p.", "two decimal places", 三位小数
_PRECISION = re.compile(
    r"(?i)(\d\d?|one|two|three|four) ?(d\.? ?p\b\.?|s\.? ?f\b\.?|decimals?( places?)?|places|sig\w*\.? fig\w*)"
    r"|(小数点后)?[\d一两二三四五六]位(小数|有效数字)?"
)
_THING, _THING_IN_CHINESE = "|".join(COUNTED), "|".join(COUNTED_IN_CHINESE)
_PLACE = re.compile(
    rf"(?i)(?:(?:{_THING}|(?<![上下首末])(?:{_THING_IN_CHINESE})) ?#?\d{{1,3}}(?![\d/]|\.\d)"  # row 2, 步骤 2
    rf"|第 ?(?:\d{{1,3}}|[一二三四五六七八九十]) ?(?:个?(?:{_THING_IN_CHINESE})|[{HAN}])?"  # 第二行
    r"|[a-h]\)(?= )"  # b)
    rf"|\d{{1,2}}(?:st|nd|rd|th)\b(?: (?:{_THING})\b)?"  # 2nd row
    rf"|(?:first|second|third|fourth|fifth) (?:{_THING})\b)"  # second row
)
# A word in any alphabet but Chinese, or a TeX command: "isn't", σ, \sigma
_WORD = re.compile(rf"\\?[^\W\d_{HAN}]+(?:'[a-z]+)?")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")
# What makes no difference to a symbol: brackets, spaces, the marks of TeX, and a hyphen within a word.
_DECORATION = re.compile(r"[\\_^(){}\[\] #]|(?<=[a-z])-(?=[a-z])")
_LATIN = frozenset(ascii_letters)
_LONGEST_WORD = 24
_SHORTEST_PLURAL = 4
_LONGEST_SYMBOL = 2
_MOST_TOKENS = 3000
_TOO_MANY = Text("There are too many words and values to read.", "文字和数值太多，无法识别。")
_UNCLOSED = Text("A bracket is not closed.", "有括号没有闭合。")


@dataclass(frozen=True)
class Token:
    """A value, a word or a sign, and the role that it plays."""

    role: Role
    text: str
    inside: tuple["Token", ...] = ()
    """The tokens within the brackets, if this is an aside."""


Names = Mapping[str, Role]
"""The role of each known word or symbol."""
Scanner = Callable[[str, int, Names], tuple[list[Token], int] | None]
"""Looks at one index of the text for a value, or whatever else is special to an answer type.

It returns the tokens and the index at which they end, or None to leave the text there to the usual rules.
"""


def plain_spelling(symbol: str) -> str:
    """Return one spelling for all of σ^2, \\sigma^{2} and sigma2. Only Latin capitals are lowered: Σ is not σ."""
    symbol = re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), symbol.replace("\\partial", "d").replace("∂", "d"))
    symbol = re.sub("[a-z]+", lambda word: _GREEK.get(word[0], word[0]), symbol)
    return _DECORATION.sub("", symbol)


@lru_cache(maxsize=512)
def roles_of_words(called: PartNames) -> Names:
    """Return the role of each known word. The names that the kind declares win over the common words."""
    declared: dict[str, Role] = {}
    groups: tuple[tuple[Role, tuple[str, ...]], ...] = (("other", called.others), ("own", called.own))
    for role, names in groups:
        for name in map(even_out, names):
            declared[plain_spelling(name)] = role
            if " " in name:
                declared[name.lower()] = role
    return ROLES | declared


def word_at(text: str, at: int, names: Names) -> Token | None:
    """Return the longest known word or phrase that starts at this index, if any does."""
    for end in range(min(len(text), at + _LONGEST_WORD), at, -1):
        word = text[at:end]
        is_cut_short = word[-1].isascii() and text[end : end + 1] in _LATIN
        if is_cut_short:
            continue
        known = word.lower() if word.isascii() else word
        role = names.get(known)
        if not role and len(known) >= _SHORTEST_PLURAL:
            role = names.get(known.removesuffix("s"))
        if role:
            return Token(role, word)
    return None


def place_at(text: str, at: int) -> Token | None:
    """Return a phrase such as "row 2" or "3 d.p." that starts at this index. Its number is no value."""
    if found := _PRECISION.match(text, at):
        return Token("filler", found[0])
    found = _PLACE.match(text, at)
    return Token("place", found[0]) if found else None


def _plain_token(text: str, at: int, names: Names) -> Token:
    """Return the token at an index where the scanner found nothing. So a number here is not one of its values."""
    if place := place_at(text, at):
        return place
    if number := _NUMBER.match(text, at):
        return Token("symbol", number[0])
    for role, sign in _SIGNS:
        if found := sign.match(text, at):
            return Token(role, found[0])
    if word := word_at(text, at, names):
        return word
    if found := _WORD.match(text, at):
        name = plain_spelling(found[0])
        return Token(names.get(name) or ("symbol" if len(name) <= _LONGEST_SYMBOL else "unknown"), found[0])
    return Token("unknown", text[at])


def tokenize(text: str, scanner: Scanner, names: Names) -> list[Token]:
    """Cut the text into tokens. `scanner` has the first look at each place."""
    found: list[Token] = []
    at = 0
    while at < len(text):
        if len(found) > _MOST_TOKENS:
            raise Undecided(_TOO_MANY)
        if text[at] == " ":
            at += 1
        elif scanned := scanner(text, at, names):
            scanned_tokens, at = scanned
            found += scanned_tokens
        elif text[at] in "([{":
            end = end_of_bracket(text, at)
            if text[end - 1] not in ")]}":
                raise Undecided(_UNCLOSED)
            inside = tokenize(text[at + 1 : end - 1], scanner, names)
            # Brackets that come where a value is awaited hold it, and are no aside.
            is_value_awaited = not found or found[-1].role in ("link", "lead", "break")
            if is_value_awaited and any(token.role == "value" for token in inside):
                found += inside
            else:
                found.append(Token("aside", text[at:end], tuple(inside)))
            at = end
        else:
            found.append(_plain_token(text, at, names))
            at += len(found[-1].text)
    return found
