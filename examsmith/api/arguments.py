"""Checks and tidies the arguments that several functions of the API share, such as a language or a list of names."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, cast, get_args

from generator.errors import InputError, unknown
from generator.text import Language

Data = dict[str, Any]
PathName = str | PathLike[str]


def language_of(lang: str) -> Language:
    """Return the code if it is "en" or "zh", and refuse any other."""
    if lang not in get_args(Language):
        raise InputError(unknown("language", lang, get_args(Language)))
    return cast(Language, lang)


def optional_language(lang: str | None) -> Language | None:
    return None if lang is None else language_of(lang)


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
