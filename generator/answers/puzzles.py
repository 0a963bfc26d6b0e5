"""Answers made of the states of a puzzle. The puzzle comes with them, so that a grader can try any step."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from generator.answers.answer import Answer
from generator.text import Language, Text

State = tuple[int, ...]
Goal = tuple[int | Literal["any"], ...]


@dataclass(frozen=True)
class Fault:
    """Why a step is illegal, and the name of that mistake."""

    mistake: str
    why: Text


class Puzzle(ABC):
    @abstractmethod
    def moves(self, state: State) -> Iterator[tuple[Text, State]]:
        """Each legal move in words, and the state that it leads to."""

    @abstractmethod
    def fault(self, before: State, after: State) -> Fault:
        """What is wrong with a step that is none of the moves."""

    @abstractmethod
    def other_notations(self) -> list[Callable[[State], State]]:
        """Translations from the ways in which other books write a state."""

    def words(self) -> Mapping[str, int]:
        """Lower-case words that may stand for a number in a state."""
        return {}

    def replayed(self, start: State, moves: Sequence[str]) -> list[State] | None:
        """The states that moves in words lead through. None unless each is plainly one move."""
        return None

    def successors(self, state: State) -> list[State]:
        return [after for _, after in self.moves(state)]


def meets(state: State, goal: Goal) -> bool:
    return all(wanted in (value, "any") for value, wanted in zip(state, goal, strict=True))


def breadth_first(puzzle: Puzzle, start: State) -> Iterator[dict[State, State]]:
    """The states that are first reached after 0, 1, 2, ... steps, each with the state that it came from."""
    layer, seen = {start: start}, {start}
    while layer:
        yield layer
        parents, layer = layer, {}
        for before in parents:
            fresh = {after: before for after in puzzle.successors(before) if after not in seen}
            layer |= fresh
            seen |= fresh.keys()


def written(state: State | Goal) -> str:
    return f"({', '.join(map(str, state))})"


@dataclass(frozen=True)
class Successors(Answer):
    """The set of states that are one legal move from `state`."""

    puzzle: Puzzle
    state: State

    wide = True

    def key(self, language: Language) -> str:
        return ", ".join(map(written, self.puzzle.successors(self.state)))


@dataclass(frozen=True)
class Plan(Answer):
    """Any run of legal moves from the first state of `route`, which is a shortest one, to the goal."""

    puzzle: Puzzle
    route: tuple[State, ...]
    goal: Goal

    replayed = True
    wide = True

    def key(self, language: Language) -> str:
        return " → ".join(map(written, self.route))

    def lines(self) -> int:
        return 3
