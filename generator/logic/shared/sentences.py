"""Makes a sentence and its formula from a pattern and a theme."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from pydantic import Field

from generator.banks import built_in_bank, fill
from generator.fields import Model, TextField
from generator.first_order.fields import read_formula
from generator.first_order.printing import show_symbol
from generator.first_order.syntax import Formula, Symbol, rename, symbols_in
from generator.text import Text

Forms = Mapping[str, list[str]]
"""A word's forms in each language."""

LETTERS = (
    *(Symbol(letter, 1, True) for letter in "NMTGPQR"),
    *(Symbol(letter, 2, True) for letter in "VW"),
    *(Symbol(letter, int(letter == "f"), False) for letter in "fab"),
)


class Pattern(Model):
    topic: str = "general"
    difficulty: int = Field(2, ge=1, le=3)
    sentence: TextField
    formula: str
    alternatives: tuple[str, ...] = Field((), max_length=8)


@dataclass(frozen=True)
class Word:
    symbol: str
    gloss: Text
    forms: Mapping[str, Text]
    """By the suffix of the blank: {N} is under "", and {N.many} under ".many"."""


@dataclass(frozen=True)
class Sentence:
    text: Text
    symbols: dict[str, Text]
    readings: tuple[Formula, ...]


@cache
def patterns() -> dict[str, Pattern]:
    return {name: Pattern.read(entry) for name, entry in built_in_bank("logic/patterns").items()}


def themes() -> Mapping[str, Any]:
    found: Mapping[str, Any] = built_in_bank("logic/themes")
    return found


def _noun(symbol: str, forms: Forms) -> Word:
    (one, many), (noun, measure) = forms["en"], forms["zh"]
    a = f"{'an' if one[0] in 'aeiou' else 'a'} {one}"
    texts = {"": Text(one, noun), ".many": Text(many, noun), ".a": Text(a, noun), ".measure": Text("", measure)}
    return Word(symbol, Text(f"x is {a}", f"x 是{noun}"), texts)


def _verb(symbol: str, forms: Forms, transitive: bool = False) -> Word:
    (does, do, *irregular), (verb, denied) = forms["en"], forms["zh"]
    does_not = irregular[0] if irregular else f"does not {do}"
    texts = {"": Text(does, verb), ".many": Text(do, verb), ".not": Text(does_not, denied)}
    return Word(symbol, Text(f"x {does}" + " y" * transitive, f"x {verb}" + " y" * transitive), texts)


def _plain(symbol: str, forms: Mapping[str, str], gloss: Text) -> Word:
    word = Text(forms["en"], forms["zh"])
    return Word(symbol, gloss.format(word=word), {"": word})


def _cast(rng: Random, theme: Mapping[str, Any]) -> dict[str, Word]:
    """A word for every letter that a pattern can use."""

    def pick(letters: str, words: Mapping[str, Any]) -> list[tuple[str, tuple[str, Any]]]:
        return list(zip(letters, rng.sample(list(words.items()), len(letters)), strict=True))

    thing = rng.choice(theme["things"])
    return {
        **{letter: _noun(*word) for letter, word in pick("NM", theme["people"]) + pick("T", thing["noun"])},
        **{letter: _verb(*word) for letter, word in pick("PQR", theme["habits"])},
        **{letter: _verb(*word, True) for letter, word in pick("V", thing["verbs"]) + pick("W", theme["relations"])},
        **{letter: _plain(*word, Text("x is {word}", "x {word}")) for letter, word in pick("G", thing["qualities"])},
        **{letter: _plain(*word, Text("x’s {word}", "x 的{word}")) for letter, word in pick("f", theme["functions"])},
        **{
            letter: _plain(*word, Text("{word}", "{word}")) for letter, word in pick("ab", built_in_bank("logic/names"))
        },
    }


def _words(cast: Mapping[str, Word]) -> dict[str, Text]:
    return {letter + suffix: text for letter, word in cast.items() for suffix, text in word.forms.items()}


def blank_names(rng: Random, theme: Mapping[str, Any]) -> list[str]:
    return list(_words(_cast(rng, theme)))


def make_sentence(rng: Random, pattern: Pattern, theme: Mapping[str, Any]) -> Sentence:
    cast = _cast(rng, theme)
    readings = [read_formula(text) for text in (pattern.formula, *pattern.alternatives)]
    letters = sorted(symbols_in(*readings), key=lambda letter: (not letter.predicate, letter.arity))
    names = {letter: cast[letter.name].symbol for letter in letters}
    return Sentence(
        fill(pattern.sentence, _words(cast)),
        {show_symbol(Symbol(names[letter], *letter[1:])): cast[letter.name].gloss for letter in letters},
        tuple(rename(names, reading) for reading in readings),
    )
