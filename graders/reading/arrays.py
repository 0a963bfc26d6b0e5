"""Reads a number, a vector or a matrix in any notation. The wanted shape settles what a space means."""

import re
from collections.abc import Iterator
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
from graders.reading.array_cleanup import unambiguous
from graders.reading.parsing import Undecided, grammar, stopped

Cells = tuple[tuple[Fraction, ...], ...]
Spacing = Literal["matlab", "arithmetic", "every-sign"]

_ENDS = {"EMPTY", "NUMBER", "E", "INFINITY", "_CLOSE", "_TRANSPOSED", "_PERCENT"}
_STARTS = {"EMPTY", "NUMBER", "E", "INFINITY", "_OPEN", "_ROOT", "FUNCTION", "_FRACTION"}
_GLOSSED = re.compile(r"([-+]?[\d./]+) ?\((?:[=≈] ?)?((?:[^()]|\([^()]*\))+)\)")
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(\d+),(\d+)(?![\d.])")
_DECIMAL = r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?"
_ROW = rf"{_DECIMAL}(?:(?:, ?| ){_DECIMAL})*"
_ROWS = rf"{_ROW}(?:[;\n] ?{_ROW})*"
_PLAIN = re.compile(rf"{_ROWS}|\[{_ROWS}\]|\({_ROW}\)|\[{_ROW}\]\^T|\[\[{_ROW}\](?:, ?\[{_ROW}\])*\]")
_TWO_IN_ONE = re.compile(
    rf"(?:^[(\[{{]*|(?<=[,;\n&=≈\[])|(?<=\d ))[ (\[]?({_DECIMAL})(?: ?/ ?({_DECIMAL})|\(({_DECIMAL})\))"
    r"(?=[)\]}]{0,3}(?:$|[,;\n]| ?&| -?\d))"
)
_ONE_OR_TWO = Text("“{text}” may be one value or two answers.", "“{text}”可能是一个值，也可能是两个答案。")
_SEVERAL = Text("The comma or space may or may not split the number.", "无法确定逗号或空格是否把数分开。")
_COMMAS = Text("A comma may be a decimal point here.", "这里的逗号可能是小数点。")
_RAGGED = Text("The rows are not all the same length.", "各行的元素个数不一致。")


def fits(found: Pair, wanted: Pair) -> bool:
    """A vector may be a row or a column."""
    return found == wanted or (1 in wanted and found == wanted[::-1])


def is_whole(cells: Cells, wanted: Pair) -> bool:
    return fits(shape(cells), wanted) and len(set(map(len, cells))) == 1


def agreed(one: Fraction, other: Fraction) -> Fraction | None:
    """The more exact of two ways to write one value. 3 is no way to write 3.4."""
    coarse, fine = sorted((one, other), key=places_of)
    is_rounding = coarse.denominator > 1 and round_half_up(fine, min(places_of(coarse), 20)) == coarse
    return fine if is_rounding or coarse == fine else None


def _is_gap(text: str, before: Token, token: Token, spacing: Spacing) -> bool:
    if before.type not in _ENDS or (before == "}" and token == "{"):
        return False
    if before.end_pos == token.start_pos:
        return f"{before}{token}" == "]["
    if token.type in ("_PLUS", "_MINUS"):
        return spacing == "every-sign" or (spacing == "matlab" and not text.startswith(" ", token.end_pos))
    return token.type == "NUMBER" or (token.type in _STARTS and spacing != "arithmetic")


def _evaluate(text: str, spacing: Spacing) -> Value:
    parser = grammar("arrays").parse_interactive(text)
    before = None
    try:
        for token in parser.lexer_thread.lex(None):  # type: ignore[no-untyped-call]
            if before and _is_gap(text, before, token, spacing):
                parser.feed_token(Token.new_borrow_pos("_GAP", " ", token))
            parser.feed_token(before := token)
        return Arithmetic().transform(parser.feed_token(Token("$END", "")))
    except UnexpectedInput as error:
        raise stopped(text, error) from None
    except VisitError as error:
        raise error.orig_exc from None


def _plain_cells(text: str) -> Cells | None:
    """Rows of bare decimals, which most answers are, without the cost of the grammar."""
    if not _PLAIN.fullmatch(text):
        return None
    rows = [re.findall(_DECIMAL, row) for row in re.split(r"[;\n\])]", text)]
    cells = tuple(tuple(map(_decimal, row)) for row in rows if row)
    # The grammar reads a column of lone numbers as one row.
    return cells if len(set(map(len, cells))) == 1 and (len(cells) == 1 or len(cells[0]) > 1) else None


@lru_cache(maxsize=4096)
def _decimal(text: str) -> Fraction:
    return Fraction(text)


def _refuse_two_in_one(text: str) -> None:
    """Stop at 0 / 64, 11/1 or 0(3): it comes to one of its own two numbers, so it may be a choice between them.

    A divisor that other entries share, as in 0/2, 1/2, 4/2, is a divisor.
    """
    divisors = re.findall(rf"/ ?({_DECIMAL})", text)
    for found in _TWO_IN_ONE.finditer(text):
        first, second = Fraction(found[1]), Fraction(found[2] or found[3])
        if first == second or (found[2] and (not second or divisors.count(found[2]) > 1)):
            continue
        if (first / second if found[2] else first * second) in (first, second):
            raise Undecided(_ONE_OR_TWO.format(text=found[0].strip()))


def _cells(text: str, spacing: Spacing) -> Cells:
    if spacing == "matlab" and (plain := _plain_cells(text)):
        return plain
    _refuse_two_in_one(text)
    value = _evaluate(text, spacing)
    items = value if isinstance(value, tuple) else (value,)
    has_rows = any(isinstance(item, tuple) for item in items)
    rows = tuple(item if isinstance(item, tuple) else (item,) for item in items) if has_rows else (items,)
    if any(isinstance(cell, tuple) for row in rows for cell in row):
        raise Undecided(_RAGGED)
    return cast(Cells, rows)


def _spellings(text: str, wanted: Pair) -> Iterator[str]:
    """The plain reading first, then those that count only if they give the wanted shape."""
    yield text
    if wanted != (1, 1) and "|" in text:
        yield re.sub(r"(?m)^ ?\||\| ?$", "", text).replace("|", "," if "\n" in text else ";")
    if 1 not in wanted and " / " in text:
        yield text.replace(" / ", ";")


def _fitting(text: str, wanted: Pair) -> Cells | None:
    spacings: tuple[Spacing, ...] = ("matlab", "arithmetic", "every-sign") if " " in text else ("matlab",)
    for spelling in _spellings(text, wanted):
        for spacing in spacings:
            with suppress(Undecided):
                if is_whole(cells := _cells(spelling, spacing), wanted):
                    return cells
    return None


def _one_number(number: str) -> str:
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?|[-+]?\d+[.,]? [\d/.]+", number):
        raise Undecided(_SEVERAL)
    return number.replace(",", ".") if re.fullmatch(r"[-+]?\d+,\d+", number) else number


def _without_gloss(text: str) -> str:
    """4.889 (44/9) is one value written twice, and the longer way is the more exact."""
    if glossed := _GLOSSED.fullmatch(text):
        with suppress(Undecided):
            first, second = (_evaluate(way, "arithmetic") for way in glossed.groups())
            fine = agreed(first, second) if isinstance(first, Fraction) and isinstance(second, Fraction) else None
            if fine is not None and (" " in text or "." in text):
                return glossed[1 if fine == first else 2]
    return text


def read_array(value: str, wanted: Pair) -> Cells:
    """Read numbers that have no words among them. A matrix may have rows that stop short."""
    text = unambiguous(_without_gloss(value))
    if wanted == (1, 1):
        text = _one_number(text)
    if cells := _fitting(text, wanted):
        return cells
    if _DECIMAL_COMMA.search(text) and wanted != (1, 1):
        with_points = _DECIMAL_COMMA.sub(r"\1.\2", text)
        if not re.search(r"\d\.\d+,\d|\[ ?\[", with_points) and _fitting(with_points, wanted):
            raise Undecided(_COMMAS)
    cells = _cells(text, "matlab")
    widths = set(map(len, cells))
    if len(widths) > 1 and wanted[1] and (1 in wanted or max(widths) > wanted[1] or len(cells) > wanted[0]):
        raise Undecided(_RAGGED)
    return cells
