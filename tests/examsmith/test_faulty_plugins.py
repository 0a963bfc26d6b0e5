"""Plug-ins with one fault each, all installed at once: each is named with its cause, and the other kinds work."""

import json
import os
import subprocess
import sys

import pytest

MODULE = """\
from dataclasses import dataclass
from fractions import Fraction

from examsmith.kinds import *
from generator.answers.answer import Answer

TITLE = Text("Doubling", "加倍")
LEVELS = {"easy": {}, "medium": {}, "hard": {"most": 90}}
MISTAKES = []

class Given(Model):
    n: int
    decimals: Decimals = 2

class Options(Model):
    most: int = 9

def draw(rng, options):
    return Given(n=rng.randint(2, options.most))

def solve(given, work):
    twice = work.part("twice", 2 * given.n)
    work.part("shares", [twice / 4, 0.1, Fraction(1, 4)])
    work.part("table", [[given.n, 2], (3, 4.5)])

@dataclass(frozen=True)
class Colour(Answer):
    def key(self, language):
        return "red"
"""
ADDED_LINE = MODULE.count("\n") + 1
STATEMENT = "<% macro statement(given) %>Double << given.n >>.<% endmacro %>\n"
ASK = "<% macro ask(given, part) %><< part >><% endmacro %>\n"
SOLUTION = "<% macro solution(given, steps) %>Add it to itself.<% endmacro %>\n"
TEMPLATE = STATEMENT + ASK + SOLUTION
WITH_FIGURE = TEMPLATE.replace("itself.", "itself.\n\n![A sum](sum.svg)\n")


def plug_in(code="", en=TEMPLATE, zh=TEMPLATE):
    """The sound plug-in, with a line added to its module or with other templates."""
    return MODULE + code, {"en": en, "zh": zh}


def asking(value):
    return plug_in(f"def solve(given, work): work.part('n', {value})")


FAULTY = {
    "no-import": (plug_in("import not_installed"), f"line {ADDED_LINE}: ModuleNotFoundError: No module named 'not_in"),
    "bad-syntax": (plug_in("def ("), f"SyntaxError: invalid syntax (__init__.py, line {ADDED_LINE})"),
    "exits": (plug_in("raise SystemExit('no licence')"), "SystemExit: no licence"),
    "no-levels": (plug_in("del LEVELS"), "'LEVELS' is missing"),
    "no-mistakes": (plug_in("del MISTAKES"), "'MISTAKES' is missing"),
    "two-levels": (plug_in("del LEVELS['hard']"), "LEVELS: 'hard' is missing"),
    "bad-level": (plug_in("LEVELS['hard'] = {'mots': 3}"), "level 'hard': options > mots: unknown name 'mots'"),
    "plain-title": (plug_in("TITLE = 'Doubling'"), "TITLE: should be an instance of Text"),
    "plain-given": (plug_in("Given = dict"), "Given: should be a subclass of Model"),
    "plain-advice": (plug_in("MISTAKES = [Mistake('m', solve, 'No.')]"), "MISTAKES #1 > advice: should be an instance"),
    "short-solve": (plug_in("def solve(given): pass"), "TypeError: solve() takes 1 positional argument"),
    "asks-nothing": (plug_in("def solve(given, work): pass"), "solve asks for nothing"),
    "draw-fails": (plug_in("def draw(rng, options): 1 / 0"), f"__init__.py, line {ADDED_LINE}: ZeroDivisionError"),
    "mistake-fails": (
        plug_in("MISTAKES = [Mistake('m', lambda given, work: given.m, TITLE)]"),
        f"line {ADDED_LINE}: AttributeError",
    ),
    "text-part": (asking("'six'"), f"line {ADDED_LINE}: TypeError: the part 'n' should be a number, a list of"),
    "boolean-part": (asking("True"), "Decision, but got True"),
    "ragged-part": (asking("[[2, 3], [4]]"), "but got [[2, 3], [4]]"),
    "unmarkable": (asking("Colour()"), "the part 'n' is a Colour, which nothing in ANSWER_TYPES can mark"),
    "bad-type": (plug_in("ANSWER_TYPES = [Colour()]"), "ANSWER_TYPES #1: should be an instance whose key_class"),
    "no-templates": (plug_in(en=None, zh=None), "has no folder 'templates'"),
    "no-chinese": (plug_in(zh=None), "the template templates/no-chinese/zh.md.j2 is missing"),
    "no-macro": (plug_in(zh=STATEMENT + SOLUTION), "templates/no-macro/zh.md.j2 has no macro 'ask'"),
    "open-macro": (plug_in(en=STATEMENT + "<% macro %>\n"), "open-macro/en.md.j2, line 2: TemplateSyntaxError"),
    "undefined": (
        plug_in(en=TEMPLATE.replace("itself", "<< steps.sum >>")),
        "undefined/en.md.j2, line 3: UndefinedError",
    ),
    "no-figure": (plug_in(en=WITH_FIGURE), "shows sum.svg, but FIGURES has no 'sum'"),
    "figure-fails": (plug_in("FIGURES = {'sum': lambda given, steps: steps['x']}", WITH_FIGURE), "KeyError: 'x'"),
    "not-a-figure": (plug_in("FIGURES = {'sum': lambda given, steps: '<svg/>'}", WITH_FIGURE), "a str, not a Figure"),
    "twin": (plug_in(), "(plug_twin and second_twin) is left out: more than one plug-in has this name"),
}
FAILS_LATER = """\
def solve(given, work): work.part("n", {"n": given.n}["n" if given.n < 100 else "large"])
def draw(rng, options): return Given(n=rng.randint(2, options.most))
"""
# Built-in helper modules bear the names certainty and cnf.
SOUND = {
    "certainty": plug_in(),
    "cnf": plug_in(),
    "later": plug_in(FAILS_LATER, TEMPLATE.replace("n >>", "n // (given.n - 99) >>")),
}


def install(site, package, name, source, templates):
    """Write what pip would: the package, and a .dist-info folder with the entry point."""
    files = {
        f"{package}/__init__.py": source,
        f"{package}-1.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n",
        f"{package}-1.dist-info/entry_points.txt": f"[examsmith.kinds]\n{name} = {package}\n",
    }
    files |= {f"{package}/templates/{name}/{language}.md.j2": text for language, text in templates.items() if text}
    for path, text in files.items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    plug_ins = {name: files for name, (files, _) in FAULTY.items()} | SOUND | {"softmax": plug_in()}
    for name, files in plug_ins.items():
        install(site, f"plug_{name.replace('-', '_')}", name, *files)
    install(site, "second_twin", "twin", *plug_in())
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(site), *sys.path]), "PYTHONUTF8": "1"}

    def run(*arguments, problems=(), status=0):
        lines = "\n".join(map(json.dumps, problems))
        command = [sys.executable, *arguments]
        done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", env=environment, cwd=site)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_list_of_kinds_names_each_faulty_plug_in_and_goes_on(python):
    done = python("-m", "examsmith", "kinds", "--json")
    titles = {kind["name"]: kind["title"] for kind in json.loads(done.stdout)}
    assert {"convolution", *SOUND} <= titles.keys()
    assert not FAULTY.keys() & titles.keys()
    assert titles["cnf"] == "Doubling" != titles["softmax"]

    warnings = {line.split("'")[1]: line for line in done.stderr.splitlines()}
    assert len(warnings) == len(done.stderr.splitlines()) == len(FAULTY) + 1
    assert warnings["softmax"].endswith("(plug_softmax) is left out: a built-in kind has this name")
    for name, (_, cause) in FAULTY.items():
        assert cause in warnings[name]


def test_asking_for_a_faulty_kind_gives_the_cause(python):
    problems = [{"kind": name, "given": {"n": 3}} for name in FAULTY]
    results = json_lines(python("-m", "examsmith", "solve", "-", "--json", problems=problems, status=1))
    for result, (name, (_, cause)) in zip(results, FAULTY.items(), strict=True):
        assert f"the plug-in '{name}'" in result["error"]
        assert cause in result["error"]


def test_plain_numbers_are_marked_and_followed_through(python):
    answers = {"twice": "10", "shares": "2.5, 0.1, 0.25", "table": "3 2; 3 4.5"}
    problem = {"kind": "certainty", "given": {"n": 3}, "answers": answers}
    (verdict,) = json_lines(python("-m", "examsmith", "check", "-", "--json", problems=[problem]))
    assert [part["status"] for part in verdict["parts"].values()] == ["wrong", "carried", "correct"]


def test_a_failure_on_one_problem_names_the_plug_in_and_the_line(python):
    in_solver = f"the plug-in 'later' failed at plug_later/__init__.py, line {ADDED_LINE}: KeyError: 'large'"
    problems = [{"kind": "later", "given": {"n": n}} for n in (100, 99, 5)]
    results = json_lines(python("-m", "examsmith", "solve", "-", "--json", problems=problems, status=1))
    assert in_solver in results[0]["error"]
    assert "the plug-in 'later' failed at later/en.md.j2, line 1: ZeroDivisionError" in results[1]["error"]
    assert results[2]["key"] == {"n": "5"}

    script = """
import examsmith
try:
    examsmith.draw("later", seed=1, options={"most": 10**6})
except examsmith.InputError as error:
    print(error)
"""
    assert python("-c", script).stdout.strip() == in_solver


def test_a_built_in_kind_loads_no_plug_in(python):
    script = "import sys, examsmith; examsmith.draw('softmax'); print(*sys.modules)"
    loaded = python("-c", script).stdout.split()
    assert "generator.neural.softmax" in loaded
    assert not [name for name in loaded if name.startswith("plug_") or name == "generator.plug_in_check"]
