"""The keys of answers to the questions of a bank."""

import re
from dataclasses import dataclass
from fractions import Fraction

from generator.answers.answer import Answer
from generator.rich_text import rich
from generator.text import Language, Text

_FIRST_CHINESE_CHARACTER = "\u2e80"
_MOST_SYNONYMS_SHOWN = 3
_NUMBER = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")
_MARKS = r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?(?:分|marks?|points?|pts?)"
# A point's own marks, at its end or its start: "…（3分）", "(3 marks) …", "3分：…" or "…，3分".
_OWN_MARKS = re.compile(
    rf"(?i)[(（\[【]{_MARKS}[)）\]】][.。;；]?$"
    rf"|^[(（\[【]{_MARKS}[)）\]】]|^{_MARKS} ?[:：]|[,，]得?{_MARKS}[.。;；]?$"
)


def _is_chinese(text: str) -> bool:
    return any(char >= _FIRST_CHINESE_CHARACTER for char in text)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s-]", "", text).casefold()


def _synonyms_to_show(key: str, others: list[str]) -> list[str]:
    """Choose what is printed beside a key: words in the same script or, beside a number, only other numbers."""
    if _NUMBER.fullmatch(key):
        return [other for other in others if _NUMBER.fullmatch(other) and Fraction(other) != Fraction(key)]
    # "fact E" or "soft-max" tells a marker nothing that "E" or "softmax" does not.
    new = [other for other in others if _squeezed(key) not in _squeezed(other)]
    return [other for other in new if _is_chinese(other) == _is_chinese(key)]


def _own_marks(point: Text) -> Fraction:
    """Return the marks that a rubric's point names for itself, or 0 if it names none."""
    found = _OWN_MARKS.search(point.zh.strip()) or _OWN_MARKS.search(point.en.strip())
    return Fraction(next(filter(None, found.groups()))) if found else Fraction(0)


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
            alike = [key, *_synonyms_to_show(key, others)]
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

    def marks_of_points(self) -> tuple[Fraction, ...]:
        """Return the marks that the rubric's points name for themselves, or none unless every point does."""
        marks = tuple(map(_own_marks, self.rubric))
        return marks if all(marks) else ()

    def key(self, language: Language) -> str:
        lines = [self.model[language]]
        if self.rubric:
            lines.append(Text("Points to look for:", "评分要点：")[language])
        lines += [f"({number}) {point[language]}" for number, point in enumerate(self.rubric, start=1)]
        return "\n".join(lines).strip()

    def markdown(self, language: Language) -> str:
        return rich(self.key(language))

    def lines(self) -> int:
        return 6

    def has_key(self) -> bool:
        return False
