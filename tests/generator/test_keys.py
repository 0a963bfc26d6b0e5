import json

import numpy as np
import pytest

from generator.registry import read_problem
from tests import reference
from tests.helpers import KINDS, NUMERIC, drawn


@pytest.mark.parametrize("kind", NUMERIC)
def test_printed_keys_agree_with_scipy(kind):
    for problem in drawn(kind):
        expected, key = getattr(reference, kind)(problem.data()["given"]), problem.key("en")
        assert key.keys() == expected.keys()
        if "size" in key:
            assert key.pop("size") == "{}x{}".format(*expected["size"])
        for part, text in key.items():
            printed, exact = np.atleast_2d(json.loads(text)), np.atleast_2d(expected[part])
            assert printed.shape == exact.shape
            assert np.abs(printed - exact).max() <= 0.0005 + 1e-9, (problem.data(), part)


def test_game_tree_keys_agree_with_minimax_and_negamax():
    for problem in drawn("alpha-beta"):
        given, key = problem.data()["given"], problem.key("en")
        nodes, seen, first = reference.node_names(given["tree"]), reference.leaves_seen(given), given["root"] == "max"
        true = {name: reference.minimax(node, first == (len(path) % 2 == 0)) for path, (name, node) in nodes.items()}
        assert int(key["value"]) == true["A"] == true[key["move"]]
        assert key["move"] in [name for path, (name, _) in nodes.items() if len(path) == 1]
        unseen = {name for path, (name, node) in nodes.items() if not isinstance(node, list) and path not in seen}
        assert set(key["pruned"].split(", ")) == unseen
        visited = {nodes[leaf[:depth]][0] for leaf in seen for depth in range(len(leaf))}
        labels = problem.answers["nodes"].right
        assert labels.keys() == visited
        for name, ((relation, value), *_) in labels.items():
            assert {"=": true[name] == value, "≤": true[name] <= value, "≥": true[name] >= value}[relation]


@pytest.mark.parametrize("kind", KINDS)
def test_a_stored_problem_reads_back_the_same(kind):
    for problem in drawn(kind, 60):
        again = read_problem(json.loads(json.dumps(problem.data())))
        assert (again.data(), again.key("en")) == (problem.data(), problem.key("en"))


@pytest.mark.parametrize(
    ("kind", "given", "part", "key"),
    [
        ("pooling", {"input": [[-5, -2], [-7, -9]], "window": 2, "padding": 1}, "output", "[[-5, -2], [-7, -9]]"),
        ("pooling", {"input": [[1, 2, 6]], "window": [1, 2], "mode": "average", "ceil": True}, "output", "[1.5, 6]"),
        ("pooling", {"input": [[0.1, 0.2]], "window": [1, 2], "mode": "average", "decimals": 1}, "output", "0.2"),
        ("fnn", {"input": ["1/3"], "layers": [{"weights": [[3]]}]}, "z1", "1"),
        (
            "fnn",
            {"input": [1], "layers": [{"weights": [[900], [899]], "activation": "softmax"}]},
            "a1",
            "[0.731, 0.269]",
        ),
        ("alpha-beta", {"tree": [4, [4, 9]]}, "pruned", "E"),
        ("alpha-beta", {"tree": [4, [4, 9]], "cut_on_equal": False}, "pruned", "none"),
        ("alpha-beta", {"tree": [4, [4, 1]]}, "move", "B"),
    ],
)
def test_corners(kind, given, part, key):
    assert read_problem({"kind": kind, "given": given}).key("en")[part] == key
