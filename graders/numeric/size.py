"""The answer type of the size of an array: rows × columns."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod

from generator.answers.answer import PartNames
from generator.answers.numeric import Size, Volume
from generator.keyboard import even_out
from generator.text import Language, Text
from graders.answer_type import AnswerType
from graders.facets import controls
from graders.facets.controls import Control, Typing, table_control
from graders.facets.forms import Form, Number, as_one_cell
from graders.facets.rules import all_or_nothing
from graders.facets.sheet import Filled, OnSheet, SheetForm, Spot, not_one_number, plain_number, room_for
from graders.judgement import NO_REMARK, READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.array_cleanup import without_markup
from graders.reading.habits.choosing import RIVALS, Found, find_candidates, single_answer
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.numbers import scan_numbers, words_to_signs
from graders.reading.habits.statements import Statement
from graders.reading.parsing import Undecided, parse

Sides = tuple[int, ...]

# The words for a whole size, and for each of its axes.
_WHOLE = ("size", "shape", "output", "大小", "尺寸", "形状", "输出")
_AXES = (
    ("h", "height", "row", "high", "高", "高度", "行", "行数"),
    ("w", "width", "column", "col", "wide", "宽", "宽度", "列", "列数"),
    ("c", "d", "channel", "depth", "map", "filter", "通道", "通道数", "深度", "特征图", "个", "张"),
)
# Other ways to write a size, each with what it is rewritten as.
_NOTATION = [
    # A side that is left empty, as in 3x?, is wrong like a side of 0.
    (re.compile(r"(?<=[\d?][x×])\?|\?(?=[x×][\d?])"), "0"),
    # PyTorch's way, with the batch in front: torch.Size([N, 3, 4]).
    (re.compile(r"torch\.Size|(?<=[(\[]) ?(N|B|-1) ?,"), ""),
    (re.compile(r"(?<=\d) by (?=\d)"), "×"),
    # The × of "3 rows × 4 columns" only parts the two.
    (re.compile(r"(?<=[a-z]{3} )[x×](?= \d)|(?<=[行列]) ?[x×]"), ","),
    # LeNet's way: 6@28×28.
    (re.compile(r"(?<=\d) ?@"), " channels "),
    # In 2行3列 the 3 numbers no row.
    (re.compile(r"(?<=\d) ?(行|列|rows?|col(?:umn)?s?|个|张)(?= ?\d)"), r" \1, "),
]
# A Chinese numeral in a size, as in 两行三列 or 三乘三.
_NUMERAL = re.compile("(?<!第)[一二两三四五六七八九](?=[行列乘])|(?<=乘)[一二两三四五六七八九]")
_DIGITS = str.maketrans("一二两三四五六七八九", "1223456789")
_WIDTH_FIRST = Text("The width may have been written first.", "可能先写了宽度。")
_ONE_NUMBER = Text("One number is given where rows × columns are asked for.", "应写出“行数 × 列数”，但只写了一个数。")

_SIDE_NAMES = (Text("rows", "行数"), Text("columns", "列数"))
_ROWS_BY_COLUMNS = Text("rows × columns", "行数 × 列数")
_ROOM_FOR_A_SIDE = 4

# The order of the sides, given as "W × H".
_WIDTH_BY_HEIGHT = re.compile(r"(?i)(w|宽) ?[x×*,] ?(h|高)")
_HEIGHT, _WIDTH, _CHANNELS = range(3)
_MOST_SIDES_READ_BACK = 9


def _sides(value: str) -> Sides:
    return tuple(int(str(side)) for side in parse("size", value).children)


def _axis(statement: Statement) -> int | None:
    """Return the axis that a statement names: 0 for the height, 1 for the width, 2 for the channels."""
    words = {token.text.lower().removesuffix("s").partition("_")[0] for token in (*statement.before, *statement.after)}
    axes = [axis for axis, names in enumerate(_AXES) if words.intersection(names)]
    return axes[0] if axes else None


def find_sides(typed: str, called: PartNames) -> tuple[Found[Sides], bool]:
    """Read the sides of a size, and tell whether the student said which is which.

    If so, they come in the order height, width, channels. Otherwise they come as they were written.
    """
    text = _NUMERAL.sub(
        lambda found: found[0].translate(_DIGITS), without_markup(even_out(without_list_numbers(typed)))
    )
    for pattern, replacement in _NOTATION:
        text = pattern.sub(replacement, text)
    names_of_part = (*called.own, *_WHOLE, *(name for names in _AXES for name in names))
    found = find_candidates(words_to_signs(text), scan_numbers, replace(called, own=names_of_part))
    # A statement holds a whole size, such as 3×4, or one number, such as "height 3".
    whole_sizes = [statement for statement in found.statements if not statement.value.isdecimal()]
    lone_numbers = [statement for statement in found.statements if statement.value.isdecimal()]
    side_by_axis: dict[int, int] = {}
    if len(found.statements) > 1:
        ends_with_whole = bool(whole_sizes) and whole_sizes[-1] is found.statements[-1]
        for statement in lone_numbers:
            axis = _axis(statement)
            if axis is None:
                # A number with no name can only be working, on the way to a whole size.
                if not (statement.links and ends_with_whole):
                    raise Undecided(RIVALS)
            elif side_by_axis.setdefault(axis, _sides(statement.value)[0]) != _sides(statement.value)[0]:
                raise Undecided(RIVALS)
    if not whole_sizes and sorted(side_by_axis) in ([_HEIGHT, _WIDTH], [_HEIGHT, _WIDTH, _CHANNELS]):
        return Found(tuple(side_by_axis[axis] for axis in sorted(side_by_axis)), found.doubt), True
    if not whole_sizes and len(lone_numbers) > 1:
        raise Undecided(RIVALS)
    chosen = whole_sizes or lone_numbers
    sides = single_answer(replace(found, statements=chosen), [_sides(statement.value) for statement in chosen])
    if len(sides) == 2 and _CHANNELS in side_by_axis:
        return Found((*sides, side_by_axis[_CHANNELS]), found.doubt), True
    if len(sides) == 1 and len(re.findall(r"\d+", text)) > 1:
        raise Undecided(_ONE_NUMBER)
    return Found(sides, _WIDTH_FIRST if _WIDTH_BY_HEIGHT.search(text) else found.doubt), False


def read(text: str, key: Size) -> Found[Sides]:
    found, _ = find_sides(text, key.called)
    # Twice as many sides are two sizes, unless they begin with a batch and a channel of 1.
    if len(found.reply) == 2 * len(key.sides) and found.reply[:2] != (1, 1):
        raise Undecided(RIVALS)
    return found


def judge(sides: tuple[int, ...], expected: Expected[Size]) -> Judgement:
    right = expected.key.sides
    # One output channel may be written before or after the rows and columns.
    if sides in (right, (1, *right), (*right, 1), (1, 1, *right)):
        return RIGHT
    # One number may be the side of a square, or the number of entries.
    if len(sides) == 1 and (set(sides) == set(right) or sides[0] == prod(right)):
        raise Undecided(_ONE_NUMBER)
    remark = Text("That is the wrong size.", "大小不正确。")
    if sides == right[::-1]:
        remark = Text("Rows come first, then columns.", "应先写行数，再写列数。")
    return Judgement(
        Fraction(0), sentences(READ_AS.format(reading=" × ".join(map(str, sides[:_MOST_SIDES_READ_BACK]))), remark)
    )


def control(key: Size, statement: controls.Statement) -> Control:
    if len(key.sides) != 2:
        return Control()
    return table_control("{}x{}", [name[statement.language].capitalize() for name in _SIDE_NAMES], between="×")


def blanks_for_sides(names: Sequence[Text], sides: Sides, language: Language) -> Form:
    """Lay out a row of blanks, one for each side."""
    blanks = tuple(Number(name[language], str(side)) for name, side in zip(names, sides, strict=True))
    return Form((blanks,), lambda entries: "x".join(map(as_one_cell, entries)))


def export(key: Size, language: Language) -> Form | None:
    if len(key.sides) != 2:
        return None
    return replace(blanks_for_sides(_SIDE_NAMES, key.sides, language), asks_shape=True)


def cells_for_sides(sides: Sides, note: Text) -> SheetForm:
    """Lay out a row of cells, one for each side, with × between them."""
    size = room_for(map(str, sides), _ROOM_FOR_A_SIDE)
    spots = (Spot("number", 1, axis + 1, label="×" if axis else "", size=size) for axis in range(len(sides)))
    return SheetForm(tuple(spots), note=note)


def fill_sides(key: Size | Volume, form: SheetForm) -> Filled | None:
    if len(key.sides) != len(form.spots) or min(key.sides) < 0:
        return None
    return {(1, column): str(side) for column, side in enumerate(key.sides, start=1)}


def _side_written(entry: str | None) -> str:
    """Return what a side's cell holds, or ? if it is empty."""
    if entry in (None, "?"):
        return "?"
    side = Fraction(plain_number(str(entry)))
    if side.denominator > 1 or side < 0:
        raise not_one_number(str(entry))
    return str(side)


def sides_as_text(filled: Filled, form: SheetForm, key: Size | Volume) -> str:
    count = max(len(form.spots), *(column for _, column in filled))
    return "x".join(_side_written(filled.get((1, column))) for column in range(1, count + 1))


def sheet_form(key: Size, statement: controls.Statement) -> SheetForm:
    return cells_for_sides(key.sides, _ROWS_BY_COLUMNS if len(key.sides) == 2 else NO_REMARK)


SIZE = AnswerType[Size, Sides](
    key_class=Size,
    read=read,
    judge=judge,
    preview=lambda text, key, problem: " × ".join(map(str, read(text, key).reply)),
    marking_rule=all_or_nothing,
    hint=None,
    typing=Typing(Text("Type it as ROWS x COLUMNS, such as 17x19.", "请写成“行数x列数”，如 17x19。")),
    control=control,
    export=export,
    sheet=OnSheet(sheet_form, fill_sides, sides_as_text),
)
