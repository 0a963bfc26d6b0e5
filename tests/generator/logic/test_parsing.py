from random import Random

import pytest

from generator.first_order.parsing import Unreadable, parse_formula, tidy
from generator.first_order.printing import show
from tests.helpers import drawn
from tests.logic_students import mutated


def read(text):
    return parse_formula(tidy(text))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("~A & B | C -> D -> E <-> F", "((¬A ∧ B) ∨ C → (D → E)) ↔ F"),
        ("∀x P(x) → Q", "(∀x)P(x) → Q"),
        ("∀x. P(x) → Q(x) v R(x)", "(∀x)(P(x) → Q(x) ∨ R(x))"),
        ("A ∧ ∃y: P(y) ∨ B", "A ∧ (∃y)(P(y) ∨ B)"),
        ("∀x, P(x) & Q(x)", "(∀x)(P(x) ∧ Q(x))"),
        ("∀x∃yNear(x,y)", "(∀x)(∃y)Near(x,y)"),
        ("∀x,y(P(x,y))", "(∀x)(∀y)P(x,y)"),
        ("∀xy P(x,y)", "(∀x)(∀y)P(x,y)"),
        ("(Ax)(Ey)P(x,y)", "(∀x)(∃y)P(x,y)"),
        ("∀item Cheap(item)", "(∀item)Cheap(item)"),
        ("all x (dog(x) implies not cat(x))", "(∀x)(dog(x) → ¬cat(x))"),
        ("all(x) and some(y)", "all(x) ∧ some(y)"),
        (r"$\forall x\,\left(\neg\text{Red}(x) \vee x_{1} \ne x\right)$", "(∀x)(¬Red(x) ∨ x1 ≠ x)"),
        (r"P /\(Q \/ R)", "P ∧ (Q ∨ R)"),
        ("（∀ｘ）（红（ｘ）→﹁熟（ｘ，苹果））", "(∀x)(红(x) → ¬熟(x,苹果))"),
        ("P或Q且非R", "P ∨ (Q ∧ ¬R)"),
        ("非洲(x) ∧ ～P ∧ !Q ∧ ┐R ∧ -S", "非洲(x) ∧ ¬P ∧ ¬Q ∧ ¬R ∧ ¬S"),
        ("∃!x P(x)", "(∃u)(∀x)(P(x) ↔ x = u)"),
        ("∄x x =/= f(0)", "¬(∃x)(x ≠ f(0))"),
        ("P ⊕ Q", "P ⊕ Q"),
        ("Empty(nil) ∨ NIL", "Empty(nil)"),
    ],
)
def test_a_formula_is_read_as_people_type_it(typed, meant):
    assert show(read(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("∀x(P(x) → ", "ends too soon, after “∀x(P(x) →”"),
        ("∀x(P(x) → Q(x)", "bracket is not closed"),
        ("P(x) Q(x)", "stopped at “Q(x)”, after “P(x)”"),
        ("∀x∈S P(x)", "stopped at “∈S P(x)”"),
        ("∀x(x → P(x))", "“x” stands where a formula should"),
        ("¬" * 500 + "P", "60 levels deep"),
        ("P → " * 400 + "P", "60 levels deep"),
        ("∀x" * 400 + "P(x)", "60 levels deep"),
        ("P ∧ " * 600 + "P", "2000 characters"),
    ],
)
def test_what_cannot_be_read_is_pointed_at(typed, said):
    with pytest.raises(Unreadable) as error:
        read(typed)
    assert said in error.value.reason.en


def test_what_is_printed_is_read_back_as_the_same_formula():
    rng = Random(0)
    for problem in drawn("translation", 300):
        formula = read(show(mutated(problem.answers["formula"].readings[0], rng)))
        assert read(show(formula)) == formula
