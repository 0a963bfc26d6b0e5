"""Marking by question: what a marker is shown, and what her choices come to in the gradebook."""

import json
from fractions import Fraction

import pytest

import examsmith
from examsmith.pile import rubrics
from examsmith.pile.marks import Mark, save_marks, waiting_counts
from examsmith.pile.readings import Seen, confirm
from examsmith.store.tables import Reading, WrittenPart
from examsmith.workflows.folder_store import FolderStore
from tests.markers import ANN, CARL, FANG, MING, attach_extra_sheet, graded, office, office_of, part_id
from tests.scanned_class import scanned_class
from tests.scanned_piles import scanned

__all__ = ["office", "scanned", "scanned_class"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def card_of(office, student, question, part):
    return office.teacher.card(part_id(office, student, question, part))


def item_of(card, name):
    return next(item for item in card["items"] if item["name"] == name)


def reread(office, part, text_of):
    """Confirm each box of a part as this function of the box says."""
    with office.store.pile() as pile:
        boxes = pile.db.scalars(pile.select(Reading).filter_by(part_id=part)).all()
        confirm(pile, [Seen(box.id, box.version, text_of(box)) for box in boxes], "teacher")


def waiting(office):
    with office.store.pile() as pile:
        return waiting_counts(pile)


def test_a_card_has_this_papers_key_and_no_name_and_an_item_has_one_key_on_every_paper(office, scanned_class):
    cards = office.teacher.take("sentence")
    assert [card["id"] for card in cards] == [part_id(office, one, "sentence", "formula") for one in (ANN, FANG, CARL)]
    assert len({card["problem"]["key"] for card in cards}) == 3
    text = json.dumps(cards, ensure_ascii=False)
    assert not any(one.student in text or one.seat.name in text for one in scanned_class.scripts)
    places = {(item["name"], item["place"]) for card in cards for item in card["items"]}
    assert len(places) == len(dict(places)) == len({place for _, place in places}) > len(cards[0]["items"])
    assert {("all-right", 0), ("nothing", 1)} <= places
    assert office.teacher.get(cards[0]["picture"].removeprefix("/marking/1/")).mimetype == "image/jpeg"


def test_items_become_the_mark_the_feedback_and_the_named_mistake(office):
    teacher, (_, fang, _), essays = office.teacher, office.teacher.take("sentence"), office.teacher.take("explain")
    teacher.save(fang, "converse", comment="<b>See me</b>")
    teacher.save(essays[0], "point-1", "point-3")
    teacher.save(essays[1], "all-right")
    teacher.save(essays[2], "point-1", mark="2,5")
    parts = graded(office)
    converse = parts[FANG, "sentence", "formula"]
    assert (converse.score, converse.mistake, converse.by) == (0, "converse", "teacher")
    assert converse.feedback.en.endswith(". <b>See me</b>")
    scores = [parts[student, "explain", "answer"].score for student in (ANN, FANG, CARL, MING)]
    assert scores == [2, 4, Fraction(5, 2), None]
    feedback = parts[ANN, "explain", "answer"].feedback.en
    assert [item_of(essays[0], f"point-{n}")["label"] in feedback for n in (1, 2, 3)] == [True, False, True]
    assert not parts[FANG, "explain", "answer"].feedback.en

    assert teacher.try_saving(essays[1], None) is None
    assert graded(office)[FANG, "explain", "answer"].score is None
    assert [card["id"] for card in teacher.take("explain")] == [essays[1]["id"], essays[3]["id"]]
    assert [card["saved"]["mark"] for card in teacher.take("explain", round="marked")] == ["", "2.5"]


def test_a_changed_item_marks_again_every_script_that_has_it_and_no_other(office):
    teacher, cards = office.teacher, office.teacher.take("explain")
    address = f"parts/{cards[0]['id']}/item"
    own = teacher.post(address, label="No example", effect="deducts", marks="1").json["name"]
    teacher.save(cards[0], own)
    teacher.save(cards[1], own, comment="Close.")
    teacher.save(cards[2], own)
    teacher.save(cards[3], "nothing")
    with office.store.pile() as pile:
        save_marks(pile, {cards[2]["id"]: Mark(Fraction(1))}, "someone who looked again")
    assert graded(office)[ANN, "explain", "answer"].score == 3

    assert teacher.post(address, name=own, label="No case given", marks="1.5").json["remarked"] == 2
    assert teacher.post(address, name="nothing", marks="0.5").json["remarked"] == 1
    parts = [graded(office)[student, "explain", "answer"] for student in (ANN, FANG, CARL, MING)]
    assert [part.score for part in parts] == [2.5, 2.5, 4, 0.5]
    assert parts[1].feedback.en == "No case given (−1.5). Close."
    assert [part.mistake for part in parts] == ["No case given", "No case given", None, None]
    # The change leaves her ticket good, so she can still undo.
    assert teacher.try_saving(cards[0], None) is None


def test_a_change_to_an_essays_point_stays_with_that_essay(office):
    first, second, *_ = office.teacher.take("explain")
    office.teacher.save(first, "point-1")
    office.teacher.save(second, "point-1")
    changed = office.teacher.post(f"parts/{first['id']}/item", name="point-1", label="Says why", marks="2")
    assert changed.json["remarked"] == 1
    assert item_of(office.teacher.card(first["id"]), "point-1")["label"] == "Says why"
    assert office.teacher.card(second["id"])["items"] == second["items"]


def test_what_is_no_mark_is_refused_and_saves_nothing(office, monkeypatch):
    teacher, essay, sentence = office.teacher, office.teacher.take("explain")[0], office.teacher.take("sentence")[0]
    before = waiting(office)
    for card, choice, words in [
        (essay, {}, "Choose an item"),
        (essay, {"comment": "Hm"}, "Choose an item"),
        (essay, {"mark": "4.5"}, "4.5"),
        (essay, {"mark": "-1"}, "-1"),
        (essay, {"mark": "1.3"}, "1.5"),
        (essay, {"items": ["point-9"]}, "no such item"),
        (essay, {"items": ["point-1", "point-1"]}, "no such item"),
        (essay, {"formula": "P(x)"}, "cannot judge"),
        (essay, {"mark": "1", "comment": "x" * 1001}, "at most 1000"),
        (sentence, {"formula": "((("}, "Choose an item"),
        (sentence, {"items": 3}, "understood"),
    ]:
        assert words in teacher.try_saving(card, choice), choice
    both = [
        {"part": one["id"], "ticket": one["ticket"], "choice": {"mark": mark}}
        for one, mark in [(essay, "1"), (sentence, "9")]
    ]
    assert teacher.post("parts/save", marks=both).status_code == 400
    assert waiting(office) == before

    monkeypatch.setattr(rubrics, "MAX_OWN_ITEMS", 0)
    for item, words in [
        ({"label": " ", "marks": "1"}, "needs words"),
        ({"label": "Big", "marks": "5"}, "5"),
        ({"label": "One more", "marks": "1"}, "at most 0"),
        ({"name": "point-9", "marks": "1"}, "no such item"),
    ]:
        assert words in teacher.post(f"parts/{essay['id']}/item", **item).json["error"]


def test_a_typed_formula_is_judged_at_once_and_later_parts_follow_from_it(office, scanned_class):
    teacher, sentence = office.teacher, card_of(office, ANN, "sentence", "formula")
    with office.store.pile() as pile:
        key = pile.problem_at(scanned_class.scripts[0].seat.paper, "sentence").key("en")["formula"]
    assert teacher.post(f"parts/{sentence['id']}/try", formula=key).json["marks"] == "4"
    teacher.save(sentence, formula=key)

    z1 = card_of(office, ANN, "fnn", "z1")
    reread(office, part_id(office, ANN, "fnn", "a1"), lambda box: "5" if box.text == "1" else box.text)
    slipped = z1["text"].replace("[1,", "[5,")
    assert graded(office)[ANN, "fnn", "a1"].status != "carried"
    verdicts = teacher.post(f"parts/{z1['id']}/try", formula=slipped).json["verdicts"]
    assert [verdict["status"] for verdict in verdicts[:2]] == ["partial", "carried"]
    teacher.save(z1, formula=slipped)
    a1 = card_of(office, ANN, "fnn", "a1")
    assert [part["text"] for part in a1["problem"]["earlier"]] == [slipped] and "5" in a1["problem"]["followed"]
    parts = graded(office)
    assert (parts[ANN, "sentence", "formula"].score, parts[ANN, "fnn", "a1"].status) == (4, "carried")


def test_method_marks_are_offered_for_lost_marks_with_working_and_hold_nothing_up(office):
    assert not waiting(office)["fnn"] and graded(office)[MING, "fnn", "z1"].score == 0
    (card,) = office.teacher.take("fnn", round="method")
    assert card["id"] == part_id(office, MING, "fnn", "z1") and card["working"]
    office.teacher.save(card, method=card["problem"]["method"]["marks"], round="method")
    assert graded(office)[MING, "fnn", "z1"].score == 1
    assert not office.teacher.take("fnn", round="method")


def test_empty_boxes_with_working_and_boxes_that_make_no_answer_have_a_way_through(office):
    reread(office, part_id(office, ANN, "fnn", "a2"), lambda box: "")
    reread(office, part_id(office, FANG, "fnn", "a2"), lambda box: "1, 2")
    graded(office)
    blank, unclear = office.teacher.take("fnn")
    assert "there is working" in blank["why"] and unclear["why"]
    office.teacher.save(blank)
    assert "give a mark" in office.teacher.try_saving(unclear, {})
    office.teacher.save(unclear, mark="0.5")
    parts = graded(office)
    assert (parts[ANN, "fnn", "a2"].score, parts[FANG, "fnn", "a2"].score, waiting(office)["fnn"]) == (0, 0.5, 0)


def test_a_part_that_scoring_has_doubted_takes_a_mark_and_not_the_graders_word(office):
    doubted = part_id(office, ANN, "fnn", "z1")
    with office.store.pile() as pile, pile.changing():
        pile.get(WrittenPart, doubted).review = {"en": "It fits another paper.", "zh": "与另一份试卷相符。"}
    (card,) = office.teacher.take("fnn")
    assert (card["why"], card["outcome"]["marks"]) == ("It fits another paper.", None)
    assert "It fits another paper. Choose an item" in office.teacher.try_saving(card, {})
    office.teacher.save(card, "all-right")
    assert not waiting(office)["fnn"]


def test_an_extra_sheet_must_be_seen_and_no_change_of_an_item_counts_as_seeing_it(office, tmp_path):
    teacher, card = office.teacher, card_of(office, ANN, "explain", "answer")
    teacher.save(card, "nothing")
    attach_extra_sheet(office, tmp_path, ANN, "explain")
    assert "has changed" in teacher.try_saving(card, {"items": ["nothing"]})
    assert teacher.post(f"parts/{card['id']}/item", name="nothing", marks="1").json["remarked"] == 1
    card = teacher.take("explain")[0]
    assert "extra sheet" in card["why"] and card["saved"]["items"] == ["nothing"]
    assert teacher.client.get(card["extras"][0]).mimetype == "image/jpeg"
    teacher.save(card, "all-right")
    assert graded(office)[ANN, "explain", "answer"].score == 4


def test_a_redrawn_question_shows_no_key_and_takes_only_a_mark(scanned_class, tmp_path):
    folder = scanned_class.copy_to(tmp_path)
    examsmith.generate(output=folder, redraw="sentence", solutions=False)
    examsmith.scan(folder, scanned_class.scans[0])
    with office_of(FolderStore(folder)) as office:
        (card,) = office.teacher.take("sentence")
        assert card["problem"] is None and "another problem" in card["why"]
        assert [item["name"] for item in card["items"]] == ["all-right", "nothing"]
        assert "cannot judge" in office.teacher.try_saving(card, {"formula": "P(a)"})
        assert "give a mark" in office.teacher.try_saving(card, {})
        office.teacher.save(card, mark="3")
        assert office.teacher.card(card["id"])["problem"] is None
        assert graded(office)[ANN, "sentence", "formula"].score == 3
