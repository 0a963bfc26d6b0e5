"""Says why a line of a student's proof is not a resolvent of two parent clauses.

Each usual mistake has a test, which takes the line and its parents and yields a Fault if the mistake would give that
line. `signs(clause)` is the set of a clause's predicates with their signs, such as {P, ¬Q}, without the arguments.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from generator.first_order.effort import Effort
from generator.first_order.inference import embeddings, resolvents, signs, standardise_apart
from generator.first_order.printing import show_clause, show_term
from generator.first_order.syntax import Clause, Literal
from generator.first_order.unify import unify
from generator.text import Text

_MOST_PAIRS = 8

_TWO_PAIRS = Text("it removes two complementary pairs at once.", "一步消去了两对互补文字。")
_LOST = Text("the resolvent also holds {literals}.", "归结式中还应有 {literals}。")
_NO_UNIFIER = Text("{a} and {b} cannot be unified.", "{a} 与 {b} 不可合一。")
_SUBSTITUTION = Text("the resolvent is {clause}.", "归结式应是 {clause}。")
_EXTRA = Text("{literals} does not belong in the resolvent.", "归结式中不应有 {literals}。")


@dataclass(frozen=True)
class Fault:
    """A mistake in one line: its name among the kind's mistakes, and the reason to give the student."""

    name: str
    why: Text


def _complementary_pairs(first: Clause, second: Clause) -> list[tuple[Literal, Literal]]:
    """Return each pair of literals, one from each clause, with the same predicate and opposite signs."""
    return [(a, b) for a in first for b in second if a.positive != b.positive and a.atom.name == b.atom.name]


def _is_left_after_striking(
    line: Clause, first: Clause, second: Clause, pairs: Sequence[tuple[Literal, Literal]]
) -> bool:
    """Say whether the line has just the predicates that striking out these pairs would leave."""
    struck_from_first, struck_from_second = zip(*pairs, strict=True)
    left = [literal for literal in first if literal not in struck_from_first]
    left += [literal for literal in second if literal not in struck_from_second]
    return signs(line) == signs(tuple(left))


def _wrong_substitution(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    """Test for a line with the literals of a true resolvent, but with other arguments."""
    for clause, *_ in resolvents(first, second, effort):
        if signs(clause) == signs(line) and len(clause) == len(line):
            yield Fault("wrong-substitution", _SUBSTITUTION.format(clause=show_clause(clause)))


def _two_pairs(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    """Test for a line that cancels several pairs in one step, as in getting NIL from P ∨ Q and ¬P ∨ ¬Q."""
    pairs = _complementary_pairs(first, second)
    for chosen in (*combinations(pairs[:_MOST_PAIRS], 2), pairs):
        takes_several_from_each = len({a for a, _ in chosen}) > 1 and len({b for _, b in chosen}) > 1
        if takes_several_from_each and _is_left_after_striking(line, first, second, chosen):
            yield Fault("two-pairs", _TWO_PAIRS)


def _no_unifier(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    """Test for a line that cancels a pair which cannot be unified, such as P(a) and ¬P(b)."""
    second, _ = standardise_apart(first, second)
    for a, b in _complementary_pairs(first, second):
        effort.spend(100)
        if _is_left_after_striking(line, first, second, [(a, b)]) and unify([a.atom, b.atom]) is None:
            yield Fault("no-unifier", _NO_UNIFIER.format(a=show_term(a.atom), b=show_term(b.atom)))


def _lost_literals(line: Clause, first: Clause, second: Clause, effort: Effort, most: int) -> Iterator[Fault]:
    """Test for a line that is a true resolvent with up to `most` literals left out."""
    for clause, *_ in resolvents(first, second, effort):
        if 0 < len(clause) - len(line) <= most:
            for kept in combinations(clause, len(line)):
                effort.spend(10)
                if any(len(used) == len(line) for used in embeddings(kept, line, effort)):
                    lost = tuple(literal for literal in clause if literal not in kept)
                    yield Fault("lost-literal", _LOST.format(literals=show_clause(lost)))


def _extra_literal(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    """Test for a line that is a true resolvent with more literals added."""
    for clause, *_ in resolvents(first, second, effort):
        for used in embeddings(clause, line, effort):
            extra = tuple(literal for literal in line if literal not in used)
            yield Fault("extra-literal", _EXTRA.format(literals=show_clause(extra)))


Test = Callable[[Clause, Clause, Clause, Effort], Iterator[Fault]]


def find_fault(line: Clause, pairs: Sequence[tuple[Clause, Clause]], effort: Effort) -> tuple[Fault, int] | None:
    """Return the likeliest mistake and the index of the pair of parents that it was made on, or None if none fits."""
    # Among many pairs, one would fit any short line if several literals could be lost.
    most_lost = sum(map(len, pairs[0])) if len(pairs) == 1 else 1
    lost_literals = partial(_lost_literals, most=most_lost)
    tests: tuple[Test, ...] = (_wrong_substitution, _two_pairs, _no_unifier, lost_literals, _extra_literal)
    for test in tests:
        for index, (first, second) in enumerate(pairs):
            effort.spend(10 + len(first) * len(second))
            if _complementary_pairs(first, second) and (fault := next(test(line, first, second, effort), None)):
                return fault, index
    return None
