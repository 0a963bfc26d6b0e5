"""An answer as a cell of a marker's table. A Markdown table can hold no line break, so each line takes a row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from generator.answers.answer import Answer
from generator.figures import text_width
from generator.text import Language, Text

OR = Text("or ", "或 ")


@dataclass(frozen=True, slots=True)
class Cell:
    """The lines of one answer, with the room that they take."""

    lines: tuple[str, ...]
    """Markdown."""
    width: float
    """In points, if nothing wraps."""
    height: int
    """In lines, if nothing wraps."""
    wraps: bool = True

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Cell":
        """Make a cell of lines of Markdown, and measure it."""
        width = max((text_width(line.replace("\\", "")) for line in lines), default=0)
        return cls(tuple(lines), width, len(lines))


def as_printed(answer: Answer, language: Language) -> Cell:
    """Make a cell of the answer's own Markdown."""
    # A line break in Markdown has a backslash before it.
    return Cell.of([line for line in re.split(r"\\?\n", answer.markdown(language)) if line])
