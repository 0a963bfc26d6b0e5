import json
from zipfile import ZipFile

import pytest

import examsmith
from examsmith.lms.forms import form_of
from generator.registry import read_problem

ALPHA_BETA = {"id": "q", "kind": "alpha-beta", "parts": ["nodes"], "marks": 4}
TREE = read_problem({"kind": "alpha-beta", "given": {"tree": [[3, 5], [2, 9]]}})


@pytest.mark.parametrize("entries", [["3", "=3", "<=2"], ["A=3", "B=3", "C≤2"]])
def test_a_label_may_name_its_node(entries):
    form = form_of(TREE.answers["nodes"], "en")
    assert all(entry in field.accepted for entry, field in zip(entries, form.fields, strict=True))
    assert form.answer(entries).replace("<=", "≤") == "A=3, B=3, C≤2"


def test_moodle_and_qti_give_advice_on_the_same_mistakes(tmp_path):
    blueprint = {"title": "t", "sections": [{"title": "s", "questions": [ALPHA_BETA]}]}
    (tmp_path / "b.yaml").write_text(json.dumps(blueprint))
    examsmith.generate(tmp_path / "b.yaml", tmp_path / "exam", versions=4, seed=1, formats="md")
    examsmith.export(tmp_path / "exam", "moodle", tmp_path / "bank.xml")
    examsmith.export(tmp_path / "exam", "qti21", tmp_path / "bank.zip")
    with ZipFile(tmp_path / "bank.zip") as package:
        qti = "".join(package.read(name).decode() for name in package.namelist() if name.endswith(".xml"))

    def advised(text):
        return {mistake.name for mistake in TREE.kind.mistakes if mistake.advice.en[:30] in text}

    assert advised(qti) == advised((tmp_path / "bank.xml").read_text("utf-8")) >= {"bounds-reversed"}
