"""How an answer is laid out on an answer sheet, and how what is written there becomes text for the grader."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, Generic, Literal, TypeVar

from generator.answers.answer import NONE, Answer
from generator.errors import brief
from generator.keyboard import even_out
from generator.text import Language, Text
from graders.facets.controls import Statement
from graders.judgement import NO_REMARK
from graders.reading.parsing import Undecided

Key = TypeVar("Key", bound=Answer)

SpotType = Literal["number", "tick", "area"]
Filled = Mapping[tuple[int, int], str]
"""What stands in a part's spots, by row and column: a number as it is written, or a ticked box's value.

An empty spot is left out.
"""

NONE_TICKED = "none"
"""The value of the tick that says "none of these". Without it, an empty set could not be told from a blank."""
_MORE_ROOM = 4
_MOST_NAMES_TO_TICK = 20
_NONE_AND_SOME = Text("“None” is ticked, and so is something else.", "勾选了“无”，又勾选了其他项。")
_NOT_A_NUMBER = Text("“{entry}” is not one number.", "“{entry}”不是一个数。")
PLAIN_NUMBER = re.compile(r"-?(?:[0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})")


@dataclass(frozen=True)
class Spot:
    """One place to write in. Rows and columns count from 1, and no two spots of a part have both alike."""

    type: SpotType
    row: int = 1
    column: int = 1
    value: str = ""
    """What a tick stands for."""
    label: str = ""
    """Plain text that is printed before it, such as an option's letter, a node's name or the × in a size."""
    size: int = 1
    """How many characters a number's cell has room for, or how many lines an area has."""


@dataclass(frozen=True)
class SheetForm:
    """The spots of one part: either numbers and ticks, which the program reads, or one area, which a person does."""

    spots: tuple[Spot, ...]
    arrangement: Literal["grid", "run", "under-leaves"] = "grid"
    """In a grid each row has a line. In a run the rows follow one another, as many to a line as fit.

    Under the leaves, the statement's tree is drawn again, and each tick whose value names a leaf stands below it.
    """
    note: Text = NO_REMARK
    """How to fill it in, if that is not plain."""
    row_labels: tuple[str, ...] = ()
    """Plain text that is printed at the start of each row, such as a node's name."""

    @property
    def is_area(self) -> bool:
        return self.spots[0].type == "area"


def area(lines: int) -> SheetForm:
    """Return a framed area for formulas or words."""
    return SheetForm((Spot("area", size=lines),))


@dataclass(frozen=True)
class OnSheet(Generic[Key]):
    """An answer type's place on the answer sheet."""

    form: Callable[[Key, Statement], SheetForm]
    """Lay the part out. It must give nothing away that the statement does not show, such as a size that is asked."""
    fill: Callable[[Key, SheetForm], Filled | None]
    """Return what a student writes whose answer is this key, or None if the form has no room for it."""
    text: Callable[[Filled, SheetForm, Key], str]
    """Return what is written as text that a student could have typed. Raise Undecided if it makes no one answer.

    Something is always filled. A sheet that was printed before an update may have spots that the form now lacks.
    """
    spellings: Callable[[str, Key], tuple[str, ...]] | None = None
    """List the ways to write a cell's right number, given as `fill` writes it. Without this there is only that one."""


def in_an_area(lines: int) -> "OnSheet[Any]":
    """Return the facet of a type that is always written in an area of so many lines."""
    return OnSheet(lambda key, statement: area(lines), lambda key, form: None, lambda filled, form, key: "")


def row_of_ticks(values: Iterable[str], labels: Iterable[str] | None = None, row: int = 1) -> tuple[Spot, ...]:
    """Return a tick for each value. It is labelled with the value, unless there are `labels`."""
    values = list(values)
    pairs = zip(values, values if labels is None else labels, strict=True)
    return tuple(Spot("tick", row, column, value, label) for column, (value, label) in enumerate(pairs, start=1))


TICK_THEM = Text("Answer by ticking.", "勾选即可。")
"""The note for a part whose prompt speaks of writing."""


def ticks_for_a_set(values: Sequence[str], labels: Sequence[str], language: Language) -> tuple[Spot, ...]:
    """Return a tick for each value, and one for "none", which is always there and so gives nothing away."""
    return row_of_ticks([*values, NONE_TICKED], [*labels, NONE[language]])


def terms_to_tick(vocabulary: Iterable[Text], statement: Statement) -> list[Text]:
    """List the terms in one order for both languages, or none if they are many or the statement hides some."""
    by_english = {term.en: term for term in vocabulary}
    if len(by_english) > _MOST_NAMES_TO_TICK or NONE_TICKED in by_english:
        return []
    # The English statement decides, so that a paper has the same spots in either language.
    in_english = statement if statement.language == "en" else Statement(statement.problem, "en")
    return [by_english[name] for name in in_english.options(by_english.values())]


def ticking(values: Iterable[str], form: SheetForm) -> Filled | None:
    """Tick these values, or "none" if there are none. Return None if the form has no tick for one of them."""
    wanted = set(values) or {NONE_TICKED}
    filled = {(spot.row, spot.column): spot.value for spot in form.spots if spot.value in wanted}
    return filled if wanted == set(filled.values()) else None


def ticked_values(filled: Filled, form: SheetForm, key: Answer) -> str:
    """Write the values that are ticked as a list."""
    if NONE_TICKED in filled.values() and len(filled) > 1:
        raise Undecided(_NONE_AND_SOME)
    return ", ".join(value for _, value in sorted(filled.items()))


def as_written(filled: Filled, form: SheetForm, key: Answer) -> str:
    """Return what stands in a part's only cell."""
    return "; ".join(filled.values())


def plain_number(entry: str) -> str:
    """Return a cell's number as a decimal with a point. Raise Undecided if it holds anything else."""
    number = re.sub(r"^(-?[0-9]+),(?![0-9]{3}$)", r"\1.", even_out(entry).removeprefix("+").replace("- ", "-"))
    if not PLAIN_NUMBER.fullmatch(number):
        raise not_one_number(entry)
    return re.sub(r"^(-?)\.", r"\g<1>0.", number)


def not_one_number(entry: str) -> Undecided:
    """Return the doubt about a cell that holds something other than one number."""
    return Undecided(_NOT_A_NUMBER.format(entry=brief(entry)))


def room_for(numbers: Iterable[str], usual: int) -> int:
    """Return how many characters a part's cells hold: the usual number, unless one of its numbers needs more.

    Room for a sign is always counted, and it grows in large steps, so that it says next to nothing of the key.
    """
    needed = max((1 + len(number.removeprefix("-")) for number in numbers), default=0)
    return usual + max(0, ceil((needed - usual) / _MORE_ROOM)) * _MORE_ROOM
