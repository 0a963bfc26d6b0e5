"""The content of a download, in a form that is the same for every LMS: attempts, each with its responses."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from examsmith.grading.entries import Lms
from examsmith.tables.reading import Row, Table


@dataclass(frozen=True)
class Response:
    """What a student answered to one question of the quiz, as the download has it."""

    column: str
    """What a message calls it, such as "question 3"."""
    question: str
    """The question's text, with its token."""
    text: str
    is_stripped: bool = False
    """Whether the format has removed all that looks like a tag. Older versions of Moodle remove line breaks too."""
    is_trimmed: bool = False
    """Whether it has also lost the spaces at its ends, as a workbook's cell does."""
    is_withheld: bool = False
    """Whether the LMS shows no response yet, whatever the student answered."""
    points: Fraction = Fraction(0)
    out_of: Fraction = Fraction(0)
    """What Canvas gave for it, and what it is worth there."""


@dataclass(frozen=True)
class Attempt:
    """One row of a download: one student's attempt at the quiz."""

    row: Row
    ids: dict[str, str]
    """The student's ids, by their headings in the LMS's gradebook. The likeliest to be on a roster comes first."""
    name: str
    group: str = ""
    state: Literal["finished", "unfinished", "none"] = "finished"
    order: tuple[int, ...] = ()
    """Greater for a later attempt. Empty if the download does not tell."""
    responses: list[Response] = field(default_factory=list)


@dataclass(frozen=True)
class Download:
    """One table of a downloaded file."""

    lms: Lms
    table: Table
    attempts: list[Attempt]
    out_of: Fraction | None = None
    """A Moodle quiz's maximum grade, if the header tells."""


Entries = dict[int, str]
"""What each blank of a question holds, counted from 0. One that the download has lost is missing."""
