"""Draws a paper's questions as panels: framed blocks as wide as a column, none of which is ever broken."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from examsmith.documents.pages import WORDS, in_brackets, marks_text, room_to_work
from examsmith.exams.answer_sheets.drawing import (
    CLEAR,
    Drawing,
    Label,
    Place,
    Placed,
    Room,
    Stroke,
    in_rows,
    in_stacks,
    paragraph,
    stacked,
    width_of,
)
from examsmith.exams.answer_sheets.spots import CELL_HEIGHT, PartDrawer, area_height
from examsmith.exams.blueprint import Slot
from examsmith.exams.exam import Problems
from examsmith.exams.item_runs import ItemRun, is_item, runs_of
from examsmith.exams.sheets import is_one_run, is_scored_by_section, section_titles, slots_by_section
from examsmith.exams.style import Style
from generator import wording
from generator.problem import Problem
from generator.text import Text, literal
from graders.facets.controls import Statement
from graders.facets.sheet import SheetForm
from graders.on_sheet import form_of

_PADDING = 2.6
_BETWEEN_PARTS, _BETWEEN_ROWS = 6, 2.2
# What a column has room for, under the headings that may stand over a panel.
_TALLEST_BODY, _TALLEST_SPOTS = 200, 178
_TALLEST_RUN = 70
_WIDEST_PROMPT_OF_A_SMALL_PART = 78
_LEAST_WORKING, _NARROWEST_WORKING = 14, 48
_MOST_GROWTH_OF_WORKING = 130
_MM_IN_A_CM = 10
_FROM_THE_OUTLINE = 0.5


@dataclass(frozen=True)
class Panel:
    """A block in a column. The areas along its foot can be made taller, to use up the column's spare room."""

    body: Drawing
    is_framed: bool = False
    question: str = ""
    """The question that has the whole frame. In a run of items, each has its own share of the body."""
    heading: Drawing = field(default_factory=Drawing)
    """What stands over the frame."""
    wish: float = 0
    """How much taller it should be, if that takes no more paper."""
    most_growth: float = 0

    @property
    def height(self) -> float:
        return self.heading.height + self.body.height + (2 * _PADDING if self.is_framed else 0)

    def drawn(self, width: float, growth: float) -> Drawing:
        """Draw the panel, taller by `growth`."""
        if not self.is_framed:
            return self.body
        drawing, top = stacked([self.heading], 0), self.heading.height
        height = self.height - top + growth
        drawing.add(Stroke("rectangle", 0.4), 0, top, width, height)
        if self.question:
            inset = _FROM_THE_OUTLINE
            drawing.add(Room("frame", (self.question,)), inset, top + inset, width - 2 * inset, height - 2 * inset)
        for thing, x, y, thing_width, thing_height in self.body.things:
            grows = isinstance(thing, Place) and thing.spot.type == "area" and y + thing_height > self.body.height - 0.1
            drawing.add(thing, x + _PADDING, y + top + _PADDING, thing_width, thing_height + (growth if grows else 0))
        return drawing


def _foot_area_height(body: Drawing) -> float:
    """Return the height of the area along the foot of a body, or 0 if something else stands there."""
    thing, _, y, _, height = body.things[-1]
    return height if isinstance(thing, Place) and thing.spot.type == "area" and y + height > body.height - 0.1 else 0


@dataclass(frozen=True)
class PanelDrawer:
    """Draws one paper's questions for columns of this width."""

    style: Style
    problems: Problems
    width: float

    @property
    def _inside(self) -> float:
        return self.width - 2 * _PADDING

    def panels(self) -> Iterator[Panel]:
        style, by_section = self.style, is_scored_by_section(self.style)
        for title, slots in zip(section_titles(style, self.problems), slots_by_section(style), strict=True):
            above = [self._heading(title, slots if by_section else ())] if title else []
            for run in runs_of(slots, self.problems):
                heading = self._title_of(run, by_section and is_one_run(style, slots, self.problems))
                if not by_section:
                    above.append(self._heading(heading, run))
                first, *others = self._panels_of(run, heading if by_section else "")
                yield replace(first, heading=stacked(above, 0))
                yield from others
                above = []

    def _title_of(self, run: Sequence[Slot], fills_its_section: bool) -> str:
        problem, language = self.problems[run[0].id], self.style.language
        if is_item(problem):
            return ItemRun(self.style, run, self.problems, fills_its_section).heading()
        return self.style.heading(run[0], problem) + in_brackets(marks_text(problem.total, language), language)

    def _heading(self, title: str, scored: Sequence[Slot]) -> Drawing:
        """Draw a title, beside a box for the marker and for the score of these questions if there are any."""
        drawing, language = Drawing(), self.style.language
        if scored:
            for x, word in ((0, "score"), (14, "marker")):
                drawing.add_cell(WORDS[word][language], x, 0, 14, 4, size=7.5)
                drawing.add_cell("", x, 4, 14, 6)
            drawing.add(Room("score", tuple(slot.id for slot in scored)), 0, 4, 14, 6)
        left = drawing.width + 4 if scored else 0
        drawing.add(Label(title, 11, style="bold"), left, 0, self.width - left, drawing.height or 6)
        drawing.height += 1.5
        return drawing

    def _panels_of(self, run: Sequence[Slot], heading: str) -> list[Panel]:
        first = run[0]
        if not is_item(self.problems[first.id]):
            return self._question(first, heading)
        if first.question.space:
            headings = [f"{heading}\u2003{first.number}." if len(run) > 1 else heading or f"{first.number}."]
            headings += [f"{slot.number}." for slot in run[1:]]
            return [panel for pair in zip(run, headings, strict=True) for panel in self._question(*pair)]
        return self._items(run, heading)

    def _title(self, heading: str) -> Drawing:
        return paragraph(Label(heading, 10, style="bold"), self._inside, 1) if heading else Drawing()

    def _spots(self, slot: Slot, part: str, form: SheetForm, width: float) -> Drawing:
        """Draw a part's spots. If no page has room for them, draw an area, which a person marks."""
        drawer, statement = PartDrawer(slot.id, part, width), Statement(self.problems[slot.id], self.style.language)
        spots = drawer.draw(form, statement.tree if form.arrangement == "under-leaves" else ())
        return spots if spots.height <= _TALLEST_SPOTS else drawer.area(_TALLEST_SPOTS)

    def _items(self, run: Sequence[Slot], heading: str) -> list[Panel]:
        """Draw a run of choices, blanks or short answers, each after its number, as many to a line as fit."""
        language, number_width = self.style.language, width_of(f"{run[-1].number}.", 10) + CLEAR + 1
        items, notes = [], []
        for slot in run:
            problem = self.problems[slot.id]
            (part,) = problem.answers
            form = form_of(problem, part, language)
            is_one_blank = form.is_area and len(getattr(problem.given, "blanks", None) or ()) == 1
            width = (self._inside - _BETWEEN_PARTS) / 2 if is_one_blank else self._inside
            spots, item = self._spots(slot, part, form, width - number_width), Drawing()
            middle = min(spots.height, CELL_HEIGHT) / 2
            item.add(Label(f"{slot.number}.", 10, style="bold"), 0, middle - 2.25, number_width - CLEAR, 4.5)
            item.put(spots, number_width, 0)
            items.append(item)
            notes.append(form.note[language])
        # Widths are rounded up to a whole share of the line, so that the items stand in columns.
        line = self._inside + _BETWEEN_ROWS * 2
        most_abreast = max(1, int(line // (max(item.width for item in items) + _BETWEEN_ROWS * 2)))
        for slot, item in zip(run, items, strict=True):
            abreast = most_abreast if most_abreast > 1 else min(2, int(line // (item.width + _BETWEEN_ROWS * 2)))
            item.width = line / max(1, abreast) - _BETWEEN_ROWS * 2
            item.things.insert(0, _frame_round(item, slot.id))
        rows = in_rows(items, self._inside, _BETWEEN_ROWS * 2)
        first, *others = in_stacks(rows, _TALLEST_RUN, 2 * CLEAR)
        note = Text(" ", "")[language].join(dict.fromkeys(filter(None, notes)))
        top = [self._title(heading), paragraph(Label(note, 8.5), self._inside, 2) if note else Drawing()]
        if len(run) == 1:
            body = stacked([*top, Drawing(first.width, first.height, first.things[1:])], _BETWEEN_ROWS)
            return [Panel(body, True, run[0].id, most_growth=_foot_area_height(body))]
        return [Panel(body, True) for body in (stacked([*top, first], _BETWEEN_ROWS), *others)]

    def _parts(self, slot: Slot) -> list[Drawing]:
        """Draw each of a question's parts under what it asks for."""
        problem, language, parts = self.problems[slot.id], self.style.language, []
        for number, (part, ask) in enumerate(wording.asks(problem, language, self.style.own.overlay).items(), start=1):
            form = form_of(problem, part, language)
            if len(problem.marks) > 1:
                ask = f"({number}) {ask}" + in_brackets(marks_text(problem.marks[part], language), language)
            is_small_area = form.is_area and _is_short(problem, part)
            width = (self._inside - _BETWEEN_PARTS) / 2 if is_small_area else self._inside
            spots = self._spots(slot, part, form, width)
            if note := form.note[language]:
                ask += f" *{literal(note)}*" if language == "en" else literal(note)
            room = max(spots.width, min(width_of(ask), _WIDEST_PROMPT_OF_A_SMALL_PART))
            parts.append(stacked([paragraph(Label(ask, style="markdown"), room, 3), spots], CLEAR))
        return parts

    def _working(self, slot: Slot, width: float, height: float) -> Drawing:
        """Draw an area for working that is this high with its label."""
        label = paragraph(Label(WORDS["working"][self.style.language], 8), width, 1)
        area = PartDrawer(slot.id, "", width).area(max(height - label.height - CLEAR, _LEAST_WORKING))
        return stacked([label, area], CLEAR)

    def _question(self, slot: Slot, heading: str) -> list[Panel]:
        """Draw a question's parts and its room for working. It takes several panels only if a column is too short."""
        parts, title, space = self._parts(slot), self._title(heading), slot.question.space
        wanted = _MM_IN_A_CM * (room_to_work(self.problems[slot.id]) if space is None else space)
        rows = in_rows(parts, self._inside, _BETWEEN_PARTS)
        if wanted and space is None:
            below = stacked([*rows, self._working(slot, self._inside, 0)], _BETWEEN_ROWS)
            body = min(below, self._with_working_beside(slot, parts) or below, key=lambda body: body.height)
            if body.height <= _TALLEST_BODY:
                working = body.things[-1]
                wish = max(0, wanted - working.height * working.width / self._inside)
                body = stacked([title, body], 1)
                return [Panel(body, True, slot.id, wish=wish, most_growth=_MOST_GROWTH_OF_WORKING)]
        if wanted:
            rows.append(self._working(slot, self._inside, min(wanted + area_height(0) + CLEAR, _TALLEST_BODY)))
        first, *others = in_stacks(rows, _TALLEST_BODY, _BETWEEN_ROWS)
        continued = self._title(Text("{} (continued)", "第 {} 题（续）")[self.style.language].format(slot.number))
        bodies = [stacked([title, first], 1), *(stacked([continued, body], 1) for body in others)]
        return [Panel(body, True, slot.id, most_growth=0 if space else _foot_area_height(body)) for body in bodies]

    def _with_working_beside(self, slot: Slot, parts: list[Drawing]) -> Drawing | None:
        """Draw the parts on the left and the working on the right, if they leave room for it."""
        most = self._inside - _BETWEEN_PARTS - _NARROWEST_WORKING
        body = stacked(in_rows(parts, most, _BETWEEN_PARTS), _BETWEEN_ROWS)
        if body.width > most:
            return None
        left = body.width + _BETWEEN_PARTS
        body.put(self._working(slot, self._inside - left, body.height), left, 0)
        return body


def _is_short(problem: Problem, part: str) -> bool:
    answer = problem.answers[part]
    return not answer.wide and answer.lines() == 1


def _frame_round(item: Drawing, question: str) -> Placed:
    return Placed(Room("frame", (question,)), -CLEAR, -CLEAR, item.width + 2 * CLEAR, item.height + 2 * CLEAR)
