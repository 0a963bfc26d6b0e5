import re
from collections import Counter
from random import Random

import pytest

import examsmith
from generator.banks import built_in_bank
from generator.first_order.printing import show
from generator.logic.shared.sentences import built_in_patterns, make_sentence
from tests import logic_reference as reference
from tests.helpers import LEVELS, drawn

TWINS = ["∀x∀y(Twin(x,y) → Twin(y,x))", "Twin(ada,bo)"]


def solved(kind, lang="en", **given):
    return examsmith.solve({"kind": kind, "given": given}, lang)


def test_the_banks_give_thousands_of_sentences_and_each_has_one_meaning():
    rng, meanings = Random(0), {"en": {}, "zh": {}}
    assert len(built_in_patterns()) >= 30 and len(built_in_bank("logic/themes")) >= 8
    for name, pattern in built_in_patterns().items():
        for theme in list(built_in_bank("logic/themes").values()) * 30:
            sentence = make_sentence(rng, pattern, theme)
            for language, seen in meanings.items():
                assert seen.setdefault(sentence.text[language], name) == name
    assert min(map(len, meanings.values())) >= 5000


def test_the_readings_of_a_sentence_differ():
    for pattern in built_in_patterns().values():
        readings = make_sentence(Random(0), pattern, built_in_bank("logic/themes")["travel"]).readings
        assert all(reference.differ(a, b) for index, a in enumerate(readings) for b in readings[:index])


def test_a_sentence_takes_its_words_in_the_order_that_makes_sense():
    theme, rng = built_in_bank("logic/themes")["hospital"], Random(0)
    habits, people = list(theme["habits"]), list(theme["people"])
    for _ in range(30):
        cause, effect = re.findall(r"(\w+)\(x\)", show_first(rng, "every-who", theme))[1:]
        assert habits.index(cause) < habits.index(effect)
        junior, habit, senior, same = re.findall(r"(\w+)\([xy]\)", show_first(rng, "if-some-then-all", theme))
        assert people.index(junior) < people.index(senior) and habit == same


def show_first(rng, name, theme):
    return show(make_sentence(rng, built_in_patterns()[name], theme).readings[0])


def test_no_word_runs_into_its_pattern():
    rng = Random(0)
    for pattern in built_in_patterns().values():
        for theme in list(built_in_bank("logic/themes").values()) * 4:
            assert not re.search(r"([\u4e00-\u9fff])\1", make_sentence(rng, pattern, theme).text.zh)


def test_the_default_draws_need_neither_equality_nor_skolem_functions():
    def formulas(**options):
        problems = examsmith.draw("translation", seed=1, count=30, level="hard", options=options)
        return " ".join(problem["given"]["formula"] for problem in problems)

    assert not re.search("[=≠]", formulas()) and "=" in formulas(beyond_course=True)
    assert "=" in formulas(topic="exactly-one")
    for pattern in built_in_patterns().values():
        assert pattern.beyond_course == bool(re.search("[=≠]", pattern.formula))
    for problem in examsmith.draw("resolution", seed=1, count=5, level="hard"):
        assert "Skolem" not in problem["statement"] and "∃" not in str(problem["given"]["premises"])
    assert "Skolem" in examsmith.draw("resolution", seed=1, level="hard", options={"skolem": True})["statement"]


@pytest.mark.parametrize("topic", ["only-kind", "only-those", "only-things"])
def test_only_may_be_read_as_implying_some(topic):
    problem = examsmith.draw("translation", seed=1, options={"topic": topic})
    formula = problem["given"]["formula"]
    condition = re.fullmatch(r"\(∀x\)\((.*) → .*", formula)[1]
    verdict = examsmith.check({**problem, "answers": {"formula": f"{formula} ∧ (∃x)({condition})"}})
    assert verdict["parts"]["formula"]["status"] == "correct"


def test_a_sentence_that_lets_each_have_its_own_says_so():
    for name in ("each-has-some", "each-has-someone", "at-least-one-other", "three-deep"):
        sentence = built_in_patterns()[name].sentence
        assert "not necessarily the same" in sentence.en and "不必是同一" in sentence.zh


def test_a_denied_atom_is_put_into_plain_chinese():
    symbols = {"Cat(x)": "x 是猫", "Like(x,y)": "x 喜欢 y", "li": "小李"}
    problem = solved("translation", "zh", sentence="s", symbols=symbols, formula="∃x(Cat(x) ∧ ¬Like(li,x))")
    assert "x 是猫，并且“小李喜欢 x”不成立。" in problem["solution"]


def test_the_suggested_skolem_names_are_not_in_the_problem():
    formula = "∃y∀x∃z P(a,f(x),y,z)"
    assert "such as b and g." in solved("clause-form", formula=formula)["statement"]
    assert "如 b、g。" in solved("clause-form", "zh", formula=formula)["statement"]
    assert "such as b and g." in solved("resolution", premises=[formula], goal="∃u∃v∃w P(a,u,v,w)")["statement"]
    for problem in examsmith.draw("clause-form", seed=1, count=20):
        suggested = re.search(r"such as (\w+) and (\w+)", problem["statement"]).groups()
        assert not set(suggested) & set(re.findall(r"\w+", problem["given"]["formula"]))


def test_unifiers_agree_with_another_algorithm():
    endings = Counter()
    for problem in drawn("unification"):
        key = problem.answers["mgu"]
        first, *others = key.expressions
        assert (key.mgu is None) == (reference.mgu((first, other) for other in others) is None)
        assert key.mgu is None or reference.is_mgu(list(key.mgu.items()), key.expressions)
        if key.mgu:
            endings["mgu"] += 1
        else:
            endings["clash" if key.steps[-1].is_clash else "occurs"] += 1
    assert min(endings[name] for name in ("mgu", "clash", "occurs")) > 30


def test_clause_forms_have_just_the_models_of_their_formulas():
    for problem in drawn("clause-form", 100):
        key = problem.answers["clauses"]
        assert reference.is_skolem_form(key.clauses, key.formulas[0]), problem.data()


def test_z3_agrees_on_what_follows_and_on_every_step():
    outcomes = Counter()
    for problem in drawn("resolution", 100):
        proof, given = problem.answers["proof"], problem.given
        outcomes[proof.steps is not None] += 1
        if given.goal:
            assert reference.z3_entails(given.premise_formulas(), given.goal_formula()) == (proof.steps is not None)
        if proof.steps:
            assert reference.z3_accepts(proof.basis.clauses, [(line.clause, line.parents) for line in proof.steps])
        else:
            assert reference.random_refutation(proof.basis.clauses, Random(0)) is None
    assert min(outcomes[True], outcomes[False]) > 3


def test_no_shorter_proof_exists():
    for problem in drawn("resolution", 100)[:44]:
        proof = problem.answers["proof"]
        if proof.steps and len(proof.steps) <= 5:
            assert reference.has_refutation(proof.basis.clauses, len(proof.steps))
            assert not reference.has_refutation(proof.basis.clauses, len(proof.steps) - 1)


@pytest.mark.parametrize(("level", "steps"), list(zip(LEVELS, (3, 5, 7), strict=True)))
def test_a_level_fixes_the_length_of_the_proof_and_asks_to_prove(level, steps):
    for problem in examsmith.draw("resolution", seed=1, count=15, level=level):
        assert len(examsmith.solve(problem)["key"]["proof"].splitlines()) == steps
        assert "follows" not in problem["parts"] and "Prove" in problem["statement"]


def test_a_goal_that_does_not_follow_gets_a_counter_model_and_no_key_for_its_proof():
    symbols = {"Twin(x,y)": "x is a twin of y", "ada": "Ada", "bo": "Bo"}
    problem = solved("resolution", premises=TWINS, goal="Twin(ada,ada)", symbols=symbols)
    assert problem["key"].keys() == {"clauses", "follows"} and problem["key"]["follows"] == "no"
    assert "only this holds: Ada is a twin of Bo; Bo is a twin of Ada." in problem["solution"]


def test_a_set_on_which_resolution_never_ends_is_settled_by_a_model():
    assert solved("resolution", clauses=["Even(0)", "¬Even(x) ∨ Even(s(s(x)))", "¬Even(y) ∨ ¬Even(s(y))"])["key"] == {
        "follows": "no"
    }


def test_an_answer_is_extracted_though_the_first_proof_found_is_indefinite():
    premises = ["Took(ada) ∨ Took(bo)", "∀x(Took(x) → In(x))", "∀x(In(x) → Seen(x))", "¬Seen(ada)"]
    assert solved("resolution", premises=premises, goal="∃x Took(x)", extract=True)["key"]["answer"] == "bo"


def test_counting_names_does_not_find_the_answer():
    for problem in examsmith.draw("resolution", seed=2, count=10, options={"extract": True}):
        story, answer = problem["given"]["story"]["en"], examsmith.solve(problem)["key"]["answer"]
        named = Counter(
            line.split()[0].lower() for line in story.splitlines() if line.split()[0] not in ("Anyone", "No")
        )
        assert len(named) == 2 and len(set(named.values())) == 1 and answer in named


def test_the_solution_of_a_clause_form_shows_each_step():
    solution = solved("clause-form", formula="∀x(∀y P(x,y) → ¬∀y(Q(x,y) → R(y)))")["solution"]
    for step in (
        "(∀x)(¬(∀y)P(x,y) ∨ ¬(∀y)(¬Q(x,y) ∨ R(y)))",
        "(∀x)((∃y)¬P(x,y) ∨ (∃y)(Q(x,y) ∧ ¬R(y)))",
        "(∀x)((∃y)¬P(x,y) ∨ (∃z)(Q(x,z) ∧ ¬R(z)))",
        "(∀x)(¬P(x,f(x)) ∨ (Q(x,g(x)) ∧ ¬R(g(x))))",
        "{¬P(x,f(x)) ∨ Q(x,g(x)), ¬P(y,f(y)) ∨ ¬R(g(y))}",
    ):
        assert step in solution


def test_a_proof_tree_fits_the_page_and_no_two_boxes_overlap():
    for problem in drawn("resolution", 100):
        if problem.work.steps["lines"]:
            figure = problem.kind.figures["proof"](problem.given, problem.work.steps)
            assert figure.width < 750 and len(figure.shapes) == 2 * len(problem.work.steps["lines"]) + 1
            for index, a in enumerate(figure.shapes):
                for b in figure.shapes[:index]:
                    dx, dy = (abs(one - other) for one, other in zip(a.centre, b.centre, strict=True))
                    assert 2 * dx > a.width + b.width or 2 * dy > a.height + b.height


def test_a_skolem_symbol_is_never_one_of_the_problem():
    key = examsmith.solve({"kind": "clause-form", "given": {"formula": "∃y∀x∃z P(a,f(x),y,z)"}})["key"]
    assert key == {"clauses": "(1) P(a,f(x),b,g(x))"}


@pytest.mark.parametrize(
    ("kind", "given", "said"),
    [
        ("clause-form", {"formula": "∀x Cat(x) ⇒ Pet(x)"}, "formula: x is used outside its quantifier"),
        ("clause-form", {"formula": "∀x(Cx → Px)"}, "Cx has no arguments"),
        ("clause-form", {"formula": " ↔ ".join("ABCDEFGHIJKL")}, "past the limit of 64 clauses"),
        ("translation", {"sentence": "s", "symbols": {"Cat(x)": "c"}, "formula": "∀x Cats(x)"}, "did you mean 'Cat'"),
        ("translation", {"sentence": "s", "symbols": {"Cat(x)": "c"}, "formula": "∀x Cat(x,x)"}, "number of arguments"),
        ("translation", {"sentence": "s", "symbols": {"Cat(x)": "c"}, "formula": "Cat(x)"}, "no quantifier binds x"),
        ("unification", {"expressions": ["P(x", "y)"]}, "expressions #1: 'P(x' cannot be read.*put quotes"),
        ("resolution", {"clauses": ["P → Q"]}, "clauses #1: should be literals joined by ∨"),
        ("resolution", {"clauses": ["P(a)", "¬P(a,b)"]}, "'P' is used both as"),
        ("resolution", {"premises": TWINS}, "either 'clauses', or 'premises' and a 'goal'"),
        ("resolution", {"premises": TWINS, "goal": "Twin(bo,bo)", "decide": False}, "there is no proof"),
        ("resolution", {"premises": ["P(a)", "a = b"], "goal": "P(b)"}, "reasoning about ="),
        ("resolution", {"premises": ["P(a) ∨ P(b)"], "goal": "∃x P(x)", "extract": True}, "no answer to extract"),
    ],
)
def test_a_bad_problem_is_refused_with_its_place_and_cause(kind, given, said):
    with pytest.raises(examsmith.InputError, match=said.replace("(", r"\(")):
        solved(kind, **given)
