"""Marks a table of nodes with their g, h and f."""

import re
from collections import Counter
from fractions import Fraction

from generator.answers.search import Evaluations, Row, row_text
from generator.errors import brief
from generator.keyboard import even_out, without_lead_in
from generator.real import Real
from generator.text import Text, comma_separated
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.choosing import Found
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.listings import plain_or_listed
from graders.reading.parsing import Undecided

_GAP = r"[\s,;:|()\[\]{}]"
_HEADER = re.compile(rf"{_GAP}*(?:(?i:nodes?|n)|[结节]点)?" + rf"{_GAP}*([ghf])(?:\(n\))?" * 3 + r"[\s|:)-]*")
_NUMBER = r"\d{1,20}(?:\.\d{1,20}|/[1-9]\d{0,20})?(?!\d)"
_VALUE = re.compile(rf"{_GAP}*(?:(?P<letter>[ghf])(?:\([^()]+\))? ?[=:]|(?P<sign>[+=]))? ?(?P<number>{_NUMBER})")
_UNFINISHED = re.compile(r"[\w?]{0,30} ?\((?=[^()]*\?)(?:[\w./?]+, ?){2,3}[\d./?]+\)")
_SUMS = {"+=": "ghf", "=+": "fgh"}
_BETWEEN = re.compile(rf"(?:{_GAP}|[→.]|-+>)*")
_STOPPED = Text("“{rest}” is not a node with its g, h and f.", "“{rest}”不是一个结点及其 g、h、f 值。")
_WRONG = Text("Wrong values: {nodes}.", "数值有误：{nodes}。")
_FALSE = Text("These rows do not belong: {nodes}.", "不应包含这些行：{nodes}。")
_MISSING = Text("Missing rows: {count}.", "遗漏了 {count} 行。")


def _skip(text: str, at: int) -> int:
    gap = _BETWEEN.match(text, at)
    return gap.end() if gap else at


def _row(text: str, start: int, names: dict[str, str], columns: str) -> tuple[Row, int]:
    """The row that begins here, and where it ends."""
    stopped = Undecided(_STOPPED.format(rest=brief(text[start:], 20)))
    spelling = next((name for name in names if re.match(rf"{re.escape(name)}(?![a-z0-9])", text[start:].lower())), None)
    if spelling is None:
        raise stopped
    at, found = start + len(spelling), list[re.Match[str]]()
    while len(found) < 3 and (value := _VALUE.match(text, at)):
        found.append(value)
        at = value.end()
    letters = [value["letter"] for value in found]
    order = [letter or column for letter, column in zip(letters, columns, strict=False)]
    # A sum, 2 + 5 = 7 or 7 = 2 + 5, shows which value is f.
    signs = "".join(value["sign"] or "" for value in found[1:])
    if signs in _SUMS and letters[0] in (None, "f"):
        order = list(_SUMS[signs])
    if sorted(order) != ["f", "g", "h"]:
        raise stopped
    values = {letter: Real(Fraction(value["number"])) for letter, value in zip(order, found, strict=True)}
    return (names[spelling], values["g"], values["h"], values["f"]), at


def _rows(text: str, key: Evaluations) -> list[Row]:
    names = {even_out(node).lower(): node for node in sorted(key.nodes, key=len, reverse=True)}
    header = _HEADER.match(text)
    columns = "".join(header.groups()) if header else "ghf"
    rows, at = list[Row](), _skip(text, header.end() if header else 0)
    while at < len(text) or not rows:
        row, end = _row(text, at, names, columns)
        rows.append(row)
        at = _skip(text, end)
    # Many books put f first, and the sums show when a student did.
    unlabelled = not header and not re.search(r"[ghf](\([^()]+\))? ?[=:]|\+", text)
    if unlabelled and all(a == b + c for _, a, b, c in rows) and not all(a + b == c for _, a, b, c in rows):
        return [(node, g, h, f) for node, f, g, h in rows]
    return rows


def find(text: str, key: Evaluations) -> Found[list[Row]]:
    text = without_lead_in(even_out(without_list_numbers(text)))
    # A row with an empty cell is a row that is missing.
    text, unfinished = _UNFINISHED.subn("", text)
    if unfinished and not text.strip(" ,;\n"):
        return Found([])
    names = "|".join(re.escape(even_out(node)) for node in sorted(key.nodes, key=len, reverse=True))
    value = re.sub(r"\?P<\w+>", "?:", _VALUE.pattern)
    row = re.compile(rf"(?<![A-Za-z])(?i:{names})(?:{value}){{3}}(?: ?[)\]])?")
    header = _HEADER.match(text) or re.search(r"\(([ghf]), ?([ghf]), ?([ghf])\)", text)
    columns = " ".join(header.groups()) + "\n" if header else ""
    text = text[: header.start()] + "\n" + text[header.end() :] if header else text
    return plain_or_listed(text, row, lambda rows: _rows(columns + rows, key), key.called, "sequence")


def read(text: str, key: Evaluations) -> list[Row]:
    return find(text, key).reply


def judge(rows: list[Row], expected: Expected[Evaluations]) -> Judgement:
    """A row with wrong values earns nothing, and one too many cancels a right one."""
    first, *rest = expected.key.rows
    written, right = Counter(rows), Counter(rest)
    if first in written:
        written[first] -= 1
    elif any(row[0] == first[0] for row in written - right) or not rest:
        right[first] += 1
    if +written == right:
        return RIGHT
    unmatched, wanted = (Counter(row[0] for row in left.elements()) for left in (written - right, right - written))
    wrong, false, missing = unmatched & wanted, unmatched - wanted, wanted - unmatched
    remarks = [READ_AS.format(reading="; ".join(map(row_text, rows[:40])))]
    remarks += [
        text.format(nodes=comma_separated(list(nodes))) for text, nodes in ((_WRONG, wrong), (_FALSE, false)) if nodes
    ]
    if missing:
        remarks.append(_MISSING.format(count=missing.total()))
    return Judgement(Fraction(max(0, (written & right).total() - false.total()), right.total()), sentences(*remarks))
