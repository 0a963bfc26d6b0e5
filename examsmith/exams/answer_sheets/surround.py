"""Draws what surrounds the questions on an answer sheet: its title, score table and rules, and the student's name."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from examsmith.documents.pages import WORDS, in_brackets, marks_text
from examsmith.exams.answer_sheets.drawing import Drawing, Label, Room, Stroke, paragraph, stacked, width_of
from examsmith.exams.answer_sheets.geometry import BORDER, PAGE_SIZES, Size
from examsmith.exams.answer_sheets.panel import Panel
from examsmith.exams.exam import Problems, Seat
from examsmith.exams.sheets import facts_of, name_fields, score_columns
from examsmith.exams.style import Style
from generator.real import short
from generator.text import Text

TOP, BOTTOM = 29.0, 268.0
"""Where a column begins and ends if it must keep clear of a QR code or of the student's name."""
_HIGHEST, _LOWEST = 17.0, 280.0
ID_CELLS = 14
_MARGIN, _SEALED_MARGIN, _GUTTER = 14, 28, 8
_SEALING_LINE = 24.5
_MOST_SCORE_COLUMNS = 12
_WIDE_SPACE = "\u2003"

_RULES = (
    Text(
        "Write in black ink, inside the boxes: one number to a cell. Exact forms such as 1/3 or √2 may be written too.",
        "用黑色签字笔在框内作答，每格写一个数，不要压线；也可以写 1/3、√2 这样的精确值。",
    ),
    Text(
        "To choose an answer, tick (√) its box. To change a choice, black that box out and tick another.",
        "选择时在相应的方框内打 √；改选时把原方框涂黑，再勾选另一个。",
    ),
    Text(
        "To change a number, strike it through and write the new one beside or above it. Keep the black marks clean.",
        "改数字时把原数划掉，在旁边或上方重写。请勿涂改、污损黑色定位块和二维码。",
    ),
)
_ID_IN_CELLS = Text("on every page", "每页都要填")


@dataclass(frozen=True)
class Surround:
    """The pages of one exam's answer sheets. Pages count from 1, and an odd one is the front of a leaf."""

    style: Style

    @property
    def size(self) -> Size:
        return PAGE_SIZES[self.style.blueprint.size]

    @property
    def is_sealed(self) -> bool:
        return self.style.blueprint.layout == "university"

    @property
    def columns_a_page(self) -> int:
        return 2 if self.style.blueprint.size == "A3" else 1

    @property
    def column_width(self) -> float:
        margins = _MARGIN + (_SEALED_MARGIN if self.is_sealed else _MARGIN)
        return (self.size[0] - margins - _GUTTER * (self.columns_a_page - 1)) / self.columns_a_page

    def column_left(self, page: int, column: int) -> float:
        margin = _SEALED_MARGIN if self.is_sealed and page % 2 else _MARGIN
        return margin + column * (self.column_width + _GUTTER)

    def column_span(self, column: int) -> tuple[float, float]:
        """Return the top and the bottom of a page's column, from 0. Of two columns, each has only one QR code."""
        if self.columns_a_page == 1:
            return TOP, BOTTOM
        if column % 2:
            return TOP, _LOWEST
        return _HIGHEST if self.is_sealed else TOP, BOTTOM

    def head(self, code: str, problems: Problems) -> Iterator[Panel]:
        """Yield what stands before the first question."""
        style, width = self.style, self.column_width
        blueprint, language = style.blueprint, style.language
        school = _WIDE_SPACE.join(filter(None, (blueprint.school[language], blueprint.term[language])))
        title = blueprint.title[language] + in_brackets(style.paper_name(code), language)
        total = marks_text(sum(problem.total for problem in problems.values()), language)
        facts = _WIDE_SPACE.join(facts_of(style, total))
        lines = [
            (Label(school, 12, "center"), 1),
            (Label(title, 15, "center", "bold"), 2),
            (Label(WORDS["answer-sheets"][language], 13, "center", "bold"), 1),
            (Label(facts, 9, "center"), 3),
        ]
        yield Panel(stacked((paragraph(label, width, most) for label, most in lines if label.text), 0.6))
        yield from map(Panel, self._score_tables(problems))
        rules = (Label(f"{number}. {rule[language]}", 8.5) for number, rule in enumerate(_RULES, start=1))
        yield Panel(stacked((paragraph(rule, width - 5.2, 1) for rule in rules), 0), is_framed=True)

    def _score_tables(self, problems: Problems) -> Iterator[Drawing]:
        language, columns = self.style.language, score_columns(self.style, problems)
        each = ceil(len(columns) / ceil(len(columns) / _MOST_SCORE_COLUMNS))
        first, rows = 16, {"number": (0, 5), "worth": (5, 5), "score": (10, 8), "marker": (18, 6)}
        for start in range(0, len(columns), each):
            table, shown = Drawing(), columns[start : start + each]
            width = (self.column_width - first) / len(shown)
            for word, (y, height) in rows.items():
                table.add_cell(WORDS[word][language], 0, y, first, height)
            for index, (name, questions) in enumerate(shown):
                x, marks = first + index * width, short(sum(problems[question].total for question in questions), 2)
                for text, (y, height) in zip((name, marks, "", ""), rows.values(), strict=True):
                    table.add_cell(text, x, y, width, height)
                table.add(Room("score", questions), x, rows["score"][0], width, rows["score"][1])
            yield table

    def footer(self, code: str, page: int, pages: int) -> Drawing:
        """Draw the paper's name and the page's number, on either side of the lower middle mark."""
        language, middle, drawing = self.style.language, self.size[0] / 2, Drawing()
        name = f"{self.style.paper_name(code)} · {WORDS['answer-sheets'][language]}"
        drawing.add(Label(name, 9, "right"), middle - 62, 283.5, 55, 5)
        if page:
            number = Text("Page {} of {}", "第 {} 页\u3000共 {} 页")[language].format(page, pages)
            drawing.add(Label(number), middle + 7, 283.5, 55, 5)
        return drawing

    def identity(self, page: int, seat: Seat | None) -> Drawing:
        """Draw the student's name, class and id. With no seat, draw lines for the first two and cells for the id."""
        language = self.style.language
        fields = name_fields(seat or Seat(student="", paper=""), language, to_fill_in=True)
        name, student, group = fields.items()
        if self.is_sealed:
            return self._behind_the_seal(page, [group, name], student)
        drawing = Drawing()
        drawing.add(Room("identity"), 16, 5, 153, 23)
        for (word, value), x, y, right in ((name, 18, 8, 98), (group, 112, 8, 167), (student, 18, 18, 98)):
            start = x + width_of(word, 10) + 1
            drawing.add(Label(word, 10), x, y, start - x, 6)
            if seat or y == 8:
                drawing.add(Label(value, 11, "center"), start, y, right - start, 6)
                drawing.add(Stroke("line"), start, y + 6, right - start, 0)
        if not seat:
            for index in range(ID_CELLS):
                _add_id_cell(drawing, 39 + 7.5 * index, 16.5, 7.5, 10)
            drawing.add(Label(_ID_IN_CELLS[language], 8), 146, 18, 22, 6)
        return drawing

    def _behind_the_seal(self, page: int, fields: list[tuple[str, str]], student: tuple[str, str]) -> Drawing:
        """Draw the sealing line and the margin behind it. Its words read upwards, and its cells downwards."""
        language, drawing = self.style.language, Drawing()

        def left_of(from_the_edge: float, width: float) -> float:
            return from_the_edge if page % 2 else self.size[0] - from_the_edge - width

        drawing.add(Room("identity"), left_of(0, _SEALING_LINE), TOP - 2, _SEALING_LINE, BOTTOM - TOP + 2)
        words = Text("SEALING LINE", "密 封 线")[language].split()
        stretch = (BOTTOM - TOP) / (len(words) + 1)
        gap = width_of(max(words, key=len)) + 2
        for index in range(len(words) + 1):
            start = TOP + index * stretch + (gap / 2 if index else 0)
            end = TOP + (index + 1) * stretch - (gap / 2 if index < len(words) else 0)
            drawing.add(Stroke("dashes"), left_of(_SEALING_LINE, 0), start, 0, end - start)
            if index < len(words):
                drawing.add(Label(words[-1 - index], 9, "center", "turned"), left_of(_SEALING_LINE - 2, 4), end, 4, gap)
        warning = Label(WORDS["sealed"][language], 7.5, "center", "turned")
        drawing.add(warning, left_of(19.2, 3.4), TOP, 3.4, BOTTOM - TOP)
        x, bottom = left_of(9.5, 7), BOTTOM
        for word, value in [*fields, student] if student[1] else fields:
            length, word_length = (75 if student[1] else 52), width_of(word, 10) + 1
            drawing.add(Label(word, 10, "center", "turned"), x, bottom - word_length, 7, word_length)
            drawing.add(Label(value, 11, "center", "turned"), x, bottom - length, 7, length - word_length)
            drawing.add(Stroke("line"), x + 7, bottom - length, 0, length - word_length)
            bottom -= length + 3
        if not student[1]:
            drawing.add(Label(f"{student[0]} ↓", 9, "center"), left_of(6, 13), TOP - 1, 13, 4.5)
            drawing.add(Label(_ID_IN_CELLS[language], 7, "center"), left_of(6, 13), TOP + 3.5, 13, 4)
            for index in range(ID_CELLS):
                _add_id_cell(drawing, left_of(8, 9), TOP + 9.5 + 8.5 * index, 9, 8.5)
        return drawing


def _add_id_cell(drawing: Drawing, x: float, y: float, width: float, height: float) -> None:
    drawing.add(Stroke("rectangle", BORDER), x, y, width, height)
    drawing.add(Room("id-cell"), x, y, width, height)
