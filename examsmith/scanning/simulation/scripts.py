"""Turns a simulated student's answers into her filled-in pages, and pages into a PDF such as a copier writes."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pikepdf

from examsmith.documents.pdf import TypstCompiler
from examsmith.exams.answer_sheets.composing import compose_sheet
from examsmith.exams.answer_sheets.source import sheet_source
from examsmith.exams.exam import Seat, read_exam
from examsmith.exams.sheets import seat_to_print
from examsmith.exams.style import stored_style
from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.simulation.degrading import degrade
from examsmith.scanning.simulation.filling import fill_sheet, write_id
from examsmith.scanning.simulation.glyphs import Hand
from examsmith.scanning.simulation.students import SimulatedScript

Writer = Callable[[np.random.Generator], Hand]
"""Gives a student her handwriting."""

_POINTS_A_PIXEL = 72 / 25.4 / PIXELS_A_MM
_JPEG_QUALITY = 80
_compiler = cache(TypstCompiler)


class ExamRoom:
    """Hands simulated students the sheets of the exam in a folder, and has them write. It changes nothing there."""

    def __init__(self, folder: Path, writer: Writer = Hand, seed: object = 0) -> None:
        self._folder, self._exam, self._writer, self._seed = folder, read_exam(folder), writer, seed

    def pages(self, script: SimulatedScript, nameless: bool = False, how: str | None = "copier") -> list[Picture]:
        """Return a student's pages, scanned in one of the ways of `degrade`, or clean if `how` is None.

        With `nameless` she gets a copy that has no name printed on it, and writes her id.
        """
        rng = np.random.default_rng(Random(f"{self._seed} {script.student}").getrandbits(64))
        hand, paper = self._writer(rng), script.seat.paper
        sheet = self._sheet(Seat(student=paper, paper=paper) if nameless else script.seat)
        pages = fill_sheet(sheet, script.layout, script.written, hand, script.struck)
        if nameless:
            write_id(pages, script.layout, script.student, hand)
        return [degrade(page, rng, how) for page in pages] if how else pages

    def _sheet(self, seat: Seat) -> Path | bytes:
        """Return this seat's copy of the answer sheet, and print it again if the folder has no file of it alone."""
        exam = self._exam
        if seat == seat_to_print(seat.paper, [other for other in exam.students if other.paper == seat.paper]):
            return self._folder / "answer-sheets" / f"{seat.paper}.pdf"
        style = stored_style(self._folder, exam)
        problems = next(paper for paper in exam.papers if paper.code == seat.paper).posed()
        source = sheet_source(compose_sheet(style, seat.paper, problems), exam.seed, seat)
        return _compiler(style.blueprint.fonts).pdf(source)


def save_scan(pages: Iterable[Picture], path: Path) -> None:
    """Write pages to a new PDF, each as one JPEG picture. It takes the memory of the file, not of the pictures."""
    with pikepdf.new() as pdf:
        for picture in pages:
            height, width = picture.shape
            jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()
            names = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceGray", "Filter": "/DCTDecode"}
            entries = {key: pikepdf.Name(name) for key, name in names.items()}
            image = pdf.make_stream(jpeg, Width=width, Height=height, BitsPerComponent=8, **entries)
            size = width * _POINTS_A_PIXEL, height * _POINTS_A_PIXEL
            page = pdf.add_blank_page(page_size=size)
            page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Scan=image))
            page.Contents = pdf.make_stream(f"{size[0]:.3f} 0 0 {size[1]:.3f} 0 0 cm /Scan Do".encode())
        with path.open("xb") as file:
            pdf.save(file, deterministic_id=True)
