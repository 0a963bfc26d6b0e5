"""Decides by their meaning whether a student's clauses are a clause form of the problem's formulas.

This is for clauses that do not look like the key's. They are right if they say neither less nor more than the formulas
do, apart from naming Skolem symbols. The formulas of a refutation contradict one another, and so together entail
anything. Each formula is therefore compared by itself.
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
from graders.logic.skolem import Renaming, rename_skolem_symbols, skolem_renamings
from graders.reading.parsing import Undecided

_MOST_RENAMINGS = 4
# The sizes of the models that are searched for a counterexample, the likeliest first.
_MODEL_SIZES = (2, 1, 3)

_TOO_LITTLE = Text("These clauses say less than they should.", "这些子句的含义比原式弱。")
_TOO_MUCH = Text("These clauses say more than they should.", "这些子句的含义比原式强。")
_UNDECIDED = Text(
    "These are not the clauses that the usual steps give, but no small model shows them to be wrong.",
    "这不是按通常步骤得到的子句集，但也没有找到能说明它错误的小模型。",
)


class _Comparison:
    """Compares the student's clauses with the sources: the problem's formulas, each with its own clause form."""

    def __init__(self, clauses: Sequence[Clause], key: Clauses, effort: Effort) -> None:
        self.clauses, self.key, self.effort = clauses, key, effort
        self.sources = convert(key.formulas, TIGHT)

    def clauses_from(self, source: Conversion) -> list[Clause]:
        """Return the student's clauses that could have come from this formula, and are not plainly another's."""
        if len(self.sources) == 1:
            return list(self.clauses)
        predicates = {symbol.name for symbol in symbols_in(source.formula) if symbol.predicate} | {"="}
        of_any_source = {signs(clause) for other in self.sources for clause in other.clauses}
        of_other_sources = of_any_source - set(map(signs, source.clauses))
        return [
            clause
            for clause in self.clauses
            if signs(clause) not in of_other_sources and all(name in predicates for _, name in signs(clause))
        ]

    def says_too_little(self) -> bool:
        """Say whether some formula does not follow from the student's clauses for it."""
        return not all(self.entail_formula(self.clauses_from(source), source) for source in self.sources)

    def entail_formula(self, clauses: Sequence[Clause], source: Conversion) -> bool:
        """Say whether the clauses entail the formula. It follows from its own clauses, so to cover those is enough."""
        covered = all(any(subsumes(clause, other, self.effort) for clause in clauses) for other in source.clauses)
        return covered or entails(clauses_as_formula(clauses), source.formula, self.effort)

    def entail_clause(self, clauses: Sequence[Clause], clause: Clause) -> bool:
        subsumed = any(subsumes(other, clause, self.effort) for other in clauses)
        return subsumed or entails(clauses_as_formula(clauses), clauses_as_formula([clause]), self.effort)

    def is_justified(self, renaming: Renaming) -> bool:
        """Say whether each clause follows from one formula's clause form, and each formula from the clauses that do."""
        unexplained = set(self.clauses)
        for source in self.sources:
            group = [
                clause
                for clause in self.clauses
                if self.entail_clause(source.clauses, rename_skolem_symbols(clause, renaming))
            ]
            unexplained -= set(group)
            if not self.entail_formula(group, source):
                return False
        return not unexplained

    def likely_renamings(self) -> list[Renaming]:
        """Return the few renamings of Skolem symbols under which most of the student's clauses match the key's."""
        key_clauses = [clause for source in self.sources for clause in source.clauses]

        def count_matches(renaming: Renaming) -> int:
            self.effort.spend(4 * sum(map(clause_size, self.clauses)))
            after_renaming = (rename_skolem_symbols(clause, renaming) for clause in self.clauses)
            return sum(any(subsumes(other, clause, self.effort) for other in key_clauses) for clause in after_renaming)

        possible = skolem_renamings(
            self.key.skolem_symbols(self.clauses), self.key.skolem_symbols(key_clauses), exact=False
        )
        return nlargest(_MOST_RENAMINGS, possible, key=count_matches)

    def overstates(self, clauses: Sequence[Clause], formula: Formula) -> bool:
        """Say whether the formula has a small model in which no choice of Skolem functions satisfies the clauses."""
        claim, skolem_symbols = clauses_as_formula(clauses), self.key.skolem_symbols(clauses)
        if not skolem_symbols:
            return not entails(formula, claim, self.effort)
        return any(smt.cannot_extend(formula, claim, skolem_symbols, size, self.effort) for size in _MODEL_SIZES)

    def suspects(self) -> Iterator[tuple[list[Clause], list[Formula]]]:
        """Yield clauses that may say too much, each time with the formulas of which one would have to allow them."""
        if len(self.sources) == 1:
            yield list(self.clauses), list(self.key.formulas)
            return
        origins: dict[Clause, list[Formula]] = {}
        for clause in self.clauses:
            origins[clause] = [source.formula for source in self.sources if signs(clause) in map(signs, source.clauses)]
        # A clause that looks like none of the key's is the likeliest to be wrong.
        for clause in sorted(self.clauses, key=lambda clause: bool(origins[clause])):
            related = []
            for source in self.sources:
                if any(signs(clause) & signs(other) for other in source.clauses):
                    related.append(source.formula)
            yield [clause], related
        # Two clauses may each be right, and still share a Skolem symbol that they should not.
        for a, b in combinations(self.clauses, 2):
            if origins[a] and origins[b] and set(self.key.skolem_symbols([a])) & set(self.key.skolem_symbols([b])):
                yield [a, b], [conjoin(*origins[a], *origins[b])]

    def says_too_much(self) -> bool:
        """Say whether some of the student's clauses claim what no formula allows."""
        return any(
            all(self.overstates(clauses, formula) for formula in formulas) for clauses, formulas in self.suspects()
        )


def fault_in_meaning(clauses: Sequence[Clause], key: Clauses, effort: Effort) -> Text | None:
    """Return what is wrong with the clauses, or None if they are right. Raise Undecided if neither can be shown."""
    comparison = _Comparison(clauses, key, effort)
    if comparison.says_too_little():
        return _TOO_LITTLE
    if any(map(comparison.is_justified, comparison.likely_renamings())):
        # Any contradiction is equivalent to a formula that contradicts itself, yet it need not be its clause form.
        if not any(entails(formula, FALSE, effort) for formula in key.formulas):
            return None
    elif comparison.says_too_much():
        return _TOO_MUCH
    raise Undecided(_UNDECIDED)
