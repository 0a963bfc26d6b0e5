"""The keys of answers to the questions of a bank."""

from dataclasses import dataclass

from generator.answers.answer import Answer
from generator.rich_text import rich
from generator.text import Language, Text

_FIRST_CHINESE_CHARACTER = "\u2e80"
_MOST_SYNONYMS_SHOWN = 3


def _is_chinese(text: str) -> bool:
    return any(char >= _FIRST_CHINESE_CHARACTER for char in text)


class _Recalled(Answer):
    """An answer that is remembered, not worked out."""

    needs_working = False

    def is_stock(self) -> bool:
        return True


@dataclass(frozen=True)
class Letters(_Recalled):
    """The right letters among the options A, B, C, ..."""

    right: str
    options: tuple[Text, ...]
    several: bool

    def key(self, language: Language) -> str:
        return self.right

    def chance_of_a_guess(self) -> float:
        return 0 if self.several else 1 / len(self.options)


@dataclass(frozen=True)
class Matching(_Recalled):
    """The right letter for each numbered entry. There are `count` letters to choose from."""

    right: str
    count: int

    def key(self, language: Language) -> str:
        return ", ".join(f"{number}-{letter}" for number, letter in enumerate(self.right, start=1))


@dataclass(frozen=True)
class Blanks(_Recalled):
    """The words that fill some blanks: for each blank, the key and then its synonyms.

    A word that is neither accepted nor listed as `wrong` goes to a person, unless the question is `strict`.
    """

    accepted: tuple[tuple[Text, ...], ...]
    wrong: tuple[Text, ...]
    strict: bool
    any_order: bool

    wide = True

    def key(self, language: Language) -> str:
        return "; ".join(synonyms[0][language] for synonyms in self.accepted)

    def markdown(self, language: Language) -> str:
        """List each blank's key, with a few synonyms in the same script."""
        lines = []
        for number, synonyms in enumerate(self.accepted, start=1):
            key, *others = (text[language] for text in synonyms)
            alike = [key, *(other for other in others if _is_chinese(other) == _is_chinese(key))]
            line = " / ".join(map(rich, list(dict.fromkeys(alike))[: 1 + _MOST_SYNONYMS_SHOWN]))
            lines.append(f"({number}) {line}" if len(self.accepted) > 1 else line)
        return "\\\n".join(lines)


@dataclass(frozen=True)
class Essay(_Recalled):
    """An answer in the student's own words, with a model answer and the points to look for."""

    model: Text
    rubric: tuple[Text, ...]

    wide = True
    is_prose = True

    def key(self, language: Language) -> str:
        lines = [self.model[language]]
        if self.rubric:
            lines.append(Text("Each point earns an equal share:", "评分要点（各点分值相同）：")[language])
        lines += [f"({number}) {point[language]}" for number, point in enumerate(self.rubric, start=1)]
        return "\n".join(lines).strip()

    def markdown(self, language: Language) -> str:
        return rich(self.key(language))

    def lines(self) -> int:
        return 6

    def has_key(self) -> bool:
        return False
