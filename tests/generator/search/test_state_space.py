from itertools import combinations, islice, product

import networkx as nx
import pytest

import examsmith
from generator.errors import InputError
from generator.registry import find_kind
from tests.helpers import drawn, marked, statuses

RIVER = {"river": {}, "start": [3, 3, 1], "goal": [0, 0, 0]}
JUGS = {"jugs": {"capacities": [4, 3]}, "start": [0, 0], "goal": [2, "any"]}
DECANTING = {"jugs": {"capacities": [8, 5, 3], "tap": False}, "start": [8, 0, 0], "goal": [4, 4, 0]}
CROSSING = "331 310 321 300 311 110 221 020 031 010 021 000"


def key(given):
    return examsmith.solve({"kind": "state-space", "given": given, "parts": ["plan", "fewest"]})["key"]


def river_graph(missionaries, cannibals, boat, safe_boat):
    def safe(m, c):
        return m == 0 or m >= c

    banks = product(range(missionaries + 1), range(cannibals + 1))
    banks = [(m, c) for m, c in banks if safe(m, c) and safe(missionaries - m, cannibals - c)]
    return nx.Graph(
        ((m, c, 1), (m2, c2, 0))
        for (m2, c2), (m, c) in combinations(banks, 2)
        if c >= c2 and m - m2 + c - c2 <= boat and (safe(m - m2, c - c2) or not safe_boat)
    )


def jug_graph(start, capacities, tap):
    """A step changes one jug from the tap, or two and not the total; either way a changed jug ends full or empty."""
    states = [s for s in product(*(range(size + 1) for size in capacities)) if tap or sum(s) == sum(start)]

    def is_step(old, new):
        changed = [jug for jug in range(len(old)) if old[jug] != new[jug]]
        return len(changed) == 1 + (sum(old) == sum(new)) and any(new[jug] in (0, capacities[jug]) for jug in changed)

    rim = [s for s in states if any(litres in (0, size) for litres, size in zip(s, capacities, strict=True))]
    return nx.DiGraph(pair for pair in product(rim, rim) if is_step(*pair))


def test_drawn_keys_and_other_plans_agree_with_networkx():
    for problem in drawn("state-space", 120):
        given = problem.data()["given"]
        start = tuple(given["start"])
        graph = river_graph(**given["river"]) if "river" in given else jug_graph(start, **given["jugs"])
        depths = nx.single_source_shortest_path_length(graph, start)
        goals = [s for s in depths if all(g in (x, "any") for x, g in zip(s, given["goal"], strict=True))]
        route = problem.answers["plan"].route
        assert nx.is_path(graph, route) and route[-1] in goals and len(route) - 1 == min(map(depths.get, goals))
        for path in islice(nx.shortest_simple_paths(graph, start, goals[-1]), 3):
            verdict = statuses("state-space", given, plan=str(path), successors=str(list(graph[start])))
            assert set(verdict.values()) == {"correct"}


def test_the_classic_puzzles_take_their_known_number_of_steps():
    """Pressman and Singmaster, Mathematical Gazette 73 (1989), for the river; the decanting is Tartaglia's."""
    four = {"river": {"missionaries": 4, "cannibals": 4, "boat": 3}, "start": [4, 4, 1], "goal": [0, 0, 0]}
    assert [key(given)["fewest"] for given in (RIVER, four, DECANTING)] == ["11", "9", "7"]


@pytest.mark.parametrize(
    "text",
    [
        "(0,0)->(0,3)->(3,0)->(3,3)->(4,2)->(0,2)->(2,0)",
        "（0，3）→（3，0）→（3，3）→（4，2）→（0，2）→（2，0）。",
        "0,3; 3,0; 3,3; 4,2; 0,2; 2,0",
        "1. 4 0\n2. 1 3\n3. 1 0\n4. 0 1\n5. 4 1\n6. 2 3",
        "fill A (4,0), pour A into B (1,3), empty B (1,0), (0,1), (4,1), (2,3)",
        "(0,0)→(4,0)\n(4,0)→(1,3)\n(1,3)→(1,0)\n(1,0)→(0,1)\n(0,1)→(4,1)\n(4,1)→(2,3)",
        r"$(4,0) \to (0,0) \to (4,0) \to (1,3) \to (1,0) \to (0,1) \to (4,1) \to (2,3)$",
        "<4,0> <1,3> <1,0> <0,1> <4,1> <2,3>",
    ],
)
def test_plans_as_people_type_them(text):
    assert statuses("state-space", JUGS, plan=text) == {"plan": "correct"}


def test_the_boat_may_be_written_as_a_side():
    text = " ".join(f"({m},{c},{'RL'[int(b)]})" for m, c, b in CROSSING.split())
    assert [statuses("state-space", RIVER, plan=t)["plan"] for t in (text, CROSSING)] == ["correct"] * 2


FAULTS = [
    (RIVER, "331 310 321 120", "outnumbered", "Step 3, (3, 2, 1) → (1, 2, 0), is illegal. Cannibals outnumber"),
    (RIVER, "331 310 321 210", "outnumbered", "2 to 1 on the right bank"),
    (RIVER, "331 310 311", "boat-empty", "Step 2"),
    (RIVER, "331 300", "boat-overloaded", "3 people cross"),
    (RIVER, "331 310 300", "boat-misplaced", "same bank"),
    (RIVER, "331 310 301", "boat-misplaced", "opposite direction"),
    (RIVER, "331 340", "no-such-state", "0 to 3 cannibals"),
    (RIVER, "331 310", "goal-not-reached", "(3, 1, 0) is not the goal"),
    (JUGS, "(0,0) (2,0)", "measured-by-eye", "Step 1"),
    (JUGS, "(4,0) (2,2)", "measured-by-eye", "Step 2"),
    (JUGS, "(4,0) (2,3)", "water-not-kept", "from 4 to 5"),
    (JUGS, "(0,0) (1,3)", "moves-merged", "two moves"),
    (DECANTING, "(3,5,0) (3,0,0)", "water-not-kept", "from 8 to 3"),
]


@pytest.mark.parametrize(("given", "text", "mistake", "why"), FAULTS)
def test_the_first_illegal_step_is_named_with_why(given, text, mistake, why):
    part = marked("state-space", given, plan=text)["plan"]
    assert part["mistake"] == mistake and why in part["feedback"]


def test_every_mistake_is_reached():
    overlooked = marked("state-space", RIVER, successors="(3,2,0), (3,1,0)")["successors"]
    assert overlooked["score"] == 2
    named = {overlooked["mistake"], *(fault[2] for fault in FAULTS)}
    assert named == {mistake.name for mistake in find_kind("state-space").mistakes}


def test_an_illegal_successor_cancels_a_legal_one():
    part = marked("state-space", RIVER, successors="{(3,2,0), (3,1,0), (2,2,0), (2,3,0)}")["successors"]
    assert (part["score"], part["mistake"]) == (2, "outnumbered")


def test_the_rule_for_the_boat_is_the_problems_own():
    for safe_boat, status in ((True, "wrong"), (False, "correct")):
        river = {"missionaries": 5, "cannibals": 3, "boat": 3, "safe_boat": safe_boat}
        given = {"river": river, "start": [3, 3, 1], "goal": [2, 1, 0]}
        assert statuses("state-space", given, plan="331 210") == {"plan": status}


@pytest.mark.parametrize(
    ("text", "score"),
    [("(0,0)", 0), ("(4,0) (1,3) (1,0)", 3), ("(4,0) (1,3) (1,0) (2,0)", 3), ("(4,0) (1,3) (1,0) (0,0)", 3)],
)
def test_a_failed_plan_earns_for_its_progress(text, score):
    assert marked("state-space", JUGS, plan=text)["plan"]["score"] == score


@pytest.mark.parametrize(
    ("given", "text"),
    [
        (JUGS, "fill A, pour some into B, empty B"),
        (JUGS, "40 13"),
        (JUGS, "(4,0) (1,3) (1.0) (0,1) (4,1) (2,3)"),
        (JUGS, "(4,0) pour(1,2) (1,3) (1,0) (0,1) (4,1) (2,3)"),
        (JUGS, "(4,0) (1,3) (1,0) (0,1) (4,1) (2,3) (0,3)"),
        (RIVER, " ".join(state[:2] + "10"[int(state[2])] for state in CROSSING.split())),
        (RIVER, " ".join(reversed(CROSSING.split()))),
    ],
)
def test_what_may_be_a_right_plan_goes_to_review(given, text):
    assert statuses("state-space", given, plan=text) == {"plan": "review"}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"start": [0], "goal": [1]}, "either 'river' or 'jugs'"),
        (JUGS | {"river": {}}, "either 'river' or 'jugs'"),
        (JUGS | {"start": [0, 0, 0]}, "start: a state of this puzzle has 2 entries"),
        (JUGS | {"start": [5, 0]}, "Jug A holds from 0 to 4"),
        (JUGS | {"goal": [0, "any"]}, "goal: it is 0 steps"),
        (JUGS | {"goal": [2, None]}, "goal #2"),
        (JUGS | {"jugs": {"capacities": [40, 3]}}, "capacities #1"),
        (RIVER | {"start": [1, 2, 1]}, "outnumber"),
        ({"river": {"missionaries": 4, "cannibals": 4}, "start": [4, 4, 1], "goal": [0, 0, 0]}, "can be reached"),
    ],
)
def test_bad_givens(given, message):
    with pytest.raises(InputError, match=message):
        key(given)
