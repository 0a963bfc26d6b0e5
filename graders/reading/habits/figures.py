"""Tells numbers and arrays from the symbols and the working around them."""

import re

from graders.reading.brackets import closing
from graders.reading.habits.tokens import HAN, Names, Token, place_at, spelling, word_at

_LETTER = rf"[^\W\d_{HAN}]"
_ATOM = re.compile(rf"\d+\.(?!\.| ?[A-Z{HAN}])\d*|\.?\d+|\\?{_LETTER}+|[%'√∞□°∂∇_⌊⌋⌈⌉]|\.T\b|根号|无穷大?")
_TEX_SIGN = re.compile(r"\\(approx|to|[rR]ightarrow|longrightarrow|implies|[lg]eq?|neq?|pm|times|cdot|div)(?![a-z])")
# A sign with a space before it and none after begins the next number.
_OPERATOR = re.compile(r" ?(?:\*\*|[*/×·⋅÷^⊙]|\\(?:times|cdot|div)) ?[-+]?|[-+](?!>) ?| [-+] (?:-(?!>))?")
_SIGN = re.compile(r"[-+](?!>) ?")
_OF_NUMBERS = re.compile(
    r"(?i)\\?(?:exp|ln|tanh|sin|cos)(?= ?[({])|\\?sqrt|\\[dtc]?frac|\\(?:times|cdot|div|infty|top|approx)|inf(?:inity)?"
    r"|(?<![a-z])(?-i:[eET])(?![a-z_])|根号|无穷大?"
)
_PROSE = re.compile(rf"[{HAN}]|[a-z]{{3}}|{_LETTER}\S* ?[=:<>≈]|\d ?d\.?p|[?:]|\bor\b", re.I)
_IN_WORDS = [
    (re.compile(r"(?<=[\d)]) ?(?:[xX✕✖]|乘以?|times) ?(?=[\d(])"), "×"),
    (re.compile(r"(?<=[\d)]) ?(?:除以|divided by) ?(?=[\d(])"), "/"),
    (re.compile(r"(?<=[\d)]) ?(?:加上?|plus) ?(?=[\d(])"), " + "),
    (re.compile(r"(?<=[\d)]) ?(?:减去?|minus) ?(?=[\d(])"), " - "),
    (re.compile(r"(?:(?<!正)负|\b(?:[Mm]inus|[Nn]egative) )(?=[\d.]|无穷)"), "-"),
]


def with_signs(text: str) -> str:
    """Put a sign for each operation between numbers that is written as a word."""
    for words, sign in _IN_WORDS:
        text = words.sub(sign, text)
    return text


def _atom_end(text: str, at: int, follows_number: bool) -> int | None:
    """`follows_number` is true where a word would be a unit, and a bracket may be a remark."""
    if text[at : at + 1] in ("(", "[", "{"):
        end = closing(text, at)
        is_remark = follows_number and _PROSE.search(
            _OF_NUMBERS.sub("", re.sub(r"[a-z]{2,}(?=\(|\d+(?![\d:=]| =))", "", text[at:end]))
        )
        return None if is_remark else end
    atom = _ATOM.match(text, at)
    if not atom or _TEX_SIGN.match(text, at):
        return None
    is_call = text[atom.end() : atom.end() + 1] in ("(", "{")
    is_unit = follows_number and len(atom[0]) > 1 and atom[0].isalpha() and not is_call
    return None if is_unit and at > 0 and text[at - 1].isdigit() and not _OF_NUMBERS.match(atom[0]) else atom.end()


def _expression_end(text: str, start: int) -> int:
    sign = _SIGN.match(text, start)
    at, end, follows_number = sign.end() if sign else start, start, True
    while (atom_end := _atom_end(text, at, follows_number)) is not None:
        end = at = atom_end
        follows_number = text[end - 1] in "0123456789)]%" and not re.match(_LETTER, text[start])
        if operator := _OPERATOR.match(text, at):
            # A dash before a word is punctuation.
            if operator[0] == " - " and re.match("[A-Za-z]{3,}(?![a-z(])", text[operator.end() :][:30]):
                break
            at, follows_number = operator.end(), False
    return end


def _symbol(text: str, names: Names) -> Token:
    """σ², z_1, W' and CF(H) are looked up whole, then without their numbers, then by their first letters."""
    forms = [spelling(text), re.sub(r"\d", "", spelling(text))]
    outside = re.sub(r"\(.*\)|\{.*\}|\[.*\]", "", text)
    stem = re.match(rf"\\?({_LETTER}+)[\w^]*('?)[\w^]*$", outside)
    if stem and stem[1] not in ("max", "min"):
        forms += [spelling(stem[1] + stem[2]), spelling(stem[1])]
    for form in forms:
        if (role := names.get(form)) in ("own", "other"):
            return Token(role, text)
    is_call = re.search(r"(?<![\^{])\(", text)
    return Token("symbol" if stem and not is_call else "formula", text)


def scan_figures(text: str, at: int, names: Names) -> tuple[list[Token], int] | None:
    if place_at(text, at):
        return None
    word = word_at(text, at, names) if text[at].isalpha() else None
    if word and (word.role in ("link", "lead", "break", "reason", "hedge", "denial") or " " in word.text):
        return None
    end = _expression_end(text, at)
    written = text[at:end]
    is_named_e = re.fullmatch(r"[eET]\d*", written) and re.match(" ?[=:]", text[end : end + 2])
    has_symbols = re.search(rf"{_LETTER}|[{HAN}°⌊⌈]", _OF_NUMBERS.sub("", written)) or re.match(r"[eE]_?\d", written)
    if re.search(r"[\d∞□]|inf|无穷|^e$", written) and not (is_named_e or has_symbols):
        return [Token("value", written)], end
    # Plain words, and brackets that hold labelled values, are cut like those of any other answer.
    if not written or (written.isalpha() and len(written) > 1) or re.fullmatch("[A-Za-z]+'[a-z]+", written):
        return None
    if written in ("a", "A", "I") and re.match(" [a-z]{3}", text[end : end + 4]):
        return [Token("filler", written)], end
    return [_symbol(written, names)], end
