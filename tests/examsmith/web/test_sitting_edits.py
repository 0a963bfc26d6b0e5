"""How the server takes what pages send: merged cell by cell, and once."""

import pytest

from examsmith.classroom.merging_edits import Merger
from graders.reading.parsing import MAX_LENGTH
from tests.examsmith.web.sittings import Invigilator, begin

GRID, TEXT = Merger("grid", {}), Merger("text", {})
TABLE = Merger("rows", {"pattern": "{}({}, {})", "joint": "; "})


@pytest.mark.parametrize(
    ("merge", "base", "one", "other", "both"),
    [
        (GRID, "", "[[1, ?], [?, ?]]", "[[?, ?], [?, (1, 5)]]", "[[1, ?], [?, (1, 5)]]"),
        (GRID, "[1, 2]", "[?, 2]", "[1, ?]", ""),
        (GRID, "[1, 2]", "[7, 2]", "[[1, 2], [3, ?]]", "[[7, 2], [3, ?]]"),
        (GRID, "[1, 2, 3]", "[1, 2]", "[7, 2, 3]", "[7, 2]"),
        (Merger("labels", {"nodes": ["A", "B", "C"]}), "B=1", "B=1, C≤5", "A≥2", "A≥2, C≤5"),
        (Merger("selects", {"entries": ["1", "2"]}), "", "2-A", "1-B", "1-B, 2-A"),
        (Merger("blanks", {"count": 2}), "", "(2) 盐", "(1) salt", "salt; 盐"),
        (Merger("rows", {"pattern": "{}x{}", "joint": None}), "", "12x?", "?x34", "12x34"),
        (TABLE, "A(1, ?)", "A(1, 2)", "A(1, ?); B(3, 4)", "A(1, 2); B(3, 4)"),
        (TABLE, "A(1, 2); B(?, ?)", "A(1, 2); B(3, ?)", "A(1, 2); B(?, 4)", "A(1, 2); B(3, 4)"),
        (TABLE, "A(1, 2); B(3, ?)", "B(3, ?)", "A(1, 2); B(3, 4)", "B(3, 4)"),
        (Merger("proof", {}), "(1) P\n(2) Q", "(1) ¬P\n(2) Q", "(1) P\n(2) Q\n(3) R", "(1) ¬P\n(2) Q\n(3) R"),
    ],
)
def test_changes_to_different_cells_are_both_kept(merge, base, one, other, both):
    assert merge(base, one, other) == merge(base, other, one) == both


@pytest.mark.parametrize(
    ("merge", "base", "one", "other"),
    [
        (GRID, "[1, 2]", "[5, 2]", "[6, 2]"),
        (GRID, "", "[5, ?]", "about [6]"),
        (Merger("choices", {}), "", "A", "C"),
        (TEXT, "a", "a\nb", "a\nc"),
        (TEXT, "a\nb\nc", "a\nc", "a\nB\nc"),
    ],
)
def test_changes_to_one_cell_are_not_blended(merge, base, one, other):
    assert (merge(base, one, other), merge(base, other, one)) == (one, other)


def edit(writer, base, text, first=1, last=1, part="act.relu"):
    return {"writer": writer, "part": part, "base": base, "text": text, "first": first, "last": last}


@pytest.fixture
def send(school):
    Invigilator(school)
    her, paper = begin(school)
    return lambda *edits, **more: her.send(f"{paper}/answers", json={"edits": edits, **more})


def test_a_stale_page_hands_in_the_cells_of_both_but_overwrites_none(send):
    send(edit("laptop", "", "[[1, ?], [?, ?]]"))
    reply = send(edit("phone", "", "[[9, 2], [?, ?]]"), hand_in=True).json
    assert reply["state"] == "open"
    assert reply["outcomes"] == [{"result": "clash", "saved": "[[1, 2], [?, ?]]", "hers": "[[9, 2], [?, ?]]"}]
    reply = send(edit("tablet", "", "[[?, ?], [3, ?]]"), hand_in=True).json
    assert (reply["state"], reply["answers"]) == ("handed-in", {"act.relu": "[[1, 2], [3, ?]]"})


def test_a_lost_reply_or_a_late_request_undoes_nothing(send):
    typed = edit("laptop", "", "[[1, ?], [?, ?]]")
    send(typed)
    assert send(edit("laptop", "", "", last=2)).json["answers"] == {"act.relu": ""}
    assert send(typed).json["answers"] == {"act.relu": ""}


def test_an_answer_that_is_too_long_holds_up_no_other(send):
    long = "长" * (MAX_LENGTH + 1)
    reply = send(edit("a", "", long, part="why.answer"), edit("a", "", "1"), hand_in=True).json
    assert [outcome["result"] for outcome in reply["outcomes"]] == ["too-long", "saved"]
    assert reply["state"] == "open"
    assert send(answers={"why.answer": long, "gaps.answer": "x"}).status_code == 413
    assert send().json["answers"] == {"act.relu": "1", "gaps.answer": "x"}
    for bad in (edit("a", "", "1", part="no.such"), edit("a", "", 1), edit("A B", "", "1"), None):
        assert send(bad).status_code == 400
