"""Looks at the words of an answer that has no figures or names to find."""

import re

from generator.answers.answer import Called
from graders.reading.habits.choosing import words_matter
from graders.reading.habits.tokens import Token, names_of, tokens
from graders.reading.habits.words import Role

_EXPLAINS = ("because", "since", "因为", "由于", "理由", "原因")
_BRACKETS = str.maketrans("()[]{}", ",,,,,,")


def words_in(text: str, called: Called = Called()) -> list[Token]:  # noqa: B008 (it is frozen)
    """A bracket counts as a comma."""
    return tokens(text.translate(_BRACKETS), lambda text, at, names: None, names_of(called))


def refuse(text: str, *roles: Role) -> None:
    """Give up at a word or a question mark that plays one of these roles. Other signs may be notation."""
    for token in words_in(text):
        if token.role in roles and (token.text[0].isalpha() or token.text == "?"):
            raise words_matter(token.text)


def subject_and_predicate(text: str, called: Called) -> tuple[str, str] | None:
    """Cut one plain statement, such as 自由变元是 y, at its only "is"."""
    found = words_in(text, called)
    links = [token for token in found if token.role == "link"]
    if len(links) != 1 or links[0].text == ":":
        return None
    if any(token.role in ("hedge", "denial", "alters", "break") for token in found):
        return None
    sign = re.escape(links[0].text)
    sides = re.split(rf"\b{sign}\b" if re.match("[A-Za-z]", sign) else sign, text)
    return (sides[0].strip(), sides[1].strip()) if len(sides) == 2 and all(sides) else None


def without_label_or_reason(text: str, called: Called) -> str:
    """Drop opening words such as "I think it is" or "第一空：", and a closing "because ..."."""
    start = at = 0
    is_opening = True
    found, unbracketed = words_in(text, called), text.translate(_BRACKETS)
    for index, token in enumerate(found):
        at = unbracketed.index(token.text, at)
        is_opening = is_opening and token.role in ("filler", "own", "place", "link")
        if is_opening and token.role == "link":
            start = at + len(token.text)
        if token.text.lower() in _EXPLAINS and at > start and re.search(r"[,.;(\n ]$", text[:at]):
            is_hedged = any(later.role == "hedge" and later.text != "/" for later in found[index:])
            return text if is_hedged else text[start:at].strip(" ,.;(\n")
        at += len(token.text)
    return text[start:].strip() or text
