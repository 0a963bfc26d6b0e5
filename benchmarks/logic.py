"""Time `examsmith.check` on logic answers: ordinary ones, right and wrong, and the hardest that the limits let in.

The environment variable LOGIC_CASES sets how many ordinary answers of each sort are made. The default is 300.
"""

import sys
import time
from itertools import combinations, cycle, product
from pathlib import Path
from random import Random
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import examsmith
from tests.graders import test_logic_soundness as students

LONGEST_ANSWER = 20_000
# For each type of answer: what makes right ones, and what makes mutated ones.
ORDINARY = {
    "formula": (students.rewritten_formulas, students.mutated_formulas),
    "unifier": (students.other_unifiers, students.mutated_unifiers),
    "clause set": (students.other_clause_sets, students.mutated_clause_sets),
    "clauses and proof": (students.other_proofs, students.mutated_proofs),
}


def caches():
    """Return the caches of problems and answers. The unbounded ones hold what is loaded once, such as grammars."""
    modules = [module for name, module in sys.modules.items() if name.partition(".")[0] in ("generator", "graders")]
    found = {value for module in modules for value in vars(module).values() if hasattr(value, "cache_clear")}
    return [cache for cache in found if cache.cache_parameters()["maxsize"] is not None]


def time_check(problem):
    """Return the seconds that a check takes, and its verdict.

    In a class each paper has its own problem, so the caches are emptied first, and the time includes solving it.
    """
    for cache in caches():
        cache.cache_clear()
    start = time.perf_counter()
    verdict = examsmith.check(problem)
    return time.perf_counter() - start, verdict


def hard_formulas():
    """Yield a translation problem with each of many answers that are hard to compare with its key."""
    key = "∀x∃y R(x,y)"
    given = {"sentence": "", "symbols": {"R(x,y)": "x needs y", "f(x)": "x's boss", "a": "A"}, "formula": key}
    # The next two differ from the key only in infinite worlds.
    infinite = "∀x¬R(x,x) ∧ ∀x∀y∀z(R(x,y) ∧ R(y,z) → R(x,z))"
    yield given, f"{key} ∧ ¬({infinite})"
    yield given, f"{key} ∨ (∀x∀y(f(x)=f(y) → x=y) ∧ ∀x f(x)≠a)"
    # These differ from it only in worlds of at least `count` objects.
    for count in (4, 6, 8, 12, 20):
        names = [f"x{n}" for n in range(count)]
        differ = "∧".join(f"{a}≠{b}" for a, b in combinations(names, 2))
        yield given, f"{key} ∨ " + "".join(f"∃{name}" for name in names) + f"({differ})"
    # These have long chains of alternating quantifiers.
    rng = Random(0)
    for count, atoms, connective in product((3, 6, 12, 25), (8, 25, 100), "↔∨∧"):
        prefix = "".join(f"{quantifier}x{n} " for n, quantifier in zip(range(count), cycle("∀∃")))
        body = connective.join(f"R(x{rng.randrange(count)},f(x{rng.randrange(count)}))" for _ in range(atoms))
        yield given, f"{prefix}({body})"
        yield given, f"{key} ∧ ({prefix}({body}) → {prefix}(({body}) ∨ R(a,a)))"
    yield given, "R(a," + "f(" * 28 + "a" + ")" * 29


def random_literal(rng, term):
    """Return a literal such as ~P(f(x3),x7). `term` has a gap for a variable's number."""
    sign = rng.choice(("", "~"))
    return f"{sign}P({term.format(rng.randrange(9))},x{rng.randrange(9)})"


def hard_clauses():
    """Yield sets of many long clauses on one predicate, cut to the whole lines that an answer may hold."""
    rng = Random(0)
    for lines, width in product((3, 20, 150), (2, 8, 20)):
        for term in ("x{}", "f(x{})", "g{}(x1,x2)", "h(x{},x1,x2,x3,x4,x5)"):
            clauses = ["|".join(random_literal(rng, term) for _ in range(width)) for _ in range(lines)]
            yield "\n".join(clauses)[:LONGEST_ANSWER].rpartition("\n")[0]


def hard_problems():
    for given, formula in hard_formulas():
        yield {"kind": "translation", "given": given, "answers": {"formula": formula}}
    story = {
        "premises": ["∀x∃y P(x,y)", "∀x∀y∀z(P(x,y) ∧ P(y,z) → P(x,z))", "∀x∀y(P(x,y) → P(y,x))"],
        "goal": "∀x P(x,x)",
    }
    for text in hard_clauses():
        yield {
            "kind": "clause-form",
            "given": {"formula": "∀x∃y∀z∃w(P(x,y) → P(z,w) ∧ P(w,y))"},
            "answers": {"clauses": text},
        }
        yield {"kind": "resolution", "given": story, "answers": {"proof": text}}
        yield {"kind": "resolution", "given": story, "answers": {"clauses": text, "proof": text + "\nNIL"}}
    chain = "\n".join(f"P({'f(' * n}a{')' * n})" for n in range(1, 29))
    yield {
        "kind": "resolution",
        "given": {"clauses": ["P(a)", "¬P(x) ∨ P(f(x))", "¬P(f(f(f(f(f(a))))))"]},
        "answers": {"proof": chain},
    }
    # Written out, this unifier doubles in size with each variable.
    doubling = ",".join(f"x{n}=f(x{n + 1},x{n + 1})" for n in range(90))
    yield {"kind": "unification", "given": {"expressions": ["P(x0)", "P(f(x1,x1))"]}, "answers": {"mgu": doubling}}


def main():
    for name, makers in ORDINARY.items():
        cases = [case[:2] for make in makers for case in make(Random(1))]
        times = [1000 * time_check({**problem.data(), "answers": answers})[0] for problem, answers in cases]
        print(f"{name}: {len(times)} checks, median {median(times):.1f} ms, 95% in {quantiles(times, n=20)[-1]:.0f} ms")
    results = [(*time_check(problem), problem) for problem in hard_problems()]
    print(f"{len(results)} hard answers; {sum(verdict['provisional'] for _, verdict, _ in results)} went to review")
    for seconds, _, problem in sorted(results, key=lambda result: -result[0])[:3]:
        print(f"  {seconds:.2f} s: {problem['kind']} {str(problem['answers'])[:70]}")


if __name__ == "__main__":
    main()
