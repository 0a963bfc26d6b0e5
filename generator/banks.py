"""Banks: the YAML files of questions, sentence patterns and words from which some kinds draw.

This module loads the built-in banks from problem_banks/, and defines `Bank`, the form in which a teacher's own bank
reaches a kind. Reading a teacher's files is the job of examsmith/banks.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import yaml

from generator.errors import InputError
from generator.folders import PROBLEM_BANKS
from generator.text import Text

# {N} or {N.many}
_BLANK = re.compile(r"\{([\w.]+)\}")


@dataclass(frozen=True, eq=False)
class Bank:
    """The checked entries of a teacher's bank, by section.

    A kind that can use one declares a field `bank` in its Options, and finds there the bank that the blueprint names.
    """

    sections: Mapping[str, Any] = field(default_factory=dict)
    with_built_in: bool = True

    def check_has(self, *names: str) -> None:
        """Refuse a teacher's bank that has none of these sections, since it would be silently ignored."""
        if self.sections and self.sections.keys().isdisjoint(names):
            wanted = Text(" or ".join(map(repr, names)), "”或“".join(names))
            cause = Text("the bank has no {wanted} for this kind", "题库中没有这类题目所需的“{wanted}”")
            raise InputError(cause.format(wanted=wanted))

    def section(self, name: str, built_in: Mapping[str, Any]) -> Mapping[str, Any]:
        """Return a section: the teacher's, with the built-in ones if those are wanted or there are no others."""
        own: Mapping[str, Any] = self.sections.get(name, {})
        return {**built_in, **own} if self.with_built_in or not own else own


@cache
def built_in_bank(name: str) -> Any:
    """Load a built-in bank such as "logic/themes". Every value stays text, so that `no` is a word and not False."""
    source = PROBLEM_BANKS.joinpath(*f"{name}.yaml".split("/")).read_text(encoding="utf-8")
    return yaml.load(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def built_in_bank_names(folder: str) -> list[str]:
    """Return the names of the built-in banks in a folder of problem_banks/."""
    names = (entry.name for entry in (PROBLEM_BANKS / folder).iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def blanks_in(pattern: Text) -> list[str]:
    """Return the names of the pattern's {blanks}, in both languages."""
    return _BLANK.findall(pattern.en + pattern.zh)


def fill(pattern: Text, words: Mapping[str, Text]) -> Text:
    """Put words into a pattern's {blanks}, and start the English with a capital.

    This does not use `str.format`, which would let a bank reach into Python's objects.
    """
    english = _BLANK.sub(lambda blank: words[blank[1]].en, pattern.en)
    return Text(english[:1].upper() + english[1:], _BLANK.sub(lambda blank: words[blank[1]].zh, pattern.zh))
