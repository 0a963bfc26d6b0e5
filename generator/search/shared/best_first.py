"""Best-first search with an OPEN list, as it is traced by hand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from operator import add
from typing import Literal, NamedTuple

from generator.errors import NotApplicable
from generator.real import Rational
from generator.search.shared.weighted_graph import Path, Successors

MAX_STEPS = 60

Ties = Literal["alphabetical", "fifo", "lower-h"]


class Entry(NamedTuple):
    node: str
    g: Rational
    h: Rational
    f: Rational
    path: Path
    time: int
    change: Literal["new", "improved", "reopened"] = "new"


class Step(NamedTuple):
    """The entry taken from OPEN, those that its expansion put in, and OPEN after that, the best first."""

    taken: Entry
    entered: tuple[Entry, ...]
    waiting: tuple[Entry, ...]


@dataclass(frozen=True)
class Rules:
    """How the search runs. The defaults are A*; each other setting is a mistake."""

    f: Callable[[Rational, Rational], Rational] = add
    g_so_far: Callable[[Entry], Rational] = lambda parent: parent.g
    improves: bool = True
    stops_on_sight: bool = False
    reverses_ties: bool = False


A_STAR = Rules()


@dataclass(frozen=True)
class Search:
    """`h` holds every node, in alphabetical order."""

    successors: Successors
    h: Mapping[str, Rational]
    start: str
    goal: str
    tree: bool = False
    reopen: bool = True
    ties: Ties = "alphabetical"

    def steps(self, rules: Rules = A_STAR, limit: int = MAX_STEPS) -> list[Step]:
        """Raises NotApplicable if the goal is not taken from OPEN within the limit."""
        place = {node: index for index, node in enumerate(self.h)}
        sign, clock = -1 if rules.reverses_ties else 1, count()

        def rank(entry: Entry) -> tuple[Rational, ...]:
            first = entry.time if self.ties == "fifo" else entry.h if self.ties == "lower-h" else 0
            return entry.f, sign * first, sign * place[entry.node], entry.time

        h = self.h[self.start]
        waiting = [Entry(self.start, 0, h, rules.f(0, h), (self.start,), next(clock))]
        latest = {self.start: waiting[0]}
        steps: list[Step] = []
        while waiting and len(steps) < limit:
            in_sight = [entry for entry in waiting if entry.node == self.goal] if rules.stops_on_sight else []
            taken = (in_sight or waiting)[0]
            waiting.remove(taken)
            if taken.node == self.goal:
                return [*steps, Step(taken, (), tuple(waiting))]
            entered = []
            for node, cost in self.successors[taken.node].items():
                g, h, old = rules.g_so_far(taken) + cost, self.h[node], None if self.tree else latest.get(node)
                if old and not (g < old.g and rules.improves and (self.reopen or old in waiting)):
                    continue
                entry = Entry(node, g, h, rules.f(g, h), (*taken.path, node), next(clock))
                if old:
                    entry = entry._replace(change="improved" if old in waiting else "reopened")
                    waiting = [other for other in waiting if other is not old]
                latest[node] = entry
                entered.append(entry)
            waiting = sorted(waiting + entered, key=rank)
            steps.append(Step(taken, tuple(entered), tuple(waiting)))
        raise NotApplicable
