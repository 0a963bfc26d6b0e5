"""Lays a number, a vector or a matrix out on the answer sheet, with a cell for each number.

The rest of this answer type is in `numbers.py`.
"""

import re
from contextlib import suppress
from itertools import product

from generator.answers.numeric import Numbers, Size, write_array
from generator.fields import arrays_in
from generator.keyboard import even_out
from generator.matrices import Pair, flatten, shape
from generator.problem import Problem
from generator.real import MAX_DECIMALS, Real, short
from generator.text import Text
from graders.facets.controls import Statement
from graders.facets.sheet import PLAIN_NUMBER, Filled, OnSheet, SheetForm, Spot, area, not_one_number, room_for
from graders.reading.arithmetic import INFINITY
from graders.reading.array_answers import find_array
from graders.reading.parsing import Undecided

# In characters: a sign and three digits, and before the decimals a sign, two digits and the point.
_ROOM_FOR_A_WHOLE_NUMBER = _ROOM_BEFORE_DECIMALS = 4
# The side of a grid with cells to spare, and the step in which it grows if the answer needs that.
_SMALLEST_GRID, _LARGEST_USUAL_GRID, _GROWTH = 4, 7, 3
# More cells than these do not fit on a page.
_MOST_ROWS, _MOST_COLUMNS = 16, 12
_LINES_FOR_A_LARGE_ARRAY = 12

_SPARE_CELLS = Text("Start at the top left, and leave spare cells empty.", "从左上角填起，多余的格子留空。")
_MISPLACED = Text(
    "The numbers do not form one block at the top left of the grid.", "所填的数没有在方格的左上角排成完整的一块。"
)


def shape_is_known(key: Numbers, problem: Problem) -> bool:
    """Tell whether the student may be shown the shape. Not if this part or another asks for it."""
    return not key.grid and not any(isinstance(other, Size) for other in problem.answers.values())


def _written(cell: Real, key: Numbers) -> str:
    return write_array(((cell,),), key.decimals)


def _lying_down(key: Numbers) -> Pair:
    """Return the key's shape, with a vector as a row."""
    rows, columns = shape(key.cells)
    return (1, rows) if columns == 1 else (rows, columns)


def _grid_with_cells_to_spare(key: Numbers, problem: Problem) -> Pair:
    """Return a square that is one larger than the statement's largest array, and so tells nothing new."""
    longest = max((max(shape(array)) for array in arrays_in(problem.given)), default=0)
    side = min(max(longest + 1, _SMALLEST_GRID), _LARGEST_USUAL_GRID)
    while side <= max(shape(key.cells)):
        side += _GROWTH
    return side, side


def _room(key: Numbers, problem: Problem) -> int:
    """Return the size of a cell. It goes by the whole problem, so it does not tell which answers come out whole."""
    keys = [part.answer for part in problem.work.parts.values() if isinstance(part.answer, Numbers)]
    arrays = [*arrays_in(problem.given), *(other.cells for other in keys)]
    has_decimals = any(cell.places for array in arrays for cell in flatten(array))
    usual = _ROOM_BEFORE_DECIMALS + key.decimals if has_decimals else _ROOM_FOR_A_WHOLE_NUMBER
    return room_for((_written(cell, key) for cell in flatten(key.cells)), usual)


def form(key: Numbers, statement: Statement) -> SheetForm:
    problem = statement.problem
    is_known = shape_is_known(key, problem)
    rows, columns = _lying_down(key) if is_known else _grid_with_cells_to_spare(key, problem)
    if rows > _MOST_ROWS or columns > _MOST_COLUMNS:
        return area(_LINES_FOR_A_LARGE_ARRAY)
    size = _room(key, problem)
    spots = tuple(Spot("number", i + 1, j + 1, size=size) for i, j in product(range(rows), range(columns)))
    return SheetForm(spots) if is_known else SheetForm(spots, note=_SPARE_CELLS)


def _size_of(form: SheetForm) -> Pair:
    return form.spots[-1].row, form.spots[-1].column


def fill(key: Numbers, form: SheetForm) -> Filled | None:
    (rows, columns), has_spare_cells = _size_of(form), form.note == _SPARE_CELLS
    height, width = shape(key.cells) if has_spare_cells else _lying_down(key)
    fits = height <= rows and width <= columns if has_spare_cells else (height, width) == (rows, columns)
    if not fits:
        return None
    places = product(range(1, height + 1), range(1, width + 1))
    return {at: _written(cell, key) for at, cell in zip(places, flatten(key.cells), strict=True)}


def _as_one_cell(entry: str) -> str:
    """Write what a cell holds so that, among the others, it is read as it would be by itself."""
    if PLAIN_NUMBER.fullmatch(entry) or entry == "?":
        return entry
    found = find_array(entry, (1, 1), Numbers.called)
    if found.doubt or found.passed_over or shape(found.reply) != (1, 1):
        raise not_one_number(entry)
    value = found.reply[0][0]
    if abs(value) == INFINITY:
        return "inf" if value > 0 else "-inf"
    # A formula is kept as it was written if it can be, since the student will see it again.
    compact = re.sub(r"(?<=\d),(?=\d)", ".", even_out(entry)).replace(" ", "")
    with suppress(Undecided):
        among_others = find_array(f"[7, {compact}, 1/7]", (1, 3), Numbers.called)
        if among_others.reply[0][1:-1] == (value,) and not among_others.doubt and not re.search("[=≈]", compact):
            return compact
    return short(value, MAX_DECIMALS)


def _block_written(filled: Filled, key: Numbers) -> Pair:
    """Return the size of what is written in a grid with cells to spare. Raise Undecided if that is not plain."""
    used_rows, used_columns = ({at[axis] for at in filled} for axis in (0, 1))
    rows, columns = max(used_rows), max(used_columns)
    has_gap = len(used_rows) < rows or len(used_columns) < columns
    key_rows, key_columns = shape(key.cells)
    # One stray number beside a right answer would make it the wrong size, which earns nothing.
    sticks_out = len(filled) < rows * columns and (rows > key_rows or columns > key_columns)
    if has_gap or sticks_out:
        raise Undecided(_MISPLACED)
    return rows, columns


def text(filled: Filled, form: SheetForm, key: Numbers) -> str:
    rows, columns = _size_of(form)
    if form.note == _SPARE_CELLS or any(row > rows or column > columns for row, column in filled):
        rows, columns = _block_written(filled, key)
    if rows == columns == 1:
        return filled[1, 1]
    lines = [
        "[" + ", ".join(_as_one_cell(filled.get((i, j), "?")) for j in range(1, columns + 1)) + "]"
        for i in range(1, rows + 1)
    ]
    return lines[0] if rows == 1 else f"[{', '.join(lines)}]"


def spellings(number: str, key: Numbers) -> tuple[str, ...]:
    """List the ways to write one value: 0.5, 0.50, 0.500, 0.5000, and each without its leading 0."""
    whole, _, decimals = number.partition(".")
    if decimals:
        ways = [f"{whole}.{decimals:0<{places}}" for places in range(len(decimals), key.decimals + 2)]
    else:
        # 3.0 is left out: it is too like 30.
        has_decimals = key.decimals > 1 and any(cell.places for cell in flatten(key.cells))
        ways = [number, f"{number}.{'0' * key.decimals}"] if has_decimals else [number]
    return (*ways, *(way.replace("0.", ".", 1) for way in ways if decimals and whole in ("0", "-0")))


CELLS_ON_SHEET = OnSheet[Numbers](form, fill, text, spellings)
