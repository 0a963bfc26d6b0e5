"""Prints each student's paper, key and solutions into an exam folder."""

import os
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

from examsmith.documents import pages
from examsmith.documents.formats import text_files, typst_source
from examsmith.documents.pages import WORDS, Edition, Page, marks_text
from examsmith.documents.pandoc import find_pandoc
from examsmith.documents.pdf import Press
from examsmith.exams.exam import Problems, Seat
from examsmith.exams.style import Style
from generator.errors import InputError

# Past this, the threads wait for the one that writes the pages, and only take memory.
_MOST_THREADS = 4


def page(style: Style, seat: Seat, problems: Problems, edition: Edition) -> Page:
    blueprint, language, own = style.blueprint, style.language, style.own
    questions: list[list[pages.Question]] = [[] for _ in blueprint.all_sections]
    for slot in blueprint.slots():
        problem = problems[slot.id]
        heading = style.heading(slot, problem)
        questions[slot.section].append(pages.question(problem, heading, slot.question.space, edition, language, own))
    on_paper = edition == "papers"
    sections = tuple(
        pages.Section(section.title[language], section.instructions[language] * on_paper, tuple(within))
        for section, within in zip(blueprint.all_sections, questions, strict=True)
    )
    total = sum((problem.total for problem in problems.values()), Fraction(0))
    about = [WORDS[edition][language], f"{WORDS['paper'][language]} {seat.paper}", marks_text(total, language)]
    who = {"name": seat.name, "student": seat.student * (seat.student != seat.paper), "class": seat.group}
    return Page(
        edition,
        language,
        blueprint.title[language],
        seat.paper,
        " · ".join(filter(None, about)),
        {WORDS[field][language]: value for field, value in who.items() if value or on_paper},
        blueprint.instructions[language] * on_paper,
        sections,
        blueprint.fonts,
        own.overlay,
        reference=own.reference,
    )


class Printer:
    """PDFs and Word files are made on other threads while the next pages are written."""

    def __init__(self, folder: Path, formats: Sequence[str], fonts: tuple[str, ...]) -> None:
        self._folder = folder
        self._formats = formats
        self._press = Press(fonts) if "pdf" in formats else None
        if "docx" in formats:
            find_pandoc()
        self._threads = min(_MOST_THREADS, os.cpu_count() or 1)
        self._pool = ThreadPoolExecutor(self._threads)
        self._waiting: deque[tuple[str, Future[bytes]]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._pool.shutdown(cancel_futures=error is not None)
        if error is None:
            self._wait_until(0)

    def _wait_until(self, left: int) -> None:
        while len(self._waiting) > left:
            name, made = self._waiting.popleft()
            try:
                self.write(name, made.result())
            except InputError as error:
                raise error.at(name) from None

    def write(self, name: str, data: bytes) -> None:
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def print(self, page: Page) -> None:
        if self._press:
            name = f"{page.edition}/{page.code}.pdf"
            self._waiting.append((name, self._pool.submit(self._press.pdf, typst_source(page))))
        if "docx" in self._formats:
            from examsmith.documents.word import word_file

            self._waiting.append((f"{page.edition}/{page.code}.docx", self._pool.submit(word_file, page)))
        self._wait_until(3 * self._threads)
        for suffix in self._formats:
            for name, text in text_files(page, suffix).items() if suffix not in ("pdf", "docx") else ():
                self.write(f"{page.edition}/{name}", text.encode(errors="replace"))


def print_exam(
    folder: Path,
    style: Style,
    papers: Iterable[tuple[str, Problems]],
    seats: Sequence[Seat],
    formats: Sequence[str],
    solutions: bool,
) -> None:
    """The papers come by their codes, and may be drawn as they are asked for."""
    sitters: defaultdict[str, list[Seat]] = defaultdict(list)
    for seat in seats:
        sitters[seat.paper].append(seat)
    editions: list[Edition] = ["papers", "keys", "solutions"] if solutions else ["papers", "keys"]
    with Printer(folder, formats, style.blueprint.fonts) as printer:
        for code, problems in papers:
            seat = sitters[code][0] if len(sitters[code]) == 1 else Seat(student=code, paper=code)
            for edition in editions:
                printer.print(page(style, seat, problems, edition))
