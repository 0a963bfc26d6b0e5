"""The names in a knowledge base, and their wording in each language."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, PlainValidator

from generator.answers.selection import Terms
from generator.errors import InputError, brief, unknown
from generator.fields import Model, TextField
from generator.keyboard import even_out, without_lead_in
from generator.text import Text

_NAME = re.compile(r"\w([\w '.·/-]{0,28}\w)?")


def read_name(value: object) -> str:
    """Names are typed back in answers, so they hold nothing that parts one entry from the next."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"should be a name, but is '{brief(value)}'; put yes, no, true and false in quotes")
    name = " ".join(str(value).split())
    if not _NAME.fullmatch(name):
        raise InputError(f"'{brief(name)}' is not a name: use 1 to 30 letters, digits, spaces and hyphens")
    if without_lead_in(even_out(name)) != even_out(name):
        raise InputError(f"'{name}' begins like 'Answer:' and could not be read in a reply; choose another name")
    return name


Name = Annotated[str, PlainValidator(read_name)]


class Worded(Model):
    names: dict[Name, TextField] = Field(default_factory=dict, max_length=200)

    def word(self, name: str) -> Text:
        return self.names.get(name) or Text(name, name)

    def words(self, names: Iterable[str]) -> tuple[Text, ...]:
        return tuple(map(self.word, names))

    def set_of(self, members: Iterable[str], among: Iterable[str]) -> Terms:
        return Terms((self.words(members),), self.words(among))

    def check_names(self, *groups: Iterable[str]) -> None:
        """Each group holds the names that one answer may use, which must be told apart in either language."""
        known: list[str] = []
        for group in groups:
            owners: dict[str, str] = {}
            for name in group:
                known.append(name)
                for spelling in (self.word(name).en, self.word(name).zh):
                    try:
                        owner = owners.setdefault(even_out(read_name(spelling)).casefold(), name)
                    except InputError as error:
                        raise error.under("names", name) from None
                    if owner != name:
                        raise InputError(f"'{owner}' and '{name}' are both written '{spelling}', capitals aside")
        for name in self.names:
            if name not in known:
                raise InputError(unknown("name", name, known), "names")
