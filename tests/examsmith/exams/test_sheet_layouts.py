"""Every layout that was ever printed is kept, through updates, the make-up and a move to the server."""

import io
import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pypdfium2
import pytest
import zxingcpp

import examsmith
from examsmith.classroom.exam_layouts import layouts_of
from examsmith.exams.answer_sheets.codes import copy_code, exam_code, redrawn_questions
from examsmith.exams.answer_sheets.geometry import PageCode
from examsmith.exams.answer_sheets.layouts import LAYOUTS_FILE, layouts_in, read_layouts
from examsmith.exams.exam import read_exam
from examsmith.store.tables import StoredExam
from generator.errors import InputError
from tests.helpers import contents, make_exam
from tests.web import new_school

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

BLUEPRINT = """answer_sheet: true
allow_overlap: true
questions:
  - {id: pick, kind: concept, given: {type: single, text: Which, options: [this, that], answer: A}}
  - {id: pool, kind: pooling, level: easy}
"""


@pytest.fixture
def school(tmp_path):
    with new_school(tmp_path / "school.db") as made:
        yield made


def code_on(pdf, page=0):
    picture = pypdfium2.PdfDocument(pdf)[page].render(scale=2).to_pil()
    return PageCode.read(zxingcpp.read_barcodes(picture)[0].text)


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    make_exam(tmp_path, BLUEPRINT, students=2, formats="pdf", ab=True)
    return tmp_path / "exam"


def test_boxes_json_lists_every_papers_boxes(folder):
    boxes = json.loads((folder / "boxes.json").read_text(encoding="utf-8"))
    assert [(box["paper"], box["value"]) for box in boxes if box["type"] == "tick"] == [
        (paper, letter) for paper in "AB" for letter in "AB"
    ]
    always = {"paper", "page", "question", "part", "type", "x", "y", "width", "height"}
    keys = {box["type"]: set(box) - always for box in boxes}
    assert keys == {"tick": {"row", "column", "value", "label"}, "number": {"row", "column"}, "area": set()}


def test_each_student_gets_her_own_copy_of_a_shared_sheet(folder):
    exam, layout = read_exam(folder), read_layouts(folder).current("A")
    assert code_on(folder / "answer-sheets/A.pdf") == PageCode(exam_code(exam), "A", "", 1, layout.id)
    for student, page in ("001", 2), ("002", 6):
        assert code_on(folder / "print.pdf", page) == PageCode(
            exam_code(exam), "A", copy_code(exam, student), 1, layout.id
        )


def test_an_update_keeps_the_old_layouts_and_knows_what_was_redrawn(folder):
    first, printed = read_layouts(folder).current("A"), code_on(folder / "print.pdf", 2)
    edit(folder / "blueprint.yaml", "answer: A", "answer: B")
    examsmith.generate(output=folder, update=True)
    assert read_exam(folder).papers[0].problem("pick")["given"]["answer"] == "B"
    assert code_on(folder / "print.pdf", 2) == printed
    assert redrawn_questions(first, read_exam(folder)) == set()

    examsmith.generate(output=folder, update=True, redraw="pool")
    layouts, exam = read_layouts(folder), read_exam(folder)
    assert len(layouts) == 4 and layouts[first.id] == first
    assert (redrawn_questions(first, exam), redrawn_questions(layouts.current("A"), exam)) == ({"pool"}, set())

    edit(folder / "blueprint.yaml", "answer_sheet: true", "answer_sheet: false")
    examsmith.generate(output=folder, update=True)
    assert read_layouts(folder) == layouts and not (folder / "boxes.json").exists()


def test_the_make_up_knows_the_sheets_that_were_printed_for_it_beforehand(folder, tmp_path):
    printed = code_on(folder / "answer-sheets/B.pdf")
    edit(folder / "blueprint.yaml", "answer_sheet: true", "answer_sheet: true\nsize: A3")
    examsmith.makeup(folder, tmp_path / "again", roster=tmp_path / "class.csv")
    layouts = read_layouts(tmp_path / "again")
    assert sorted((layout.paper, layout.size) for layout in layouts.values()) == [("B", (210, 297)), ("B", (420, 297))]
    assert printed.layout in layouts and printed.exam == exam_code(read_exam(tmp_path / "again"))


def test_an_exam_of_an_earlier_release_gets_sheets_when_it_is_updated(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[2] / "released/midterm", tmp_path / "exam")
    assert not read_layouts(folder)
    edit(folder / "blueprint.yaml", "title:", "answer_sheet: true\ntitle:")
    examsmith.generate(output=folder, update=True, formats="pdf")
    exam, layouts = read_exam(folder), read_layouts(folder)
    assert not any(redrawn_questions(layouts.current(paper.code), exam) for paper in exam.papers)


@pytest.mark.parametrize(("old", "new"), [("{", ""), ('"format": 1', '"format": 2'), ('"A": "', '"A": "X')])
def test_a_damaged_file_stops_an_update_and_is_not_overwritten(folder, old, new):
    edit(folder / LAYOUTS_FILE, old, new)
    before = (folder / LAYOUTS_FILE).read_bytes()
    with pytest.raises(InputError, match=r"sheet-layouts\.json.*damaged"):
        examsmith.generate(output=folder, update=True)
    assert (folder / LAYOUTS_FILE).read_bytes() == before


def test_a_layout_that_is_not_the_one_that_its_id_names_is_refused(folder):
    layouts = read_layouts(folder)
    for packed in (layouts.packed[layouts.current_ids["B"]], "AAAA", "é"):
        layouts.packed[layouts.current_ids["A"]] = packed
        with pytest.raises(InputError, match="damaged"):
            layouts.current("A")


def test_a_teachers_templates_cannot_move_a_box(folder, tmp_path):
    (tmp_path / "mine/papers").mkdir(parents=True)
    (tmp_path / "mine/papers/page.typ.j2").write_text("My own page")
    edit(tmp_path / "b.yaml", "questions:", "templates: mine\nquestions:")
    before = (folder / "answer-sheets/A.pdf").read_bytes()
    examsmith.generate(tmp_path / "b.yaml", folder, update=True)
    assert "My own page" in pypdfium2.PdfDocument(folder / "papers/A.pdf")[0].get_textpage().get_text_bounded()
    assert (folder / "answer-sheets/A.pdf").read_bytes() == before
    (tmp_path / "mine/papers/sheet.typ.j2").write_text("My own sheet")
    with pytest.raises(InputError, match=r"template 'papers/sheet\.typ\.j2'"):
        examsmith.generate(tmp_path / "b.yaml", folder, update=True)


def moved_to_a_server(folder, school):
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in contents(folder).items():
            archive.writestr(name, data)
    teacher = school.client("teacher")
    teacher.send("/teacher/upload", data={"file": (io.BytesIO(packed.getvalue()), "exam.zip")})
    return teacher


def layouts_on(school):
    with school.db() as db:
        return layouts_of(db, db.get(StoredExam, 1))


def test_the_layouts_move_to_the_server_and_back(folder, school):
    examsmith.generate(output=folder, update=True, redraw="pool")
    teacher = moved_to_a_server(folder, school)
    assert len(layouts_on(school)) == 4 and layouts_on(school) == read_layouts(folder)
    with ZipFile(io.BytesIO(teacher.get("/teacher/exams/1/print?what=folder").data)) as archive:
        assert layouts_in(archive.read(LAYOUTS_FILE).decode()) == read_layouts(folder)
        assert archive.read("boxes.json") == (folder / "boxes.json").read_bytes()
        assert not [name for name in archive.namelist() if name.startswith("imports/")]


@pytest.mark.parametrize("what", ["print", "answer-sheets&code=A", "folder"])
def test_the_server_keeps_the_layout_of_whatever_it_prints(folder, school, what):
    printed = read_layouts(folder).current("A")
    (folder / LAYOUTS_FILE).unlink()
    teacher = moved_to_a_server(folder, school)
    assert not layouts_on(school)
    for _ in range(2):
        assert teacher.get(f"/teacher/exams/1/print?what={what}").status_code == 200
        assert layouts_on(school).current("A") == printed
