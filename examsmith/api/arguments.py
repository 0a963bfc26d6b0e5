"""Checks and tidies the arguments that several functions of the API share, such as a language or a list of names."""

from collections.abc import Callable, Sequence
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast, get_args

from examsmith.running.language import speaking_in_a_script
from generator.errors import InputError, unknown
from generator.text import Language

Data = dict[str, Any]
PathName = str | PathLike[str]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def language_of(lang: str) -> Language:
    """Return the code if it is "en" or "zh", and refuse any other."""
    if lang not in get_args(Language):
        raise InputError(unknown("language", lang, get_args(Language)))
    return cast(Language, lang)


def optional_language(lang: str | None) -> Language | None:
    return None if lang is None else language_of(lang)


def warning_in_lang(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function of the API give its warnings in the language of its keyword `lang`."""

    @wraps(function)
    def in_that_language(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        with speaking_in_a_script(optional_language(cast(str | None, keywords.get("lang")))):
            return function(*arguments, **keywords)

    return in_that_language


def names_in(names: str | Sequence[str]) -> list[str]:
    """Return a list of distinct names, given one name, a list, or several names with commas between them."""
    joined = names if isinstance(names, str) else ",".join(map(str, names))
    stripped = [name.strip() for name in joined.replace("，", ",").split(",")]
    return list(dict.fromkeys(name for name in stripped if name))


def formats_in(formats: str | Sequence[str] | None) -> list[str] | None:
    """Return the distinct formats in lower case, or None if none is named."""
    return list(dict.fromkeys(name.lower() for name in names_in(formats or ()))) or None


def paths_in(paths: PathName | Sequence[PathName]) -> list[Path]:
    """Return a list of paths, given one path or several."""
    return [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
