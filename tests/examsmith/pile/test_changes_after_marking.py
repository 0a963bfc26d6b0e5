"""What becomes of a mark given on screen when its page, its paper or an earlier answer changes afterwards."""

from decimal import Decimal
from fractions import Fraction

import pytest

import examsmith
from examsmith import InputError
from examsmith.grading.record import read_record
from examsmith.pile.marks import Mark, mark_of, save_marks
from examsmith.pile.pages import assign_page, attach_page
from examsmith.pile.problems import script_pages
from examsmith.pile.readings import Seen, confirm
from graders.on_sheet import expected_in
from tests.examsmith.pile.test_confirming import ANN, boxes_of, parts_of, result_of, write

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_the_log_names_whoever_gave_a_mark_or_read_an_answer(scanned):
    with scanned.pile() as pile:
        save_marks(pile, {parts_of(pile, "explain")[0].id: Mark(Fraction(1, 2))}, "Bo")
        save_marks(pile, {parts_of(pile, "sentence")[0].id: Mark(formula="P(a)")}, "Cy")
        first = parts_of(pile, "fnn")[1]
        write(pile, first, "77")
    examsmith.grade(scanned.folder, by="Head")
    who = {change.what: change.who for change in read_record(scanned.folder).log if change.student == ANN}
    changes = "explain.answer", "sentence.formula answer", f"fnn.{first.part} answer", "parts that await a person"
    assert [who[what] for what in changes] == ["Bo", "Cy", "Ann", "Head"]


def test_a_lost_mark_is_looked_at_again_when_another_answer_follows_from_a_corrected_reading(scanned):
    with scanned.pile() as pile:
        _, first, second, *_ = parts_of(pile, "fnn")
        key = expected_in(pile.problem_at(first.paper, "fnn"), first.part, {})

        def read_as_the_key(plus=0):
            boxes = boxes_of(pile, first)
            texts = [str(Decimal(key[box.row, box.column][0]) + plus * (box is boxes[0])) for box in boxes]
            confirm(pile, [Seen(box.id, box.version, text) for box, text in zip(boxes, texts, strict=True)], "Ann")

        read_as_the_key()
        save_marks(pile, {second.id: Mark(Fraction(0))}, "Bo")
        read_as_the_key(plus=20)
        assert result_of(scanned, second).score is None and second.waits == "another key"
        read_as_the_key()
        assert result_of(scanned, second).score == 0
        save_marks(pile, {second.id: Mark(Fraction(1))}, "Bo")
        read_as_the_key(plus=20)
        assert result_of(scanned, second).status == "correct"


def test_a_mark_by_one_papers_key_does_not_count_for_another_paper(scanned, scanned_class):
    with scanned.pile() as pile:
        part = parts_of(pile, "sentence")[0]
        save_marks(pile, {part.id: Mark(Fraction(0))}, "Bo")
        examsmith.regrade(scanned.folder, sat={ANN: scanned_class.scripts[1].seat.paper}, reason="swap")
        assert result_of(scanned, part).score is None
        save_marks(pile, {part.id: Mark(Fraction(1))}, "Bo")
        assert result_of(scanned, part).score == 4


def test_a_page_keeps_its_marks_through_a_slip_in_assigning_it(scanned):
    with scanned.pile() as pile:
        part = parts_of(pile, "sentence")[0]
        page, number = part.page, part.page.number
        save_marks(pile, {part.id: Mark(Fraction(1, 2))}, "Bo")
        with pytest.raises(InputError, match="would lose its marks"):
            assign_page(pile, page.id, ANN, number, "Head", turns=1)
        attach_page(pile, page.id, ANN, "explain", "Head")
        assign_page(pile, page.id, ANN, number, "Head")
        assert page in script_pages(pile, ANN) and page.state == "used"
        assert mark_of(parts_of(pile, "sentence")[0]) == Mark(Fraction(1, 2))


def test_the_loss_of_a_scanned_sheets_layout_is_named(scanned):
    (scanned.folder / "sheet-layouts.json").unlink()
    with pytest.raises(InputError, match=r"sheet-layouts\.json.*lacks the layout"):
        examsmith.grade(scanned.folder)
