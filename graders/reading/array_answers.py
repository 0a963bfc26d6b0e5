"""Finds a number, a vector or a matrix among its labels and working, and puts it together from its entries."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from generator.answers.answer import Called
from generator.keyboard import even_out
from generator.matrices import Pair, flatten, reshape, transpose
from generator.text import Text
from graders.reading.arithmetic import EMPTY
from graders.reading.array_cleanup import undress, with_empty_cells
from graders.reading.arrays import Cells, agreed, fits, is_whole, read_array
from graders.reading.brackets import closing
from graders.reading.habits.choosing import RIVALS, Candidates, Found, candidates, subscript, the_one
from graders.reading.habits.figures import scan_figures, with_signs
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.statements import Statement, is_worked_out
from graders.reading.parsing import Undecided

_MOST_STEPS = 4
_OR = re.compile(r"\bor\b|或者?")
# Figures and signs alone, or the date and time that a spreadsheet has made of them.
_BARE = re.compile(r"[-+*/^×÷√%.,;|&\\\d\se()\[\]{}□]*(:\d\d:\d\d)?")
_DECIMALS = re.compile(r"\[{0,2}-?[0-9](?:[-0-9,;\n\[\]]|\.[0-9]| (?=[-0-9\[]))*")
_TRAILING_OFF = re.compile(r"(?<=[\d)\]])[,;\n] ?\.{2,6}(?=[)\]]*$)")
# A number that is spelt out, and stands by itself: "11 (thirteen)".
_NUMBER_IN_WORDS = re.compile(
    r"(?i)(?:^|[,;(]) ?(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen"
    r"|[零一二三四五六七八九十]{1,3})(?: ?\(|\)|$)"
)
_TOTALS = re.compile("total|argmax|共")
_COLUMN = re.compile(r"(?i)\bcol|列$")
_ROW = re.compile(r"(?i)\brow|行")
_LABELS = ("own", "other", "symbol", "formula", "place")
_TWICE = Text("One name is given two values.", "同一个量写了两个值。")
_DISORDER = Text("The entries are named out of order.", "各分量的标号不是按顺序写的。")
_NO_FIT = Text("What was read does not have the size of the answer.", "识别出的内容与答案的大小不符。")


def _prepared(typed: str, wanted: Pair) -> str:
    # 3、4 is never 3.4, as 3,4 may be.
    text = with_signs(undress(even_out(typed.replace("、", ", "))))
    if wanted == (1, 1):
        return text
    text = re.sub(r"[<⟨]([-\d., ]+)[>⟩]", r"(\1)", text)
    # An array may trail off, or stop before its brackets are closed.
    text = _TRAILING_OFF.sub("", text)
    if _BARE.fullmatch(text) and text.startswith("[") and "(" not in text:
        text += "]" * (text.count("[") - text.count("]"))
    return with_empty_cells(re.sub(r" \(\d\d?×\d\d?\)$", "", text))


def _in_order(pieces: list[Statement], cells: list[Cells], wanted: Pair) -> list[Cells]:
    """Entries or rows that bear their numbers go where those say, and any that are left out are empty."""
    marks = [subscript(piece) for piece in pieces]
    sizes = {len(flatten(one)) for one in cells}
    if not all(marks) or len(set(marks)) < len(marks) or len(sizes) > 1:
        numbers = [int(mark[:9]) for mark in marks if mark]
        if numbers != sorted(numbers):
            raise Undecided(_DISORDER)
        return cells
    by_number = dict(sorted(zip((int(mark[:9]) for mark in marks), cells, strict=True)))
    count, rest = divmod(wanted[0] * wanted[1], max(sizes))
    if not rest and min(by_number) >= 1 and max(by_number) <= count:
        return [by_number.get(number, ((EMPTY,) * max(sizes),)) for number in range(1, max(by_number) + 1)]
    return list(by_number.values())


def _joined(pieces: list[Statement], cells: list[Cells], wanted: Pair) -> Cells:
    named = [(piece.label, piece.value) for piece in pieces if any(one.role in _LABELS for one in piece.before)]
    if len(set(named)) > len({label for label, _ in named}):
        raise Undecided(_TWICE)
    rows = [row for one in _in_order(pieces, cells, wanted) for row in one]
    if 1 in wanted:
        return (flatten(rows),)
    are_columns = all(any(one.role == "place" and _COLUMN.search(one.text) for one in piece.before) for piece in pieces)
    if are_columns and set(map(len, rows)) == {wanted[0]}:
        return transpose(rows)
    if wanted[1] and any(len(row) < wanted[1] for row in rows[:-1]):
        entries = flatten(rows)
        if len(entries) == wanted[0] * wanted[1] or all(len(row) == 1 for row in rows):
            return tuple(entries[at : at + wanted[1]] for at in range(0, len(entries), wanted[1]))
    return tuple(rows)


def _agreed(one: Cells, other: Cells) -> Cells | None:
    cells = [agreed(a, b) for a, b in zip(flatten(one), flatten(other), strict=True)]
    return None if None in cells else reshape([cell or Fraction(0) for cell in cells], len(one[0]))


def _is_a_count(statement: Statement) -> bool:
    is_total = any(_TOTALS.match(token.text.lower()) for token in statement.before)
    return is_total or (bool(statement.after) and statement.role == "value" and not statement.has("place"))


def _passed_over(found: Candidates, wanted: Pair) -> Iterator[Cells]:
    """The plain values that the answer was taken to supersede."""
    steps = [token.text for one in found.statements for token in one.before if token.role == "value"]
    for value in [*steps, *(one.value for one in found.statements[:-1])][-_MOST_STEPS:]:
        with suppress(Undecided):
            if is_worked_out(value) and is_whole(cells := read_array(value, wanted), wanted):
                yield cells


def _settled(found: Candidates, wanted: Pair) -> Cells:
    every = found.statements
    cells = [read_array(one.value, wanted) for one in every]
    wholes = [(one, array) for one, array in zip(every, cells, strict=True) if is_whole(array, wanted)]
    pieces = [(one, array) for one, array in zip(every, cells, strict=True) if not is_whole(array, wanted)]
    if len(every) == 1 and (wholes or not (_ROW.search(every[0].label) and 1 not in wanted)):
        return cells[0]
    if not wholes:
        if wanted == (1, 1) or any(one.is_aside for one in every):
            raise Undecided(RIVALS)
        return _joined(every, cells, wanted)
    answer = the_one(replace(found, statements=[one for one, _ in wholes]), [a for _, a in wholes], _agreed)
    last = wholes[-1][0]
    # "3 neurons" and "total 1" say something about a whole array, and are no rival to it.
    pieces = [(one, array) for one, array in pieces if not (len(flatten(array)) == 1 and _is_a_count(one))]
    if last.label and any(one.label == last.label and one.links for one, _ in pieces):
        raise Undecided(_TWICE)
    if pieces and not (last is every[-1] and (last.concludes or last.role == "own" or all(p.links for p, _ in pieces))):
        rest = _joined([one for one, _ in pieces], [array for _, array in pieces], wanted)
        if not (is_whole(rest, wanted) and _agreed(rest, answer)):
            raise Undecided(RIVALS)
    return answer


def _check_shape(text: str, cells: Cells, wanted: Pair) -> None:
    """What has the wrong shape may be two answers, or one that was cut in the wrong places."""
    if not wanted[1] or is_whole(cells, wanted):
        return
    too_many = len(flatten(cells)) > wanted[0] * wanted[1]
    is_enclosed = text[:1] in "([{" and closing(text, 0) == len(text)
    if not is_enclosed and (
        (wanted == (1, 1) and len(cells) == 1) or (too_many and all(fits((1, len(row)), wanted) for row in cells))
    ):
        raise Undecided(RIVALS)
    if too_many and (EMPTY in flatten(cells) or re.search(r"\.\d{3} \d{3}", text)):
        raise Undecided(_NO_FIT)


def _among_words(text: str, wanted: Pair, called: Called) -> Found[Cells]:
    if _NUMBER_IN_WORDS.search(text):
        raise Undecided(RIVALS)
    found = candidates(text, scan_figures, called)
    cells = _settled(found, wanted)
    if len(found.statements) == 1:
        _check_shape(found.statements[0].value, cells, wanted)
    elif len(flatten(cells)) > wanted[0] * wanted[1] > 0:
        raise Undecided(_NO_FIT)
    doubt = found.doubt
    if not is_whole(cells, wanted):
        doubt = doubt or found.set_aside
    return Found(cells, doubt, tuple(_passed_over(found, wanted)))


def _earlier_steps(typed: str, wanted: Pair, called: Called) -> tuple[Cells, ...]:
    with suppress(Undecided):
        if re.search("[=≈＝]", typed):
            return tuple(_passed_over(candidates(_prepared(typed, wanted), scan_figures, called), wanted))
    return ()


def find_array(typed: str, wanted: Pair, called: Called) -> Found[Cells]:
    """The rows may be fewer or shorter than `wanted`, where the answer is unfinished."""
    # Most answers are bare decimals, and have no habits to look for.
    if _DECIMALS.fullmatch(typed):
        with suppress(Undecided):
            if is_whole(cells := read_array(typed, wanted), wanted):
                return Found(cells)
    numbered = without_list_numbers(typed)
    # 1、5 over 2、3 is a matrix if one is wanted, but (1)5 is never a product at the head of a list.
    spellings = dict.fromkeys(
        [typed, numbered] if re.match(r"\s*\d+\b(?![.．、] ?[(\[（])", typed) else [numbered, typed]
    )
    for spelling in spellings:
        with suppress(Undecided):
            if is_whole(cells := read_array(_prepared(spelling, wanted), wanted), wanted):
                return Found(cells, None, _earlier_steps(spelling, wanted, called))
    text = _prepared(numbered, wanted)
    if _BARE.fullmatch(text):
        cells = read_array(text, wanted)
        _check_shape(text, cells, wanted)
        return Found(cells)
    if len(ways := _OR.split(text)) == 2:
        # "1/2 or 0.5" is one answer.
        with suppress(Undecided):
            first, second = (_among_words(way, wanted, called) for way in ways)
            are_whole = is_whole(first.reply, wanted) and is_whole(second.reply, wanted)
            if are_whole and (same := _agreed(first.reply, second.reply)):
                return Found(same, first.doubt or second.doubt)
    return _among_words(text, wanted, called)
