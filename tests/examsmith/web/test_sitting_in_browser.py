"""What a student meets in Chromium when the time, the network or her sign-in fails her."""

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

from examsmith.classroom import accounts
from graders.reading.parsing import MAX_LENGTH
from tests.examsmith.web.sittings import Invigilator, begin, device
from tests.helpers import needs
from tests.web import PHONE, assert_accessible

pytestmark = needs("chromium")
FIRST_CELL, SECOND_CELL, ESSAY = 0, 1, 6


@pytest.fixture
def teacher(school):
    return Invigilator(school)


@pytest.fixture
def laptop(school, browser, teacher):
    begin(school)
    with school.serving() as address, device(school, browser, address, PHONE) as one:
        yield one.sign_in().open()


def test_what_she_types_past_the_deadline_is_kept_and_goes_in_with_an_extension(teacher, laptop):
    laptop.type(FIRST_CELL, "5")
    laptop.wait()
    teacher.set_terms(-2)
    laptop.type(ESSAY, "One more thought")
    laptop.wait()
    page = laptop.look()
    assert "not handed in" in page["status"] and page["notices"] == [["One more thought", "(empty)"]]
    assert not page["canType"] and "why.answer" not in teacher.saved()
    teacher.extend(10)
    laptop.wait()
    assert laptop.look()["status"] == "Saved" and laptop.tab.inner_text("#clock")[0] in "89"
    laptop.hand_in()
    assert teacher.graded() == {"act.relu": "[5, ?, ?, ?]", "why.answer": "One more thought"}


def test_a_later_deadline_reaches_one_whose_clock_ran_down_and_her_marks_tell_what_was_left_out(teacher, laptop):
    teacher.set_terms(-2)
    laptop.wait(3 * 3600)
    assert laptop.look()["status"] == "Time is up."
    teacher.set_terms(30)
    laptop.wait()
    laptop.type(ESSAY, "Too late")
    teacher.set_terms(-2)
    teacher.release()
    laptop.open()
    assert laptop.tab.is_visible("#total") and laptop.tab.is_visible("#left-out")
    assert "Too late" in laptop.tab.inner_text(".unsaved")


def test_her_text_outlasts_an_outage_and_a_new_code_and_the_next_student_cannot_read_it(school, teacher, laptop):
    laptop.network("down")
    laptop.type(ESSAY, "我的秘密 secret")
    laptop.wait()
    assert laptop.look()["status"].startswith("Not saved.")
    assert laptop.open().look()["boxes"][ESSAY] == "我的秘密 secret"
    with school.db() as db:
        [(_, school.secrets["001"])] = accounts.issue_codes(db, accounts.students(db)[:1])
    laptop.network("up")
    laptop.wait()
    assert "signed out" in laptop.look()["status"]

    page = laptop.sign_in("002").open(begin(school, "002")[1]).look()
    assert not any(page["boxes"]) and page["status"] == "Saved" and teacher.saved(seat=2) == {}
    [stored] = laptop.tab.evaluate("Object.values(localStorage).map(atob)")
    assert "secret" not in stored

    assert laptop.sign_in().open().look()["status"] == "Saved"
    assert teacher.saved() == {"why.answer": "我的秘密 secret"}
    assert laptop.tab.evaluate("localStorage.length") == 0

    # She signs in again in another tab, and this page goes on.
    laptop.sign_in().type(ESSAY, "More")
    laptop.wait()
    assert teacher.saved() == {"why.answer": "More"}


def test_a_stale_page_with_a_long_answer_and_a_clash_says_what_it_needs_and_then_hands_in(school, teacher, laptop):
    school.client("001").send("/exams/1/answers", json={"answers": {"act.relu": "[1, ?, ?, 4]"}})
    laptop.type(FIRST_CELL, "9")
    laptop.type(SECOND_CELL, "2")
    laptop.type(ESSAY, "x" * (MAX_LENGTH + 1))
    laptop.hand_in()
    assert laptop.look()["status"] == "Not handed in; press Hand in again. Not saved: 2 answer(s) need you."
    assert teacher.saved() == {"act.relu": "[1, 2, ?, 4]"}
    laptop.open()
    laptop.tab.clock.resume()
    assert_accessible(laptop.tab)
    laptop.tab.get_by_role("button", name="Use mine from here").click()
    laptop.type(ESSAY, "Short")
    laptop.hand_in()
    assert teacher.graded() == {"act.relu": "[9, 2, ?, 4]", "why.answer": "Short"}


def test_the_cipher_agrees_with_a_library(school, browser):
    key, nonce, text = bytes(range(200, 232)), bytes(range(12)), bytes(range(256)) + b"tail"
    script = """async (given) => {
      const { chacha20 } = await import("/static/chacha.js");
      return [...chacha20(...given.map((bytes) => Uint8Array.from(bytes)))];
    }"""
    with school.serving() as address, device(school, browser, address) as one:
        one.tab.goto(f"{address}/static/sitting.css")
        ours = one.tab.evaluate(script, [list(key), list(nonce), list(text)])
    assert bytes(ours) == Cipher(algorithms.ChaCha20(key, bytes(4) + nonce), None).encryptor().update(text)


def test_her_list_of_exams_sends_what_a_closed_page_could_not(teacher, laptop):
    laptop.network("down")
    laptop.type(ESSAY, "On the train")
    laptop.open("/exams")
    assert laptop.tab.get_by_text("is not saved").is_visible()
    laptop.network("up")
    laptop.open("/exams")
    assert teacher.saved() == {"why.answer": "On the train"}
    assert not laptop.tab.get_by_text("is not saved").is_visible()


def test_a_reload_does_not_show_the_solutions_while_more_time_could_save_her_text(teacher, laptop):
    laptop.network("down")
    laptop.type(ESSAY, "Late")
    laptop.wait()
    teacher.set_terms(-2)
    teacher.release()
    laptop.network("up")
    laptop.tab.reload()
    laptop.settle()
    assert "Model words" not in laptop.tab.content() and laptop.tab.is_visible("#see-marks")
    assert teacher.extend(10).status_code == 303
    laptop.wait()
    assert teacher.saved() == {"why.answer": "Late"}
