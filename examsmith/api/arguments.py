"""Reads the arguments that several functions of the API share."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, cast, get_args

from generator.errors import InputError, unknown
from generator.text import Language

Data = dict[str, Any]
PathName = str | PathLike[str]


def language_of(lang: str) -> Language:
    if lang not in get_args(Language):
        raise InputError(unknown("language", lang, get_args(Language)))
    return cast(Language, lang)


def language_if(lang: str | None) -> Language | None:
    return None if lang is None else language_of(lang)


def names_in(names: str | Sequence[str]) -> list[str]:
    """One, a list, or several with commas between them."""
    joined = names if isinstance(names, str) else ",".join(map(str, names))
    return list(dict.fromkeys(filter(None, map(str.strip, joined.replace("，", ",").split(",")))))


def formats_in(formats: str | Sequence[str] | None) -> list[str] | None:
    return names_in([name.lower() for name in names_in(formats or ())]) or None


def paths_in(paths: PathName | Sequence[PathName]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
