"""What an export returns: the file's bytes, and what the teacher should be told of it."""

from dataclasses import dataclass

from generator.text import Text


@dataclass(frozen=True)
class Pool:
    """The summary of one question's pool of variants."""

    question: str
    variants: int
    graded_by_the_lms: int
    """How many variants the LMS can mark. The others are text questions, for examsmith or the teacher to mark."""
    notes: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Export:
    data: bytes
    pools: list[Pool]
    notes: list[Text]
    """What the LMS will not do, and what the teacher must."""
