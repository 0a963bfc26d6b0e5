"""How people type lists, matrices and trees into a box, and how an example is written back."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from examsmith.files.yaml_source import YamlSource
from generator.errors import InputError, brief
from generator.text import Text

_CHINESE = str.maketrans("、【】", ",[]")


@dataclass(frozen=True)
class Notation:
    read: Callable[[str], object]
    write: Callable[[Any], str]
    help: Text = Text("", "")  # noqa: RUF009 (it is frozen)
    tall: bool = False


def _ascii(text: str) -> str:
    """Only full-width forms: NFKC as a whole would turn 10² into 102."""
    return re.sub("[\uff01-\uff5e\u3000]", lambda char: normalize("NFKC", char[0]), text).translate(_CHINESE)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _row(text: str) -> list[str]:
    return re.findall(r"[^\s,;()\[\]]+", re.sub(r"(?<=\d) ?[x×] ?(?=\d)", " ", _ascii(text)))


def _write_row(row: object) -> str:
    return " ".join(map(str, row)) if isinstance(row, list) else str(row)


def _matrix(text: str) -> list[list[str]]:
    return [row for line in re.split(r"[\n;\]]", _ascii(text)) if (row := _row(line))]


def _write_matrix(rows: list[Any]) -> str:
    return "\n".join(map(_write_row, rows))


def _stack(text: str) -> object:
    matrices = [matrix for piece in re.split(r"\n[ \t]*\n|\][ \n]*\]", _ascii(text)) if (matrix := _matrix(piece))]
    return matrices[0] if len(matrices) == 1 else matrices


def _write_stack(value: list[Any]) -> str:
    return "\n\n".join(map(_write_matrix, value if isinstance(value[0][0], list) else [value]))


def _words(text: str) -> list[str]:
    """Commas divide one line of plain names. In a formula they mean something else."""
    if re.fullmatch(r"[\w ,'-]+", _ascii(text)):
        return [word.strip() for word in _ascii(text).split(",") if word.strip()]
    return _lines(text)


def _write_words(words: list[object]) -> str:
    is_plain = all(re.fullmatch(r"[\w-]+", str(word)) for word in words)
    return (", " if is_plain else "\n").join(map(str, words))


def _table(text: str) -> list[list[str]]:
    rows = [line.strip("()[] ") for line in _lines(_ascii(text).replace(";", "\n"))]
    return [[cell.strip() for cell in row.split("," if "," in row else None)] for row in rows]


def _pairs(text: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for line in _lines(text):
        entries = re.split("[,;]", _ascii(line).rstrip(",;"))
        is_list = all(re.fullmatch(r" *\w+ ?[:=] ?[-\d./]+ *", entry) for entry in entries)
        for entry in entries if is_list else [line]:
            name, *value = (piece.strip() for piece in re.split("[:=：]", entry, maxsplit=1))
            if not value or name in pairs:
                raise InputError(f"'{brief(entry)}' should be NAME: VALUE, with each name once")
            pairs[name] = value[0]
    return pairs


def _nested(text: str) -> object:
    """With no brackets, each line holds one node's children."""
    if not re.search(r"[(\[]", text := _ascii(text)):
        text = "".join(f"[{line}]" for line in _lines(text.replace(";", "\n")))
    pieces = re.findall(r"[\[\]]|[^\s,\[\]]+", text.replace("(", "[").replace(")", "]"))
    if pieces.count("[") != pieces.count("]"):
        raise InputError("the brackets do not pair up")
    for piece in (piece for piece in pieces if not re.fullmatch(r"[\[\]]|[-−+]?[\d./]+", piece)):
        raise InputError(f"'{brief(piece)}' is not a number")
    try:
        data = YamlSource(f"[{','.join(pieces)}]".replace("[,", "["), "").data
    except InputError:
        raise InputError("the brackets do not pair up, or are nested too deep") from None
    return data[0] if isinstance(data, list) and len(data) == 1 else data


SCALAR = Notation(str.strip, str)
PROSE = Notation(str.strip, str, tall=True)
NUMBER = Notation(lambda text: _ascii(text).strip(), str)
ROW = Notation(_row, _write_row, Text("With spaces between the numbers.", "各数之间用空格分开。"))
SIDES = Notation(
    lambda text: row[0] if len(row := _row(text)) == 1 else row,
    _write_row,
    Text("One number, or rows and columns.", "一个数，或者行、列两个数。"),
)
MATRIX = Notation(_matrix, _write_matrix, Text("One row a line.", "矩阵每行写一行。"), tall=True)
STACK = Notation(
    _stack,
    _write_stack,
    Text("One row a line, and an empty line between channels.", "矩阵每行写一行，通道之间空一行。"),
    tall=True,
)
WORDS = Notation(
    _words,
    _write_words,
    Text("One a line, or plain names with commas.", "每行一项；简单的名称也可用逗号分开。"),
    tall=True,
)
TABLE = Notation(
    _table,
    lambda rows: "\n".join(", ".join(map(str, row)) for row in rows),
    Text("One a line, with commas inside it.", "每行一项，行内用逗号分开。"),
    tall=True,
)
PAIRS = Notation(
    _pairs,
    lambda pairs: "\n".join(f"{name}: {value}" for name, value in pairs.items()),
    Text("One a line, as NAME: VALUE.", "每行一项，写成“名称: 值”。"),
    tall=True,
)
NESTED = Notation(
    _nested,
    lambda tree: str(tree).replace("'", ""),
    Text(
        "The leaves' values, with brackets around each node's children.",
        "写出叶结点的值，每个结点的子结点用方括号括起来。",
    ),
    tall=True,
)
