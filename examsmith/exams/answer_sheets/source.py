"""Writes an answer sheet as Typst. All its lines make one picture a page, and each text is placed over that."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from examsmith.documents.pages import WORDS
from examsmith.documents.pictures import qr_modules, qr_runs
from examsmith.documents.typst_math import typst_string
from examsmith.documents.typst_writer import TypstWriter
from examsmith.documents.writer import templates
from examsmith.exams.answer_sheets.codes import code_of_seed, code_of_student
from examsmith.exams.answer_sheets.composing import Sheet
from examsmith.exams.answer_sheets.drawing import MM_IN_A_POINT, Label, Place, Placed, Stroke
from examsmith.exams.answer_sheets.geometry import (
    BLANK_BACK,
    BORDER,
    CORNER_MARK,
    QR_SIDE,
    PageCode,
    Size,
    code_corners,
    corner_marks,
)
from examsmith.exams.answer_sheets.surround import Surround
from examsmith.exams.exam import Seat
from generator.text import Language

# The first six markers of ArUco's DICT_4X4_50, row by row, inside their black borders. A dot is white.
_MARK_PATTERNS = (
    ".#.. #.#. ##.. ##.#",
    "#### .... .##. .#.#",
    "##.. ##.. ##.# ..#.",
    ".##. .##. #.## #..#",
    "#.#. #.## .##. ...#",
    "#... .##. ..## ..#.",
)


class _PageSource(NamedTuple):
    """What the template is given for one page."""

    pictures: list[str]
    """SVG pictures as large as the page."""
    texts: list[str]
    code: str
    """The QR code, as an SVG picture."""


def _svg(size: Size, content: str) -> str:
    return f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {size[0]} {size[1]}'>{content}</svg>"


@cache
def _marks_picture(size: Size) -> str:
    black, white, module = "", "", CORNER_MARK / 6
    for (x, y), pattern in zip(corner_marks(size), _MARK_PATTERNS, strict=True):
        black += f"M{x} {y}h{CORNER_MARK}v{CORNER_MARK}h-{CORNER_MARK}z"
        for row, bits in enumerate(pattern.split(), start=1):
            for column in (column for column, bit in enumerate(bits, start=1) if bit == "."):
                white += f"M{x + column * module} {y + row * module}h{module}v{module}h-{module}z"
    return _svg(size, f"<path d='{black}{white}' fill-rule='evenodd'/>")


def _code_picture(code: PageCode) -> str:
    side = len(qr_modules(code.text()))
    path = "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in qr_runs(code.text()))
    return _svg((side, side), f"<path d='{path}'/>")


def _lines_picture(size: Size, things: Iterable[Placed]) -> str:
    """Draw the boxes and the other lines, with one path for each sort of pen."""
    paths: dict[str, list[str]] = {}
    for thing, x, y, width, height in things:
        stroke = Stroke("rectangle", BORDER) if isinstance(thing, Place) else thing
        if not isinstance(stroke, Stroke):
            continue
        if stroke.shape == "rectangle":
            path = f"M{x:.2f} {y:.2f}h{width:.2f}v{height:.2f}h{-width:.2f}z"
        elif stroke.shape == "oval":
            half = f"a{width / 2:.2f} {height / 2:.2f} 0 0 0"
            path = f"M{x:.2f} {y + height / 2:.2f}{half} {width:.2f} 0{half} {-width:.2f} 0z"
        else:
            path = f"M{x:.2f} {y:.2f}l{width:.2f} {height:.2f}"
        dashes = " stroke-dasharray='1.5 1'" if stroke.shape == "dashes" else ""
        paths.setdefault(f"stroke-width='{stroke.thickness}'{dashes}", []).append(path)
    pens = (f"<path fill='none' stroke='black' {pen} d='{''.join(path)}'/>" for pen, path in paths.items())
    return _svg(size, "".join(pens))


@lru_cache(maxsize=4096)
def _text_in_its_room(label: Label, width: float, height: float, language: Language) -> str:
    """Write a label as a call of one of the template's functions. Only text that may be too long is measured."""
    writer = TypstWriter(language)
    content = writer.phrase(label.text) if label.style == "markdown" else writer.text(label.text)
    if label.style == "bold":
        content = f"#strong[{content}]"
    if label.style == "turned":
        width, height = height, width
    is_narrow = label.text.isascii() and not set(label.text) & set("MWmw@%")
    ems = len(label.text) * (0.8 if is_narrow else 1.05)
    surely_fits = label.style != "markdown" and ems * label.size * MM_IN_A_POINT <= width
    call = f"{'within' if surely_fits else 'shrunk'}({width}mm, {height}mm, {label.size}pt, {label.align})[{content}]"
    return f"turned({call})" if label.style == "turned" else call


def _page_source(surround: Surround, things: Sequence[Placed], code: PageCode) -> _PageSource:
    language, texts = surround.style.language, []
    for thing, x, y, width, height in things:
        if isinstance(thing, Label) and thing.text:
            text = _text_in_its_room(thing, round(width, 2), round(height, 2), language)
            texts.append(f"at({x:.2f}, {y:.2f}, {text})")
    lines = _lines_picture(surround.size, things)
    return _PageSource([_marks_picture(surround.size), lines], texts, _code_picture(code))


def _document(surround: Surround, pages: Sequence[_PageSource]) -> str:
    # A teacher's own templates are not used, since a box that moved would be read from the wrong place.
    style = surround.style
    return (
        templates()
        .get_template("papers/sheet.typ.j2")
        .render(
            title=style.blueprint.title[style.language],
            fonts=style.blueprint.fonts,
            language=style.language,
            size=surround.size,
            code_corners=code_corners(surround.size),
            code_side=QR_SIDE,
            pages=pages,
            string=typst_string,
        )
    )


def back_code(sheet: Sheet, seed: str, seat: Seat) -> PageCode:
    """Return the code for the blank back of this seat's copy, from which those of its pages differ only in number."""
    copy = "" if seat.is_nameless else code_of_student(seed, seat.student)
    return PageCode(code_of_seed(seed), sheet.layout.paper, copy, BLANK_BACK, sheet.layout.id)


def sheet_source(sheet: Sheet, seed: str, seat: Seat) -> str:
    """Return the Typst of this seat's copy of a sheet. `seed` is the exam's."""
    surround, code, pages = sheet.surround, back_code(sheet, seed, seat), []
    for number, page in enumerate(sheet.pages, start=1):
        identity = surround.identity(number, None if seat.is_nameless else seat)
        footer = surround.footer(code.paper, number, len(sheet.pages))
        pages.append(_page_source(surround, page + identity.things() + footer.things(), replace(code, page=number)))
    return _document(surround, pages)


def backs_source(surround: Surround, codes: Sequence[PageCode]) -> str:
    """Return Typst for a blank back with each of these codes. Nothing is printed between their top and their foot."""
    notice = Placed(Label(WORDS["blank"][surround.style.language], 11, "center"), 45, 18, surround.size[0] - 90, 6)
    pages = [
        _page_source(surround, [notice, *surround.footer(code.paper, BLANK_BACK, 0).things()], code) for code in codes
    ]
    return _document(surround, pages)
