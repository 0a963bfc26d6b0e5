import examsmith
from tests.helpers import marked, statuses

# z1 = (4, -2), a1 = (4, 0), z2 = (9, -1), a2 = (9, -1).
NETWORK = {
    "input": [1, 2],
    "layers": [
        {"weights": [[1, 1], [2, -3]], "bias": [1, 2], "activation": "relu"},
        {"weights": [[2, 1], [-1, 5]], "bias": [1, 3]},
    ],
}
ATTENTION = {"q": [[1]], "k": [[2], [0]], "v": [[30], [-10]]}


def test_one_slip_costs_once():
    found = statuses("fnn", NETWORK, z1="5, -2", a1="5, 0", z2="11, -2", a2="11, -2")
    assert list(found.values()) == ["partial", "carried", "carried", "carried"]


def test_the_key_is_still_right_after_a_slip():
    assert list(statuses("fnn", NETWORK, z1="5, -2", a1="4, 0", z2="9, -1").values()) == [
        "partial",
        "correct",
        "correct",
    ]


def test_a_slip_is_carried_across_a_blank():
    assert statuses("fnn", NETWORK, z1="5, -2", z2="11, -2")["z2"] == "carried"


def test_a_second_slip_is_marked_against_the_first():
    z2 = marked("fnn", NETWORK, z1="5, -2", a1="5, 0", z2="11, 7")["z2"]
    assert (z2["status"], z2["score"]) == ("partial", 1)


def test_a_wrong_shape_is_not_carried():
    assert statuses("fnn", NETWORK, z1="5, -2, 3", a1="4, 0") == {"z1": "wrong", "a1": "correct"}


def test_after_an_unreadable_part_a_mismatch_goes_to_a_person():
    found = statuses("fnn", NETWORK, z1="five and minus two", a1="5, 0", z2="9, -1")
    assert found == {"z1": "review", "a1": "review", "z2": "correct"}


def test_a_score_with_a_part_in_review_is_provisional():
    verdict = examsmith.check({"kind": "fnn", "given": NETWORK, "answers": {"z1": "4, -2", "a1": "?"}})
    assert (verdict["score"], verdict["provisional"], verdict["parts"]["a1"]["score"]) == (2, True, None)


def test_guesses_earn_nothing_and_are_not_carried():
    for z1, a1 in (("0, 0", "0, 0"), ("7, 7", "7, 7"), ("1, 2", "1, 2")):
        assert statuses("fnn", NETWORK, z1=z1, a1=a1) == {"z1": "wrong", "a1": "wrong"}


def test_working_on_from_rounded_values_is_correct_and_not_carried():
    # The exact output is 25.232.
    assert set(statuses("attention", ATTENTION, weights="0.881, 0.119", output="25.24").values()) == {"correct"}
    assert set(statuses("attention", ATTENTION, weights="0.88, 0.12", output="25.2").values()) == {"correct"}
    assert statuses("attention", ATTENTION, weights="0.881, 0.119", output="25.2")["output"] == "wrong"


def test_a_mistake_is_named_on_the_students_own_values():
    z2 = marked("fnn", NETWORK, z1="5, -2", a1="5, 0", z2="10, -5")["z2"]
    assert z2["mistake"] == "bias-left-out"
    assert "z = Wa + b" in z2["feedback"]


def test_a_mistake_in_a_later_layer_alone_is_named():
    assert marked("fnn", NETWORK, z2="8, -4")["z2"]["mistake"] == "bias-left-out"


def test_rows_as_windows():
    problem = {
        "input": [[1, 2, 0, 3], [4, 1, 1, 2], [0, 5, 2, 2], [3, 1, 0, 4]],
        "kernel": [[1, 2], [3, -1]],
        "stride": 2,
    }
    assert marked("convolution", problem, output="2 7; 14 1")["output"]["mistake"] == "rows-as-windows"


def test_a_wrong_move_is_not_blamed_on_a_mistake_that_the_other_parts_rule_out():
    tree = {"tree": [[3, 4], [1, 9]]}
    assert marked("alpha-beta", tree, value="9", move="C")["move"]["mistake"] == "largest-leaf"
    assert marked("alpha-beta", tree, value="3", move="C")["move"]["mistake"] is None


def test_search_carries_nothing():
    assert statuses("alpha-beta", {"tree": [[3, 4], [1, 9]]}, value="?", move="C") == {
        "value": "review",
        "move": "wrong",
    }


def test_wild_scores_that_leave_nothing_to_work_out_go_to_a_person():
    problem = {"q": [[1, 1]], "k": [[2, 0], [0, 1]], "v": [[3, 5], [-1, 2]]}
    found = statuses("attention", problem, scores="40, 9", weights="1, 0", output="3, 5")
    assert list(found.values()) == ["wrong", "review", "review"]


def test_a_zero_that_a_named_mistake_gives_is_no_guess():
    network = {"input": [1, 2], "layers": [{"weights": [[2, -1]], "bias": [3], "activation": "sigmoid"}]}
    assert statuses("fnn", network, z1="0", a1="0.5") == {"z1": "wrong", "a1": "carried"}
