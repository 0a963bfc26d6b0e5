"""Makes a sentence to translate, with its formula, from a pattern and a theme.

A *pattern* is a sentence with blanks and its formula in letters: "Every {N} {P}." and (∀x)(N(x) → P(x)). A *theme*
supplies a word and a symbol for each letter: "student" and Student for N. Both are in problem_banks/logic/.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache, partial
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
    *(Symbol(letter, 1, predicate=True) for letter in "NMTGPQR"),
    *(Symbol(letter, 2, predicate=True) for letter in "VW"),
    Symbol("f", 1, predicate=False),
    *(Symbol(letter, 0, predicate=False) for letter in "ab"),
)
"""The symbols that a pattern's formula may use. `choose_words` shows what each stands for."""


class Pattern(Model):
    topic: str = "general"
    difficulty: int = Field(2, ge=1, le=3)
    beyond_course: bool = False
    """Whether it needs what the course does not teach, such as equality. It is then drawn only on request."""
    sentence: TextField
    formula: str
    alternatives: tuple[str, ...] = Field((), max_length=8)


@dataclass(frozen=True)
class Word:
    """What a letter of a pattern becomes: a symbol in the formula, a line in the list of symbols, and words."""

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
def built_in_patterns() -> dict[str, Pattern]:
    return {name: Pattern.read(entry) for name, entry in built_in_bank("logic/patterns").items()}


def _noun(symbol: str, forms: Forms) -> Word:
    singular, plural = forms["en"]
    chinese, measure_word = forms["zh"]
    with_article = f"an {singular}" if singular[0] in "aeiou" else f"a {singular}"
    texts = {
        "": Text(singular, chinese),
        ".many": Text(plural, chinese),
        ".a": Text(with_article, chinese),
        ".measure": Text("", measure_word),
    }
    return Word(symbol, Text(f"x is {with_article}", f"x 是{chinese}"), texts)


def _verb(symbol: str, forms: Forms, transitive: bool = False) -> Word:
    singular, plural, *irregular = forms["en"]
    chinese, chinese_negation = forms["zh"]
    negation = irregular[0] if irregular else f"does not {plural}"
    texts = {"": Text(singular, chinese), ".many": Text(plural, chinese), ".not": Text(negation, chinese_negation)}
    its_object = " y" if transitive else ""
    return Word(symbol, Text(f"x {singular}{its_object}", f"x {chinese}{its_object}"), texts)


def _word_with_one_form(symbol: str, forms: Mapping[str, str], gloss: Text) -> Word:
    word = Text(forms["en"], forms["zh"])
    return Word(symbol, gloss.format(word=word), {"": word})


def choose_words(rng: Random, theme: Mapping[str, Any], wanted: Collection[str]) -> dict[str, Word]:
    """Choose a word of the theme for each of the `wanted` letters.

    Letters of one sort take their words in the theme's order, in which an earlier habit can lead to a later one.
    So R is a late one even in a pattern that has no P and Q.
    """
    thing = rng.choice(theme["things"])
    sources: list[tuple[str, Mapping[str, Any], Callable[[str, Any], Word]]] = [
        ("NM", theme["people"], _noun),
        ("T", thing["noun"], _noun),
        ("PQR", theme["habits"], _verb),
        ("V", thing["verbs"], partial(_verb, transitive=True)),
        ("W", theme["relations"], partial(_verb, transitive=True)),
        ("G", thing["qualities"], partial(_word_with_one_form, gloss=Text("x is {word}", "x {word}"))),
        ("f", theme["functions"], partial(_word_with_one_form, gloss=Text("x’s {word}", "x 的{word}"))),
        ("ab", built_in_bank("logic/names"), partial(_word_with_one_form, gloss=Text("{word}", "{word}"))),
    ]
    words = {}
    for letters, entries, make_word in sources:
        used = letters
        while used and used[-1] not in wanted:
            used = used[:-1]
        symbols = rng.sample(list(entries), len(used))
        # Names have no order.
        if letters != "ab":
            symbols.sort(key=list(entries).index)
        for letter, symbol in zip(used, symbols, strict=True):
            words[letter] = make_word(symbol, entries[symbol])
    return words


def blanks_of(words: Mapping[str, Word]) -> dict[str, Text]:
    """Return the text for every blank that these words can fill, such as N and N.many."""
    return {letter + suffix: text for letter, word in words.items() for suffix, text in word.forms.items()}


def make_sentence(rng: Random, pattern: Pattern, theme: Mapping[str, Any]) -> Sentence:
    """Fill a pattern's sentence and formulas with words that are chosen from the theme."""
    readings = [read_formula(text) for text in (pattern.formula, *pattern.alternatives)]
    letters = sorted(symbols_in(*readings), key=lambda letter: (not letter.predicate, letter.arity))
    words = choose_words(rng, theme, [letter.name for letter in letters])
    names = {letter: words[letter.name].symbol for letter in letters}
    symbols = {show_symbol(letter._replace(name=names[letter])): words[letter.name].gloss for letter in letters}
    return Sentence(
        fill(pattern.sentence, blanks_of(words)), symbols, tuple(rename(names, reading) for reading in readings)
    )
