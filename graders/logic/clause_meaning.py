"""Decides by meaning whether clauses that do not look like the key's are a clause form of the same formulas.

The formulas of a refutation contradict one another, and so entail anything. Each is therefore taken alone.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import combinations

from generator.answers.logic import Clauses
from generator.first_order import smt
from generator.first_order.cnf import TIGHT, Conversion, convert
from generator.first_order.effort import Effort
from generator.first_order.inference import clause_size, signs, subsumes
from generator.first_order.semantics import entails
from generator.first_order.syntax import FALSE, Clause, Formula, clauses_as_formula, conjoin, symbols_in
from generator.text import Text
from graders.logic.skolem import Renaming, renamed, renamings
from graders.reading.parsing import Undecided

_MOST_TRIED = 4
_TOO_LITTLE = Text("These clauses say less than they should.", "这些子句的含义比原式弱。")
_TOO_MUCH = Text("These clauses say more than they should.", "这些子句的含义比原式强。")
_OPEN = Text(
    "These are not the clauses that the usual steps give, but no small model shows them to be wrong.",
    "这不是按通常步骤得到的子句集，但也没有找到能说明它错误的小模型。",
)


class _Comparison:
    def __init__(self, clauses: Sequence[Clause], key: Clauses, effort: Effort) -> None:
        self.clauses, self.key, self.effort = clauses, key, effort
        self.sources = convert(key.formulas, TIGHT)

    def about(self, source: Conversion) -> list[Clause]:
        """The clauses that could have come from it, and are not plainly another's."""
        if len(self.sources) == 1:
            return list(self.clauses)
        names = {symbol.name for symbol in symbols_in(source.formula) if symbol.predicate} | {"="}
        others = {signs(c) for other in self.sources for c in other.clauses} - set(map(signs, source.clauses))
        return [c for c in self.clauses if signs(c) not in others and all(name in names for _, name in signs(c))]

    def shares_predicates(self, clause: Clause, source: Conversion) -> bool:
        return any(not signs(clause).isdisjoint(signs(other)) for other in source.clauses)

    def says_too_little(self) -> bool:
        return not all(self.imply(self.about(source), source) for source in self.sources)

    def imply(self, clauses: Sequence[Clause], source: Conversion) -> bool:
        """A formula follows from its Skolem form, so clauses that cover that need no proof."""
        covered = all(any(subsumes(clause, other, self.effort) for clause in clauses) for other in source.clauses)
        return covered or entails(clauses_as_formula(clauses), source.formula, self.effort)

    def is_justified(self, renaming: Renaming) -> bool:
        """Whether each clause follows from one formula's Skolem form, and each formula from the clauses that do."""
        unclaimed = set(self.clauses)
        for source in self.sources:
            group = [c for c in self.clauses if self.follows(renamed(c, renaming), source.clauses)]
            unclaimed -= set(group)
            if not self.imply(group, source):
                return False
        return not unclaimed

    def follows(self, clause: Clause, given: Sequence[Clause]) -> bool:
        subsumed = any(subsumes(other, clause, self.effort) for other in given)
        return subsumed or entails(clauses_as_formula(given), clauses_as_formula([clause]), self.effort)

    def likely_renamings(self) -> list[Renaming]:
        ours = [clause for source in self.sources for clause in source.clauses]

        def subsumed(renaming: Renaming) -> int:
            self.effort.spend(4 * sum(map(clause_size, self.clauses)))
            images = (renamed(clause, renaming) for clause in self.clauses)
            return sum(any(subsumes(other, image, self.effort) for other in ours) for image in images)

        return nlargest(
            _MOST_TRIED,
            renamings(self.key.skolem_symbols(self.clauses), self.key.skolem_symbols(ours), False),
            subsumed,
        )

    def overstates(self, clauses: Sequence[Clause], formula: Formula) -> bool:
        """Whether a small model of the formula cannot be extended to satisfy the clauses."""
        claim, new = clauses_as_formula(clauses), self.key.skolem_symbols(clauses)
        if not new:
            return not entails(formula, claim, self.effort)
        return any(smt.cannot_extend(formula, claim, new, count, self.effort) for count in (2, 1, 3))

    def suspects(self) -> Iterator[tuple[list[Clause], list[Formula]]]:
        """Clauses, and the formulas of which one would have to allow them."""
        if len(self.sources) == 1:
            yield list(self.clauses), list(self.key.formulas)
            return
        origins = {c: [s.formula for s in self.sources if signs(c) in map(signs, s.clauses)] for c in self.clauses}
        for clause in sorted(self.clauses, key=lambda clause: bool(origins[clause])):
            yield [clause], [source.formula for source in self.sources if self.shares_predicates(clause, source)]
        for a, b in combinations(self.clauses, 2):
            if origins[a] and origins[b] and set(self.key.skolem_symbols([a])) & set(self.key.skolem_symbols([b])):
                yield [a, b], [conjoin(*origins[a], *origins[b])]

    def says_too_much(self) -> bool:
        return any(all(self.overstates(clauses, one) for one in formulas) for clauses, formulas in self.suspects())


def fault(clauses: Sequence[Clause], key: Clauses, effort: Effort) -> Text | None:
    """What is wrong with the clauses, if anything."""
    comparison = _Comparison(clauses, key, effort)
    if comparison.says_too_little():
        return _TOO_LITTLE
    if any(map(comparison.is_justified, comparison.likely_renamings())):
        # Any contradiction is equivalent to a formula that contradicts itself, yet it need not be its clause form.
        if not any(entails(formula, FALSE, effort) for formula in key.formulas):
            return None
    elif comparison.says_too_much():
        return _TOO_MUCH
    raise Undecided(_OPEN)
