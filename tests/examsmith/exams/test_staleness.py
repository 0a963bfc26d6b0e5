"""What was made from a bank, a roster or a first sitting follows it when it changes, or says that it has not."""

import shutil
from pathlib import Path
from random import Random

import openpyxl
import pytest

import examsmith
from examsmith import InputError
from examsmith.banks.keys import CurrentKeys
from examsmith.exams.correcting import with_keys_of
from examsmith.exams.exam import read_exam
from examsmith.grading.record import read_results
from examsmith.running.notices import collect_notices
from examsmith.workflows.filled_forms import filled_forms
from examsmith.workflows.publishing import forms
from generator.items import Item
from tests.helpers import answer_rows, contents, make_exam, read_csv, write_csv

BANK = "question,A,B,C,answer\nWhich is a search?,A*,ReLU,Adam,{key}\n"
FROM_BANK = "questions: [{id: q, kind: concept, bank: bank.csv}]"
TWO = "questions: [{id: pool, kind: pooling, marks: 10}]"


def told(call, *arguments, **choices):
    with collect_notices() as notices:
        call(*arguments, **choices)
    return "\n".join(notices)


def update(folder, blueprint=None, **choices):
    return told(examsmith.generate, blueprint, folder, update=True, **choices)


def totals(folder):
    return [row["total"] for row in read_csv(folder / "gradebook.csv")]


def set_key(home, key):
    (home / "bank.csv").write_text(BANK.format(key=key))


def sat_with_a_wrong_key(home, **choices):
    """Everyone answers A*, which the bank takes for wrong."""
    set_key(home, "B")
    make_exam(home, FROM_BANK, **choices)
    rows = [{"student": student, "q.answer": "A*"} for student in ("001", "002")]
    assert told(examsmith.grade, home / "exam", write_csv(home / "r.csv", rows)) == ""
    return home / "exam"


@pytest.mark.parametrize("blueprint", ["b.yaml", None])
def test_a_corrected_key_reaches_a_graded_exam_and_marks_change_when_she_grades_again(tmp_path, blueprint):
    folder = sat_with_a_wrong_key(tmp_path)
    before = contents(folder)
    set_key(tmp_path, "A")
    said = update(folder, blueprint and tmp_path / blueprint)
    assert "the key of 'Which is a search?' (q) is corrected" in said and "run: examsmith grade" in said
    after = contents(folder)
    assert all(after[name] == data for name, data in before.items() if name.startswith(("papers", "grad", "imports")))
    assert after["keys/P001.md"] != before["keys/P001.md"]
    assert totals(folder) == ["0", "0", ""]
    examsmith.grade(folder)
    assert totals(folder) == ["2", "2", ""]
    assert update(folder) == ""


def test_grading_tells_of_a_corrected_bank_even_after_the_course_has_moved(tmp_path):
    (tmp_path / "old").mkdir()
    sat_with_a_wrong_key(tmp_path / "old")
    home = (tmp_path / "old").rename(tmp_path / "new")
    set_key(home, "A")
    assert "the exam still has the old one" in told(examsmith.grade, home / "exam")
    (home / "exam/sources.json").unlink()
    assert "the exam still has the old one" in told(examsmith.grade, home / "exam")


def test_a_bank_that_is_reworded_or_gone_changes_nothing_and_is_told_of(tmp_path):
    folder = sat_with_a_wrong_key(tmp_path)
    papers = read_exam(folder).papers
    (tmp_path / "bank.csv").write_text(BANK.format(key="C").replace("is a", "is no"))
    assert "no longer has 'Which is a search?' (q) in the words that were printed" in update(folder)
    (tmp_path / "bank.csv").unlink()
    assert "bank.csv is no longer there" in update(folder)
    assert read_exam(folder).papers == papers


def test_a_key_that_is_corrected_in_the_blueprint(tmp_path):
    text = "questions: [{id: q, kind: concept, given: {type: fill-in, text: 'It is ____', blanks: [[%s]]}}]"
    make_exam(tmp_path, text % "7")
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "r.csv", [{"student": "001", "q.answer": "8"}]))
    (tmp_path / "b.yaml").write_text(text % "8")
    assert "is corrected" in update(tmp_path / "exam", tmp_path / "b.yaml")
    assert examsmith.grade(tmp_path / "exam")[0]["total"] == 2


def test_a_corrected_sentence_pattern_is_told_of_until_it_is_redrawn(tmp_path):
    pattern = "patterns: {all: {sentence: {en: 'Every {N} {P}.', zh: '每{N.measure}{N}都{P}。'}, formula: '%s'}}"
    (tmp_path / "logic.yaml").write_text(pattern % "∀x(N(x) ∧ P(x))", encoding="utf-8")
    make_exam(tmp_path, "questions: [{id: say, kind: translation, level: easy, bank: logic.yaml}]", students=1)
    (tmp_path / "logic.yaml").write_text(pattern % "∀x(N(x) → P(x))", encoding="utf-8")
    assert "patterns > all has changed in the bank since say was drawn" in update(tmp_path / "exam")
    assert update(tmp_path / "exam", redraw="say") == ""


@pytest.mark.parametrize(
    ("old", "new", "right"),
    [
        ({"type": "single", "options": list("xyz"), "answer": "A"}, {"options": list("zxy"), "answer": "A"}, "z"),
        ({"type": "multiple", "right": ["x"], "wrong": ["y", "z"]}, {"right": ["z", "x"], "wrong": ["y"]}, "xz"),
        (
            {"type": "matching", "pairs": [["1", "x"], ["2", "y"]], "wrong": ["z"]},
            {"pairs": [["2", "x"], ["1", "z"]], "wrong": ["y"]},
            "zx",
        ),
    ],
)
def test_options_keep_their_printed_letters(old, new, right):
    item = Item.read({"text": "Which?", **old})
    keys = CurrentKeys([Item.read({"text": "Which?", "type": old["type"], **new})])
    for order in [None, *(item.shuffled(Random(seed)) for seed in range(6))]:
        printed = item.but(order=order)
        current = Item.read(keys.current(printed).data())
        assert current.printed_choices() == printed.printed_choices()
        chosen = [current.printed_choices()["ABC".index(letter)].en for letter in current.letters()]
        assert "".join(chosen if item.pairs else sorted(chosen)) == right
        assert CurrentKeys([item]).current(printed) is printed


def rename_the_third(home):
    rows = read_csv(home / "class.csv")
    rows = [row | {"class": "2班"} for row in rows[:2]] + [rows[2] | {"name": "王玥", "class": "2班"}]
    return write_csv(home / "class.csv", rows)


def test_a_corrected_name_or_class_is_told_of_and_reaches_the_gradebook(tmp_path):
    folder = sat_with_a_wrong_key(tmp_path)
    roster = rename_the_third(tmp_path)
    assert "003: Name 3 is now 王玥" in told(examsmith.grade, folder)
    assert "003: Name 3 is now 王玥" in update(folder)
    assert "still go by the old name or class of 001, 002, 003" in update(folder, roster=roster)
    assert told(examsmith.grade, folder) == ""
    assert [(one.name, one.group) for one in read_results(folder)][2] == ("王玥", "2班")
    assert read_csv(folder / "gradebook.csv")[2]["name"] == "王玥"


def with_a_makeup(home):
    make_exam(home, TWO, ab=True)
    examsmith.grade(home / "exam", write_csv(home / "m.csv", [{"student": one, "pool": 5} for one in ("001", "002")]))
    assert told(examsmith.makeup, home / "exam", home / "again") == ""
    return home / "exam", home / "again"


def test_a_makeup_is_told_of_when_b_is_redrawn_and_can_be_made_again(tmp_path):
    first, again = with_a_makeup(tmp_path)
    assert f"since the make-up folder {again.resolve()} was made" in update(first, redraw="pool")
    assert "paper B has changed" in update(again)
    assert "has been made again" in told(examsmith.makeup, first, again)
    assert read_exam(again).papers == read_exam(first).papers[1:]
    assert update(first) == update(again) == ""


def test_a_makeup_that_was_sat_is_not_made_again_and_grading_it_tells_of_the_new_b(tmp_path):
    first, again = with_a_makeup(tmp_path)
    rows = answer_rows(read_exam(again).model_dump())
    update(first, redraw="pool")
    write_csv(again / "responses.csv", rows)
    with pytest.raises(InputError, match=r"responses\.csv: it has been typed into"):
        examsmith.makeup(first, again)
    assert "paper B has changed" in told(examsmith.grade, again, again / "responses.csv")
    with pytest.raises(InputError, match="this make-up has been graded"):
        examsmith.makeup(first, again)


def test_a_makeup_follows_a_corrected_name_and_tells_of_a_late_script(tmp_path):
    first, again = with_a_makeup(tmp_path)
    assert "differ in the name or class of 003" in update(first, roster=rename_the_third(tmp_path))
    assert update(again) == ""
    assert [(seat.name, seat.group) for seat in read_exam(again).students] == [("王玥", "2班")]
    late = write_csv(tmp_path / "late.csv", [{"student": "003", "pool": 9}])
    assert "who is owed the make-up" in told(examsmith.grade, first, late)


def test_the_disqualified_and_the_exempt_are_never_seated_for_the_makeup(tmp_path):
    make_exam(tmp_path, TWO, students=6, ab=True)
    marks = [("9", ""), ("2", ""), ("", "缺考"), ("", "缓考"), ("1", "作弊"), ("", "免考")]
    rows = [{"student": f"00{n}", "pool": mark, "remark": remark} for n, (mark, remark) in enumerate(marks, start=1)]
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "m.csv", rows))
    for below, seated in ((None, ["003", "004"]), (6, ["002", "003", "004"])):
        exam = examsmith.makeup(tmp_path / "exam", tmp_path / f"again-{below}", below=below)
        assert [seat["student"] for seat in exam["students"]] == seated
    with pytest.raises(InputError, match="005 is disqualified, 006 is exempt"):
        examsmith.makeup(tmp_path / "exam", tmp_path / "all", roster=tmp_path / "class.csv")


@pytest.mark.parametrize(
    ("name", "cell", "text"),
    [
        ("marks.xlsx", "E4", 0),
        ("marks.xlsx", "G5", "缺考"),
        ("marks.xlsx", "D4", "P002"),
        ("marks.xlsx", "M4", "see me"),
        ("responses.xlsx", "A9", "late"),
        ("responses.xlsx", None, "a second sheet"),
    ],
)
def test_a_form_that_was_saved_again_is_empty_until_anything_is_typed(tmp_path, name, cell, text):
    make_exam(tmp_path, TWO)
    folder = tmp_path / "exam"
    book = openpyxl.load_workbook(folder / name)
    book.save(folder / name)
    assert filled_forms(folder, read_exam(folder)) == []
    (book.active[cell] if cell else book.create_sheet()["A1"]).value = text
    book.save(folder / name)
    assert filled_forms(folder, read_exam(folder)) == [folder / name]


def test_a_folder_of_the_release_is_updated_with_its_grading_kept(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[2] / "released" / "midterm", tmp_path / "midterm")
    assert [path.name for path in filled_forms(folder, read_exam(folder))] == ["marks.xlsx"]
    before = contents(folder)
    update(folder, formats="md")
    after = contents(folder)
    assert all(after[name] == before[name] for name in ("grading.json", "marks.xlsx", "review.xlsx", "gradebook.csv"))


def test_an_empty_form_of_the_release_is_still_empty(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[2] / "released" / "midterm", tmp_path / "midterm")
    assert (folder / "responses.csv").read_bytes() != forms(read_exam(folder), None)["responses.csv"]
    assert folder / "responses.csv" not in filled_forms(folder, read_exam(folder))


def test_imports_and_earlier_states_outlast_an_update_and_a_new_exam(tmp_path):
    folder = sat_with_a_wrong_key(tmp_path)
    examsmith.grade(folder, write_csv(tmp_path / "late.csv", [{"student": "003", "q.answer": "A*"}]))
    record = {name: data for name, data in contents(folder).items() if name.startswith(("imports/", "earlier/"))}
    assert {name.split("/")[0] for name in record} == {"imports", "earlier"}
    update(folder)
    make_exam(tmp_path, FROM_BANK, force=True)
    assert record.items() <= contents(tmp_path / "exam.old").items()


def test_a_corrected_key_reaches_the_copies_that_an_lms_drew(tmp_path):
    folder = sat_with_a_wrong_key(tmp_path)
    copies = {"drawn": read_exam(folder).papers[1].problems[0]}
    set_key(tmp_path, "A")
    update(folder)
    papers = read_exam(folder).papers
    assert with_keys_of(papers, copies)["drawn"]["given"] == papers[1].problems[0]["given"] != copies["drawn"]["given"]
    set_key(tmp_path, "C")
    update(folder)
    update(folder)
    assert read_exam(folder).papers[1].problems[0]["first_given"] == copies["drawn"]["given"]
