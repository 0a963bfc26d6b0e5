"""A question of a bank."""

import re
from collections.abc import Iterator
from random import Random
from string import ascii_uppercase
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from generator.errors import InputError, brief
from generator.fields import Model, TextField
from generator.keyboard import even_out
from generator.rich_text import check_tex
from generator.text import Text

MAX_OPTIONS = 12
MAX_TEXT = 5000
BLANK = re.compile("_{3,}|＿{2,}")
Type = Literal["single", "multiple", "true-false", "fill-in", "matching", "short"]

_TRUTH = {
    **dict.fromkeys(["true", "t", "yes", "y", "对", "正确", "是", "√", "✓"], True),
    **dict.fromkeys(["false", "f", "no", "n", "错", "错误", "否", "×", "✗"], False),
}
_COMES_LAST = re.compile(
    r"(?i)\b(of the above|of these|of them)\b|^(all|none|both|neither)$|以上|上述|^(全?都|均|皆)不?[对是正错]"
)
_NAMES_A_LETTER = re.compile(
    r"\b[A-H] ?(and|or|和|与|或|、) ?[A-H]\b|(选项?|答案[是为]?|[Oo]ption|[Aa]nswer is) ?[A-H]\b|\b[A-H] ?(项|选项)"
    r"|\b(AB|AC|AD|BC|BD|CD|ABC|ABD|ACD|BCD) ?[都均皆]|[前后][两二三][项个者]|(first|last) (two|three)\b",
    re.ASCII,
)
# What each type needs, and what more it may have.
_FIELDS: dict[str, tuple[set[str], set[str]]] = {
    "single": (set(), {"options", "answer", "right", "wrong", "order"}),
    "multiple": (set(), {"options", "answer", "right", "wrong", "order"}),
    "true-false": ({"answer"}, set()),
    "fill-in": ({"blanks"}, {"wrong", "strict", "any_order"}),
    "matching": ({"pairs"}, {"wrong", "order"}),
    "short": (set(), {"answer", "rubric"}),
}


def _checked(text: Text) -> Text:
    for language in (text.en, text.zh):
        if not language.strip() or len(language) > MAX_TEXT:
            raise InputError(f"should have from 1 to {MAX_TEXT:,} characters")
        check_tex(language)
    return text


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Rich = Annotated[TextField, AfterValidator(_checked)]
Texts = Annotated[tuple[Rich, ...], BeforeValidator(_as_list), Field(max_length=40)]
Tags = Annotated[tuple[str, ...], BeforeValidator(_as_list)]


def truth_of(text: str) -> bool | None:
    return _TRUTH.get(text.strip().casefold())


class Item(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    topic: str = "general"
    level: Literal["easy", "medium", "hard"] = "medium"
    type: Type
    text: Rich
    picture: str | None = None
    options: Texts | None = None
    right: Texts | None = None
    wrong: Texts | None = None
    answer: Rich | None = None
    blanks: Annotated[tuple[Annotated[Texts, Field(min_length=1)], ...], BeforeValidator(_as_list)] | None = None
    strict: bool | None = None
    any_order: bool | None = None
    pairs: Annotated[tuple[tuple[Rich, Rich], ...], Field(min_length=2)] | None = None
    rubric: Texts | None = None
    explanation: Rich | None = None
    order: tuple[int, ...] | None = None
    """Which of `choices` is printed first, second and so on, from 0."""
    shuffle: bool | None = None
    facts: Tags | None = None
    reveals: Tags | None = None
    revealed_by: Tags | None = None
    exam_only: bool | None = None

    @model_validator(mode="before")
    @classmethod
    def _empty_is_unset(cls, data: Any) -> Any:
        return (
            {name: value for name, value in data.items() if value not in (None, [])} if isinstance(data, dict) else data
        )

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        needed, allowed = _FIELDS[self.type]
        particular = {name for names in _FIELDS.values() for name in names[0] | names[1]}
        for name in sorted(needed - self.model_fields_set):
            raise InputError(f"a {self.type} question needs '{name}'")
        for name in sorted(self.model_fields_set & particular - needed - allowed):
            raise InputError(f"a {self.type} question has no use for this", name)
        if self.type in ("single", "multiple", "matching"):
            self._check_choices()
        elif self.type == "true-false" and truth_of(self.answer.en if self.answer else "") is None:
            raise InputError("should be true or false", "answer")
        elif self.type == "short" and not (self.answer or self.rubric):
            raise InputError("a short question needs an 'answer' or a 'rubric' for its marker")
        for text in (self.text.en, self.text.zh) if self.blanks else ():
            if (count := len(BLANK.findall(text))) != len(self.blanks or ()) and (count or len(self.blanks or ()) > 1):
                raise InputError(
                    f"the text has {count} blanks (____), but there are answers for {len(self.blanks or ())}"
                )
        return self

    def _check_choices(self) -> None:
        choices = self.choices()
        if not self.pairs and not (bool(self.options) == bool(self.answer) != bool(self.right) == bool(self.wrong)):
            raise InputError("give 'options' and the 'answer' as letters, or give 'right' and 'wrong'")
        if not 2 <= len(choices) <= MAX_OPTIONS:
            raise InputError(f"there should be from 2 to {MAX_OPTIONS} options, not {len(choices)}")
        for texts in ([text.en for text in choices], [text.zh for text in choices]):
            for text in (text for text in texts if texts.count(text) > 1):
                raise InputError(f"the option '{brief(text)}' is there twice")
        if self.type == "single" and len(self.right_choices()) != 1:
            raise InputError(f"a single choice has one right option, not {len(self.right_choices())}")
        if not self.right_choices() or (self.order is not None and sorted(self.order) != list(range(len(choices)))):
            raise InputError("should list the options' places, from 0, once each", "order")

    def choices(self) -> tuple[Text, ...]:
        """What gets a letter, in the order written."""
        matched = tuple(dict.fromkeys(right for _, right in self.pairs or ()))
        return self.options or (*(self.right or matched), *(self.wrong or ()))

    def right_choices(self) -> list[int]:
        if self.pairs:
            return [self.choices().index(right) for _, right in self.pairs]
        if not (self.options and self.answer):
            return list(range(len(self.right or ())))
        letters, known = re.sub(r"[\s,;.]", "", even_out(self.answer.en)).upper(), ascii_uppercase[: len(self.options)]
        if not letters or not set(letters) <= set(known):
            raise InputError(f"'{brief(self.answer.en)}' should be letters from A to {known[-1]}", "answer")
        return sorted(set(map(known.index, letters)))

    def keeps_its_order(self) -> bool:
        """An option or an explanation that names a letter would be wrong after a shuffle."""
        if self.shuffle is not None or not self.options:
            return self.shuffle is False
        texts = [*self.options, *filter(None, [self.explanation])]
        return any(_NAMES_A_LETTER.search(f"{text.en}\n{text.zh}") for text in texts)

    def shuffled(self, rng: Random) -> tuple[int, ...]:
        """Return an order for the choices. Each is as likely as any other, since ruling one out would be a hint."""
        choices = self.choices()
        if self.keeps_its_order():
            return tuple(range(len(choices)))
        return self._with_last_ones_last(rng.sample(range(len(choices)), len(choices)))

    def _order_by_text(self) -> tuple[int, ...]:
        """Return the order for a question that was given none. Stored papers were printed in it, so it must stay."""
        choices, rng = self.choices(), Random(self.text.en)
        if self.keeps_its_order():
            return tuple(range(len(choices)))
        order = rng.sample(range(len(choices)), len(choices))
        side_by_side = list(range(len(self.pairs or ())))
        while len(side_by_side) > 2 and [order.index(right) for right in self.right_choices()] == side_by_side:
            rng.shuffle(order)
        return self._with_last_ones_last(order)

    def _with_last_ones_last(self, order: list[int]) -> tuple[int, ...]:
        choices = self.choices()
        return tuple(sorted(order, key=lambda index: self._comes_last(choices[index])))

    @staticmethod
    def _comes_last(choice: Text) -> bool:
        return any(len(text) < 25 and _COMES_LAST.search(text) for text in (choice.en, choice.zh))

    def printed_order(self) -> tuple[int, ...]:
        """With no `order`, lettered options stay as they are; the other forms would give the answer away."""
        if self.order is not None:
            return self.order
        return tuple(range(len(self.options))) if self.options else self._order_by_text()

    def printed_choices(self) -> tuple[Text, ...]:
        return tuple(self.choices()[index] for index in self.printed_order())

    def letters(self) -> str:
        letters = [ascii_uppercase[self.printed_order().index(right)] for right in self.right_choices()]
        return "".join(letters if self.pairs else sorted(letters))

    def stem(self, language: Literal["en", "zh"]) -> str:
        """With its blanks long enough to see, and numbered if there are several."""
        numbers, several = iter(range(1, MAX_TEXT)), len(self.blanks or ()) > 1
        return BLANK.sub(lambda _: f"({next(numbers)})" * several + "_" * 8, self.text[language])

    def texts(self) -> Iterator[Text]:
        yield from filter(None, (self.text, self.answer, self.explanation))
        for group in (self.options, self.right, self.wrong, self.rubric, *(self.blanks or ()), *(self.pairs or ())):
            yield from group or ()

    def identity(self) -> object:
        """Another order of the options is not another question."""
        return self.but(order=None).data()

    def tested(self) -> set[str]:
        return {*(self.facts or ()), *filter(None, [self.id]), f"{self.picture} {self.text.en} {self.choices()}"}
