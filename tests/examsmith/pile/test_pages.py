"""Whose a page is, and what a person does with one."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import examsmith
from examsmith import InputError
from examsmith.exams.answer_sheets.geometry import BLANK_BACK
from examsmith.exams.exam import Exam, Seat, read_exam
from examsmith.pile.marks import NEEDS_MARKER, Mark, parts_in_use, save_marks
from examsmith.pile.owners import Owners
from examsmith.pile.pages import assign_page, attach_page, choose_page, discard_page, give_pages, restore_page
from examsmith.pile.problems import missing_pages, page_in_use, pages_in, script_pages
from examsmith.scanning.files import pictures_in
from examsmith.scanning.identifying import identify
from examsmith.scanning.simulation.degrading import degrade
from examsmith.scanning.simulation.scripts import ExamRoom
from examsmith.store.tables import ScannedPage
from examsmith.workflows.folder_store import FolderStore
from tests.helpers import read_csv
from tests.scanned_piles import confirm_all, pages_of, save_pictures, type_formulas

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ANN, FANG = "20240101", "20240102"


def gradebook(store):
    return {row.pop("student"): row for row in examsmith.grade(store.folder)}


def marks_in(row):
    return {name: value for name, value in row.items() if name not in ("name", "paper")}


def readings(store, student):
    return [row for row in read_csv(store.folder / "readings.csv") if row["student"] == student]


def test_a_repeat_that_differs_replaces_nothing_until_a_person_chooses_it(scanned, scanned_class, tmp_path):
    script = scanned_class.scripts[0]
    ticked = next(box for box in script.written if box.question == "choice-1")
    other = next(box for box in script.layout.boxes if box.question == "choice-1" and box != ticked)
    written = {box: text for box, text in script.written.items() if box != ticked} | {other: other.value}
    changed = ExamRoom(scanned_class.folder, seed=1).pages(replace(script, written=written))[0]
    again = degrade(pages_of(scanned_class.scans[1])[0], np.random.default_rng(1), "skewed")
    before = readings(scanned, ANN)
    summary = examsmith.scan(scanned.folder, save_pictures(tmp_path / "again", [changed, again]))
    assert [(problem["state"], problem["student"]) for problem in summary["problems"]] == [("repeat", ANN)]
    assert summary["pages"]["copy"] == 1 and readings(scanned, ANN) == before
    with scanned.pile() as pile:
        [repeat] = pages_in(pile)
        old = page_in_use(pile, repeat)
        choose_page(pile, repeat.id)
        assert (repeat.state, old.state) == ("used", "replaced")
        gradebook(scanned)
        assert other.value in [row["text"] for row in readings(scanned, ANN) if row["question"] == "choice-1"]
        assert not any((scanned.folder / "scans/problems").iterdir())
        discard_page(pile, repeat.id)
    gradebook(scanned)
    assert readings(scanned, ANN) == before


def test_a_page_that_a_black_and_white_scan_shows_empty_gives_way_to_one_with_writing(scanned_class, tmp_path):
    store, script = FolderStore(scanned_class.copy_to(tmp_path)), scanned_class.scripts[0]
    empty = ExamRoom(scanned_class.folder).pages(replace(script, written={}, struck={}), how=None)[0]
    with pytest.warns(UserWarning, match="can lose pencil.*: page 1 of 20240101"):
        examsmith.scan(store.folder, save_pictures(tmp_path / "first", [np.where(empty > 160, 255, 0).astype("uint8")]))
    summary = examsmith.scan(store.folder, save_pictures(tmp_path / "grey", pages_of(scanned_class.scans[0])[:1]))
    assert summary["pages"] == {"used": 1, "replaced": 1}
    assert "accepted" in {row["status"] for row in readings(store, ANN)}


def test_a_page_that_black_and_white_may_have_erased_earns_no_zero_until_a_person_has_looked(scanned_class, tmp_path):
    store, script = FolderStore(scanned_class.copy_to(tmp_path)), scanned_class.scripts[0]
    empty = ExamRoom(scanned_class.folder).pages(replace(script, written={}, struck={}), how=None)[0]
    pages = [np.where(empty > 160, 255, 0).astype("uint8"), *pages_of(scanned_class.scans[0])[1:]]
    examsmith.scan(store.folder, save_pictures(tmp_path / "scan", pages))

    def first_question():
        return store.read_graded()[1][0].questions["choice-1"]

    assert (first_question().score, first_question().to_review) == (None, 1)
    with store.pile() as pile:
        [part] = pile.db.scalars(parts_in_use(pile, ["choice-1"]).where(NEEDS_MARKER))
        save_marks(pile, {part.id: Mark()}, "Li")
    gradebook(store)
    assert (first_question().score, first_question().to_review) == (0, 0)


def test_writing_on_a_blank_back_keeps_its_script_provisional(scanned_class, tmp_path):
    store, script = FolderStore(scanned_class.copy_to(tmp_path)), scanned_class.scripts[0]
    pages = pictures_in(store.folder / "print.pdf")
    back = next(page for page in pages if (code := identify(page).code) and code.page == BLANK_BACK)
    written = back.copy()
    written[900:904, 400:700] = 0
    summary = examsmith.scan(store.folder, save_pictures(tmp_path / "backs", [back, written]))
    assert summary["pages"] == {"blank": 1, "unreadable": 1}
    assert [(page["cause"], page["student"]) for page in summary["problems"]] == [("on the back", script.student)]
    examsmith.scan(store.folder, scanned_class.scans[0])
    with store.pile() as pile:
        parts = pile.db.scalars(parts_in_use(pile))
        save_marks(pile, {part.id: Mark(Fraction(1)) for part in parts}, "Bo")
        assert (gradebook(store)[ANN]["status"], gradebook(store)[ANN]["to_review"]) == ("provisional", 0)
        discard_page(pile, pages_in(pile)[0].id)
    assert gradebook(store)[ANN]["status"] == "final"


def test_a_script_with_a_discarded_page_is_provisional_and_with_none_absent(scanned):
    before = gradebook(scanned)
    with scanned.pile() as pile:
        first, *rest = script_pages(pile, ANN)
        discard_page(pile, first.id)
        row = gradebook(scanned)[ANN]
        assert missing_pages(pile) == {ANN: [1]} and (row["status"], row["choice-1"]) == ("provisional", None)
        for page in rest:
            discard_page(pile, page.id)
        assert gradebook(scanned)[ANN]["status"] == "absent"
        for page in (first, *rest):
            restore_page(pile, page.id)
    assert gradebook(scanned) == before


def test_students_who_wrote_on_each_others_sheets_are_marked_by_those_papers(scanned, scanned_class):
    confirm_all(scanned, scanned_class.scripts)
    before = gradebook(scanned)
    with scanned.pile() as pile:
        anns, fangs = script_pages(pile, ANN), script_pages(pile, FANG)
        give_pages(pile, {page.id: FANG for page in anns}, "Bo")
        assert {page.state for page in anns} == {"repeat"}
        give_pages(pile, {page.id: ANN for page in fangs}, "Bo")
        with pytest.raises(InputError, match="has no student '7'"):
            give_pages(pile, {anns[0].id: "7"}, "Bo")
    after = gradebook(scanned)
    assert (marks_in(after[ANN]), marks_in(after[FANG])) == (marks_in(before[FANG]), marks_in(before[ANN]))
    assert marks_in(after[ANN]) != marks_in(before[ANN])


def test_the_pages_of_a_student_who_has_left_the_roster_are_nameless_and_not_lost(scanned):
    exam = scanned.folder / "exam.json"
    exam.write_bytes(exam.read_bytes().replace(ANN.encode(), b"20240199"))
    with pytest.warns(UserWarning, match="no longer on the roster.*: 20240101"):
        assert gradebook(scanned)["20240199"]["status"] == "absent"
    with scanned.pile() as pile:
        give_pages(pile, {page.id: "20240199" for page in pages_in(pile, ["nameless"])}, "Bo")
    assert gradebook(scanned)["20240199"]["total"] > 0


def test_a_nameless_copy_counts_only_once_its_student_is_confirmed(scanned_class, tmp_path):
    store = FolderStore(scanned_class.copy_to(tmp_path))
    page = ExamRoom(scanned_class.folder, seed=1).pages(scanned_class.scripts[1], nameless=True)[0]
    summary = examsmith.scan(store.folder, save_pictures(tmp_path / "pile", [page]))
    assert [(problem["state"], problem["suggested"]) for problem in summary["problems"]] == [("nameless", FANG)]
    assert {row["status"] for row in summary["gradebook"]} == {"absent"}
    with store.pile() as pile:
        give_pages(pile, {page.id: page.suggested for page in pages_in(pile)}, "Bo")
    assert gradebook(store)[FANG]["status"] == "provisional"


@pytest.mark.parametrize(
    ("written", "expected"),
    [("240112", "240112"), ("240?12", "240112"), ("24011", None), ("240113", None), ("999999", None), ("77", "S77")],
)
def test_a_written_id_suggests_a_student_only_if_one_is_nearest(scanned_class, written, expected):
    seats = [Seat(student=student, name="x", paper="A") for student in ("240111", "240112", "S77")]
    exam = Exam(papers=read_exam(scanned_class.folder).papers, students=seats)
    assert Owners(exam).likely("A", written) == expected


def test_with_no_roster_the_papers_code_is_the_student(tmp_path):
    (tmp_path / "quiz.yaml").write_text("answer_sheet: true\nquestions: [{id: pool, kind: pooling}]")
    examsmith.generate(tmp_path / "quiz.yaml", tmp_path / "exam", versions=1, seed=1, solutions=False)
    [sheet] = (tmp_path / "exam/answer-sheets").glob(f"{read_exam(tmp_path / 'exam').students[0].paper}.pdf")
    summary = examsmith.scan(tmp_path / "exam", tmp_path / "exam/print.pdf")
    assert {problem["state"] for problem in summary["problems"]} == {"foreign"} and summary["missing"] == {}
    assert {row["student"] for row in read_csv(tmp_path / "exam/readings.csv")} == {sheet.stem}


def test_the_sheets_of_an_exam_and_of_its_make_up_are_foreign_to_each_other(tmp_path):
    first, again = tmp_path / "first", tmp_path / "again"
    (tmp_path / "quiz.yaml").write_text("answer_sheet: true\nquestions: [{id: pool, kind: pooling}]")
    (tmp_path / "class.csv").write_text("student,name\n001,Ann\n")
    examsmith.generate(tmp_path / "quiz.yaml", first, roster=tmp_path / "class.csv", ab=True, seed=1, solutions=False)
    examsmith.makeup(first, again, roster=tmp_path / "class.csv")
    for folder, other in ((first, again), (again, first)):
        summary = examsmith.scan(folder, other / "answer-sheets" / f"{read_exam(other).students[0].paper}.pdf")
        assert list(summary["pages"]) == ["foreign"]


def test_a_page_with_no_code_is_assigned_by_hand_or_attached_to_a_question(scanned_class, tmp_path):
    store = FolderStore(scanned_class.copy_to(tmp_path))
    first, second, *_ = ExamRoom(scanned_class.folder, seed=1).pages(scanned_class.scripts[0], how=None)
    first[:240, 1250:1540] = first[-240:, 130:400] = 255
    second[:250] = second[-250:] = 255
    examsmith.scan(store.folder, save_pictures(tmp_path / "pile", [first, np.rot90(second)]))
    with store.pile() as pile:
        no_code, no_marks = pages_in(pile, ["unreadable"])
        with pytest.raises(InputError, match="first say which page"):
            give_pages(pile, {no_code.id: ANN}, "Bo")
        with pytest.raises(InputError, match="has pages 1 to"):
            assign_page(pile, no_code.id, ANN, 9, "Bo")
        with pytest.raises(InputError, match="paper"):
            assign_page(pile, no_code.id, ANN, 1, "Bo", paper="Z")
        del pile.layouts.current_ids[pile.seat(FANG).paper]
        with pytest.raises(InputError, match="no answer sheet has been printed"):
            assign_page(pile, no_code.id, FANG, 1, "Bo")
        assign_page(pile, no_code.id, ANN, 1, "Bo")
        assert gradebook(store)[ANN]["choice-1"] is not None
        on_first = len(readings(store, ANN))
        assign_page(pile, no_marks.id, ANN, 2, "Bo", turns=1)
        gradebook(store)
        assert {row["status"] for row in readings(store, ANN)[on_first:]} == {"to-confirm"}

        attach_page(pile, no_marks.id, ANN, "1", "Bo")
        assert gradebook(store)[ANN]["choice-1"] is None
        part = pile.db.scalar(parts_in_use(pile, ["choice-1"]))
        assert part.waits == "extra"
        save_marks(pile, {part.id: Mark()}, "Bo")
        assert gradebook(store)[ANN]["choice-1"] is not None


def test_an_old_sheet_still_scans_but_a_redrawn_question_is_not_marked_by_the_new_key(scanned, scanned_class, tmp_path):
    store = FolderStore(scanned_class.copy_to(tmp_path))
    examsmith.generate(output=store.folder, redraw="choice-1,fnn", solutions=False)
    examsmith.scan(store.folder, scanned_class.scans[0])
    for each in (store, scanned):
        confirm_all(each, scanned_class.scripts)
        type_formulas(each, scanned_class.scripts)
    row, usual = gradebook(store)[ANN], gradebook(scanned)[ANN]
    assert (row["choice-1"], row["fnn"], row["tree"]) == (None, None, usual["tree"])
    with store.pile() as pile:
        part = pile.db.scalar(parts_in_use(pile, ["choice-1"]).where(ScannedPage.student == ANN))
        with pytest.raises(InputError, match="has been redrawn"):
            save_marks(pile, {part.id: Mark(formula="A")}, "Bo")
        save_marks(pile, {part.id: Mark(Fraction(1))}, "Bo")
    examsmith.generate(output=store.folder, update=True, solutions=False)
    assert gradebook(store)[ANN]["choice-1"] == 2
