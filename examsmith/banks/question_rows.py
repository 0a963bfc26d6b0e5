"""Turns the cells of a spreadsheet's row into a question as a YAML bank has it."""

import re
from string import ascii_lowercase
from typing import Any

from examsmith.tables.headings import letters_and_digits, tidy
from generator.errors import InputError, brief
from generator.items import BLANK, truth_of

Cell = dict[str, str]
"""By language."""

_VALUES = {
    "single": "single singlechoice 单选 单选题 单项选择题",
    "multiple": "multiple multiplechoice multi 多选 多选题 多项选择题 不定项选择题",
    "true-false": "truefalse trueorfalse tf 判断 判断题",
    "fill-in": "fillin blank fillintheblank 填空 填空题",
    "matching": "matching 匹配 匹配题 连线题",
    "short": "short shortanswer essay 简答 简答题 问答题 名词解释 论述题 计算题",
    # The answer says which kind of choice it is.
    "": "choice 选择 选择题",
    "easy": "easy 易 容易 简单",
    "medium": "medium 中 中等 一般 适中",
    "hard": "hard difficult 难 困难 较难",
}
_SPELLINGS = {spelling: value for value, spellings in _VALUES.items() for spelling in spellings.split()}
_BRACKETS = re.compile(
    r"(?<![A-Za-z])（\s*([A-L√×对错、,， ]+?)\s*）|(?<![A-Za-z])\(\s*([A-L√×对错, ]+?)\s*\)(?=[。.\s]*$)"
)


def _pieces(text: str, separator: str) -> list[str]:
    """A separator within $...$ or brackets belongs to a formula."""
    masked = re.sub(r"\$[^$]*\$|\([^()]*\)", lambda found: "#" * len(found[0]), text)
    cuts = [0, *(at for found in re.finditer(separator, masked) for at in found.span()), len(text)]
    return [piece for start, end in zip(cuts[::2], cuts[1::2], strict=True) if (piece := text[start:end].strip())]


def _split(cell: Cell, separator: str) -> list[Cell]:
    parts = {language: _pieces(text, separator) for language, text in cell.items()}
    if len(set(map(len, parts.values()))) > 1:
        raise InputError("its two languages have different numbers of entries")
    return [dict(zip(parts, texts, strict=True)) for texts in zip(*parts.values(), strict=True)]


def _synonyms(blank: Cell) -> list[Any]:
    unnumbered = {language: re.sub(r"^([(（]\d[)）]|[①-⑨])\s*(?=\S)", "", text) for language, text in blank.items()}
    # |x| is one answer.
    each = {lang: [text] if "|" in (text[0], text[-1]) else _pieces(text, "[|｜]") for lang, text in unnumbered.items()}
    key = {language: texts[0] for language, texts in each.items() if texts}
    return [key, *(text for texts in each.values() for text in texts[1:])]


def _pair(option: Cell) -> list[Cell]:
    for separator in (" [=＝] ", "[=＝]"):
        if len(sides := _split(option, separator)) == 2:
            return sides
    raise InputError(f"'{brief(next(iter(option.values())))}' should be LEFT = RIGHT, with spaces around just one =")


def _likely_type(plain: dict[str, str]) -> str:
    answer = plain.get("answer", "")
    if "a" in plain:
        return (
            "matching"
            if not answer and "=" in plain["a"]
            else "multiple"
            if len(letters_and_digits(answer)) > 1
            else "single"
        )
    if BLANK.search(plain.get("text", "")):
        return "fill-in"
    if truth_of(answer) is None and "rubric" not in plain:
        raise InputError("its type cannot be told from the row; fill in a column headed 'type'")
    return "short" if "rubric" in plain else "true-false"


def _without_answer(stem: Cell, answer: str) -> Cell:
    """A question pasted from a teacher's copy may have its answer in its brackets."""

    def emptied(found: re.Match[str]) -> str:
        inside = found[1] or found[2]
        same = (
            letters_and_digits(inside) == letters_and_digits(answer) != ""
            or truth_of(inside) == truth_of(answer) is not None
        )
        return f"{found[0][0]}\u3000{found[0][-1]}" if same else found[0]

    return {language: _BRACKETS.sub(emptied, text) for language, text in stem.items()}


def _options(cells: dict[str, Cell], plain: dict[str, str]) -> list[Cell]:
    letters = sorted(name for name in cells if len(name) == 1)
    for missing in (letter for letter in ascii_lowercase[: len(letters)] if letter not in letters):
        raise InputError(f"option {missing.upper()} is empty, but a later one is not")
    # "A. text" in column A would keep its letter through a shuffle.
    labelled = all(re.match(rf"(?i){letter} ?[.、．)]", plain[letter]) for letter in letters)
    return [
        {
            language: re.sub(rf"(?i)^{letter} ?[.、．)]\s*" * labelled, "", text)
            for language, text in cells[letter].items()
        }
        for letter in letters
    ]


def _common_fields(cells: dict[str, Cell], plain: dict[str, str]) -> dict[str, Any]:
    entry: dict[str, Any] = {name: cells.get(name) for name in ("text", "explanation")}
    entry |= {name: tidy(plain[name]) for name in ("id", "topic") if name in plain}
    entry |= {
        name: _SPELLINGS.get(letters_and_digits(plain[name]), plain[name])
        for name in ("type", "level")
        if name in plain
    }
    entry |= {name: re.split(r"[\s,;，；、]+", plain[name]) for name in ("facts", "reveals") if name in plain}
    for name in (name for name in ("shuffle", "strict", "any_order", "exam_only") if name in plain):
        entry[name] = plain[name] if truth_of(plain[name]) is None else truth_of(plain[name])
    entry |= {"wrong": _split(cells.get("wrong", {}), r"[\n|｜]"), "rubric": _split(cells.get("rubric", {}), r"\n")}
    return entry | {"picture": plain.get("picture"), "type": entry.get("type") or _likely_type(plain)}


def question_in(cells: dict[str, Cell]) -> dict[str, Any]:
    """The cells are named by their columns' meanings, and the options by their letters."""
    plain = {meaning: next(iter(cell.values())) for meaning, cell in cells.items()}
    entry, options, answer = _common_fields(cells, plain), _options(cells, plain), plain.get("answer", "")
    if entry["type"] == "matching":
        return entry | {"pairs": list(map(_pair, options)), "answer": cells.get("answer")}
    if entry["type"] == "fill-in" and answer:
        return entry | {"blanks": list(map(_synonyms, _split(cells["answer"], r"[;；\n]"))), "options": options}
    if entry["type"] in ("single", "multiple") and not (options and answer):
        raise InputError("a choice needs each option in a column of its own, headed A, B, C, ..., and its 'answer'")
    entry["text"] = entry["text"] and _without_answer(entry["text"], answer)
    if entry["type"] == "true-false" and len(options) == 2 and None not in (truth_of(plain["a"]), truth_of(plain["b"])):
        return entry | {"answer": plain.get(letters_and_digits(answer), answer)}
    return entry | {"options": options, "answer": cells.get("answer")}
