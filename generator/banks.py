"""The banks that come with the package, and the shape in which a teacher's own reach a kind."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import yaml

from generator.errors import InputError
from generator.folders import PROBLEM_BANKS
from generator.text import Text

_BLANK = re.compile(r"\{([\w.]+)\}")


@dataclass(frozen=True, eq=False)
class Bank:
    """Checked entries, by section. A kind whose Options have a `bank` is given the question's."""

    sections: Mapping[str, Any] = field(default_factory=dict)
    with_built_in: bool = True

    def check_has(self, *names: str) -> None:
        if self.sections and self.sections.keys().isdisjoint(names):
            raise InputError(f"the bank has no {' or '.join(map(repr, names))} for this kind")

    def section(self, name: str, built_in: Mapping[str, Any]) -> Mapping[str, Any]:
        """A section that the teacher leaves out is always ours."""
        own: Mapping[str, Any] = self.sections.get(name, {})
        return {**built_in, **own} if self.with_built_in or not own else own


@cache
def built_in_bank(name: str) -> Any:
    """Every scalar stays text, so that `no` is a word."""
    source = PROBLEM_BANKS.joinpath(*f"{name}.yaml".split("/")).read_text(encoding="utf-8")
    return yaml.load(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def built_in_bank_names(folder: str) -> list[str]:
    names = (entry.name for entry in (PROBLEM_BANKS / folder).iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def blanks_in(pattern: Text) -> list[str]:
    return _BLANK.findall(pattern.en + pattern.zh)


def fill(pattern: Text, words: Mapping[str, Text]) -> Text:
    """Put words into {blanks}. A bank is data, so this is not `str.format`, which can reach into objects."""
    english = _BLANK.sub(lambda blank: words[blank[1]].en, pattern.en)
    return Text(english[:1].upper() + english[1:], _BLANK.sub(lambda blank: words[blank[1]].zh, pattern.zh))
