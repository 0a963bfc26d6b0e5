"""A user's script may stand beside files that have the names of examsmith's top-level packages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

NAMES = ("generator", "graders", "templates", "problem_banks")
CHECK = """
import examsmith
problem = examsmith.solve(examsmith.draw("concept", seed=1))
verdict = examsmith.check({**problem, "answers": problem["key"]})
assert verdict["score"] > 0
"""


def python(folder, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONUTF8": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, cwd=folder)


def run_script(folder, source):
    (folder / "script.py").write_text(source)
    return python(folder, "script.py")


@pytest.fixture
def folder(tmp_path):
    for name in NAMES:
        (tmp_path / f"{name}.py").write_text("def mine():\n    return 'mine'\n")
    return tmp_path.resolve()


def test_modules_are_harmless_here_and_in_a_worker(folder):
    in_worker = """
from loky import ProcessPoolExecutor
with ProcessPoolExecutor(1) as pool:
    assert pool.submit(examsmith.check, {**problem, "answers": problem["key"]}).result() == verdict
print(templates.mine())
import problem_banks
print(problem_banks.mine())
"""
    done = run_script(folder, "import templates" + CHECK + in_worker)
    assert (done.stdout.split(), done.stderr) == (["mine", "mine"], "")


def test_packages_in_the_working_directory_are_harmless(tmp_path):
    for name in NAMES:
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    done = python(tmp_path, "-m", "examsmith", "generate", "-o", "exam", "--versions", "1", "--format", "html")
    assert done.returncode == 0, done.stderr
    assert list((tmp_path / "exam" / "papers").glob("*.html"))


@pytest.mark.parametrize(
    "script",
    [
        "import graders, examsmith",
        "import examsmith, graders; graders.mine()",
        "import examsmith; from graders import mine",
    ],
)
def test_a_script_that_needs_its_own_graders_too_is_told_which_file_to_rename(folder, script):
    done = run_script(folder, script)
    assert done.returncode == 1
    assert f"{folder / 'graders.py'} has the name of examsmith's own package 'graders'; rename it" in done.stderr
