"""Merges two changes to one answer, as when a student fills in one matrix on a laptop and on a phone.

An answer is saved as one text, but its control shows it as cells. Each class here reads one control's text into cells
and writes them back, so that changes to different cells are both kept.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from graders.reading.parsing import MAX_LENGTH

Cells = dict[Any, str]
"""The text of each cell, by its place. An empty cell is left out."""

_EMPTY = "?"
# The comma between two cells of a grid, but not one within brackets, as in "max(1, 2)".
_BETWEEN_CELLS = re.compile(r", (?![^()]{0,200}\))")
# A name and what follows it, such as "C" and "≤5".
_ENTRY = re.compile(r"(\w+)(.+)")
# Such as "(2) two".
_NUMBERED_BLANK = re.compile(r"\((\d)\) (.+)")
# What one box of a row can hold.
_BOX = "([^(),;]{1,60}?)"


class Grid:
    """`[[1, ?], [3, 4]]`. Where the student chooses the size, its height and width are cells too."""

    def read(self, text: str) -> Cells:
        cells: Cells = {}
        for i, row in enumerate(text.strip("[]").split("], [") if text else []):
            for j, cell in enumerate(_BETWEEN_CELLS.split(row)):
                cells |= {"height": str(i + 1), "width": str(j + 1)}
                if cell != _EMPTY:
                    cells[i, j] = cell
        return cells

    def write(self, cells: Cells) -> str:
        places = [place for place in cells if isinstance(place, tuple)]
        if not places:
            return ""
        height = max(int(cells.get("height", 1)), *(i + 1 for i, _ in places))
        width = max(int(cells.get("width", 1)), *(j + 1 for _, j in places))
        if height * width > MAX_LENGTH:
            raise ValueError("no control makes such a grid")
        rows = ["[" + ", ".join(cells.get((i, j), _EMPTY) for j in range(width)) + "]" for i in range(height)]
        return rows[0] if height == 1 else "[" + ", ".join(rows) + "]"


@dataclass(frozen=True)
class Entries:
    """`A=3, C≤5` or `1-B, 2-A`: a value for each of some names."""

    names: list[str]

    def read(self, text: str) -> Cells:
        found = (_ENTRY.match(entry) for entry in text.split(", "))
        return {match[1]: match[2] for match in found if match}

    def write(self, cells: Cells) -> str:
        return ", ".join(name + cells[name] for name in self.names if name in cells)


@dataclass(frozen=True)
class Blanks:
    """`one; two` when all are filled, and otherwise `(2) two`."""

    count: int

    def read(self, text: str) -> Cells:
        pieces = text.split("; ") if text else []
        numbered = [match for match in map(_NUMBERED_BLANK.fullmatch, pieces) if match]
        if numbered:
            return {int(match[1]): match[2] for match in numbered}
        return dict(enumerate(pieces, start=1))

    def write(self, cells: Cells) -> str:
        if len(cells) == self.count:
            return "; ".join(cells[number] for number in sorted(cells))
        return "; ".join(f"({number}) {cells[number]}" for number in sorted(cells))


@dataclass(frozen=True)
class Row:
    """A few boxes, written by a pattern such as `({}, {}, {})`."""

    pattern: str

    def read(self, text: str) -> Cells:
        match = re.fullmatch(_BOX.join(map(re.escape, self.pattern.split("{}"))), text)
        return {place: cell for place, cell in enumerate(match.groups() if match else ()) if cell != _EMPTY}

    def write(self, cells: Cells) -> str:
        boxes = range(self.pattern.count("{}"))
        return self.pattern.format(*(cells.get(place, _EMPTY) for place in boxes)) if cells else ""


Layout = Grid | Entries | Blanks | Row
"""How a control writes its cells as one text."""


def _merge_cell(base: str, winner: str, other: str) -> str:
    """Merge one cell: keep the change that was made, or the winner's if both have changed it."""
    return other if winner == base else winner


def _merge_by_cell(layout: Layout, base: str, winner: str, other: str) -> str:
    """Merge cell by cell. Text that was typed freely, and is not as the control writes it, counts as one cell."""
    texts = (base, winner, other)
    old, first, second = map(layout.read, texts)
    try:
        if tuple(map(layout.write, (old, first, second))) != texts:
            return _merge_cell(*texts)
        merged = {
            place: _merge_cell(old.get(place, ""), first.get(place, ""), second.get(place, ""))
            for place in first | second
        }
        return layout.write({place: cell for place, cell in merged.items() if cell})
    except ValueError:
        return _merge_cell(*texts)


def _changed_stretch(old: list[str], new: list[str]) -> tuple[int, int, list[str]]:
    """Return the stretch of `old` that has changed, and what stands in its place."""
    start, end, new_end = 0, len(old), len(new)
    while start < min(end, new_end) and old[start] == new[start]:
        start += 1
    while start < min(end, new_end) and old[end - 1] == new[new_end - 1]:
        end, new_end = end - 1, new_end - 1
    return start, end, new[start:new_end]


def _merge_by_line(base: list[str], winner: list[str], other: list[str], merge_line: Callable[..., str]) -> list[str]:
    """Merge line by line. If a line was added or removed, the two changes must lie apart, or the winner's stands."""
    if len(base) == len(winner) == len(other):
        return list(map(merge_line, base, winner, other))
    (start, end, lines), (next_start, next_end, next_lines) = sorted(
        [_changed_stretch(base, winner), _changed_stretch(base, other)]
    )
    if start == next_start or end > next_start:
        return winner
    return [*base[:start], *lines, *base[end:next_start], *next_lines, *base[next_end:]]


def _merge_by_row(row: Row, joint: str, *texts: str) -> str:
    """Merge a table row by row. A row ends in a bracket, and the `joint` follows. With no joint there is one row."""
    base, winner, other = (re.split(rf"(?<=\)){re.escape(joint)}", text) if joint else [text] for text in texts)
    return joint.join(filter(None, _merge_by_line(base, winner, other, lambda *rows: _merge_by_cell(row, *rows))))


@dataclass(frozen=True)
class Merger:
    """Merges the answers of one control. A set of ticks is one cell, since two sets together are what nobody chose."""

    widget: str
    settings: Mapping[str, Any]

    def __call__(self, base: str, winner: str, other: str) -> str:
        """Return `base` with the changes of both. Where both have changed a cell, it is as in `winner`."""
        if base in (winner, other) or winner == other:
            return _merge_cell(base, winner, other)
        texts, settings = (base, winner, other), self.settings
        match self.widget:
            case "grid":
                merged = _merge_by_cell(Grid(), *texts)
            case "labels":
                merged = _merge_by_cell(Entries(settings["nodes"]), *texts)
            case "selects":
                merged = _merge_by_cell(Entries(settings["entries"]), *texts)
            case "blanks":
                merged = _merge_by_cell(Blanks(settings["count"]), *texts)
            case "rows":
                merged = _merge_by_row(Row(settings["pattern"]), settings["joint"] or "", *texts)
            case _:
                merged = "\n".join(_merge_by_line(base.split("\n"), winner.split("\n"), other.split("\n"), _merge_cell))
        return merged if len(merged) <= MAX_LENGTH else winner
