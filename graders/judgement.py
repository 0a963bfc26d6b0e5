"""What an answer type's `judge` is told about one part, and what it says."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from generator.answers.answer import Answer
from generator.matrices import Rows
from generator.text import Text

A = TypeVar("A", bound=Answer)

NO_REMARK = Text("", "")
READ_AS = Text("Read as {reading}.", "识别为 {reading}。")
READ_NONE = Text("none", "“无”")
"""The reading of an empty set."""
MOST_READ_BACK = 40
"""A remark repeats no more than so many entries of a reply."""
MISSING_ENTRIES = Text("Missing entries: {count}.", "遗漏了 {count} 个。")


@dataclass(frozen=True)
class Expected(Generic[A]):
    """What a reply is judged against."""

    key: A
    followed: tuple[A, ...] = ()
    """What the student's own earlier answers lead to."""
    by_hand: tuple[A, ...] = ()
    """What they lead to if the steps in between are rounded, as they are by hand."""
    givens: tuple[Rows, ...] = ()
    """The arrays in the statement, which a guesser might copy."""
    worked: bool = False
    """Whether a named mistake gives the reply, which shows that it was worked out and not guessed."""
    naming: bool = False
    """Whether the aim is only to name a mistake: `key` is that mistake's answer, and only a full share counts."""
    explains: bool = True
    """Whether a remark is wanted. If not, a judge may leave out one that takes long to make."""
    in_steps: bool = False
    """Whether marks come in steps. A proof or a plan then earns by the scheme's list, and not by a formula."""


@dataclass(frozen=True)
class Judgement:
    """What one reply earns, and what the later parts go on with."""

    share: Fraction
    """The share of the part's marks that the reply earns, from 0 to 1."""
    remark: Text = NO_REMARK
    off_key: bool = False
    """Whether any of the share is owed to the student's own earlier answers."""
    effortless: bool = False
    """Whether the reply could be written without working."""
    rounded_short: Fraction = Fraction(0)
    """How much of the share is rightly rounded, but to one place fewer than asked."""
    groundless: bool = False
    """Whether so much of the reply is wrong that it may have been made up."""
    mistake: str | None = None
    """The name of the mistake, where the answer type itself can tell what went wrong."""
    as_written: Answer | None = None
    """The reply as a key, for later parts to go on with. None if nothing should follow from it."""
    mended: Answer | None = None
    """The same, with its right cells unrounded."""
    faults: int | None = None
    """How many faults the rule's scale is to count, if they cannot be told from the share."""
    at_most: Fraction = Fraction(1)
    """The greatest share that the rule's scale may give."""


RIGHT = Judgement(Fraction(1))
WRONG = Judgement(Fraction(0))


def sentences(*texts: Text) -> Text:
    """Join texts into one, leaving out the empty ones."""
    return Text(" ".join(text.en for text in texts if text.en), "".join(text.zh for text in texts))
