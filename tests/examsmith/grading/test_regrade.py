from datetime import datetime

import pytest
from click.testing import CliRunner

import examsmith
from examsmith import InputError
from examsmith.cli import examsmith as cli
from tests.helpers import answer_rows, contents, make_exam, read_csv, write_csv

BLUEPRINT = """
questions:
- {id: pick, kind: concept, marks: 2, options: {type: single, item: q}, bank: bank.yaml}
- {id: pool, kind: pooling, marks: 4, given: {input: [[1, 2, 3, 4]], window: [1, 2], mode: average}}
- id: say
  kind: translation
  marks: 4
  given: {sentence: All cats purr., symbols: {Cat(x): x is a cat, Purr(x): x purrs}, formula: "∀x(Cat(x) → Purr(x))"}
"""
BANK = "- {id: q, type: single, text: Pick one, right: one, wrong: [two, three, four]}"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bank.yaml").write_text(BANK)
    rows = answer_rows(make_exam(tmp_path, BLUEPRINT, students=5))
    rows[1] |= {"pick.answer": "two", "pool.output": "9 7", "say.formula": "∃x(Cat(x) ∧ Purr(x))"}
    rows[2] |= {"pick.answer": "two", "pool.output": "[18/2, 7.0]", "say.formula": "¬∀y(Purr(y) → ¬Cat(y))"}
    rows[3] |= {"pick.answer": "three"}
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "typed.csv", rows[:4]))
    return tmp_path / "exam"


def totals(folder):
    return [row["total"] for row in read_csv(folder / "gradebook.csv")]


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ({"void": "pool"}, ["6", "0", "0", "4", ""]),
        ({"full": "2"}, ["10", "4", "4", "8", ""]),
        ({"marks": {"pick": 5}}, ["13", "0", "0", "8", ""]),
        ({"accept": [("pool.output", "9, 7")]}, ["10", "4", "4", "8", ""]),
        ({"accept": [("say", "∃z(Purr(z) ∧ Cat(z))")]}, ["10", "4", "4", "8", ""]),
        ({"accept": [("pick", "two")], "paper": "P001"}, ["10", "2", "2", "8", ""]),
        ({"give": [("2", "pool", "1.5"), ("005", "say", 4)]}, ["10", "1.5", "0", "8", "4"]),
    ],
)
def test_a_regrade_and_its_dry_run_agree_and_it_lasts(folder, change, after):
    before = contents(folder)
    planned = examsmith.regrade(folder, dry_run=True, **change)
    assert contents(folder) == before
    assert examsmith.regrade(folder, reason="why", **change) == planned != []
    assert totals(folder) == after
    examsmith.grade(folder, folder.parent / "typed.csv")
    assert totals(folder) == after


def test_the_command_lists_who_gains_and_loses_and_logs_it(folder):
    change = ["regrade", str(folder), "--marks", "pool=2", "--accept", "say=∃x(Cat(x)∧Purr(x))"]
    assert CliRunner().invoke(cli, change).exit_code == 2
    done = CliRunner().invoke(cli, [*change, "--by", "吴老师", "--reason", "=unclear"])
    assert done.stdout.splitlines()[1].split() == ["002", "Name", "2", "0/10", "(0%)", "4/8", "(50%)", "+50%"]
    assert "2 student(s) gain and 1 lose; 0 now pass and 0 now fail" in done.stderr
    log = [row for row in read_csv(folder / "changes.csv") if row["who"] == "吴老师"]
    assert [row["what"] for row in log] == ["pool marks", "say also accepts", *["total"] * 4]
    assert (log[0]["why"], log[0]["before"], log[0]["after"]) == ("'=unclear", "4", "2")
    assert datetime.fromisoformat(log[0]["when"]).tzinfo


def test_an_appeal_outlasts_the_same_sheet_but_not_a_corrected_one(tmp_path):
    make_exam(tmp_path, "questions: [{id: q, kind: pooling, marks: 9}]")
    folder, sheet = tmp_path / "exam", [{"student": "001", "q": 3}]
    examsmith.grade(folder, write_csv(folder / "m.csv", sheet))
    examsmith.regrade(folder, give=[("001", "q", 5)], reason="appeal")
    assert examsmith.grade(folder, folder / "m.csv")[0]["total"] == 5
    assert examsmith.grade(folder, write_csv(folder / "m.csv", [sheet[0] | {"q": 6}]))[0]["total"] == 6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"void": "poool"}, "did you mean 'pool'"),
        ({"marks": {"pool": "0"}}, "above 0"),
        ({"accept": [("pick", "B")]}, "differs from paper to paper"),
        ({"give": [("001", "pool", 5)]}, "from 0 to 4"),
        ({"give": [("077", "pool", 1)]}, "unknown student"),
        ({"sat": {"001": "Z"}}, "unknown paper"),
    ],
)
def test_a_bad_regrade_changes_nothing(folder, change, message):
    before = contents(folder)
    with pytest.raises(InputError, match=message):
        examsmith.regrade(folder, full="say", reason="why", **change)
    assert contents(folder) == before
