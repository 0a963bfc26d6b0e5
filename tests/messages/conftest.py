"""These tests provoke the errors and notices that no test of a feature does, and read their Chinese."""

import shutil
from contextlib import chdir

import pytest

from tests.messages.teacher import QUICKLY, run, write

BLUEPRINT = """
title: 测验
language: zh
allow_overlap: true
questions:
- {id: pool, kind: pooling, marks: 4, given: {input: [[1, 3]], window: [1, 2]}}
- {id: net, kind: fnn, parts: {z1: 2, a1: 1}, given: {input: [1], layers: [{weights: [[-2]], activation: relu}]}}
- {id: why, kind: concept, marks: 3, given: {type: short, text: 为什么要池化？, answer: 缩小特征图。}}
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EXAMSMITH_DATABASE", str(tmp_path / "class.db"))


@pytest.fixture(scope="session")
def _course(tmp_path_factory):
    with chdir(home := tmp_path_factory.mktemp("course")):
        write({"b.yaml": BLUEPRINT, "class.csv": "学号,姓名,班级\n1,张三,一班\n2,李四,二班\n"})
        run(f"generate b.yaml -o exam --roster class.csv --ab --seed 1 {QUICKLY}")
    return home


@pytest.fixture
def exam(_course, tmp_path):
    """The folder `exam`, made from b.yaml and class.csv, with paper B kept for the make-up. Nothing is graded."""
    shutil.copytree(_course, tmp_path, dirs_exist_ok=True)
    return tmp_path / "exam"
