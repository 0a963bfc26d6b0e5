"""A scanned script comes back with the record's marks in red, and never with anything written over."""

from fractions import Fraction
from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

import examsmith
from examsmith.cli import examsmith as command
from examsmith.exams.answer_sheets.geometry import Region
from examsmith.pile.marks import Mark, parts_in_use, save_marks
from examsmith.pile.pages import attach_page, discard_page
from examsmith.pile.pictures import from_jpeg
from examsmith.pile.problems import pages_in, script_pages
from examsmith.pile.readings import Seen, confirm
from examsmith.returning.marked_script import mark_script
from examsmith.returning.red_ink import words
from examsmith.returning.room import Room
from examsmith.returning.wrong_cells import is_far_from
from examsmith.store.tables import Reading
from examsmith.workflows.returned_scripts import ReturnedScripts
from generator.real import short
from graders.on_sheet import filled_with
from tests.helpers import write_csv
from tests.scanned_piles import save_pictures

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ANN = "20240101"


def result_of(store, student=ANN):
    return next(result for result in store.read_graded()[1] if result.student == student)


def script_of(store, student=ANN, withheld=()):
    with store.pile() as pile:
        return mark_script(pile, result_of(store, student), "en", withheld)


def holds(region, x, y):
    return region.x <= x <= region.x + region.width and region.y <= y <= region.y + region.height


def words_in(page, region):
    return " ".join(line.text for line in page.writing.words if holds(region, line.x, line.y))


def written_on(script, question):
    return " ".join(words_in(page, page.questions[question]) for page in script.pages if question in page.questions)


def score_table(store, script):
    """What is written in the cells of the first page's table, by their questions."""
    with store.pile() as pile:
        cells = pile.layouts[script_pages(pile, ANN)[0].layout].score_cells
    in_table = [cell for cell in cells if (cell.page, cell.y) == (1, cells[0].y)]
    *columns, total = [("+".join(cell.questions), words_in(script.pages[0], cell)) for cell in in_table]
    return dict(columns) | {"total": total[1]}


def part_of(pile, question, part=None):
    parts = pile.db.scalars(parts_in_use(pile, [question]))
    return next(one for one in parts if one.page.student == ANN and one.part and part in (None, one.part))


def mark_on_screen(store, question, mark):
    with store.pile() as pile:
        save_marks(pile, {part_of(pile, question).id: mark}, "Mr Li")


def pdf_of(store, student=ANN):
    [(_, _, printed)] = ReturnedScripts(store, students=[student]).printed()
    return printed.pdf


def text_in(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def test_feedback_collects_and_writes_every_script_and_the_archive(marked):
    mark_on_screen(marked, "explain", Mark(share=Fraction(3, 4), comment="One point is missing."))
    run = CliRunner().invoke(command, ["feedback", str(marked.folder)])
    assert "4 marked script(s)" in run.output and "returned.pdf" in run.output
    files = sorted((marked.folder / "returned").iterdir())
    assert [file.stem for file in files] == ["20240101-Ann_Lee", "20240102-王芳", "20240103-Carl_Diaz", "20240104-李明"]
    ann, result = text_in(files[0].read_bytes()), result_of(marked)
    assert result.questions["explain"].score == 3 and f"{short(result.total, 2)}/36" in ann[0]
    assert "3/4" in ann[2] and "One point is missing." in ann[2]

    archive, scripts = PdfReader(marked.folder / "returned.pdf"), [PdfReader(file) for file in files]
    starts = np.cumsum([0, *(len(script.pages) for script in scripts)])
    bookmarks = [(mark.title, archive.get_destination_page_number(mark)) for mark in archive.outline]
    names = ["20240101 Ann Lee", "20240102 王芳", "20240103 Carl Diaz", "20240104 李明"]
    assert bookmarks == list(zip(names, starts, strict=False)) and len(archive.pages) == starts[-1]
    for script, start in zip(scripts, starts, strict=False):
        assert archive.pages[int(start)].images[0].data == script.pages[0].images[0].data

    # A change to one student's marks takes away her script and the archive, and leaves the others'.
    examsmith.regrade(marked.folder, give=[(ANN, "explain", 1)], reason="appeal")
    assert sorted((marked.folder / "returned").iterdir()) == files[1:]
    assert not (marked.folder / "returned.pdf").exists()
    assert len(list(marked.folder.glob("earlier/*/returned.pdf"))) == 1
    assert [file.parent.name for file in examsmith.feedback(marked.folder, students=ANN)] == ["feedback", "returned"]
    assert [file.parent.name for file in examsmith.feedback(marked.folder, students=ANN, formats="md")] == ["feedback"]


def test_the_score_table_and_each_part_show_the_record(marked):
    script, result = script_of(marked), result_of(marked)
    table = score_table(marked, script)
    assert table["total"] == f"{short(result.total, 2)}*" and table["explain"] == "?*"
    assert "not marked yet" in written_on(script, "explain") and "provisional" in script.notices[0]
    for question in ("sentence", "tree", "fnn", "pool"):
        assert table[question] == short(result.questions[question].score, 2)
        for part in result.questions[question].parts.values():
            assert f"{short(part.score, 2)}/{short(part.max, 2)}" in written_on(script, question)


def test_a_slip_is_ringed_and_what_follows_from_it_is_carried(marked):
    with marked.pile() as pile:
        problem = pile.problem_at(part_of(pile, "fnn").paper, "fnn")
        first = filled_with(problem, "z1", problem.answers["z1"]) | {(1, 1): "77"}
        second = filled_with(problem, "a1", problem.answers["a1"]) | {(1, 1): "77"}
        boxes = {}
        for name, texts in (("z1", first), ("a1", second)):
            boxes[name] = pile.db.scalars(pile.select(Reading).filter_by(part_id=part_of(pile, "fnn", name).id)).all()
            confirm(pile, [Seen(box.id, box.version, texts[box.row, box.column]) for box in boxes[name]], "Mr Li")
        centres = [(box.x + box.width / 2, box.y + box.height / 2) for box in boxes["z1"] + boxes["a1"]]
    examsmith.grade(marked.folder)
    script = script_of(marked)
    assert result_of(marked).questions["fnn"].parts["a1"].status == "carried"
    assert "1.5/1.5 carried" in written_on(script, "fnn")
    [page] = [page for page in script.pages if "fnn" in page.questions]
    assert [centre for centre in centres if any(holds(ring, *centre) for ring in page.writing.rings)] == centres[:1]


@pytest.mark.parametrize(
    ("written", "right", "is_far"),
    [("4", "3", True), ("-.5", "0.5", True), ("0.95", "0.953", False), ("0.955", "0.953", False), ("1/3", "9", False)],
)
def test_no_ring_for_what_may_be_rounding(written, right, is_far):
    assert is_far_from(written, right) == is_far


def test_regrades_void_questions_and_marks_for_a_range(marked, tmp_path):
    examsmith.grade(marked.folder, write_csv(tmp_path / "marks.csv", [{"student": ANN, "7-8": "5"}]))
    examsmith.regrade(marked.folder, void=["tree", "2"], paper="all", give=[(ANN, "fnn", "2.5")], reason="a misprint")
    script, result = script_of(marked), result_of(marked)
    table = score_table(marked, script)
    assert (table["tree"], table["fnn"], table["pool"], table["explain"]) == ("–", "2.5", "–", "–")
    assert table["total"] == short(result.total, 2) and script.total.endswith("/24") and not script.notices
    assert "not counted" in written_on(script, "tree") and written_on(script, "fnn") == "2.5/8"
    assert "marked together: 5/8" in written_on(script, "pool")
    assert words_in(script.pages[0], script.pages[0].cut_out(list(result.questions)[1])) == "–"
    assert script.notes == [("Question 2", ["This question is void, and counts for nobody."])]


def test_a_withheld_question_has_no_red_ink(marked):
    script = script_of(marked, withheld={"fnn"})
    [page] = [page for page in script.pages if "fnn" in page.questions]
    points = [point for stroke in page.writing.strokes for point in stroke]
    assert points and not any(holds(page.questions["fnn"], *point) for point in points)
    assert written_on(script, "fnn") == score_table(marked, script)["fnn"] == ""
    assert "question(s) 6" in script.notices[-1]


def test_a_missing_page_is_named_and_an_extra_sheet_is_attached(marked, tmp_path):
    sheet = np.full((900, 1300), 255, np.uint8)
    sheet[200:700:40, 100:1200] = sheet[201:701:40, 100:1200] = sheet[202:702:40, 100:1200] = 0
    examsmith.scan(marked.folder, save_pictures(tmp_path / "more", [sheet]))
    with marked.pile() as pile:
        attach_page(pile, pages_in(pile)[0].id, ANN, "sentence", "Mr Li")
        discard_page(pile, script_pages(pile, ANN)[1].id)
    examsmith.grade(marked.folder)
    pdf = pdf_of(marked)
    pages, texts = PdfReader(BytesIO(pdf)).pages, text_in(pdf)
    assert [len(page.images) for page in pages] == [1, 0, 1, 1, 0]
    assert texts[1] == "Page 2 of this script has not been scanned." and texts[3] == "Extra sheet for question 4"
    assert "Question 5 (1) ?/1 not marked yet" in texts[4] and "provisional" in texts[0] + texts[4]
    assert pages[3].mediabox.width > pages[3].mediabox.height


def test_a_comment_stays_text_and_a_long_one_goes_to_the_end(marked):
    odd = '#read("/etc/hosts") $x$ \\ *b* <i> 😀 中文'
    mark_on_screen(marked, "explain", Mark(share=Fraction(1, 2), comment=odd))
    mark_on_screen(marked, "sentence", Mark(share=Fraction(1, 2), comment="Go on. " * 250 + "\n" + odd + "x" * 150))
    examsmith.grade(marked.folder)
    texts, printed = text_in(pdf_of(marked)), odd.replace("😀", "[U+1F600]")
    assert printed in texts[2] and printed in texts[3]
    assert "see the notes" in texts[0] and texts[3].count("Go on.") == 250 and texts[3].count("x") >= 150


def test_no_red_ink_touches_the_writing_or_the_print(marked):
    for student in (ANN, "20240102"):
        document = pypdfium2.PdfDocument(pdf_of(marked, student))
        for page, returned in zip(document, script_of(marked, student).pages, strict=False):
            scan = from_jpeg(returned.jpeg)
            drawn = page.render(scale=8 * 25.4 / 72).to_pil().convert("RGB").resize(scan.shape[::-1])
            colours = np.array(drawn, int)
            is_red = colours[..., 0] - colours[..., 1] > 100
            # A ring runs along its box's border.
            for ring in (ring.grown(0.6) for ring in returned.writing.rings):
                rows = slice(int(8 * ring.y), int(8 * (ring.y + ring.height)))
                is_red[rows, int(8 * ring.x) : int(8 * (ring.x + ring.width))] = False
            assert is_red.sum() > 500 and (is_red & (scan < 128)).sum() < 10
            assert np.abs(colours[..., 1] - scan)[~is_red].mean() < 5
        document.close()


def test_a_faint_pencil_line_is_not_clear_paper():
    picture, file = np.full((160, 320), 255, np.uint8), BytesIO()
    picture[81:84] = 170
    Image.fromarray(picture).save(file, "JPEG", quality=70)
    room, whole = Room(file.getvalue(), (40, 20)), Region(page=1, x=0, y=0, width=40, height=20)
    assert room.find((10, 12), whole, (0, 10)) is None
    place = room.find((10, 6), whole, (0, 9))
    assert place.y + place.height < 81 / 8


def test_lines_keep_within_their_width_and_lose_nothing():
    text = "应使用上一层激活后的输出，而不是 z。" * 3 + "W" * 40 + " (see line 3)"
    lines = words(text, 3, 30).words
    assert max(line.width for line in lines) <= 30 and not any(line.text[0] in "，。" for line in lines)
    assert "".join(line.text for line in lines).replace(" ", "") == text.replace(" ", "")


def test_a_printed_line_is_as_wide_as_the_room_that_was_found_for_it(marked):
    comment = "Well argued, but you never say why the heuristic must be admissible."
    mark_on_screen(marked, "explain", Mark(share=Fraction(1, 2), comment=comment))
    examsmith.grade(marked.folder)
    [line] = [line for line in script_of(marked).pages[2].writing.words if line.text == comment]
    document = pypdfium2.PdfDocument(pdf_of(marked))
    text = document[2].get_textpage()
    start, length = text.search(comment).get_next()
    assert text.get_charbox(start + length - 1)[2] * 25.4 / 72 == pytest.approx(line.x + line.width, abs=1.5)
    document.close()
