"""A run that is killed, or meets a file that Excel has locked, loses nothing."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import examsmith
from examsmith import InputError
from examsmith.exams.folder import locked
from tests.helpers import answer_rows, contents, editing, make_exam, write_csv

BLUEPRINT = "questions: [{id: pool, kind: pooling, marks: 4}]"


@contextmanager
def moments(home, monkeypatch):
    """Copies of a folder as a kill would leave it, just before each step that changes what it holds."""
    copies = []

    def watching(step):
        def watched(path, *more, **named):
            if Path(path).is_relative_to(home):
                copies.append(shutil.copytree(home, home.with_name(f"killed-{len(copies)}")))
            return step(path, *more, **named)

        return watched

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "rmdir"):
            patch.setattr(os, name, watching(getattr(os, name)))
        yield copies
    assert len(copies) > 2


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return (tmp_path / "home").resolve()


def shown(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith((".lock", "earlier/"))}


def in_review(home):
    rows = answer_rows(make_exam(home, BLUEPRINT))
    rows[0]["pool.output"] = "see overleaf"
    examsmith.grade(home / "exam", write_csv(home / "typed.csv", rows))
    with editing(home / "exam/review.xlsx", 2) as [row]:
        row["mark"].value = 3
    return home / "exam"


@pytest.mark.parametrize("there", ["an empty folder", "an exam"])
def test_generate_killed_at_any_step(home, monkeypatch, there):
    (home / "exam").mkdir()
    if there == "an exam":
        make_exam(home, BLUEPRINT, seed="old")
    old = contents(home / "exam")
    with moments(home, monkeypatch) as copies:
        make_exam(home, BLUEPRINT, force=True)
    for copy in copies:
        make_exam(copy, BLUEPRINT, force=True)
        assert contents(copy / "exam") == contents(home / "exam")
        assert not old or contents(copy / "exam.old") == old


def test_a_redraw_killed_at_any_step_never_leaves_papers_and_keys_apart(home, monkeypatch):
    make_exam(home, BLUEPRINT)
    old = shown(home / "exam")
    with moments(home, monkeypatch) as copies:
        examsmith.generate(output=home / "exam", redraw="pool")
    for copy in copies:
        examsmith.generate(output=copy / "exam", update=True)
        assert shown(copy / "exam") in (old, shown(home / "exam"))


def test_grade_killed_at_any_step(home, monkeypatch):
    folder = in_review(home)
    with moments(home, monkeypatch) as copies:
        examsmith.grade(folder)
    for copy in copies:
        assert [row["total"] for row in examsmith.grade(copy / "exam")] == [3, 4, 4]
        assert contents(copy / "exam").keys() == contents(folder).keys()


def test_a_really_killed_generate_leaves_no_lock_and_no_draft_behind(home):
    (home / "b.yaml").write_text(BLUEPRINT)
    command = [sys.executable, "-m", "examsmith", "generate", "b.yaml", "-o", "exam", "--versions", "5000"]
    with subprocess.Popen([*command, "--format", "md"], cwd=home, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and not any(home.glob("*.part/files/papers/*")):
            time.sleep(0.02)
        run.kill()
    assert not (home / "exam").exists()
    make_exam(home, BLUEPRINT)
    assert {path.name for path in home.iterdir()} == {"b.yaml", "class.csv", "exam"}


@pytest.mark.parametrize("open_file", ["gradebook.csv", "review.xlsx"])
def test_grade_with_a_file_open_in_excel(home, monkeypatch, open_file):
    folder, replace = in_review(home), os.replace

    def as_on_windows(source, target):
        if Path(target).name == open_file:
            raise PermissionError(13, "The process cannot access the file")
        replace(source, target)

    with (
        monkeypatch.context() as patch,
        pytest.raises(InputError, match=f"(?s){open_file}: .*close it.*marks are saved"),
    ):
        patch.setattr(os, "replace", as_on_windows)
        examsmith.grade(folder)
    (folder / "review.xlsx").unlink()
    assert [row["total"] for row in examsmith.grade(folder)] == [3, 4, 4]


def test_two_runs_do_not_share_a_folder(home):
    folder = in_review(home)
    with locked(folder), pytest.raises(InputError, match="another examsmith"):
        examsmith.grade(folder)
