"""A class is graded on a plug-in whose solver fails on one student's value."""

import json
import os
import subprocess
import sys
from math import isqrt

from tests.helpers import read_csv, write_csv

KIND = """
from examsmith.kinds import Model, Number, Real, Text, sqrt

TITLE = Text("Side of a square", "正方形的边长")
LEVELS = {"easy": {}, "medium": {}, "hard": {}}
MISTAKES = ()


class Given(Model):
    half: Number


class Options(Model):
    pass


def draw(rng, options):
    return Given(half=Real(2 * rng.randint(2, 40) ** 2))


def solve(given, work):
    area = work.part("area", given.half * 2)
    work.part("side", sqrt(area))
"""
TEMPLATE = """
<% macro statement(given) %>Half of a square has the area $<< number(given.half) >>$.<% endmacro %>
<% macro ask(given, part) %>Its << part >><% endmacro %>
<% macro solution(given, steps) %>Double it, and take the root.<% endmacro %>
"""
BLUEPRINT = "title: Quiz\nsections:\n  - title: Squares\n    questions:\n      - {id: q, kind: square, marks: 4}\n"


def install(site):
    """Lay the plug-in out as pip does, so that it is found through its entry point."""
    files = {
        "square/__init__.py": KIND,
        "square/templates/square/en.md.j2": TEMPLATE,
        "square/templates/square/zh.md.j2": TEMPLATE,
        "square-1.dist-info/METADATA": "Name: square\nVersion: 1\n",
        "square-1.dist-info/entry_points.txt": "[examsmith.kinds]\nsquare = square\n",
    }
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text, "utf-8")


def test_a_negative_area_sends_one_answer_to_review_and_the_class_is_graded(tmp_path):
    def examsmith(*arguments):
        paths = os.pathsep.join([str(tmp_path / "site"), *sys.path])
        environment = {**os.environ, "PYTHONPATH": paths, "PYTHONUTF8": "1"}
        command = [sys.executable, "-m", "examsmith", *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    install(tmp_path / "site")
    (tmp_path / "quiz.yaml").write_text(BLUEPRINT, "utf-8")
    examsmith("generate", "quiz.yaml", "-o", "exam", "--versions", "3", "--seed", "1")
    papers = json.loads((tmp_path / "exam" / "exam.json").read_text("utf-8"))["papers"]
    areas = {paper["code"]: 2 * paper["problems"][0]["given"]["half"] for paper in papers}
    rows = read_csv(tmp_path / "exam" / "responses.csv")
    for row in rows:
        row.update({"q.area": areas[row["paper"]], "q.side": isqrt(areas[row["paper"]])})
    rows[0].update({"q.area": "-7", "q.side": "2.646"})
    rows[1]["q.area"] = "-7"
    examsmith("grade", "exam", write_csv(tmp_path / "responses.csv", rows))

    book = {
        row["student"]: (float(row["total"]), row["status"]) for row in read_csv(tmp_path / "exam" / "gradebook.csv")
    }
    assert [book[row["student"]] for row in rows] == [(0, "provisional"), (2, "final"), (4, "final")]
