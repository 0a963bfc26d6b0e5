"""The keys of answers that are made of the states of a puzzle.

The puzzle comes with the key, so that a grader can try any step that a student writes.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from generator.answers.answer import Answer
from generator.text import Language, Text

State = tuple[int, ...]
Goal = tuple[int | Literal["any"], ...]
"""A state in which some entries may be left open: (2, "any") is 2 litres in the first jug."""


@dataclass(frozen=True)
class Fault:
    """Why a step is illegal, and the name of that mistake."""

    mistake: str
    why: Text


class Puzzle(ABC):
    """The rules of a puzzle, such as the water jugs."""

    @abstractmethod
    def moves(self, state: State) -> Iterator[tuple[Text, State]]:
        """Yield each legal move in words, with the state that it leads to."""

    @abstractmethod
    def fault(self, before: State, after: State) -> Fault:
        """Say what is wrong with a step that is not a legal move."""

    @abstractmethod
    def other_notations(self) -> list[Callable[[State], State]]:
        """Return translations from the ways in which other books write a state."""

    def words(self) -> Mapping[str, int]:
        """Return the lower-case words that may stand for a number in a state, such as "left"."""
        return {}

    def replayed(self, start: State, moves: Sequence[str]) -> list[State] | None:
        """Return the states that moves in words lead through, or None unless each is plainly one move."""
        return None

    def successors(self, state: State) -> list[State]:
        return [after for _, after in self.moves(state)]


def meets(state: State, goal: Goal) -> bool:
    """Tell whether the state is a goal state."""
    return all(wanted in (value, "any") for value, wanted in zip(state, goal, strict=True))


def breadth_first(puzzle: Puzzle, start: State) -> Iterator[dict[State, State]]:
    """Yield the states that are first reached after 0, 1, 2, ... steps, each with the state that it came from."""
    layer, seen = {start: start}, {start}
    while layer:
        yield layer
        parents, layer = layer, {}
        for before in parents:
            fresh = {after: before for after in puzzle.successors(before) if after not in seen}
            layer |= fresh
            seen |= fresh.keys()


def write_state(state: State | Goal) -> str:
    """Write a state, such as (3, 3, 1)."""
    return f"({', '.join(map(str, state))})"


@dataclass(frozen=True)
class Successors(Answer):
    """The set of states that are one legal move from `state`."""

    puzzle: Puzzle
    state: State

    wide = True

    def key(self, language: Language) -> str:
        return ", ".join(map(write_state, self.puzzle.successors(self.state)))


@dataclass(frozen=True)
class Plan(Answer):
    """Any run of legal moves from the first state of `route`, which is a shortest one, to the goal."""

    puzzle: Puzzle
    route: tuple[State, ...]
    goal: Goal

    replayed = True
    wide = True

    def key(self, language: Language) -> str:
        return " → ".join(map(write_state, self.route))

    def lines(self) -> int:
        return 3
