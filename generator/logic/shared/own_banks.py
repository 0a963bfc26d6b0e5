"""Checks a teacher's own sentence patterns, themes and story settings, so that none can fail while a paper is drawn."""

from collections.abc import Callable
from random import Random
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from generator.banks import blanks_in
from generator.errors import InputError, unknown
from generator.fields import Model, TextField
from generator.first_order.fields import read_formula, read_glossary, read_term
from generator.first_order.printing import show_symbol
from generator.first_order.syntax import Atom, Var, free_variables, symbols_in
from generator.logic.shared.sentences import LETTERS, Pattern, blank_names, themes
from generator.text import Text


class _Words(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)


_Word = Annotated[str, Field(min_length=1, max_length=200)]


class _Two(_Words):
    en: tuple[_Word, _Word]
    zh: tuple[_Word, _Word]


class _Verb(_Words):
    en: tuple[_Word, ...] = Field(min_length=2, max_length=3)
    zh: tuple[_Word, _Word]


class _One(_Words):
    en: _Word
    zh: _Word


class _Thing(Model):
    noun: dict[str, _Two] = Field(min_length=1)
    verbs: dict[str, _Verb] = Field(min_length=1)
    qualities: dict[str, _One] = Field(min_length=1)


class _Theme(Model):
    people: dict[str, _Two] = Field(min_length=2)
    habits: dict[str, _Verb] = Field(min_length=3)
    relations: dict[str, _Verb] = Field(min_length=1)
    functions: dict[str, _One] = Field(min_length=1)
    things: tuple[_Thing, ...] = Field(min_length=1)


class _Setting(Model):
    stages: tuple[Annotated[dict[str, _Two], Field(min_length=1)], ...] = Field(min_length=2, max_length=10)
    setbacks: dict[str, _Two] = Field(default_factory=dict)
    symbols: dict[str, TextField] = Field(default_factory=dict)


def check_pattern(data: Any) -> Pattern:
    pattern = Pattern.read(data)
    known = blank_names(Random(0), next(iter(themes().values())))
    for blank in (blank for blank in blanks_in(pattern.sentence) if blank not in known):
        raise InputError(unknown("blank", blank, known), "sentence")
    formulas = [read_formula(text, "formula") for text in (pattern.formula, *pattern.alternatives)]
    for formula in formulas:
        for variable in free_variables(formula):
            raise InputError(f"no quantifier binds {variable.name}", "formula")
        for symbol in (symbol for symbol in symbols_in(formula) if symbol not in LETTERS):
            raise InputError(f"{show_symbol(symbol)} is not one of {', '.join(map(show_symbol, LETTERS))}", "formula")
    letters = {symbol.name for symbol in symbols_in(*formulas)}
    for text in (pattern.sentence.en, pattern.sentence.zh):
        for letter in sorted(letters ^ {blank[0] for blank in blanks_in(Text(text, ""))}):
            raise InputError(
                f"{letter} should be in the formula and in each language's sentence, or in none", "sentence"
            )
    return pattern


def check_theme(data: Any) -> dict[str, Any]:
    theme = _Theme.read(data)
    for thing in theme.things:
        groups = theme.people, theme.habits, theme.relations, theme.functions, thing.noun, thing.verbs, thing.qualities
        names = [name for group in groups for name in group]
        for name in names:
            if read_formula(f"{name}(a)", name) != Atom(name, (read_term("a"),)) or names.count(name) > 1:
                raise InputError("each word needs a symbol of its own, written as one name", name)
    return theme.data()


def check_setting(data: Any) -> dict[str, Any]:
    setting = _Setting.read(data)
    explained, seen = read_glossary(setting.symbols).arities, set()
    for index, stage in enumerate((*setting.stages, setting.setbacks)):
        for text in stage:
            path: tuple[str | int, ...] = ("stages", index, text) if index < len(setting.stages) else ("setbacks", text)
            formula = read_formula(text, *path)
            if free_variables(formula) != [Var("x")] or formula in seen:
                raise InputError("should say something new of x, such as Lucky(x)", *path)
            seen.add(formula)
            for symbol in (
                symbols_in(formula) if not (isinstance(formula, Atom) and formula.args == (Var("x"),)) else ()
            ):
                if explained.get(symbol.name) != symbol.arity:
                    raise InputError(f"{show_symbol(symbol)} should be explained under 'symbols'", *path)
    symbols = {text: {"en": words.en, "zh": words.zh} for text, words in setting.symbols.items()}
    return setting.data() | {"symbols": symbols}


CHECKS: dict[str, Callable[[Any], object]] = {
    "patterns": check_pattern,
    "themes": check_theme,
    "stories": check_setting,
}
