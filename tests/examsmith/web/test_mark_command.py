"""`examsmith mark`: who gets in, what is served, and when the gradebook is written."""

import os
import re
import signal
import sys
from queue import Queue
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

import examsmith
from examsmith.cli import examsmith as command
from examsmith.pile.readings import list_boxes
from examsmith.web import folder_server
from tests.helpers import read_csv
from tests.marked_folders import HOME, desk_at, marking, words
from tests.scanned_class import scanned_class
from tests.scanned_piles import confirm_all, scanned, type_formulas
from tests.server import Visitor

__all__ = ["scanned", "scanned_class"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def statuses(folder, name="gradebook.csv"):
    return [row["status"] for row in read_csv(folder / name)]


def test_only_the_link_of_this_run_lets_anyone_in(scanned):
    with desk_at(scanned.folder) as earlier, desk_at(scanned.folder) as desk:
        stranger = desk.stranger()
        for key in (earlier.folder.key, "密", desk.folder.key[:-1]):
            reply = stranger.get(f"/open/{key}")
            assert reply.status_code == 404 and "not the link" in reply.text
        assert stranger.send("/sign-in", data={"login": "teacher", "secret": ""}).status_code == 401
        for rule in desk.app.url_map.iter_rules():
            if rule.rule.startswith("/marking/") and "GET" in rule.methods:
                path = re.sub(r"<[^>]*>", "1", re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule))
                assert stranger.get(path).location.startswith("/sign-in"), path
        teacher = desk.teacher()
        assert "Scanned quiz" in teacher.get("/", follow_redirects=True).text
        assert teacher.get(f"{HOME}/", headers={"Host": "elsewhere.test"}).status_code == 400
        assert teacher.post(f"{HOME}/gradebook").status_code == 400
        for path in ("/teacher/", "/exams", "/next", "/api/v1/kinds", "/lti/keys", "/marking/2/"):
            assert teacher.get(path).status_code == 404, path


def test_a_folder_with_nothing_to_scan_is_refused_and_left_as_it_is(tmp_path):
    assert "not an exam folder" in CliRunner().invoke(command, ["mark", str(tmp_path)]).output
    (tmp_path / "quiz.yaml").write_text("questions: [{id: pool, kind: pooling}]")
    examsmith.generate(tmp_path / "quiz.yaml", tmp_path / "exam", versions=1, formats="md")
    assert "set answer_sheet: true" in CliRunner().invoke(command, ["mark", str(tmp_path / "exam")]).output
    assert not list(tmp_path.rglob("scans"))


def test_the_overview_leads_on_and_the_gradebook_is_written_once_all_is_marked(scanned, scanned_class):
    with desk_at(scanned.folder) as desk:
        teacher = desk.teacher()

        def next_step_after_a_pause():
            desk.keeper.look_round()
            desk.keeper.look_round()
            return re.search(r'id="(\w+)" aria-current="step"', teacher.get(f"{HOME}/").text)[1]

        assert next_step_after_a_pause() == "confirm"
        confirm_all(scanned, scanned_class.scripts)
        assert next_step_after_a_pause() == "mark"
        assert "gradebook is behind" in words(teacher.get(f"{HOME}/"))
        assert "confirmed" not in statuses(scanned.folder, "readings.csv")
        sent = teacher.send(f"{HOME}/gradebook", data={"name": "gradebook.csv"})
        assert sent.data == (scanned.folder / "gradebook.csv").read_bytes()
        assert "confirmed" in statuses(scanned.folder, "readings.csv")
        assert teacher.send(f"{HOME}/gradebook", data={"name": "exam.json"}).status_code == 404

        type_formulas(scanned, scanned_class.scripts)
        next_step_after_a_pause()
        with scanned.pile() as pile:
            assert not pile.is_ahead_of_record()


@pytest.mark.skipif(sys.platform == "win32", reason="another process cannot be sent these signals on Windows")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_what_was_confirmed_reaches_the_gradebook_however_the_command_ends(scanned, name):
    with scanned.pile() as pile:
        [box] = list_boxes(pile, types=["number"], limit=1)
    with marking(scanned.folder) as (process, link):
        address, teacher = urlsplit(link), Visitor()
        teacher.ask(address.port, address.path)
        teacher.ask(address.port, f"{HOME}/")
        assert teacher.ask(address.port, f"{HOME}/boxes", data={"seen": [[box.id, box.version, "77.5"]]})[0] == 200
        process.send_signal(getattr(signal, name))
        said = process.stderr.read()
        assert "Traceback" not in said
        if name == "SIGKILL":
            examsmith.grade(scanned.folder)
        else:
            assert process.wait() == 0 and "The gradebook is up to date" in said
    assert ("77.5", "confirmed") in [(row["text"], row["status"]) for row in read_csv(scanned.folder / "readings.csv")]


@pytest.mark.parametrize("is_private", [True, False])
def test_ctrl_c_writes_the_gradebook_and_a_reachable_site_says_where_markers_sign_in(
    scanned, scanned_class, monkeypatch, is_private
):
    def work_and_stop(app, listener):
        assert app.test_client().get(f"{HOME}/").location.startswith("/sign-in")
        confirm_all(scanned, scanned_class.scripts)
        raise KeyboardInterrupt

    monkeypatch.setattr(folder_server, "answer_requests", work_and_stop)
    monkeypatch.setattr(folder_server, "is_private", lambda *arguments: is_private)
    result = CliRunner().invoke(command, ["mark", str(scanned.folder), "--port", "0", "--lang", "zh"])
    assert result.exit_code == 0 and "成绩册已更新" in result.output
    assert ("其他阅卷人请在此登录" in result.output) != is_private
    assert "confirmed" in statuses(scanned.folder, "readings.csv")


def test_the_browser_is_given_a_private_file_and_never_the_link(tmp_path, monkeypatch):
    opened, page = Queue(), tmp_path / "open.html"
    monkeypatch.setattr(folder_server, "_has_a_desktop", lambda: True)
    monkeypatch.setattr(folder_server.webbrowser, "open", opened.put)
    with folder_server._opened_in_browser("http://127.0.0.1:8001/open/key", page):
        assert opened.get(timeout=20) == page.as_uri() and "/open/key" in page.read_text()
        assert os.name == "nt" or page.stat().st_mode & 0o077 == 0
    assert not page.exists()
