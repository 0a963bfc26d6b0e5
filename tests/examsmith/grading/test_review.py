import shutil

import pytest

import examsmith
from examsmith import InputError
from tests.helpers import answer_rows, editing, make_exam, read_csv, write_csv

BLUEPRINT = """
questions:
- id: why
  kind: concept
  marks: 4
  given: {type: short, text: "Why pool?", answer: To shrink., rubric: [smaller maps, less overfitting]}
- id: net
  kind: fnn
  parts: {z1: 2, a1: 1}
  given: {input: [1], layers: [{weights: [[-2]], activation: leaky-relu, slope: 0.25}]}
"""


@pytest.fixture
def graded(tmp_path):
    rows = answer_rows(make_exam(tmp_path, BLUEPRINT))
    for row, essay in zip(rows, ["it shrinks", " it  shrinks", "no idea"], strict=True):
        row["why.answer"] = essay
    rows[2] |= {"net.z1": "1月2日", "net.a1": "0.5"}
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "typed.csv", rows))
    return tmp_path / "exam", rows


def totals(book):
    return [(row["total"], row["to_review"]) for row in book]


def settle(folder, sheet=0, **cells):
    with editing(folder / "review.xlsx", 2, sheet) as rows:
        for heading, value in cells.items():
            rows[0][heading].value = value


def test_identical_answers_share_a_row_with_the_statement_key_and_rubric(graded):
    with editing(graded[0] / "review.xlsx", 2) as rows:
        assert [row["students"].value.split() for row in rows] == [["001", "002"], ["003"], ["003"], ["003"]]
        assert rows[0]["statement"].value.startswith("Why pool?")
        assert "less overfitting" in rows[0]["key and rubric"].value
        assert "z1: 1月2日" in rows[3]["why it is here"].value


def test_a_mark_or_a_retyped_answer_settles_a_row(graded):
    folder, _ = graded
    with editing(folder / "review.xlsx", 2) as rows:
        rows[0]["mark"].value, rows[0]["comment"].value = 2.5, "Say more."
        rows[1]["mark"].value = 0
        rows[2]["or read it as"].value = "1/2"
    assert totals(examsmith.grade(folder, by="Wu")) == [(5.5, 0), (5.5, 0), (1, 0)]
    feedback = read_csv(folder / "feedback.csv")
    assert (feedback[0]["feedback"], feedback[0]["by"], feedback[-1]["status"]) == ("Say more.", "Wu", "carried")
    assert feedback[-2]["answer"] == "1月2日"


def test_a_settled_row_can_be_changed_or_cleared(graded):
    folder, _ = graded
    for sheet, mark, total in ((0, 2, (5, 0)), (1, 3, (6, 0)), (1, 2, (5, 0)), (1, 3, (6, 0)), (1, None, (3, 1))):
        settle(folder, sheet, mark=mark)
        assert totals(examsmith.grade(folder))[0] == total


def test_a_persons_mark_survives_regrades_but_not_another_answer(graded):
    folder, rows = graded
    settle(folder, mark=2)
    assert totals(examsmith.grade(folder, folder.parent / "typed.csv"))[0] == (5, 0)
    for change, total in (({"marks": {"why": 8}}, 7), ({"void": "why"}, 3), ({"restore": "why"}, 5)):
        examsmith.regrade(folder, reason="test", **change)
        assert totals(examsmith.grade(folder))[0] == (total, 0)
    with pytest.warns(UserWarning, match=r"001's mark for why.answer \(2 → none\)"):
        changed = write_csv(folder / "other.csv", [rows[0] | {"why.answer": "it grows"}, *rows[1:]])
        assert totals(examsmith.grade(folder, changed))[:2] == [(3, 1), (5, 0)]


def test_an_old_workbook_saved_again_undoes_nothing(graded):
    folder, _ = graded
    settle(folder, mark=2)
    shutil.copy(folder / "review.xlsx", folder / "open.xlsx")
    examsmith.regrade(folder, give=[("001", "why.answer", 4)], reason="appeal")
    shutil.copy(folder / "open.xlsx", folder / "review.xlsx")
    assert totals(examsmith.grade(folder))[:2] == [(7, 0), (5, 0)]


def test_a_markers_copy_counts_each_edit_once_and_says_what_it_replaces(graded):
    folder, _ = graded
    for name in ("wu.xlsx", "li.xlsx"):
        shutil.copy(folder / "review.xlsx", folder / name)

    def hand_in(name, mark):
        with editing(folder / name, 2) as rows:
            rows[0]["mark"].value = mark
        return examsmith.grade(folder, folder / name)[0]["why"]

    assert [hand_in("wu.xlsx", mark) for mark in (2, 3, None, 2)] == [2, 3, 3, 2]
    examsmith.regrade(folder, give=[("001", "why.answer", 8)], marks={"why": 8}, reason="appeal")
    assert hand_in("wu.xlsx", 2) == 8
    with pytest.warns(UserWarning, match="replaces a mark that 00[12] has been given meanwhile"):
        assert hand_in("li.xlsx", 1) == 2


def test_a_mark_for_one_paper_does_not_reach_another(tmp_path):
    rows, folder = (
        answer_rows(make_exam(tmp_path, "questions: [{kind: pooling, marks: 4}]", shared=2)),
        tmp_path / "exam",
    )
    examsmith.grade(
        folder, write_csv(folder / "t.csv", [{"student": "002", "pooling.output": rows[0]["pooling.output"]}])
    )
    shutil.copy(folder / "review.xlsx", folder / "li.xlsx")
    with editing(folder / "li.xlsx", 2) as [row]:
        row["mark"].value = 0
    examsmith.regrade(folder, sat={"002": "A"}, reason="changed seats")
    with pytest.warns(UserWarning, match="does not apply to 002"):
        assert examsmith.grade(folder, folder / "li.xlsx")[1]["total"] == 4


@pytest.mark.parametrize(
    ("cells", "message"),
    [({"mark": 5}, "from 0 to 4"), ({"mark": "good"}, "from 0 to 4"), ({"comment": "x"}, "no mark")],
)
def test_a_bad_row_is_named_and_the_workbook_is_left_alone(graded, cells, message):
    folder, _ = graded
    settle(folder, **cells)
    before = (folder / "review.xlsx").read_bytes()
    with pytest.raises(InputError, match=f"review.xlsx, sheet to review, row 3: .*{message}"):
        examsmith.grade(folder)
    assert (folder / "review.xlsx").read_bytes() == before
