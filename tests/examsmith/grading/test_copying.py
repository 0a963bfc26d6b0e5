import re

import pytest

import examsmith
from examsmith.grading.record import read_results
from tests.helpers import answer_rows, make_exam, write_csv

KINDS = ["fnn", "attention", "convolution", "pooling", "alpha-beta", "a-star", "translation", "resolution"]
BLUEPRINT = "questions:\n" + "".join(f"- {{kind: {kind}}}\n" for kind in KINDS)


def waiting(folder):
    found = set()
    for result in read_results(folder):
        for question, marked in result.questions.items():
            for part in (part for part in marked.parts.values() if part.suspicion.en):
                assert part.status == "review"
                found.add((result.student, question, re.search(r"paper (\w+),", part.suspicion.en)[1]))
    return found


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    home = tmp_path_factory.mktemp("copying")
    return home / "exam", answer_rows(make_exam(home, BLUEPRINT, students=12))


def of(row, question):
    return {name: text for name, text in row.items() if name.startswith(f"{question}.")}


def test_one_copied_question_goes_to_review_and_the_rest_are_marked(exam):
    folder, rows = exam
    typed = [rows[index] | of(rows[index + 1], kind) for index, kind in enumerate(KINDS)] + rows[len(KINDS) :]
    book = examsmith.grade(folder, write_csv(folder / "typed.csv", typed))
    assert waiting(folder) == {(rows[i]["student"], kind, rows[i + 1]["paper"]) for i, kind in enumerate(KINDS)}
    assert (book[0]["fnn"], book[0]["attention"]) == (None, book[-1]["attention"])


def test_a_copy_in_other_notation_with_a_slip_at_the_end(exam):
    folder, rows = exam
    copy = {name: re.sub(r"[\[\]]", "", text).replace(", ", "，") for name, text in of(rows[5], "fnn").items()}
    copy[list(copy)[-1]] = "7"
    examsmith.grade(folder, write_csv(folder / "typed.csv", [rows[0] | copy, *rows[1:]]))
    assert waiting(folder) == {("001", "fnn", "P006")}


def test_a_letter_that_is_right_on_the_other_paper_is_just_wrong(tmp_path):
    rows = answer_rows(make_exam(tmp_path, "questions: [{kind: concept, count: 4, options: {type: single}}]", shared=2))
    typed = [rows[1] | {"student": "001", "name": "", "paper": "A"}]
    [first, *_] = examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "typed.csv", typed))
    assert first["status"] == "final" and first["total"] < 8
