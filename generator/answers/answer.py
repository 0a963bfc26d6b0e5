"""What the keys of all answer types have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Self

from generator.text import Language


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
