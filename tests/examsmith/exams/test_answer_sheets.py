"""An answer sheet's layout agrees with what is printed, whatever the questions, and its pages can be recognised."""

import json
from collections import defaultdict
from io import BytesIO
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest
import yaml
import zxingcpp

from examsmith.banks.reading import BankReader
from examsmith.documents.pdf import TypstCompiler
from examsmith.exams.answer_sheets.codes import code_of_seed, code_of_student
from examsmith.exams.answer_sheets.composing import compose_sheet, lay_out_sheet
from examsmith.exams.answer_sheets.geometry import (
    BORDER,
    CLEAR_MARGIN,
    CORNER_MARK,
    QR_SIDE,
    PageCode,
    Region,
    code_corners,
    corner_marks,
)
from examsmith.exams.answer_sheets.layouts import Layouts, write_boxes
from examsmith.exams.answer_sheets.source import sheet_source
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Seat
from examsmith.exams.samples import sample_text
from examsmith.exams.style import Style
from graders.on_sheet import form_of
from tests.examsmith.documents.printed import NASTY, UNIVERSITY, WANG
from tests.helpers import KINDS, LEVELS

PIXELS_A_MM = 10
NAMELESS = Seat(student="A", paper="A")
LONG = f"WWWW {NASTY} 很长很长的标题 " * 3


def tree_of(branches, depth):
    return [tree_of(branches, depth - 1) for _ in range(branches)] if depth else 7


def pooling_of(rows, columns, **more):
    return {"kind": "pooling", "given": {"input": [[1] * columns] * rows, "window": [1, 1], "mode": "max"}, **more}


WIDE_LAYER = {"weights": [[1]] * 9, "bias": [0] * 9, "activation": "relu"}
TALL_MATRIX = r"$\begin{bmatrix}1\\2\\3\\4\\5\\6\end{bmatrix}$"
AWKWARD = [
    {"kind": "concept", "count": 45, "marks": 1, "options": {"type": "single"}},
    *({"kind": "concept", "count": 3, "options": {"type": name}} for name in ("multiple", "true-false", "fill-in")),
    {"kind": "concept", "options": {"type": "matching"}},
    {"kind": "concept", "count": 2, "options": {"type": "short"}, "space": 3},
    {"kind": "concept", "given": {"type": "single", "text": "?", "options": list(map(str, range(12))), "answer": "A"}},
    {"id": "tree", "kind": "alpha-beta", "given": {"tree": tree_of(3, 3)}},
    {"kind": "alpha-beta", "given": {"tree": [1, [2, [3, 4]], 5]}},
    pooling_of(2, 5, title=LONG),
    pooling_of(2, 8, id="huge"),
    {"id": "wide", "kind": "fnn", "given": {"input": [1], "layers": [WIDE_LAYER]}},
    {"id": "roomy", "kind": "fnn", "space": 20, "prompts": {"z1": "Find it. " * 30, "a1": TALL_MATRIX}},
]


def paper_of(questions, language="zh", **entries):
    blueprint = Blueprint.read({"questions": questions, "answer_sheet": True, **entries})
    return Style(blueprint, language), "A", Dealer(blueprint, BankReader(Path()), "1").paper("A")


def pictures_of(sheet, seat, pixels_a_mm=PIXELS_A_MM):
    for page in pypdfium2.PdfDocument(TypstCompiler().pdf(sheet_source(sheet, "1", seat))):
        picture = page.render(scale=pixels_a_mm * 25.4 / 72, grayscale=True).to_numpy().squeeze()
        # The renderer stretches a page to whole pixels, and may round its size up.
        yield cv2.resize(picture, [round(side * pixels_a_mm) for side in sheet.layout.size])


def pixels(region, margin=0.0):
    grown = region.grown(margin)
    sides = grown.y, grown.y + grown.height, grown.x, grown.x + grown.width
    edges = [max(0, round(PIXELS_A_MM * side)) for side in sides]
    return slice(*edges[:2]), slice(*edges[2:])


def overlap(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return one.page == other.page and across > 0.02 and down > 0.02


def holds(outer, inner):
    around = Region.around([outer, inner])
    return outer.page == inner.page and around.width < outer.width + 0.03 and around.height < outer.height + 0.03


def assert_well_laid_out(layout, problems, language, too_big=()):
    boxes_by_part = defaultdict(list)
    for box in layout.boxes:
        boxes_by_part[box.question, box.part].append(box)
        assert any(frame.question == box.question and holds(frame, box.grown(CLEAR_MARGIN)) for frame in layout.frames)
        assert box.height >= (4.5 if box.type == "tick" else 10)
    for question, problem in problems.items():
        for part in problem.marks:
            boxes, spots = boxes_by_part[question, part], form_of(problem, part, language).spots
            wanted = [(spot.type, spot.row, spot.column, spot.value) for spot in spots]
            found = [(box.type, box.row, box.column, box.value) for box in boxes]
            assert sorted(found) == ([("area", 1, 1, "")] if question in too_big else sorted(wanted))
            assert len({box.page for box in boxes}) == 1
    for page in range(1, layout.pages + 1):
        boxes, frames, printed, identity = (
            [region for region in regions if region.page == page]
            for regions in (layout.boxes, layout.frames, layout.printed, layout.identity)
        )
        marks = [(corner, CORNER_MARK) for corner in corner_marks(layout.size)]
        marks += [(corner, QR_SIDE) for corner in code_corners(layout.size)]
        kept_clear = [Region(page=page, x=x, y=y, width=side, height=side).grown(2.5) for (x, y), side in marks]
        whole_page = Region(page=page, x=0, y=0, width=layout.size[0], height=layout.size[1])
        assert all(holds(whole_page.grown(-10), region) for region in frames + printed)
        assert not any(overlap(one, other) for one in frames + printed for other in kept_clear + identity)
        assert not any(overlap(*pair) for pair in combinations(frames, 2))
        margins = [box.grown(CLEAR_MARGIN + BORDER / 2) for box in boxes]
        assert not any(overlap(margin, box) for index, margin in enumerate(margins) for box in boxes[:index] + printed)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("language", "entries"), [("en", UNIVERSITY), ("zh", {"size": "A3"})])
def test_every_kind_gets_its_spots_and_nothing_overlaps(level, language, entries):
    style, code, problems = paper_of([{"kind": kind, "level": level} for kind in KINDS], language, **entries)
    assert_well_laid_out(lay_out_sheet(style, code, problems), problems, language)


def test_awkward_questions_are_laid_out_too():
    style, code, problems = paper_of(AWKWARD, **UNIVERSITY)
    layout = lay_out_sheet(style, code, problems)
    assert_well_laid_out(layout, problems, "zh", too_big={"huge"})
    assert [box.height for box in layout.boxes if (box.question, box.part) == ("roomy", "")] == [200]
    for question, part, count in ("tree", "pruned", 28), ("wide", "z1", 9):
        boxes = [box for box in layout.boxes if (box.question, box.part) == (question, part)]
        assert len(boxes) == count and len({box.y for box in boxes}) > 1


def assert_borders_are_where_they_are_said_to_be(ink, entry):
    """Find the middle of each side's ink, across a stretch in the middle of that side."""
    for across, start, length, middle in (
        (ink, entry["x"], entry["width"], entry["y"] + entry["height"] / 2),
        (ink.T, entry["y"], entry["height"], entry["x"] + entry["width"] / 2),
    ):
        for edge in start, start + length:
            first = round((edge - 1) * PIXELS_A_MM)
            (dark,) = across[round(middle * PIXELS_A_MM), first : first + 2 * PIXELS_A_MM].nonzero()
            assert abs((first + dark.mean() + 0.5) / PIXELS_A_MM - edge) < 0.2, entry


@pytest.mark.parametrize(
    ("questions", "language", "entries", "seat"),
    [
        ([{"kind": kind} for kind in KINDS], "en", {"size": "A3"}, NAMELESS),
        (AWKWARD, "zh", {**UNIVERSITY, "title": LONG, "school": LONG}, WANG.model_copy(update={"name": LONG})),
    ],
    ids=["every kind", "awkward"],
)
def test_the_pdf_has_the_boxes_of_boxes_json_and_no_print_near_them(questions, language, entries, seat):
    sheet, file = compose_sheet(*paper_of(questions, language, **entries)), BytesIO()
    layout = sheet.layout
    write_boxes(file, Layouts([layout]))
    listed = json.loads(file.getvalue())
    assert len(listed) == len(layout.boxes)
    for page, picture in enumerate(pictures_of(sheet, seat), start=1):
        ink = picture < 160
        for entry in (entry for entry in listed if entry["page"] == page):
            assert_borders_are_where_they_are_said_to_be(ink, entry)
        for box in (box for box in layout.boxes if box.page == page):
            assert not ink[pixels(box, -0.35)].any(), box
            ink[pixels(box, 0.35)] = False
            assert not ink[pixels(box, CLEAR_MARGIN)].any(), box
        for region in (region for region in layout.printed if region.page == page):
            ink[pixels(region, 0.15)] = False
        assert not [frame for frame in layout.frames if frame.page == page and ink[pixels(frame)].any()]
    assert page == layout.pages


@pytest.fixture(scope="module")
def final():
    blueprint = Blueprint.read(yaml.safe_load(sample_text("final")) | UNIVERSITY | {"majors": "计算机科学与技术"})
    return blueprint, Dealer(blueprint, BankReader(Path()), "1")


def test_the_final_takes_one_leaf_whatever_is_drawn(final):
    blueprint, dealer = final
    for code in (f"P{number:03}" for number in range(1, 9)):
        problems = dealer.paper(code)
        assert [lay_out_sheet(Style(blueprint, language), code, problems).pages for language in ("zh", "en")] == [2, 2]


def test_the_marks_and_both_codes_are_read_from_an_a3_page_shrunk_to_a4_at_150_dpi(final):
    blueprint, dealer = final
    sheet = compose_sheet(Style(blueprint, "zh"), "P1000", dealer.paper("P1000"))
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    scale = 150 / 25.4 * 0.707
    for page, picture in enumerate(pictures_of(sheet, WANG), start=1):
        small = cv2.resize(picture, None, fx=scale / PIXELS_A_MM, fy=scale / PIXELS_A_MM, interpolation=cv2.INTER_AREA)
        scan = cv2.imdecode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 40])[1], cv2.IMREAD_GRAYSCALE)
        code = PageCode(code_of_seed("1"), "P1000", code_of_student("1", WANG.student), page, sheet.layout.id)
        assert [PageCode.read(found.text) for found in zxingcpp.read_barcodes(scan)] == [code, code]
        corners, ids, _ = detector.detectMarkers(scan)
        top_left = {number: corner[0][0] / scale for number, corner in zip(ids.ravel(), corners, strict=True)}
        assert np.allclose([top_left[number] for number in range(6)], corner_marks(sheet.layout.size), atol=0.4)


@pytest.mark.parametrize("entries", [UNIVERSITY, {}], ids=["university", "plain"])
def test_a_named_and_a_nameless_copy_differ_only_where_markers_do_not_look(entries):
    sheet = compose_sheet(*paper_of([{"kind": "resolution"}, {"kind": "fnn", "space": 15}], **entries))
    layout = sheet.layout
    assert layout.pages > 1
    copies = zip(pictures_of(sheet, WANG), pictures_of(sheet, NAMELESS), strict=True)
    for page, (named, nameless) in enumerate(copies, start=1):
        cells = [cell for cell in layout.id_cells if cell.page == page]
        assert len(cells) == 14
        for cell in cells:
            assert_borders_are_where_they_are_said_to_be(nameless < 160, vars(cell))
            assert nameless[pixels(cell, -0.4)].min() > 200
        differs = named != nameless
        codes = [Region(page=page, x=x, y=y, width=QR_SIDE, height=QR_SIDE) for x, y in code_corners(layout.size)]
        for region in codes + [region for region in layout.identity if region.page == page]:
            assert differs[pixels(region)].any()
            differs[pixels(region, 0.3)] = False
        assert not differs.any()


def test_each_section_and_the_total_have_their_score_cells(final):
    blueprint, dealer = final
    layout = lay_out_sheet(Style(blueprint, "zh"), "A", problems := dealer.paper("A"))
    sums = [sum(problems[question].total for question in cell.questions) for cell in layout.score_cells]
    assert sums == [20, 10, 6, 18, 10, 36, 100, 20, 10, 6, 18, 10, 36]
