"""Finds a number, a vector or a matrix in an answer that may hold labels, working and remarks too.

`find_array` tries the simplest reading first: the whole text as one array. Failing that, `habits` picks out the
statements that give the answer. Each may hold the whole array ("z = (3, 5)") or a piece of it ("z1 = 3, z2 = 5").
`wanted` is the shape that the problem asks for, as (rows, columns). With 0 columns, any shape will do.
"""

import re
from contextlib import suppress
from dataclasses import replace

from generator.answers.answer import PartNames
from generator.keyboard import even_out
from generator.matrices import Pair, flatten, reshape, transpose
from generator.text import Text
from graders.reading.arithmetic import EMPTY
from graders.reading.array_cleanup import with_empty_cells, without_markup
from graders.reading.arrays import Cells, has_shape, more_exact_if_same, read_array, shape_fits
from graders.reading.brackets import end_of_bracket
from graders.reading.habits.choosing import RIVALS, Candidates, Found, find_candidates, single_answer, subscript_of
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.numbers import scan_numbers, words_to_signs
from graders.reading.habits.statements import Statement, is_worked_out
from graders.reading.parsing import Undecided

_MOST_STEPS = 4
_LONGEST_SUBSCRIPT = 9
_OR = re.compile(r"\bor\b|或者?")
# Digits and signs alone, or the date and time that a spreadsheet has made of them.
_NO_WORDS = re.compile(r"[-+*/^×÷√%.,;|&\\\d\se()\[\]{}□]*(:\d\d:\d\d)?")
# Decimals and separators alone, which need no clean-up: [[1, -2.5], [3, 4]]
_BARE_DECIMALS = re.compile(r"\[{0,2}-?[0-9](?:[-0-9,;\n\[\]]|\.[0-9]| (?=[-0-9\[]))*")
# <1, 2>
_IN_ANGLE_BRACKETS = re.compile(r"[<⟨]([-\d., ]+)[>⟩]")
# The end of [1, 2, ...]
_TRAILING_OFF = re.compile(r"(?<=[\d)\]])[,;\n] ?\.{2,6}(?=[)\]]*$)")
# The end of [1 2; 3 4] (2×2)
_SIZE_AT_END = re.compile(r" \(\d\d?×\d\d?\)$")
# A number that is spelt out, and stands by itself: "11 (thirteen)".
_NUMBER_IN_WORDS = re.compile(
    r"(?i)(?:^|[,;(]) ?(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen"
    r"|[零一二三四五六七八九十]{1,3})(?: ?\(|\)|$)"
)
# One long decimal in groups of three, or two numbers: 0.123 456
_GROUPED_DIGITS = re.compile(r"\.\d{3} \d{3}")
# A number at the start of the text, unless it plainly numbers a list, as in "1. (3, 5)".
_OPENING_NUMBER = re.compile(r"\s*\d+\b(?![.．、] ?[(\[（])")
_TOTAL = re.compile("total|argmax|共")
_COLUMN = re.compile(r"(?i)\bcol|列$")
_ROW = re.compile(r"(?i)\brow|行")
_LABEL_ROLES = ("own", "other", "symbol", "formula", "place")

_TWICE = Text("One name is given two values.", "同一个量写了两个值。")
_DISORDER = Text("The entries are named out of order.", "各分量的标号不是按顺序写的。")
_NO_FIT = Text("What was read does not have the size of the answer.", "识别出的内容与答案的大小不符。")


def _clean_up(typed: str, wanted: Pair) -> str:
    """Bring the text into the notation that the grammar reads."""
    # The space keeps 3、4 from being read as 3.4, as 3,4 may be.
    text = words_to_signs(without_markup(even_out(typed.replace("、", ", "))))
    if wanted == (1, 1):
        return text
    text = _IN_ANGLE_BRACKETS.sub(r"(\1)", text)
    # An array may trail off, or stop before its brackets are closed.
    text = _TRAILING_OFF.sub("", text)
    if _NO_WORDS.fullmatch(text) and text.startswith("[") and "(" not in text:
        text += "]" * (text.count("[") - text.count("]"))
    return with_empty_cells(_SIZE_AT_END.sub("", text))


def _sort_by_subscript(statements: list[Statement], pieces: list[Cells], wanted: Pair) -> list[Cells]:
    """Put pieces such as z1 and z3 where their numbers say. A piece that is left out, z2, becomes empty cells."""
    subscripts = [subscript_of(statement) for statement in statements]
    numbers = [int(digits[:_LONGEST_SUBSCRIPT]) for digits in subscripts if digits]
    sizes = {len(flatten(piece)) for piece in pieces}
    if not all(subscripts) or len(set(subscripts)) < len(subscripts) or len(sizes) > 1:
        # The numbers cannot place every piece, so the pieces stay in the order in which they were written.
        if numbers != sorted(numbers):
            raise Undecided(_DISORDER)
        return pieces
    (size,) = sizes
    by_number = dict(sorted(zip(numbers, pieces, strict=True)))
    places, cells_left_over = divmod(wanted[0] * wanted[1], size)
    if not cells_left_over and min(numbers) >= 1 and max(numbers) <= places:
        empty_piece = ((EMPTY,) * size,)
        return [by_number.get(number, empty_piece) for number in range(1, max(numbers) + 1)]
    return list(by_number.values())


def _join_pieces(statements: list[Statement], pieces: list[Cells], wanted: Pair) -> Cells:
    """Put one array together from statements that each give an entry, a row or a column of it."""
    height, width = wanted
    value_of: dict[str, str] = {}
    are_columns = True
    for statement in statements:
        is_labelled = any(token.role in _LABEL_ROLES for token in statement.before)
        if is_labelled and value_of.setdefault(statement.label, statement.value) != statement.value:
            raise Undecided(_TWICE)
        if not any(token.role == "place" and _COLUMN.search(token.text) for token in statement.before):
            are_columns = False
    rows = flatten(_sort_by_subscript(statements, pieces, wanted))
    entries = flatten(rows)
    if 1 in wanted:
        return (entries,)
    if are_columns and set(map(len, rows)) == {height}:
        return transpose(rows)
    are_less_than_rows = any(len(row) < width for row in rows[:-1])
    if are_less_than_rows and (len(entries) == height * width or all(len(row) == 1 for row in rows)):
        return reshape(entries, width)
    return rows


def _agreed_array(one: Cells, other: Cells) -> Cells | None:
    """Return the more exact cells of two ways to write one array, or None if they are different arrays."""
    cells = []
    for a, b in zip(flatten(one), flatten(other), strict=True):
        cell = more_exact_if_same(a, b)
        if cell is None:
            return None
        cells.append(cell)
    return reshape(cells, len(one[0]))


def _describes_the_array(statement: Statement, cells: Cells) -> bool:
    """Say whether one number only tells something about the array, as "3 neurons" and "total 1" do."""
    is_total = any(_TOTAL.match(token.text.lower()) for token in statement.before)
    is_count = bool(statement.after) and statement.role == "value" and not statement.has("place")
    return len(flatten(cells)) == 1 and (is_total or is_count)


def _values_in_working(found: Candidates, wanted: Pair) -> tuple[Cells, ...]:
    """Return the last few values of the wanted shape that were taken for steps on the way to the answer."""
    steps = [token.text for statement in found.statements for token in statement.before if token.role == "value"]
    steps += [statement.value for statement in found.statements[:-1]]
    values = []
    for step in filter(is_worked_out, steps[-_MOST_STEPS:]):
        with suppress(Undecided):
            values.append(read_array(step, wanted))
    return tuple(cells for cells in values if has_shape(cells, wanted))


def _choose_or_join(found: Candidates, wanted: Pair) -> Cells:
    """Return the one array that the statements give: a whole one among them, or else their pieces joined."""
    statements = found.statements
    whole_statements, wholes, piece_statements, pieces = [], [], [], []
    for statement in statements:
        cells = read_array(statement.value, wanted)
        if has_shape(cells, wanted):
            whole_statements.append(statement)
            wholes.append(cells)
        else:
            piece_statements.append(statement)
            pieces.append(cells)
    if wholes:
        answer = single_answer(replace(found, statements=whole_statements), wholes, _agreed_array)
        others = [pair for pair in zip(piece_statements, pieces, strict=True) if not _describes_the_array(*pair)]
        if others:
            _refuse_rival_pieces(others, whole_statements[-1], statements[-1], answer, wanted)
        return answer
    is_row_of_matrix = _ROW.search(statements[0].label) and 1 not in wanted
    if len(statements) == 1 and not is_row_of_matrix:
        return pieces[0]
    if wanted == (1, 1) or any(statement.is_aside for statement in statements):
        raise Undecided(RIVALS)
    return _join_pieces(statements, pieces, wanted)


def _refuse_rival_pieces(
    pieces: list[tuple[Statement, Cells]], answering: Statement, last: Statement, answer: Cells, wanted: Pair
) -> None:
    """Raise Undecided unless the pieces beside a whole answer lead up to it, or add up to the same array."""
    statements = [statement for statement, _ in pieces]
    if answering.label and any(statement.label == answering.label and statement.links for statement in statements):
        raise Undecided(_TWICE)
    are_steps = all(statement.links for statement in statements)
    if answering is last and (answering.concludes or answering.role == "own" or are_steps):
        return
    joined = _join_pieces(statements, [cells for _, cells in pieces], wanted)
    if not (has_shape(joined, wanted) and _agreed_array(joined, answer)):
        raise Undecided(RIVALS)


def _refuse_doubtful_shape(text: str, cells: Cells, wanted: Pair) -> None:
    """Raise Undecided if an array of the wrong shape may be two answers, or one that was cut in the wrong places."""
    height, width = wanted
    if not width or has_shape(cells, wanted):
        return
    has_too_many = len(flatten(cells)) > height * width
    is_enclosed = text[:1] in "([{" and end_of_bracket(text, 0) == len(text)
    is_list_of_numbers = wanted == (1, 1) and len(cells) == 1
    is_list_of_vectors = has_too_many and all(shape_fits((1, len(row)), wanted) for row in cells)
    if not is_enclosed and (is_list_of_numbers or is_list_of_vectors):
        raise Undecided(RIVALS)
    if has_too_many and (EMPTY in flatten(cells) or _GROUPED_DIGITS.search(text)):
        raise Undecided(_NO_FIT)


def _find_among_words(text: str, wanted: Pair, called: PartNames) -> Found[Cells]:
    if _NUMBER_IN_WORDS.search(text):
        raise Undecided(RIVALS)
    found = find_candidates(text, scan_numbers, called)
    cells = _choose_or_join(found, wanted)
    if len(found.statements) == 1:
        _refuse_doubtful_shape(found.statements[0].value, cells, wanted)
    elif len(flatten(cells)) > wanted[0] * wanted[1] > 0:
        raise Undecided(_NO_FIT)
    doubt = found.doubt
    if not has_shape(cells, wanted):
        doubt = doubt or found.set_aside
    return Found(cells, doubt, _values_in_working(found, wanted))


def _read_as_one_array(typed: str, wanted: Pair, called: PartNames) -> Found[Cells] | None:
    """Read the whole text as one array of the wanted shape, perhaps at the end of a chain such as 2×3 = 6."""
    try:
        text = _clean_up(typed, wanted)
        cells = read_array(text, wanted)
    except Undecided:
        return None
    if not has_shape(cells, wanted):
        return None
    if re.search("[=≈＝]", typed):
        with suppress(Undecided):
            return Found(cells, None, _values_in_working(find_candidates(text, scan_numbers, called), wanted))
    return Found(cells)


def find_array(typed: str, wanted: Pair, called: PartNames) -> Found[Cells]:
    """Find the array that the student gives as the answer. If it is unfinished, its rows are fewer or shorter."""
    # Most answers are bare decimals, and take this short cut.
    if _BARE_DECIMALS.fullmatch(typed):
        with suppress(Undecided):
            cells = read_array(typed, wanted)
            if has_shape(cells, wanted):
                return Found(cells)
    unnumbered = without_list_numbers(typed)
    # 1、5 over 2、3 is a matrix if one is wanted, but (1)5 is never a product at the head of a list.
    spellings = [typed, unnumbered] if _OPENING_NUMBER.match(typed) else [unnumbered, typed]
    for spelling in dict.fromkeys(spellings):
        if found := _read_as_one_array(spelling, wanted, called):
            return found
    text = _clean_up(unnumbered, wanted)
    if _NO_WORDS.fullmatch(text):
        cells = read_array(text, wanted)
        _refuse_doubtful_shape(text, cells, wanted)
        return Found(cells)
    alternatives = _OR.split(text)
    if len(alternatives) == 2:
        # "1/2 or 0.5" is one answer.
        with suppress(Undecided):
            first, second = (_find_among_words(alternative, wanted, called) for alternative in alternatives)
            are_whole = has_shape(first.reply, wanted) and has_shape(second.reply, wanted)
            if are_whole and (same := _agreed_array(first.reply, second.reply)):
                return Found(same, first.doubt or second.doubt)
    return _find_among_words(text, wanted, called)
