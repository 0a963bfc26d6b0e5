"""The language of the messages of one command, or of one request to the server.

`--lang` or the browser chooses it. If nothing does, it is that of the blueprint or the exam that the command reads.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from generator.text import Language


@dataclass
class _Languages:
    chosen: Language | None
    of_the_exam: Language = "en"


_languages: ContextVar[_Languages | None] = ContextVar("languages", default=None)


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """Give the messages inside a `with` block in this language or, with None, in the exam's."""
    token = _languages.set(_Languages(language))
    try:
        yield
    finally:
        _languages.reset(token)


def note_exam_language(language: Language) -> None:
    """Record the language of the blueprint or the exam that is being read."""
    if languages := _languages.get():
        languages.of_the_exam = language


def current_language() -> Language:
    """Return the language for a message. Outside `speaking`, as in a Python script, it is English."""
    languages = _languages.get()
    return (languages.chosen or languages.of_the_exam) if languages else "en"
