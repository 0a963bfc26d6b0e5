"""The types of answer to a question from a bank."""

from dataclasses import dataclass

from generator.answers.answer import Answer
from generator.rich_text import rich
from generator.text import Language, Text


def _is_chinese(text: str) -> bool:
    return any(char >= "\u2e80" for char in text)


class _Recalled(Answer):
    needs_working = False

    def is_stock(self) -> bool:
        return True


@dataclass(frozen=True)
class Letters(_Recalled):
    """Some of the lettered options."""

    right: str
    options: tuple[Text, ...]
    several: bool

    def key(self, language: Language) -> str:
        return self.right


@dataclass(frozen=True)
class Matching(_Recalled):
    """The letter for each numbered entry, out of so many."""

    right: str
    count: int

    def key(self, language: Language) -> str:
        return ", ".join(f"{number}-{letter}" for number, letter in enumerate(self.right, start=1))


@dataclass(frozen=True)
class Blanks(_Recalled):
    """For each blank the key and its synonyms. A word not among them or `wrong` is for a person, unless `strict`."""

    accepted: tuple[tuple[Text, ...], ...]
    wrong: tuple[Text, ...]
    strict: bool
    any_order: bool

    wide = True

    def key(self, language: Language) -> str:
        return "; ".join(synonyms[0][language] for synonyms in self.accepted)

    def markdown(self, language: Language) -> str:
        def shown(synonyms: tuple[Text, ...]) -> str:
            """The key, and a few synonyms in its own script."""
            key, *others = (text[language] for text in synonyms)
            alike = [key, *(other for other in others if _is_chinese(other) == _is_chinese(key))]
            return " / ".join(map(rich, list(dict.fromkeys(alike))[:4]))

        lines = map(shown, self.accepted)
        return "\\\n".join(
            f"({number}) " * (len(self.accepted) > 1) + line for number, line in enumerate(lines, start=1)
        )


@dataclass(frozen=True)
class Essay(_Recalled):
    model: Text
    rubric: tuple[Text, ...]

    wide = True

    def key(self, language: Language) -> str:
        points = (f"({number}) {point[language]}" for number, point in enumerate(self.rubric, start=1))
        heading = Text("Each point earns an equal share:", "评分要点（各点分值相同）：")[language]
        return "\n".join([self.model[language], *[heading] * bool(self.rubric), *points]).strip()

    def markdown(self, language: Language) -> str:
        return rich(self.key(language))

    def lines(self) -> int:
        return 6

    def has_key(self) -> bool:
        return False
