"""What every answer type must do. Each is tried on the keys of drawn problems and of the built-in bank."""

import ast
import json
import re
from collections import defaultdict
from dataclasses import asdict, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

from examsmith.practice.catalogue import catalogue
from examsmith.web.controls import control, preview
from generator.problem import Problem
from generator.registry import read_problem
from generator.text import Text
from graders.facets.controls import Typing, Widget
from graders.facets.forms import Number, Word
from graders.judgement import Expected
from graders.marking import mark
from graders.on_sheet import filled_with, form_of, marks_for, rubric_of, text_of
from graders.reading.parsing import Undecided
from graders.registry import built_in_types, type_of
from tests.answer_types import WHO, answer_types, practised

ROOT = Path(__file__).parents[2]
LANGUAGES = ("en", "zh")
NONSENSE = ("@ (", "zzz", "991", "[[", "≤≤", "无 none 1", "\x00", "9" * 500)
each_type = pytest.mark.parametrize("answer_type", list(built_in_types()), ids=lambda one: one.key_class.__name__)


@cache
def examples():
    """By the class of its key, each problem with the name of a part."""
    problems = [read_problem(WHO)]
    for name, topic in catalogue(None).items():
        if topic.items:
            problems += [Problem.pose(topic.kind, item) for item in topic.items]
        else:
            problems += [practised(name, level) for level in topic.levels]
    found = defaultdict(list)
    for problem in problems:
        for part, key in problem.answers.items():
            found[type(key)].append((problem, part, key))
    return found


def some(answer_type, most=12):
    found = examples()[answer_type.key_class]
    return found[:: 1 + len(found) // most]


def is_bilingual(text):
    return bool(text.en) and bool(re.search("[\u4e00-\u9fff]", text.zh))


def test_every_key_has_a_type_and_every_type_an_example():
    registered = [one.key_class for one in built_in_types()]
    assert sorted(one.__name__ for one in registered) == sorted(answer_types())
    assert set(examples()) == set(registered)


@each_type
def test_the_key_earns_full_marks_and_is_previewed(answer_type):
    for problem, part, key in some(answer_type):
        for language in LANGUAGES:
            verdict = mark(problem.asking([part]), {part: key.key(language)}).parts[part]
            assert verdict.status == ("correct" if key.has_key() else "review")
            assert preview(problem, part, key.key(language), language)["readable"] or not key.has_key()


@each_type
def test_nonsense_goes_to_a_person_or_earns_nothing(answer_type):
    for problem, part, key in some(answer_type, 4):
        for text in NONSENSE:
            assert preview(problem, part, text, "en").keys() == {"readable", "message"}
            try:
                assert answer_type.judge(answer_type.find(text, key).reply, Expected(key)).share == 0, text
            except Undecided as doubt:
                assert is_bilingual(doubt.reason)


@each_type
def test_the_marker_and_the_student_are_told_in_both_languages(answer_type):
    for _, _, key in some(answer_type):
        rule = answer_type.marking_rule(key, Fraction(6))
        typing = answer_type.typing if isinstance(answer_type.typing, Typing) else answer_type.typing(key)
        assert is_bilingual(rule.note) and is_bilingual(answer_type.method)
        assert is_bilingual(typing.advice) or key.is_prose
        assert rule.each is None or (6 / rule.each).denominator == 1


@each_type
def test_the_control_is_one_that_the_page_can_draw(answer_type):
    script = (ROOT / "templates/web/static/controls.js").read_text("utf-8")
    drawn = {"text", "number", *re.findall(r"\w+", re.search(r"(?s)const WIDGETS = \{(.*?)\};", script)[1])}
    assert drawn >= set(get_args(Widget))
    for problem, part, _ in some(answer_type):
        sent = json.loads(json.dumps(asdict(control(problem, part, "zh"))))
        assert sent["widget"] in get_args(Widget) and sent["lines"] >= 1


@each_type
def test_the_sheet_has_one_area_or_else_spots_that_take_the_key(answer_type):
    for problem, part, key in some(answer_type, 30):
        english, chinese = (form_of(problem, part, language) for language in LANGUAGES)
        assert [replace(spot, label="") for spot in english.spots] == [
            replace(spot, label="") for spot in chinese.spots
        ]
        spots = {(spot.row, spot.column): spot for spot in english.spots}
        assert len(spots) == len(english.spots) and text_of(problem, part, {}) == ""
        assert len(english.row_labels) in (0, max(spots)[0])
        if english.is_area:
            assert len(spots) == 1
            continue
        filled = filled_with(problem, part, key)
        for at, entry in filled.items():
            assert entry == spots[at].value if spots[at].type == "tick" else len(entry) <= spots[at].size
        assert mark(problem.asking([part]), {part: text_of(problem, part, filled)}).parts[part].status == "correct"


@each_type
def test_nonsense_on_the_sheet_goes_to_a_person_or_earns_nothing(answer_type):
    for problem, part, _ in some(answer_type, 4):
        cells = [(spot.row, spot.column) for spot in form_of(problem, part, "en").spots if spot.type == "number"]
        # The last lies outside the form, as on a sheet that was printed before an update.
        for filled in (*(dict.fromkeys(cells[:2], text) for text in NONSENSE), {(40, 40): "991"}):
            try:
                assert not mark(problem.asking([part]), {part: text_of(problem, part, filled)}).score, filled
            except Undecided as doubt:
                assert is_bilingual(doubt.reason)


@each_type
@pytest.mark.parametrize("step", [Fraction(0), Fraction(1, 2)])
def test_the_rubric_has_named_items_that_give_marks_on_the_step(answer_type, step):
    for problem, part, _ in some(answer_type, 3):
        items = rubric_of(problem.asking({part: 6}, step=step), part, "zh")
        assert [item.name for item in items[:2]] == ["all-right", "nothing"]
        assert len({item.name for item in items}) == len(items)
        earned = [marks_for([item], Fraction(6), step) for item in items]
        assert earned[:2] == [6, 0] and all(0 <= marks < 6 and not (step and marks % step) for marks in earned[1:])
        assert all(is_bilingual(item.label) for item in items)


def right_entry(field):
    if isinstance(field, Number):
        return field.value
    if isinstance(field, Word):
        return field.accepted[0]
    return ", ".join(field.right) if field.several else field.right[0]


@pytest.mark.parametrize(
    "answer_type", [one for one in built_in_types() if one.export], ids=lambda one: one.key_class.__name__
)
def test_what_is_right_in_an_lms_is_right_here(answer_type):
    keys = [example for example in examples()[answer_type.key_class] if answer_type.export(example[2], "en")]
    assert keys
    for problem, part, key in keys[:: 1 + len(keys) // 12]:
        for language in LANGUAGES:
            form = answer_type.export(key, language)
            answer = form.answer([right_entry(field) for field in form.fields])
            assert mark(problem.asking([part]), {part: answer}).parts[part].status == "correct", answer
            assert form.answer([" "] * len(form.fields)) == ""


def keys_given_away(answer_type):
    """The keys that stand whole in their hint, however short. A hint that another key gets too tells nothing."""
    keys_by_hint = defaultdict(set)
    for problem, _, key in examples()[answer_type.key_class]:
        if hint := answer_type.hint(key, problem):
            assert is_bilingual(hint)
            for language in LANGUAGES:
                keys_by_hint[hint[language]].add(key.key(language))
    given_away = []
    for hint, (key, *others) in keys_by_hint.items():
        # A lower bound may be the key by chance. test_sessions.py checks that its neighbours get the same bounds.
        shown = re.sub(r"(at least|不小于) [-\d.]+|Blank \d has \d+|第 \d 空有 \d+", "", hint)
        if not others and re.search(rf"(?<![A-Za-z0-9.]){re.escape(key)}(?![A-Za-z0-9]|\.\d)", shown):
            given_away.append(key)
    return given_away


@pytest.mark.parametrize(
    "answer_type", [one for one in built_in_types() if one.hint], ids=lambda one: one.key_class.__name__
)
def test_a_hint_never_holds_the_key(answer_type):
    assert keys_given_away(answer_type) == []
    telling = replace(answer_type, hint=lambda key, _: Text(f"Try {key.key('en')} now.", f"试试 {key.key('zh')}。"))
    assert keys_given_away(telling)


def test_a_subclass_of_a_key_has_its_parents_type():
    for answer_type in built_in_types():
        child = type("Child", (answer_type.key_class,), {})
        assert type_of(object.__new__(child)) is answer_type


def test_examsmith_and_the_marking_never_name_an_answer_type():
    """Only the homes may ask what type a key has. `kinds.py` hands the keys on to plug-ins."""
    names = {one.key_class.__name__ for one in built_in_types()}
    files = [*(ROOT / "examsmith").rglob("*.py"), *(ROOT / "graders").glob("*.py"), *ROOT.glob("graders/facets/*.py")]
    found = []
    for path in files:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("generator.answers"):
                found += [(path.name, one.name) for one in node.names if one.name in names]
    assert {file for file, _ in found} == {"kinds.py"}, found
