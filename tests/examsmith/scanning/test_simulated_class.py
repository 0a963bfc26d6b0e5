"""The simulated class: what it says that it wrote is what stands on its pages, and what the grader takes it for."""

from collections import Counter

import numpy as np
import pytest

from examsmith.exams.answer_sheets.codes import copy_code
from examsmith.exams.exam import ProblemCache, read_exam
from examsmith.scanning.aligning import align
from examsmith.scanning.files import pictures_in
from examsmith.scanning.identifying import identify
from examsmith.scanning.ink import look_at
from examsmith.scanning.pictures import crop
from examsmith.scanning.simulation.scripts import ExamRoom
from examsmith.scanning.simulation.students import Habits, simulate_class
from examsmith.scanning.simulation.words import Penman
from graders.marking import mark
from graders.on_sheet import text_of
from tests.scanned_class import scanned_class, sit_and_scan  # noqa: F401

NOTHING_WRONG = {"mistakes": False, "slips": False, "blanks": False, "corrections": False}


@pytest.fixture(scope="module")
def sat(scanned_class):  # noqa: F811
    return scanned_class


def marked(folder, scripts):
    """Yield each script's questions, with the problem and the verdict on the typed answers."""
    exam = read_exam(folder)
    problems = ProblemCache(exam)
    for script in scripts:
        for question in exam.questions():
            problem = problems(script.seat.paper, question)
            typed = {part: script.typed[f"{question}.{part}"] for part in problem.marks}
            yield script, question, problem, mark(problem, typed)


def classes(folder, habits, count):
    return [script for seed in range(count) for script in simulate_class(folder, habits, seed)]


def statuses(folder, scripts):
    verdicts = (verdict for _, question, _, verdict in marked(folder, scripts) if question != "explain")
    return Counter(part.status for verdict in verdicts for part in verdict.parts.values())


def test_the_boxes_earn_what_the_typed_answers_earn(sat):
    for script, question, problem, verdict in marked(sat.folder, classes(sat.folder, Habits(right=0.4), 3)):
        texts = {}
        for part in problem.marks:
            own = {box: text for box, text in script.written.items() if (box.question, box.part) == (question, part)}
            areas = [text for box, text in own.items() if box.type == "area"]
            filled = {(box.row, box.column): text for box, text in own.items()}
            texts[part] = areas[0] if areas else text_of(problem, part, filled)
        from_boxes = mark(problem, texts)
        assert [part.score for part in from_boxes.parts.values()] == [part.score for part in verdict.parts.values()]


def test_about_the_chosen_share_of_parts_is_right(sat):
    found = statuses(sat.folder, classes(sat.folder, Habits(right=0.7), 5))
    assert found["correct"] / found.total() == pytest.approx(0.7, abs=0.07)


def test_with_every_fault_switched_off_all_is_right(sat):
    scripts = simulate_class(sat.folder, Habits(right=0, **NOTHING_WRONG))
    assert statuses(sat.folder, scripts).keys() == {"correct"}
    assert not any(script.struck or script.mistakes for script in scripts)


def test_slips_are_worked_on(sat):
    scripts = classes(sat.folder, Habits(right=0, **NOTHING_WRONG | {"slips": True}), 2)
    assert statuses(sat.folder, scripts)["carried"]
    assert all(all(script.typed.values()) and not script.mistakes for script in scripts)


def test_the_grader_names_the_mistake_that_was_made(sat):
    scripts = simulate_class(sat.folder, Habits(right=0, **NOTHING_WRONG | {"mistakes": True}))
    for script, question, _, verdict in marked(sat.folder, scripts):
        if question == "pool":
            assert verdict.parts["output"].mistake == script.mistakes["pool"]


def test_the_seed_settles_the_answers_and_the_pages(sat):
    assert simulate_class(sat.folder, seed=1) == sat.scripts != simulate_class(sat.folder, seed=2)
    first, again = (ExamRoom(sat.folder).pages(sat.scripts[0], how=None) for _ in range(2))
    assert np.array_equal(first, again)


def test_the_scans_hold_what_was_written(sat):
    for script, scan in zip(sat.scripts, sat.scans, strict=True):
        inks = {}
        for number, picture in enumerate(pictures_in(scan), start=1):
            inks |= look_at(align(picture, identify(picture), script.layout, number).picture, script.layout, number)
        assert inks.keys() == set(script.layout.boxes)
        inks = {box: ink for box, ink in inks.items() if box not in script.struck}
        assert all(ink != ("blank" if box in script.written else "written") for box, ink in inks.items())
        assert sum(ink not in ("blank", "written") for ink in inks.values()) <= 2


def test_a_shared_paper_bears_her_name_or_her_written_id(tmp_path):
    blueprint = "title: Quiz\nanswer_sheet: true\nquestions: [{id: pool, kind: pooling, level: easy, space: 0}]"
    made = sit_and_scan(tmp_path, blueprint, ab=True)
    script = made.scripts[1]
    assert identify(next(pictures_in(made.scans[1]))).code.copy == copy_code(read_exam(made.folder), script.student)
    (page,) = ExamRoom(made.folder).pages(script, nameless=True, how=None)
    assert identify(page).code.copy == ""
    has_ink = [crop(page, cell.grown(-1)).min() < 128 for cell in script.layout.id_cells]
    assert has_ink == [index < len(script.student) for index in range(len(has_ink))]


def test_a_long_answer_is_made_to_fit_its_area():
    block = Penman(np.random.default_rng(0)).write("归结原理 ¬P(x) ∨ Q(x)，" * 40, 600, 200)
    assert 100 < block.shape[0] <= 200
    assert 400 < block.shape[1] <= 600
