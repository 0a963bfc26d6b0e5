"""Scans in the exam's record, among typed answers, marks sheets and regrades."""

import shutil
from fractions import Fraction

import pytest

import examsmith
from examsmith.grading.record import read_record
from examsmith.pile.marks import Mark, parts_in_use, save_marks
from examsmith.pile.pages import discard_page
from examsmith.pile.problems import pages_in, script_pages
from examsmith.store.tables import ScannedPage
from examsmith.workflows.folder_store import FolderStore
from tests.helpers import read_csv, write_csv
from tests.scanned_piles import confirm_all, pages_of, save_pictures, type_formulas

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ANN = "20240101"
TYPED = [{"student": ANN, "question": "tree", "part": "value", "answer": "987"}]


def gradebook(folder):
    return {row["student"]: row for row in read_csv(folder / "gradebook.csv")}


def mark_on_screen(store, question, share):
    with store.pile() as pile:
        part = pile.db.scalar(parts_in_use(pile, [question]).where(ScannedPage.student == ANN))
        save_marks(pile, {part.id: Mark(share)}, "Bo")


def test_a_scan_is_taken_back_and_put_back_with_all_that_was_done_on_it(scanned, scanned_class):
    folder = scanned.folder
    confirm_all(scanned, scanned_class.scripts)
    type_formulas(scanned, scanned_class.scripts)
    examsmith.grade(folder)
    before = gradebook(folder), read_csv(folder / "readings.csv")
    [row] = examsmith.imports(folder)
    assert (row["number"], row["students"]) == (1, 4)
    assert len(examsmith.undo(folder, 1, dry_run=True)) == 4
    with scanned.pile() as pile:
        assert script_pages(pile, ANN)
    examsmith.undo(folder, 1)
    assert {(row["status"], row["total"]) for row in gradebook(folder).values()} == {("absent", "")}
    assert read_csv(folder / "readings.csv") == []
    examsmith.undo(folder, 1, redo=True)
    assert (gradebook(folder), read_csv(folder / "readings.csv")) == before


def test_what_was_there_before_a_scan_comes_back_when_it_goes(scanned_class, tmp_path):
    folder = scanned_class.copy_to(tmp_path)
    examsmith.grade(folder, write_csv(tmp_path / "typed.csv", TYPED))
    examsmith.regrade(folder, status={"20240102": "deferred"}, reason="ill")
    before = gradebook(folder)
    with pytest.warns(UserWarning, match="the scan changes what was there.*deferred"):
        examsmith.scan(folder, scanned_class.scans[:2])
    assert gradebook(folder)["20240102"]["status"] == "provisional"
    examsmith.undo(folder, 2)
    assert gradebook(folder) == before and read_record(folder).answer(ANN, "tree.value") == "987"
    examsmith.scan(folder, scanned_class.scans[1])
    assert gradebook(folder)["20240102"]["status"] == "provisional" and len(examsmith.imports(folder)) == 3


def test_a_later_scan_of_a_page_takes_the_place_of_one_that_is_taken_back(scanned, scanned_class, tmp_path):
    folder, before = scanned.folder, gradebook(scanned.folder)
    summary = examsmith.scan(folder, save_pictures(tmp_path / "again", pages_of(scanned_class.scans[0])[:1]))
    assert summary["pages"]["copy"] == 1
    examsmith.undo(folder, 1)
    row = gradebook(folder)[ANN]
    assert (row["status"], row["choice-1"], row["fnn"]) == ("provisional", before[ANN]["choice-1"], "")
    examsmith.undo(folder, 1, redo=True)
    assert gradebook(folder) == before


def test_only_what_has_changed_is_collected_so_later_decisions_stand(scanned, tmp_path):
    folder = scanned.folder
    mark_on_screen(scanned, "explain", Fraction(1, 4))
    examsmith.regrade(folder, give=[(ANN, "explain.answer", 3)], reason="appeal")
    examsmith.grade(folder, write_csv(tmp_path / "marks.csv", [{"student": ANN, "pool": 1}]))
    examsmith.grade(folder, write_csv(tmp_path / "typed.csv", TYPED))
    mark_on_screen(scanned, "sentence", Fraction(1))
    examsmith.grade(folder)
    record = read_record(folder)
    assert {student: list(script.parts) for student, script in record.entries[-1].scanned.items()} == {
        ANN: ["sentence.formula"]
    }
    row = gradebook(folder)[ANN]
    assert (row["explain"], row["pool"], row["sentence"], record.answer(ANN, "tree.value")) == ("3", "1", "4", "987")
    examsmith.grade(folder)
    assert (folder / "grading.json").read_bytes() == record.json_bytes()
    mark_on_screen(scanned, "explain", Fraction(0))
    with pytest.warns(UserWarning, match=r"stands above that: 20240101 \(explain.answer\)"):
        examsmith.grade(folder)
    assert gradebook(folder)[ANN]["explain"] == "3"


def test_a_scanned_blank_is_a_blank_though_others_have_that_question_on_a_marks_sheet(scanned, scanned_class, tmp_path):
    blank = next(script for script in scanned_class.scripts if not script.typed["sentence.formula"])
    others = [{"student": script.student, "sentence": 1} for script in scanned_class.scripts if script is not blank]
    examsmith.grade(scanned.folder, write_csv(tmp_path / "marks.csv", others))
    assert gradebook(scanned.folder)[blank.student]["sentence"] == "0"


def test_a_mark_for_a_lost_page_is_given_by_a_regrade(scanned):
    with scanned.pile() as pile:
        discard_page(pile, script_pages(pile, ANN)[0].id)
    examsmith.regrade(scanned.folder, give=[(ANN, "choice-1", 1)], reason="page lost")
    assert gradebook(scanned.folder)[ANN]["choice-1"] == "1"


def test_a_student_who_had_another_question_paper_is_marked_and_shown_by_its_key(scanned, scanned_class):
    other = scanned_class.scripts[1].seat.paper
    examsmith.regrade(scanned.folder, sat={ANN: other}, reason="swap")
    with scanned.pile() as pile:
        assert {part.paper for part in pile.db.scalars(parts_in_use(pile).where(ScannedPage.student == ANN))} == {other}


def test_the_marks_outlast_the_loss_of_the_scans(scanned, scanned_class, tmp_path):
    before = gradebook(scanned.folder)
    shutil.rmtree(scanned.folder / "scans")
    examsmith.scan(scanned.folder, save_pictures(tmp_path / "again", pages_of(scanned_class.scans[0])[:1]))
    assert gradebook(scanned.folder) == before


def test_a_student_whose_only_page_is_unreadable_is_provisional_and_not_absent(scanned_class, tmp_path, monkeypatch):
    folder = scanned_class.copy_to(tmp_path)
    monkeypatch.setattr("examsmith.pile.examining.align", lambda *_: None)
    examsmith.scan(folder, save_pictures(tmp_path / "torn", pages_of(scanned_class.scans[0])[:1]))
    assert gradebook(folder)[ANN]["status"] == "provisional"
    with FolderStore(folder).pile() as pile:
        discard_page(pile, pages_in(pile)[0].id)
    examsmith.grade(folder)
    assert gradebook(folder)[ANN]["status"] == "absent"
