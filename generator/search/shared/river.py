"""The missionaries and cannibals puzzle: its moves, and what is wrong with a step that is not one of them.

A state is (m, c, b): the missionaries and the cannibals on the left bank, then 1 if the boat is there and 0 if not.
"""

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
def _crossing_in_words(m: int, c: int, rightwards: bool) -> Text:
    aboard = []
    if m > 0:
        aboard.append(Text("1 missionary" if m == 1 else f"{m} missionaries", f"{m} 个传教士"))
    if c > 0:
        aboard.append(Text("1 cannibal" if c == 1 else f"{c} cannibals", f"{c} 个野人"))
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

    def _outnumbered(self, state: State, aboard: tuple[int, int]) -> tuple[Text, int, int] | None:
        """Return a place where missionaries are outnumbered, with its missionaries and cannibals, or None."""
        m, c, _ = state
        groups = [(_LEFT, m, c), (_RIGHT, self.missionaries - m, self.cannibals - c)]
        if self.safe_boat:
            groups.append((_IN_THE_BOAT, *aboard))
        for place, missionaries, cannibals in groups:
            if 0 < missionaries < cannibals:
                return place, missionaries, cannibals
        return None

    def state_fault(self, state: State, aboard: tuple[int, int] = (0, 0)) -> Fault | None:
        """Return what is impossible or unsafe about a state and the boatload that led to it, or None."""
        m, c, b = state
        if not (0 <= m <= self.missionaries and 0 <= c <= self.cannibals and b in (0, 1)):
            return Fault("no-such-state", _NO_SUCH_STATE.format(m=self.missionaries, c=self.cannibals))
        if group := self._outnumbered(state, aboard):
            place, missionaries, cannibals = group
            return Fault("outnumbered", _OUTNUMBERED.format(place=place, m=missionaries, c=cannibals))
        return None

    def _crossings(self, state: State) -> Iterator[tuple[tuple[int, int], State]]:
        """Yield every load of (missionaries, cannibals) that the boat can take, safe or not, and where it leads."""
        m, c, b = state
        if b == 1:
            m_by_boat, c_by_boat, sign = m, c, -1
        else:
            m_by_boat, c_by_boat, sign = self.missionaries - m, self.cannibals - c, 1
        for m_aboard in range(min(m_by_boat, self.boat) + 1):
            for c_aboard in range(min(c_by_boat, self.boat - m_aboard) + 1):
                if m_aboard + c_aboard > 0:
                    yield (m_aboard, c_aboard), (m + sign * m_aboard, c + sign * c_aboard, 1 - b)

    def moves(self, state: State) -> Iterator[tuple[Text, State]]:
        for aboard, after in self._crossings(state):
            if not self._outnumbered(after, aboard):
                yield _crossing_in_words(*aboard, rightwards=state[2] == 1), after

    def refused(self, state: State) -> Iterator[tuple[Text, Text]]:
        """Yield the crossings that are not safe, each in words and with the reason."""
        for aboard, after in self._crossings(state):
            if fault := self.state_fault(after, aboard):
                yield _crossing_in_words(*aboard, rightwards=state[2] == 1), fault.why

    def fault(self, before: State, after: State) -> Fault:
        (m_before, c_before, b_before), (m_after, c_after, b_after) = before, after
        sign = 1 if b_before else -1
        aboard = sign * (m_before - m_after), sign * (c_before - c_after)
        unsafe = self.state_fault(after, aboard)
        if unsafe and unsafe.mistake == "no-such-state":
            return unsafe
        if b_before == b_after:
            return Fault("boat-misplaced", _BOAT_STAYS)
        if min(aboard) < 0:
            return Fault("boat-misplaced", _AGAINST_THE_BOAT)
        if sum(aboard) > self.boat:
            return Fault("boat-overloaded", _OVERLOADED.format(count=sum(aboard), boat=self.boat))
        return unsafe or Fault("boat-empty", _EMPTY)

    def other_notations(self) -> list[Callable[[State], State]]:
        return [
            # 0 for the boat on the left.
            lambda s: (s[0], s[1], 1 - s[2]),
            # Cannibals first.
            lambda s: (s[1], s[0], s[2]),
            # The people on the right bank, with the boat written either way.
            lambda s: (self.missionaries - s[0], self.cannibals - s[1], s[2]),
            lambda s: (self.missionaries - s[0], self.cannibals - s[1], 1 - s[2]),
        ]

    def words(self) -> Mapping[str, int]:
        return dict.fromkeys(("l", "left", "左", "左岸"), 1) | dict.fromkeys(("r", "right", "右", "右岸"), 0)
