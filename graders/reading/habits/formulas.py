"""Finds a formula of logic among a label, a list of what its symbols mean, and remarks."""

import re
from collections.abc import Callable, Sequence

from generator.answers.answer import Called
from graders.reading.brackets import closing
from graders.reading.habits.choosing import RIVALS, Reply, refuse_hedges, words_matter
from graders.reading.habits.tokens import HAN, Names, Token, names_of, tokens
from graders.reading.parsing import Undecided

_CONNECTIVES = "not|and|or|implies|iff|forall|exists|all|v|非|且|或"
_SIGN = re.compile(r"[¬~!┐﹁∧∨&|^→↔⇒⇔≡⊕∀∃≠]|<?[-=]+>|\\[a-zA-Z]+")
_LONE_ATOM = re.compile(r"\w+(\([\w, ]*\))?")


def formula_among_words(text: str, read: Callable[[str], Reply], symbols: Sequence[str], unread: Undecided) -> Reply:
    """Read the one formula in the text. `unread` is raised if the words cannot be told from it."""
    names = "|".join(map(re.escape, sorted(set(symbols), key=len, reverse=True))) or "(?!)"
    word = rf"(?:{names})(?![A-Za-z])|[A-Za-z]\w*(?=\()|[u-z]\d*(?![A-Za-z])"
    begins = re.compile(rf"{_SIGN.pattern}|{word}|(?:forall|exists|all|not) (?=[u-z]\b|\(|{names})")
    goes_on = re.compile(rf" ?(?:{begins.pattern}|=|(?<=[u-z])[.,:]|(?:{_CONNECTIVES})(?![A-Za-z{HAN}]))")

    def bracket_end(text: str, at: int) -> int | None:
        """A bracket with words of prose in it is a remark."""
        at += text.startswith(" ", at)
        if not text.startswith(("(", "[", "{"), at):
            return None
        end = closing(text, at)
        prose = re.sub(rf"{_SIGN.pattern}|{word}|\b(?:{_CONNECTIVES})\b", "", text[at:end])
        is_arguments = at > 0 and text[at - 1].isalnum()
        return end if is_arguments or not re.search(rf"[{HAN}]|[a-z]+ [a-z]+|^\W*[a-z]{{4,}}\W*$", prose) else None

    def scan(text: str, at: int, known: Names) -> tuple[list[Token], int] | None:
        first = begins.match(text, at)
        end = first.end() if first else bracket_end(text, at)
        if end is None:
            return None
        while further := bracket_end(text, end) or ((more := goes_on.match(text, end)) and more.end()):
            end = further
        return [Token("value", text[at:end])], end

    found = tokens(text, scan, names_of(Called()))
    refuse_hedges(found)
    found = [word for token in found for word in (token, *token.inside)]
    # A symbol that stands alone is being explained.
    formulas = [token.text for token in found if token.role == "value" and not _LONE_ATOM.fullmatch(token.text)]
    if not formulas:
        raise unread
    for before, token, after in zip([None, *found], found, [*found[1:], None], strict=False):
        touches = any(near and near.role == "value" and near.text in formulas for near in (before, after))
        if token.role == "denial" and touches:
            raise words_matter(token.text)
    for token in found:
        if token.text.lower() in ("negation", "否定"):
            raise words_matter(token.text)
    try:
        replies = [read(formula.rstrip(".,:")) for formula in formulas]
    except Undecided:
        raise unread from None
    lines = [line for line in text.split("\n") if formulas[-1] in line]
    # What stands beside the formula must be parted from it, or it may be a piece of it.
    if lines and not re.search(
        rf"(?:^|[:=,.;{HAN}]|\b(?:is|so|as|get)) ?{re.escape(formulas[-1])} ?(?:$|[,.;({HAN}])", lines[-1]
    ):
        raise unread
    if any(reply != replies[-1] for reply in replies):
        raise Undecided(RIVALS)
    return replies[-1]
