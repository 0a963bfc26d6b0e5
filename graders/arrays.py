"""Reads a number, a vector or a matrix as people type it. The wanted shape settles what a space means."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Literal, cast

from lark import Token, UnexpectedInput
from lark.exceptions import VisitError

from generator.keyboard import HEDGE, even_out, without_lead_in, without_prose
from generator.matrices import Pair, shape
from generator.real import places_of, round_half_up
from generator.text import Text
from graders.arithmetic import Arithmetic, Value
from graders.array_dress import counts_up, undress
from graders.reading import Undecided, grammar, stopped

Cells = tuple[tuple[Fraction, ...], ...]
Spacing = Literal["matlab", "arithmetic", "every-sign"]

_ENDS = {"NUMBER", "E", "INFINITY", "_CLOSE", "_TRANSPOSED", "_PERCENT"}
_STARTS = {"NUMBER", "E", "INFINITY", "_OPEN", "_ROOT", "FUNCTION", "_FRACTION"}
_NAME = r"\\?[^\W\d]\w{0,20}(?:[_^]?(?:\{[\w,()]{1,9}\}|\([\w,]{1,9}\)|\[[\w,]{1,9}\])|[_^]\w{1,3}){0,3}"
_LABEL = re.compile(rf"(?:^|(?<=[,;\n(\[{{ ]))(?!e[ ^=≈]|exp|ln|tanh|\\?(?:sqrt|sin\(|cos\())({_NAME}) ?[=≈:] ?")
_WORKING = re.compile(r"(?s)^.*(?:[=≈:]|\\approx)")
_LINE_NUMBER = re.compile(r"(?m)^ ?(\d\d?)[.)] ")
_GLOSSED = re.compile(r"([-+]?[\d./]+) ?\((?:[=≈] ?)?([^()]+)\)")
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(\d+),(\d+)(?![\d.])")
_DECIMAL = r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?"
_ROW = rf"{_DECIMAL}(?:(?:, ?| ){_DECIMAL})*"
_ROWS = rf"{_ROW}(?:[;\n] ?{_ROW})*"
_PLAIN = re.compile(rf"{_ROWS}|\[{_ROWS}\]|\({_ROW}\)|\[{_ROW}\]\^T|\[\[{_ROW}\](?:, ?\[{_ROW}\])*\]")
_SEVERAL = Text("The comma or space may or may not split the number.", "无法确定逗号或空格是否把数分开。")
_COMMAS = Text("A comma may be a decimal point here.", "这里的逗号可能是小数点。")
_RAGGED = Text("The rows are not all the same length.", "各行的元素个数不一致。")
_TWICE = Text("One name is given two values.", "同一个量写了两个值。")
_DISORDER = Text("The entries are named out of order.", "各分量的标号不是按顺序写的。")


def fits(found: Pair, wanted: Pair) -> bool:
    """A vector may be a row or a column."""
    return found == wanted or (1 in wanted and found == wanted[::-1])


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


def _cells(text: str, spacing: Spacing) -> Cells:
    if spacing == "matlab" and (plain := _plain_cells(text)):
        return plain
    value = _evaluate(text, spacing)
    items = value if isinstance(value, tuple) else (value,)
    rows = items if all(isinstance(item, tuple) for item in items) else (items,)
    cells = cast(Cells, rows)
    if len(set(map(len, cells))) > 1 or any(isinstance(cell, tuple) for row in cells for cell in row):
        raise Undecided(_RAGGED)
    return cells


def _without_labels(text: str) -> str:
    names = _LABEL.findall(text)
    if len(set(names)) < len(names):
        raise Undecided(_TWICE)
    numbered = [[int(digits) for digits in re.findall(r"\d+", name)] for name in names]
    numbered = [numbers for numbers in numbered if numbers]
    if numbered != sorted(numbered):
        raise Undecided(_DISORDER)
    return _LABEL.sub("", text)


def _subscripts(size: Pair) -> list[str]:
    return [f"{i + 1}{j + 1}" for i in range(size[0]) for j in range(size[1])]


def _spellings(text: str, wanted: Pair) -> Iterator[str]:
    """The plain reading first, then those that count only if they give the wanted shape."""
    plain = _without_labels(text)
    yield plain
    names = _LABEL.findall(text)
    if _WORKING.match(text) and not HEDGE.search(text):
        yield _WORKING.sub("", text)
    if counts_up(_LINE_NUMBER.findall(plain)):
        yield _LINE_NUMBER.sub("", plain)
    if 1 not in wanted and ["".join(re.findall(r"\d", name)) for name in names] == _subscripts(wanted):
        entries = re.split("[,;\n] ?", plain)
        yield ";".join(",".join(entries[at : at + wanted[1]]) for at in range(0, len(entries), wanted[1]))
    if wanted != (1, 1) and "|" in plain:
        yield re.sub(r"(?m)^ ?\||\| ?$", "", plain).replace("|", "," if "\n" in plain else ";")
    if 1 not in wanted and " / " in plain:
        yield plain.replace(" / ", ";")


def _fitting(text: str, wanted: Pair) -> Cells | None:
    spacings: tuple[Spacing, ...] = ("matlab", "arithmetic", "every-sign") if " " in text else ("matlab",)
    for spelling in _spellings(text, wanted):
        for spacing in spacings:
            with suppress(Undecided):
                if fits(shape(cells := _cells(spelling, spacing)), wanted):
                    return cells
    return None


def _one_number(text: str) -> str:
    number = _LABEL.sub("", text)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?|[-+]?\d+[.,]? [\d/.]+", number):
        raise Undecided(_SEVERAL)
    return number.replace(",", ".") if re.fullmatch(r"[-+]?\d+,\d+", number) else text


def _without_gloss(text: str) -> str:
    """4.889 (44/9) is one value written twice, and the longer way is the more exact."""
    if glossed := _GLOSSED.fullmatch(text):
        with suppress(Undecided):
            first, second = (_evaluate(way, "arithmetic") for way in glossed.groups())
            if isinstance(first, Fraction) and isinstance(second, Fraction):
                coarse, fine = sorted((first, second), key=places_of)
                if round_half_up(fine, min(places_of(coarse), 20)) == coarse and (" " in text or "." in text):
                    return glossed[1 if fine == first else 2]
    return text


def read_array(typed: str, wanted: Pair) -> Cells:
    text = undress(_without_gloss(without_prose(without_lead_in(even_out(typed)))))
    if wanted == (1, 1):
        text = _one_number(text)
    if cells := _fitting(text, wanted):
        return cells
    if _DECIMAL_COMMA.search(text) and wanted != (1, 1):
        with_points = _DECIMAL_COMMA.sub(r"\1.\2", text)
        if not re.search(r"\d\.\d+,\d|\[ ?\[", with_points) and _fitting(with_points, wanted):
            raise Undecided(_COMMAS)
    return _cells(_without_labels(text), "matlab")
