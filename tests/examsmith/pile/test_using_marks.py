"""What follows a scan, such as the report and the make-up, and a scan that is given to the wrong command or exam."""

from fractions import Fraction

import pytest
from click.testing import CliRunner

import examsmith
from examsmith import InputError
from examsmith.cli import examsmith as command
from examsmith.pile.marks import Mark, parts_in_use, save_marks
from examsmith.pile.pages import give_pages
from examsmith.pile.problems import pages_in
from examsmith.workflows.folder_store import FolderStore
from tests.helpers import read_csv
from tests.scanned_piles import confirm_all, pages_of, save_pictures

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

BLUEPRINT = "title: Quiz\nanswer_sheet: true\nquestions: [{id: pool, kind: pooling, level: easy, marks: 4, space: 0}]\n"
QUICKLY = {"ab": True, "seed": 1, "solutions": False, "schemes": False}


@pytest.fixture
def home(tmp_path):
    (tmp_path / "blueprint.yaml").write_text(BLUEPRINT, encoding="utf-8")
    (tmp_path / "roster.csv").write_text("student,name\n101,Ann\n102,Bo\n", encoding="utf-8")
    return tmp_path


def scan_spare_sheet(folder, sheet, pictures):
    return examsmith.scan(folder, save_pictures(pictures, pages_of(sheet)))


def test_the_report_counts_what_was_confirmed_since_the_last_grading(scanned, scanned_class):
    before = examsmith.report(scanned.folder, formats="html")
    confirm_all(scanned, scanned_class.scripts)
    at_once = examsmith.report(scanned.folder, formats="html")
    examsmith.grade(scanned.folder)
    assert before != at_once == examsmith.report(scanned.folder, formats="html")


def test_nobody_is_sent_to_the_make_up_while_a_page_may_be_hers(home):
    first = home / "first"
    examsmith.generate(home / "blueprint.yaml", first, roster=home / "roster.csv", **QUICKLY)
    scan_spare_sheet(first, first / "answer-sheets/A.pdf", home / "a")
    with pytest.warns(UserWarning, match="1 scanned page.* no student yet"):
        examsmith.grade(first)
    with pytest.raises(InputError, match="seems absent may have sat"):
        examsmith.makeup(first, home / "second")

    examsmith.makeup(first, home / "second", roster=home / "roster.csv")
    scan_spare_sheet(home / "second", first / "answer-sheets/B.pdf", home / "b")
    with pytest.raises(InputError, match="has scanned scripts, and stays"):
        examsmith.makeup(first, home / "second", roster=home / "roster.csv")


def test_the_make_up_goes_by_what_was_done_on_screen(home):
    first = home / "first"
    examsmith.generate(home / "blueprint.yaml", first, roster=home / "roster.csv", **QUICKLY)
    scan_spare_sheet(first, first / "answer-sheets/A.pdf", home / "a")
    with FolderStore(first).pile() as pile:
        [page] = pages_in(pile)
        give_pages(pile, {page.id: "101"}, "Ann")
        save_marks(pile, {part.id: Mark(share=Fraction(1)) for part in pile.db.scalars(parts_in_use(pile))}, "Ann")
    assert [row["status"] for row in read_csv(first / "gradebook.csv")] == ["absent", "absent"]
    assert [seat["student"] for seat in examsmith.makeup(first, home / "second")["students"]] == ["102"]


def test_a_shared_paper_is_not_scanned_until_there_is_a_roster(home):
    folder = home / "exam"
    examsmith.generate(home / "blueprint.yaml", folder, **QUICKLY)
    with pytest.raises(InputError, match="without a roster"):
        scan_spare_sheet(folder, folder / "answer-sheets/A.pdf", home / "a")
    examsmith.generate(None, folder, roster=home / "roster.csv", update=True)
    assert examsmith.scan(folder, home / "a")["pages"] == {"nameless": 1}


def test_a_scan_that_is_given_to_grade_is_sent_to_scan(scanned, scanned_class):
    with pytest.raises(InputError, match="give it to examsmith scan"):
        examsmith.grade(scanned.folder, scanned_class.scans[0])


@pytest.mark.parametrize("has_sheet", [True, False])
def test_generate_advises_scanning_only_if_there_is_a_sheet(home, has_sheet):
    (home / "blueprint.yaml").write_text(BLUEPRINT.replace("true", str(has_sheet)), encoding="utf-8")
    arguments = ["generate", home / "blueprint.yaml", "-o", home / "exam", "--versions", 1, "--no-solutions"]
    said = CliRunner().invoke(command, list(map(str, arguments))).output
    assert "examsmith grade" in said and ("examsmith scan" in said) == has_sheet
