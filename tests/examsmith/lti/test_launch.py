"""Registration, login, launch and deep linking: who gets in, and to what."""

import re
import time

import jwt
import requests
from sqlalchemy import func, select

from examsmith.classroom import accounts
from examsmith.store.tables import Platform, Setting, StoredExam, Ticket, User
from tests.lti_platform import LTI


def count(course, table, **which):
    with course.school.db() as db:
        return db.scalar(select(func.count()).select_from(table).filter_by(**which))


def test_an_invitation_registers_one_platform_once(unregistered):
    course, browser = unregistered, requests.Session()
    stale = course.invitation()
    course.change(Ticket, expires=time.time() - 1)
    invitation = course.invitation()
    for url in (stale, re.sub("register/[^?]+", "register/guess", invitation)):
        assert browser.post(url).status_code == 400
    assert browser.get(invitation).ok and course.lms.fetched == 0
    assert "HTTP 401" in browser.post(invitation.replace("=granted", "=other")).text
    assert [browser.post(invitation).status_code for _ in range(2)] == [200, 400]
    assert (count(course, Platform, deployments="7"), course.lms.fetched) == (1, 2)
    assert course.school.client().get("/").location.startswith("/sign-in")


def test_registering_by_hand_and_the_generated_key(course):
    url, form = course.lms.url, {"client_id": course.lms.client_id, "deployments": "8, 9"}
    form |= {"issuer": url, "login_url": f"{url}/auth", "token_url": f"{url}/token", "keys_url": f"{url}/certs"}
    assert course.teacher.send("/teacher/lms", data=form | {"keys_url": "file:///x"}).status_code == 400
    assert course.teacher.send("/teacher/lms", data=form).status_code == 303
    assert [course.launch("3", changes={f"{LTI}deployment_id": one}).ok for one in "79"] == [False, True]
    with course.school.db() as db:
        db.delete(db.get(Setting, "lti key"))
        db.commit()
    first, second = (course.teacher.get("/lti/keys").json for _ in range(2))
    assert first == second and set(first["keys"][0]) == {"kty", "n", "e", "kid", "alg", "use"}
    assert course.teacher.send("/teacher/lms/1", data={"action": "remove"}).status_code == 303
    assert requests.post(f"{course.address}/lti/login", course.lms.login_fields("3", 0), timeout=9).status_code == 400


def test_a_bad_launch_is_refused(course):
    sign, client, now = course.lms.sign, course.lms.client_id, int(time.time())
    faults = {
        "expired": lambda claims: sign(claims | {"iat": now - 200, "exp": now - 100}),
        "not yet valid": lambda claims: sign(claims | {"iat": now + 500}),
        "&#34;exp&#34;": lambda claims: sign({name: claims[name] for name in claims if name != "exp"}),
        "verification failed": lambda claims: sign(claims, "tool"),
        "find public key": lambda claims: jwt.encode(claims, None, "none", {"kid": "one"}),
        "Audience": lambda claims: sign(claims | {"aud": "another"}),
        "issued to another": lambda claims: sign(claims | {"aud": [client, "another"], "azp": "another"}),
        "another party": lambda claims: sign(claims | {"aud": [client, "another"]}),
        "issuer": lambda claims: sign(claims | {"iss": "http://localhost:1"}),
        "deployment 8": lambda claims: sign(claims | {f"{LTI}deployment_id": "8"}),
        "Nonce": lambda claims: sign(claims | {"nonce": "another"}),
        "version": lambda claims: sign(claims | {f"{LTI}version": "1.1"}),
        "Your role": lambda claims: sign(claims | {f"{LTI}roles": []}),
        "malformed": lambda claims: "W10.W10.W10",
    }
    for cause, token in faults.items():
        claims, state = course.log_in(browser := requests.Session(), "3", item=0)
        reply = browser.post(f"{course.address}/lti/launch", {"id_token": token(claims), "state": state})
        assert (reply.status_code, cause in reply.text) == (400, True), (cause, reply.text)
    assert count(course, User, role="lms") == 0
    assert course.launch("3", changes={"iat": now + 30, "aud": [client, "another"], "azp": client}).ok


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(course):
    browser, url = requests.Session(), f"{course.address}/lti/launch"
    claims, state = course.log_in(browser, "3", item=0)
    sent = {"id_token": course.lms.sign(claims), "state": state}
    assert [browser.post(url, sent).status_code for _ in range(2)] == [200, 400]
    assert "Nonce" in browser.post(url, sent | {"state": course.log_in(browser, "3", item=0)[1]}).text
    claims, state = course.log_in(browser, "3", item=0)
    other = requests.Session()
    assert "another browser" in other.post(url, {"id_token": course.lms.sign(claims), "state": state}).text
    assert "/sign-in" in other.get(f"{course.address}/exams").url


def test_each_student_has_her_own_problem_and_keeps_it(course):
    course.lms.canvas = True
    course.choose(source="topics", **{"ask:pooling": "on"})
    pages = [course.launch(user, 1, {"name": "Same name"}) for user in "343"]
    first, second, again = (re.search('(?s)class="passage">(.*?)<fieldset', page.text)[1] for page in pages)
    assert first == again != second
    assert pages[1].browser.get(pages[0].url).status_code == 404
    assert pages[0].headers["Content-Security-Policy"].endswith(f"frame-ancestors {course.lms.url}")
    with course.school.db() as db:
        assert not accounts.students(db)


def test_choosing_is_for_instructors_and_says_what_is_wrong(course):
    elsewhere = ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]
    assert not course.launch("3", None).ok and not course.launch("3", None, {f"{LTI}roles": elsewhere}).ok
    assert "too old" in course.choose(ticket="guess").text
    assert "Tick at least" in course.choose(source="topics").text
    assert "not shared" in course.choose(text="questions: [{kind: concept, bank: mine.yaml}]").text
    assert "has passed" in course.choose(deadline="2001-01-01T00:00", offset=0).text
    assert "no problems yet" in course.launch("3", changes={f"{LTI}custom": []}).text
    course.choose(source="sample", sample="quiz", minutes=5, attempts="", deadline="2100-01-01T08:00", offset=-480)
    assert "The clock starts now" in course.launch("3", 1).text
    with course.school.db() as db:
        exam = db.scalars(select(StoredExam)).one()
        assert (exam.minutes, exam.attempts, exam.deadline) == (5, None, 4102444800)


def test_an_instructor_sees_her_activity_and_no_more(course):
    student, other = course.launch("3"), course.launch("2", course="2")
    page = course.launch("2")
    rows = re.findall(r'(?s)<th scope="row">(.*?)</th>\s*<td>(.*?)<', page.text)
    assert rows == [("&lt;b&gt;Bo", "not started"), ("=1+1", "not started"), ("林晓", "at work")]
    assert [one.browser.get(page.url).status_code for one in (student, other)] == [403, 403]
    assert "/sign-in" in page.browser.get(f"{course.address}/teacher/lms").url
    assert course.post(other, f"{page.url}/terms").status_code == 403
    assert course.post(page, f"{page.url}/terms", data={"deadline": "2001-01-01T00:00", "offset": 0}).ok
    assert "Closed." in course.launch("4").text and "Hand in" in course.launch("4", course="2").text
