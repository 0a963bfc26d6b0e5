"""The language of the messages of one command, or of one request to the server.

`--lang`, EXAMSMITH_LANG or the browser chooses it. If none does, it is that of the blueprint or the exam that the
command reads.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from generator.text import Language, Text


@dataclass
class _Languages:
    chosen: Language | None
    of_the_exam: Language | None = None


_languages: ContextVar[_Languages | None] = ContextVar("languages", default=None)


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """Give the messages inside a `with` block in this language or, with None, in the exam's."""
    token = _languages.set(_Languages(language))
    try:
        yield
    finally:
        _languages.reset(token)


@contextmanager
def speaking_in_a_script(language: Language | None) -> Iterator[None]:
    """Give the messages inside a `with` block in this language, unless a command or a request has its own."""
    if language is None or _languages.get():
        yield
    else:
        with speaking(language):
            yield


def note_exam_language(language: Language) -> None:
    """Record the language of a blueprint or an exam that is being read. The first one counts."""
    languages = _languages.get()
    if languages and not languages.of_the_exam:
        languages.of_the_exam = language


def current_language() -> Language:
    """Return the language for a message. Outside `speaking`, as in a Python script, it is English."""
    languages = _languages.get()
    if languages is None:
        return "en"
    return languages.chosen or languages.of_the_exam or "en"


def said(words: Text) -> str:
    """Return the words in the current language, for a message that is printed or stored at once."""
    return words[current_language()]
