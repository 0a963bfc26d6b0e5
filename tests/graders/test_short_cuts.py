"""Each short cut gives what the long way does. SHORT_CUTS=30000 tries more cases."""

import os
from collections import Counter, defaultdict
from random import Random

import pytest

from generator.first_order import parsing
from generator.first_order.normal_form import _normal, plainly_equivalent
from generator.first_order.syntax import FALSE, TRUE, Atom, Compound, Fn, Not, Quantified, Var, closure
from generator.first_order.worlds import may_be_equivalent
from generator.kind import attempt, in_effect
from graders.marking import mark, parts_not_correct
from graders.reading import arrays
from tests import logic_students, students
from tests.helpers import KINDS, drawn

CASES = int(os.environ.get("SHORT_CUTS", 1500))


def random_formula(rng, depth):
    """Over so few symbols that different formulas often come close, with variables that shadow one another."""
    x, y = (rng.choice([Var("x"), Var("y"), Var("x"), Var("y"), Fn("a"), Fn("f", (Var("x"),))]) for _ in range(2))
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([Atom("P", (x,)), Atom("R", (x, y))] * 4 + [Atom("=", (x, y)), TRUE, FALSE])
    a, b = random_formula(rng, depth - 1), random_formula(rng, depth - 1)
    quantified = Quantified(rng.choice("∀∃"), Var(rng.choice("xy")), a)
    return rng.choice([Not(a), quantified, quantified, *[Compound(rng.choice("∧∧∨∨→→↔⊕"), (a, b))] * 2])


def test_formulas_with_one_normal_form_are_true_in_the_same_worlds():
    rng, alike = Random(1), defaultdict(set)
    for _ in range(CASES):
        formula = closure(random_formula(rng, rng.randint(1, 4)), rng.choice("∀∃"))
        for other in (formula, logic_students.mutated(formula, rng)):
            alike[_normal(other)].add(other)
    pairs = [(first, other) for first, *others in alike.values() for other in others]
    assert len(pairs) > CASES / 10
    assert [pair for pair in pairs if not may_be_equivalent(*pair)] == []


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("∀x(P(x) → ∃y(Q(y) ∧ R(x,y)))", "¬∃z∀u(P(z) ∧ (R(z,u) → ¬Q(u)))", True),
        ("∀x(P(x) ∨ Q(x))", "∀x P(x) ∨ ∀x Q(x)", False),
        ("∃x(P(x) ∧ Q(x))", "∃x P(x) ∧ ∃x Q(x)", False),
        ("∀x∃y R(x,y)", "∃y∀x R(x,y)", False),
        ("∀x∃y R(x,y)", "∀x∃y R(y,x)", False),
        ("∀x∃x R(x,x)", "∀x∃y R(x,y)", False),
    ],
)
def test_the_normal_form_keeps_scopes_apart(a, b, same):
    assert plainly_equivalent(parsing.parse_formula(a), parsing.parse_formula(b)) == same


def test_a_formula_read_by_its_outline_is_what_the_grammar_reads():
    atoms = ["P(x)", "Like(x, y')", "Not(x)", "All(x)", "V(v)", "Or(or)", "P0(a)", "P1(a)", "Q(F(x))", "Nil(a)", "Q"]
    before = [
        "",
        "",
        "",
        "¬",
        "-",
        "not ",
        "∀x",
        "∀x ",
        "∀ ",
        "all ",
        "some y ",
        "∃!x ",
        "∀x,",
        "存在x ",
        "\\neg ",
        "x=",
    ]
    between = [" ∧ ", "∨", " v ", "v", " V", " OR ", "->", "<-", "←", " iff ", " = ", "且", " ", "-"]
    rng, taken = Random(2), 0
    for _ in range(CASES):
        count = rng.randint(1, 3)
        words = [rng.choice(one) for _ in range(count) for one in (between, before, atoms[: rng.choice((2, 11))])]
        if formula := parsing._by_outline(text := "".join(words[1:])):
            taken += 1
            assert formula == parsing._formula(parsing._parse(text, "formula")), text
    assert taken > CASES / 10


def test_plain_rows_are_what_the_grammar_reads(monkeypatch):
    rng, plain = Random(3), {}
    for _ in range(CASES):
        width, comma = rng.randint(1, 3), rng.choice([",", ", ", " "])
        rows = [
            comma.join(rng.choices(["1", "-2", "0.50", "007", "-0"], k=width + (rng.random() < 0.1))) for _ in "123"
        ]
        body = rng.choice([";", "; ", "\n", "], [", "],["]).join(rows[: rng.randint(1, 3)])
        text = rng.choice(["{}", "[{}]", "[[{}]]", "({})", "[{}]^T"]).format(body)
        plain[text] = arrays._read_plain_cells(text)
    monkeypatch.setattr(arrays, "_read_plain_cells", lambda text: None)
    taken = {text: cells for text, cells in plain.items() if cells}
    assert len(taken) > len(plain) / 5
    assert taken == {text: arrays._read_cells(text, "matlab") for text in taken}


@pytest.mark.parametrize("kind", KINDS)
def test_the_simulated_student_is_right_when_able_and_not_otherwise(kind, monkeypatch):
    monkeypatch.setattr(students, "UNREADABLE_RATE", 0)
    rng, weak = Random(4), Counter()
    for problem in drawn(kind, 6):
        able = mark(problem, students.answers(problem, rng, 1)).parts
        assert {able[part].status for part in problem.key("en")} <= {"correct"}
        weak.update(part.status for part in mark(problem, students.answers(problem, rng, 0)).parts.values())
    assert weak["correct"] < weak.total()


@pytest.mark.parametrize("kind", ["attention", "fnn", "backprop", "conv-pool", "alpha-beta", "resolution"])
def test_the_parts_that_are_correct_do_not_hang_on_naming_mistakes(kind):
    rng, problems, counts = Random(1), drawn(kind, CASES // 100), Counter()
    for problem in problems:
        for source in (problem, problem, rng.choice(problems)):
            typed = students.answers(source, rng, ability=0)
            correct = {part for part, verdict in mark(problem, typed).parts.items() if verdict.status == "correct"}
            assert problem.marks.keys() - set(parts_not_correct(problem, typed)) == correct
            counts[0 < len(correct) < len(problem.marks)] += 1
    assert counts[True] > 3


@pytest.mark.parametrize("kind", ["attention", "convolution", "pooling", "alpha-beta"])
def test_a_misreading_that_is_passed_over_gives_the_key(kind):
    idle = [(p, m) for p in drawn(kind, 20) for m in p.kind.mistakes if in_effect(m.solve, p.given) is p.kind.solve]
    assert idle
    for problem, mistake in idle:
        assert attempt(mistake.solve, problem.given) == attempt(problem.kind.solve, problem.given)
