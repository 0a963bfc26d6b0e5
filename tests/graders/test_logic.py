from fractions import Fraction
from random import Random

import pytest

import examsmith
from generator.first_order.printing import show, show_clause
from generator.kind import attempt, seen_by_grader
from generator.registry import find_kind, read_problem
from graders.marking import mark
from tests import logic_reference as reference
from tests.helpers import LEVELS, drawn, marked, statuses

BAKERS = {
    "sentence": "Every baker sells some cake.",
    "symbols": {
        "Baker(x)": {"en": "x is a baker", "zh": "x 是面包师"},
        "Cake(x)": {"en": "x is a cake", "zh": "x 是蛋糕"},
        "Sell(x,y)": {"en": "x sells y", "zh": "x 卖 y"},
    },
    "formula": "∀x(Baker(x) → ∃y(Cake(y) ∧ Sell(x,y)))",
}
PAIR = {"expressions": ["R(x,g(y),y)", "R(b,z,x)"]}
OWLS = {
    "premises": ["∀x(Owl(x) ∧ Awake(x) → Hunts(x))", "∀x(Hunts(x) → ∃y Eats(x,y))", "Owl(olga) ∧ Awake(olga)"],
    "goal": "∃y Eats(olga,y)",
    "symbols": {"olga": {"en": "Olga", "zh": "奥尔加"}},
}
OWL_CLAUSES = "¬Owl(x) ∨ ¬Awake(x) ∨ Hunts(x)\n¬Hunts(y) ∨ Eats(y,k(y))\nOwl(olga)\nAwake(olga)\n¬Eats(olga,z)"
OWL_PROOF = "¬Hunts(olga)\n¬Owl(olga) ∨ ¬Awake(olga)\n¬Awake(olga)\nNIL"
SHORT = {"clauses": ["¬P(x) ∨ R(x)", "P(a)", "¬R(a)"]}


def one(kind, given, lang="en", **answer):
    return marked(kind, given, lang, **answer)[list(answer)[-1]]


@pytest.mark.parametrize(
    ("formula", "mistake"),
    [
        ("∀x(Baker(x) ∧ ∃y(Cake(y) ∧ Sell(x,y)))", "and-under-forall"),
        ("∀x(Baker(x) → ∃y(Cake(y) → Sell(x,y)))", "implies-under-exists"),
        ("∀x(∃y(Cake(y) ∧ Sell(x,y)) → Baker(x))", "converse"),
        ("∃y(Cake(y) ∧ ∀x(¬Baker(x) ∨ Sell(x,y)))", "swapped-quantifiers"),
        ("∃y∀x(Baker(x) → Cake(y) ∧ Sell(x,y))", "swapped-quantifiers"),
        ("∀x∃y(Baker(x) → Cake(y) ∧ Sell(y,x))", "swapped-arguments"),
        ("∀x(Baker(x) → ∃y(Pie(y) ∧ Eat(x,y) ∧ Cake(y)))", "unknown-symbol"),
        ("∀x(Baker(x) → ∃y(Cake(y) ∧ Sell(x)))", "wrong-arity"),
        ("∀x∃y(Baker(x) → Sell(x, Cake(y)))", "wrong-arity"),
        ("∀x Baker(x) → ∃y(Cake(y) ∧ Sell(x,y))", "free-variable"),
    ],
)
def test_a_wrong_formula_has_its_mistake_named(formula, mistake):
    part = one("translation", BAKERS, formula=formula)
    assert (part["status"], part["mistake"]) == ("wrong", mistake)


def test_a_counter_example_is_small_sensible_and_in_the_words_of_the_sentence():
    formula = "∀x(Baker(x) → ∀y(Cake(y) → Sell(x,y)))"
    told = "nothing but A, and only this holds: A is a baker. Then your formula is true, but the sentence is false."
    assert told in one("translation", BAKERS, formula=formula)["feedback"]
    swapped = one("translation", BAKERS, "zh", formula="∀x∃y(Baker(x) → Cake(y) ∧ Sell(y,x))")["feedback"]
    assert "甲是面包师；乙是蛋糕；甲卖乙。这时你的公式为假，而原句为真。" in swapped


def test_formulas_that_differ_only_among_four_objects_are_told_apart():
    formula = "∃x∃y∃z∃u(A(x) ∧ A(y) ∧ A(z) ∧ A(u) ∧ x≠y ∧ x≠z ∧ x≠u ∧ y≠z ∧ y≠u ∧ z≠u)"
    given = {"sentence": "There are four aces.", "symbols": {"A(x)": "x is an ace"}, "formula": formula}
    assert "D is an ace" in one("translation", given, formula="∃x(A(x) ∧ ¬A(x))")["feedback"]


@pytest.mark.parametrize(
    ("formula", "status"),
    [
        ("∀x(baker(x) → ∃y(CAKE(y) ∧ sell(x,y))).", "correct"),
        ("∀x(Baker(x) → ∃y(Cake(y) ∧ Sells(x,y)))", "review"),
        ("∀x(Baker(x) → ∃y(Cake(y) ∧", "review"),
        ("I ran out of time", "review"),
    ],
)
def test_a_slip_of_spelling_is_not_marked_as_one_of_logic(formula, status):
    assert statuses("translation", BAKERS, formula=formula) == {"formula": status}


def test_a_formula_that_differs_only_in_infinite_worlds_goes_to_review_every_time():
    given = {"sentence": "s", "symbols": {"R(x,y)": "x needs y"}, "formula": "∀x∃y R(x,y)"}
    formula = "∀x∃y R(x,y) ∧ ¬(∀x¬R(x,x) ∧ ∀x∀y∀z(R(x,y) ∧ R(y,z) → R(x,z)))"
    first, second = (one("translation", given, formula=formula) for _ in range(2))
    assert first == second and first["status"] == "review"


def test_taking_two_names_for_two_people_is_not_marked_down():
    given = {"sentence": "s", "symbols": {"Owe(x,y)": "x owes y", "al": "Al", "jo": "Jo"}, "formula": "Owe(al,jo)"}
    assert statuses("translation", given, formula="Owe(al,jo) ∧ al ≠ jo") == {"formula": "review"}


def test_own_symbols_go_to_review_with_the_model_answer():
    given = {**BAKERS, "own_symbols": True}
    part, solved = (
        one("translation", given, formula="∀x(B(x) → C(x))"),
        examsmith.solve({"kind": "translation", "given": given}),
    )
    assert part["status"] == "review" and "Sell(x,y): x sells y" in part["feedback"]
    assert solved["key"] == {} and "Sell" not in solved["statement"]


@pytest.mark.parametrize(
    ("given", "mgu", "status", "mistake"),
    [
        (PAIR, "{b/x, g(y)/z, x/y}", "correct", None),
        (PAIR, "σ1={b/x}\nσ2={b/x, g(y)/z}\nσ3={b/x, g(b)/z, b/y}", "correct", None),
        (PAIR, "可合一，最一般合一为｛b/x｝∘｛g(y)/z｝∘｛b/y｝", "correct", None),
        (PAIR, "{b/x, g(b)/z, b/y, b/w}", "partial", "not-most-general"),
        (PAIR, "{b/x, g(y)/z}", "partial", "not-a-unifier"),
        (PAIR, "{b/x, z/g(b), b/y}", "wrong", "constant-replaced"),
        (PAIR, "{b/x, g(b)/x}", "wrong", "bound-twice"),
        (PAIR, "该公式集不可合一", "wrong", "unifier-missed"),
        (PAIR, "{B/x, g(B)/z, B/y}", "review", None),
        ({"expressions": ["R(x,y)", "R(y,x)"]}, "{a/x, a/y}", "partial", "not-most-general"),
        ({"expressions": ["R(x,x)", "R(a,b)"]}, "{a/x}", "wrong", "clash"),
        ({"expressions": ["R(x,x)", "R(y,g(y))"]}, "{y/x, g(y)/y}", "wrong", "occurs-check"),
        ({"expressions": ["R(x,x)", "R(y,g(y))"]}, "None (occurs check).", "correct", None),
        ({"expressions": ["R(x,x)", "R(a,b)"]}, "{}", "wrong", "clash"),
        ({"expressions": ["R(x,x)", "R(a,b)"]}, "∅", "review", None),
        ({"expressions": ["¬R(x)", "¬R(x)"]}, "{}", "correct", None),
        ({"expressions": ["R(x)", "R(x)"]}, "none", "wrong", "unifier-missed"),
    ],
)
def test_unifiers(given, mgu, status, mistake):
    part = one("unification", given, mgu=mgu)
    assert (part["status"], part["mistake"]) == (status, mistake)


@pytest.mark.parametrize(
    ("formula", "clauses", "status"),
    [
        ("∀x∀y∃z R(x,z)", "R(u,g(u))", "correct"),
        ("∀x∀y∃z R(x,z)", "R(u,g(v,u))", "correct"),
        ("∀x∀y∃z R(x,z)", "R(u,g(v))", "wrong"),
        ("∃z Q(z) ∧ ∀x P(x)", "Q(g(x)); P(s)", "correct"),
        ("∃x P(x) ∧ ∃x Q(x)", "P(c); Q(c)", "wrong"),
        ("P(a) ∧ ∃x Q(x)", "P(a); Q(a)", "wrong"),
        ("∀x∃y(P(x) ∧ Q(y))", "P(x); Q(c)", "review"),
        ("∀x∃y(P(x,y) ∨ Q(y))", "P(x,f(x)) ∨ Q(g(x))", "correct"),
        ("P → Q ∧ R", "¬P,Q\n¬P,R", "correct"),
        ("P → Q ∧ R", "S = {{¬P, Q}, {¬P, R}}", "correct"),
        ("P → Q ∧ R", "(¬PvQ) ∧ (R v ~P)", "correct"),
        ("P → Q ∧ R", "①¬P∨Q ②¬P∨R\n其中没有变元。", "correct"),
        ("P → Q ∧ R", "¬P ∨ Q", "partial"),
        ("P → Q ∧ R", "¬P ∨ Q\nand the same again for the other one", "review"),
        ("P → Q ∧ R", "P → Q ∧ R", "wrong"),
        ("P ∧ ¬P ∧ Q", "NIL", "review"),
    ],
)
def test_clause_sets(formula, clauses, status):
    assert statuses("clause-form", {"formula": formula}, clauses=clauses) == {"clauses": status}


def test_a_contradiction_is_no_clause_form_of_a_refutation():
    assert marked("resolution", OWLS, clauses="Owl(olga); ¬Owl(olga)", proof="NIL")["clauses"]["score"] == 0
    assert marked("resolution", OWLS, clauses=f"{OWL_CLAUSES}\nEats(olga,olga)", proof="NIL")["proof"]["score"] is None


@pytest.mark.parametrize("kind", ["translation", "clause-form", "resolution"])
def test_every_wrong_solver_typed_in_is_named(kind):
    named, unnamed, solvers = set(), 0, [m for m in find_kind(kind).mistakes if m.solve is not seen_by_grader]
    cases = [(p, m, *wrong) for p in drawn(kind, 100) for m in solvers for wrong in attempt(m.solve, p.given).items()]
    for problem, mistake, part, wrong in (case for case in cases if case[0].answers[case[2]].apart(case[3])):
        verdict = mark(problem, {part: wrong.key("en")}).parts[part]
        assert mistake.advice.en in verdict.feedback.en or verdict.status in ("review", "correct"), problem.data()
        named.add(verdict.mistake)
        unnamed += verdict.mistake is None
    # A slip in Skolemising can happen to give a clause set that no model refutes.
    assert unnamed <= (0 if kind == "translation" else len(cases) / 25)
    assert named >= ({"goal-not-negated", "de-morgan"} if kind == "resolution" else {m.name for m in solvers})


@pytest.mark.parametrize(
    "proof",
    [
        "R(a)\nNIL",
        "(4) R(a)（1，2）；(5) □（3，4）",
        "R[1a,2]{x=a} R(a)\n5. R[3,4] []",
        "Resolve 1 and 2 to get R(a).\ncontradiction",
        "证明：\n由(1)和(2)，取σ1={a/x}，得(4) R(a)\n由(3)和(4)，得(5) 空子句\n所以 R(a) 成立。",
        "1. ¬P(y) ∨ R(y)\n2. P(a)\n3. ¬R(a)\n4. {¬P(a)}  from 1, 3 on R\n5. {}\nQED",
        "P(x) → R(x)\nC4: ¬P(a) ∨ R(a)  (C1, σ = {x ↦ a})\n-P(a)\n⊥",
    ],
)
def test_a_proof_is_read_as_students_lay_it_out(proof):
    assert one("resolution", SHORT, proof=proof) == {
        "status": "correct",
        "score": 6,
        "max": 6,
        "mistake": None,
        "feedback": "",
    }


@pytest.mark.parametrize("proof", ["R(1,2)\nNIL(3,4)", "R [1, 2]\nNIL", "R R[1,2]\nNIL R[3,4]", "(4) ¬P 1,3\nNIL"])
def test_a_proposition_named_r_is_not_taken_for_a_note(proof):
    assert one("resolution", {"clauses": ["¬P ∨ R", "P", "¬R"]}, proof=proof)["status"] == "correct"


@pytest.mark.parametrize("proof", ["R(a) is not true\nNIL", "R(a)\nand so on to the end", "R(a) ∨\nQ(", "Rr(a)\nNIL"])
def test_a_proof_whose_words_matter_goes_to_review(proof):
    assert one("resolution", SHORT, proof=proof)["status"] == "review"


@pytest.mark.parametrize(
    ("clauses", "proof", "mistake", "said"),
    [
        (["A ∨ B ∨ C", "¬A ∨ ¬B", "¬C", "A", "B"], "C 1,2\nNIL", "two-pairs", "Line 1, C, is the first bad step"),
        (["¬A ∨ B ∨ C", "A", "¬B", "¬C"], "(5) B 1,2\n(6) NIL", "lost-literal", "also holds C"),
        (["P(a) ∨ Q", "¬P(b)", "¬P(a)", "¬Q"], "(5) ¬Q\n(6) P(a)\n(7) NIL 2,1", None, ""),
        (["P(a)", "¬P(b) ∨ Q", "P(b) ∨ S", "¬S", "¬Q"], "Q 1,2", "no-unifier", "P(a) and P(b) cannot be unified"),
        (SHORT["clauses"], "R(x)\nNIL", "wrong-substitution", "the resolvent is R(a)"),
        (SHORT["clauses"], "R(a) ∨ P(b)  1,2", "extra-literal", "P(b) does not belong"),
        (SHORT["clauses"], "NIL", "not-a-resolvent", "no two earlier clauses"),
        (SHORT["clauses"], "R(a)", "unfinished", "still needed after the valid lines: 1"),
    ],
)
def test_the_first_bad_step_is_named(clauses, proof, mistake, said):
    part = one("resolution", {"clauses": clauses}, proof=proof)
    assert part["mistake"] == mistake and said in part["feedback"]


@pytest.mark.parametrize(
    ("proof", "share"),
    [
        ("¬Hunts(olga)", Fraction(1, 4)),
        ("¬Hunts(olga)\n¬Owl(olga) ∨ ¬Awake(olga)\n¬Awake(olga)", Fraction(3, 4)),
        ("¬Hunts(olga)\n¬Owl(x) ∨ ¬Awake(x) ∨ Eats(x,k(x))", Fraction(1, 5)),
        ("¬Hunts(olga)\n¬Awake(olga)\nNIL", Fraction(2, 4)),
        (f"¬Owl(x)\n{OWL_PROOF}", Fraction(4, 5)),
        (f"¬Owl(x)\nEats(x,x)\n¬Hunts(x)\n{OWL_PROOF}", Fraction(2, 7)),
    ],
)
def test_an_imperfect_proof_earns_what_it_has_shortened_the_way_by(proof, share):
    assert one("resolution", OWLS, clauses=OWL_CLAUSES, proof=proof)["score"] == pytest.approx(6 * share, abs=1e-3)


def test_a_proof_on_the_students_own_slightly_wrong_clauses_is_carried():
    clauses = OWL_CLAUSES.replace(" ∨ ¬Awake(x)", "")
    proof = "¬Hunts(olga)\n¬Owl(olga)\nNIL"
    assert statuses("resolution", OWLS, clauses=clauses, proof=proof) == {"clauses": "partial", "proof": "carried"}


def test_a_proof_stands_without_the_clauses_and_in_any_spelling_of_a_name():
    proof = "¬Awake(olga) ∨ Hunts(Olga)\nHunts(奥尔加)\nEats(olga,prey(olga))\nNIL"
    assert statuses("resolution", OWLS, proof=proof) == {"proof": "correct"}


def test_a_goal_that_is_not_negated_is_named_in_both_parts():
    given = {"premises": ["∀x(P(x) → Q(x))", "P(a)"], "goal": "Q(a)"}
    parts = marked("resolution", given, clauses="¬P(x) ∨ Q(x); P(a); Q(a)", proof="Q(a)\nNIL")
    assert [parts[name]["mistake"] for name in ("clauses", "proof")] == ["goal-not-negated"] * 2
    assert parts["proof"]["score"] < 6
    assert one("resolution", OWLS, proof="Eats(olga,c)\nNIL")["mistake"] == "goal-not-negated"


def test_where_the_goal_does_not_follow_a_reason_is_reviewed_and_a_refutation_is_wrong():
    given = {"clauses": ["A ∨ B", "¬A ∨ ¬B"]}
    assert statuses("resolution", given, follows="不成立。", proof="Take A true and B false.") == {
        "follows": "correct",
        "proof": "review",
    }
    assert one("resolution", given, proof="NIL 1,2")["mistake"] == "two-pairs"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("是", "correct"),
        ("Yes, it follows.", "correct"),
        ("不可满足", "correct"),
        ("可满足", "wrong"),
        ("yes, no", "review"),
    ],
)
def test_yes_and_no(answer, status):
    assert statuses("resolution", SHORT, follows=answer) == {"follows": status}


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("ANS(bo)", "correct"),
        ("cy", "correct"),
        ("是小波。", "correct"),
        ("Al is rich", "wrong"),
        ("bo or al", "review"),
    ],
)
def test_any_answer_that_the_premises_prove_is_right(answer, status):
    premises, symbols = ["Rich(bo)", "Rich(cy)", "¬Rich(al)"], {"bo": "小波"}
    given = {"premises": premises, "goal": "∃x Rich(x)", "extract": True, "symbols": symbols}
    assert statuses("resolution", given, proof="Ans(cy)", answer=answer) == {"proof": "correct", "answer": status}


def useless_resolvents(proof):
    """All the resolvents, two deep, of the clauses that every proof can do without."""
    clauses = proof.basis.clauses
    used = {clauses[parent - 1] for line in proof.steps for parent in line.parents if parent <= len(clauses)}
    pile = [new for a in clauses if a not in used for b in clauses for new in reference.resolve(a, b)]
    return pile + [new for a in pile for b in clauses for new in reference.resolve(a, b) if new][:20]


@pytest.mark.parametrize("level", LEVELS)
def test_a_proof_that_proves_nothing_earns_under_a_tenth(level):
    kind, rng = find_kind("resolution"), Random(0)
    problems = [read_problem(data) for data in examsmith.draw(kind.name, seed=4, count=30, level=level)]
    for write in (
        lambda proof: list(map(show, proof.basis.formulas)) or list(map(show_clause, proof.basis.clauses)),
        lambda proof: [*map(show_clause, proof.basis.clauses), "NIL"],
        lambda proof: ["NIL"],
        lambda proof: [show_clause(c) for c in useless_resolvents(proof)] + ["NIL"] * rng.randrange(2) or ["NIL"],
    ):
        verdicts = [mark(p, {"proof": "\n".join(write(p.answers["proof"]))}).parts["proof"] for p in problems]
        assert all(verdict.score is not None and verdict.score < verdict.max / 10 for verdict in verdicts)
