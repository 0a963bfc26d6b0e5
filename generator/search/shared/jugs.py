"""The water jug puzzle: its moves, and what is wrong with a step that is not one of them.

A state is the litres in each of the jugs A, B and C.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import Annotated

from pydantic import Field

from generator.answers.puzzles import Fault, Puzzle, State
from generator.fields import Model
from generator.text import Text

_NAMES = "ABC"
_FILL = [Text(f"fill {name}", f"装满 {name}") for name in _NAMES]
_EMPTY = [Text(f"empty {name}", f"倒空 {name}") for name in _NAMES]
_POUR = {
    (i, j): Text(f"pour {source} into {target}", f"从 {source} 倒入 {target}")
    for (i, source), (j, target) in permutations(enumerate(_NAMES), 2)
}

# A jug as a student names it, by its letter or its capacity: "a", "jug b", "the 3l jug", "5升的壶".
_JUG = r"(?:the )?(?:jug )?([abc]|\d\d?) ?(?:l|升)?(?: jug|[水的]?壶)?"
# "fill a", "装满 a", "a 装满"
_FILLS = re.compile(rf"(?:fill|[装灌加]满) ?{_JUG}|{_JUG} ?[装灌加]满")
# "empty a", "倒空 a", "a 倒空"
_EMPTIES = re.compile(rf"(?:empty|[倒清]空) ?{_JUG}|{_JUG} ?[倒清]空")
# "pour a into b", "a -> b", "把 a 倒入 b"
_POURS = re.compile(rf"(?:pour(?: from)?|[从把将])? ?{_JUG} ?(?:-+>|→|into|to|倒[入进到给]?) ?{_JUG}")

_NO_SUCH_STATE = Text("Jug {name} holds from 0 to {size} litres.", "{name} 壶的水量只能是 0 至 {size} 升。")
_NOT_KEPT = Text("The water goes from {before} to {after} litres in all.", "总水量从 {before} 升变成了 {after} 升。")
_MERGED = Text("It takes two moves to get there.", "这需要两次操作。")
_UNMEASURED = Text("No single move leaves these amounts.", "任何一次操作都得不到这样的水量。")


class Jugs(Model, Puzzle):
    capacities: tuple[Annotated[int, Field(ge=1, le=24)], ...] = Field(min_length=2, max_length=len(_NAMES))
    tap: bool = True
    """Whether a jug may be filled and emptied, as well as poured into another."""

    def moves(self, state: State) -> Iterator[tuple[Text, State]]:
        if self.tap:
            for jug, size in enumerate(self.capacities):
                for words, litres in ((_FILL[jug], size), (_EMPTY[jug], 0)):
                    if litres != state[jug]:
                        yield words, (*state[:jug], litres, *state[jug + 1 :])
        for source, target in permutations(range(len(state)), 2):
            if poured := min(state[source], self.capacities[target] - state[target]):
                after = list(state)
                after[source] -= poured
                after[target] += poured
                yield _POUR[source, target], tuple(after)

    def _jugs_named(self, move: re.Match[str] | None) -> list[int]:
        """List the jugs that a move names, by letter or by a capacity that only one has. If any is unknown, none."""
        known = {name.lower(): jug for jug, name in enumerate(_NAMES[: len(self.capacities)])}
        known |= {str(size): jug for jug, size in enumerate(self.capacities) if self.capacities.count(size) == 1}
        names = [name for name in move.groups() if name] if move else []
        return [known[name] for name in names] if known.keys() >= set(names) else []

    def replayed(self, start: State, moves: Sequence[str]) -> list[State] | None:
        states, litres = [start], list(start)
        for move in filter(None, map(str.lower, moves)):
            if jugs := self._jugs_named(_FILLS.fullmatch(move)):
                litres[jugs[0]] = self.capacities[jugs[0]]
            elif jugs := self._jugs_named(_EMPTIES.fullmatch(move)):
                litres[jugs[0]] = 0
            elif jugs := self._jugs_named(_POURS.fullmatch(move)):
                source, target = jugs
                poured = min(litres[source], self.capacities[target] - litres[target])
                litres[source] -= poured
                litres[target] += poured
            else:
                return None
            states.append(tuple(litres))
        return states[1:]

    def state_fault(self, state: State) -> Fault | None:
        """Return what is impossible about a state, or None."""
        for name, litres, size in zip(_NAMES, state, self.capacities, strict=False):
            if not 0 <= litres <= size:
                return Fault("no-such-state", _NO_SUCH_STATE.format(name=name, size=size))
        return None

    def fault(self, before: State, after: State) -> Fault:
        if fault := self.state_fault(after):
            return fault
        if any(after in self.successors(middle) for middle in self.successors(before)):
            return Fault("moves-merged", _MERGED)
        several_change = sum(old != new for old, new in zip(before, after, strict=True)) > 1
        if sum(before) != sum(after) and (several_change or not self.tap):
            return Fault("water-not-kept", _NOT_KEPT.format(before=sum(before), after=sum(after)))
        return Fault("measured-by-eye", _UNMEASURED)

    def other_notations(self) -> list[Callable[[State], State]]:
        # The jugs in the opposite order.
        return [lambda state: state[::-1]]
