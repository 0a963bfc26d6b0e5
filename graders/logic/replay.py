"""Replays a student's proof, line by line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations_with_replacement

from generator.first_order.effort import Effort, TooHard
from generator.first_order.inference import is_instance, resolvents, signs
from generator.first_order.printing import show_clause
from generator.first_order.prover import ends_proof
from generator.first_order.syntax import Clause
from generator.text import Text
from graders.logic.bad_steps import Fault, find_fault

Pair = tuple[Clause, Clause]

_FROM = Text("from {a} and {b}, {why}", "由 {a} 与 {b} 归结时，{why}")
_IF_FROM = Text("if it comes from {a} and {b}, {why}", "若它由 {a} 与 {b} 归结而来，则{why}")
_NO_RESOLVENT = Fault(
    "not-a-resolvent", Text("no two earlier clauses give it in one step.", "前面任何两个子句都不能一步归结出它。")
)
_IS_GOAL = Fault(
    "goal-not-negated", Text("it is the goal itself, which may not be assumed.", "它就是结论本身，不能作为已知。")
)


@dataclass(frozen=True)
class Step:
    clause: Clause
    label: int | None
    parents: tuple[int, ...]
    position: int

    @property
    def number(self) -> int:
        return self.label or self.position


@dataclass(frozen=True)
class Slip:
    """A line that does not follow even from the student's own earlier lines."""

    step: Step
    cited: Pair | None
    earlier: tuple[Clause, ...]
    is_first_line: bool


class Replay:
    """`numbers` gives the clauses that the student's references can mean."""

    def __init__(self, given: Sequence[Clause], numbers: Mapping[int, Clause], effort: Effort) -> None:
        self.written = {clause: signs(clause) for clause in given}
        self.sound = list(self.written)
        """The given clauses, and the lines that rest on no slip."""
        self.numbers, self.counts_on, self.effort = dict(numbers), bool(numbers), effort
        self.derived = 0
        """Lines, good or bad, that do more than repeat a clause or factor it."""
        self.advanced = False
        """Whether any of them is sound."""
        self.slips: list[Slip] = []
        self.miscited: list[Step] = []
        self.lucky: Step | None = None
        """A line that follows from other clauses, though its own parents give it only by losing two pairs."""
        self._resolvents: dict[Pair, list[Clause]] = {}

    @property
    def is_complete(self) -> bool:
        return not self.slips and any(map(ends_proof, self.sound))

    def run(self, steps: Sequence[Step]) -> "Replay":
        for step in steps:
            self._take(step)
            if step.label or self.counts_on:
                self.numbers[step.label or max(self.numbers) + 1] = step.clause
            if ends_proof(step.clause) and step.clause in self.sound:
                break
        return self

    def _resolve(self, pair: Pair) -> list[Clause]:
        self.effort.spend(5 + len(pair[0]) + len(pair[1]))
        if pair not in self._resolvents:
            self._resolvents[pair] = [one.clause for one in resolvents(*pair, self.effort)]
        return self._resolvents[pair]

    def _gives(self, pair: Pair, line: Clause) -> bool:
        return any(is_instance(line, clause, self.effort) for clause in self._resolve(pair))

    def _pairs(self, line: Clause, clauses: Iterable[Clause], most_removed: int) -> Iterator[Pair]:
        """The latest first, and only those whose predicates could give the line."""
        wanted, of = signs(line), self.written
        near = [clause for clause in clauses if len(of[clause] - wanted) <= most_removed]
        self.effort.spend(5 * len(of) + 2 * len(near) ** 2)
        pairs = combinations_with_replacement(reversed(near), 2)
        return ((a, b) for a, b in pairs if most_removed > 1 or wanted <= of[a] | of[b])

    def _follows(self, line: Clause, clauses: Sequence[Clause]) -> bool:
        return any(self._gives(pair, line) for pair in self._pairs(line, clauses, 1))

    def _take(self, step: Step) -> None:
        line, found = step.clause, [self.numbers[number] for number in step.parents if number in self.numbers]
        cited = (found[0], found[1]) if len(found) == len(step.parents) == 2 else None
        if any(is_instance(line, old, self.effort) for old in self.sound):
            self.sound.append(line)
        else:
            self.derived += 1
            as_cited = cited is not None and all(clause in self.sound for clause in cited) and self._gives(cited, line)
            if as_cited or self._follows(line, self.sound):
                self.sound.append(line)
                self.advanced = True
                if cited and not as_cited:
                    self.miscited.append(step)
                    fault = find_fault(line, [cited], self.effort)
                    self.lucky = self.lucky or (step if fault and fault[0].name == "two-pairs" else None)
            elif not (self.slips and self._follows(line, list(self.written))):
                self.slips.append(Slip(step, cited, tuple(self.written), self.derived == 1))
        self.written[line] = signs(line)

    def skips_one_step(self, slip: Slip) -> bool:
        line = slip.step.clause
        between = (clause for pair in self._pairs(line, slip.earlier, 2) for clause in self._resolve(pair))
        near = (clause for clause in between if len(signs(clause) - signs(line)) <= 1)
        return any(self._gives((clause, other), line) for clause in near for other in slip.earlier)

    def fault(self, slip: Slip, goal: Sequence[Clause]) -> Fault:
        """`goal` holds the clauses of the goal as it stands, not negated."""
        line, effort = slip.step.clause, Effort(100_000)
        with suppress(TooHard):
            if slip.is_first_line and not slip.cited and any(is_instance(line, clause, effort) for clause in goal):
                return _IS_GOAL
            pairs = [slip.cited] if slip.cited else [(a, b) for a, b in self._pairs(line, slip.earlier, 2) if a != b]
            found = find_fault(line, pairs, effort)
            # A lone NIL shows no working, so to say what it lost would be to invent some.
            if found and (line or slip.cited or not slip.is_first_line or found[0].name == "two-pairs"):
                fault, (a, b) = found[0], map(show_clause, pairs[found[1]])
                return Fault(fault.name, (_FROM if slip.cited else _IF_FROM).format(a=a, b=b, why=fault.why))
        return _NO_RESOLVENT
