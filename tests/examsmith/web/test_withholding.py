"""No key of an exam that is open, or still to be sat, can be had through practice."""

import html
import json
import time

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from examsmith.classroom import accounts, answering, exams, library
from examsmith.cli.practice import practice
from examsmith.exams.blueprint import sample_text
from examsmith.practice.catalogue import catalogue
from examsmith.practice.exercises import draw, stored_task
from examsmith.store.tables import StoredExam, StoredPaper, StoredSeat, Upload
from examsmith.workflows.generating import Sitting
from generator.concepts.concept import built_in
from generator.drawing import imprint
from tests.web import new_school

WEEK = 7 * 86400
GAMES = "questions: [{kind: concept, count: 2, options: {topic: games}}]"
TOPICS = ("heuristic-search", "problem-reduction", "games")


def set_exam(school, text, sitting=None, **terms):
    with school.db() as db:
        exam = exams.create_exam(db, text, sitting=sitting)
        for name, value in terms.items():
            setattr(exam, name, value)
        db.commit()
        return exam.id


def assign(school, text, seconds=WEEK, **terms):
    return set_exam(school, text, assigned=True, deadline=time.time() + seconds, **terms)


def close(school, exam_id):
    with school.db() as db:
        db.get(StoredExam, exam_id).deadline = time.time() - 60
        db.commit()


def link_to(item, bank=None):
    topic = next(one for one in catalogue(bank).values() if item in one.items)
    return f"/p/{topic.name}.{item.level}.{imprint(topic.kind, item)[:8]}abcd"


def open_ids(client, topics):
    offered = [one for one in built_in() if one.topic in topics and not one.beyond_course]
    return {one.id for one in offered if client.get(link_to(one)).status_code == 200}


def ids_on_papers(school):
    with school.db() as db:
        return {one["given"].get("id") for paper in db.scalars(select(StoredPaper.problems)) for one in paper}


def test_a_friend_draws_none_of_her_questions_and_still_has_practice(school):
    assign(school.enrol(), sample_text("quiz"), seconds=1200)
    school.client("001").send("/exams/begin", data={"exam": 1, "attempt": 1})
    friend, reached = school.client("002"), set()
    for _ in range(12):
        link = friend.get("/next?" + "&".join(f"topic=concept-{name}" for name in TOPICS)).location
        assert friend.send(f"{link}/solution", json={}).status_code == 200
        with school.db() as db:
            reached.add(stored_task(db, link.removeprefix("/p/")).problem.given)
    assert reached and {item.type for item in reached}.isdisjoint({"single", "true-false"})
    asked = [item for item in built_in() if item.id in ids_on_papers(school)]
    facts = {fact for item in asked for fact in item.facts}
    assert len(asked) == 5 and all(facts.isdisjoint([*item.facts, *(item.reveals or ())]) for item in reached)
    assert len(open_ids(friend, ["turing-test"])) == 10


def test_an_old_link_gives_nothing_until_the_exam_is_over(school):
    her = school.enrol().client("001")
    link = her.get("/next?topic=concept-games").location
    her.send(f"{link}/solution", json={})
    exam_id = assign(school, GAMES)
    sent = {"part": "answer", "name": "answer", "text": "A", "seen": 0}
    replies = [her.send(f"{link}/{what}", json=sent) for what in ("answer", "hint", "solution", "preview", "lines")]
    replies += [her.get(link), her.get(link, headers={"Accept-Language": "zh"}), her.get("/next?topic=concept-games")]
    assert {reply.status_code for reply in replies} == {403}
    assert "closed until an exam is over" in her.get("/").text and link in her.get("/progress").text
    close(school, exam_id)
    assert her.get(link).status_code == 200
    with school.db() as db:
        exams.take_seat(db, db.get(StoredExam, exam_id), accounts.students(db)[1]).deadline = time.time() + 600
        db.commit()
    assert her.get(link).status_code == 403


@pytest.mark.parametrize(
    "question",
    [
        "{kind: concept, options: {item: games-cut}}",
        "{kind: concept, given: {type: single, text: 极大极小搜索假定对手怎样走棋, right: 对手选择对它自己最有利的走法, wrong: 无}}",  # noqa: E501
    ],
)
def test_the_gaps_do_not_name_a_chosen_question(school, question):
    set_exam(school, f"questions: [{question}]", Sitting(versions=1))
    assert not open_ids(school.client(), ["games"])


def test_what_is_withheld_does_not_depend_on_what_was_drawn(school):
    teacher, seen = school.client("teacher"), []
    for _ in range(2):
        exam_id = set_exam(school, sample_text("quiz"), Sitting(versions=1))
        seen.append(open_ids(school.client(), TOPICS))
        assert seen[-1].isdisjoint(ids_on_papers(school))
        teacher.send(f"/teacher/practice/sat/{exam_id}")
    assert seen[0] == seen[1] != set()


def test_a_make_up_paper_is_still_to_be_sat(school):
    exam_id = set_exam(school, GAMES, Sitting(ab=True), released=True)
    teacher = school.client("teacher")
    assert not open_ids(school.client(), ["games"]) and "the make-up too" in teacher.get("/teacher/practice").text
    teacher.send(f"/teacher/practice/sat/{exam_id}")
    assert len(open_ids(school.client(), ["games"])) == 12


@pytest.mark.filterwarnings("ignore:.*keep the old wording")
def test_her_own_bank_is_withheld_even_after_it_is_replaced(school):
    bank = "- {topic: ethics, type: true-false, text: Old claim, answer: true}\n"
    with school.db() as db:
        library.add_upload(db, "exam.yaml", bank.encode())
    set_exam(school, "questions: [{kind: concept, bank: exam.yaml}]", Sitting(versions=1))
    assert len(open_ids(school.client(), ["games"])) == 12
    with school.db() as db:
        library.add_upload(db, "exam.yaml", bank.replace("Old", "New").encode())
        library.add_upload(db, "drill.yaml", bank.replace("ethics", "revision").encode())
        db.get(Upload, "drill.yaml").for_practice = True
        db.commit()
    assert school.client().get("/next?topic=concept-revision").status_code == 403


def test_a_computed_problem_that_is_on_a_paper_is_withheld(school):
    given = draw(catalogue()["translation"], "easy", "a").given.data()
    assign(school, json.dumps({"questions": [{"kind": "translation", "given": given}]}))
    friend = school.enrol().client("002")
    school.client("001").send("/exams/begin", data={"exam": 1, "attempt": 1})
    assert [friend.get(f"/p/translation.easy.{seed}").status_code for seed in "ab"] == [403, 200]


def test_a_mock_keeps_back_the_marks_and_keys_until_then(school):
    exam_id = assign(school.enrol(), sample_text("quiz"))
    her = school.client("002")
    paper = her.send("/exams/begin", data={"sample": "quiz"}).location
    with school.db() as db:
        seat = db.scalars(select(StoredSeat)).one()
        problems = exams.paper_of(db, seat.exam_id, seat.paper).posed()
        keys = {f"{name}.{part}": text for name, one in problems.items() for part, text in one.key("en").items()}
        answering.save(db, seat, keys, hand_in=True)
    page = html.unescape(her.get(paper).text)
    assert "10 / 10" in page and page.count("Worked solution") == 1 and "5 question(s) will be marked" in page
    assert "/p/concept" not in her.get("/progress").text
    close(school, exam_id)
    assert "20 / 20" in her.get(paper).text and her.get("/progress").text.count("/p/concept") == 5


@pytest.mark.parametrize(("terms", "status"), [({"seconds": 3600}, 403), ({"minutes": 30}, 403), ({}, 200)])
def test_practice_pauses_for_her_sitting_but_not_for_homework(school, terms, status):
    assign(school.enrol(), "questions: [{kind: pooling}]", **terms)
    her, paths = school.client("001"), ("/p/pooling.easy.a", "/next", "/progress")
    her.get(her.send("/exams/begin", data={"exam": 1, "attempt": 1}).location)
    assert {her.get(path, follow_redirects=True).status_code for path in paths} == {status}
    assert school.client("002").get(paths[0]).status_code == 200
    assert school.client("002").get("/solve").status_code == 403
    with school.db() as db:
        answering.save(db, db.get(StoredSeat, 1), {}, hand_in=True)
    assert her.get(paths[0]).status_code == 200


def test_old_solutions_wait_until_she_has_handed_in(school):
    her = school.enrol().client("001")
    mock = her.send("/exams/begin", data={"sample": "quiz"}).location
    her.send(f"{mock}/answers", json={"hand_in": True})
    assert "Worked solution" in her.get(mock).text
    her.send("/exams/begin", data={"exam": assign(school, "questions: [{kind: a-star}]", minutes=20), "attempt": 1})
    assert (her.get(mock).status_code, her.get("/").location) == (403, "/exams")


def test_the_terminal_on_the_servers_database_withholds_too(tmp_path, monkeypatch):
    monkeypatch.setenv("EXAMSMITH_DATA", str(tmp_path))
    with new_school(tmp_path / "examsmith.db") as school:
        assign(school, sample_text("quiz"))
        assign(school, GAMES)
    assert "closed for practice" in str(CliRunner().invoke(practice, ["concept-games"], input=":s\n").exception)
    said = CliRunner().invoke(practice, ["--mock", "quiz"], input=":q\n").output
    assert "could ask them: 5" in said and "concept" not in said
