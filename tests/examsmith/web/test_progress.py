"""Progress says what the problem's own page says, and has every mock exam, however it ended."""

import html
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from examsmith.classroom import answering, exams
from examsmith.cli.practice import practice
from examsmith.practice.catalogue import catalogue
from examsmith.practice.exercises import draw
from examsmith.store.tables import StoredSeat
from tests.web import new_school

MOCK = """
questions:
- {id: pool, kind: pooling, marks: 4, given: {input: [[1, 2, 7, 9]], window: [1, 2]}}
- {id: why, kind: concept, marks: 2, given: {type: short, topic: games, text: Explain., answer: Model words.}}
"""
FNN = "/p/fnn.easy.a"
KEY = draw(catalogue()["fnn"], "easy", "a").key("en")


def listed(client):
    """Each recent problem's link, and its marks."""
    rows = re.findall(r'(?s)<tr>\s*<td><a href="(.*?)".*?class="number">(.*?)</td>', client.get("/progress").text)
    return [(link, re.sub("<.*?>", "", marks).replace("&nbsp;", "")) for link, marks in rows]


def answer(client, part, text):
    return client.send(f"{FNN}/answer", json={"part": part, "text": text}).json


def run_out(school, client, answers):
    """She begins a mock exam, types, and is away when its time ends."""
    with school.db() as db:
        exams.create_exam(db, MOCK, "mock", minutes=5).assigned = True
        db.commit()
    client.get(paper := client.send("/exams/begin", data={"exam": 1}).location)
    with school.db() as db:
        seat = db.get(StoredSeat, 1)
        answering.save(db, seat, answers)
        seat.started -= 3600
        db.commit()
    return paper


def test_mending_one_part_changes_the_marks_of_the_next_in_progress_too(tmp_path, monkeypatch):
    monkeypatch.setenv("EXAMSMITH_DATA", str(tmp_path))
    first, second, *rest = KEY
    with new_school(tmp_path / "examsmith.db") as school:
        her = school.client()
        slipped = re.sub(r"-?[\d.]+", "7", KEY[first], count=1)
        answer(her, first, slipped)
        assert (
            answer(her, second, re.sub(r"-?[\d.]+", "7", KEY[second], count=1))["parts"][second]["status"] == "carried"
        )
        for part in [first, *rest]:
            page = answer(her, part, KEY[part])
        assert page["score"] < page["max"]
        marks = f"{round(page['score'], 2)}/{page['max']}"
        assert listed(her) == [(FNN, f"{round(100 * page['score'] / page['max'])}% {marks}")]
        her.send(f"{FNN}/solution", json={})
        assert answer(her, second, KEY[second])["counted"] == page["score"]
        assert listed(her)[0][1].endswith(marks)
    assert re.search(f"fnn.easy.a +{marks}", CliRunner().invoke(practice, ["--progress"]).output)


@pytest.mark.parametrize("first_to_look", ["001", "teacher"])
def test_a_mock_that_ran_out_counts_once(school, first_to_look):
    her, teacher = school.enrol().client("001"), school.client("teacher")
    run_out(school, her, {"pool.output": "[2, 9]"})
    if first_to_look == "001":
        with ThreadPoolExecutor() as pool:
            seen = list(pool.map(listed, [school.client("001") for _ in range(3)]))
        assert seen == [listed(her)] * 3
    assert re.search(
        r'林晓</td><td class="number">1</td><td class="number">100%', teacher.get("/teacher/practice").text
    )
    assert [marks for _, marks in listed(her)] == ["100% 4/4"]


def test_parts_that_she_gave_up_count_against_her_first_tries(school):
    her = school.enrol().client("001")
    page = answer(her, *next(iter(KEY.items())))
    her.send(f"{FNN}/solution", json={})
    shown = school.client("teacher").get("/teacher/practice").text
    assert f">{page['score'] / page['max']:.0%}<" in shown and "100%" not in shown


def test_an_unread_answer_in_a_mock_can_be_mended_and_marked(school):
    her = school.client()
    paper = run_out(school, her, {"pool.output": "two-ish &&& nine", "why.answer": "Because."})
    page = html.unescape(her.get(paper).text)
    assert ">review<" not in page and "Compare it with the solution" in page and "Model words" in page
    (link,) = re.findall(r'href="(/p/.*?)">Mend it', page)
    assert "two-ish" in her.get(link).text
    mended = her.send(f"{link}/answer", json={"part": "output", "text": "[2, 9]"}).json
    assert (mended["score"], mended["counted"]) == (4, 0)


def test_practice_from_the_first_release_is_all_there_once(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((Path(__file__).parents[2] / "released/school.sql").read_text("utf-8"))
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            connection.execute(f"DELETE FROM {table}")
        connection.executescript((Path(__file__).parents[1] / "practice/released_practice.sql").read_text("utf-8"))
    with new_school(tmp_path / "old.db") as school:
        rows = listed(school.client())
    assert sorted(marks for link, marks in rows if ".mock." in link) == ["100% 2/2"] * 2 + ["100% 4/4"] * 2
    assert [marks for link, marks in rows if ".mock." not in link] == ["83% 5/6"]
