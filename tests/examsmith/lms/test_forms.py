import pytest

from examsmith.lms.forms import form_of
from generator.registry import read_problem

TREE = read_problem({"kind": "alpha-beta", "given": {"tree": [[3, 5], [2, 9]]}})


@pytest.mark.parametrize("entries", [["3", "=3", "<=2"], ["A=3", "B=3", "C≤2"]])
def test_a_label_may_name_its_node(entries):
    form = form_of(TREE.answers["nodes"], "en")
    assert all(entry in field.accepted for entry, field in zip(entries, form.fields, strict=True))
    assert form.answer(entries).replace("<=", "≤") == "A=3, B=3, C≤2"
