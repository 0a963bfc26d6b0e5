"""The keys by question: every paper's key to one question, for the marker who has that question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil

from examsmith.documents.pages import WORDS, Page, Question, Section, in_brackets, marks_text
from examsmith.exams.blueprint import Slot
from examsmith.exams.exam import Problems
from examsmith.exams.marker_pages import MeasuredQuestion, key_cell, marker_page, rows_of, run_heading, table
from examsmith.exams.style import Style
from generator import wording
from generator.text import Text, literal
from generator.wording import Passage
from graders.facets.key_cells import Cell

PAPERS_A_FILE = 100
# In points: the page's width less the column of codes, a column's margins, and the least that long text is given.
_ROOM, _MARGINS, _WRAPPED = 435, 18, 190
# In points. Questions whose keys are no wider than this share one table.
_SHORT_KEY = 60
_NARROWEST_COLUMN = 12
# Each block has its own header, and is small enough to stay on one page in every format.
_LINES_A_BLOCK = 20

_EACH = Text("{questions}: {marks} each", "{questions}每小题 {marks}")
_ALL = Text("All", "各卷")
_NOTHING = Cell.of([])


@dataclass
class _Column:
    """One part of a question: its key on each paper, and the wordings and marks that it has on any of them."""

    cells: dict[str, Cell] = field(default_factory=dict)
    asks: set[str] = field(default_factory=set)
    marks: set[str] = field(default_factory=set)


def _if_agreed(texts: set[str]) -> str:
    """Return the text if all papers have the same, and otherwise nothing."""
    return next(iter(texts)) if len(texts) == 1 else ""


def _bands(widths: Sequence[float]) -> list[list[int]]:
    """Group the columns, by index, into those that fit side by side on the page."""
    bands: list[list[int]] = []
    for index, width in enumerate(widths):
        if not bands or sum(widths[other] for other in bands[-1]) + width > _ROOM:
            bands.append([])
        bands[-1].append(index)
    return bands


class KeysByQuestion:
    """Collects the keys paper by paper, and then lays them out question by question."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._slots = style.blueprint.slots()
        self._codes: list[str] = []
        self._columns: dict[str, list[_Column]] = {slot.id: [] for slot in self._slots}
        self._headings: dict[str, set[str]] = {slot.id: set() for slot in self._slots}

    def add(self, code: str, problems: Problems) -> None:
        """Collect the keys of the paper with this code."""
        language = self._style.language
        self._codes.append(code)
        for slot in self._slots:
            problem, columns = problems[slot.id], self._columns[slot.id]
            self._headings[slot.id].add(self._style.heading(slot, problem))
            columns += [_Column() for _ in range(len(problem.marks) - len(columns))]
            asks = wording.asks(problem, language, self._style.own.overlay)
            for column, (part, answer) in zip(columns, problem.answers.items(), strict=False):
                column.cells[code] = key_cell(answer, language)
                column.asks.add(asks[part])
                column.marks.add(marks_text(problem.marks[part], language))

    def pages(self) -> Iterator[Page]:
        """Yield a document for each question, or run of questions with short keys; several if there are many papers."""
        for (_, short), slots in groupby(self._slots, lambda slot: (slot.section, self._is_short(slot))):
            if short:
                yield from self._pages(list(slots))
            else:
                for slot in slots:
                    yield from self._pages([slot])

    def _is_short(self, slot: Slot) -> bool:
        """Tell whether the question has one part, whose key is one short line on every paper."""
        columns = self._columns[slot.id]
        return len(columns) == 1 and all(c.height == 1 and c.width <= _SHORT_KEY for c in columns[0].cells.values())

    def _legend(self, slots: list[Slot]) -> str:
        """Say what all papers agree on: the marks, and what each part asks."""
        language, columns, notes = self._style.language, self._columns[slots[0].id], []
        if len(slots) > 1:
            for marks, run in groupby(slots, lambda slot: _if_agreed(self._columns[slot.id][0].marks)):
                if marks:
                    notes.append(_EACH.format(questions=run_heading(list(run), language), marks=marks)[language])
        elif len(columns) > 1:
            for number, column in enumerate(columns, start=1):
                marks = _if_agreed(column.marks)
                worth = in_brackets(marks, language) if marks else ""
                notes.append(f"({number}) {_if_agreed(column.asks)}{worth}")
        else:
            notes = [_if_agreed(column.marks) for column in columns]
        # The parts are whole sentences, which need nothing but room between them.
        return "\u2003".join(notes)

    def _pages(self, slots: list[Slot]) -> Iterator[Page]:
        """Yield the documents for one question, with a column a part, or for a run of them, with a column each."""
        style, language, first, last = self._style, self._style.language, slots[0], slots[-1]
        digits = max(2, len(str(len(self._slots))))
        if len(slots) > 1:
            name = f"{first.number:0{digits}}-{last.number:0{digits}}"
            heading = run_heading(slots, language)
            columns = {str(slot.number): self._columns[slot.id][0] for slot in slots}
        else:
            name = f"{first.number:0{digits}}-{first.id}"
            heading = _if_agreed(self._headings[first.id]) or run_heading(slots, language)
            parts = self._columns[first.id]
            labels = [f"({n + 1})" for n in range(len(parts))] if len(parts) > 1 else [WORDS["answers"][language]]
            columns = dict(zip(labels, parts, strict=False))
        rows = [(code, [column.cells.get(code, _NOTHING) for column in columns.values()]) for code in self._codes]
        if len(rows) > 1 and all(cells == rows[0][1] for _, cells in rows):
            rows = [(_ALL[language], rows[0][1])]
        legend = Question(heading, Passage(self._legend(slots), {}), None, 0, ())
        for start in range(0, len(rows), PAPERS_A_FILE):
            code = f"{name}-{start // PAPERS_A_FILE + 1}" if len(rows) > PAPERS_A_FILE else name
            section = Section("", "", (legend, *self._blocks(list(columns), rows[start : start + PAPERS_A_FILE])))
            yield marker_page(style, "keys-by-question", code, WORDS["keys-by-question"][language], [section])

    def _blocks(self, labels: list[str], rows: list[tuple[str, list[Cell]]]) -> Iterator[Question]:
        """Cut the rows into tables that each fit on a page.

        Columns that do not fit go into a second table in the same block, so that a paper's parts stay together.
        """
        by_column = zip(*(cells for _, cells in rows), strict=True)
        widths = []
        for column in by_column:
            needed = (min(cell.width, _WRAPPED) if cell.wraps else cell.width for cell in column)
            widths.append(max(_NARROWEST_COLUMN, *needed))
        bands = _bands([width + _MARGINS for width in widths])

        def height(cells: list[Cell]) -> int:
            """Count the lines that one paper's keys take. A cell that is alone in its table has room not to wrap."""
            lines = 0
            for band in bands:
                heights = []
                for cell in (cells[index] for index in band):
                    wraps = cell.wraps and len(band) > 1
                    heights.append(cell.height + (max(0, ceil(cell.width / _WRAPPED) - 1) if wraps else 0))
                lines += max(heights)
            return lines

        papers_a_block = max(1, _LINES_A_BLOCK // max(1, *(height(cells) for _, cells in rows)))
        for start in range(0, len(rows), papers_a_block):
            block, tables = rows[start : start + papers_a_block], []
            for band in bands:
                header = [WORDS["paper"][self._style.language], *(labels[index] for index in band)]
                papers = (
                    rows_of([f"**{literal(code)}**"], *(cells[index].lines for index in band)) for code, cells in block
                )
                tables.append(table(header, (row for paper in papers for row in paper)))
            heading = " – ".join(dict.fromkeys([block[0][0], block[-1][0]]))
            # Only a block of one paper can be taller than a page, and measuring is slow.
            question_type = MeasuredQuestion if papers_a_block == 1 else Question
            yield question_type(heading, Passage("\n\n".join(tables), {}), None, 0, ())
