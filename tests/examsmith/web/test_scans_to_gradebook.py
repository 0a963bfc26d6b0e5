"""A class's scans are uploaded, confirmed and marked, and give the gradebook that the same answers give when typed."""

import shutil

import pytest

import examsmith
from examsmith.classroom.database_store import DatabaseStore
from examsmith.classroom.pile_keeper import PileKeeper, status_of
from examsmith.scanning.simulation.scripts import ExamRoom, save_scan
from examsmith.store.tables import Reading, StoredExam, WrittenPart
from examsmith.workflows.folder_store import FolderStore
from tests.helpers import needs, read_csv
from tests.marked_folders import HOME, marking, upload
from tests.scanned_class import scanned_class
from tests.scanned_piles import really_written
from tests.web import assert_accessible, new_tab

__all__ = ["scanned_class"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ESSAY = "explain"


@pytest.fixture(scope="module")
def typed_gradebook(scanned_class, tmp_path_factory):
    """The gradebook of the typed answers, in which the teacher has given each essay full marks."""
    folder = scanned_class.copy_to(tmp_path_factory.mktemp("typed"))
    examsmith.grade(folder, scanned_class.responses)
    writers = [script.student for script in scanned_class.scripts if script.typed[f"{ESSAY}.answer"]]
    examsmith.regrade(folder, give=[(student, ESSAY, 4) for student in writers], reason="read")
    rows = read_csv(folder / "gradebook.csv")
    assert writers and {row["status"] for row in rows} == {"final"} and len({row["total"] for row in rows}) > 1
    return (folder / "gradebook.csv").read_bytes()


def typed_answer(scripts, part):
    script = next(script for script in scripts if script.student == part.page.student)
    return script.typed[f"{part.question}.{part.part}"]


def confirm_readings(tab, store, scripts):
    """Put right each box that does not show what was written, and confirm the sheet, until none is left."""
    while tab.wait_for_selector("#sheet:not([aria-busy])", state="attached") and (cells := tab.locator(".cell").all()):
        for cell in cells:
            with store.pile() as pile:
                box = pile.get(Reading, int(cell.get_attribute("data-box")))
                written = really_written(scripts, box)
            if "open" in cell.get_attribute("class") or box.text != written:
                cell.locator("img").click()
                if not written or box.type == "tick":
                    tab.keyboard.press("Space" if written else "Delete")
                else:
                    tab.keyboard.type(f"{written}\n")
        tab.keyboard.press("Enter")


def mark_questions(tab, store, scripts):
    """Call each essay right, and type every other written answer for the grader, going on to the last question."""
    shown = None
    while True:
        stage = tab.wait_for_selector(f"#stage[data-ready]:not([data-parts='{shown}'])")
        view, shown = stage.get_attribute("data-view"), stage.get_attribute("data-parts")
        if view == "done":
            if not tab.locator("#stage a.primary").count():
                return
            with tab.expect_navigation():
                tab.keyboard.press("Enter")
            shown = None
            continue
        if view == "grid":
            tab.keyboard.press("Shift+Digit1")
            shown = tab.wait_for_selector("#stage[data-ready][data-view=card]").get_attribute("data-parts")
        with store.pile() as pile:
            part = pile.get(WrittenPart, int(shown))
            if part.question == ESSAY:
                tab.keyboard.press("1")
                continue
            if part.is_area:
                tab.keyboard.press("f")
                tab.keyboard.insert_text(typed_answer(scripts, part))
        tab.keyboard.press("Enter")


@needs("chromium")
def test_in_a_folder_with_a_real_browser(scanned_class, typed_gradebook, browser, tmp_path):
    store, scripts = FolderStore(scanned_class.copy_to(tmp_path)), scanned_class.scripts
    # The last student has a copy with no printed name, which goes through the copier upside down and back to front.
    pages = ExamRoom(store.folder, seed=1).pages(scripts[-1], nameless=True)
    save_scan([page[::-1, ::-1].copy() for page in reversed(pages)], tmp_path / "spare.pdf")

    def take_next_step(name):
        tab.goto(home)
        with tab.expect_navigation():
            tab.click(f"#{name}[aria-current] > a")
        assert_accessible(tab)

    with marking(store.folder) as (_, link), new_tab(browser) as tab:
        tab.goto(link)
        home = tab.url
        assert_accessible(tab)
        take_next_step("scan")
        tab.set_input_files("[name=file]", [*scanned_class.scans[:-1], tmp_path / "spare.pdf"])
        tab.click("#upload button")
        tab.wait_for_selector("#onward", timeout=120_000)

        take_next_step("pages")
        for field in tab.locator(".copy input").all():
            field.fill(scripts[-1].student)
        with tab.expect_navigation():
            tab.keyboard.press("Enter")

        take_next_step("confirm")
        confirm_readings(tab, store, scripts)
        take_next_step("mark")
        with tab.expect_navigation():
            tab.locator("main a[href*='/questions/']").first.click()
        mark_questions(tab, store, scripts)

        tab.goto(home)
        with tab.expect_download() as download:
            tab.click("#gradebook[aria-current] [value='gradebook.csv']")
        assert download.value.path().read_bytes() == typed_gradebook
    assert (store.folder / "gradebook.csv").read_bytes() == typed_gradebook


def test_on_the_server(scanned_class, typed_gradebook, school, tmp_path):
    teacher, scripts = school.client("teacher"), scanned_class.scripts
    shutil.make_archive(tmp_path / "exam", "zip", scanned_class.folder)
    with (tmp_path / "exam.zip").open("rb") as zipped:
        teacher.send("/teacher/upload", data={"file": (zipped, "exam.zip")})
    assert f'href="{HOME}/"' in teacher.get("/teacher/exams/1").text
    engine = school.app.extensions["examsmith"].engine
    keeper = PileKeeper(engine, lambda db, exam_id: DatabaseStore(db, db.get_one(StoredExam, exam_id)))
    assert upload(teacher, *scanned_class.scans).json == {"refusals": [], "notices": []}
    keeper.look_round()

    seen = []
    with school.db() as db:
        while boxes := teacher.send(f"{HOME}/boxes", json={"seen": seen}).json["boxes"]:
            seen = [[box["id"], box["version"], really_written(scripts, db.get(Reading, box["id"]))] for box in boxes]
        for question in dict.fromkeys(column.partition(".")[0] for column in scripts[0].typed):
            for card in teacher.send(f"{HOME}/questions/{question}/take", json={"count": 50}).json["cards"]:
                part = db.get(WrittenPart, card["id"])
                typed = {"formula": typed_answer(scripts, part)} if part.is_area else {}
                choice = {"items": ["all-right"]} if question == ESSAY else typed
                marks = [{"part": part.id, "ticket": card["ticket"], "choice": choice}]
                assert teacher.send(f"{HOME}/parts/save", json={"marks": marks}).status_code == 200

    gradebook = "/teacher/exams/1/files/gradebook.csv"
    # The keeper has not looked round since the marking, so the download has to collect the marks itself.
    assert teacher.get(gradebook).data == typed_gradebook
    assert teacher.send(f"{HOME}/gradebook", data={"name": "gradebook.csv"}).data == typed_gradebook

    teacher.send("/teacher/exams/1/delete", data={"sure": "yes"})
    with school.db() as db:
        assert status_of(db, 1).by == ""
