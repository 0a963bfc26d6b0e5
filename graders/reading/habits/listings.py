"""Finds the entries that an answer lists, such as nodes, rules or options' letters, among the words around them.

An answer type gives a pattern that matches one entry, and a function that reads a bare list of them. This module takes
"I think L and M are pruned, because 3 < 5" down to "L,M" for that function.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Literal

from generator.answers.answer import PartNames
from generator.text import Text
from graders.reading.habits.choosing import (
    RIVALS,
    Candidates,
    Found,
    Reply,
    find_candidates,
    single_answer,
    words_may_matter,
)
from graders.reading.habits.phrases import words_in
from graders.reading.habits.statements import Statement
from graders.reading.habits.tokens import HAN, Names, Token, word_at
from graders.reading.parsing import Undecided

ListForm = Literal["one", "set", "sequence"]
"""Whether the answer is a single entry, several in any order, or several in order."""

# What leads from one entry to the next: ->, →, a dash, "to", 到.
_ARROW = re.compile(r"[-=]+>|[→⟶➡>]|\\(?:to|rightarrow)\b|-(?! ?\d)|to\b|(?:走|移动)?到达?|走向")
# Letters that are no entries, though a node may be called A or I: "A*", "I think", "A path".
_NO_ENTRY = re.compile(
    r"A\*|I(?= (?:think|believe|choose|chose|pick|select|get|got|find|found|would|will|am)\b|'[a-z])"
    r"|(?:a|(?<![^\n.])A)(?= (?!and|then|is|are|to|or|has|should|because|since|with)[a-z]{3})"
)
# A quantity that is noted about an entry: "f(G)", or the "g =" of "g = 4".
_QUANTITY = re.compile(r"[a-z](?:\([^()]{1,30}\))? ?[=:] ?(?=[-\d])|[a-z]\([^()]{1,30}\)")
# The number that follows a quantity's name: " = 9", " is 4+5=9".
_AMOUNT = re.compile(r" ?(?:[=:为是]|is|of)? ?-?\d[\d.+=/]*(?<!\.)")
# Several words in brackets.
_NOTE = re.compile(r"\([^()]* [^()]*\)")
# What comes before a parent node: the "under" of "Q under H".
_BEFORE_PARENT = re.compile(r"(?i)(?:under|below|beneath|(?<=[A-Z] )(?<![a-z]{2} )(?:of|at)) (?:node )?")
# What comes between a parent node and its child: H下的Q, "H's child Q", "H prunes Q".
_AFTER_PARENT = re.compile(
    rf" ?(?:[结节]点)?(?:下面?的?|的|处|剪|'s (?:child(?:ren)? |lea(?:f|ves) )?| (?:prunes|cuts) )"
    rf"(?:(?![和与及])[{HAN} :])*"
)
# A word alone in brackets, or one before a hyphen.
_BRACKETED_WORD_OR_PREFIX = re.compile(r"(?<=\()[a-z]{4,30}(?=\))|\b[a-z]{2,30}(?=-[a-z])")
_HARMLESS_ROLES = ("break", "link", "lead", "reason", "filler", "unknown", "symbol", "place", "other", "own")
_STRANGE_ROLES = ("unknown", "symbol", "formula")

_AMONG_WORDS = Text("Some of the names may only be part of the explanation.", "其中有些名称可能只是说明的一部分。")
_HALF_MEANT = Text("The entry in brackets may be meant or not.", "无法确定括号中的一项是否算作答案。")


def _scan_entries(entry: re.Pattern[str], text: str, at: int, names: Names) -> tuple[list[Token], int] | None:
    """Return the entry that starts at this index, or what only looks like one. Given `entry`, this is a Scanner."""
    found, no_entry = entry.match(text, at), _NO_ENTRY.match(text, at)
    if no_entry and (not found or found.end() <= no_entry.end()):
        return [Token("filler", no_entry[0])], no_entry.end()
    # f(G) = 9 says something about an entry, and does not list it.
    quantity = _QUANTITY.match(text, at)
    if quantity and (not found or found.end() == at + 1):
        amount = _AMOUNT.match(text, quantity.end())
        end = amount.end() if amount else quantity.end()
        return [Token("filler", text[at:end])], end
    word = word_at(text, at, names) if text[at].isalpha() else None
    if found and not (word and len(word.text) > len(found[0]) and word.role in ("own", "other")):
        # In "H下的Q" and "Q under H", H only says where Q is.
        possessive = _AFTER_PARENT.match(text, found.end())
        is_parent = possessive and entry.match(text, possessive.end())
        return [Token("place" if is_parent else "value", found[0])], found.end()
    if (under := _BEFORE_PARENT.match(text, at)) and (parent := entry.match(text, under.end())):
        return [Token("place", parent[0])], parent.end()
    # "cost 9"
    if word and word.role == "other" and (amount := _AMOUNT.match(text, at + len(word.text))):
        return [Token("filler", text[at : amount.end()])], amount.end()
    # A note in brackets that names no entry and takes nothing back is passed over: r1 (adds B).
    note = _NOTE.match(text, at)
    if note and not entry.search(note[0]) and all(token.role in _HARMLESS_ROLES for token in words_in(note[0])):
        return [Token("filler", note[0])], note.end()
    if arrow := _ARROW.match(text, at):
        return [Token("break", "→")], arrow.end()
    return None


def _is_captioned(statement: Statement) -> bool:
    """Say whether it is offered as a whole answer ("pruned: L, M"), and not as the share of one step or one node."""
    is_named = statement.name is not None or not all(link.isalpha() for link in statement.links)
    return bool(statement.links) and is_named and not statement.has("place", "value")


def _refuse_strange_words(found: Candidates) -> None:
    """Raise Undecided at an unknown word in a list: it may be one more entry, unless it is among the opening words."""
    for index, statement in enumerate(found.statements):
        before = statement.words_since_last_link
        for token in (*before, *statement.after):
            is_opening = index == 0 and token in before and (not token.text.isascii() or len(before) > 1)
            is_number = token.text[-1].isdigit() and not token.text[0].isalpha()
            if token.role in _STRANGE_ROLES and not (is_opening or is_number):
                raise words_may_matter(token.text)
    for token in found.loose_words:
        if token.role in _STRANGE_ROLES and token.text.isalpha() and token.text.isascii():
            raise words_may_matter(token.text)


def _refuse_other_names(text: str, entry: re.Pattern[str]) -> None:
    """Raise Undecided at a word that may be a second name, in "weekly (monthly)", or a prefix, in "bi-weekly"."""
    for found in _BRACKETED_WORD_OR_PREFIX.finditer(text):
        is_prefix = text[found.end()] == "-" and entry.match(text, found.end() + 1)
        is_second_name = text[found.end()] == ")" and words_in(found[0])[0].role == "unknown"
        if (is_prefix or is_second_name) and not entry.match(text, found.start()):
            raise words_may_matter(found[0])


def refuse_bracketed_entry(text: str) -> None:
    """Raise Undecided at "C, D, (E)": the one entry in brackets may be meant or not."""
    rest = re.sub(r"\([A-Za-z]\)", "", text)
    is_list_of_letters = re.fullmatch(r"[A-Za-z, ]+", rest) and rest.strip(", ") and not re.search("[a-z]{3}", rest)
    if rest != text and is_list_of_letters:
        raise Undecided(_HALF_MEANT)


def find_listing(
    text: str, entry: re.Pattern[str], read: Callable[[str], Reply], called: PartNames, form: ListForm
) -> Found[Reply]:
    """Find the entries that the text gives as its answer, and read them.

    `entry` matches one entry, and `read` takes entries with nothing but commas and arrows between them.
    """
    found = find_candidates(text, partial(_scan_entries, entry), called)
    statements = found.statements
    doubt = found.doubt or found.set_aside
    # Where words stand between the entries, some entry may only be spoken of.
    has_words_between = any(earlier.after or later.before for earlier, later in pairwise(statements))
    if has_words_between or any(statement.has("value") for statement in statements):
        doubt = doubt or _AMONG_WORDS
    if form == "one":
        _refuse_other_names(text, entry)
    else:
        _refuse_strange_words(found)
    last_concludes = statements[-1].concludes and not any(statement.concludes for statement in statements[:-1])
    are_separate = any(statement.is_aside or _is_captioned(statement) for statement in statements[1:])
    if form == "one" or last_concludes or are_separate:
        return Found(single_answer(found, [read(statement.value) for statement in statements]), doubt)
    # The statements are pieces of one list. An entry that comes twice in a set suggests two attempts at it.
    entries = [set(entry.findall(statement.value)) for statement in statements]
    if form == "set" and len(set().union(*entries)) < sum(map(len, entries)):
        raise Undecided(RIVALS)
    joined = statements[0].value
    for statement in statements[1:]:
        joined += ("→" if statement.separator == "→" else ",") + statement.value
    return Found(read(joined), doubt)


def read_listing(
    text: str, entry: re.Pattern[str], read: Callable[[str], Reply], called: PartNames, form: ListForm
) -> Found[Reply]:
    """Read the text as a bare list. If `read` cannot take it as it stands, use `find_listing`."""
    try:
        return Found(read(text))
    except Undecided:
        if not entry.search(text):
            raise
    return find_listing(text, entry, read, replace(called, number=""), form)
