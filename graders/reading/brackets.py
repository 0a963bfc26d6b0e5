"""Matches the brackets in a student's text. Any closing bracket closes any opening one, since students mix them."""

import re

_BRACKET = re.compile(r"[()\[\]{}]")


def count_unclosed(text: str) -> int:
    """Count how many more brackets open than close."""
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def end_of_bracket(text: str, opening: int) -> int:
    """Return the index just past the bracket that closes the one at `opening`, or the text's length if none does."""
    depth = 0
    for bracket in _BRACKET.finditer(text, opening):
        depth += 1 if bracket[0] in "([{" else -1
        if depth == 0:
            return bracket.end()
    return len(text)


def inside_braces(text: str) -> str | None:
    """Return what is inside, if one pair of braces or square brackets holds the whole text. Else return None."""
    is_enclosed = text[:1] + text[-1:] in ("{}", "[]") and end_of_bracket(text, 0) == len(text)
    return text[1:-1] if is_enclosed and text[1:-1].strip() else None


def split_outside_brackets(text: str, separators: str) -> list[str]:
    """Split the text at the separators that stand outside brackets, and drop the empty pieces.

    If a line break is a separator, it cuts even inside brackets, so that one left open spoils only its own line.
    """
    found, depth, start = [], 0, 0
    for sign in re.finditer(rf"[()\[\]{{}}{re.escape(separators)}]", text):
        index, char = sign.start(), sign[0]
        depth = max(0, depth + count_unclosed(char))
        if char in separators and (depth == 0 or char == "\n"):
            found.append(text[start:index])
            depth, start = 0, index + 1
    return [piece.strip() for piece in (*found, text[start:]) if piece.strip(" .")]
