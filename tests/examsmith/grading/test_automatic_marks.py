from random import Random

import loky
import pytest

from examsmith.exams.exam import Paper
from examsmith.grading import automatic_marks
from examsmith.grading.entries import Script
from tests import students
from tests.helpers import drawn


@pytest.mark.parametrize("cores", [1, 2])
def test_sharing_a_class_among_cores_marks_each_script_once_and_alike(cores, monkeypatch):
    rng, papers, scripts, alone = Random(1), [], {}, {}
    for number, problem in enumerate(drawn("pooling", 4)):
        papers.append(Paper.of(code := f"P{number}", {"pool": problem}))
        typed = {f"{code}-{n}": students.answers(problem, rng)["output"] for n in range(60 * number)}
        scripts[code] = {student: Script({"pool.output": text}) for student, text in typed.items()}
        alone |= {
            who: {"pool": automatic_marks.mark_question("pool", problem, one)} for who, one in scripts[code].items()
        }
    monkeypatch.setattr(loky, "cpu_count", lambda: cores)
    pieces = list(automatic_marks.mark_class(papers, scripts, "en"))
    verdicts = [pair for piece in pieces for pair in piece.verdicts.items()]
    assert len(verdicts) == 360 and dict(verdicts) == alone
    assert {code for piece in pieces for code in piece.keys} == scripts.keys()
