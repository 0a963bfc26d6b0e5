"""Text in English and Chinese, the two languages in which everything for students and teachers is written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "zh"]

_CONTROL_OR_LINE_BREAK = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]")
# What Markdown acts on: signs such as * and $ anywhere, and at the start of a line a "-" or the stop in "1. "
_MARKDOWN_SIGN = re.compile(r"[\\`*_$\[\]<>&|~#]|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")


@dataclass(frozen=True)
class Text:
    """The same thing said in both languages. `text[language]` picks one."""

    en: str
    zh: str

    def __getitem__(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def __add__(self, other: "Text | str") -> "Text":
        other = as_text(other)
        return Text(self.en + other.en, self.zh + other.zh)

    def format(self, **values: object) -> "Text":
        """Fill both languages' `{fields}`; a value that is a Text goes in with the matching language."""
        en, zh = values, values.copy()
        for name, value in values.items():
            if isinstance(value, Text):
                en[name], zh[name] = value.en, value.zh
        return Text(self.en.format_map(en), self.zh.format_map(zh))


def as_text(words: Text | str) -> Text:
    """Take a plain string, such as a file's name, for the same in both languages."""
    return words if isinstance(words, Text) else Text(words, words)


def joined(items: Iterable[Text | str], separator: Text | str) -> Text:
    """Join the items in each language, with that language's separator between them."""
    texts, between = [as_text(item) for item in items], as_text(separator)
    return Text(between.en.join(text.en for text in texts), between.zh.join(text.zh for text in texts))


def comma_separated(items: Iterable[Text | str]) -> Text:
    """Join the items into a list, with the comma that each language uses."""
    return joined(items, Text(", ", "、"))


def literal(text: str) -> str:
    """Escape the text for Markdown, so that it shows as it is, on one line."""
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", _CONTROL_OR_LINE_BREAK.sub(" ", text))
