"""Draws a paper's questions as panels, under their headings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil

from examsmith.documents.pages import WORDS, in_brackets, marks_text, room_to_work
from examsmith.exams.answer_sheets.drawing import (
    CLEAR,
    Drawing,
    Label,
    Room,
    in_rows,
    in_stacks,
    paragraph,
    stacked,
    width_of,
)
from examsmith.exams.answer_sheets.panel import PADDING, Panel
from examsmith.exams.answer_sheets.spots import CELL_HEIGHT, TICK, PartDrawer
from examsmith.exams.blueprint import Slot
from examsmith.exams.exam import Problems
from examsmith.exams.item_runs import ItemRun, is_item, runs_of
from examsmith.exams.sheets import is_one_run, is_scored_by_section, section_titles, slots_by_section
from examsmith.exams.style import Style
from generator import wording
from generator.figures import TreeNode
from generator.items import Item
from generator.problem import Problem
from generator.text import Text, literal
from graders.facets.controls import Statement
from graders.facets.sheet import SheetForm
from graders.on_sheet import form_of

_BETWEEN_PARTS, _BETWEEN_ITEMS, _BETWEEN_ROWS = 8, 5, 2.2
# What a column has room for, under the headings that may stand over a panel.
_TALLEST_BODY, _TALLEST_SPOTS = 200, 178
_TALLEST_RUN, _AREA_FOR_A_HUGE_GRID = 90, 80
_WIDEST_PROMPT_OF_A_SMALL_PART = 78
_LEAST_WORKING, _NARROWEST_WORKING = 14, 48
_MM_IN_A_CM = 10


@dataclass(frozen=True)
class PanelDrawer:
    """Draws one paper's questions for columns of this width."""

    style: Style
    problems: Problems
    width: float

    @property
    def _inside(self) -> float:
        return self.width - 2 * PADDING

    def panels(self) -> Iterator[Panel]:
        style, by_section = self.style, is_scored_by_section(self.style)
        for title, slots in zip(section_titles(style, self.problems), slots_by_section(style), strict=True):
            above = [self._heading(title, slots if by_section else ())] if title else []
            for run in runs_of(slots, self.problems):
                heading = self._title_of(run, by_section and is_one_run(style, slots, self.problems))
                if not by_section:
                    above.append(self._heading(heading, run))
                first, *others = self._panels_of(run, heading if by_section else "", bool(heading))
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

    def _panels_of(self, run: Sequence[Slot], heading: str, is_headed: bool) -> list[Panel]:
        """Draw a question or a run, with `heading` inside its frame. If it `is_headed`, it has one there or above."""
        first = run[0]
        if not is_item(self.problems[first.id]):
            return self._question(first, heading)
        if first.question.space:
            headings = [f"{heading}\u2003{first.number}." if len(run) > 1 else heading or f"{first.number}."]
            headings += [f"{slot.number}." for slot in run[1:]]
            return [panel for pair in zip(run, headings, strict=True) for panel in self._question(*pair)]
        return self._items(run, heading, is_headed)

    def _title(self, heading: str) -> Drawing:
        return paragraph(Label(heading, 10, style="bold"), self._inside, 1) if heading else Drawing()

    def _spots(self, slot: Slot, part: str, form: SheetForm, width: float) -> Drawing:
        """Draw a part's spots, with the statement's tree if they stand under one."""
        has_tree = form.arrangement == "under-leaves"
        tree = Statement(self.problems[slot.id], self.style.language).tree if has_tree else ()
        return _spots_that_fit(PartDrawer(slot.id, part, width), form, tree)

    def _item(self, slot: Slot, number_width: float) -> tuple[Drawing, str]:
        """Draw an item's spots after its number. Return its note too."""
        problem, language = self.problems[slot.id], self.style.language
        (part,) = problem.answers
        form = form_of(problem, part, language)
        is_one_blank = form.is_area and isinstance(problem.given, Item) and len(problem.given.blanks or ()) == 1
        width = (self._inside - _BETWEEN_ITEMS) / 2 if is_one_blank else self._inside
        spots, item = self._spots(slot, part, form, width - number_width), Drawing()
        if number_width:
            has_cells = any(spot.type != "tick" for spot in form.spots)
            number = Label(f"{slot.number}.", 9, "right", "bold")
            item.add(number, 0, (CELL_HEIGHT - TICK) / 2 if has_cells else 0, number_width - CLEAR, TICK)
        item.put(spots, number_width, 0)
        return item, form.note[language]

    def _items(self, run: Sequence[Slot], heading: str, is_headed: bool) -> list[Panel]:
        """Draw a run of choices, blanks or short answers, as many to a line as fit."""
        is_numbered_above = len(run) == 1 and is_headed
        number_width = 0 if is_numbered_above else width_of(f"{run[-1].number}.") + CLEAR
        items, notes = zip(*(self._item(slot, number_width) for slot in run), strict=True)
        note = Text(" ", "")[self.style.language].join(dict.fromkeys(filter(None, notes)))
        top = [self._title(heading), paragraph(Label(note, 8.5), self._inside, 2) if note else Drawing()]
        if len(run) == 1:
            return [Panel(stacked([*top, *items], _BETWEEN_ROWS), True, run[0].id)]
        # Each takes a whole share of the line, so that they stand in columns.
        line = self._inside + _BETWEEN_ITEMS
        fitting = [int((line + 0.01) // (item.width + _BETWEEN_ITEMS)) for item in items]
        for slot, item, abreast in zip(run, items, fitting, strict=True):
            item.width = line / min(abreast, max(2, min(fitting))) - _BETWEEN_ITEMS
            frame = Room("frame", (slot.id,))
            item.contents.append((frame, -CLEAR, -CLEAR, item.width + 2 * CLEAR, item.height + 2 * CLEAR))
        rows = in_rows(items, self._inside, _BETWEEN_ITEMS)
        height = stacked(rows, 2 * CLEAR).height
        even_share = height / ceil(height / _TALLEST_RUN) + rows[0].height + 2 * CLEAR
        first, *others = in_stacks(rows, min(even_share, _TALLEST_BODY), 2 * CLEAR)
        return [Panel(body, True) for body in (stacked([*top, first], _BETWEEN_ROWS), *others)]

    def _parts(self, slot: Slot, forms: Mapping[str, SheetForm]) -> list[Drawing]:
        """Draw each of a question's parts under what it asks for."""
        problem, language, parts = self.problems[slot.id], self.style.language, []
        for number, (part, ask) in enumerate(wording.asks(problem, language, self.style.own.overlay).items(), start=1):
            form = forms[part]
            if len(problem.marks) > 1:
                ask = f"({number}) {ask}" + in_brackets(marks_text(problem.marks[part], language), language)
            is_small_area = form.is_area and _is_short(problem, part)
            width = (self._inside - _BETWEEN_PARTS) / 2 if is_small_area else self._inside
            spots = self._spots(slot, part, form, width)
            is_as_its_form = form.is_area or not spots.things()[0].is_area
            if is_as_its_form and (note := form.note[language]) not in ask:
                ask += f" *{literal(note)}*" if language == "en" else literal(note)
            room = max(spots.width, min(width_of(ask), _WIDEST_PROMPT_OF_A_SMALL_PART))
            parts.append(stacked([paragraph(Label(ask, style="markdown"), room, 3), spots], CLEAR))
        return parts

    def _working(self, slot: Slot, width: float, height: float = _LEAST_WORKING, foot: float = 0) -> Drawing:
        """Draw an area for working under its label. It has this height, or more if that brings it down to `foot`."""
        label = paragraph(Label(WORDS["working"][self.style.language], 8), width, 1)
        area = PartDrawer(slot.id, "", width).area(max(height, foot - label.height - CLEAR))
        return stacked([label, area], CLEAR)

    def _question(self, slot: Slot, heading: str) -> list[Panel]:
        """Draw a question's parts and its room for working. It takes several panels only if a column is too short."""
        problem, title, space = self.problems[slot.id], self._title(heading), slot.question.space
        forms = {part: form_of(problem, part, self.style.language) for part in problem.marks}
        parts, wanted = self._parts(slot, forms), _MM_IN_A_CM * _room_for_working(problem, forms, space)
        rows = in_rows(parts, self._inside, _BETWEEN_PARTS)
        if wanted and space is None:
            below = stacked([*rows, self._working(slot, self._inside)], _BETWEEN_ROWS)
            body = min(below, self._with_working_beside(slot, parts) or below, key=lambda body: body.height)
            if body.height <= _TALLEST_BODY:
                working = body.things()[-1]
                wish = max(0, wanted - working.height * working.width / self._inside)
                body = stacked([title, body], 1)
                return [Panel(body, True, slot.id, working_wish=wish)]
        if wanted:
            rows.append(self._working(slot, self._inside, wanted))
        first, *others = in_stacks(rows, _TALLEST_BODY, _BETWEEN_ROWS)
        continued = self._title(Text("{} (continued)", "第 {} 题（续）")[self.style.language].format(slot.number))
        bodies = [stacked([title, first], 1), *(stacked([continued, body], 1) for body in others)]
        return [Panel(body, True, slot.id, working_wish=None if space else 0) for body in bodies]

    def _with_working_beside(self, slot: Slot, parts: list[Drawing]) -> Drawing | None:
        """Draw the parts on the left and the working on the right, if they leave room for it."""
        most = self._inside - _BETWEEN_PARTS - _NARROWEST_WORKING
        body = stacked(in_rows(parts, most, _BETWEEN_PARTS), _BETWEEN_ROWS)
        if body.width > most:
            return None
        left = body.width + _BETWEEN_PARTS
        body.put(self._working(slot, self._inside - left, foot=body.height), left, 0)
        return body


@lru_cache(maxsize=512)
def _spots_that_fit(drawer: PartDrawer, form: SheetForm, tree: tuple[TreeNode, ...]) -> Drawing:
    """Draw spots once for all the papers that have them. If no page has room, draw an area, which a person marks."""
    spots = drawer.draw(form, tree)
    return spots if spots.height <= _TALLEST_SPOTS else drawer.area(_AREA_FOR_A_HUGE_GRID)


def _room_for_working(problem: Problem, forms: Mapping[str, SheetForm], space: float | None) -> float:
    """Return the centimetres to leave for working: the teacher's `space`, or else what suits the problem."""
    if space is not None:
        return space
    # A game tree is worked on the paper's own figure.
    return 0 if any(form.arrangement == "under-leaves" for form in forms.values()) else room_to_work(problem)


def _is_short(problem: Problem, part: str) -> bool:
    answer = problem.answers[part]
    return not answer.wide and answer.lines() == 1
