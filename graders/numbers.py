"""Marks a number, a vector or a matrix, cell by cell."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import product

from generator.answers import Numbers, plain
from generator.errors import brief
from generator.keyboard import even_out
from generator.matrices import Matrix, Pair, flatten, reshape, shape, transpose
from generator.real import INEXACT, MAX_DECIMALS, MINUS_INFINITY, Real, places_of, round_half_up
from generator.text import Text, listed
from graders.arithmetic import INFINITY
from graders.arrays import Cells, fits, read_array
from graders.brackets import pieces
from graders.judgement import NO_REMARK, READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading import Undecided

_LISTED = 6
_NO_MATCH = Judgement(Fraction(0))
_INFINITY = int(INFINITY)
_MASKED = MINUS_INFINITY.value
# Programs mask with a large negative number in place of -inf.
_AS_GOOD_AS_MASKED = -(10**6)

_INFINITE = Text("An infinite value has no place here.", "这里不应出现无穷大。")
_LAYOUT = Text("The entries are not laid out in the rows of the answer.", "元素没有按答案的行列排列。")
_ZEROS = Text("Zeros at the end may have been left out.", "末尾的 0 可能被省略了。")
_SHAPE = Text("It is {rows} × {columns}, which is the wrong size.", "它的大小是 {rows} × {columns}，与答案不符。")
_WRONG = Text("That is not the right value.", "数值不正确。")
_CELLS = Text(
    "Right entries: {right} of {all}. Wrong: {cells}.", "{all} 个元素中有 {right} 个正确。错误位置：{cells}。"
)
_TRANSPOSED = Text("Rows and columns are swapped.", "行与列写反了。")
_ROUNDED = Text(
    "Keep {decimals} decimal places, or all that an exact value has.", "应保留 {decimals} 位小数，精确值应写完整。"
)
_GUESS = Text(
    "A wrong answer that could be written without working earns nothing and is not carried on.",
    "无需计算即可写出的错误答案不得分，也不用于后续各问。",
)


def _right_with_working(text: str, key: Numbers) -> Cells | None:
    """Entries written as f(2) = 0.5, f(3) = 0.7, or as a product, are known to be in order only if all are right."""
    wanted, text = flatten(key.cells), even_out(text)
    if len(wanted) < 2 or not re.search("[=×*]", text):
        return None
    entries = [entry.rpartition("=")[2] for entry in pieces(text, ",;\n" if "=" in text else "×*")]
    if len(entries) != len(wanted) or not all(re.fullmatch(r" ?-?\d{1,12}(\.\d{1,12})?", entry) for entry in entries):
        return None
    cells = [Fraction(entry) for entry in entries]
    right = all(_close(cell, value, key, 2) for cell, value in zip(cells, wanted, strict=True))
    return reshape(cells, shape(key.cells)[1]) if right else None


def read(text: str, key: Numbers) -> Cells:
    cells = _right_with_working(text, key) or read_array(text, shape(key.cells))
    if any(cell == _INFINITY or (cell == _MASKED and key.masked is None) for cell in flatten(cells)):
        raise Undecided(_INFINITE)
    return cells


def _close(cell: Fraction, wanted: Real, key: Numbers, units: int) -> bool:
    # An exact value may still carry the noise of a computer's floats.
    units, places = (1, max(key.decimals + 3, 9)) if wanted.places <= key.decimals else (units, key.decimals)
    (a, b), (c, d) = cell.as_integer_ratio(), wanted.value.as_integer_ratio()
    return bool(abs(a * d - c * b) * 10**places <= units * b * d)


def _match(cell: Fraction, at: Pair, key: Numbers, targets: list[tuple[Numbers, int]]) -> Real | None:
    """The unrounded value that the cell stands for, if it is right."""
    if key.masked and at in key.masked and cell <= _AS_GOOD_AS_MASKED:
        return key.cells[at[0]][at[1]]
    for target, units in targets:
        if _close(cell, value := target.cells[at[0]][at[1]], key, units):
            return value
    return None


def _is_guess(cells: tuple[Fraction, ...], wrong: int, givens: tuple[Matrix, ...]) -> bool:
    if all(cell == cells[0] for cell in cells[1:]) and (len(cells) > 1 or cells[0] == 0):
        return True
    if wrong < 2:
        return False
    copies = [flatten(given) for given in givens] + [row for given in givens for row in given]
    return set(cells) <= {0, 1} or any(cells == tuple(x.value for x in copy) for copy in copies)


def _reading(reply: Cells) -> Text:
    # A closed form is shown to six places, a decimal as it was typed.
    cells = [Real(cell if places_of(cell) < INEXACT else round_half_up(cell, 6)) for cell in flatten(reply)]
    shown = plain(reshape(cells, len(reply[0])), MAX_DECIMALS)
    return READ_AS.format(reading=brief(shown, 200))


def _place(at: Pair, size: Pair) -> Text:
    if 1 in size:
        return Text("entry {n}", "第 {n} 个").format(n=max(at) + 1)
    return Text("row {i} column {j}", "第 {i} 行第 {j} 列").format(i=at[0] + 1, j=at[1] + 1)


def _where(reply: Cells, wrong: list[Pair], key: Numbers) -> Text:
    size = shape(key.cells)
    count = size[0] * size[1]
    places = listed([_place(at, size) for at in wrong[:_LISTED]] + [Text("…", "……")] * (len(wrong) > _LISTED))
    remarks = [_WRONG if count == 1 else _CELLS.format(right=count - len(wrong), all=count, cells=places)]
    if size[0] == size[1] > 1 and _agreeing(flatten(transpose(reply)), key) == count:
        remarks.append(_TRANSPOSED)
    cut_short = [(reply[i][j], key.cells[i][j].value) for i, j in wrong if places_of(reply[i][j]) > 0]
    if any(round_half_up(value, places_of(cell)) == cell for cell, value in cut_short):
        remarks.append(_ROUNDED.format(decimals=key.decimals))
    return sentences(*remarks)


def _agreeing(cells: tuple[Fraction, ...], key: Numbers) -> int:
    return sum(_close(cell, wanted, key, 2) for cell, wanted in zip(cells, flatten(key.cells), strict=True))


def _misshapen(reply: Cells, expected: Expected[Numbers]) -> Judgement:
    (rows, columns), (key_rows, key_columns) = shape(reply), shape(expected.key.cells)
    if rows * columns == key_rows * key_columns and 1 in (rows, columns, key_rows, key_columns):
        best = max(_agreeing(flatten(reply), target) for target in (expected.key, *expected.followed))
        if 2 * best >= rows * columns:
            raise Undecided(sentences(_reading(reply), _LAYOUT))
    key, missing = expected.key, key_rows * key_columns - rows * columns
    if key_rows == 1 and missing > 0 and _agreeing(flatten(reply) + (Fraction(0),) * missing, key) == key_columns:
        raise Undecided(sentences(_reading(reply), _ZEROS))
    swapped = (columns, rows) == (key_rows, key_columns) and _agreeing(flatten(transpose(reply)), key) == rows * columns
    remark = _TRANSPOSED if swapped else _SHAPE.format(rows=rows, columns=columns)
    return Judgement(Fraction(0), sentences(_reading(reply), remark))


def _as_written(cell: Fraction, key: Real) -> Real:
    """A rounded value looks exact, but is only as exact as the value that it stands for."""
    return MINUS_INFINITY if cell == _MASKED else Real(cell, max(key.places, places_of(cell)))


def judge(reply: Cells, expected: Expected[Numbers]) -> Judgement:
    key = expected.key
    rows, columns = shape(key.cells)
    if not fits(shape(reply), (rows, columns)):
        return _NO_MATCH if expected.naming else _misshapen(reply, expected)
    cells, places = flatten(reply), list(product(range(rows), range(columns)))
    # The student's own values come first, so that a cell which fits both is worked on from as she meant it.
    targets = [*((own, 2) for own in expected.followed), (key, 2), *((own, 1) for own in expected.by_hand)]
    matching = (_match(cell, at, key, targets) for cell, at in zip(cells, places, strict=True))
    if expected.naming:
        return _NO_MATCH if any(match is None for match in matching) else RIGHT
    matches = list(matching)
    wrong = [at for at, match in zip(places, matches, strict=True) if match is None]
    remark = sentences(_reading(reply), _where(reshape(cells, columns), wrong, key)) if wrong else NO_REMARK
    if (
        wrong
        and not (expected.worked and (any(cells) or len(cells) == 1))
        and _is_guess(cells, len(wrong), expected.givens)
    ):
        return Judgement(Fraction(0), sentences(remark, _GUESS), effortless=True)
    written = [_as_written(cell, exact) for cell, exact in zip(cells, flatten(key.cells), strict=True)]
    mended = [
        cell if match is None else Real(match.value, match.places) for cell, match in zip(written, matches, strict=True)
    ]
    on_key = len(cells) - len(wrong)
    if len(targets) > 1:
        on_key = sum(_match(cell, at, key, [(key, 2)]) is not None for cell, at in zip(cells, places, strict=True))
    return Judgement(
        Fraction(len(cells) - len(wrong), len(cells)),
        remark,
        off_key=on_key < len(cells) - len(wrong),
        # A ReLU's zeros are left out: they are its honest result on any negative values.
        effortless=any(cells) and _is_guess(cells, len(cells) - on_key, expected.givens),
        as_written=replace(key, cells=reshape(written, columns)),
        mended=replace(key, cells=reshape(mended, columns)),
    )
