"""Concept questions: choices, true or false, blanks, matching and short answers, from a bank."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from random import Random
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from generator.answers.answer import Answer
from generator.answers.bank import Blanks, Essay, Letters, Matching
from generator.answers.selection import Decision
from generator.banks import Bank, built_in_bank, built_in_bank_names
from generator.concepts.shared.choosing import choose, with_shuffled_options
from generator.errors import InputError, unknown
from generator.fields import Model
from generator.figures import Figure
from generator.items import Item, Type, truth_of
from generator.kind import Shunned
from generator.text import Text
from generator.work import Work

TITLE = Text("Concept questions", "概念题")
_TITLES = {
    "single": Text("Single choice", "单项选择题"),
    "multiple": Text("Multiple choice", "多项选择题"),
    "true-false": Text("True or false", "判断题"),
    "fill-in": Text("Fill in", "填空题"),
    "matching": Text("Matching", "匹配题"),
    "short": Text("Short answer", "简答题"),
}

Given = Item
_Several = BeforeValidator(lambda value: list(map(str, value if isinstance(value, list | tuple) else [value])))


@cache
def built_in() -> tuple[Item, ...]:
    return tuple(
        Item.read(entry) for name in built_in_bank_names("concepts") for entry in built_in_bank(f"concepts/{name}")
    )


def _is_among(name: str, wanted: Sequence[str]) -> bool:
    """Capitals do not matter, and an empty list wants everything."""
    return not wanted or name.casefold() in map(str.casefold, wanted)


class Options(Model):
    topic: Annotated[tuple[str, ...], _Several] = Field((), description="one topic or several; all if none is given")
    type: Annotated[tuple[Type, ...], _Several] = Field((), description=", ".join(_TITLES) + "; one or several")
    item: Annotated[tuple[str, ...], _Several] = Field(
        (), description="the id of one question, or several to choose from"
    )
    level: Literal["easy", "medium", "hard", "any"] = Field(
        "any", description="the level that the bank gives a question"
    )
    bank: Bank = Field(Bank(), exclude=True)

    def everything(self) -> tuple[Item, ...]:
        own: tuple[Item, ...] = tuple(self.bank.sections.get("questions", ()))
        return own + built_in() if self.bank.with_built_in else own

    @model_validator(mode="after")
    def _finds_something(self) -> Self:
        items = self.everything()
        topics, ids = dict.fromkeys(item.topic for item in items), [item.id for item in items if item.id]
        for name, wanted, known in (("topic", self.topic, list(topics)), ("item", self.item, ids)):
            for one in (one for one in wanted if not (known and _is_among(one, known))):
                raise InputError(unknown(name, one, known), name)
        if not _pool(self):
            raise InputError("the bank has no question of this topic, type and level; leave one of them out")
        return self


@lru_cache(maxsize=256)
def _pool(options: Options) -> tuple[Item, ...]:
    """Every paper of an exam asks for the same pools."""
    return tuple(
        item
        for item in options.everything()
        if _is_among(item.topic, options.topic)
        and _is_among(item.type, options.type)
        and _is_among(item.id or "", options.item)
        and options.level in ("any", item.level)
    )


LEVELS: dict[str, dict[str, object]] = {level: {"level": level} for level in ("easy", "medium", "hard", "any")}
DEFAULT_LEVEL = "any"


def title_of(given: Item) -> Text:
    return _TITLES[given.type]


def count_problems(options: Options) -> int:
    return len(_pool(options))


def draw(rng: Random, options: Options) -> Item:
    return with_shuffled_options(rng, rng.choice(_pool(options)))


def draw_paper(
    rng: Random, wanted: Sequence[Options | Item], beside: Collection[str], like: Sequence[Item], shunned: Shunned
) -> list[Item]:
    """Choose a paper's questions. `beside` names its other kinds.

    Each has the type that it has on the paper `like`, and that level too, unless the level would settle a claim's key.
    """
    fixed = [one for one in wanted if isinstance(one, Item)]
    places = [index for index, one in enumerate(wanted) if isinstance(one, Options)]

    def fits(item: Item, index: int) -> bool:
        alike = not like or item.type == like[index].type
        return alike and not shunned.barred(item) and not any(kind in beside for kind in item.revealed_by or ())

    def at_its_level(items: list[Item], index: int) -> list[Item]:
        """Another level is better than a question that the other paper has."""
        level = [item for item in items if not like or item.level == like[index].level]
        return items if level and all(map(shunned.used, level)) else level

    fitting = {
        index: [item for item in _pool(one) if fits(item, index)]
        for index, one in enumerate(wanted)
        if isinstance(one, Options)
    }
    pools = [at_its_level(items, index) for index, items in fitting.items()]
    chosen = choose(rng, pools, list(fitting.values()), fixed, shunned.used)
    if isinstance(chosen, int) and like:
        again = [[item for item in [like[index]] if fits(item, index)] for index in places]
        if isinstance(chosen := choose(rng, again, again, fixed, shunned.used), int):
            return draw_paper(rng, wanted, beside, (), shunned)
    if isinstance(chosen, int):
        size = len(pools[chosen])
        cause = f"this asks for more questions than the bank can give without repeats or hints ({size} fit it)"
        raise InputError(f"{cause}; ask for fewer, or widen the choice", places[chosen])
    drawn = (with_shuffled_options(rng, item) for item in chosen)
    return [_with_an_order(rng, one) if isinstance(one, Item) else next(drawn) for one in wanted]


def _with_an_order(rng: Random, own: Item) -> Item:
    """Shuffle a question that is typed into a blueprint, unless the teacher has lettered or ordered its options."""
    return own if own.options or own.order is not None else with_shuffled_options(rng, own)


def _answer(item: Item) -> Answer:
    match item.type:
        case "true-false":
            return Decision(bool(item.answer and truth_of(item.answer.en)), of_a_claim=True)
        case "fill-in":
            return Blanks(item.blanks or (), item.wrong or (), bool(item.strict), bool(item.any_order))
        case "matching":
            return Matching(item.letters(), len(item.choices()))
        case "short":
            return Essay(item.answer or Text("", ""), item.rubric or ())
    return Letters(item.letters(), item.printed_choices(), item.type == "multiple")


def solve(given: Item, work: Work) -> None:
    work.note(answer=work.part("answer", _answer(given), marks=2))


MISTAKES = ()
FIGURES = {"picture": lambda given, steps: Figure.standing_for(given.picture)}
