"""What a grader is told, and what it says, about one part."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from generator.answers.answer import Answer
from generator.matrices import Rows
from generator.text import Text

A = TypeVar("A", bound=Answer)

NO_REMARK = Text("", "")
READ_AS = Text("Read as {reading}.", "识别为 {reading}。")


@dataclass(frozen=True)
class Expected(Generic[A]):
    key: A
    followed: tuple[A, ...] = ()
    """What the student's own earlier answers lead to."""
    by_hand: tuple[A, ...] = ()
    """The same, with the steps that are not written down rounded."""
    givens: tuple[Rows, ...] = ()
    """The arrays in the statement, which a guesser might copy."""
    worked: bool = False
    """Whether a named mistake gives the reply, which is then no guess."""
    naming: bool = False
    """Whether `key` is what a mistake gives. No mark hangs on the result, and only a full share counts."""


@dataclass(frozen=True)
class Judgement:
    share: Fraction
    """Of the part's marks."""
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
    """Set where the answer type itself can tell what went wrong."""
    as_written: Answer | None = None
    mended: Answer | None = None
    """What later parts go on with: the reply as it stands, and with its right cells unrounded."""


RIGHT = Judgement(Fraction(1))


def sentences(*texts: Text) -> Text:
    return Text(" ".join(text.en for text in texts if text.en), "".join(text.zh for text in texts))
