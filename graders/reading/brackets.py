"""Cuts text into pieces without cutting through its brackets."""

import re

_BRACKET = re.compile(r"[()\[\]{}]")


def unclosed(text: str) -> int:
    """How many more brackets open than close."""
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def closing(text: str, opening: int) -> int:
    """Where the bracket that opens there has just closed, or the end of the text if it never does."""
    depth = 0
    for bracket in _BRACKET.finditer(text, opening):
        depth += 1 if bracket[0] in "([{" else -1
        if depth == 0:
            return bracket.end()
    return len(text)


def inside_braces(text: str) -> str | None:
    """If one pair of braces or square brackets holds all of it."""
    whole = text[:1] + text[-1:] in ("{}", "[]") and closing(text, 0) == len(text)
    return text[1:-1] if whole and text[1:-1].strip() else None


def pieces(text: str, separators: str) -> list[str]:
    """A line break cuts even inside brackets, so that one left open spoils only its own line."""
    found, depth, start = [], 0, 0
    for sign in re.finditer(rf"[()\[\]{{}}{re.escape(separators)}]", text):
        index, char = sign.start(), sign[0]
        depth = max(0, depth + (char in "([{") - (char in ")]}"))
        if char in separators and (depth == 0 or char == "\n"):
            found.append(text[start:index])
            depth, start = 0, index + 1
    return [piece.strip() for piece in (*found, text[start:]) if piece.strip(" .")]
