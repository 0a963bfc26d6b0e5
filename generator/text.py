"""Text in both languages."""

import re
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "zh"]


@dataclass(frozen=True)
class Text:
    en: str
    zh: str

    def __getitem__(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def format(self, **values: object) -> "Text":
        """Fill both languages' `{fields}`; a value that is a Text goes in with the matching language."""
        en, zh = values, values.copy()
        for name, value in values.items():
            if isinstance(value, Text):
                en[name], zh[name] = value.en, value.zh
        return Text(self.en.format_map(en), self.zh.format_map(zh))


def comma_separated(items: list[Text] | list[str]) -> Text:
    texts = [item if isinstance(item, Text) else Text(item, item) for item in items]
    return Text(", ".join(text.en for text in texts), "、".join(text.zh for text in texts))


def literal(text: str) -> str:
    """Markdown that shows the text as it is, on one line."""
    text = re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]", " ", text)
    return re.sub(r"[\\`*_$\[\]<>&|~#]|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )", r"\\\g<0>", text)
