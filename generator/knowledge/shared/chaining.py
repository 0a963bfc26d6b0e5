"""Forward and backward chaining over production rules, with a record of each step for the worked solution.

Rules go by their numbers, from 1. Each algorithm takes its small steps as parameters, with the textbook's as defaults,
so that a student's mistake is the same algorithm with one step replaced.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from generator.errors import InputError, NotApplicable
from generator.knowledge.shared.productions import Condition, Rule, names_in
from generator.text import Text

Strategy = Literal["first", "last", "specific", "recent"]
"""Which rule has priority: the lowest number, the highest, the most conditions, or the one with the newest fact."""
Rules = Mapping[int, Rule]
Proof = frozenset[int]
"""The rules that prove something. A fact needs none."""
MAX_STEPS = 200


class TooLong(InputError, NotApplicable):
    """A search passed MAX_STEPS. If it is the key's, the problem is refused; if a mistake's, only that is dropped."""


def holds(condition: Condition, database: Collection[str]) -> bool:
    """Return whether the facts in the database satisfy a rule's condition."""
    if isinstance(condition, str):
        return condition in database
    truths = (holds(operand, database) for operand in condition.operands)
    return all(truths) if condition.operator == "AND" else any(truths)


def by_priority(numbers: Sequence[int], rules: Rules, strategy: Strategy, database: Sequence[str] = ()) -> list[int]:
    """Sort rules by the strategy, the highest priority first. Ties stay in the order given."""

    def priority(number: int) -> int:
        names = names_in(rules[number].condition)
        if strategy == "recent":
            return max(database.index(name) for name in names if name in database)
        return {"first": -number, "last": number, "specific": len(names)}[strategy]

    return sorted(numbers, key=priority, reverse=True)


@dataclass(frozen=True)
class Cycle:
    """One cycle of forward chaining: the facts at its start, the rules that matched, and the one that fired."""

    database: tuple[str, ...]
    conflict_set: tuple[int, ...]
    fired: int


def forward_chain(
    rules: Rules,
    facts: Sequence[str],
    goal: str | None,
    strategy: Strategy,
    candidates: Callable[[list[int], int], list[int]] = lambda conflict_set, last_fired: conflict_set,
) -> Iterator[Cycle]:
    """Match, resolve the conflict and fire, until the goal is in the database or no rule can add to it.

    `candidates` returns the rules among which the strategy chooses: by the textbook, the whole conflict set.
    """
    database, fired = tuple(facts), 0
    while goal not in database:
        conflict_set = [
            number
            for number, rule in rules.items()
            if rule.conclusion not in database and holds(rule.condition, database)
        ]
        if not conflict_set:
            return
        fired = by_priority(candidates(conflict_set, fired), rules, strategy, database)[0]
        yield Cycle(database, tuple(conflict_set), fired)
        database += (rules[fired].conclusion,)


@dataclass(frozen=True)
class TraceEntry:
    """One event of backward chaining: a goal is settled with no rule, or a rule for it is tried, succeeds or fails."""

    goal: str
    outcome: Literal["fact", "try", "proved", "failed", "no-rule", "circular"]
    rule: int = 0


def fetch_rules_for_goal(rules: Rules, goal: str, strategy: Strategy) -> list[int]:
    """Return the rules that conclude the goal, in the order in which they are to be tried."""
    return by_priority([number for number, rule in rules.items() if rule.conclusion == goal], rules, strategy)


def bc_and(proofs: Iterable[Proof | None]) -> Proof | None:
    """Join the proofs of an AND's conditions, or return None at the first that fails.

    Each proof is searched for only when it is taken from `proofs`, so conditions after a failure are never pursued.
    """
    joined: Proof = frozenset()
    for proof in proofs:
        if proof is None:
            return None
        joined |= proof
    return joined


@dataclass
class BackwardChain:
    """Backward chaining: a depth-first search from a goal to the facts, like the textbook's FOL-BC-ASK."""

    rules: Rules
    known: dict[str, Proof]
    """The database: the facts, and the goals that have been proved so far."""
    strategy: Strategy
    fetch_rules: Callable[[Rules, str, Strategy], list[int]] = fetch_rules_for_goal
    prove_all: Callable[[Iterable[Proof | None]], Proof | None] = bc_and
    trace: list[TraceEntry] = field(default_factory=list)

    def prove(self, goal: Condition, pursued: tuple[str, ...] = ()) -> Proof | None:
        """Return a proof of a goal or condition, or None if there is none. `pursued` holds the goals above it."""
        if len(self.trace) > MAX_STEPS:
            raise TooLong(
                Text(
                    f"backward chaining takes over {MAX_STEPS} steps, too many to work by hand",
                    f"逆向推理超过 {MAX_STEPS} 步，不适合手算",
                ),
                "rules",
            )
        if isinstance(goal, str):
            return self._bc_or(goal, pursued)
        proofs = (self.prove(operand, pursued) for operand in goal.operands)
        if goal.operator == "AND":
            return self.prove_all(proofs)
        return next((proof for proof in proofs if proof is not None), None)

    def _bc_or(self, goal: str, pursued: tuple[str, ...]) -> Proof | None:
        """Prove one statement: from the database, or else by the first of its rules that succeeds."""
        if goal in self.known:
            self.trace.append(TraceEntry(goal, "fact"))
            return self.known[goal]
        if goal in pursued:
            self.trace.append(TraceEntry(goal, "circular"))
            return None
        numbers = self.fetch_rules(self.rules, goal, self.strategy)
        if not numbers:
            self.trace.append(TraceEntry(goal, "no-rule"))
        for number in numbers:
            self.trace.append(TraceEntry(goal, "try", number))
            proof = self.prove(self.rules[number].condition, (*pursued, goal))
            if proof is not None:
                self.trace.append(TraceEntry(goal, "proved", number))
                self.known[goal] = proof | {number}
                return self.known[goal]
            self.trace.append(TraceEntry(goal, "failed", number))
        return None
