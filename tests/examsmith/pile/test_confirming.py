"""Confirming boxes, and marking parts on screen."""

from fractions import Fraction
from io import BytesIO

import pytest
from PIL import Image

import examsmith
from examsmith import InputError
from examsmith.grading.record import read_record
from examsmith.grading.review_queue import review_cases
from examsmith.pile import deciding
from examsmith.pile.marks import NEEDS_MARKER, Mark, mark_of, parts_in_use, save_marks, why_it_waits
from examsmith.pile.pictures import MARGIN, box_pictures, from_jpeg, page_picture, part_picture
from examsmith.pile.readings import Seen, box_counts, confirm, last_batch, list_boxes, undo_confirmation
from examsmith.scanning.pictures import PIXELS_A_MM, crop
from examsmith.store.tables import Reading, ScannedPage
from graders.on_sheet import expected_in, text_of
from tests.helpers import read_csv
from tests.scanned_piles import confirm_all, type_formulas

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ANN = "20240101"


def parts_of(pile, question, student=ANN):
    """Return a student's parts of a question in order, with the working first if it has any."""
    return pile.db.scalars(parts_in_use(pile, [question]).where(ScannedPage.student == student)).all()


def boxes_of(pile, part):
    return pile.db.scalars(pile.select(Reading).filter_by(part_id=part.id).order_by(Reading.id)).all()


def write(pile, part, text):
    """Confirm every box of a part as this text."""
    return confirm(pile, [Seen(box.id, box.version, text) for box in boxes_of(pile, part)], "Ann")


def result_of(store, part):
    examsmith.grade(store.folder)
    result = next(result for result in read_record(store.folder).results if result.student == part.page.student)
    return result.questions[part.question].parts[part.part]


def test_a_later_part_is_accepted_once_the_wrong_answer_that_it_follows_from_is_confirmed(scanned, monkeypatch):
    # The readers are left out here: each box supports just the text that is put in its evidence.
    monkeypatch.setattr(
        deciding, "is_supported", lambda seen, ways: next((w for w in ways if w.encode() == seen), None)
    )
    with scanned.pile() as pile:
        _, first, second, *_ = parts_of(pile, "fnn")
        problem = pile.problem_at(first.paper, "fnn")
        wrong = {(box.row, box.column): str(7 + box.column) for box in boxes_of(pile, first)}
        key = expected_in(problem, second.part, {})
        following = expected_in(problem, second.part, {first.part: text_of(problem, first.part, wrong)})
        later = boxes_of(pile, second)
        for box in later:
            box.ink = "written"
            box.evidence = next(way for way in following[1, box.column] if way not in key[1, box.column]).encode()
        pile.db.commit()

        seen = [Seen(box.id, box.version, wrong[box.row, box.column]) for box in boxes_of(pile, first)]
        batch = confirm(pile, seen, "Ann").batch
        assert {box.status for box in later} == {"accepted"}
        assert result_of(scanned, second).status == "carried"
        assert last_batch(pile, "Ann") == batch and last_batch(pile, "Bo") is None
        undo_confirmation(pile, batch)
        assert {box.status for box in later} == {"to-confirm"}
        assert result_of(scanned, second).status == "review"


@pytest.mark.parametrize("ink", ["outside", "doubtful", "struck-out", "unseen"])
def test_a_right_number_goes_to_a_person_unless_it_is_plainly_written(scanned, ink):
    with scanned.pile() as pile:
        box = list_boxes(pile, "accepted", types=["number"])[0]
        box.ink, box.part.basis = ink, ""
        deciding.decide(pile, box.part.page.student)
        assert (box.status, box.part.waits) == ("to-confirm", "unconfirmed")


def test_of_two_people_who_read_one_box_differently_the_second_is_refused(scanned):
    with scanned.pile() as one, scanned.pile() as other:
        box = list_boxes(one, types=["number"])[0]
        shown, counts = (box.id, box.version), box_counts(one)[box.part.question]
        first = confirm(one, [Seen(*shown, "－１。５")], "Ann")
        assert confirm(other, [Seen(*shown, "2")], "Bo").refused == [box.id]
        assert confirm(other, [Seen(*shown, "-1.5")], "Bo").refused == []
        assert box_counts(one)[box.part.question]["confirmed"] == counts["confirmed"] + 1
        confirm(other, [Seen(box.id, box.version, "=1+1")], "Bo")
        assert undo_confirmation(one, first.batch) == []
        assert one.is_ahead_of_record()
        examsmith.grade(scanned.folder)
        assert not one.is_ahead_of_record()
    assert "'=1+1" in [row["text"] for row in read_csv(scanned.folder / "readings.csv")]


def test_too_much_is_refused_and_nothing_of_it_is_saved(scanned):
    with scanned.pile() as pile:
        one, other, *_ = list_boxes(pile)
        with pytest.raises(InputError, match="at most 100 characters"):
            confirm(pile, [Seen(one.id, 0, "1"), Seen(other.id, 0, "1" * 101)], "Ann")
        with pytest.raises(InputError, match="at most 1000 boxes"):
            confirm(pile, [Seen(one.id, 0, "1")] * 1001, "Ann")
        with pytest.raises(InputError, match="between 0 and"):
            save_marks(pile, {one.part_id: Mark(Fraction(2))}, "Ann")
        with pytest.raises(InputError, match="at most 2000 characters"):
            save_marks(pile, {one.part_id: Mark(comment="x" * 2001)}, "Ann")
        assert (one.status, mark_of(one.part)) == ("to-confirm", None)


def test_contact_sheets_put_earlier_parts_first_and_have_their_pictures(scanned):
    with scanned.pile() as pile:
        boxes = list_boxes(pile, "accepted", types=["number"], limit=500)
        numbers = [box.part.part_number for box in boxes]
        assert numbers == sorted(numbers) and len(set(numbers)) > 1
        box, page = boxes[-1], boxes[-1].part.page
        width = Image.open(BytesIO(box_pictures(pile, [box.id])[box.id])).width
        assert width == pytest.approx((box.width + 2 * MARGIN) * PIXELS_A_MM, abs=1)
        assert Image.open(BytesIO(part_picture(pile, box.part))).width >= width - 1
        name = next(region for region in pile.layouts[page.layout].identity if region.page == page.number)
        shown, hidden = (from_jpeg(page_picture(pile, page, hide_name=hide)) for hide in (False, True))
        assert crop(shown, name.grown(-1)).min() < 150 < crop(hidden, name.grown(-1)).min()


def test_a_written_area_awaits_a_marker_whose_mark_comment_and_mistake_reach_the_feedback(scanned):
    with scanned.pile() as pile:
        part = next(part for part in pile.db.scalars(parts_in_use(pile, ["sentence"])) if part.waits == "handwriting")
        assert result_of(scanned, part).score is None
        mistake = pile.problem_at(part.paper, "sentence").kind.mistakes[0]
        mark = Mark(Fraction(1, 2), comment="See me.", mistake=mistake.name)
        save_marks(pile, {part.id: mark}, "Bo", {part.id: 0})
        with pytest.raises(InputError, match="someone else has just marked"):
            save_marks(pile, {part.id: Mark(Fraction(1))}, "Cy", {part.id: 0})
        result = result_of(scanned, part)
        assert (result.score, result.by, result.mistake, mark_of(part)) == (2, "Bo", mistake.name, mark)
        assert mistake.advice.en in result.feedback.en and result.feedback.en.endswith("See me.")
        assert "2; See me." in (scanned.folder / "changes.csv").read_text(encoding="utf-8")
        save_marks(pile, {part.id: None}, "Bo")
        assert result_of(scanned, part).score is None


def test_empty_boxes_under_written_working_go_to_a_marker_and_the_greater_mark_counts(scanned, scanned_class):
    confirm_all(scanned, scanned_class.scripts)
    with scanned.pile() as pile:
        working, part, *_ = parts_of(pile, "fnn")
        write(pile, working, "yes")
        write(pile, part, "")
        assert part.waits == "working" and result_of(scanned, part).score is None
        save_marks(pile, {part.id: Mark(method_share=Fraction(1, 2))}, "Bo")
        result = result_of(scanned, part)
        assert result.score == result.max / 2 and "The working earns" in result.feedback.en
        key = expected_in(pile.problem_at(part.paper, "fnn"), part.part, {})
        confirm(pile, [Seen(box.id, box.version, key[box.row, box.column][0]) for box in boxes_of(pile, part)], "Ann")
        assert result_of(scanned, part).score == result.max
        save_marks(pile, {part.id: None}, "Bo")
        write(pile, part, "")
        write(pile, working, "")
        assert result_of(scanned, part).status == "blank"


def test_what_the_grader_cannot_decide_is_listed_for_the_screen_and_the_review_workbook(scanned, scanned_class):
    with scanned.pile() as pile:
        assert not review_cases(pile.exam, read_record(scanned.folder))
        confirm_all(scanned, scanned_class.scripts)
        type_formulas(scanned, scanned_class.scripts)
        [formula], unclear = parts_of(pile, "sentence"), parts_of(pile, "fnn")[1]
        save_marks(pile, {formula.id: Mark(formula="((")}, "Bo")
        write(pile, unclear, "1 or 2")
        examsmith.grade(scanned.folder)
        pile.db.expire_all()
        assert {formula, unclear} <= set(pile.db.scalars(parts_in_use(pile).where(NEEDS_MARKER)))
        assert unclear.waits == "unclear" and why_it_waits(unclear).zh and why_it_waits(formula).zh
        cases = review_cases(pile.exam, read_record(scanned.folder))
        assert "((" in [case.marked.answer for case in cases]


def test_feedback_and_the_report_are_made_of_scanned_scripts(scanned):
    sheets = examsmith.feedback(scanned.folder, formats="md")
    text = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    assert "handwritten" in text and "has not been confirmed yet" in text
    assert examsmith.report(scanned.folder, formats="html")["files"]
