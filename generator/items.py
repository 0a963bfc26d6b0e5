"""One question of a bank, as a teacher writes it: its text, its options or blanks, and its key.

docs/banks.md describes the fields. The kind `concept` puts such questions on papers.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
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
PRINTED_FUNCTIONS = ("relu", "leaky-relu", "sigmoid", "tanh")
"""The activation functions whose formula a computed problem prints when it uses them."""
BLANK = re.compile("_{3,}|＿{2,}")
Type = Literal["single", "multiple", "true-false", "fill-in", "matching", "short"]
Cognition = Literal["recall", "understand", "apply"]
"""What a question demands of a student: 识记, 理解 or 应用."""

_TRUTH = {
    **dict.fromkeys(["true", "t", "yes", "y", "对", "正确", "是", "√", "✓"], True),
    **dict.fromkeys(["false", "f", "no", "n", "错", "错误", "否", "×", "✗"], False),
}
# Options such as "none of the above" and "以上都对". A long option may hold those words by chance.
_COMES_LAST = re.compile(
    r"(?i)\b(of the above|of these|of them)\b|^(all|none|both|neither)$|以上|上述|^(全?都|均|皆)不?[对是正错]"
)
_LONG_OPTION = 25
# Text that refers to options by their letters or places: "A and B", "option C", "AB 都对", "the first two".
_NAMES_A_LETTER = re.compile(
    r"\b[A-H] ?(and|or|和|与|或|、) ?[A-H]\b|(选项?|答案[是为]?|[Oo]ption|[Aa]nswer is) ?[A-H]\b|\b[A-H] ?(项|选项)"
    r"|\b(AB|AC|AD|BC|BD|CD|ABC|ABD|ACD|BCD) ?[都均皆]|[前后][两二三][项个者]|(first|last) (two|three)\b",
    re.ASCII,
)
# For each type of question, the fields that it needs, and the others that it may have.
_FIELDS: dict[str, tuple[set[str], set[str]]] = {
    "single": (set(), {"options", "answer", "right", "wrong", "order"}),
    "multiple": (set(), {"options", "answer", "right", "wrong", "order"}),
    "true-false": ({"answer"}, set()),
    "fill-in": ({"blanks"}, {"wrong", "strict", "any_order"}),
    "matching": ({"pairs"}, {"wrong", "order"}),
    "short": (set(), {"answer", "rubric"}),
}
_FIELDS_OF_SOME_TYPES = {name for needed, optional in _FIELDS.values() for name in needed | optional}
_PRINTED_BLANK = "_" * 8


def _check_text(text: Text) -> Text:
    for wording in (text.en, text.zh):
        if not wording.strip() or len(wording) > MAX_TEXT:
            raise InputError(
                Text(f"should have from 1 to {MAX_TEXT:,} characters", f"长度应为 1 至 {MAX_TEXT:,} 个字符")
            )
        check_tex(wording)
    return text


def _cognition_in_english(word: object) -> object:
    return {"识记": "recall", "理解": "understand", "应用": "apply"}.get(str(word), word)


def as_list(value: object) -> Sequence[object]:
    """Take a single value, where a list is expected, as a list of one."""
    return value if isinstance(value, list | tuple) else [value]


Rich = Annotated[TextField, AfterValidator(_check_text)]
Texts = Annotated[tuple[Rich, ...], BeforeValidator(as_list), Field(max_length=40)]
Tags = Annotated[tuple[str, ...], BeforeValidator(as_list)]


def truth_of(text: str) -> bool | None:
    """Return the truth value that a word such as "yes" or "错" stands for, or None if it is no such word."""
    return _TRUTH.get(text.strip().casefold())


class Item(Model):
    """A question. Its choices are either lettered `options` with an `answer`, or lists of `right` and `wrong` ones."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    topic: str = "general"
    level: Literal["easy", "medium", "hard"] = "medium"
    cognition: Annotated[Cognition, BeforeValidator(_cognition_in_english)] | None = None
    """See `cognitive_level`, which supplies the default."""
    beyond_course: bool | None = None
    """Whether the course does not teach it. It is then drawn only if a blueprint asks for such questions."""
    type: Type
    text: Rich
    picture: str | None = None
    options: Texts | None = None
    right: Texts | None = None
    wrong: Texts | None = None
    answer: Rich | None = None
    blanks: Annotated[tuple[Annotated[Texts, Field(min_length=1)], ...], BeforeValidator(as_list)] | None = None
    """For each blank, its key and then the synonyms."""
    strict: bool | None = None
    any_order: bool | None = None
    pairs: Annotated[tuple[tuple[Rich, Rich], ...], Field(min_length=2)] | None = None
    rubric: Texts | None = None
    explanation: Rich | None = None
    order: tuple[int, ...] | None = None
    """Which of `choices` is printed first, second and so on, from 0."""
    shuffle: bool | None = None
    facts: Tags | None = None
    """Names for what the question tests. No two questions on a paper test the same fact."""
    reveals: Tags | None = None
    """The facts, or the ids of questions, that its wording gives away."""
    revealed_by: Tags | None = None
    """The kinds of problem whose statements give its answer away, or the `PRINTED_FUNCTIONS` whose formulas do."""
    exam_only: bool | None = None
    earlier_imprints: tuple[str, ...] = Field((), exclude=True)
    """How exams made by earlier releases know a built-in question that has been edited since."""

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_fields(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {name: value for name, value in data.items() if value not in (None, [])}

    @model_validator(mode="after")
    def _check_fields_fit_the_type(self) -> Self:
        needed, optional = _FIELDS[self.type]
        if missing := needed - self.model_fields_set:
            raise InputError(
                Text(f"a {self.type} question needs '{min(missing)}'", f"“{self.type}”题型需要“{min(missing)}”")
            )
        if useless := (self.model_fields_set & _FIELDS_OF_SOME_TYPES) - needed - optional:
            raise InputError(
                Text(f"a {self.type} question has no use for this", f"“{self.type}”题型用不到这一项"), min(useless)
            )
        if self.type in ("single", "multiple", "matching"):
            self._check_choices()
        elif self.type == "true-false" and truth_of(self.answer.en if self.answer else "") is None:
            raise InputError(Text("should be true or false", "应为“对”或“错”"), "answer")
        elif self.type == "short" and not (self.answer or self.rubric):
            raise InputError(
                Text(
                    "a short question needs an 'answer' or a 'rubric' for its marker",
                    "简答题需要参考答案（“answer”）或评分要点（“rubric”），供阅卷时使用",
                )
            )
        if self.blanks:
            for text in (self.text.en, self.text.zh):
                in_text, answered = len(BLANK.findall(text)), len(self.blanks)
                # A question with one answer need not show its blank.
                if in_text != answered and (in_text, answered) != (0, 1):
                    raise InputError(
                        Text(
                            f"the text has {in_text} blanks (____), but there are answers for {answered}",
                            f"题干中有 {in_text} 个空（____），答案却有 {answered} 个",
                        )
                    )
        return self

    def _check_choices(self) -> None:
        choices = self.choices()
        is_lettered = self.options and self.answer and not (self.right or self.wrong)
        is_right_and_wrong = self.right and self.wrong and not (self.options or self.answer)
        if not (self.pairs or is_lettered or is_right_and_wrong):
            raise InputError(
                Text(
                    "give 'options' and the 'answer' as letters, or give 'right' and 'wrong'",
                    "请给出“options”并在“answer”中写正确选项的字母，或者给出“right”和“wrong”",
                )
            )
        if not 2 <= len(choices) <= MAX_OPTIONS:
            raise InputError(
                Text(
                    f"there should be from 2 to {MAX_OPTIONS} options, not {len(choices)}",
                    f"选项应有 2 至 {MAX_OPTIONS} 个，现在有 {len(choices)} 个",
                )
            )
        for texts in ([text.en for text in choices], [text.zh for text in choices]):
            for text in texts:
                if texts.count(text) > 1:
                    raise InputError(Text(f"the option '{brief(text)}' is there twice", f"选项“{brief(text)}”重复了"))
        if self.type == "single" and len(self.right_choices()) != 1:
            raise InputError(
                Text(
                    f"a single choice has one right option, not {len(self.right_choices())}",
                    f"单项选择题只能有一个正确选项，现在有 {len(self.right_choices())} 个",
                )
            )
        if not self.right_choices() or (self.order is not None and sorted(self.order) != list(range(len(choices)))):
            raise InputError(
                Text(
                    "should list the options' places, from 0, once each", "应列出各选项的序号（从 0 起），每个恰好一次"
                ),
                "order",
            )

    def __hash__(self) -> int:
        # Drawing looks questions up all the time, and hashing every field would take most of that time.
        first_choice = (self.options or self.right or (self.text,))[0]
        return hash((self.id, self.text.en, first_choice.en))

    def cognitive_level(self) -> Cognition:
        """Return what the question demands: its `cognition` or, if it has none, what its type usually demands."""
        if self.cognition:
            return self.cognition
        return "understand" if self.type in ("multiple", "matching", "short") else "recall"

    def choices(self) -> tuple[Text, ...]:
        """Return everything that gets a letter, in the order written. For matching, that is the pairs' right sides."""
        if self.options:
            return self.options
        right = self.right or dict.fromkeys(right_side for _, right_side in self.pairs or ())
        return (*right, *(self.wrong or ()))

    def right_choices(self) -> list[int]:
        """Return the indices in `choices` of the right ones. For matching there is one for each pair, in order."""
        if self.pairs:
            return [self.choices().index(right_side) for _, right_side in self.pairs]
        if not (self.options and self.answer):
            return list(range(len(self.right or ())))
        letters = re.sub(r"[\s,;.]", "", even_out(self.answer.en)).upper()
        known = ascii_uppercase[: len(self.options)]
        if not letters or not set(letters) <= set(known):
            raise InputError(
                Text(
                    f"'{brief(self.answer.en)}' should be letters from A to {known[-1]}",
                    f"“{brief(self.answer.en)}”应为 A 至 {known[-1]} 中的字母",
                ),
                "answer",
            )
        return sorted(set(map(known.index, letters)))

    def keeps_its_order(self) -> bool:
        """Return whether the choices must not be shuffled: the teacher says so, or some text refers to a letter."""
        if self.shuffle is not None:
            return not self.shuffle
        if not self.options:
            return False
        texts = (*self.options, self.explanation)
        return any(_NAMES_A_LETTER.search(f"{text.en}\n{text.zh}") for text in texts if text)

    def shuffled(self, rng: Random) -> tuple[int, ...]:
        """Return an order for the choices. Each is as likely as any other, since ruling one out would be a hint."""
        choices = self.choices()
        if self.keeps_its_order():
            return tuple(range(len(choices)))
        return self._with_none_of_the_above_last(rng.sample(range(len(choices)), len(choices)))

    def _order_by_text(self) -> tuple[int, ...]:
        """Return the order for a question that was given none. Stored papers were printed in it, so it must stay."""
        choices, rng = self.choices(), Random(self.text.en)
        if self.keeps_its_order():
            return tuple(range(len(choices)))
        order = rng.sample(range(len(choices)), len(choices))
        # The key of a matching question must not be simply A, B, C, ...
        side_by_side = list(range(len(self.pairs or ())))
        while len(side_by_side) > 2 and [order.index(right) for right in self.right_choices()] == side_by_side:
            rng.shuffle(order)
        return self._with_none_of_the_above_last(order)

    def _with_none_of_the_above_last(self, order: list[int]) -> tuple[int, ...]:
        choices = self.choices()
        ordinary, last = [], []
        for index in order:
            wordings = choices[index].en, choices[index].zh
            if any(len(text) < _LONG_OPTION and _COMES_LAST.search(text) for text in wordings):
                last.append(index)
            else:
                ordinary.append(index)
        return (*ordinary, *last)

    def printed_order(self) -> tuple[int, ...]:
        """Return the indices of `choices` in the order in which they are printed.

        With no `order`, lettered options stay as they are. Other forms list the right ones first, so they are mixed.
        """
        if self.order is not None:
            return self.order
        return tuple(range(len(self.options))) if self.options else self._order_by_text()

    def printed_choices(self) -> tuple[Text, ...]:
        return tuple(self.choices()[index] for index in self.printed_order())

    def letters(self) -> str:
        """Return the key as printed letters: in alphabetical order or, for matching, one for each pair in turn."""
        letters = [ascii_uppercase[self.printed_order().index(right)] for right in self.right_choices()]
        return "".join(letters if self.pairs else sorted(letters))

    def stem(self, language: Literal["en", "zh"]) -> str:
        """Return the question's text, with its blanks long enough to see, and numbered if there are several."""
        if len(self.blanks or ()) <= 1:
            return BLANK.sub(_PRINTED_BLANK, self.text[language])
        numbers = count(1)
        return BLANK.sub(lambda _: f"({next(numbers)}){_PRINTED_BLANK}", self.text[language])

    def texts(self) -> Iterator[Text]:
        """Yield every piece of text in the question, its key and its explanation."""
        yield from filter(None, (self.text, self.answer, self.explanation))
        for group in (self.options, self.right, self.wrong, self.rubric, *(self.blanks or ()), *(self.pairs or ())):
            yield from group or ()

    def identity(self) -> object:
        """Return the question's data without what leaves it the same question: its options' order, and its labels."""
        return self.but(order=None, cognition=None, beyond_course=None).data()

    def tested(self) -> set[str]:
        """Return tags for what the question tests: its facts, its id, and its content, which its copies share."""
        tags = {*(self.facts or ()), f"{self.picture} {self.text.en} {self.choices()}"}
        if self.id:
            tags.add(self.id)
        return tags
