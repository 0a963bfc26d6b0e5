"""Reads the words of an answer without looking for values in it.

This serves answers that are words themselves, such as a filled blank or "yes", and those with a notation of their own.
"""

import re

from generator.answers.answer import PartNames
from graders.reading.habits.choosing import words_may_matter
from graders.reading.habits.tokens import Token, roles_of_words, tokenize
from graders.reading.habits.words import Role

_BECAUSE = ("because", "since", "因为", "由于", "理由", "原因")
_BEFORE_A_REASON = " ,.;(\n"
_BRACKETS_TO_COMMAS = str.maketrans("()[]{}", ",,,,,,")


def words_in(text: str, called: PartNames = PartNames()) -> list[Token]:  # noqa: B008 (it is frozen)
    """Cut the text into words and signs with their roles. A bracket counts as a comma."""
    return tokenize(text.translate(_BRACKETS_TO_COMMAS), lambda text, at, names: None, roles_of_words(called))


def refuse_words(text: str, *roles: Role) -> None:
    """Raise Undecided at a word or a question mark that plays one of these roles. Other signs may be notation."""
    for token in words_in(text):
        if token.role in roles and (token.text[0].isalpha() or token.text == "?"):
            raise words_may_matter(token.text)


def subject_and_predicate(text: str, called: PartNames) -> tuple[str, str] | None:
    """Cut a plain statement, such as "the free variable is y", at its only "is". Return None for any other text."""
    found = words_in(text, called)
    links = [token for token in found if token.role == "link"]
    if len(links) != 1 or links[0].text == ":":
        return None
    if any(token.role in ("hedge", "denial", "alters", "break") for token in found):
        return None
    link = re.escape(links[0].text)
    is_english_word = re.match("[A-Za-z]", link)
    sides = re.split(rf"\b{link}\b" if is_english_word else link, text)
    return (sides[0].strip(), sides[1].strip()) if len(sides) == 2 and all(sides) else None


def without_label_or_reason(text: str, called: PartNames) -> str:
    """Drop opening words such as "I think it is" or "第一空：", and a closing "because ..."."""
    start = at = 0
    is_opening = True
    found, unbracketed = words_in(text, called), text.translate(_BRACKETS_TO_COMMAS)
    for index, token in enumerate(found):
        at = unbracketed.index(token.text, at)
        is_opening = is_opening and token.role in ("filler", "own", "place", "link")
        if is_opening and token.role == "link":
            start = at + len(token.text)
        if token.text.lower() in _BECAUSE and at > start and text[at - 1] in _BEFORE_A_REASON:
            is_hedged = any(later.role == "hedge" and later.text != "/" for later in found[index:])
            return text if is_hedged else text[start:at].strip(_BEFORE_A_REASON)
        at += len(token.text)
    return text[start:].strip() or text
