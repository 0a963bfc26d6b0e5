"""Scans that are uploaded in the browser, and the pages among them that need the teacher."""

import re
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from examsmith.classroom import pile_keeper
from examsmith.pile.problems import pages_in, script_pages
from examsmith.scanning.simulation.scripts import ExamRoom
from tests.helpers import read_csv
from tests.marked_folders import HOME, desk_at, upload, words
from tests.scanned_class import scanned_class
from tests.scanned_piles import save_pictures, scanned

__all__ = ["scanned", "scanned_class"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ANN, FANG = "20240101", "20240102"


@pytest.fixture
def desk(scanned_class, tmp_path):
    with desk_at(scanned_class.copy_to(tmp_path)) as made:
        yield made


def standings(desk):
    return [row["status"] for row in read_csv(desk.folder.path / "gradebook.csv")]


def test_a_faulty_file_is_refused_by_name_and_the_others_are_read(desk, scanned_class):
    teacher, scan = desk.teacher(), scanned_class.scans[0]
    assert "Nobody has a mark yet" in teacher.send(f"{HOME}/gradebook", data={"name": "gradebook.csv"}).text
    reply = upload(teacher, ("../扫描/坏.pdf", scan.read_bytes()[:900]), scan, ("again.pdf", scan.read_bytes())).json
    assert reply["refusals"] == ["坏.pdf: the file is damaged or cut short; copy or scan it again"]
    assert reply["notices"] == ["these were taken before, and are not added again: again.pdf"]
    pages = scanned_class.scripts[0].layout.pages
    assert teacher.get(f"{HOME}/scans/progress").json == {"is_reading": True, "done": 0, "total": pages}
    desk.keeper.look_round()
    assert not teacher.get(f"{HOME}/scans/progress").json["is_reading"]
    assert standings(desk) == ["provisional", "absent", "absent", "absent"]
    assert "PP-OCRv6, is missing" in teacher.get(f"{HOME}/scans").text


def test_reading_goes_on_after_a_restart_and_after_a_fault(desk, scanned_class, tmp_path, monkeypatch):
    teacher = desk.teacher()
    upload(teacher, scanned_class.scans[0])
    desk.keeper._stopping.set()
    desk.keeper.look_round()
    assert teacher.get(f"{HOME}/scans/progress").json["done"] == 1

    restarted = pile_keeper.PileKeeper(desk.engine, lambda db, exam_id: desk.store, model=tmp_path)
    restarted.look_round()
    assert re.search("stopped after 1 of its .*PP-OCRv6", words(teacher.get(f"{HOME}/")))
    teacher.send(f"{HOME}/scans/read")
    with monkeypatch.context() as patch:
        patch.setattr(pile_keeper, "read_scans", lambda *arguments: 1 / 0)
        restarted.look_round()
    assert "its log says what" in teacher.get(f"{HOME}/").text

    teacher.send(f"{HOME}/scans/read")
    pile_keeper.PileKeeper(desk.engine, lambda db, exam_id: desk.store).look_round()
    assert standings(desk)[0] == "provisional" and "notice error" not in teacher.get(f"{HOME}/").text


def test_a_scan_is_taken_back_after_a_look_at_what_goes_and_put_back(scanned):
    with desk_at(scanned.folder) as desk:
        teacher, before = desk.teacher(), standings(desk)
        assert f"{HOME}/scans/1/undo" in teacher.get(f"{HOME}/scans").text
        assert "Results that would change: 4" in teacher.get(f"{HOME}/scans/1/undo").text and standings(desk) == before
        teacher.send(f"{HOME}/scans/1/undo")
        assert standings(desk) == ["absent"] * 4 and f"{HOME}/scans/1/redo" in teacher.get(f"{HOME}/scans").text
        teacher.send(f"{HOME}/scans/1/redo")
        assert standings(desk) == before and teacher.send(f"{HOME}/scans/2/undo").status_code == 404


def test_the_teacher_sorts_out_every_sort_of_page(desk, scanned_class, tmp_path):
    ann, fang = scanned_class.scripts[:2]
    room, teacher = ExamRoom(scanned_class.folder, seed=1), desk.teacher()
    first, no_code, *_ = room.pages(ann, how=None)
    no_code[:240, 1250:1540] = no_code[-240:, 130:400] = 255
    other_ticks = {box: box.value for box in ann.layout.boxes if box.type == "tick" and box not in ann.written}
    repeat = room.pages(replace(ann, written=other_ticks, struck={}), how=None)[0]
    pictures = [first, no_code, repeat, np.full_like(first, 255), *room.pages(fang, nameless=True, how=None)[:2]]
    upload(teacher, *sorted(save_pictures(tmp_path / "pile", pictures).iterdir()))
    desk.keeper.look_round()

    def states():
        with desk.store.pile() as pile:
            all_pages = pages_in(pile, ["used", "unreadable", "repeat", "blank", "nameless", "replaced", "extra"])
            return {page.id: page.state for page in all_pages}

    assert list(states().values()) == ["used", "unreadable", "repeat", "blank", "nameless", "nameless"]
    listed = teacher.get(f"{HOME}/pages")
    assert re.search(f'name="pages 5 6"[^>]*value="{FANG} 王芳"', listed.text)
    assert "no code can be read" in words(listed) and f"{ANN} Ann Lee : page 2" in words(listed)
    for address in re.findall(r'<img src="(.*?)"', listed.text):
        assert Image.open(BytesIO(teacher.get(address).data)).format == "JPEG"
    assert "/pages/4/small.jpg" in teacher.get(f"{HOME}/pages/look?state=blank").text

    refused = teacher.send(f"{HOME}/pages/names", data={"pages 5 6": "nobody"})
    assert refused.status_code == 400 and "no student 'nobody'" in words(refused) and 'value="nobody"' in refused.text
    teacher.send(f"{HOME}/pages/names", data={"pages 5 6": "王芳"})
    assert "Say which student" in teacher.send(f"{HOME}/pages/2/assign", data={"number": 2}).text
    teacher.send(f"{HOME}/pages/2/assign", data={"student": f"{ANN} Ann Lee", "number": 2})
    teacher.send(f"{HOME}/pages/3/choose")
    teacher.send(f"{HOME}/pages/4/attach", data={"owner": FANG, "question": "explain"})
    assert list(states().values()) == ["replaced", "used", "used", "extra", "used", "used"]
    teacher.send(f"{HOME}/pages/3/discard")
    assert states()[1] == "used" and "Restore" in teacher.get(f"{HOME}/pages/3").text
    teacher.send(f"{HOME}/pages/3/restore")
    with desk.store.pile() as pile:
        assert [[page.id for page in script_pages(pile, student)] for student in (ANN, FANG)] == [[3, 2], [5, 6, 4]]
    assert teacher.get(f"{HOME}/pages/look?student={FANG}").text.count("small.jpg") == 3


def test_a_marker_gets_to_no_scan_page_or_gradebook(scanned):
    with desk_at(scanned.folder) as desk:
        marker = desk.marker("Bo", "fnn")
        for path in ("scans", "scans/1/undo", "pages", "pages/1", "pages/1/whole.jpg", "pages/look?state=used"):
            assert marker.get(f"{HOME}/{path}").status_code == 403, path
        for path in ("scans", "scans/read", "pages/names", "pages/1/discard", "gradebook"):
            assert marker.send(f"{HOME}/{path}").status_code == 403, path
        overview = words(marker.get(f"{HOME}/"))
        assert "Boxes to confirm" in overview and "gradebook" not in overview
