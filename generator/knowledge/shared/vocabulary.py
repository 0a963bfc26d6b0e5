"""The names of the things in a knowledge base, and how each is worded in English and in Chinese.

Students type these names back in their answers, so each must be readable there, and no two may be written alike.
"""

import re
from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import Field, PlainValidator

from generator.errors import InputError, brief, unknown
from generator.fields import Model, TextField
from generator.keyboard import even_out, without_lead_in
from generator.text import Text

# Up to 30 characters, such as "New York" or "O'Neil". It has no comma or bracket, which part the entries of an answer.
_NAME = re.compile(r"\w([\w '.·/-]{0,28}\w)?")


def read_name(value: object) -> str:
    """Return a name with its spaces tidied, or raise InputError if a student's answer could not hold it."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(
            Text(
                f"should be a name, but is '{brief(value)}'; put yes, no, true and false in quotes",
                f"应为名称，却是“{brief(value)}”；yes、no、true、false 要加引号",
            )
        )
    name = " ".join(str(value).split())
    if not _NAME.fullmatch(name):
        raise InputError(
            Text(
                f"'{brief(name)}' is not a name: use 1 to 30 letters, digits, spaces and hyphens",
                f"“{brief(name)}”不能作名称；请用 1 至 30 个文字、数字、空格或连字符",
            )
        )
    if without_lead_in(even_out(name)) != even_out(name):
        raise InputError(
            Text(
                f"'{name}' begins like 'Answer:' and could not be read in a reply; choose another name",
                f"“{name}”的开头像“答：”，写在答案里会被误读；请换一个名称",
            )
        )
    return name


Name = Annotated[str, PlainValidator(read_name)]


class Worded(Model):
    """A base for a problem whose `names` may give each name a wording in either language."""

    names: dict[Name, TextField] = Field(default_factory=dict, max_length=200)

    def word(self, name: str) -> Text:
        """Return how a name is printed. One that has no wording is printed as it is."""
        return self.names.get(name) or Text(name, name)

    def words(self, names: Iterable[str]) -> tuple[Text, ...]:
        return tuple(map(self.word, names))

    def check_names(self, *groups: Collection[str]) -> None:
        """Refuse two names of one group that are written alike, and a wording for a name that is in no group.

        A group holds the names that one answer may use.
        """
        for group in groups:
            name_by_spelling: dict[str, str] = {}
            for name in group:
                for spelling in (self.word(name).en, self.word(name).zh):
                    try:
                        plain_spelling = even_out(read_name(spelling)).casefold()
                    except InputError as error:
                        raise error.under("names", name) from None
                    first = name_by_spelling.setdefault(plain_spelling, name)
                    if first != name:
                        raise InputError(
                            Text(
                                f"'{first}' and '{name}' are both written '{spelling}', capitals aside",
                                f"“{first}”和“{name}”都写作“{spelling}”（不区分大小写）",
                            )
                        )
        known = [name for group in groups for name in group]
        for name in self.names:
            if name not in known:
                raise InputError(unknown("name", name, known), "names")
