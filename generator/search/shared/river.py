"""Missionaries and cannibals. A state counts those on the left bank, then is 1 if the boat is there and 0 if not."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from pydantic import Field

from generator.answers.puzzles import Fault, Puzzle, State
from generator.fields import Model
from generator.text import Text

_LEFT, _RIGHT = Text("on the left bank", "左岸"), Text("on the right bank", "右岸")
_IN_THE_BOAT = Text("in the boat", "船上")
_OUTNUMBERED = Text("Cannibals outnumber missionaries {c} to {m} {place}.", "{place}有 {c} 个野人，多于 {m} 个传教士。")
_NO_SUCH_STATE = Text(
    "A state has 0 to {m} missionaries, 0 to {c} cannibals, and 0 or 1 for the boat.",
    "状态中传教士应为 0 至 {m} 人，野人应为 0 至 {c} 人，船的位置应为 0 或 1。",
)
_BOAT_STAYS = Text("The boat stays on the same bank.", "船仍在同一岸。")
_AGAINST_THE_BOAT = Text("Someone crosses in the opposite direction to the boat.", "有人过河的方向与船相反。")
_EMPTY = Text("Nobody is in the boat.", "船上没有人。")
_OVERLOADED = Text("{count} people cross, but the boat holds {boat}.", "有 {count} 人过河，而船最多载 {boat} 人。")


@cache
def _crossing(m: int, c: int, rightwards: bool) -> Text:
    people = [
        (m, Text(f"{m} missionar{'y' if m == 1 else 'ies'}", f"{m} 个传教士")),
        (c, Text(f"{c} cannibal{'s' * (c != 1)}", f"{c} 个野人")),
    ]
    aboard = [words for count, words in people if count]
    return Text(
        f"{' and '.join(words.en for words in aboard)} to the {'right' if rightwards else 'left'}",
        f"{'和 '.join(words.zh for words in aboard)}划到{'右' if rightwards else '左'}岸",
    )


class River(Model, Puzzle):
    missionaries: int = Field(3, ge=1, le=12)
    cannibals: int = Field(3, ge=1, le=12)
    boat: int = Field(2, ge=1, le=6)
    safe_boat: bool = True
    """Whether missionaries must not be outnumbered in the boat either."""

    def _outnumbered(self, state: State, aboard: tuple[int, int] = (0, 0)) -> tuple[Text, int, int] | None:
        m, c, _ = state
        groups = [(_LEFT, m, c), (_RIGHT, self.missionaries - m, self.cannibals - c)]
        groups += [(_IN_THE_BOAT, *aboard)] * self.safe_boat
        return next((group for group in groups if 0 < group[1] < group[2]), None)

    def state_fault(self, state: State, aboard: tuple[int, int] = (0, 0)) -> Fault | None:
        m, c, b = state
        if not (0 <= m <= self.missionaries and 0 <= c <= self.cannibals and b in (0, 1)):
            return Fault("no-such-state", _NO_SUCH_STATE.format(m=self.missionaries, c=self.cannibals))
        if group := self._outnumbered(state, aboard):
            return Fault("outnumbered", _OUTNUMBERED.format(place=group[0], m=group[1], c=group[2]))
        return None

    def _crossings(self, state: State) -> Iterator[tuple[tuple[int, int], State]]:
        """Every load that the boat can take, safe or not, and where it leads."""
        m, c, b = state
        here, sign = ((m, c), -1) if b else ((self.missionaries - m, self.cannibals - c), 1)
        for i in range(min(here[0], self.boat) + 1):
            for j in range(not i, min(here[1], self.boat - i) + 1):
                yield (i, j), (m + sign * i, c + sign * j, 1 - b)

    def moves(self, state: State) -> Iterator[tuple[Text, State]]:
        for aboard, after in self._crossings(state):
            if not self._outnumbered(after, aboard):
                yield _crossing(*aboard, bool(state[2])), after

    def refused(self, state: State) -> Iterator[tuple[Text, Text]]:
        """The crossings that are not safe, each with the reason."""
        for aboard, after in self._crossings(state):
            if fault := self.state_fault(after, aboard):
                yield _crossing(*aboard, bool(state[2])), fault.why

    def fault(self, before: State, after: State) -> Fault:
        sign = 1 if before[2] else -1
        i, j = sign * (before[0] - after[0]), sign * (before[1] - after[1])
        unsafe = self.state_fault(after, (i, j))
        if unsafe and unsafe.mistake == "no-such-state":
            return unsafe
        if before[2] == after[2] or min(i, j) < 0:
            return Fault("boat-misplaced", _BOAT_STAYS if before[2] == after[2] else _AGAINST_THE_BOAT)
        if i + j > self.boat:
            return Fault("boat-overloaded", _OVERLOADED.format(count=i + j, boat=self.boat))
        return unsafe or Fault("boat-empty", _EMPTY)

    def other_notations(self) -> list[Callable[[State], State]]:
        return [
            lambda s: (s[0], s[1], 1 - s[2]),
            lambda s: (s[1], s[0], s[2]),
            lambda s: (self.missionaries - s[0], self.cannibals - s[1], s[2]),
            lambda s: (self.missionaries - s[0], self.cannibals - s[1], 1 - s[2]),
        ]

    def words(self) -> Mapping[str, int]:
        return dict.fromkeys(("l", "left", "左", "左岸"), 1) | dict.fromkeys(("r", "right", "右", "右岸"), 0)
