import pytest

from generator.answers.selection import Terms
from generator.text import Text
from graders.judgement import Expected
from graders.reading.parsing import Undecided
from graders.selection import terms
from tests.helpers import statuses


def key(right, others="", form="sequence"):
    names = [Text(name, name) for name in right.split()]
    return Terms((tuple(names),), (*names, *(Text(name, name) for name in others.split())), form)


PATH, RULES, VALUE = key("S C B G", "A D"), key("r2 r7 r3", "r1"), key("Chengdu", "Wuhan Robot", "one")


@pytest.mark.parametrize(
    ("asked", "typed"),
    [
        (PATH, "SCBG"),
        (PATH, "S-C, C-B, B-G"),
        (PATH, "(S,C),(C,B),(B,G)"),
        (PATH, "CLOSED = [S, C, B (reopened), G]"),
        (PATH, "S (f=8) -> C (f=8) -> B -> G (cost 10)"),
        (PATH, "①S ②C ③B ④G"),
        (PATH, "S到C到B到G"),
        (RULES, "r2(失败), r7, r3 (N)"),
        (RULES, "Cycle 1: r2; Cycle 2: r7; Cycle 3: r3"),
        (RULES, "rules 2, 7 and 3"),
        (VALUE, "origin = chengdu (inherited from Robot)"),
    ],
)
def test_names_are_read_among_their_notes(asked, typed):
    assert terms.judge(terms.read(typed, asked).reply, Expected(asked)).share == 1


@pytest.mark.parametrize(
    ("asked", "typed"), [(PATH, "S C B G (or A)"), (PATH, "S C X G"), (VALUE, "not Chengdu"), (VALUE, "wrong: Chengdu")]
)
def test_a_note_that_may_change_the_answer_goes_to_review(asked, typed):
    with pytest.raises(Undecided):
        terms.read(typed, asked)


def test_values_are_read_with_their_working():
    nodes = "MIN: B=min(4,18)=4; C=min(15,14)=14\nMAX: A=max(4,14)=14"
    assert statuses("minimax", {"tree": [[4, 18], [15, 14]]}, nodes=nodes) == {"nodes": "correct"}
    layer = {"input": [1], "layers": [{"weights": [[1], [2]], "activation": "sigmoid"}]}
    assert statuses("fnn", layer, a1="σ(1)=0.731, σ(2)=0.881") == {"a1": "correct"}
