"""Finds a formula of logic among a label, a list of what its symbols mean, and remarks.

In "Let P(x) mean that x is a poet. Then we get ∀x(P(x) → Q(x))", it finds the last piece.
"""

import re
from collections.abc import Callable, Sequence

from generator.answers.answer import PartNames
from graders.reading.brackets import end_of_bracket
from graders.reading.habits.choosing import RIVALS, Reply, refuse_hedges, words_may_matter
from graders.reading.habits.tokens import HAN, Names, Token, roles_of_words, tokenize
from graders.reading.parsing import Undecided

_CONNECTIVE_WORDS = "not|and|or|implies|iff|forall|exists|all|v|非|且|或"
# A connective or a quantifier: as a sign, as an arrow such as ->, or as a TeX command.
_SIGN = r"[¬~!┐﹁∧∨&|^→↔⇒⇔≡⊕∀∃≠]|<?[-=]+>|\\[a-zA-Z]+"
# P, or P(x, y)
_LONE_ATOM = re.compile(r"\w+(\([\w, ]*\))?")
# Chinese, two words in a row, or one long word by itself.
_PROSE = re.compile(rf"[{HAN}]|[a-z]+ [a-z]+|^\W*[a-z]{{4,}}\W*$")
# What may stand just before a whole formula, and just after it.
_BEFORE_FORMULA = rf"(?:^|[:=,.;{HAN}]|\b(?:is|so|as|get)) ?"
_AFTER_FORMULA = rf" ?(?:$|[,.;({HAN}])"


def _tokens_with_formulas(text: str, symbols: Sequence[str]) -> list[Token]:
    """Cut the text into tokens, of which each run of signs, symbols and brackets is one value."""
    any_symbol = "|".join(map(re.escape, sorted(set(symbols), key=len, reverse=True))) or "(?!)"
    # One of the problem's symbols, any name before a bracket, or a variable.
    name = rf"(?:{any_symbol})(?![A-Za-z])|[A-Za-z]\w*(?=\()|[u-z]\d*(?![A-Za-z])"
    first_piece = re.compile(rf"{_SIGN}|{name}|(?:forall|exists|all|not) (?=[u-z]\b|\(|{any_symbol})")
    # Within a formula there may also be =, the dot of "∀x.", and a connective as a word.
    next_piece = re.compile(rf" ?(?:{first_piece.pattern}|=|(?<=[u-z])[.,:]|(?:{_CONNECTIVE_WORDS})(?![A-Za-z{HAN}]))")

    def piece_end(piece: re.Pattern[str], text: str, at: int) -> int | None:
        """Return where the bracket or the piece at this index ends. A bracket with prose in it is only a remark."""
        opening = at + 1 if text.startswith(" ", at) else at
        if not text.startswith(("(", "[", "{"), opening):
            found = piece.match(text, at)
            return found.end() if found else None
        end = end_of_bracket(text, opening)
        holds_arguments = opening > 0 and text[opening - 1].isalnum()
        without_logic = re.sub(rf"{_SIGN}|{name}|\b(?:{_CONNECTIVE_WORDS})\b", "", text[opening:end])
        return end if holds_arguments or not _PROSE.search(without_logic) else None

    def scan(text: str, at: int, names: Names) -> tuple[list[Token], int] | None:
        end = piece_end(first_piece, text, at)
        if end is None:
            return None
        while further := piece_end(next_piece, text, end):
            end = further
        return [Token("value", text[at:end])], end

    return tokenize(text, scan, roles_of_words(PartNames()))


def formula_among_words(text: str, read: Callable[[str], Reply], symbols: Sequence[str], unread: Undecided) -> Reply:
    """Read the one formula in the text. `unread` is raised if the words cannot be told from it."""
    outer_tokens = _tokens_with_formulas(text, symbols)
    refuse_hedges(outer_tokens)
    found = [word for token in outer_tokens for word in (token, *token.inside)]
    # A symbol that stands alone is being explained.
    formulas = [token.text for token in found if token.role == "value" and not _LONE_ATOM.fullmatch(token.text)]
    if not formulas:
        raise unread
    # A "not" beside a formula, or "the negation" anywhere, may turn it into its opposite.
    for index, token in enumerate(found):
        neighbours = found[max(0, index - 1) : index + 2]
        if token.role == "denial" and any(near.role == "value" and near.text in formulas for near in neighbours):
            raise words_may_matter(token.text)
    for token in found:
        if token.text.lower() in ("negation", "否定"):
            raise words_may_matter(token.text)
    try:
        replies = [read(formula.rstrip(".,:")) for formula in formulas]
    except Undecided:
        raise unread from None
    # What stands beside the formula must be parted from it, or it may be a piece of it.
    lines = [line for line in text.split("\n") if formulas[-1] in line]
    if lines and not re.search(_BEFORE_FORMULA + re.escape(formulas[-1]) + _AFTER_FORMULA, lines[-1]):
        raise unread
    if any(reply != replies[-1] for reply in replies):
        raise Undecided(RIVALS)
    return replies[-1]
