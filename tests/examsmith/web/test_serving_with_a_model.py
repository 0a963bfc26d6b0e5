"""`examsmith serve --model DIR` reaches both places in which the server reads handwriting."""

from unittest.mock import Mock

from click.testing import CliRunner

from examsmith.cli import examsmith as command
from examsmith.web import server


def test_the_second_readers_folder_goes_to_the_reading_thread_and_the_pages(tmp_path, monkeypatch):
    for name in ("Thread", "PileKeeper", "answer_requests"):
        monkeypatch.setattr(server, name, Mock())
    # A worker of the test run must count as the server's first process.
    monkeypatch.setattr(server, "parent_process", lambda: None)
    options = ["--port", "0", "--database", str(tmp_path / "class.db"), "--model", str(tmp_path)]
    assert CliRunner().invoke(command, ["serve", *options], catch_exceptions=False).exit_code == 0
    app, listener, _ = server.answer_requests.call_args.args
    listener.close()
    site = app.extensions["examsmith"]
    site.engine.dispose()
    assert site.model == server.PileKeeper.call_args.args[-1] == tmp_path
