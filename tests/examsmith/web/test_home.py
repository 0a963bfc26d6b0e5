from examsmith.classroom import library
from examsmith.classroom.accounts import solo_user
from examsmith.classroom.settings import set_setting
from examsmith.store.tables import Upload
from tests.examsmith.practice.test_history import err
from tests.helpers import needs
from tests.web import PHONE, assert_accessible, new_tab

POOLING = {"input": "1 2\n3 9", "window": "2"}


def test_next_leads_to_a_problem_of_the_topic_and_level(school):
    client = school.client()
    assert client.get("/next?topic=fnn&level=hard").location.startswith("/p/fnn.hard.")
    assert client.get("/next", follow_redirects=True).status_code == 200
    assert [client.get(f"/next?{query}").status_code for query in ("topic=x", "level=x")] == [404, 404]


def test_a_teachers_topic_stays_text(school):
    with school.db() as db:
        library.add_upload(db, "own.yaml", b"- {topic: '<b>50% & #1', type: true-false, text: Q, answer: true}")
        db.get(Upload, "own.yaml").for_practice = True
        db.commit()
    text = school.client().get("/").text
    assert "&lt;b&gt;50% &amp; #1" in text and "<b>" not in text


def test_progress_is_her_own(school):
    with school.db() as db:
        advice = err(db, solo_user(db), 2).advice.zh
    assert advice in school.client().get("/progress", headers={"Accept-Language": "zh"}).text
    assert advice not in school.enrol().client("001").get("/progress", headers={"Accept-Language": "zh"}).text


def test_the_solver_is_the_teachers_alone_when_it_is_off(school):
    student, teacher = school.enrol().client("001"), school.client("teacher")

    def statuses(client):
        replies = client.get("/solve"), client.get("/solve/pooling"), client.send("/solve/pooling", data=POOLING)
        return {reply.status_code for reply in replies}

    assert statuses(student) == {200}
    assert student.get("/solve/concept-games").status_code == 404
    with school.db() as db:
        set_setting(db, "solver", "off")
    assert (statuses(student), statuses(teacher)) == ({403}, {200})


def test_a_fault_keeps_her_input_as_text(school):
    reply = school.client().send("/solve/pooling", data={"input": "</textarea><b>", "window": '"><b>'})
    assert reply.status_code == 400 and "&lt;/textarea&gt;&lt;b&gt;" in reply.text and "<b>" not in reply.text


@needs("chromium")
def test_the_pages_on_a_phone(school, browser):
    with school.db() as db:
        err(db, solo_user(db), 2)
    with school.serving() as address, new_tab(browser, PHONE) as tab:
        school.as_owner(tab, address)
        for path in ("/", "/progress", "/solve/fnn"):
            tab.goto(address + path)
            assert_accessible(tab)
        tab.fill("[name=input]", "1 x")
        with tab.expect_navigation():
            tab.keyboard.press("Enter")
        assert tab.get_by_role("alert").inner_text().startswith("Input")
        assert tab.input_value("[aria-invalid]") == "1 x"
        tab.fill("[name=input]", "1 2 3")
        tab.get_by_role("button", name="Solve it").click()
        tab.get_by_role("heading", name="Answers").wait_for()
        assert_accessible(tab)
