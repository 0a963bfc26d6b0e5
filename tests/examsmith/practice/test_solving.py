import pytest

from examsmith.practice import notations, solver_forms
from examsmith.practice.catalogue import catalogue
from examsmith.practice.exercises import draw
from examsmith.practice.solving import Solved, solve
from generator.registry import find_kind, read_problem


def solved(name, typed, language="en"):
    kind = find_kind(name)
    return solve(kind, solver_forms.tidied(solver_forms.form_of(kind), typed), language)


@pytest.mark.parametrize("topic", [one for one in catalogue().values() if not one.items], ids=lambda one: one.name)
def test_each_example_comes_back_from_its_form(topic):
    for level, language in zip(topic.levels, ("zh", "en", "zh"), strict=True):
        problem, fields = draw(topic, level, "example"), solver_forms.form_of(topic.kind)
        values = solver_forms.tidied(fields, solver_forms.values_of(topic.kind, problem.given, language))
        typed = read_problem({"kind": topic.name, "given": solver_forms.data_in(fields, values)})
        assert typed.key(language) == problem.key(language)
        assert isinstance(solve(topic.kind, values, language), Solved)


@pytest.mark.parametrize("matrix", ["1 2\r\n3 9", "[[1,2],[3,9]]", "[1 2; 3 9]", "１，２\n３，９", "1\t2\n3\t18/2\n"])
def test_matrices_are_read_as_people_type_them(matrix):
    assert solved("pooling", {"input": matrix, "window": "2x2"}).keys[0][1].markdown == "$9$"


@pytest.mark.parametrize(
    ("notation", "typed", "read"),
    [
        (notations.MATRIX, "1\n2\n-3", [["1"], ["2"], ["-3"]]),
        (notations.MATRIX, "[[1], [2]]", [["1"], ["2"]]),
        (notations.MATRIX, "0.5 -1", [["1/2", "-1"]]),
        (notations.MATRIX, "1 -1\n0 2", [["1", "-1"], ["0", "2"]]),
        (notations.MATRIX, r"\begin{bmatrix}1 & 2 \\ 3 & 4\end{bmatrix}", [["1", "2"], ["3", "4"]]),
        (notations.STACK, "1 2\r\n\r\n3 4", [[["1", "2"]], [["3", "4"]]]),
        (
            notations.STACK,
            "[[[1, 2], [3, 4]],\n [[5, 6], [7, 8]]]",
            [[["1", "2"], ["3", "4"]], [["5", "6"], ["7", "8"]]],
        ),
    ],
)
def test_a_matrix_keeps_its_shape_in_any_notation(notation, typed, read):
    assert notation.read(typed) == read


@pytest.mark.parametrize("tree", ["[[3, 12], [2, 4]]", "(3 12) (2 4)", "3 12\n2 4", "【【3，12】，【2，4】】"])
def test_trees_are_read_as_people_type_them(tree):
    assert solved("minimax", {"tree": tree}).keys[0][1].markdown == "$3$"


@pytest.mark.parametrize(
    ("name", "typed", "box", "message"),
    [
        ("pooling", {"input": "1 2\n3", "window": "1"}, "input", "Input: #2: this row has 1 entries"),
        ("pooling", {"input": "1 inf\n3 4", "window": "1"}, "input", "finite"),
        ("pooling", {"input": "1 2\n3 4"}, "window", "Window: fill this in"),
        ("fnn", {"input": "1", "layers.3.weights": "1", "layers.3.bias": "b"}, "layers.0.bias", "Layers 1 › Bias"),
        ("minimax", {"tree": "[[1, 2]"}, "tree", "Game tree: the brackets"),
        ("minimax", {"tree": "[" * 1500 + "]" * 1500}, "tree", "too deep"),
        ("a-star", {"h": "A 3"}, "h", "NAME: VALUE"),
        ("pooling", {"input": "1 " * 300, "window": "1"}, "", "250 numbers"),
    ],
)
def test_a_fault_names_its_box(name, typed, box, message):
    fault = solved(name, typed)
    assert fault.box == box and message in fault.message.en
