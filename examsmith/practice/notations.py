"""The notations of the solver's form, where a student types in a problem of her own.

Each reads what is typed into one box, such as a matrix or a tree, and writes an example back into it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from examsmith.files.yaml_source import YamlSource
from generator.answers.answer import PartNames
from generator.errors import InputError, brief
from generator.matrices import flatten, reshape
from generator.text import Text
from graders.numeric.numbers import ANY_SHAPE
from graders.reading.arithmetic import EMPTY, INFINITY
from graders.reading.array_answers import find_array
from graders.reading.parsing import Undecided, check_limits

# An empty line, or the gap in [[1, 2]], [[3, 4]].
_BETWEEN_MATRICES = re.compile(r"\n\s*\n|(?<=\]\])[\s,]*(?=\[\[)")
_END_OF_ROW = re.compile(r"[\n;\])]|\\\\")
_CHINESE = str.maketrans("、【】", ",[]")


@dataclass(frozen=True)
class Notation:
    """How the text of one box is read and written, and the help that is shown under it."""

    read: Callable[[str], object]
    write: Callable[[Any], str]
    help: Text = Text("", "")  # noqa: RUF009 (it is frozen)
    tall: bool = False
    """Whether the box has several lines."""


def _ascii(text: str) -> str:
    """Replace full-width characters by ASCII. NFKC on the whole text would also turn 10² into 102."""
    return re.sub("[\uff01-\uff5e\u3000]", lambda char: normalize("NFKC", char[0]), text).translate(_CHINESE)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _read_matrix(text: str) -> list[list[str]]:
    """Read rows of numbers in any notation in which a student may write a matrix as an answer."""
    try:
        check_limits(text)
        found = find_array(text, ANY_SHAPE, PartNames())
        if found.doubt:
            raise Undecided(found.doubt)
    except Undecided as doubt:
        raise InputError(doubt.reason) from None
    cells = flatten(found.reply)
    if any(cell == EMPTY or abs(cell) == INFINITY for cell in cells):
        raise InputError(Text("every entry should be a finite number", "每个元素都应是有限的数"))
    # An answer's column of lone numbers is read as one row, but here it is a matrix of one column.
    is_column = sum(any(map(str.isdigit, row)) for row in _END_OF_ROW.split(_ascii(text))) == len(cells)
    return [list(map(str, row)) for row in (reshape(cells, 1) if is_column else found.reply)]


def _read_row(text: str) -> list[str]:
    """Split a list of entries. They may be words, as in the goal "1 any" of a puzzle."""
    return re.findall(r"[^\s,;()\[\]]+", re.sub(r"(?<=\d) ?[x×] ?(?=\d)", " ", _ascii(text)))


def _read_sides(text: str) -> str | list[str]:
    """Read a size: one number, or two such as 2x3."""
    sides = _read_row(text)
    return sides[0] if len(sides) == 1 else sides


def _write_row(row: object) -> str:
    return " ".join(map(str, row)) if isinstance(row, list) else str(row)


def _write_matrix(rows: list[Any]) -> str:
    return "\n".join(map(_write_row, rows))


def _read_stack(text: str) -> object:
    """Read one matrix, or one for each channel."""
    text = _ascii(text).strip()
    if re.match(r"\[\s*\[\s*\[", text):
        text = text[1:].removesuffix("]")
    matrices = [_read_matrix(piece) for piece in _BETWEEN_MATRICES.split(text) if piece.strip()]
    return matrices[0] if len(matrices) == 1 else matrices


def _write_stack(value: list[Any]) -> str:
    return "\n\n".join(map(_write_matrix, value if isinstance(value[0][0], list) else [value]))


def _read_words(text: str) -> list[str]:
    """Read one item a line, or one line of plain names with commas. In a formula a comma does not divide."""
    if re.fullmatch(r"[\w ,'-]+", _ascii(text)):
        return [word.strip() for word in _ascii(text).split(",") if word.strip()]
    return _lines(text)


def _write_words(words: list[object]) -> str:
    is_plain = all(re.fullmatch(r"[\w-]+", str(word)) for word in words)
    return (", " if is_plain else "\n").join(map(str, words))


def _read_table(text: str) -> list[list[str]]:
    rows = [line.strip("()[] ") for line in _lines(_ascii(text).replace(";", "\n"))]
    return [[cell.strip() for cell in row.split("," if "," in row else None)] for row in rows]


def _read_pairs(text: str) -> dict[str, str]:
    """Read lines of NAME: VALUE. Pairs whose values are numbers may share a line."""
    pairs: dict[str, str] = {}
    for line in _lines(text):
        entries = re.split("[,;]", _ascii(line).rstrip(",;"))
        is_list = all(re.fullmatch(r" *\w+ ?[:=] ?[-\d./]+ *", entry) for entry in entries)
        for entry in entries if is_list else [line]:
            name, *value = (piece.strip() for piece in re.split("[:=：]", entry, maxsplit=1))
            if not value or name in pairs:
                raise InputError(
                    Text(
                        f"'{brief(entry)}' should be NAME: VALUE, with each name once",
                        f"“{brief(entry)}”应写成“名称: 值”，且名称不能重复",
                    )
                )
            pairs[name] = value[0]
    return pairs


def _read_tree(text: str) -> object:
    """Read a tree of numbers in nested brackets. With no brackets, each line holds one node's children."""
    if not re.search(r"[(\[]", text := _ascii(text)):
        text = "".join(f"[{line}]" for line in _lines(text.replace(";", "\n")))
    pieces = re.findall(r"[\[\]]|[^\s,\[\]]+", text.replace("(", "[").replace(")", "]"))
    if pieces.count("[") != pieces.count("]"):
        raise InputError(Text("the brackets do not pair up", "括号不配对"))
    for piece in pieces:
        if not re.fullmatch(r"[\[\]]|[-−+]?[\d./]+", piece):
            raise InputError(Text(f"'{brief(piece)}' is not a number", f"“{brief(piece)}”不是数"))
    try:
        data = YamlSource(f"[{','.join(pieces)}]".replace("[,", "["), "").data
    except InputError:
        raise InputError(
            Text("the brackets do not pair up, or are nested too deep", "括号不配对，或嵌套过深")
        ) from None
    return data[0] if isinstance(data, list) and len(data) == 1 else data


SCALAR = Notation(str.strip, str)
PROSE = Notation(str.strip, str, tall=True)
NUMBER = Notation(lambda text: _ascii(text).strip(), str)
ROW = Notation(_read_row, _write_row, Text("With spaces between the numbers.", "各数之间用空格分开。"))
SIDES = Notation(
    _read_sides,
    _write_row,
    Text("One number, or rows and columns.", "一个数，或者行、列两个数。"),
)
MATRIX = Notation(_read_matrix, _write_matrix, Text("One row a line.", "矩阵每行写一行。"), tall=True)
STACK = Notation(
    _read_stack,
    _write_stack,
    Text("One row a line, and an empty line between channels.", "矩阵每行写一行，通道之间空一行。"),
    tall=True,
)
WORDS = Notation(
    _read_words,
    _write_words,
    Text("One a line, or plain names with commas.", "每行一项；简单的名称也可用逗号分开。"),
    tall=True,
)
TABLE = Notation(
    _read_table,
    lambda rows: "\n".join(", ".join(map(str, row)) for row in rows),
    Text("One a line, with commas inside it.", "每行一项，行内用逗号分开。"),
    tall=True,
)
PAIRS = Notation(
    _read_pairs,
    lambda pairs: "\n".join(f"{name}: {value}" for name, value in pairs.items()),
    Text("One a line, as NAME: VALUE.", "每行一项，写成“名称: 值”。"),
    tall=True,
)
NESTED = Notation(
    _read_tree,
    lambda tree: str(tree).replace("'", ""),
    Text(
        "The leaves' values, with brackets around each node's children.",
        "写出叶节点的值，每个节点的子节点用方括号括起来。",
    ),
    tall=True,
)
