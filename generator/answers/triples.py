"""The key of an answer that is a graph of named relations, written as triples."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from generator.answers.answer import NONE, Answer
from generator.text import Language, Text, literal

Triple = tuple[str, str, str]
"""Head, relation, tail."""


def both_ways(triples: Iterable[Triple], symmetric: Collection[str]) -> list[Triple]:
    """List the triples, each with its reverse if its relation is symmetric."""
    ways = []
    for head, relation, tail in triples:
        ways.append((head, relation, tail))
        if relation in symmetric:
            ways.append((tail, relation, head))
    return list(dict.fromkeys(ways))


def one_way(triple: Triple, symmetric: Collection[str]) -> Triple:
    """Return the form in which a triple is compared: a symmetric one and its reverse have the same."""
    return min(triple, triple[::-1]) if triple[1] in symmetric else triple


@dataclass(frozen=True)
class Triples(Answer):
    """A set of triples. The `harmless` ones are true but not asked for, and neither earn nor cost."""

    members: tuple[Triple, ...]
    entities: Mapping[str, Text]
    relations: Mapping[str, Text]
    symmetric: frozenset[str]
    harmless: tuple[Triple, ...] = ()

    follows = True
    wide = True

    def as_set(self, triples: Iterable[Triple]) -> set[Triple]:
        """Return the triples in the form in which they are compared."""
        return {one_way(triple, self.symmetric) for triple in triples}

    def in_words(self, triples: Iterable[Triple], language: Language) -> str:
        """Write the triples in the problem's own words."""
        rows = (
            (self.entities[head], self.relations[relation], self.entities[tail]) for head, relation, tail in triples
        )
        return "; ".join(f"({', '.join(word[language] for word in row)})" for row in rows)

    def key(self, language: Language) -> str:
        return self.in_words(self.members, language) or NONE[language]

    def markdown(self, language: Language) -> str:
        return literal(self.key(language))

    def lines(self) -> int:
        return 3

    def apart(self, other: Self) -> bool:
        # A mistake that leaves no triple does not show: "none" could come from anything.
        return bool(other.members) and self.as_set(self.members) != self.as_set(other.members)
