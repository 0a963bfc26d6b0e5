"""From files to the gradebook."""

import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import examsmith
from examsmith import InputError
from examsmith.cli import examsmith as command
from examsmith.pile import extra
from examsmith.pile.pile import Pile
from examsmith.scanning.simulation.filling import printed_pages
from examsmith.scanning.simulation.scripts import save_scan
from examsmith.store.tables import ScannedPage
from examsmith.workflows.folder_store import FolderStore
from tests.helpers import read_csv
from tests.scanned_piles import confirm_all, pages_of, save_pictures, type_formulas

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# It ends without any cleaning up, as if it were killed, once the second page is stored.
KILLED = """
import os, sys, examsmith
examsmith.scan(sys.argv[1], sys.argv[2:], progress=lambda done, total: done == 2 and os._exit(9))
"""


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


def test_the_gradebook_is_the_one_that_the_same_answers_give_when_typed(scanned, scanned_class, tmp_path):
    typed = scanned_class.copy_to(tmp_path)
    examsmith.grade(typed, scanned_class.responses)
    assert (scanned.folder / "gradebook.csv").read_bytes() != (typed / "gradebook.csv").read_bytes()
    confirm_all(scanned, scanned_class.scripts)
    type_formulas(scanned, scanned_class.scripts)
    examsmith.grade(scanned.folder)
    assert (scanned.folder / "gradebook.csv").read_bytes() == (typed / "gradebook.csv").read_bytes()
    verdicts = [
        [(row["student"], row["part"], row["status"], row["mistake"]) for row in read_csv(folder / "feedback.csv")]
        for folder in (scanned.folder, typed)
    ]
    assert verdicts[0] == verdicts[1]


def test_readings_csv_has_a_row_a_box_and_accepts_only_what_was_written(scanned, scanned_class):
    rows = read_csv(scanned.folder / "readings.csv")
    assert list(rows[0]) == ["student", "question", "part", "row", "column", "text", "status"]
    written = {
        (script.student, box.question, box.part, str(box.row), str(box.column)): (box, script.written.get(box, ""))
        for script in scanned_class.scripts
        for box in script.layout.boxes
    }
    assert sorted(tuple(row.values())[:5] for row in rows) == sorted(written)
    assert {row["status"] for row in rows} == {"accepted", "blank", "to-confirm"}
    for row in rows:
        box, text = written[tuple(row.values())[:5]]
        if row["status"] == "accepted" and box.type == "number":
            assert float(row["text"]) == float(text)
        elif row["status"] != "to-confirm":
            assert row["text"] == text


def test_the_same_file_again_changes_nothing_under_any_name(scanned, scanned_class, tmp_path):
    names = ("grading.json", "readings.csv", "gradebook.csv", "changes.csv")
    before = [(scanned.folder / name).read_bytes() for name in names]
    (tmp_path / "renamed.pdf").write_bytes(scanned_class.scans[0].read_bytes())
    with pytest.warns(UserWarning, match="taken before, and are not added again: renamed.pdf"):
        examsmith.scan(scanned.folder, tmp_path / "renamed.pdf")
    assert [(scanned.folder / name).read_bytes() for name in names] == before
    kept = {path.read_bytes() for path in (scanned.folder / "scans/originals").iterdir()}
    assert kept == {path.read_bytes() for path in scanned_class.scans}


def test_a_killed_scan_goes_on_where_it_stopped(scanned, scanned_class, tmp_path):
    folder, scan = scanned_class.copy_to(tmp_path), scanned_class.scans[0]
    assert subprocess.run([sys.executable, "-c", KILLED, folder, scan], capture_output=True).returncode == 9
    with pytest.warns(UserWarning, match="stopped before its end"):
        assert {row["status"] for row in examsmith.grade(folder)} == {"absent"}
    steps = []
    examsmith.scan(folder, scan, progress=lambda done, total: steps.append(done))
    assert steps == list(range(3, scanned_class.scripts[0].layout.pages + 1))
    readings = read_csv(folder / "readings.csv")
    assert readings == [row for row in read_csv(scanned.folder / "readings.csv") if row["student"] == "20240101"]
    assert len(examsmith.imports(folder)) == 1


def test_the_command_lists_each_problem_page_with_its_picture(scanned_class, tmp_path, monkeypatch):
    folder, script = scanned_class.copy_to(tmp_path), scanned_class.scripts[0]
    first, _, *rest = pages_of(scanned_class.scans[0])
    blueprint = tmp_path / "other.yaml"
    blueprint.write_text("answer_sheet: true\nquestions: [{id: pool, kind: pooling}]")
    examsmith.generate(blueprint, tmp_path / "other", versions=1, seed=99, solutions=False)
    others = printed_pages(next((tmp_path / "other/answer-sheets").glob("*.pdf")), script.layout)[0]
    questions = printed_pages(folder / "papers" / f"{script.seat.paper}.pdf", script.layout)[0]
    scribbled = np.full_like(first, 255)
    scribbled[900:910, 300:1200] = 0
    pictures = save_pictures(
        tmp_path / "pile", [np.rot90(first, 2), np.full_like(first, 255), *rest, others, questions, scribbled, first]
    )
    (pictures / "notes.txt").write_text("class 1")

    output = run("scan", folder, pictures).output
    assert "are no scans, and are left out: notes.txt" in output
    assert "Passed over: 1 blank, and 1 repeated with the same writing" in output
    assert "stay provisional: page 2 of 20240101" in output
    assert "belongs to another exam" in output and "no code can be read" in output and "question paper" in output
    assert f"examsmith mark {folder}" in output
    problems = list((folder / "scans/problems").iterdir())
    assert len(problems) == 3 and all(str(path) in output for path in problems)
    assert [row["status"] for row in read_csv(folder / "gradebook.csv")] == ["provisional", *["absent"] * 3]
    on_page_2 = {(box.question, box.part) for box in script.layout.boxes if box.page == 2}
    unscanned = [row for row in read_csv(folder / "feedback.csv") if (row["question"], row["part"]) in on_page_2]
    assert unscanned and {row["status"] for row in unscanned} == {"review"}
    monkeypatch.setattr("examsmith.cli.scanning._MOST_LISTED", 1)
    output = run("scan", folder, pictures, "--lang", "zh").output
    assert "缺页" in output and "其余见" in output

    save_scan(pages_of(scanned_class.scans[0])[1:2], tmp_path / "late.pdf")
    assert examsmith.scan(folder, tmp_path / "late.pdf")["missing"] == {}


def test_an_unused_sheet_leaves_its_student_absent(scanned_class, tmp_path):
    folder = scanned_class.copy_to(tmp_path)
    with pytest.warns(UserWarning, match="nothing is written .* absent.*: 20240101"):
        summary = examsmith.scan(folder, folder / "answer-sheets" / f"{scanned_class.scripts[0].seat.paper}.pdf")
    assert {row["status"] for row in summary["gradebook"]} == {"absent"}


def test_every_file_is_checked_before_any_is_kept(scanned_class, tmp_path):
    folder = scanned_class.copy_to(tmp_path)
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4 and no more")
    with pytest.raises(InputError, match=r"(?s)cut\.pdf.*gone\.pdf"):
        examsmith.scan(folder, [scanned_class.scans[0], tmp_path / "cut.pdf", tmp_path / "gone.pdf"])
    assert not (folder / "scans").exists()


def test_what_cannot_be_scanned_is_refused(scanned_class, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match="has no PDF, JPEG, PNG or TIFF"):
        examsmith.scan(scanned_class.folder, tmp_path / "empty")
    with pytest.raises(InputError, match="not an exam folder"):
        examsmith.scan(tmp_path / "empty", scanned_class.scans)
    assert not any((tmp_path / "empty").iterdir())
    folder = scanned_class.copy_to(tmp_path)
    (folder / "sheet-layouts.json").unlink()
    with pytest.raises(InputError, match="no answer sheets that can be scanned"):
        examsmith.scan(folder, scanned_class.scans)
    monkeypatch.setattr(extra, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"examsmith\[scan\]"):
        examsmith.scan(folder, scanned_class.scans)


def test_a_row_of_another_exam_is_out_of_reach(scanned):
    with scanned.pile() as pile, pytest.raises(InputError, match="no longer among the scans"):
        Pile(pile.db, pile.exam_id + 1, None, None).get(ScannedPage, 1)


def test_only_a_record_with_scans_has_the_new_format(scanned, scanned_class, tmp_path):
    typed = scanned_class.copy_to(tmp_path)
    examsmith.grade(typed, scanned_class.responses)
    record = json.loads((typed / "grading.json").read_bytes())
    assert record["format"] == 2 and "scanned" not in record["entries"][0] and not FolderStore(typed).has_pile()
    assert json.loads((scanned.folder / "grading.json").read_bytes())["format"] == 4
