import numpy as np
import pytest

import examsmith
from generator.errors import InputError
from generator.registry import read_problem
from generator.wording import statement
from tests import reference
from tests.helpers import drawn, marked, statuses
from tests.network_reference import agrees

# z1 = (3, -1), h1 = (3, 0), z2 = h2 = (2, 9)
GIVEN = {"inputs": [1, -1], "wh": [[1, -1], [2, 1]], "wx": [[2], [-2]], "bias": [1, 1], "activation": "relu"}


def test_the_key_agrees_with_numpy():
    for problem in drawn("rnn", 120):
        given, expected = problem.given.data(), {}
        h, weights = given["h0"], np.hstack([given["wh"], given["wx"]])
        for t, x in enumerate(given["inputs"], start=1):
            z = expected[f"z{t}"] = weights @ np.concatenate([h, x]) + given["bias"]
            h = expected[f"h{t}"] = reference.activate(given["activation"], z)
            if "output" in given:
                expected[f"y{t}"] = reference.fnn({"input": h, "layers": [given["output"]]})["a1"]
        assert agrees(problem, expected), given


def test_a_published_notebooks_forward_pass():
    """github.com/iABC2XYZ/abc, RNN/Chapter08, notebook 1. It multiplies rows, so its matrices are transposed."""
    given = {"inputs": [1, 2], "wh": [[0.1, 0.3], [0.2, 0.4]], "wx": [[0.5], [0.6]], "bias": [0.1, -0.1], "decimals": 8}
    given["output"] = {"weights": [[1, 2]], "bias": [0.1]}
    assert examsmith.solve({"kind": "rnn", "given": given, "parts": ["h1", "y1", "h2", "y2"]})["key"] == {
        "h1": "[0.53704957, 0.46211716]",
        "y1": "1.56128388",
        "h2": "[0.85973818, 0.88366641]",
        "y2": "2.72707101",
    }


def test_a_wrong_state_is_carried_through_time():
    found = statuses("rnn", GIVEN, z1="4, -1", h1="4, 0", z2="3, 11", h2="3, 11")
    assert found == {"z1": "partial", "h1": "carried", "z2": "carried", "h2": "carried"}


def test_reading_sigma_as_the_sigmoid_is_named():
    assert marked("rnn", GIVEN, z1="3, -1", h1="0.953, 0.269")["h1"]["mistake"] == "sigma-as-sigmoid"


@pytest.mark.parametrize(("language", "named"), [("en", "stands for"), ("zh", "激活函数")])
def test_the_statement_names_the_activation(language, named):
    text = statement(read_problem({"kind": "rnn", "given": GIVEN}), language).markdown
    assert any(named in line and "ReLU" in line for line in text.splitlines())


@pytest.mark.parametrize("typed", ["h_2 = (2, 9)^T", "h₂＝【2，9】", "[[2], [9]]", "2\n9"])
def test_answers_as_people_type_them(typed):
    assert statuses("rnn", GIVEN, h2=typed) == {"h2": "correct"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"wh": [[1, 2]]}, "wh.*square"),
        ({"wh": "I"}, "wh.*list"),
        ({"wx": [[1, 2]]}, "wx.*2 × 1"),
        ({"h0": [0]}, "h0.*2 rows"),
        ({"inputs": [1] * 7}, "inputs.*6 steps"),
        ({"inputs": [1, [1, 2]]}, "inputs.*2 entries"),
        ({"output": {"weights": [[1]]}}, "output.*2 weights"),
    ],
)
def test_a_bad_given_is_refused_with_its_place_and_cause(change, message):
    with pytest.raises(InputError, match=message):
        examsmith.solve({"kind": "rnn", "given": GIVEN | change})
