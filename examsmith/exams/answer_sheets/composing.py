"""Puts a paper's panels into columns and pages, and records where everything then stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from examsmith.exams.answer_sheets.codes import problem_code
from examsmith.exams.answer_sheets.drawing import Drawing, Label, Place, Placed, Room, Stroke
from examsmith.exams.answer_sheets.geometry import Box, Frame, Region, ScoreCell, SheetLayout
from examsmith.exams.answer_sheets.layouts import layout_id
from examsmith.exams.answer_sheets.panel import Growth, Panel
from examsmith.exams.answer_sheets.questions import PanelDrawer
from examsmith.exams.answer_sheets.surround import Surround
from examsmith.exams.exam import Problems
from examsmith.exams.style import Style

_BETWEEN_PANELS = 2.5
_SHARES_OF_THE_WISHES = (1, 0.75, 0.5, 0.25, 0)


@dataclass(frozen=True)
class Sheet:
    """One paper's answer sheet, without what differs from copy to copy."""

    surround: Surround
    pages: list[list[Placed]]
    layout: SheetLayout


def _in_columns(surround: Surround, panels: Sequence[Panel], share: float) -> list[list[Panel]]:
    """Fill the columns in turn, and give each panel this share of the room that it wishes for."""
    columns: list[list[Panel]] = []
    room = 0.0
    for panel in panels:
        height = panel.height + share * sum(panel.wish.values())
        if height > room:
            top, bottom = surround.column_span(len(columns))
            columns.append([])
            room = bottom - top
        columns[-1].append(panel)
        room -= height + _BETWEEN_PANELS
    return columns


def _roomiest_columns(surround: Surround, panels: Sequence[Panel]) -> list[list[Panel]]:
    """Give as much room to write in as takes no further leaf of paper."""
    choices = [_in_columns(surround, panels, share) for share in _SHARES_OF_THE_WISHES]
    return min(choices, key=lambda columns: ceil(len(columns) / (2 * surround.columns_a_page)))


def _growths(column: Sequence[Panel], height: float) -> list[Growth]:
    """Share out a column's spare room: first as the panels wish, and then by how much each can still use."""
    spare = max(0, height - sum(panel.height for panel in column) - _BETWEEN_PANELS * (len(column) - 1))
    wished = sum(sum(panel.wish.values()) for panel in column)
    usable = sum(sum(panel.most_growth.values()) for panel in column)
    if spare < wished:
        return [{foot: wish * spare / wished for foot, wish in panel.wish.items()} for panel in column]
    share = min(1, (spare - wished) / (usable - wished)) if usable > wished else 0
    return [
        {foot: wish + share * (panel.most_growth[foot] - wish) for foot, wish in panel.wish.items()} for panel in column
    ]


def _pages(surround: Surround, panels: Sequence[Panel]) -> Iterator[Drawing]:
    abreast, columns = surround.columns_a_page, _roomiest_columns(surround, panels)
    for number, start in enumerate(range(0, len(columns), abreast), start=1):
        page = Drawing()
        for index, column in enumerate(columns[start : start + abreast]):
            y, bottom = surround.column_span(index)
            for panel, growth in zip(column, _growths(column, bottom - y), strict=True):
                page.put(panel.drawn(surround.column_width, growth), surround.column_left(number, index), y)
                y += panel.height + sum(growth.values()) + _BETWEEN_PANELS
        yield page


def _layout_of(surround: Surround, code: str, problems: Problems, pages: Sequence[list[Placed]]) -> SheetLayout:
    """Record where the things on these pages stand."""
    boxes, frames, score_cells = [], [], []
    regions: defaultdict[str, list[Region]] = defaultdict(list)
    for number, page in enumerate(pages, start=1):
        margin = [placed for placed in surround.identity(number, None).things() if isinstance(placed.thing, Room)]
        for thing, x, y, width, height in page + margin:
            if isinstance(thing, Stroke):
                continue
            at: dict[str, Any] = {"page": number, "x": round(x, 2), "y": round(y, 2)}
            at["width"], at["height"] = round(width, 2), round(height, 2)
            match thing:
                case Place(question, part, spot):
                    cell: dict[str, Any] = {"row": spot.row, "column": spot.column, "value": spot.value}
                    boxes.append(Box(**at, question=question, part=part, type=spot.type, **cell, label=spot.label))
                case Room("frame", (question,)):
                    frames.append(Frame(**at, question=question))
                case Room("score", questions):
                    score_cells.append(ScoreCell(**at, questions=questions))
                case Room(use):
                    regions[use].append(Region(**at))
                case Label():
                    regions["printed"].append(Region(**at))
    layout = SheetLayout(
        id="",
        paper=code,
        size=surround.size,
        pages=len(pages),
        problems={question: problem_code(problem.kind, problem.given) for question, problem in problems.items()},
        boxes=tuple(boxes),
        frames=tuple(frames),
        printed=tuple(regions["printed"]),
        identity=tuple(regions["identity"]),
        id_cells=tuple(regions["id-cell"]),
        score_cells=tuple(score_cells),
    )
    return replace(layout, id=layout_id(layout))


def compose_sheet(style: Style, code: str, problems: Problems) -> Sheet:
    """Draw the answer sheet of the paper with this code."""
    surround = Surround(style)
    panels = [*surround.head(code, problems), *PanelDrawer(style, problems, surround.column_width).panels()]
    pages = [page.things() for page in _pages(surround, panels)]
    return Sheet(surround, pages, _layout_of(surround, code, problems, pages))


def lay_out_sheet(style: Style, code: str, problems: Problems) -> SheetLayout:
    """Return where everything stands on the answer sheet of the paper with this code."""
    return compose_sheet(style, code, problems).layout
