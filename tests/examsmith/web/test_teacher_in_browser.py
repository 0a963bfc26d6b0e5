import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from examsmith.classroom.exams import load_exam
from examsmith.store.tables import StoredExam
from tests.helpers import editing, needs
from tests.web import DESKTOP, PHONE, assert_accessible, new_tab


def look(tab):
    """At both widths."""
    tab.wait_for_load_state()
    tab.set_viewport_size(PHONE)
    assert_accessible(tab)
    tab.set_viewport_size(DESKTOP)
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def go(tab, name, role="link", new=True):
    with tab.expect_navigation():
        tab.get_by_role(role, name=name, exact=True).first.click()
    if new:
        look(tab)


def fetch(tab, name, folder):
    with tab.expect_download() as started:
        tab.get_by_role("link", name=name, exact=True).first.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


@needs("chromium")
def test_from_ticking_topics_to_the_report(school, browser, tmp_path):
    (roster := tmp_path / "class.csv").write_text("学号,姓名\n001,林晓\n002,<b>Bo\n003,=1+1\n", encoding="gbk")
    with school.serving() as address, new_tab(browser) as tab:
        tab.context.new_cdp_session(tab).send("Emulation.setTimezoneOverride", {"timezoneId": "America/New_York"})
        school.sign_in(tab, address, "teacher")
        look(tab)
        go(tab, "Upload a roster")
        tab.get_by_label("Roster").set_input_files(roster)
        go(tab, "Enrol", "button")
        assert fetch(tab, "Save as a spreadsheet", tmp_path).read_bytes().startswith(b"PK")

        go(tab, "New exam", new=False)
        tab.get_by_label("Title").fill("Week 3")
        for topic in ("Short answer", "Games", "Minimax"):
            tab.get_by_role("checkbox", name=topic, exact=True).check()
        tab.get_by_role("group", name="Minimax").get_by_label("Marks each").fill("8")
        expect(tab.locator("#total")).to_have_text("2 questions, 10 marks")
        go(tab, "Preview", "button")
        expect(tab.locator("#preview .key")).to_have_count(1)
        expect(tab.locator("#preview article").first.get_by_text("Answer", exact=True)).to_be_visible()
        go(tab, "Make the exam", "button")
        assert fetch(tab, "Everyone’s papers in one PDF", tmp_path).read_bytes().startswith(b"%PDF")
        assert fetch(tab, "Key", tmp_path).name == "keys-P001.pdf"
        form = fetch(tab, "Form for typed answers", tmp_path)

        go(tab, "In the browser", new=False)
        for typed, hour in (("2090-01-10T09:00", 14), ("2090-07-10T09:00", 13)):
            tab.get_by_label("Deadline").fill(typed)
            with tab.expect_navigation():
                tab.keyboard.press("Enter")
            expect(tab.get_by_label("Deadline")).to_have_value(typed)
            with school.db() as db:
                assert datetime.fromtimestamp(db.get(StoredExam, 1).deadline, UTC).hour == hour
        look(tab)

        with school.db() as db:
            papers = load_exam(db, db.get(StoredExam, 1)).papers
        with editing(form, 1) as rows:
            for row, paper in zip(rows, papers[:2], strict=False):
                row["short.answer"].value = "It <b>depends."
                for part, key in paper.pose("minimax").key("en").items():
                    row[f"minimax.{part}"].value = key
        go(tab, "Marks", new=False)
        tab.get_by_label("Filled forms").set_input_files(form)
        go(tab, "Upload and grade", "button")
        go(tab, "Answers that await your mark: 2")
        for box in tab.get_by_label("Mark, out of 2").all():
            box.fill("1.5")
        go(tab, "Save the marks", "button", new=False)
        expect(tab.get_by_text("Nothing awaits you.")).to_be_visible()

        go(tab, "Regrade", new=False)
        tab.get_by_label("What to change").select_option("full")
        go(tab, "See who would gain and lose", "button")
        expect(tab.get_by_role("cell", name=re.compile(r"^\+[\d.]+%$"))).to_have_count(2)
        tab.get_by_label("What to change").select_option("void")
        expect(tab.get_by_role("button", name="Regrade")).to_have_count(0)

        go(tab, "Marks", new=False)
        expect(tab.get_by_role("cell", name="9.5 / 10")).to_have_count(2)
        go(tab, "001 林晓")
        for name in ("Log", "Practice", "Banks", "Settings", "Your exams", "Week 3", "Report"):
            go(tab, name, new=name != "Week 3")
        go(tab, "Read the report", "button")
        expect(tab.get_by_role("heading", level=1)).to_contain_text("Week 3")

        tab.goto(f"{address}/teacher/new/blueprint?sample=quiz")
        go(tab, "Preview", "button")
        expect(tab.locator("#preview article")).to_have_count(6)
