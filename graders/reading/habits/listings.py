"""Finds the names, letters or other entries that an answer lists, among the words around them."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from generator.answers.answer import Called
from generator.text import Text
from graders.reading.habits.choosing import RIVALS, Found, Reply, candidates, the_one, words_matter
from graders.reading.habits.phrases import words_in
from graders.reading.habits.statements import Statement
from graders.reading.habits.tokens import HAN, Names, Scanner, Token, word_at
from graders.reading.parsing import Undecided

Form = Literal["one", "set", "sequence"]

_ARROW = re.compile(r"[-=]+>|[→⟶➡>]|\\(?:to|rightarrow)\b|-(?! ?\d)|to\b|(?:走|移动)?到达?|走向")
# These are no entries, though a node may be called A, F or I.
_NO_ENTRY = re.compile(
    r"A\*|I(?= (?:think|believe|choose|chose|pick|select|get|got|find|found|would|will|am)\b|'[a-z])"
    r"|(?:a|(?<![^\n.])A)(?= (?!and|then|is|are|to|or|has|should|because|since|with)[a-z]{3})"
)
_MEASURE = re.compile(r"[a-z](?:\([^()]{1,30}\))? ?[=:] ?(?=[-\d])|[a-z]\([^()]{1,30}\)")
_FIGURE = re.compile(r" ?(?:[=:为是]|is|of)? ?-?\d[\d.+=/]*(?<!\.)")
_NOTE = re.compile(r"\([^()]* [^()]*\)")
_HARMLESS = ("break", "link", "lead", "reason", "filler", "unknown", "symbol", "place", "other", "own")
_UNDER = re.compile(r"(?i)(?:under|below|beneath|(?<=[A-Z] )(?<![a-z]{2} )(?:of|at)) (?:node )?")
_OWNS = re.compile(
    rf" ?(?:[结节]点)?(?:下面?的?|的|处|剪|'s (?:child(?:ren)? |lea(?:f|ves) )?| (?:prunes|cuts) )"
    rf"(?:(?![和与及])[{HAN} :])*"
)
_AMONG_WORDS = Text("Some of the names may only be part of the explanation.", "其中有些名称可能只是说明的一部分。")
_HALF_MEANT = Text("The entry in brackets may be meant or not.", "无法确定括号中的一项是否算作答案。")
_ON_ITS_OWN = ("unknown", "symbol", "formula")


def scanner_of(entry: re.Pattern[str]) -> Scanner:
    def scan(text: str, at: int, names: Names) -> tuple[list[Token], int] | None:
        found, no_entry = entry.match(text, at), _NO_ENTRY.match(text, at)
        if no_entry and (not found or found.end() <= no_entry.end()):
            return [Token("filler", no_entry[0])], no_entry.end()
        # f(G) = 9 and "cost 9" say something about an entry, and do not name it.
        measure = _MEASURE.match(text, at)
        if measure and (not found or found.end() == at + 1):
            figure = _FIGURE.match(text, measure.end())
            end = figure.end() if figure else measure.end()
            return [Token("filler", text[at:end])], end
        word = word_at(text, at, names) if text[at].isalpha() else None
        if found and not (word and len(word.text) > len(found[0]) and word.role in ("own", "other")):
            # In "H下的Q" and "Q under H", H only says where Q is.
            owns = _OWNS.match(text, found.end())
            is_place = owns and entry.match(text, owns.end())
            return [Token("place" if is_place else "value", found[0])], found.end()
        if (under := _UNDER.match(text, at)) and (parent := entry.match(text, under.end())):
            return [Token("place", parent[0])], parent.end()
        if word and word.role == "other" and (figure := _FIGURE.match(text, at + len(word.text))):
            return [Token("filler", text[at : figure.end()])], figure.end()
        # A note in brackets that names no entry and takes nothing back is passed over: r1 (adds B).
        note = _NOTE.match(text, at)
        if note and not entry.search(note[0]) and all(one.role in _HARMLESS for one in words_in(note[0])):
            return [Token("filler", note[0])], note.end()
        if arrow := _ARROW.match(text, at):
            return [Token("break", "→")], arrow.end()
        return None

    return scan


def _is_captioned(statement: Statement) -> bool:
    """Whether it is offered as a whole answer, and not as the share of one step or one node."""
    is_named = statement.name is not None or not all(link.isalpha() for link in statement.links)
    return bool(statement.links) and is_named and not statement.has("place", "value")


def _refuse_strange_words(every: list[Statement]) -> None:
    """In a list, a word that is not known may be one more entry, unless it belongs to the opening words."""
    for index, one in enumerate(every):
        links = [at for at, token in enumerate(one.before) if token.role in ("link", "lead")]
        opening = one.before[links[-1] if links else 0 :]
        for token in (*opening, *one.after):
            is_opening = index == 0 and token in opening and (not token.text.isascii() or len(opening) > 1)
            is_figure = token.text[-1].isdigit() and not token.text[0].isalpha()
            if token.role in _ON_ITS_OWN and not (is_opening or is_figure):
                raise words_matter(token.text)


def _refuse_other_names(text: str, entry: re.Pattern[str]) -> None:
    """A strange word may be a second name, in "weekly (monthly)", or a piece of the first, in "bi-weekly"."""
    for found in re.finditer(r"(?<=\()[a-z]{4,30}(?=\))|\b[a-z]{2,30}(?=-[a-z])", text):
        is_prefix = text[found.end()] == "-" and entry.match(text, found.end() + 1)
        is_second = text[found.end()] == ")" and words_in(found[0])[0].role == "unknown"
        if (is_prefix or is_second) and not entry.match(text, found.start()):
            raise words_matter(found[0])


def refuse_half_meant(text: str) -> None:
    """Stop at "C, D, (E)": the one entry in brackets may be meant or not."""
    bare = re.sub(r"\([A-Za-z]\)", "", text)
    are_letters = re.fullmatch(r"[A-Za-z, ]+", bare) and bare.strip(", ") and not re.search("[a-z]{3}", bare)
    if bare != text and are_letters:
        raise Undecided(_HALF_MEANT)


def find_listing(
    text: str, entry: re.Pattern[str], read: Callable[[str], Reply], called: Called, form: Form
) -> Found[Reply]:
    """`entry` matches one entry, and `read` takes entries with nothing but commas and arrows between them."""
    found = candidates(text, scanner_of(entry), called)
    every = found.statements
    doubt = found.doubt or found.set_aside
    # Where words stand between the entries, some entry may only be spoken of.
    if any(one.has("value") for one in every) or any(one.before or earlier.after for earlier, one in pairwise(every)):
        doubt = doubt or _AMONG_WORDS
    if form == "one":
        _refuse_other_names(text, entry)
    else:
        _refuse_strange_words(every)
        for token in found.loose:
            if token.role in _ON_ITS_OWN and token.text.isalpha() and token.text.isascii():
                raise words_matter(token.text)
    concludes = every[-1].concludes and not any(one.concludes for one in every[:-1])
    are_apart = any(one.is_aside or _is_captioned(one) for one in every[1:])
    if form == "one" or concludes or are_apart:
        return Found(the_one(found, [read(one.value) for one in every]), doubt)
    entries = [set(entry.findall(one.value)) for one in every]
    if form == "set" and len(set().union(*entries)) < sum(map(len, entries)):
        raise Undecided(RIVALS)
    joined = "".join(("→" if one.joint == "→" else ",") + one.value for one in every)
    return Found(read(joined[1:]), doubt)


def plain_or_listed(
    text: str, entry: re.Pattern[str], read: Callable[[str], Reply], called: Called, form: Form
) -> Found[Reply]:
    """As `find_listing`, for text that `read` cannot take as it stands."""
    try:
        return Found(read(text))
    except Undecided:
        if not entry.search(text):
            raise
    return find_listing(text, entry, read, replace(called, number=""), form)
