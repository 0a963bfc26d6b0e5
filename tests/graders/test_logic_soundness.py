"""No false accept and no false reject, against an independent check. LOGIC_CASES=2500 gives 10,000 of each."""

import os
from collections import Counter
from itertools import cycle, islice
from random import Random

import pytest

from generator.first_order.syntax import Fn, Literal, Var
from graders.marking import mark
from tests import logic_reference as reference
from tests import logic_students as student
from tests.helpers import drawn

CASES = int(os.environ.get("LOGIC_CASES", 300))


def problems(kind, keep=lambda problem: True):
    return islice(cycle(filter(keep, drawn(kind, max(100, CASES // 3)))), CASES)


def provable(problem):
    return problem.answers["proof"].steps is not None


def changed(mutate, original, rng):
    return next(result for result in iter(lambda: mutate(original, rng), None) if result != original)


def changed_clauses(clauses, rng):
    results = iter(lambda: student.mutated_clauses(clauses, rng), None)
    return next(new for new in results if None in new or list(map(set, new)) != list(map(set, clauses)))


def mutated_bindings(key, rng):
    pairs = list(next(step.sigma for step in reversed(key.steps) if step.sigma).items())
    names = list(dict.fromkeys(reference.variables(Fn("", key.expressions))))
    pool = [*names, Fn("a"), Fn("b"), *(term for _, term in pairs)]

    def mutate(pairs, rng):
        index = rng.randrange(len(pairs))
        variable, term = pairs[index]
        other = [(variable, student.mutated_term(term, pool, rng))]
        new = rng.choice([[], other, other, [(variable, term), (rng.choice(names), rng.choice(pool))]])
        return list(dict.fromkeys(pair for pair in pairs[:index] + new + pairs[index + 1 :] if pair[0] != pair[1]))

    return changed(mutate, pairs, rng)


def mutated_formulas(rng):
    for problem in problems("translation"):
        readings = problem.answers["formula"].readings
        formula = changed(
            student.mutated, student.rewritten(readings[0], rng) if rng.random() < 0.3 else readings[0], rng
        )
        right = not all(reference.differ(formula, reading) for reading in readings)
        yield problem, {"formula": student.typed_formula(formula, rng)}, "formula", right


def mutated_unifiers(rng):
    for problem in problems("unification"):
        key = problem.answers["mgu"]
        pairs = mutated_bindings(key, rng)
        right = any(reference.is_mgu(way, key.expressions) for way in (pairs, [pair[::-1] for pair in pairs]))
        yield problem, {"mgu": student.typed_bindings(pairs, rng)}, "mgu", right


def mutated_clause_sets(rng):
    for problem in problems("clause-form"):
        key = problem.answers["clauses"]
        clauses = [clause for clause in changed_clauses(key.clauses, rng) if clause]
        yield problem, {"clauses": student.typed_clauses(clauses, rng)}, "clauses", (clauses, key.formulas[0])


def mutated_proofs(rng):
    for problem in problems("resolution", provable):
        given = problem.answers["proof"].basis.clauses
        lines = reference.random_refutation(given, rng)
        spoilt = changed_clauses([clause for clause, _ in lines], rng)
        lines = [(clause, parents) for clause, (_, parents) in zip(spoilt, lines, strict=True) if clause is not None]
        answers = {
            "clauses": student.typed_clauses(given, rng),
            "proof": student.typed_proof(lines, len(given) + 1, rng),
        }
        yield problem, {part: answers[part] for part in answers if part in problem.marks}, "proof", (given, lines)


def tally(name, seen):
    print(f"\n{name}: {dict(seen)}")
    assert seen.total() == CASES
    # A changed Skolem argument can leave a set that is neither the key's nor refutable.
    assert seen["review"] <= CASES * (0.03 if name == "mutated_clause_sets" else 0.004)


@pytest.mark.parametrize("cases", [mutated_formulas, mutated_unifiers])
def test_a_mutated_answer_is_right_just_when_brute_force_says_so(cases):
    seen = Counter()
    for problem, answers, part, right in cases(Random(1)):
        verdict = mark(problem, answers).parts[part]
        seen[verdict.status] += 1
        assert verdict.status == "review" or (verdict.score == verdict.max) == right, (problem.data(), answers, verdict)
    tally(cases.__name__, seen)
    assert 0 < seen["correct"] < CASES / 3


@pytest.mark.parametrize(
    ("cases", "check"), [(mutated_clause_sets, reference.is_skolem_form), (mutated_proofs, reference.z3_accepts)]
)
def test_a_mutated_answer_is_accepted_only_if_the_independent_check_agrees(cases, check):
    seen = Counter()
    for problem, answers, part, facts in cases(Random(2)):
        verdict = mark(problem, answers).parts[part]
        seen[verdict.status] += 1
        assert verdict.score != verdict.max or check(*facts), (problem.data(), answers, verdict)
    tally(cases.__name__, seen)
    assert 0 < seen["correct"] < CASES / 3


def rewritten_formulas(rng):
    for problem in problems("translation"):
        formula = student.rewritten(rng.choice(problem.answers["formula"].readings), rng)
        yield problem, {"formula": student.typed_formula(formula, rng)}


def other_unifiers(rng):
    for problem in problems("unification", lambda problem: problem.answers["mgu"].mgu):
        key = problem.answers["mgu"]
        first, *others = rng.sample(key.expressions, len(key.expressions))
        equations = [
            pair[:: rng.choice((1, -1))] for other in others for pair in zip(first.args, other.args, strict=True)
        ]
        pairs = list(reference.mgu(rng.sample(equations, len(equations))).items())
        if rng.random() < 0.3:
            pairs = [(step.left, step.right) for step in key.steps]
        yield problem, {"mgu": student.typed_bindings(pairs, rng)}


def own_clauses(key, rng):
    known = {symbol.name for symbol in key.vocabulary.symbols}
    return student.with_own_skolem_names(rng.sample(key.clauses, len(key.clauses)), known, rng)


def other_clause_sets(rng):
    for problem in problems("clause-form"):
        clauses = own_clauses(problem.answers["clauses"], rng)
        sign, atom = clauses[0][0]
        tautology = (Literal(sign, atom), Literal(not sign, atom))
        weaker = (*clauses[-1], Literal(sign, Fn(atom.name, (Var("w9"),) * len(atom.args))))
        implied = next((new for a in clauses for b in clauses for new in reference.resolve(a, b)), weaker)
        clauses += rng.choice([[], [], [tautology], [clauses[0]], [weaker], [implied]])
        yield problem, {"clauses": student.typed_clauses(clauses, rng)}


def other_proofs(rng):
    for problem in problems("resolution", provable):
        basis = problem.answers["proof"].basis
        clauses = own_clauses(basis, rng) if basis.formulas else basis.clauses
        answers = {"proof": student.typed_proof(reference.random_refutation(clauses, rng), len(clauses) + 1, rng)}
        yield (
            problem,
            answers
            | ({"clauses": student.typed_clauses(clauses, rng)} if basis.formulas and rng.random() < 0.8 else {}),
        )


@pytest.mark.parametrize("cases", [rewritten_formulas, other_unifiers, other_clause_sets, other_proofs])
def test_another_right_answer_is_never_marked_down(cases):
    seen = Counter()
    for problem, answers in cases(Random(3)):
        verdicts = [mark(problem, answers).parts[part] for part in answers]
        statuses = {verdict.status for verdict in verdicts}
        assert statuses <= {"correct", "review"}, (problem.data(), answers, verdicts)
        assert not any(verdict.feedback.en for verdict in verdicts if verdict.status == "correct"), (answers, verdicts)
        seen[max(statuses)] += 1
    tally(cases.__name__, seen)
