"""The types of answer that a part can ask for. Each holds what a grader needs to judge any reply."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Literal, Self

from generator import tex
from generator.matrices import Matrix, Pair, flatten, shape
from generator.real import MAX_DECIMALS, Rational, Real
from generator.text import Language, Text, literal

Relation = Literal["=", "≤", "≥"]
Label = tuple[Relation, Real]
Range = tuple[int | None, int | None]
"""The least and the greatest value of a function. None is no limit."""
ANY_VALUE: Range = (None, None)
PROBABILITY: Range = (0, 1)


@dataclass(frozen=True)
class Called:
    """The symbols and words for a part, and those for the other things in its problem."""

    own: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    number: str = ""
    """The 2 of the part z2, where its symbol bears it too."""


@dataclass(frozen=True)
class Answer(ABC):
    called: Called = field(default=Called(), kw_only=True, compare=False, repr=False)

    follows: ClassVar[bool] = False
    """Whether such answers are worked on from one another, so that follow-through applies."""
    guessable: ClassVar[bool] = False
    """Whether there are so few possible replies that a wrong one says little about its cause."""
    replayed: ClassVar[bool] = False
    """Whether its grader goes through the reply step by step, and so tells the mistake by itself."""
    needs_working: ClassVar[bool] = True
    wide: ClassVar[bool] = False
    """Whether the answer box takes the page's whole width."""

    @abstractmethod
    def key(self, language: Language) -> str:
        """Text that earns full marks."""

    def markdown(self, language: Language) -> str:
        """The key as it is printed."""
        return self.key(language)

    def lines(self) -> int:
        """The height of the answer box. It may tell a number from a matrix, but nothing of a size."""
        return 1

    def has_key(self) -> bool:
        """False where only a person can mark a reply; `key` is then a guide for her."""
        return True

    def is_stock(self) -> bool:
        """Whether many different problems are bound to share this answer."""
        return False

    def apart(self, other: Self) -> bool:
        """Whether nobody could take the one answer for the other."""
        return self.key("en") != other.key("en")


@dataclass(frozen=True)
class Numbers(Answer):
    """A number, a vector or a matrix. Where `masked` is given, -inf is a value, and the right one in those cells."""

    cells: Matrix
    decimals: int
    masked: frozenset[Pair] | None = None
    grid: bool = False
    """Whether the student must find the shape, which may then be any, even 1×1."""
    within: Range = field(default=ANY_VALUE, compare=False)

    follows = True

    @property
    def unit(self) -> Fraction:
        return Fraction(1, 10**self.decimals)

    @property
    def leeway(self) -> int:
        """How many units of the last place an inexact value may be off."""
        return 2 if self.decimals >= 2 else 1

    @property
    def tolerance(self) -> Fraction:
        return self.leeway * self.unit

    def allows(self, value: Rational) -> bool:
        least, greatest = self.within
        return (least is None or value >= least) and (greatest is None or value <= greatest)

    def key(self, language: Language) -> str:
        return plain(self.cells, self.decimals)

    def markdown(self, language: Language) -> str:
        if len(self.cells) == 1:
            # A long vector is set entry by entry, so that it can run on to the next line of its box.
            return "$" + self.key(language).replace(", ", ",$ $" if len(self.cells[0]) > 4 else ", ") + "$"
        return f"$$\n{tex.matrix(self.cells, self.decimals)}\n$$"

    def lines(self) -> int:
        return 4 if self.grid else 3 if len(self.cells) > 1 else 1

    def apart(self, other: Self) -> bool:
        if shape(self.cells) != shape(other.cells):
            return True
        pairs = zip(flatten(self.cells), flatten(other.cells), strict=True)
        return any(a != b if a.places <= self.decimals else abs(a - b) >= 10 * self.unit for a, b in pairs)


def plain(cells: Matrix, decimals: int) -> str:
    """A number, a vector or a matrix as it can be typed."""
    rows = [", ".join(tex.number(cell, decimals).replace(r"\infty", "inf") for cell in row) for row in cells]
    if shape(cells) == (1, 1):
        return rows[0]
    return f"[{rows[0]}]" if len(rows) == 1 else "[" + ", ".join(f"[{row}]" for row in rows) + "]"


@dataclass(frozen=True)
class Size(Answer):
    sides: tuple[int, ...]

    def key(self, language: Language) -> str:
        return "x".join(map(str, self.sides))

    def markdown(self, language: Language) -> str:
        return " × ".join(map(str, self.sides))


@dataclass(frozen=True)
class Choice(Answer):
    """One name out of `options`; any of `right` will do. A move may be written as an edge from `origin`."""

    options: tuple[str, ...]
    right: tuple[str, ...]
    origin: str | None = None

    guessable = True

    def key(self, language: Language) -> str:
        return self.right[0]

    def markdown(self, language: Language) -> str:
        return (" 或 " if language == "zh" else " or ").join(self.right)


@dataclass(frozen=True)
class Decision(Answer):
    yes: bool
    of_a_claim: bool = False
    """Whether the words are true and false."""

    guessable = True
    needs_working = False

    def key(self, language: Language) -> str:
        if self.of_a_claim:
            return (Text("true", "对") if self.yes else Text("false", "错"))[language]
        return (Text("yes", "是") if self.yes else Text("no", "否"))[language]


@dataclass(frozen=True)
class Subset(Answer):
    """Some of a known set of items. `names` gives the items that each name stands for."""

    members: tuple[str, ...]
    names: Mapping[str, tuple[str, ...]]

    wide = True

    def key(self, language: Language) -> str:
        return ", ".join(self.members) or ("无" if language == "zh" else "none")

    def apart(self, other: Self) -> bool:
        return set(self.members) != set(other.members)


@dataclass(frozen=True)
class Terms(Answer):
    """Names or words out of a problem's own `vocabulary`, in either language: a set, a sequence, or just one.

    `right` holds every right answer, the key first. The first `free` terms of a sequence are plain from the statement.
    """

    right: tuple[tuple[Text, ...], ...]
    vocabulary: tuple[Text, ...]
    form: Literal["set", "sequence", "one"] = "set"
    free: int = 0

    wide = True

    def key(self, language: Language) -> str:
        return ", ".join(term[language] for term in self.right[0]) or Text("none", "无")[language]

    def markdown(self, language: Language) -> str:
        return literal(self.key(language))

    def apart(self, other: Self) -> bool:
        if self.form == "sequence":
            return other.right[0] not in self.right
        return set(other.right[0]) not in map(set, self.right)


@dataclass(frozen=True)
class Labels(Answer):
    """A value or a bound for some nodes. Each has its right labels, the key's first.

    `printed` holds the nodes whose values the statement shows: copying one out does no harm.
    """

    right: Mapping[str, tuple[Label, ...]]
    nodes: tuple[str, ...]
    printed: Mapping[str, Real]

    wide = True

    def key(self, language: Language) -> str:
        return ", ".join(label_text(node, labels[0]) for node, labels in self.right.items())

    def lines(self) -> int:
        return 2

    def apart(self, other: Self) -> bool:
        return self.right.keys() != other.right.keys() or any(
            labels[0] not in self.right[node] for node, labels in other.right.items()
        )


def label_text(node: str, label: Label) -> str:
    return f"{node}{label[0]}{label[1].show(MAX_DECIMALS)}"
