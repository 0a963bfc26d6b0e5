"""`examsmith demo`."""

import csv

import pytest
from click.testing import CliRunner

from examsmith.cli import examsmith
from examsmith.exams.exam import read_exam
from examsmith.scanning.simulation import scripts


def demo(*arguments):
    return CliRunner().invoke(examsmith, ["demo", *map(str, arguments)], catch_exceptions=False)


def test_the_demonstration_is_scanned_and_says_what_to_do_next(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = demo("--students", 1, "--lang", "zh")
    assert result.exit_code == 0
    assert result.output.endswith("examsmith mark demo\n")
    assert read_exam(tmp_path / "demo").language == "zh"
    with (tmp_path / "demo" / "readings.csv").open(encoding="utf-8-sig") as file:
        assert {row["status"] for row in csv.DictReader(file)} >= {"accepted", "blank"}


def test_a_folder_that_is_in_use_is_left_alone(tmp_path):
    (tmp_path / "exam.json").write_text("a real exam")
    result = demo(tmp_path)
    assert result.exit_code == 1
    assert "needs a new folder" in result.output
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"exam.json": "a real exam"}


def test_a_demonstration_that_fails_midway_leaves_nothing(tmp_path, monkeypatch):
    def fail(pages, path):
        raise RuntimeError

    monkeypatch.setattr(scripts, "save_scan", fail)
    with pytest.raises(RuntimeError):
        demo(tmp_path / "demo", "--students", 1)
    assert not list(tmp_path.iterdir())
