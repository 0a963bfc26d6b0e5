"""Prints each student's paper, key and solutions into an exam folder."""

import os
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from shutil import rmtree
from types import TracebackType
from typing import Self

from examsmith.documents.formats import blank_pages_source, text_files, typst_source
from examsmith.documents.pages import Edition, Page
from examsmith.documents.pandoc import find_pandoc
from examsmith.documents.pdf import TypstCompiler
from examsmith.exams.exam import Problems, Seat
from examsmith.exams.keys_by_question import KeysByQuestion
from examsmith.exams.schemes import scheme_page
from examsmith.exams.sheets import edition_page, fields, named_on, section_titles
from examsmith.exams.style import Style
from generator.errors import InputError, brief

# Past this, the threads wait for the one that writes the pages, and only take memory.
_MOST_THREADS = 4
_COPIES = ".copies"


class Printer:
    """PDFs and Word files are made on other threads while the next pages are written."""

    def __init__(
        self, folder: Path, formats: Sequence[str], fonts: tuple[str, ...], reference: bytes | None = None
    ) -> None:
        """`reference` is the Word document for the pages that bring none."""
        self._reference = reference
        self._folder = folder
        self._formats = formats
        self.press = TypstCompiler(fonts) if "pdf" in formats else None
        if "docx" in formats:
            from examsmith.documents.word_reference import read_reference

            find_pandoc()
            if reference is not None:
                read_reference(reference)
        self._threads = min(_MOST_THREADS, os.cpu_count() or 1)
        self._pool = ThreadPoolExecutor(self._threads)
        self._waiting: deque[tuple[str, str, Future[bytes]]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._pool.shutdown(cancel_futures=error is not None)
        if error is None:
            self._wait_until(0)

    def _wait_until(self, left: int) -> None:
        while len(self._waiting) > left:
            name, place, made = self._waiting.popleft()
            try:
                self.write(name, made.result())
            except InputError as error:
                raise error.at(place) from None

    def write(self, name: str, data: bytes) -> None:
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def print_pdf(self, name: str, page: Page, place: str = "") -> None:
        """A fault is reported at `place`, or else at the file's name."""
        if self.press:
            self._waiting.append((name, place or name, self._pool.submit(self.press.pdf, typst_source(page))))
            self._wait_until(3 * self._threads)

    def print_long(self, page: Page) -> None:
        """With nothing else in memory."""
        self._wait_until(0)
        if self.press:
            self.press.free_memory()
        self.print(page)

    def print(self, page: Page) -> None:
        self.print_pdf(f"{page.edition}/{page.code}.pdf", page)
        if "docx" in self._formats:
            from examsmith.documents.word import word_file

            styled = replace(page, reference=page.reference or self._reference)
            name = f"{page.edition}/{page.code}.docx"
            self._waiting.append((name, name, self._pool.submit(word_file, styled)))
            self._wait_until(3 * self._threads)
        for suffix in self._formats:
            for name, text in text_files(page, suffix).items() if suffix not in ("pdf", "docx") else ():
                self.write(f"{page.edition}/{name}", text.encode(errors="replace"))


class _Stack:
    """What goes to the print shop: each student's own copies, in the order of the seats."""

    def __init__(self, folder: Path, printer: Printer) -> None:
        self._folder, self._printer = folder, printer
        self._copies: defaultdict[int, list[tuple[Path, Page]]] = defaultdict(list)

    def add(self, place: int, seat: Seat, printed: Page) -> None:
        name, own = f"{printed.edition}/{printed.code}.pdf", fields(seat, printed.language, to_fill_in=True)
        if own != printed.fields:
            name = f"{_COPIES}/{printed.edition}-{place}.pdf"
            self._printer.print_pdf(name, replace(printed, fields=own), f"student {brief(seat.student)}")
        self._copies[place].append((self._folder / name, replace(printed, sections=())))

    def merge(self, title: str) -> None:
        if (press := self._printer.press) and self._copies:
            from examsmith.documents.merging import merge_for_duplex

            parts = ((path.read_bytes(), one) for place in sorted(self._copies) for path, one in self._copies[place])
            with (self._folder / "print.pdf").open("wb") as target:
                merge_for_duplex(target, parts, lambda pages: press.pdf(blank_pages_source(pages)), title)
            rmtree(self._folder / _COPIES, ignore_errors=True)


def numbered_scheme(style: Style, code: str, problems: Problems) -> Page:
    """With its sections numbered as the paper's are. Before them come the general rules."""
    scheme, titles = scheme_page(style, code, problems), section_titles(style, problems)
    rules, sections = scheme.sections[: -len(titles)], scheme.sections[-len(titles) :]
    numbered = (replace(section, title=title) for section, title in zip(sections, titles, strict=True))
    return replace(scheme, sections=(*rules, *numbered))


def print_exam(
    folder: Path,
    style: Style,
    papers: Iterable[tuple[str, Problems]],
    seats: Sequence[Seat],
    formats: Sequence[str],
    solutions: bool,
    schemes: bool = False,
) -> None:
    """The papers come by their codes, and may be drawn as they are asked for."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for place, seat in enumerate(seats):
        places[seat.paper].append(place)
    handed_out: list[Edition] = ["papers", "answer-sheets"] if style.blueprint.answer_sheet else ["papers"]
    kept: list[Edition] = ["keys", "solutions"] if solutions else ["keys"]
    by_question = KeysByQuestion(style)
    with Printer(folder, formats, style.blueprint.fonts, style.own.reference) as printer:
        stack = _Stack(folder, printer)
        for code, problems in papers:
            seat = named_on(code, [seats[place] for place in places[code]])
            for edition in handed_out + kept:
                printer.print(printed := edition_page(style, seat, problems, edition))
                for place in places[code] if edition in handed_out else ():
                    stack.add(place, seats[place], printed)
            if schemes:
                printer.print(numbered_scheme(style, code, problems))
            if solutions:
                by_question.add(code, problems)
        for keys in by_question.pages() if solutions else ():
            printer.print_long(keys)
    stack.merge(style.blueprint.title[style.language])
