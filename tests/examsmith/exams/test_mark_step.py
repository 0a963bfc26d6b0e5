"""An exam's mark_step, from the blueprint to the gradebook."""

import shutil
from pathlib import Path

import pytest

import examsmith
from examsmith import InputError
from examsmith.exams.exam import read_exam
from examsmith.grading.record import read_results
from tests.helpers import make_exam, write_csv

NETWORK = (
    "questions:\n- {id: n, kind: fnn, marks: %s, given: {input: [1], layers: [{weights: [[2], [3], [4]]}, "
    "{weights: [[1, 1, 1], [1, 2, 3], [5, 0, 1]]}]}, parts: [z1, z2]}\n"
)
RELEASED = Path(__file__).parents[2] / "released" / "midterm"


def problem_of(exam):
    return exam["papers"][0]["problems"][0]


def graded(home):
    """Grade a script that has one wrong entry of three in its last part, and one with a marker's 3."""
    rows = [{"student": "001", "n.z1": "2, 3, 4", "n.z2": "9, 20, 15"}, {"student": "002", "n.z1": "2, 3, 4"}]
    examsmith.grade(home / "exam", write_csv(home / "r.csv", rows))
    examsmith.regrade(home / "exam", give=[("002", "n", 3)], reason="to test")
    return totals(home)


def totals(home):
    return [float(result.total) for result in read_results(home / "exam")[:2]]


@pytest.mark.parametrize(
    ("line", "step", "total"), [("", 0.5, 3.5), ("mark_step: 1\n", 1, 3), ("mark_step: 0\n", None, 10 / 3)]
)
def test_the_gradebook_is_on_the_blueprints_step(tmp_path, line, step, total):
    assert problem_of(make_exam(tmp_path, line + NETWORK % 4)).get("mark_step") == step
    assert graded(tmp_path) == [total, 3]


@pytest.mark.parametrize(("marks", "cause"), [(2.25, "2.25 is not a multiple"), (0.5, "too few to give each of 2")])
def test_marks_that_do_not_fit_are_exact_with_a_warning_unless_the_step_is_named(tmp_path, marks, cause):
    with pytest.raises(InputError, match=f"line 3.*{cause}"):
        make_exam(tmp_path, "mark_step: 0.5\n" + NETWORK % marks)
    with pytest.warns(UserWarning, match=f"question n is marked in exact shares.*{cause}") as warnings:
        problem = problem_of(make_exam(tmp_path, NETWORK % marks))
    assert len(warnings) == 1 and "mark_step" not in problem and sum(problem["parts"].values()) == marks


def test_a_regrade_stays_on_the_step_and_can_be_undone(tmp_path):
    make_exam(tmp_path, NETWORK % 4)
    assert graded(tmp_path) == [3.5, 3]
    examsmith.regrade(tmp_path / "exam", marks={"n": 5}, reason="to test")
    assert totals(tmp_path) == [4.5, 4]
    examsmith.regrade(tmp_path / "exam", marks={"n": 4}, reason="to test")
    assert totals(tmp_path) == [3.5, 3]


def test_the_step_can_change_until_the_exam_is_graded(tmp_path):
    make_exam(tmp_path, NETWORK % 4)

    def update(line):
        (tmp_path / "b.yaml").write_text(line + NETWORK % 4, encoding="utf-8")
        return problem_of(examsmith.generate(tmp_path / "b.yaml", tmp_path / "exam", update=True))

    with pytest.warns(UserWarning, match=r"mark_step changes from 0\.5 to 1"):
        assert update("mark_step: 1\n")["mark_step"] == 1
    assert update("")["mark_step"] == 1
    graded(tmp_path)
    with pytest.raises(InputError, match="has been graded, so its step stays 1"):
        update("mark_step: 0.5\n")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_exam_from_before_steps_keeps_exact_shares_and_its_marks_when_it_is_updated(tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "exam")
    before = read_exam(folder)
    late = write_csv(tmp_path / "late.csv", [{"student": "999"}])
    examsmith.generate(output=folder, update=True, roster=late, formats="md", solutions=False)
    after = read_exam(folder)
    assert after.students[-1].student == "999" and after.papers[: len(before.papers)] == before.papers
    assert after.papers[-1].worth() == before.papers[0].worth()
    assert not any("mark_step" in problem for paper in after.papers for problem in paper.problems)


@pytest.mark.parametrize(("line", "is_said"), [("", True), ("mark_step: 0\n", False)])
def test_an_export_says_that_the_lms_gives_its_own_shares(tmp_path, line, is_said):
    make_exam(tmp_path, line + NETWORK % 4)
    notes = examsmith.export(tmp_path / "exam", to="moodle", output=tmp_path / "quiz.xml")["notes"]
    assert any("steps of 0.5" in note for note in notes) == is_said
