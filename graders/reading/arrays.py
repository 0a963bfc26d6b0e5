"""Reads a number, a vector or a matrix in any usual notation, from text that has no words in it.

Some text has several readings: `1 -2` is two numbers, or one difference. They are tried in turn, and the first that has
the shape which the problem asks for is taken. That shape, `wanted`, is (rows, columns).
"""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Literal, cast

from lark import Token, UnexpectedInput
from lark.exceptions import VisitError

from generator.matrices import Pair, shape
from generator.real import places_of, round_half_up
from generator.text import Text
from graders.reading.arithmetic import Arithmetic, Value
from graders.reading.array_cleanup import make_unambiguous
from graders.reading.parsing import Undecided, grammar, where_reading_stopped

Cells = tuple[tuple[Fraction, ...], ...]
Spacing = Literal["matlab", "arithmetic", "every-sign"]
"""When a space before a sign starts a new cell: in `1 -2` but not in `1 - 2`, as in MATLAB; never; or always."""

# The grammar's tokens with which a value can end, and those with which one can start.
_ENDS = {"EMPTY", "NUMBER", "E", "INFINITY", "_CLOSE", "_TRANSPOSED", "_PERCENT"}
_STARTS = {"EMPTY", "NUMBER", "E", "INFINITY", "_OPEN", "_ROOT", "FUNCTION", "_FRACTION"}
_MOST_PLACES = 20

_DECIMAL = r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?"
_ROW = rf"{_DECIMAL}(?:(?:, ?| ){_DECIMAL})*"
_ROWS = rf"{_ROW}(?:[;\n] ?{_ROW})*"
# Decimals alone, in one of the commonest notations: 1 2; 3 4 or [1 2; 3 4] or (1, 2) or [1, 2]^T or [[1, 2], [3, 4]].
_PLAIN = re.compile(rf"{_ROWS}|\[{_ROWS}\]|\({_ROW}\)|\[{_ROW}\]\^T|\[\[{_ROW}\](?:, ?\[{_ROW}\])*\]")
# A whole cell of the form a/b or a(b). The groups are a, the b of a/b, and the b of a(b).
_TWO_NUMBERS_IN_A_CELL = re.compile(
    r"(?:^[(\[{]*|(?<=[,;\n&=≈\[])|(?<=\d ))[ (\[]?"
    rf"({_DECIMAL})(?: ?/ ?({_DECIMAL})|\(({_DECIMAL})\))"
    r"(?=[)\]}]{0,3}(?:$|[,;\n]| ?&| -?\d))"
)
# 4.889 (44/9), or 1/3 (≈ 0.33)
_REPEATED_IN_BRACKETS = re.compile(r"([-+]?[\d./]+) ?\((?:[=≈] ?)?((?:[^()]|\([^()]*\))+)\)")
# 0,5 for 0.5
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(\d+),(\d+)(?![\d.])")
# Signs that commas were separators after all: 1.2,3 (once the others are points), or nested lists.
_COMMAS_SEPARATE = re.compile(r"\d\.\d+,\d|\[ ?\[")
# One number or several: 1,234 or 1 1/2 or 3. 14
_MAYBE_SPLIT_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?|[-+]?\d+[.,]? [\d/.]+")
# The bars at the ends of a table's row: | 1 | 2 |
_OUTER_BARS = re.compile(r"(?m)^ ?\||\| ?$")

_ONE_OR_TWO = Text("“{text}” may be one value or two answers.", "“{text}”可能是一个值，也可能是两个答案。")
_SEVERAL = Text("The comma or space may or may not split the number.", "无法确定逗号或空格是否把数分开。")
_COMMAS = Text("A comma may be a decimal point here.", "这里的逗号可能是小数点。")
_RAGGED = Text("The rows are not all the same length.", "各行的元素个数不一致。")

# A class writes the same few numbers again and again.
_read_decimal = lru_cache(maxsize=4096)(Fraction)


def shape_fits(found: Pair, wanted: Pair) -> bool:
    """Say whether a shape is the wanted one. A vector may be written as a row or as a column."""
    return found == wanted or (1 in wanted and found == wanted[::-1])


def has_shape(cells: Cells, wanted: Pair) -> bool:
    """Say whether the cells have the wanted shape, with no row cut short."""
    return shape_fits(shape(cells), wanted) and len(set(map(len, cells))) == 1


def more_exact_if_same(one: Fraction, other: Fraction) -> Fraction | None:
    """Return the more exact of two ways to write one value, or None if they are different values.

    0.33 is a way to write 1/3. A whole number is never taken for a rounding: 3 is no way to write 3.4.
    """
    coarse, fine = sorted((one, other), key=places_of)
    is_rounding = coarse.denominator > 1 and round_half_up(fine, min(places_of(coarse), _MOST_PLACES)) == coarse
    return fine if is_rounding or coarse == fine else None


def _is_gap(text: str, before: Token, token: Token, spacing: Spacing) -> bool:
    """Say whether a new cell starts between these two tokens."""
    if before.type not in _ENDS or (before == "}" and token == "{"):
        return False
    if before.end_pos == token.start_pos:
        return f"{before}{token}" == "]["
    if token.type in ("_PLUS", "_MINUS"):
        return spacing == "every-sign" or (spacing == "matlab" and not text.startswith(" ", token.end_pos))
    return token.type == "NUMBER" or (token.type in _STARTS and spacing != "arithmetic")


def _evaluate(text: str, spacing: Spacing) -> Value:
    """Parse the text and work it out. The grammar ignores spaces, so it is fed a _GAP for each that parts two cells."""
    parser = grammar("arrays").parse_interactive(text)
    before = None
    try:
        for token in parser.lexer_thread.lex(None):  # type: ignore[no-untyped-call]
            if before and _is_gap(text, before, token, spacing):
                parser.feed_token(Token.new_borrow_pos("_GAP", " ", token))
            parser.feed_token(token)
            before = token
        return Arithmetic().transform(parser.feed_token(Token("$END", "")))
    except UnexpectedInput as error:
        raise where_reading_stopped(text, error) from None
    except VisitError as error:
        raise error.orig_exc from None


def _read_plain_cells(text: str) -> Cells | None:
    """Read rows of bare decimals, which most answers are, without the cost of the grammar. Else return None."""
    if not _PLAIN.fullmatch(text):
        return None
    rows = [re.findall(_DECIMAL, row) for row in re.split(r"[;\n\])]", text)]
    cells = tuple(tuple(map(_read_decimal, row)) for row in rows if row)
    # The grammar reads a column of lone numbers as one row.
    return cells if len(set(map(len, cells))) == 1 and (len(cells) == 1 or len(cells[0]) > 1) else None


def _refuse_two_in_one(text: str) -> None:
    """Raise Undecided at 0 / 64, 11/1 or 0(3): it comes to one of its own two numbers, so it may offer both.

    A divisor that other entries share, as in 0/2, 1/2, 4/2, is plainly a divisor.
    """
    divisors = re.findall(rf"/ ?({_DECIMAL})", text)
    for found in _TWO_NUMBERS_IN_A_CELL.finditer(text):
        number, divisor, factor = found.groups()
        first, second = Fraction(number), Fraction(divisor or factor)
        if first == second or (divisor and (second == 0 or divisors.count(divisor) > 1)):
            continue
        result = first / second if divisor else first * second
        if result in (first, second):
            raise Undecided(_ONE_OR_TWO.format(text=found[0].strip()))


def _read_cells(text: str, spacing: Spacing) -> Cells:
    """Read the text under one rule for spaces, as rows of numbers."""
    if spacing == "matlab" and (plain := _read_plain_cells(text)):
        return plain
    _refuse_two_in_one(text)
    value = _evaluate(text, spacing)
    items = value if isinstance(value, tuple) else (value,)
    if not any(isinstance(item, tuple) for item in items):
        return cast(Cells, (items,))
    rows = tuple(item if isinstance(item, tuple) else (item,) for item in items)
    if any(isinstance(cell, tuple) for row in rows for cell in row):
        raise Undecided(_RAGGED)
    return cast(Cells, rows)


def _reading_that_fits(text: str, wanted: Pair) -> Cells | None:
    """Return the first reading of the text that has the wanted shape, if any has. The plainest is tried first."""
    # Plain decimals have just one reading, unless a space and a minus may be a subtraction.
    if not re.search(r"\d -", text) and (plain := _read_plain_cells(text)):
        return plain if has_shape(plain, wanted) else None
    spellings = [text]
    if wanted != (1, 1) and "|" in text:
        # Bars part the cells of a table, or the rows of a matrix that is written on one line.
        spellings.append(_OUTER_BARS.sub("", text).replace("|", "," if "\n" in text else ";"))
    if 1 not in wanted and " / " in text:
        spellings.append(text.replace(" / ", ";"))
    spacings: tuple[Spacing, ...] = ("matlab", "arithmetic", "every-sign") if " " in text else ("matlab",)
    for spelling in spellings:
        for spacing in spacings:
            with suppress(Undecided):
                cells = _read_cells(spelling, spacing)
                if has_shape(cells, wanted):
                    return cells
    return None


def _without_repetition(text: str) -> str:
    """Keep the more exact form of a value that is written twice, as in 4.889 (44/9)."""
    repeated = _REPEATED_IN_BRACKETS.fullmatch(text)
    # With no space and no point, as in 2(2), it is a product.
    if not repeated or not (" " in text or "." in text):
        return text
    with suppress(Undecided):
        first, second = (_evaluate(form, "arithmetic") for form in repeated.groups())
        if isinstance(first, Fraction) and isinstance(second, Fraction):
            more_exact = more_exact_if_same(first, second)
            if more_exact is not None:
                return repeated[1] if more_exact == first else repeated[2]
    return text


def read_array(value: str, wanted: Pair) -> Cells:
    """Read numbers that have no words among them. They may have the wrong shape, or rows that stop short."""
    text = make_unambiguous(_without_repetition(value))
    if wanted == (1, 1):
        if _MAYBE_SPLIT_NUMBER.fullmatch(text):
            raise Undecided(_SEVERAL)
        if re.fullmatch(r"[-+]?\d+,\d+", text):
            text = text.replace(",", ".")
    if cells := _reading_that_fits(text, wanted):
        return cells
    if _DECIMAL_COMMA.search(text) and wanted != (1, 1):
        with_points = _DECIMAL_COMMA.sub(r"\1.\2", text)
        if not _COMMAS_SEPARATE.search(with_points) and _reading_that_fits(with_points, wanted):
            raise Undecided(_COMMAS)
    cells = _read_cells(text, "matlab")
    rows, columns = wanted
    widths = set(map(len, cells))
    # Uneven rows are taken only as an unfinished matrix, which has no more rows or columns than are wanted.
    if len(widths) > 1 and columns and (1 in wanted or max(widths) > columns or len(cells) > rows):
        raise Undecided(_RAGGED)
    return cells
