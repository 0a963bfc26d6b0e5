"""Forward and backward chaining. Rules go by their numbers, from 1."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from generator.errors import InputError, NotApplicable
from generator.knowledge.shared.productions import Condition, Rule, names_in

Strategy = Literal["first", "last", "specific", "recent"]
Rules = Mapping[int, Rule]
Outcome = Literal["fact", "try", "proved", "failed", "no-rule", "circular"]
MAX_STEPS = 200


class TooLong(InputError, NotApplicable):
    """Bad input when the key's search runs on; when a wrong solver's does, only that mistake is dropped."""


def holds(condition: Condition, database: Collection[str]) -> bool:
    if isinstance(condition, str):
        return condition in database
    return (all if condition.operator == "AND" else any)(holds(part, database) for part in condition.operands)


def in_priority(numbers: Sequence[int], rules: Rules, strategy: Strategy, database: Sequence[str] = ()) -> list[int]:
    """Ties go to the lower number."""

    def priority(number: int) -> int:
        names = names_in(rules[number].condition)
        if strategy == "recent":
            return max(database.index(name) for name in names if name in database)
        return {"first": -number, "last": number, "specific": len(names)}[strategy]

    return sorted(numbers, key=priority, reverse=True)


@dataclass(frozen=True)
class Cycle:
    database: tuple[str, ...]
    conflict_set: tuple[int, ...]
    fired: int


def forward_chain(
    rules: Rules, facts: Sequence[str], goal: str | None, strategy: Strategy, read_on: bool = False
) -> Iterator[Cycle]:
    """With `read_on`, matching wrongly goes on below the rule that fired last."""
    database, fired = tuple(facts), 0
    while goal not in database:
        matched = [
            n for n, rule in rules.items() if rule.conclusion not in database and holds(rule.condition, database)
        ]
        if not matched:
            return
        below = [number for number in matched if read_on and number > fired]
        fired = in_priority(below or matched, rules, strategy, database)[0]
        yield Cycle(database, tuple(matched), fired)
        database += (rules[fired].conclusion,)


@dataclass(frozen=True)
class TraceEntry:
    goal: str
    outcome: Outcome
    rule: int = 0


@dataclass
class BackwardChain:
    """A depth-first search. `known` holds each fact with the rules that prove it."""

    rules: Rules
    known: dict[str, frozenset[int]]
    strategy: Strategy
    stops_at_failure: bool = True
    backtracks: bool = True
    steps: list[TraceEntry] = field(default_factory=list)

    def prove(self, goal: Condition, pursued: tuple[str, ...] = ()) -> frozenset[int] | None:
        """The rules of the proof, or None if there is none."""
        if len(self.steps) > MAX_STEPS:
            raise TooLong(f"backward chaining takes over {MAX_STEPS} steps, too many to work by hand", "rules")
        if isinstance(goal, str):
            return self._prove_statement(goal, pursued)
        proofs = []
        for operand in goal.operands:
            proofs.append(proof := self.prove(operand, pursued))
            if (proof is not None) if goal.operator == "OR" else (proof is None and self.stops_at_failure):
                return proof
        return None if None in proofs else frozenset(number for proof in proofs for number in proof or ())

    def _prove_statement(self, goal: str, pursued: tuple[str, ...]) -> frozenset[int] | None:
        numbers = [number for number, rule in self.rules.items() if rule.conclusion == goal]
        if goal in self.known or goal in pursued or not numbers:
            self.steps.append(TraceEntry(goal, "fact" if goal in self.known else "circular" if numbers else "no-rule"))
            return self.known.get(goal)
        for number in in_priority(numbers, self.rules, self.strategy)[: None if self.backtracks else 1]:
            self.steps.append(TraceEntry(goal, "try", number))
            proof = self.prove(self.rules[number].condition, (*pursued, goal))
            self.steps.append(TraceEntry(goal, "failed" if proof is None else "proved", number))
            if proof is not None:
                self.known[goal] = proof | {number}
                return self.known[goal]
        return None
