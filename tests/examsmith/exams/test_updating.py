import json

import pytest

import examsmith
from examsmith import InputError
from examsmith.exams.exam import read_exam
from tests.helpers import contents, editing, make_exam, write_csv

BLUEPRINT = """title: Fnial
questions:
- {id: pool, kind: pooling, marks: 4}
- {id: say, kind: translation}
- {id: c, kind: concept, count: 6, options: {type: single}}
"""
BANK = "- {type: true-false, text: It is, answer: 'true'}"


def imprints(folder):
    return {(paper.code, name): one for paper in read_exam(folder).papers for name, one in paper.imprints().items()}


def update(home, **choices):
    return examsmith.generate(home / "b.yaml", home / "exam", update=True, **choices)


def test_a_and_b_share_nothing_and_b_waits_for_the_make_up(tmp_path):
    exam, folder = make_exam(tmp_path, BLUEPRINT, ab=True), tmp_path / "exam"
    assert [seat["paper"] for seat in exam["students"]] == ["A"] * 3
    assert len(set(imprints(folder).values())) == 16
    marks = [
        {"student": student, **dict.fromkeys(map(str, range(1, 9)), mark)} for student, mark in (("001", 2), ("002", 1))
    ]
    examsmith.grade(folder, write_csv(tmp_path / "m.csv", marks))
    again = examsmith.makeup(folder, tmp_path / "again", below=10)
    assert again["papers"] == exam["papers"][1:]
    assert [(seat["student"], seat["paper"]) for seat in again["students"]] == [("002", "B"), ("003", "B")]
    with pytest.warns(UserWarning, match="not redrawn: paper A"):
        redrawn = update(tmp_path, redraw="pool")["papers"]
    assert redrawn[0] == exam["papers"][0] and redrawn[1] != exam["papers"][1]


def test_avoid_repeats_nothing_even_with_the_same_seed_and_for_late_students(tmp_path):
    make_exam(tmp_path, BLUEPRINT, students=2)
    old = (tmp_path / "exam").rename(tmp_path / "old")
    make_exam(tmp_path, BLUEPRINT, students=1, avoid=old)
    update(tmp_path, roster=write_csv(tmp_path / "late.csv", [{"student": "9"}]))
    assert len(imprints(tmp_path / "exam")) == 16
    assert set(imprints(old).values()).isdisjoint(imprints(tmp_path / "exam").values())


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("{kind: pooling, given: {input: [[1]], window: 1}}", "line 1: .*to be avoided"),
        ("{kind: concept, bank: bank.yaml}", "avoid fewer exams"),
    ],
)
def test_what_cannot_avoid_an_old_exam_says_so(tmp_path, question, message):
    (tmp_path / "bank.yaml").write_text(BANK)
    make_exam(tmp_path, f"questions: [{question}]")
    with pytest.raises(InputError, match=message):
        examsmith.generate(tmp_path / "b.yaml", tmp_path / "new", avoid=tmp_path / "exam", formats="md")


@pytest.mark.parametrize("question", ["pool", "c-3"])
def test_redraw_replaces_one_question_on_every_paper(tmp_path, question):
    make_exam(tmp_path, BLUEPRINT)
    for _ in range(2):
        before = json.loads((tmp_path / "exam/exam.json").read_bytes()), imprints(tmp_path / "exam")
        papers = examsmith.generate(output=tmp_path / "exam", redraw=question)["papers"]
        for old, new in zip(before[0]["papers"], papers, strict=True):
            assert [a["question"] for a, b in zip(old["problems"], new["problems"], strict=True) if a != b] == [
                question
            ]
            assert before[1][old["code"], question] != imprints(tmp_path / "exam")[old["code"], question]


def test_a_late_student_and_a_corrected_title_change_no_problem(tmp_path):
    exam, folder = make_exam(tmp_path, BLUEPRINT), tmp_path / "exam"
    (tmp_path / "b.yaml").write_text(BLUEPRINT.replace("Fnial", "Final"))
    # The spreadsheet has dropped the zeros, and the newcomer stands first.
    roster = [{"student": "77", "name": "Late"}] + [{"student": n, "name": f"Name {n}"} for n in (1, 2, 3)]
    new = update(tmp_path, roster=write_csv(tmp_path / "class.csv", roster))
    assert new["papers"][:3] == exam["papers"]
    assert [(seat["student"], seat["paper"]) for seat in new["students"][:2]] == [("77", "P004"), ("001", "P001")]
    assert b"Final" in contents(folder)["papers/P001.md"] and b"Fnial" in contents(folder)["earlier/1/papers/P001.md"]
    assert not (folder / "solutions").exists()


def test_a_reprint_needs_no_bank_and_names_can_come_after_the_papers(tmp_path):
    (tmp_path / "bank.yaml").write_text(BANK)
    exam = make_exam(tmp_path, "questions: [{kind: concept, bank: bank.yaml}]", roster=None, versions=4)
    new = examsmith.generate(output=tmp_path / "exam", update=True, roster=tmp_path / "class.csv")
    assert new["papers"] == exam["papers"]
    assert [seat["student"] for seat in new["students"]] == ["001", "002", "003", "P004"]


def test_a_form_that_was_typed_into_is_never_replaced(tmp_path):
    make_exam(tmp_path, BLUEPRINT, shared=2)
    with editing(tmp_path / "exam/marks.xlsx", 3) as rows:
        rows[0]["1. pool\n(4 marks)"].value = 3
    typed = (tmp_path / "exam/marks.xlsx").read_bytes()
    with pytest.warns(UserWarning, match="marks-2.xlsx"):
        new = update(tmp_path, roster=write_csv(tmp_path / "late.csv", [{"student": "9"}]))
    assert [seat["paper"] for seat in new["students"]] == list("ABAB")
    assert (tmp_path / "exam/marks.xlsx").read_bytes() == typed
    with pytest.raises(InputError, match=r"marks\.xlsx: it has been typed into"):
        update(tmp_path, redraw="pool")


def test_a_corrected_id_keeps_its_paper(tmp_path):
    make_exam(tmp_path, BLUEPRINT)
    roster = [{"student": one, "name": f"Name {one[-1]}"} for one in ("001", "992", "003")]
    with pytest.warns(UserWarning, match="from 002 to 992"):
        seats = update(tmp_path, roster=write_csv(tmp_path / "class.csv", roster))["students"]
    assert [(seat["student"], seat["paper"]) for seat in seats] == [("001", "P001"), ("992", "P002"), ("003", "P003")]


@pytest.mark.parametrize(
    ("old", "new", "choices", "message"),
    [
        ("kind: pooling", "kind: pooling, level: hard", {}, "line 3: .*--redraw pool"),
        ("marks: 4", "marks: 5", {}, "use examsmith regrade"),
        ("", "", {"redraw": "pool"}, "use examsmith regrade"),
        ("", "", {"ab": True}, "how the papers are shared"),
    ],
)
def test_an_update_that_would_change_a_problem_or_a_mark_is_refused(tmp_path, old, new, choices, message):
    make_exam(tmp_path, BLUEPRINT)
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "m.csv", [{"student": "001", "pool": 1}]))
    before = contents(tmp_path / "exam")
    (tmp_path / "b.yaml").write_text(BLUEPRINT.replace(old, new))
    with pytest.raises(InputError, match=message):
        update(tmp_path, **choices)
    assert contents(tmp_path / "exam") == before


def test_an_id_gets_back_the_zeros_that_it_had_lost(tmp_path):
    make_exam(tmp_path, BLUEPRINT, roster=write_csv(tmp_path / "bare.csv", [{"student": "1", "name": "Name 1"}]))
    with pytest.warns(UserWarning, match="from 1 to 001"):
        seats = update(tmp_path, roster=tmp_path / "class.csv")["students"]
    assert (seats[0]["student"], seats[0]["paper"], len(seats)) == ("001", "P001", 3)
