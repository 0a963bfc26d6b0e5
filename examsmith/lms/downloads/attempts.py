"""A download, whichever LMS it came from."""

from dataclasses import dataclass, field
from typing import Literal

from examsmith.exams.tables import Row, Table
from examsmith.grading.record import Lms


@dataclass(frozen=True)
class Response:
    column: str
    """What to call it in a message."""
    question: str
    """The question's text, with its token."""
    text: str
    is_stripped: bool = False
    """Whether the format has removed all that looks like a tag, and the line breaks."""


@dataclass(frozen=True)
class Attempt:
    row: Row
    ids: dict[str, str]
    """By the heading that the LMS's gradebook has for each, the likeliest to be on a roster first."""
    name: str
    group: str = ""
    state: Literal["finished", "unfinished", "none"] = "finished"
    order: tuple[int, ...] = ()
    """Greater for a later attempt. Empty if the download does not tell."""
    responses: list[Response] = field(default_factory=list)


@dataclass(frozen=True)
class Download:
    lms: Lms
    table: Table
    attempts: list[Attempt]


Entries = dict[int, str]
"""What each blank of a question holds, counted from 0. One that the download has lost is missing."""
