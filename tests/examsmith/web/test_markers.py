"""Several markers: their accounts, what each can reach, their claims, and the sample that is marked twice."""

import re

import numpy as np
import pytest

from examsmith import InputError
from examsmith.classroom import markers
from examsmith.pile import claims
from examsmith.pile.markings import Saving, save_choices
from examsmith.pile.pages import attach_page
from examsmith.pile.pictures import from_jpeg
from examsmith.pile.problems import script_pages
from examsmith.scanning.pictures import crop
from examsmith.store.tables import Reading, WrittenPart
from examsmith.web import access
from tests.markers import ANN, FANG, MING, attach_extra_sheet, graded, office, part_id
from tests.scanned_class import scanned_class
from tests.scanned_piles import scanned

__all__ = ["office", "scanned", "scanned_class"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def ids(cards):
    return [card["id"] for card in cards]


def test_a_marker_reaches_nothing_of_another_question(office, tmp_path):
    attach_extra_sheet(office, tmp_path, ANN, "explain")
    wang, other = office.hire("王老师", "sentence"), office.teacher.card(part_id(office, ANN, "explain", "answer"))
    mine = wang.take("sentence")[0]
    replies = [
        wang.get("questions/explain"),
        wang.get(f"questions/sentence?script={other['id']}"),
        *(wang.client.get(address) for address in (other["picture"], other["page"], *other["extras"])),
        wang.post("questions/explain/take", count=1),
        wang.post("parts/cards", parts=[mine["id"], other["id"]]),
        wang.post("parts/save", marks=[{"part": other["id"], "ticket": other["ticket"], "choice": {"mark": "1"}}]),
        wang.post(f"parts/{other['id']}/try"),
        wang.post(f"parts/{other['id']}/item", label="Mine", marks="1"),
        wang.get("markers"),
        wang.form(wang.address, question="explain"),
        wang.get("second-marking"),
    ]
    assert [reply.status_code for reply in replies] == [403] * len(replies)
    by_way_of_hers = other["extras"][0].replace(f"/parts/{other['id']}/", f"/parts/{mine['id']}/")
    assert wang.client.get(by_way_of_hers).status_code == 404
    assert wang.post("questions/sentence/take", held=[other["id"]]).status_code == 200
    assert other["id"] in ids(office.teacher.take("explain"))
    assert "explain" not in wang.get("questions").text and "sentence" in wang.get("questions").text


def test_the_whole_page_has_no_name_and_for_a_marker_only_her_questions(office):
    wang = office.hire("Wang", "sentence")
    card = wang.take("sentence")[0]
    with office.store.pile() as pile:
        page = pile.get(WrittenPart, card["id"]).page
        layout, box = pile.layouts[page.layout], pile.db.scalar(pile.select(Reading).filter_by(part_id=card["id"]))
    frames = {frame.question: frame for frame in layout.frames if frame.page == page.number}
    names = [region for region in layout.identity if region.page == page.number]

    def has_ink(picture, region):
        return np.min(crop(picture, region.grown(-1))) < 128

    assert len(frames) > 1 and names
    for address in (card["page"], f"/marking/1/boxes/{box.id}/page.jpg"):
        for desk, visible in [(wang, {"sentence"}), (office.teacher, set(frames))]:
            picture = from_jpeg(desk.client.get(address).data)
            assert {question for question, frame in frames.items() if has_ink(picture, frame)} == visible
            assert not any(has_ink(picture, region) for region in names)


def test_two_markers_never_hold_one_script_and_a_late_save_overwrites_nothing(office, monkeypatch):
    wang, li = office.hire("Wang", "explain"), office.hire("Li", "explain")
    hers, his = wang.take("explain", count=3), li.take("explain")
    assert (len(hers), len(his), len({*ids(hers), *ids(his)})) == (3, 1, 4)
    assert "Wang is marking" in li.try_saving(li.card(hers[0]["id"]), {"mark": "1"})
    assert "Wang is marking" in office.teacher.get(f"questions/explain?script={hers[0]['id']}").text
    # She keeps only what she says she holds.
    wang.take("explain", count=0, held=ids(hers[:2]))
    assert ids(li.take("explain", seen=ids(his))) == ids(hers[2:])

    monkeypatch.setattr(claims, "CLAIM_SECONDS", -1)
    wang.take("explain", count=0, held=ids(hers[:2]))
    monkeypatch.undo()
    taken = li.take("explain", count=1)[0]
    assert wang.post("questions/explain/take", held=ids(hers[:2])).json["lost"] == [taken["id"]] == [hers[0]["id"]]
    li.save(taken, "all-right")
    li.take("explain", count=0)
    assert "Another marker" in wang.try_saving(hers[0], {"mark": "1"})
    assert "has changed" in office.teacher.try_saving(hers[0], {"mark": "1"})
    assert graded(office)[ANN, "explain", "answer"].score == 4


def test_progress_and_means_are_shown_and_a_marker_sees_only_her_own_mean(office):
    wang, li = office.hire("Wang", "explain"), office.hire("Li", "explain")
    for card, mark in zip(wang.take("explain", count=2), "41", strict=True):
        wang.save(card, mark=mark)
    li.save(li.take("explain")[0], mark="1")
    page = office.teacher.get("questions").text
    assert "3 / 4" in page and re.search(r"Wang <strong>2.5</strong>.*62%", page) and "Li <strong>1</strong>" in page
    assert "Wang" not in li.get("questions").text


def test_a_sample_is_marked_twice_blind_and_the_teacher_settles_the_differences(office):
    teacher, wang, li = office.teacher, office.hire("Wang", "explain"), office.hire("Li", "explain")
    assert "no marked script" in teacher.form("second-marking", question="explain", size="2").text
    firsts = wang.take("explain", count=3)
    for card in firsts:
        wang.save(card, mark="3", comment="First thoughts")
    wang.take("explain", count=0)
    assert "sample: 3" in teacher.form("second-marking", question="explain", size="9").text
    assert not wang.take("explain", round="second")
    assert "Another marker" in wang.try_saving(firsts[0], {"mark": "3"}, round="second")

    seconds = li.take("explain", round="second")
    assert ids(seconds) == ids(firsts) and "First thoughts" not in str(seconds)
    assert {(card["saved"], card["outcome"]["marks"]) for card in seconds} == {(None, None)}
    assert not li.take("explain", round="marked") and not li.post("parts/cards", parts=ids(firsts)).json["cards"]
    li.take("explain", count=0)
    with office.store.pile() as pile, pytest.raises(InputError, match="not yours to mark a second time"):
        save_choices(pile, [Saving(seconds[0]["id"], seconds[0]["ticket"], None)], "Wang", is_second=True)
    for card, mark in zip(seconds, "123", strict=True):
        li.save(card, mark=mark, round="second")
    assert graded(office)[ANN, "explain", "answer"].score == 3

    page = teacher.get("second-marking").text
    (one, ticket), (two, its_ticket) = re.findall(
        r'(?s)action="/marking/1/(second-marking/\d+)".*?"ticket" value="(.*?)"', page
    )
    assert "3 of 3" in page and "has changed" in teacher.form(one, ticket="old", take="second").text
    teacher.form(one, ticket=ticket, take="second")
    assert "no difference" in teacher.form(two, ticket=its_ticket, take="first").text
    parts = graded(office)
    assert [parts[student, "explain", "answer"].score for student in (ANN, FANG)] == [1, 3]


def test_the_teacher_makes_renews_and_removes_accounts(office, monkeypatch):
    teacher, wang = office.teacher, office.hire("Wang", "explain")
    for login, words in [("wang", "is taken"), ("Teacher", "is taken"), ("<b>", "1 to 40"), ("", "1 to 40")]:
        assert words in teacher.form("markers", login=login).text
    monkeypatch.setattr(markers, "MAX_MARKERS", 1)
    assert "at most 1 markers" in teacher.form("markers", login="Li").text
    assert teacher.form(wang.address, question="nonesuch").status_code == 400
    wang.save(wang.take("explain")[0], "all-right")

    teacher.form(wang.address)
    assert wang.get("questions").status_code == 403
    assert 'id="code"' in teacher.form(wang.address, **{"new-code": ""}).text
    assert wang.get("questions").location.startswith("/sign-in")
    old = {"login": "Wang", "secret": office.secrets["Wang"]}
    assert office.stranger().send("/sign-in", data=old).status_code == 401
    assert "Wang" not in teacher.form(wang.address, remove="").text
    assert teacher.form("markers/1", remove="").status_code == 404
    assert graded(office)[ANN, "explain", "answer"].by == "Wang"


def test_marking_has_its_own_limit_of_requests(office, monkeypatch):
    monkeypatch.setattr(access, "REQUESTS_A_MINUTE", 0)
    assert office.teacher.get("questions").status_code == 200
    monkeypatch.setattr(access, "MARKING_REQUESTS_A_MINUTE", 0)
    assert office.teacher.get("questions").status_code == 429


def test_an_answer_sheet_that_serves_as_an_extra_sheet_has_its_name_covered(office):
    with office.store.pile() as pile:
        spare = script_pages(pile, MING)[0]
        attach_page(pile, spare.id, ANN, "explain", "teacher")
        place = next(place for place in pile.layouts[spare.layout].identity if place.page == 1)
    marker = office.hire("Wang", "explain")
    [address] = marker.card(part_id(office, ANN, "explain", "answer"))["extras"]
    assert crop(from_jpeg(marker.client.get(address).data), place.grown(-1)).min() > 200
