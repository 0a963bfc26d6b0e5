"""Cuts an answer into values and the words around them."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_letters

from generator.answers.answer import Called
from generator.keyboard import even_out
from generator.text import Text
from graders.reading.brackets import closing
from graders.reading.habits.words import COUNTED, COUNTED_IN_CHINESE, ROLES, Role
from graders.reading.parsing import Undecided

HAN = "\u4e00-\u9fff"
_GREEK = {unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter for letter in "αβγδεθλμσφ"}
_SIGNS: list[tuple[Role, re.Pattern[str]]] = [
    ("bound", re.compile(r"<=|=<|>=|[≤≦⩽≥≧⩾]|\\[lg]eq?(slant)?(?![a-z])")),
    ("lead", re.compile(r"-+>|=+>|[→⇒⟶⟹➔➡↦∴]|\\(to|(long)?[rR]ightarrow|implies|mapsto|therefore)(?![a-z])")),
    ("denial", re.compile(r"!=|[≠✗✘]|\\neq?(?![a-z])")),
    ("link", re.compile(r":?=+|[:≈≃≅]|\\approx|(?<![\d)] )(?<![\d)])~")),
    ("break", re.compile(r"[,;\n|&]|\.(?!\.)|-+(?= )")),
    ("reason", re.compile("∵")),
    ("hedge", re.compile(r"\?|[/±~]|\\pm")),
    ("alters", re.compile(r"[<>°]|\.{2,}")),
    ("filler", re.compile(r"""["'“”「」《》*•#!√✓✔]""")),
]
_PRECISION = re.compile(
    r"(?i)(\d\d?|one|two|three|four) ?(d\.? ?p\b\.?|s\.? ?f\b\.?|decimals?( places?)?|places|sig\w*\.? fig\w*)"
    r"|(小数点后)?[\d一两二三四五六]位(小数|有效数字)?"
)
_PLACE = re.compile(
    rf"(?i)(?:(?:{'|'.join(COUNTED)}|(?<![上下首末])(?:{'|'.join(COUNTED_IN_CHINESE)})) ?#?\d{{1,3}}(?![\d/]|\.\d)"
    rf"|第 ?(?:\d{{1,3}}|[一二三四五六七八九十]) ?(?:个?(?:{'|'.join(COUNTED_IN_CHINESE)})|[{HAN}])?"
    r"|[a-h]\)(?= )"
    rf"|\d{{1,2}}(?:st|nd|rd|th)\b(?: (?:{'|'.join(COUNTED)})\b)?"
    rf"|(?:first|second|third|fourth|fifth) (?:{'|'.join(COUNTED)})\b)"
)
_WORD = re.compile(rf"\\?[^\W\d_{HAN}]+(?:'[a-z]+)?")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")
_LATIN = frozenset(ascii_letters)
_LONGEST_WORD = 24
_MOST_TOKENS = 3000
_TOO_MANY = Text("There are too many words and values to read.", "文字和数值太多，无法识别。")
_UNCLOSED = Text("A bracket is not closed.", "有括号没有闭合。")


@dataclass(frozen=True)
class Token:
    role: Role
    text: str
    inside: tuple["Token", ...] = ()
    """Of an aside."""


Names = Mapping[str, Role]
Scanner = Callable[[str, int, Names], tuple[list[Token], int] | None]
"""Finds a value, or whatever else is special to an answer type, at a place in the text, and says where it ends."""


def spelling(symbol: str) -> str:
    """One form for σ², \\sigma^2 and sigma2. Only Latin capitals are lowered, since Σ is not σ."""
    symbol = re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), symbol.replace("\\partial", "d").replace("∂", "d"))
    symbol = re.sub("[a-z]+", lambda word: _GREEK.get(word[0], word[0]), symbol)
    return re.sub(r"[\\_^(){}\[\] #]|(?<=[a-z])-(?=[a-z])", "", symbol)


@lru_cache(maxsize=512)
def names_of(called: Called) -> Names:
    """The role of each known word, with the kind's own names laid over the common ones."""
    declared: dict[str, Role] = {}
    groups: tuple[tuple[Role, tuple[str, ...]], ...] = (("other", called.others), ("own", called.own))
    for role, names in groups:
        for name in map(even_out, names):
            declared[spelling(name)] = role
            if " " in name:
                declared[name.lower()] = role
    return ROLES | declared


def word_at(text: str, at: int, names: Names) -> Token | None:
    """The longest known word or phrase that starts here."""
    for end in range(min(len(text), at + _LONGEST_WORD), at, -1):
        word = text[at:end]
        if word[-1].isascii() and text[end : end + 1] in _LATIN:
            continue
        known = word.lower() if word.isascii() else word
        if role := names.get(known) or (len(known) > 3 and names.get(known.removesuffix("s"))):
            return Token(role, word)
    return None


def place_at(text: str, at: int) -> Token | None:
    if found := _PRECISION.match(text, at):
        return Token("filler", found[0])
    found = _PLACE.match(text, at)
    return Token("place", found[0]) if found else None


def _plain_token(text: str, at: int, names: Names) -> Token:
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
        name = spelling(found[0])
        return Token(names.get(name) or ("symbol" if len(name) < 3 else "unknown"), found[0])
    return Token("unknown", text[at])


def tokens(text: str, scanner: Scanner, names: Names) -> list[Token]:
    found: list[Token] = []
    at = 0
    while at < len(text):
        if len(found) > _MOST_TOKENS:
            raise Undecided(_TOO_MANY)
        if text[at] == " ":
            at += 1
        elif scanned := scanner(text, at, names):
            found += scanned[0]
            at = scanned[1]
        elif text[at] in "([{":
            end = closing(text, at)
            if text[end - 1] not in ")]}":
                raise Undecided(_UNCLOSED)
            inside = tokens(text[at + 1 : end - 1], scanner, names)
            # Brackets that come where a value is awaited hold it, and are no aside.
            awaited = not found or found[-1].role in ("link", "lead", "break")
            if awaited and any(token.role == "value" for token in inside):
                found += inside
            else:
                found.append(Token("aside", text[at:end], tuple(inside)))
            at = end
        else:
            found.append(_plain_token(text, at, names))
            at += len(found[-1].text)
    return found
