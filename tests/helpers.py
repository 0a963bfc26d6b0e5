"""What many tests share: drawn problems, and short ways to mark."""

import csv
import os
import shutil
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

import openpyxl
import pytest

import examsmith
from generator.drawing import draw_problem
from generator.registry import find_kind

LEVELS = ("easy", "medium", "hard")
NUMERIC = ("convolution", "pooling", "fnn", "attention")
LOGIC = ("translation", "unification", "clause-form", "resolution")
KINDS = tuple(sorted(path.stem.replace("_", "-") for path in Path(__file__).with_name("specs").glob("*.py")))


def spec(name):
    """What the suite needs to know of a kind.

    OPTIONS reach every option, beside the three levels. A kind with inexact values has `by_hand(given, other_way)`, the
    answers of a student who rounds every step.
    """
    return import_module(f"tests.specs.{name.replace('-', '_')}")


@cache
def _drawn_with_seed(name, seed):
    kind = find_kind(name)
    settings = [(level, {}) for level in LEVELS] * 2 + [("medium", options) for options in spec(name).OPTIONS]
    level, options = settings[seed % len(settings)]
    return draw_problem(kind, kind.options_at(level, options), Random(seed))


def drawn(name, count=1000):
    """Problems of one kind: two rounds of the levels, then each of the options, and so on. All tests share them."""
    return [_drawn_with_seed(name, seed) for seed in range(count)]


def marked(kind, given, lang="en", **answers):
    return examsmith.check({"kind": kind, "given": given, "answers": answers}, lang)["parts"]


def statuses(kind, given, **answers):
    return {name: part["status"] for name, part in marked(kind, given, **answers).items() if name in answers}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def answer_rows(exam):
    """The response file of a class in which everyone is right."""
    papers = {paper["code"]: paper["problems"] for paper in exam["papers"]}
    rows = []
    for seat in exam["students"]:
        keys = {problem["question"]: examsmith.solve(problem)["key"] for problem in papers[seat["paper"]]}
        answers = {f"{question}.{part}": text for question, key in keys.items() for part, text in key.items()}
        rows.append({"student": seat["student"], "name": seat["name"], "paper": seat["paper"], **answers})
    return rows


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def make_exam(folder, blueprint, students=3, **more):
    """In folder/exam, for students 001, 002, ..."""
    (folder / "b.yaml").write_text(blueprint, encoding="utf-8")
    write_csv(folder / "class.csv", [{"student": f"{n + 1:03}", "name": f"Name {n + 1}"} for n in range(students)])
    choices = {"roster": folder / "class.csv", "formats": "md", "solutions": False, "seed": 1} | more
    return examsmith.generate(folder / "b.yaml", folder / "exam", **choices)


@contextmanager
def editing(path, header_row, sheet=0):
    """A workbook's rows, as cells by heading. It is saved afterwards."""
    book = openpyxl.load_workbook(path)
    header, *rows = book.worksheets[sheet].iter_rows(min_row=header_row)
    yield [{heading.value: cell for heading, cell in zip(header, row, strict=True)} for row in rows]
    book.save(path)


def needs(program):
    missing = shutil.which(program) is None and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason=f"{program} is not installed")
