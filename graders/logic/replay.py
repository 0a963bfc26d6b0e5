"""Replays a student's resolution proof line by line, to find which lines follow from the clauses before them.

A line counts if any two earlier clauses give it, even where the student cites none or the wrong ones. After a bad line,
the lines that rightly follow from it are not counted as further mistakes.
"""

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

_EFFORT_TO_NAME_A_MISTAKE = 100_000

_FROM = Text("from {a} and {b}, {why}", "由 {a} 与 {b} 归结时，{why}")
_IF_FROM = Text("if it comes from {a} and {b}, {why}", "若它由 {a} 与 {b} 归结而来，则{why}")
_NO_RESOLVENT = Fault(
    "not-a-resolvent", Text("no two earlier clauses give it in one step.", "前面任何两个子句都不能一步归结出它。")
)
_IS_GOAL = Fault(
    "goal-not-negated", Text("it is the goal itself, which may not be assumed.", "它就是结论本身，不能作为已知。")
)


@dataclass(frozen=True)
class WrittenClause:
    """One clause of the proof, as the student wrote it."""

    clause: Clause
    label: int | None
    """The number that the student gave the line, if any."""
    parents: tuple[int, ...]
    """The numbers of the clauses that the student cites for it."""
    position: int
    """Its place among the lines that hold a clause, from 1."""

    @property
    def number(self) -> int:
        """The number by which feedback refers to the line."""
        return self.label or self.position


@dataclass(frozen=True)
class Slip:
    """A line that does not follow even from the student's own earlier lines."""

    step: WrittenClause
    cited: Pair | None
    earlier: tuple[Clause, ...]
    """Every clause that was given or written before it."""
    is_first_line: bool
    """Whether it is the first line that claims to derive something."""


class Replay:
    """The state of a proof as its lines are checked. Make one from the given clauses, and `run` it on the lines.

    `numbers` holds the given clauses by the numbers that the student can cite. It is empty if they have none.
    """

    def __init__(self, given: Sequence[Clause], numbers: Mapping[int, Clause], effort: Effort) -> None:
        self.given = tuple(given)
        self.written = {clause: signs(clause) for clause in given}
        """Every clause so far, good or bad, with its signed predicates."""
        self.sound = list(self.written)
        """The given clauses, and the lines that rest on no slip."""
        self._numbered = dict(numbers)
        self._numbers_run_on = bool(numbers)
        """Whether a line with no number of its own takes the next one."""
        self.effort = effort
        self.derived = 0
        """The number of lines, good or bad, that do more than repeat a clause or factor it."""
        self.advanced: dict[Clause, int] = {}
        """Those of these lines that are sound, each with its place among them, from 1."""
        self.slips: list[Slip] = []
        self.miscited: list[WrittenClause] = []
        """The sound lines that do not follow from the clauses that they cite."""
        self.lucky: WrittenClause | None = None
        """A line that follows from other clauses, though its own parents give it only by losing two pairs."""
        self._resolvents: dict[Pair, list[Clause]] = {}

    @property
    def is_complete(self) -> bool:
        """Whether the proof reaches its end with no slip."""
        return not self.slips and any(map(ends_proof, self.sound))

    def run(self, steps: Sequence[WrittenClause]) -> "Replay":
        """Check the lines in order, up to the one that soundly ends the proof."""
        for step in steps:
            self._check(step)
            self.written[step.clause] = signs(step.clause)
            if step.label or self._numbers_run_on:
                self._numbered[step.label or max(self._numbered) + 1] = step.clause
            if ends_proof(step.clause) and step.clause in self.sound:
                break
        return self

    def _resolve(self, pair: Pair) -> list[Clause]:
        self.effort.spend(5 + len(pair[0]) + len(pair[1]))
        if pair not in self._resolvents:
            self._resolvents[pair] = [resolvent.clause for resolvent in resolvents(*pair, self.effort)]
        return self._resolvents[pair]

    def _gives(self, pair: Pair, line: Clause) -> bool:
        """Say whether the line is a resolvent of the pair, or an instance of one."""
        return any(is_instance(line, clause, self.effort) for clause in self._resolve(pair))

    def _possible_parents(self, line: Clause, clauses: Iterable[Clause], most_removed: int) -> Iterator[Pair]:
        """Yield the pairs of clauses whose predicates could give the line, the latest first.

        `most_removed` is how many signed predicates a parent may have that the line does not. One step removes one.
        """
        wanted, signs_of = signs(line), self.written
        near = [clause for clause in clauses if len(signs_of[clause] - wanted) <= most_removed]
        self.effort.spend(5 * len(signs_of) + 2 * len(near) ** 2)
        pairs = combinations_with_replacement(reversed(near), 2)
        return ((a, b) for a, b in pairs if most_removed > 1 or wanted <= signs_of[a] | signs_of[b])

    def _follows(self, line: Clause, clauses: Sequence[Clause]) -> bool:
        """Say whether some two of these clauses give the line in one step."""
        return any(self._gives(pair, line) for pair in self._possible_parents(line, clauses, most_removed=1))

    def _check(self, step: WrittenClause) -> None:
        """Record one line as sound, as a slip, or as following from an earlier slip."""
        line = step.clause
        if any(is_instance(line, earlier, self.effort) for earlier in self.sound):
            self.sound.append(line)
            return
        self.derived += 1
        parents = [self._numbered[number] for number in step.parents if number in self._numbered]
        cited = (parents[0], parents[1]) if len(parents) == len(step.parents) == 2 else None
        as_cited = cited is not None and all(clause in self.sound for clause in cited) and self._gives(cited, line)
        if as_cited or self._follows(line, self.sound):
            self.sound.append(line)
            self.advanced[line] = self.derived
            if cited and not as_cited:
                self.miscited.append(step)
                found = find_fault(line, [cited], self.effort)
                if found and found[0].name == "two-pairs" and not self.lucky:
                    self.lucky = step
        elif not (self.slips and self._follows(line, list(self.written))):
            self.slips.append(Slip(step, cited, tuple(self.written), is_first_line=self.derived == 1))

    def lacks_only_the_end(self) -> bool:
        """Say whether one more step on the sound lines would end the proof."""
        pairs = combinations_with_replacement([clause for clause in self.sound if len(signs(clause)) <= 2], 2)
        return any(ends_proof(clause) for pair in pairs for clause in self._resolve(pair))

    def skips_one_step(self, slip: Slip) -> bool:
        """Say whether the line is two right steps written as one."""
        line = slip.step.clause
        for pair in self._possible_parents(line, slip.earlier, most_removed=2):
            for unwritten in self._resolve(pair):
                is_one_step_away = len(signs(unwritten) - signs(line)) <= 1
                if is_one_step_away and any(self._gives((unwritten, other), line) for other in slip.earlier):
                    return True
        return False

    def fault(self, slip: Slip, goal: Sequence[Clause]) -> Fault:
        """Name the mistake in a slip. `goal` holds the clauses of the goal as it stands, not negated."""
        line, effort = slip.step.clause, Effort(_EFFORT_TO_NAME_A_MISTAKE)
        has_no_working = slip.is_first_line and not slip.cited
        with suppress(TooHard):
            if has_no_working and any(is_instance(line, clause, effort) for clause in goal):
                return _IS_GOAL
            if slip.cited:
                pairs, wording = [slip.cited], _FROM
            else:
                pairs = [(a, b) for a, b in self._possible_parents(line, slip.earlier, most_removed=2) if a != b]
                wording = _IF_FROM
            if found := find_fault(line, pairs, effort):
                fault, index = found
                # To say what a lone NIL has lost would be to invent working that the student never showed.
                is_lone_nil = has_no_working and not line
                if not is_lone_nil or fault.name == "two-pairs":
                    a, b = map(show_clause, pairs[index])
                    return Fault(fault.name, wording.format(a=a, b=b, why=fault.why))
        return _NO_RESOLVENT
