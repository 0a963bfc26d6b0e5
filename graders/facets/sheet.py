"""How an answer is laid out on an answer sheet, and how what is written there becomes text for the grader."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from generator.answers.answer import Answer
from generator.text import Text
from graders.facets.controls import Statement
from graders.judgement import NO_REMARK

Key = TypeVar("Key", bound=Answer)

SpotType = Literal["number", "tick", "area"]
Filled = Mapping[tuple[int, int], str]
"""What stands in a part's spots, by row and column: a number as it is written, or a ticked box's value.

An empty spot is left out.
"""


@dataclass(frozen=True)
class Spot:
    """One place to write in. Rows and columns count from 1, and no two spots of a part have both alike."""

    type: SpotType
    row: int = 1
    column: int = 1
    value: str = ""
    """What a tick stands for."""
    label: str = ""
    """Plain text that is printed beside it, such as an option's letter, a node's name or the × in a size."""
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
    text: Callable[[Filled, SheetForm], str]
    """Return what is written as text that a student could have typed. Raise Undecided if it makes no one answer."""
