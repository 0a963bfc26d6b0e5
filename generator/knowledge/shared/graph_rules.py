"""Reasoning over triples: rules such as Couple(x,z) ∧ Mother(z,y) → Father(x,y), and shortest paths."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from generator.answers.triples import Triple, both_ways, one_way
from generator.errors import InputError, brief
from generator.keyboard import even_out

MAX_PREMISES = 3
_ATOM = re.compile(r" ?([^(),]+?) ?\( ?([a-z]) ?, ?([a-z]) ?\) ?")

Binding = dict[str, str]


@dataclass(frozen=True)
class Rule:
    """Its triples have variables for entities."""

    premises: tuple[Triple, ...]
    conclusion: Triple

    def __str__(self) -> str:
        *premises, conclusion = (f"{relation}({x},{y})" for x, relation, y in (*self.premises, self.conclusion))
        return f"{' ∧ '.join(premises)} → {conclusion}"


def read_rule(value: object) -> Rule:
    if isinstance(value, Rule):
        return value
    sides = re.split("→|->|=>", even_out(str(value)[:300]))
    atoms = [_ATOM.fullmatch(text) for text in (*re.split(r"[∧&]|\bAND\b", sides[0]), sides[-1])]
    if len(sides) != 2 or not all(atoms):
        raise InputError(f"'{brief(value)}' is not a rule such as 'Couple(x,z) & Mother(z,y) -> Father(x,y)'")
    *premises, conclusion = ((atom[2], atom[1], atom[3]) for atom in atoms if atom)
    if len(premises) > MAX_PREMISES:
        raise InputError(f"a rule may have up to {MAX_PREMISES} premises")
    for variable in conclusion[::2]:
        if not any(variable in premise[::2] for premise in premises):
            raise InputError(f"'{variable}' is in the conclusion but in no premise")
    return Rule(tuple(premises), conclusion)


RuleField = Annotated[Rule, PlainValidator(read_rule), PlainSerializer(str, return_type=str)]


def _matches(premises: Sequence[Triple], graph: Sequence[Triple], binding: Binding) -> Iterator[Binding]:
    if not premises:
        yield binding
        return
    x, wanted, y = premises[0]
    for head, relation, tail in graph:
        if relation == wanted and binding.get(x, head) == head and (binding | {x: head}).get(y, tail) == tail:
            yield from _matches(premises[1:], graph, binding | {x: head, y: tail})


@dataclass(frozen=True)
class Inference:
    round: int
    rule: int
    premises: tuple[Triple, ...]
    triple: Triple


def infer(
    triples: Sequence[Triple], rules: Sequence[Rule], symmetric: Collection[str], distinct: bool = True
) -> Iterator[Inference]:
    """Round by round until nothing is new. With `distinct`, different variables stand for different entities."""
    known = {one_way(triple, symmetric): triple for triple in triples}
    size = rounds = 0
    while len(known) > size:
        size, rounds, graph = len(known), rounds + 1, both_ways(known.values(), symmetric)
        for number, rule in enumerate(rules, start=1):
            for binding in _matches(rule.premises, graph, {}):
                *premises, new = ((binding[x], name, binding[y]) for x, name, y in (*rule.premises, rule.conclusion))
                if one_way(new, symmetric) not in known and (not distinct or len({*binding.values()}) == len(binding)):
                    known[one_way(new, symmetric)] = new
                    yield Inference(rounds, number, tuple(premises), new)


def shortest_paths(triples: Sequence[Triple], start: str, end: str) -> list[tuple[str, ...]]:
    """All of them, with edges followed either way."""
    links = [pair for head, _, tail in triples for pair in ((head, tail), (tail, head))]
    paths: list[tuple[str, ...]] = [(start,)]
    seen = {start}
    while paths and end not in seen:
        paths = list(dict.fromkeys((*path, b) for path in paths for a, b in links if a == path[-1] and b not in seen))
        seen.update(path[-1] for path in paths)
    return [path for path in paths if path[-1] == end]
