import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

import examsmith
from examsmith.cli import examsmith as command
from tests.helpers import KINDS, answer_rows, read_csv, write_csv

POOLING = {"kind": "pooling", "given": {"input": [[1, 2], [3, 4]], "window": 2}}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, stdin=None, status=0):
    result = CliRunner().invoke(command, line, input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_kinds():
    assert {kind["name"] for kind in lines(run("kinds --json"))[0]} == set(KINDS)
    assert "卷积" in run("kinds --lang zh").stdout
    assert "rows-as-windows" in run("kinds convolution").stdout


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("kind", KINDS)
def test_draw_solve_and_check_form_a_pipeline(kind, lang):
    drawn = run(f"draw {kind} --seed 5 --count 2 --level hard --lang {lang} --json")
    assert lines(drawn) == examsmith.draw(kind, seed=5, count=2, level="hard", lang=lang)
    solved = lines(run(f"solve - --json --lang {lang}", drawn.stdout))
    answered = "\n".join(json.dumps({**problem, "answers": problem["key"]}) for problem in solved)
    assert [verdict["score"] / verdict["max"] for verdict in lines(run("check - --json", answered))] == [1, 1]
    shown = run(f"solve - --lang {lang}", drawn.stdout).stdout
    assert "\\" not in shown
    assert all(line in shown for text in solved[0]["key"].values() for line in text.splitlines())
    assert len(run(f"draw {kind} --seed 5 --count 2 --level hard --lang {lang}").stdout) < len(shown)


def test_set_lays_options_over_the_level():
    given = lines(run("draw convolution --set stride=1,2 --set flip=true --set kernel-size=2x3 --json"))[0]["given"]
    assert (given["stride"], given["flip"], len(given["kernel"][0])) == ([1, 2], True, 3)
    assert "did you mean 'stride'" in run("draw convolution --set strid=1", status=1).stderr


def test_a_bad_problem_does_not_stop_the_others():
    good = json.dumps({**POOLING, "answers": {"output": "4"}})
    bad = ["{oops", "[" * 100_000, "7", json.dumps({**POOLING, "answers": {"outptu": "4"}}), "x" * 2**21]
    *errors, verdict = lines(run("check - --json", "\n".join([*bad, "", good]), status=1))
    assert [error["error"].split(":")[0] for error in errors] == [f"standard input, line {n}" for n in range(1, 6)]
    assert verdict["parts"]["output"] == {"status": "correct", "score": 1, "max": 1, "mistake": None, "feedback": ""}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.yaml", "kind: pooling\ngiven: {input: [[1, 2], [3, 4]], window: 2}\nanswers:\n  output: [[4]]\n"),
        ("p.yaml", "- {kind: pooling, given: {input: [[10]], window: 1}, answers: {output: 010}}"),
        ("p.json", json.dumps([{**POOLING, "answers": {"output": 4}}], indent=1)),
        ("p.txt", (json.dumps({**POOLING, "answers": {"output": "4"}}) + "\r\n") * 2),
    ],
)
def test_problem_files(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode("utf-16"))
    assert "Pooling: 1/1" in run(f"check {name}").stdout


def test_a_fault_in_a_problem_file_has_a_line(tmp_path):
    (tmp_path / "p.yaml").write_text("- kind: pooling\n  given:\n    input: [[1]]\n    window: big\n")
    assert "p.yaml, line 4: given > window" in run("solve p.yaml", status=1).stderr


def test_exit_statuses():
    assert "missing.yaml: no such file" in run("solve missing.yaml", status=1).stderr
    assert "not an exam folder" in run("grade . r.csv", status=1).stderr
    assert "unknown format" in run("generate -o x --format pfd", status=1).stderr
    assert "not both" in run("generate -o x --versions 2 --roster r.csv", status=2).stderr
    assert "NAME=VALUE" in run("draw fnn --set sizes", status=2).stderr


def test_from_init_to_the_gradebook(tmp_path, monkeypatch):
    monkeypatch.setattr("examsmith.cli.display._LONG_JOB", 4)
    run("init")
    assert "already exists" in run("init", status=1).stderr
    generated = run("generate blueprint.yaml -o exam --versions 4 --format html --seed 1")
    assert (generated.stdout, "Printing: 4/4" in generated.stderr) == ("", True)
    write_csv(tmp_path / "r.csv", answer_rows(json.loads((tmp_path / "exam/exam.json").read_bytes())))
    run("grade exam r.csv")
    assert [row["total"] for row in read_csv(tmp_path / "exam/gradebook.csv")] == ["100"] * 4


def test_output_is_utf8_whatever_the_locale():
    legacy = {**os.environ, "PYTHONIOENCODING": "cp1252", "LC_ALL": "C", "PYTHONUTF8": "0"}
    output = subprocess.check_output([sys.executable, "-m", "examsmith", "draw", "fnn", "--lang", "zh"], env=legacy)
    assert "前馈" in output.decode()


def test_help_loads_nothing_heavy():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, examsmith.cli; print(*sys.modules)"], text=True
    )
    assert not {"pydantic", "rich", "jinja2", "lark", "typst", "numpy", "mpmath"} & set(loaded.split())
