"""Checks the sentence patterns, themes and story settings in a teacher's own bank.

They are checked when the bank is read, so that none can fail later while a paper is drawn. The built-in ones, in
problem_banks/logic/, show the format.
"""

from collections.abc import Callable
from random import Random
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from generator.banks import blanks_in, built_in_bank
from generator.errors import InputError, unknown
from generator.fields import Model, TextField
from generator.first_order.fields import read_formula, read_glossary, read_term
from generator.first_order.printing import show_symbol
from generator.first_order.syntax import Atom, Var, free_variables, symbols_in
from generator.logic.shared.sentences import LETTERS, Pattern, blanks_of, choose_words
from generator.text import Text


class _Words(Model):
    """A base for entries of words, in which YAML may have read a word as a number."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


_Word = Annotated[str, Field(min_length=1, max_length=200)]


class _TwoForms(_Words):
    """A noun (singular and plural; in Chinese, with its measure word), or a phrase with its negation."""

    en: tuple[_Word, _Word]
    zh: tuple[_Word, _Word]


class _Verb(_Words):
    """In English: "likes", "like" and, if it is irregular, the negation. In Chinese: the verb and its negation."""

    en: tuple[_Word, ...] = Field(min_length=2, max_length=3)
    zh: tuple[_Word, _Word]


class _OneForm(_Words):
    en: _Word
    zh: _Word


class _Thing(Model):
    """A kind of thing, with what people do to it and what it can be like."""

    noun: dict[str, _TwoForms] = Field(min_length=1)
    verbs: dict[str, _Verb] = Field(min_length=1)
    qualities: dict[str, _OneForm] = Field(min_length=1)


class _Theme(Model):
    """The words that fill a pattern's blanks, each under its symbol."""

    people: dict[str, _TwoForms] = Field(min_length=2)
    habits: dict[str, _Verb] = Field(min_length=3)
    relations: dict[str, _Verb] = Field(min_length=1)
    functions: dict[str, _OneForm] = Field(min_length=1)
    things: tuple[_Thing, ...] = Field(min_length=1)


class _Setting(Model):
    """What a story can say of a person, each thing under its formula. See `stories` for stages and setbacks."""

    stages: tuple[Annotated[dict[str, _TwoForms], Field(min_length=1)], ...] = Field(min_length=2, max_length=10)
    setbacks: dict[str, _TwoForms] = Field(default_factory=dict)
    symbols: dict[str, TextField] = Field(default_factory=dict)


def check_pattern(data: Any) -> Pattern:
    """Read a pattern, and check that its sentence and its formulas use the same letters, all of them known."""
    pattern = Pattern.read(data)
    # Every theme offers the same blanks.
    any_theme = next(iter(built_in_bank("logic/themes").values()))
    known_blanks = blanks_of(choose_words(Random(0), any_theme, [letter.name for letter in LETTERS]))
    for blank in blanks_in(pattern.sentence):
        if blank not in known_blanks:
            raise InputError(unknown("blank", blank, known_blanks), "sentence")
    formulas = [read_formula(text, "formula") for text in (pattern.formula, *pattern.alternatives)]
    for formula in formulas:
        if free := free_variables(formula):
            raise InputError(Text(f"no quantifier binds {free[0].name}", f"{free[0].name} 没有受到量词约束"), "formula")
        for symbol in symbols_in(formula):
            if symbol not in LETTERS:
                letters = ", ".join(map(show_symbol, LETTERS))
                raise InputError(
                    Text(
                        f"{show_symbol(symbol)} is not one of {letters}",
                        f"{show_symbol(symbol)} 不是可用的符号；可用的有“{letters}”",
                    ),
                    "formula",
                )
    in_formulas = {symbol.name for symbol in symbols_in(*formulas)}
    for sentence in (pattern.sentence.en, pattern.sentence.zh):
        in_sentence = {blank[0] for blank in blanks_in(Text(sentence, ""))}
        if unmatched := in_formulas ^ in_sentence:
            raise InputError(
                Text(
                    f"{min(unmatched)} should be in the formula and in each language's sentence, or in none",
                    f"{min(unmatched)} 应同时出现在公式和两种语言的句子中，或者都不出现",
                ),
                "sentence",
            )
    return pattern


def check_theme(data: Any) -> dict[str, Any]:
    """Read a theme, and check that the words which can meet in one sentence have different, plain symbols."""
    theme = _Theme.read(data)
    for thing in theme.things:
        groups = theme.people, theme.habits, theme.relations, theme.functions, thing.noun, thing.verbs, thing.qualities
        names = [name for group in groups for name in group]
        for name in names:
            is_one_name = read_formula(f"{name}(a)", name) == Atom(name, (read_term("a"),))
            if not is_one_name or names.count(name) > 1:
                raise InputError(
                    Text(
                        "each word needs a symbol of its own, written as one name",
                        "每个词都要有自己的符号，且符号须是单个名称",
                    ),
                    name,
                )
    return theme.data()


def check_setting(data: Any) -> dict[str, Any]:
    """Read a story's setting, and check that each formula says something new of x, in symbols that are explained."""
    setting = _Setting.read(data)
    explained = read_glossary(setting.symbols).arities
    entries: list[tuple[str, tuple[str | int, ...]]] = []
    for index, stage in enumerate(setting.stages):
        entries += [(text, ("stages", index, text)) for text in stage]
    entries += [(text, ("setbacks", text)) for text in setting.setbacks]
    seen = set()
    for text, path in entries:
        formula = read_formula(text, *path)
        if free_variables(formula) != (Var("x"),) or formula in seen:
            raise InputError(
                Text(
                    "should say something new of x, such as Lucky(x)",
                    "应是关于 x 的公式，如 Lucky(x)，且不能与前面的重复",
                ),
                *path,
            )
        seen.add(formula)
        # An atom such as Lucky(x) is explained by its own words.
        if isinstance(formula, Atom) and formula.args == (Var("x"),):
            continue
        for symbol in symbols_in(formula):
            if explained.get(symbol.name) != symbol.arity:
                raise InputError(
                    Text(
                        f"{show_symbol(symbol)} should be explained under 'symbols'",
                        f"请在“symbols”下说明 {show_symbol(symbol)} 的含义",
                    ),
                    *path,
                )
    symbols = {text: {"en": words.en, "zh": words.zh} for text, words in setting.symbols.items()}
    return setting.data() | {"symbols": symbols}


CHECKS: dict[str, Callable[[Any], object]] = {
    "patterns": check_pattern,
    "themes": check_theme,
    "stories": check_setting,
}
"""The check for one entry of each section of a bank."""
