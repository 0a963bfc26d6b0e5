"""A regrade acts on a bank item, wherever it stands."""

import re

import pytest
from click.testing import CliRunner

import examsmith
from examsmith import InputError
from examsmith.cli import examsmith as cli
from tests.helpers import answer_rows, contents, make_exam, read_csv, write_csv

BLUEPRINT = """
questions:
- {id: pick, kind: concept, count: 2, marks: 5, options: {topic: own}, bank: bank.yaml}
- {id: pool, kind: pooling, marks: 5}
"""
BANK = "".join(
    f"- {{id: {name}, topic: own, type: single, text: Define {name}., right: right, wrong: [so-so, bad, worse]}}\n"
    for name in ("alpha", "beta", "gamma")
)


@pytest.fixture
def exam(tmp_path):
    """The folder, and where alpha stands on each paper. All answer it with so-so, and the rest rightly."""
    (tmp_path / "bank.yaml").write_text(BANK)
    data = make_exam(tmp_path, BLUEPRINT, students=9)
    places = [
        next((one["question"] for one in paper["problems"] if one["given"].get("id") == "alpha"), None)
        for paper in data["papers"]
    ]
    assert set(places) == {"pick-1", "pick-2", None}
    rows = [row | ({f"{at}.answer": "so-so"} if at else {}) for row, at in zip(answer_rows(data), places, strict=True)]
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "typed.csv", rows))
    return tmp_path / "exam", places


def test_a_number_that_names_unlike_items_is_refused_with_their_text(exam):
    folder, places = exam
    before = contents(folder)
    for change in (["--void", "1"], ["--full", "pick-1"], ["--accept", "1=B"]):
        refused = CliRunner().invoke(cli, ["regrade", str(folder), *change, "--reason", "why"])
        assert (refused.exit_code, contents(folder)) == (1, before)
    name = re.search(r"(item:\w+) +Define alpha", refused.stderr)[1]
    assert len(examsmith.regrade(folder, void=name, dry_run=True)) == len(list(filter(None, places)))


@pytest.mark.parametrize(
    ("change", "marks"),
    [
        ({"void": "alpha"}, ("10", "10")),
        ({"full": "alpha"}, ("15", None)),
        ({"accept": [("2", "so-so")]}, ("15", None)),
    ],
)
def test_the_item_is_changed_wherever_it_stands_and_restored(exam, change, marks):
    folder, places = exam
    before, paper = read_csv(folder / "gradebook.csv"), f"P{places.index('pick-2') + 1:03}"
    examsmith.regrade(folder, paper=paper, reason="why", **change)
    found = [(row["total"], row.get("out of")) for row in read_csv(folder / "gradebook.csv")]
    assert found == [marks if at else ("15", marks[1] and "15") for at in places]
    assert examsmith.report(folder, formats="html")["overall"]["summary"]["mean"] == 15
    examsmith.regrade(folder, restore="1", reason="why")
    assert read_csv(folder / "gradebook.csv") == before


def test_a_number_on_all_papers_is_asked_for_in_so_many_words(exam):
    folder, _ = exam
    assert {row["max_after"] for row in examsmith.regrade(folder, void="1", paper="all", reason="why")} == {10}
    with pytest.raises(InputError, match="pick-1 was changed on all papers"):
        examsmith.regrade(folder, restore="alpha", reason="why")


def test_the_preview_gives_percentages_and_who_crosses_the_pass_line(tmp_path):
    make_exam(tmp_path, "questions: [{id: a, kind: fnn, marks: 25}, {id: b, kind: pooling, marks: 15}]", students=2)
    marks = [{"student": "001", "a": 23, "b": 0}, {"student": "002", "a": 10, "b": 15}]
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "m.csv", marks))
    shown = CliRunner().invoke(cli, ["regrade", str(tmp_path / "exam"), "--void", "b", "--dry-run"])
    assert [" ".join(line.split()[3:]) for line in shown.stdout.splitlines()[1:]] == [
        "23/40 (57.5%) 23/25 (92%) +34.5% now passes",
        "25/40 (62.5%) 10/25 (40%) -22.5% now fails",
    ]
    assert "1 student(s) gain and 1 lose; 1 now pass and 1 now fail" in shown.stderr


def test_after_a_key_is_corrected_old_marks_are_not_printed_and_a_persons_are_named(exam, tmp_path):
    folder, places = exam
    student, question = next((f"{number:03}", at) for number, at in enumerate(places, start=1) if at)
    examsmith.regrade(folder, give=[(student, question, 1)], reason="appeal")
    (tmp_path / "bank.yaml").write_text(BANK.replace("right: right, wrong: [so-so", "right: so-so, wrong: [right", 1))
    with pytest.warns(UserWarning):
        examsmith.generate(tmp_path / "b.yaml", folder, update=True)
    for write in (examsmith.feedback, examsmith.report):
        with pytest.raises(InputError, match="has been corrected; grade the exam again first"):
            write(folder, formats="html")
    with pytest.warns(UserWarning) as caught:
        assert [row["total"] for row in examsmith.grade(folder) if row["student"] != student] == [15] * 8
    assert f"look at them again: {student} ({question})" in str(caught[0].message)
    assert examsmith.report(folder, formats="html")["files"] == ["report.html"]
