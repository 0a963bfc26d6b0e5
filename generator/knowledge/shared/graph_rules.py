"""Reasoning over a knowledge graph's (head, relation, tail) triples: inference by rules, and shortest paths.

A rule looks like Couple(x,z) ∧ Mother(z,y) → Father(x,y).
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from generator.answers.triples import Triple, both_ways, one_way
from generator.errors import InputError, brief
from generator.keyboard import even_out
from generator.text import Text

MAX_PREMISES = 3
_MAX_RULE_LENGTH = 300
# Mother(z, y), as its relation and its two variables.
_ATOM = re.compile(r" ?([^(),]+?) ?\( ?([a-z]) ?, ?([a-z]) ?\) ?")
_ARROW = re.compile("→|->|=>")
_AND = re.compile(r"[∧&]|\bAND\b")

Binding = dict[str, str]
"""The entity that each variable stands for."""


@dataclass(frozen=True)
class Rule:
    """A rule of inference. Its triples have variables in place of entities."""

    premises: tuple[Triple, ...]
    conclusion: Triple

    def __str__(self) -> str:
        *premises, conclusion = (f"{relation}({x},{y})" for x, relation, y in (*self.premises, self.conclusion))
        return f"{' ∧ '.join(premises)} → {conclusion}"


def read_rule(value: object) -> Rule:
    """Read a rule as a teacher types it, or raise InputError."""
    if isinstance(value, Rule):
        return value
    sides = _ARROW.split(even_out(str(value)[:_MAX_RULE_LENGTH]))
    atoms = [_ATOM.fullmatch(text) for text in (*_AND.split(sides[0]), sides[-1])]
    if len(sides) != 2 or not all(atoms):
        raise InputError(
            Text(
                f"'{brief(value)}' is not a rule such as 'Couple(x,z) & Mother(z,y) -> Father(x,y)'",
                f"“{brief(value)}”不是规则；应写成“Couple(x,z) & Mother(z,y) -> Father(x,y)”的形式",
            )
        )
    *premises, conclusion = ((atom[2], atom[1], atom[3]) for atom in atoms if atom)
    if len(premises) > MAX_PREMISES:
        raise InputError(
            Text(f"a rule may have up to {MAX_PREMISES} premises", f"一条规则最多只能有 {MAX_PREMISES} 个前提")
        )
    head, _, tail = conclusion
    for variable in (head, tail):
        if not any(variable in (x, y) for x, _, y in premises):
            raise InputError(
                Text(
                    f"'{variable}' is in the conclusion but in no premise", f"结论中的变量“{variable}”没有在前提中出现"
                )
            )
    return Rule(tuple(premises), conclusion)


RuleField = Annotated[Rule, PlainValidator(read_rule), PlainSerializer(str, return_type=str)]


def _matches(premises: Sequence[Triple], graph: Sequence[Triple], binding: Binding) -> Iterator[Binding]:
    """Yield each way to extend the binding so that all the premises are in the graph."""
    if not premises:
        yield binding
        return
    x, wanted, y = premises[0]
    for head, relation, tail in graph:
        if relation == wanted:
            extended = dict(binding)
            if extended.setdefault(x, head) == head and extended.setdefault(y, tail) == tail:
                yield from _matches(premises[1:], graph, extended)


def all_different(binding: Binding) -> bool:
    """Return whether different variables stand for different entities, so that nobody is their own sibling."""
    return len(set(binding.values())) == len(binding)


@dataclass(frozen=True)
class Inference:
    """A new triple, with the round and the number of the rule that gave it, and the triples that it came from."""

    round: int
    rule: int
    premises: tuple[Triple, ...]
    triple: Triple


def infer(
    triples: Sequence[Triple],
    rules: Sequence[Rule],
    symmetric: Collection[str],
    allows: Callable[[Binding], bool] = all_different,
) -> Iterator[Inference]:
    """Chain forward, like the textbook's FOL-FC-ASK: apply every rule in each round, until a round adds nothing.

    A `symmetric` relation holds both ways round. A rule is used only with the bindings that `allows` accepts.
    """
    known = {one_way(triple, symmetric): triple for triple in triples}
    for round_number in count(1):
        graph, known_before = both_ways(known.values(), symmetric), len(known)
        for number, rule in enumerate(rules, start=1):
            for binding in filter(allows, _matches(rule.premises, graph, {})):
                atoms = (*rule.premises, rule.conclusion)
                *premises, new = ((binding[x], relation, binding[y]) for x, relation, y in atoms)
                if one_way(new, symmetric) not in known:
                    known[one_way(new, symmetric)] = new
                    yield Inference(round_number, number, tuple(premises), new)
        if len(known) == known_before:
            return


def shortest_paths(triples: Sequence[Triple], start: str, end: str) -> list[tuple[str, ...]]:
    """Return all the shortest paths between two entities, by breadth-first search. Edges may be followed either way."""
    neighbours: dict[str, list[str]] = {}
    for head, _, tail in triples:
        neighbours.setdefault(head, []).append(tail)
        neighbours.setdefault(tail, []).append(head)
    paths: list[tuple[str, ...]] = [(start,)]
    reached = {start}
    while paths and end not in reached:
        longer = []
        for path in paths:
            longer += [(*path, entity) for entity in neighbours.get(path[-1], ()) if entity not in reached]
        # Two relations between the same entities give the same path twice.
        paths = list(dict.fromkeys(longer))
        reached.update(path[-1] for path in paths)
    return [path for path in paths if path[-1] == end]
