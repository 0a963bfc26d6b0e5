"""Marks a number, a vector or a matrix, cell by cell."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import product

from generator.answers.numeric import Numbers
from generator.errors import brief
from generator.keyboard import even_out
from generator.matrices import Pair, Rows, flatten, reshape, shape, transpose
from generator.real import INEXACT, MAX_DECIMALS, MINUS_INFINITY, Real, places_of, round_half_up, short
from generator.text import Text, comma_separated
from graders.judgement import NO_REMARK, READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.arithmetic import EMPTY, INFINITY
from graders.reading.array_answers import find_array
from graders.reading.arrays import Cells, is_whole
from graders.reading.habits.choosing import Found
from graders.reading.parsing import Undecided

_LISTED = 6
_NO_MATCH = Judgement(Fraction(0))
_INFINITY = int(INFINITY)
_MASKED = MINUS_INFINITY.value
# Programs mask with a large negative number in place of -inf.
_AS_GOOD_AS_MASKED = -(10**6)

# With fewer cells than this, all may be wrong by one slip.
_FEWEST_INVENTED = 4
# Among so many small numbers that are made up, one is often right by chance.
_CELLS_A_FLUKE = 8
_BY_INPUT = re.compile(r"\) ?[=≈:]|[a-z]{3} ?:|→|->")

_MISPLACED = Text("It is not plain where each of these values belongs.", "无法确定各个值所在的位置。")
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


@dataclass(frozen=True)
class Reply:
    cells: Cells
    """An unfinished array has fewer rows, or shorter ones, or EMPTY cells."""
    text: str = field(compare=False)

    def stops_short(self, cell: Fraction, decimals: int) -> bool:
        """Whether the cell is written with fewer places than these: 0.95 is, at three, and 0.950 is not."""
        in_full = re.findall(rf"\d{{0,20}}\.\d{{{decimals},40}}", even_out(self.text))
        return places_of(cell) < decimals and abs(cell) not in map(Fraction, in_full)


def find(text: str, key: Numbers) -> Found[Reply]:
    found = find_array(text, shape(key.cells), key.called)
    if any(cell == _INFINITY or (cell == _MASKED and key.masked is None) for cell in flatten(found.reply)):
        raise Undecided(_INFINITE)
    return Found(Reply(found.reply, text), found.doubt, tuple(Reply(cells, text) for cells in found.passed_over))


def read(text: str, key: Numbers) -> Reply:
    return find(text, key).reply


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
        value = target.cells[at[0]][at[1]]
        # A wrong value of her own may itself lead outside the function's range.
        if _close(cell, value, key, units) and (key.allows(cell) or not key.allows(value.value)):
            return value
    return None


def _rounded_short(reply: Reply, cell: Fraction, at: Pair, expected: Expected[Numbers]) -> Real | None:
    """The value that the cell is a right rounding of, to one place fewer than asked."""
    places = expected.key.decimals - 1
    for target in (*expected.followed, expected.key, *expected.by_hand) if places >= 1 else ():
        value = target.cells[at[0]][at[1]]
        if round_half_up(value.value, places) == cell and reply.stops_short(cell, places + 1):
            return value
    return None


def _is_guess(cells: tuple[Fraction, ...], wrong: int, givens: tuple[Rows, ...]) -> bool:
    if all(cell == cells[0] for cell in cells[1:]) and (len(cells) > 1 or cells[0] == 0):
        return True
    if wrong < 2:
        return False
    copies = [flatten(given) for given in givens] + [row for given in givens for row in given]
    return set(cells) <= {0, 1} or any(cells == tuple(x.value for x in copy) for copy in copies)


def _shown(cell: Fraction) -> str:
    if cell in (EMPTY, _MASKED):
        return "?" if cell == EMPTY else "-inf"
    # A closed form is shown to six places, a decimal as it was typed.
    return short(cell, MAX_DECIMALS if places_of(cell) < INEXACT else 6)


def _reading(reply: Cells) -> Text:
    rows = [", ".join(map(_shown, row)) for row in reply]
    shown = ", ".join(f"[{row}]" for row in rows) if len(rows) > 1 else rows[0]
    return READ_AS.format(reading=brief(shown if len(flatten(reply)) == 1 else f"[{shown}]", 200))


def _place(at: Pair, size: Pair) -> Text:
    if 1 in size:
        return Text("entry {n}", "第 {n} 个").format(n=max(at) + 1)
    return Text("row {i} column {j}", "第 {i} 行第 {j} 列").format(i=at[0] + 1, j=at[1] + 1)


def _where(reply: Cells, wrong: list[Pair], key: Numbers) -> Text:
    size = shape(key.cells)
    count = size[0] * size[1]
    places = comma_separated([_place(at, size) for at in wrong[:_LISTED]] + [Text("…", "……")] * (len(wrong) > _LISTED))
    remarks = [_WRONG if count == 1 else _CELLS.format(right=count - len(wrong), all=count, cells=places)]
    if size[0] == size[1] > 1 and _agreeing(flatten(transpose(reply)), key) == count:
        remarks.append(_TRANSPOSED)
    cut_short = [(reply[i][j], key.cells[i][j].value) for i, j in wrong if places_of(reply[i][j]) > 0]
    if any(round_half_up(value, places_of(cell)) == cell for cell, value in cut_short):
        remarks.append(_ROUNDED.format(decimals=key.decimals))
    return sentences(*remarks)


def _agreeing(cells: tuple[Fraction, ...], key: Numbers) -> int:
    return sum(_close(cell, wanted, key, key.leeway) for cell, wanted in zip(cells, flatten(key.cells), strict=True))


def _misshapen(reply: Cells, expected: Expected[Numbers]) -> Judgement:
    if len(set(map(len, reply))) > 1:
        raise Undecided(sentences(_reading(reply), _LAYOUT))
    key = expected.key
    (rows, columns), (key_rows, key_columns) = shape(reply), shape(key.cells)
    missing = key_rows * key_columns - rows * columns
    if missing >= 0 and 1 in (rows, columns, key_rows, key_columns):
        listed_flat = flatten(reply) + (EMPTY,) * missing
        if 2 * max(_agreeing(listed_flat, target) for target in (key, *expected.followed)) >= rows * columns:
            raise Undecided(sentences(_reading(reply), _LAYOUT))
    swapped = (columns, rows) == (key_rows, key_columns) and _agreeing(flatten(transpose(reply)), key) == rows * columns
    remark = _TRANSPOSED if swapped else _SHAPE.format(rows=rows, columns=columns)
    return Judgement(Fraction(0), sentences(_reading(reply), remark))


def _filled_up(reply: Cells, size: Pair) -> tuple[Fraction, ...] | None:
    """The cells of an unfinished array, with EMPTY for those not reached. None if it is not the start of one."""
    rows, columns = size
    if 1 in size:
        cells = flatten(reply)
        is_start = 1 in shape(reply) and len(cells) < rows * columns
        return cells + (EMPTY,) * (rows * columns - len(cells)) if is_start else None
    if len(reply) > rows or max(map(len, reply)) > columns:
        return None
    if len(reply) > 1 and len(set(map(len, reply))) == 1 and len(reply[0]) < columns:
        return None
    return flatten([row + (EMPTY,) * (columns - len(row)) for row in (*reply, *[()] * (rows - len(reply)))])


def _right_anywhere(cells: tuple[Fraction, ...], expected: Expected[Numbers]) -> int:
    """How many cells would be right if each stood in its best place."""
    key, best = expected.key, 0
    for target in (key, *expected.followed):
        free = list(flatten(target.cells))
        for cell in cells:
            if matching := [value for value in free if _close(cell, value, key, key.leeway)]:
                free.remove(matching[0])
        best = max(best, len(cells) - len(free))
    return best


def _as_written(cell: Fraction, key: Real) -> Real:
    """A rounded value looks exact, but is only as exact as the value that it stands for."""
    return MINUS_INFINITY if cell == _MASKED else Real(cell, max(key.places, places_of(cell)))


def _matches(cells: tuple[Fraction, ...], places: list[Pair], expected: Expected[Numbers]) -> list[Real | None]:
    key = expected.key
    # The student's own values come first, so that a cell which fits both is worked on from as she meant it.
    targets = [(own, key.leeway) for own in (*expected.followed, key)] + [(own, 1) for own in expected.by_hand]
    return [_match(cell, at, key, targets) for cell, at in zip(cells, places, strict=True)]


def _carried_on(
    cells: tuple[Fraction, ...], matches: list[Real | None], expected: Expected[Numbers]
) -> tuple[Numbers, Numbers]:
    """The reply as it stands, and with its right cells unrounded. An empty cell goes on as a blank part would."""
    key = expected.key
    computed = flatten((*expected.followed, key)[0].cells)
    written, mended = [], []
    for cell, exact, value, match in zip(cells, flatten(key.cells), computed, matches, strict=True):
        written.append(value if cell == EMPTY else _as_written(cell, exact))
        mended.append(written[-1] if match is None else Real(match.value, match.places))
    columns = shape(key.cells)[1]
    return replace(key, cells=reshape(written, columns)), replace(key, cells=reshape(mended, columns))


def _cell_by_cell(reply: Reply, cells: tuple[Fraction, ...], expected: Expected[Numbers]) -> Judgement:
    key = expected.key
    rows, columns = shape(key.cells)
    places = list(product(range(rows), range(columns)))
    matches = _matches(cells, places, expected)
    if expected.naming:
        return _NO_MATCH if any(match is None for match in matches) else RIGHT
    written = tuple(cell for cell in cells if cell != EMPTY)
    in_full = sum(match is not None for match in matches)
    if not set(written) <= {0, 1}:
        for index, (cell, at) in enumerate(zip(cells, places, strict=True)):
            if matches[index] is None:
                matches[index] = _rounded_short(reply, cell, at, expected)
    wrong = [at for at, match in zip(places, matches, strict=True) if match is None]
    right = len(cells) - len(wrong)
    remark = NO_REMARK
    if in_full < len(cells):
        cause = _where(reshape(cells, columns), wrong, key) if wrong else NO_REMARK
        rounding = _ROUNDED.format(decimals=key.decimals)
        remark = sentences(
            _reading(reshape(cells, columns)),
            cause,
            rounding if in_full < right and rounding.en not in cause.en else NO_REMARK,
        )
    if not written:
        return Judgement(Fraction(0), remark)
    is_excused = expected.worked and (any(written) or len(cells) == 1)
    if wrong and not is_excused and _is_guess(written, len(written) - right, expected.givens):
        return Judgement(Fraction(0), sentences(remark, _GUESS), effortless=True)
    on_key = right
    if expected.followed or expected.by_hand:
        alone = Expected(key)
        on_key = sum(
            match is not None or _rounded_short(reply, cell, at, alone) is not None
            for match, cell, at in zip(_matches(cells, places, alone), cells, places, strict=True)
        )
    as_written, mended = _carried_on(cells, matches, expected)
    return Judgement(
        Fraction(right, len(cells)),
        remark,
        off_key=on_key < right,
        # A ReLU's zeros are left out: they are its honest result on any negative values.
        effortless=any(written) and _is_guess(written, len(written) - on_key, expected.givens),
        rounded_short=Fraction(right - in_full, len(cells)),
        groundless=right <= len(written) // _CELLS_A_FLUKE and len(written) >= _FEWEST_INVENTED,
        as_written=as_written,
        mended=mended,
    )


def _unless_misread(reply: Reply, wrong_shape: Judgement) -> Judgement:
    """A shape is called wrong only where every number that was written is one of its cells."""
    if len(re.findall(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)", even_out(reply.text))) > len(flatten(reply.cells)):
        raise Undecided(wrong_shape.remark)
    return wrong_shape


def _unfinished(reply: Reply, expected: Expected[Numbers]) -> Judgement:
    """What is written earns its share, if it plainly starts at the top left."""
    key = expected.key
    cells = _filled_up(reply.cells, shape(key.cells))
    if cells is None:
        return _unless_misread(reply, _misshapen(reply.cells, expected))
    with_zeros = tuple(Fraction(0) if cell == EMPTY else cell for cell in cells)
    if EMPTY not in flatten(reply.cells) and _agreeing(with_zeros, key) == len(cells):
        raise Undecided(sentences(_reading(reply.cells), _ZEROS))
    judgement = _cell_by_cell(reply, cells, expected)
    right, written = judgement.share * len(cells), len(flatten(reply.cells))
    anywhere = _right_anywhere(cells, expected)
    if not judgement.effortless and anywhere > right and 2 * anywhere > written:
        raise Undecided(sentences(_reading(reply.cells), _MISPLACED))
    if right or len(set(map(len, reply.cells))) > 1:
        return judgement
    rows, columns = shape(reply.cells)
    remark = sentences(_reading(reply.cells), _SHAPE.format(rows=rows, columns=columns))
    return _unless_misread(reply, Judgement(Fraction(0), remark))


def judge(reply: Reply, expected: Expected[Numbers]) -> Judgement:
    if not is_whole(reply.cells, shape(expected.key.cells)):
        return _NO_MATCH if expected.naming else _unfinished(reply, expected)
    cells = flatten(reply.cells)
    judgement = _cell_by_cell(reply, cells, expected)
    # Nothing says that f(2) = ..., f(1) = ... come in the order of the entries.
    may_be_shuffled = judgement.share < 1 and not expected.naming and len(_BY_INPUT.findall(even_out(reply.text))) > 1
    if may_be_shuffled and _right_anywhere(cells, expected) == len(cells):
        raise Undecided(sentences(_reading(reply.cells), _MISPLACED))
    return judgement
